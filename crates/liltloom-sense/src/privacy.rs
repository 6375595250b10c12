//! Whether a message asks not to be kept. A false alarm costs one message's counts and a miss costs
//! a confidence, so this leans toward not keeping.

use crate::indexed::IndexedCues;
use crate::phrasing::{fold, head, is_pause, tail};
use crate::request::{Request, requests};
use crate::words::Cues;

/// A request stands near the start or the end of a long message.
const READ_BYTES: usize = 6000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Open,
    /// Nothing may be kept of this message.
    Withhold,
    /// It names something to be forgotten, so it is not kept either.
    Forget,
    /// Nor of the one before.
    Retract,
    /// Nor of the rest of the conversation, or of any of it.
    Private {
        from_start: bool,
    },
}

/// Each says it by itself.
static IDIOMS: IndexedCues = IndexedCues::new(
    "阅后即焚|看完就忘|看完就删|听完就忘|听完就算|听过就算|听过就忘|说完就忘|说完就算|看过就忘|聊完就忘|聊完就删|用完就忘|答完就忘|哪说哪了|\
     哪儿说哪儿了|左耳进|左耳朵进|当没听见|当没听到|当没听过|当没看见|当没看到|当我没说|当我冇讲|当冇听|烂在肚子里|烂肚子里|你知我知|天知地知|\
     不留痕|无痕模式|别留痕|替我保密|帮我保密|给我保密|请保密|要保密|务必保密|保密哈|保密啊|保密哦|私下说|私下讲|私底下说|悄悄说|悄悄告诉|\
     偷偷告诉|偷偷说|只跟你说|只告诉你|别告诉别人|别外传|不要外传|别说出去|不要说出去|别往外说|仅限本次|仅限这次|只限这次|仅限本轮|小本本|\
     off the record|off-the-record|off record|off the books|between us|between you and me|between you and i|in confidence|\
     confidentially|incognito|in one ear|never said|never told you|didn't hear|didnt hear|didn't say this|never happened|\
     burn after|for your ears|your eyes only|stays here|stays in this|leave this chat|leaves this chat|leave this room|\
     leaves this room|paper trail|no notes|no record|no records|no trace|no memory|no memories|no logs|memory off|on file|\
     on record|on the record|for your memory|for memory|for the record books|for your notes|to yourself|this chat only|\
     this conversation only|this session only|entre nous|bie ji|bieji|buyao ji|bu yao ji|bie cun|biecun|bu yao cun|bu yao bao cun",
);
/// Idioms that ask for nothing unless they are denied.
const NEEDS_DENIAL: Cues = Cues(
    "小本本|on file|on record|on the record|for your memory|for memory|for the record books|for your notes|paper trail",
);
static DENIALS: IndexedCues<64> = IndexedCues::new(
    "别|不要|不用|不必|不许|不准|不得|不能|不可|不想|不希望|不需|无需|无须|毋须|勿|莫|甭|表|唔好|唔使|唔要|咪|免|禁止|严禁|不予|不做|不留|不入|不进|不存|不记|\
     don't|don’t|dont|do not|never|not|no|stop|shouldn't|mustn't|without|avoid|skip|nothing|out of|off",
);
/// Said of a person or an assistant, these can only mean its memory.
static REMEMBERING: IndexedCues<64> = IndexedCues::new(
    "记|remember|remembering|remembered|remeber|rember|remmeber|memorize|memorise|memorized|memorised",
);
/// These may as well be said of a file, so they count only with no other object.
static STORING: IndexedCues<80> = IndexedCues::new(
    "存|保存|储存|留存|保留|存档|归档|入档|留档|建档|留底|备份|收录|写下|写进|录|留|入库|\
     save|saving|saved|store|storing|stored|keep|keeping|kept|log|logging|logged|record|recording|recorded|retain|retaining|retained|\
     note|noting|noted|jot|write|file|archive|persist|hold on to|hold onto|hang on to|track|bring",
);
static OUR_PLACES: IndexedCues<48> = IndexedCues::new(
    "记忆|你的笔记|任何笔记|你的记录|任何记录|留记录|留下记录|档案|画像|脑子|你那|your memory|your memories|your notes|your records|\
     my profile|my file|my record|long-term memory|long term memory|future chats|future conversations|other chats|a record|any record|memory please",
);
/// Beside a denial or a word for discarding, and with a verb of keeping, these make a clause a
/// request whatever its order.
static THIS_MESSAGE: IndexedCues<48> = IndexedCues::new(
    "这条|這條|此条|本条|这句|這句|这段|這段|这个|這個|这事|这件事|这回事|以上|以下内容|上面的话|\
     this|that|this one|the above|the following|of it|it",
);
static KEPT: IndexedCues<48> = IndexedCues::new(
    "留存|留着|记录|記錄|記起|记下|記下|保存|存储|备忘录|being stored|be stored|stored|be saved|be kept|be recorded|written down|\
     hold on to|hold onto|logging|note of|storage|profile you|you save|you keep|you store",
);
static REFUSING: IndexedCues<48> = IndexedCues::new(
    "不同意|不应该|不作|不做|不想|不希望|跳过|除外|覅|毋通|嫑|do not consent|rather you did not|rather you didn't|hate for|\
     exclude|leave this out|leave that out|nothing in|no logging|none of",
);
static DISCARDING: IndexedCues<48> = IndexedCues::new(
    "即删|就删|删掉|就扔|就清空|就失忆|就忘|忘得|then wipe|then delete it|then erase|then discard|and discard|self-destruct|evaporate|\
     ephemeral|unrecorded|from the record|retain none|retain nothing",
);
static AFTERWARDS: IndexedCues<32> =
    IndexedCues::new("说完|看完|用完|答完|聊完|吐槽完|听完|读完|听了|看了|读了|回答完|结束");
static MEMORY: IndexedCues<32> = IndexedCues::new(
    "记忆功能|記憶功能|以后的对话|下次聊天|下次对话|to memory|of memory|the memory thing|pause memory|ur memory|your memory|memory bank|long-term storage|future chats",
);
static SWITCHING_OFF: IndexedCues<32> = IndexedCues::new(
    "关|關|暂停|不知道|pause|opting out|opt out|can't|cannot|can not|skip|nothing",
);

/// What may follow a verb and leave it without an object of its own.
static POINTERS: IndexedCues = IndexedCues::new(
    "住|着|得|录|低|下来|下去|起来|下|上|到|进|入|在|来|去|档|底|了|啦|啊|呀|哈|哦|喔|噢|吧|嘛|呗|哇|咯|哟|嘞|呐|哩|吗|好|行|哒|撒|噻|啰|我|你|说|讲|的|它|这|那|此|呢|个|\
     句|条|段|件|些|事|话|儿|一|任何|内容|消息|信息|东西|部分|以上|以下|上面|下面|刚才|心上|里|谢谢|拜托|\
     this|that|it|these|those|any|of|anything|what|i|said|say|just|one|bit|part|message|info|information|detail|details|\
     down|away|anywhere|please|pls|plz|ok|okay|though|tho|lol|thanks|thx|ever|either|at all|up|later|again|the following|about",
);
/// After these, a new clause begins.
const JOINTS: Cues =
    Cues("but|and|i|i'm|im|my|because|cause|so|lol|ok|okay|please|pls|我|但|就|只|因为");
const FORGETTING: Cues = Cues(
    "请忘|忘掉|忘了吧|忘了它|忘了这|忘记这|删掉这句|删掉这段|抹掉|forget this|forget it after|forget i|forget that i|forget all|forget what i|forget about this|then forget|unremember|wipe this|erase this|scrub this",
);
const AHEAD: Cues = Cues("接下来|从现在|后面说|之后说|from now on|from here|what follows|next");
/// A speaker who does not remember asks nothing.
const NOT_A_REQUEST: Cues = Cues(
    "不记得|记不|忘记|记错|记反|记混|笔记本|日记|标记|记事本|记者|记账|记号|登记|游记|传记|i don't|i don’t|i dont|i do not|i can not|i never|i did not|i could not|does not|did not|will not|is not|was not|are not",
);

pub fn stance(text: &str) -> Stance {
    let ends = (text.len() > 2 * READ_BYTES)
        .then(|| format!("{}\n{}", head(text, READ_BYTES), tail(text, READ_BYTES)));
    let text = ends.as_deref().unwrap_or(text);
    let plain = fold(text);
    if !may_ask(&plain) {
        return Stance::Open;
    }
    let asked = requests(text);
    if asked.contains(&Request::Private) {
        Stance::Private { from_start: !AHEAD.is_in(&plain) }
    } else if asked.contains(&Request::Strike { bare: true }) {
        Stance::Retract
    } else if asked.iter().any(|it| matches!(it, Request::Forget { .. })) {
        Stance::Forget
    } else if asked.contains(&Request::Strike { bare: false }) || is_in_doubt(&plain) {
        Stance::Withhold
    } else {
        Stance::Open
    }
}

/// A quick look that spares most messages the rest.
fn may_ask(plain: &str) -> bool {
    static OTHERS: IndexedCues<16> = IndexedCues::new(
        "忘|密|记忆|抹|删掉|forget|memory|memories|note|notes|private|confidential|wipe|erase|scrub",
    );
    OTHERS.is_in(plain)
        || DISCARDING.is_in(plain)
        || MEMORY.is_in(plain)
        || REFUSING.is_in(plain) && KEPT.is_in(plain)
        || IDIOMS.is_in(plain)
        || (REMEMBERING.is_in(plain) || STORING.is_in(plain) || OUR_PLACES.is_in(plain))
            && DENIALS.is_in(plain)
}

fn is_in_doubt(plain: &str) -> bool {
    let clauses = plain.split(|c: char| is_pause(c) && c != ' ' || "()（）[]【】".contains(c));
    clauses.flat_map(|clause| clause.split(" - ")).any(|clause| {
        let mut denials = DENIALS
            .all(clause)
            .filter(|found| is_an_order(clause, found.start, found.end))
            .peekable();
        let is_denied = denials.peek().is_some();
        IDIOMS.all(clause).any(|idiom| is_denied || !NEEDS_DENIAL.is_in(&clause[idiom]))
            || FORGETTING.is_in(clause) && !is_denied
            || is_denied && OUR_PLACES.is_in(clause)
            || MEMORY.is_in(clause) && (is_denied || SWITCHING_OFF.is_in(clause))
            || DISCARDING
                .all(clause)
                .any(|verb| clause[verb].is_ascii() || AFTERWARDS.is_in(clause))
            || REFUSING.is_in(clause) && KEPT.is_in(plain) && THIS_MESSAGE.is_in(plain)
            || denials.any(|denial| denies_keeping(&clause[denial.start..]))
    })
}

/// 别 in 特别 and 表 in 表格 deny nothing.
fn is_an_order(clause: &str, start: usize, end: usize) -> bool {
    let (before, after) = (&clause[..start], &clause[end..]);
    match &clause[start..end] {
        "别" => {
            !before.ends_with(['特', '分', '区', '识', '级', '类', '个', '性', '告', '差'])
                && !after.starts_with(['人', '的', '名'])
        }
        "表" | "咪" | "免" | "莫" => {
            after.starts_with(['记', '存', '要']) && !before.ends_with(['列', '据', '代', '避'])
        }
        _ => !NOT_A_REQUEST.all(clause).any(|found| found.start <= start && end <= found.end),
    }
}

/// Whether a verb of keeping comes soon after the denial, with no object but what was just said.
fn denies_keeping(from_denial: &str) -> bool {
    let near = head(from_denial, 42);
    let is_pointed = |end: usize| {
        let mut rest = from_denial[end..].trim_start();
        let is_spaced = rest.len() < from_denial.len() - end && !rest.is_ascii();
        while let Some(length) = POINTERS.opening(rest).filter(|_| JOINTS.opening(rest).is_none()) {
            rest = rest[length..].trim_start();
        }
        is_spaced || !rest.starts_with(char::is_alphanumeric) || JOINTS.opening(rest).is_some()
    };
    let is_a_noun = |at: usize| NOT_A_REQUEST.all(from_denial).any(|found| found.contains(&at));
    let is_a_reminder = near.contains('忘') || near.contains("forget");
    !is_a_reminder
        && (REMEMBERING.all(near).any(|verb| {
            !is_a_noun(verb.start)
                && (verb.start <= 12 || is_pointed(verb.end))
                && !is_technical(&from_denial[verb.end..])
        }) || STORING.all(near).any(|verb| {
            is_pointed(verb.end)
                && !from_denial[..verb.start]
                    .ends_with(['内', '缓', '库', '目', '登', '停', '遗', '残'])
        }))
}

/// "不要记录日志" is about a program.
fn is_technical(after: &str) -> bool {
    Cues("日志|log|密码|状态|错误|异常|用户|请求|位置|state|password|position")
        .is_in(head(after, 15))
}
