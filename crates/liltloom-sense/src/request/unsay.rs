//! Asking that something be forgotten, or never kept.

use super::remember::LEADS;
use super::{Message, Request};
use crate::fact::family::family_in;
use crate::indexed::IndexedCues;
use crate::phrasing::{after_all, before_all, is_pause, is_question};
use crate::words::Cues;

const DO_NOT: Cues = Cues(
    "别|不要|不用|不必|不许|不准|无需|不需要|勿|don't|don’t|dont|do not|never|stop|no need to",
);
const KEEPING: Cues = Cues(
    "记|记录|记住|记着|记下|记得|保存|存|remember|remembering|memorize|memorise|record|recording|save|store|log|note",
);
const SECRECY: Cues =
    Cues("保密|私密|不记录|不保存|off the record|off-the-record|private|confidential|between us");
const CONVERSATION: Cues =
    Cues("对话|会话|聊天|谈话|聊的|conversation|chat|session|thread|let's go|we're going");
const AHEAD: Cues = Cues(
    "接下来|下面|以下|后面|之后|从现在起|从现在开始|next|following|what follows|from now on|from here on",
);
const BEHIND: Cues = Cues("刚才|刚刚|刚说|上面|上一|前面|那|that|was|said|last|previous");
/// Words that point at what was said and name nothing.
static POINTING: IndexedCues = IndexedCues::new(
    "这|那|个|句|条|段|次|些|轮|场|件|事|一|话|本|此|整个|当前|今天|刚才|刚刚|刚|上|上面|前面|接下来|下面|以下|后面|之后|从现在起|从现在开始|以上|我说|我刚才说|我刚说|我刚刚说|\
     我们|说|的|内容|消息|它|就|了|啊|哈|哦|呀|吧|啦|来|下来|进|到|入|里|记忆|是|为|设为|对|对话|会话|聊天|谈话|聊的|任何|可|\
     this|that|it|the|our|whole|entire|current|last|previous|message|part|bit|one|any of|anything|from|in|\
     to|your|memory|what i just said|what i said|i said|i just said|down|keep|make|mark|treat|as|is|stays|\
     strictly|let's|let's go|we're going|conversation|chat|session|thread|though|that's|that’s|was|next|following|what follows|from here on",
);
const FORGETTING: Cues = Cues("忘掉|忘记|忘了|forget");
const ERASING: Cues = Cues(
    "删掉|删除|删了|清除|清掉|抹掉|去掉|移除|delete|remove|erase|scratch|strike|wipe|drop|clear",
);
const A_NOTE: Cues = Cues(
    "的记忆|条记忆|记忆里|记忆中|memory about|memory of|memories about|memories of|memory that|note about|notes about|\
     from memory|from your memory|you remember about|you know about",
);
const SAID: Cues = Cues(
    "那条|这条|说的|说过|告诉你|的事|记忆|笔记|i said|i told you|i mentioned|you know about|you remember about|note|memory",
);
const BEFORE_TOPIC: Cues = Cues(
    "把|将|从|你|请|帮我|记忆里的|记忆中的|记忆里|记忆中|那条|这条|之前|以前|关于|有关|我之前说的|我之前说过的|我说过的|我说的|我刚才说的|\
     之前说的|刚才说的|我告诉你的|what i said|what i told you|everything i said|everything i told you|i said|i told you|\
     what you know|everything you know|what you remember|everything about|about|that|the fact that|the note|\
     the notes|the memory of|the memory|your memory of|your memory|your note|all memories|earlier",
);
const AFTER_TOPIC: Cues = Cues(
    "那条|这条|那一条|记忆|笔记|记录|的|事|事情|这件事|那件事|吧|了|啊|都|给|从记忆里|从记忆中|from memory|from your memory|\
     please|note|thing|anymore",
);
/// Resetting the model, or setting a matter aside, erases no note.
const NOT_A_NOTE: Cues = Cues(
    "指令|指示|提示词|设定|你是|身份|上下文|一切|暂时|instruction|instructions|prompt|prompts|you are|you're|\
     previous rules|your rules|above|for now|for a moment|for a second",
);

pub(super) fn read(message: &Message, whole: &str) -> Option<Request> {
    let mut clause = whole.trim_end_matches(is_pause);
    if let Some(polite) = Cues("can you|could you|would you|能不能|可以|能").opening(clause) {
        clause = before_all(Cues("吗"), clause[polite..].trim_start());
    } else if is_question(whole) {
        return None;
    }
    // "别记：…" introduces what is not to be kept.
    let clause = clause.split('：').next()?.split(": ").next()?;
    let bare = message.says_only(clause);
    let looks_back = message.opens_with(clause) && BEHIND.is_in(clause);
    let is_lasting = |side: &&str| {
        CONVERSATION.is_in(side)
            || bare && AHEAD.is_in(side)
            || Cues("接下来|从现在|from now on|from here on").is_in(side)
    };
    let unkept = |sides: [&str; 2]| match sides.iter().any(is_lasting) {
        true => Request::Private,
        false => Request::Strike { bare: bare || looks_back },
    };
    if let Some((before, verb, after)) = refusal(clause) {
        let is_pointed = !before.is_empty() || !after.is_empty();
        let is_ours = verb.starts_with('记') || verb.starts_with("rem") || verb.starts_with("mem");
        return if names_nothing(before) && names_nothing(after) {
            let is_said = CONVERSATION.is_in(clause)
                || Cues("句|话|记忆|刚才|that|memory|said").is_in(clause);
            (verb.starts_with('记')
                || is_pointed && (is_ours || verb.starts_with("rec") || is_said))
                .then(|| unkept([before, after]))
        } else if is_ours && names_nothing(before) {
            let is_held = verb == "记着"
                || verb == "remembering"
                || Cues("我|my|that").opening(after.trim_start()).is_some();
            is_held.then(|| forget(message, after))?
        } else {
            (is_ours && before.starts_with("我的") && names_nothing(after))
                .then(|| forget(message, before))?
        };
    }
    if let Some(cue) = SECRECY.find(clause) {
        let sides = [&clause[..cue.start], &clause[cue.end..]];
        let is_meant = CONVERSATION.is_in(clause) || clause[cue].ends_with("record");
        // Said alone, "keep this off the record" comes before the confidence.
        let is_ahead = bare && !BEHIND.is_in(clause);
        let request = if is_ahead { Request::Private } else { unkept(sides) };
        return (is_meant && sides.into_iter().all(names_nothing)).then_some(request);
    }
    let verb = FORGETTING
        .find(clause)
        .or_else(|| ERASING.find(clause).filter(|_| A_NOTE.is_in(clause)))?;
    let (before, after) = (&clause[..verb.start], &clause[verb.end..]);
    let is_fronted = !verb_takes(after);
    let object = if is_fronted { before } else { after };
    let lead =
        if is_fronted { &before[..before.find(['把', '将']).unwrap_or(0)] } else { before };
    let is_said = SAID.is_in(clause);
    if !LEADS.residue(after_all(Cues("从记忆里|从记忆中"), lead)).is_empty()
        || NOT_A_NOTE.is_in(clause)
    {
        return None;
    }
    let is_urged = clause.ends_with('吧')
        || lead.contains(['请', '帮'])
        || is_fronted && before.starts_with('把');
    if names_nothing(object) {
        let is_last = A_NOTE.is_in(clause) || Cues("刚才|刚刚|刚说|just said").is_in(clause);
        return is_last.then(|| unkept([before, after]));
    }
    let object_alone = object.trim_start().trim_start_matches(['把', '将']);
    let is_stated = Cues("关于|that|about my|the fact|everything about|we|i").opening(object_alone);
    let is_owned = Cues("我|my|our").opening(object_alone).is_some();
    let is_mine = is_stated.is_some() || is_owned && (bare || Cues("请|帮|please").is_in(lead));
    // "Forget Redis, use a file" and "忘了登录页吧" only change the subject.
    let is_named = bare && !clause.ends_with('吧');
    let is_order = match &clause[verb] {
        // Alone, these two report a lapse: "忘了加分号".
        "忘记" | "忘了" => {
            is_urged && (is_said || is_mine || is_named)
                || is_said && !is_fronted && !clause.ends_with('了')
        }
        "忘掉" => {
            let is_latin = object.contains(|c: char| c.is_ascii_alphanumeric());
            is_said
                || is_mine && (is_urged || !is_fronted)
                || is_named && (is_urged || !is_fronted && is_latin)
        }
        "forget" => !is_fronted && (is_said || is_mine || is_named && family_in(object).is_some()),
        _ => true,
    };
    is_order.then(|| forget(message, object))?
}

fn verb_takes(after: &str) -> bool {
    after_all(Cues("吧|了|啊|掉"), after).contains(char::is_alphanumeric)
}

/// "别 / 记", with what stands before and after.
fn refusal(clause: &str) -> Option<(&str, &str, &str)> {
    DO_NOT.all(clause).find_map(|negation| {
        let rest = after_all(Cues("再|去|帮我|给我|ever"), &clause[negation.end..]).trim_start();
        let before = &clause[..negation.start];
        if let Some(length) = KEEPING.opening(rest) {
            return Some((before, &rest[..length], &rest[length..]));
        }
        // "别把这个记下来"
        let verb =
            KEEPING.find(rest).filter(|_| rest.starts_with('把') && names_nothing(before))?;
        let object = &rest['把'.len_utf8()..verb.start];
        Some((object, &rest[verb.clone()], &rest[verb.end..]))
    })
}

fn names_nothing(text: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some(length) = POINTING.opening(rest).max(LEADS.opening(rest)) {
        rest = rest[length..].trim_start();
    }
    !rest.contains(char::is_alphanumeric)
}

fn forget(message: &Message, object: &str) -> Option<Request> {
    let about = before_all(AFTER_TOPIC, after_all(BEFORE_TOPIC, object)).trim_start();
    let is_all =
        before_all(Cues("之前|以前|所有|全部|的|内容|对话|everything|all"), about).is_empty();
    (!is_all && !names_nothing(about))
        .then(|| Request::Forget { about: message.typed(about).to_owned() })
}
