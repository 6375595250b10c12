//! "记住…" and "remember that…": finding the order, and the facts that it covers.

use liltloom_text::script::is_han;
use liltloom_text::span::span_in;

use super::retraction::without_retraction;
use super::{MAX_REQUESTS, MAX_SENTENCE_BYTES, Message, Request};
use crate::indexed::IndexedCues;
use crate::phrasing::{
    after_all, before_ending, fold, head, is_pause, is_question, is_small_talk, list_item,
    says_something, tail,
};
use crate::words::{Cues, clauses, sentences};

const OPENING_BYTES: usize = 400;

static VERBS: IndexedCues<64> = IndexedCues::new(
    "记住|记着|记好|记牢|牢记|谨记|记一下|记下|记下来|记一笔|记一条|记个事|记得|别忘了|别忘记|不要忘了|不要忘记|记录一下|记录下|备注一下|记到记忆里|存到记忆里|\
     加入记忆|写入记忆|remember|memorize|memorise|keep in mind|bear in mind|keep this in mind|keep that in mind|\
     note for the future|note for later|note for next time|note to self|for future reference|make a note|\
     take note|take a note|note down|note this down|save to memory|save this to memory|add to memory|\
     add this to memory|add to your memory|add this to your memory|commit this to memory|\
     don't forget|do not forget",
);
/// These mostly remind of a step in the task at hand: "别忘了提交".
const REMINDING: Cues = Cues("别忘了|别忘记|不要忘了|不要忘记|don't forget|do not forget");
/// What may stand between the start of a clause and an order.
pub(super) static LEADS: IndexedCues = IndexedCues::new(
    "请|你|您|帮我|帮忙|给我|替我|麻烦|要|得|需要|一定|务必|千万|必须|另外|还有|对了|顺便|以后|今后|永远|好|好的|那|先|再|也|都|\
     嗯|哦|我希望你|希望你|我要你|能|能不能|可以|把|这个|这条|这点|这一点|这件事|有件事|有一点|这些|以下|下面|内容|的|全局|所有项目|在|里|\
     please|pls|also|and|but|so|oh|ok|okay|hey|btw|by the way|just|now|always|can you|could you|would you|\
     i want you to|i need you to|i'd like you to|you should|you must|from now on|going forward|one more thing|\
     one thing to|something to|you can",
);
/// What may follow the verb without being the fact.
const POINTERS: Cues = Cues(
    "了|啊|哈|哦|呀|吧|啦|喔|一下|这个|这点|这一点|这条|这些|这件事|这几点|这几条|这两点|一点|一件事|两件事|几点|几件事|以下|下面|如下|\
     内容|信息|规则|事项|的|我的话|我说的话|this|that|these|it|the following|things|facts|rules|one thing|please|\
     for later|for next time|for the future|for me|globally|everywhere|for all projects|for every project|\
     in every project|in all projects|across all projects|going forward|from now on|ok|okay",
);
const LASTING: Cues = Cues(
    "以后|今后|每次|永远|总是|一律|always|never|every time|whenever|from now on|in future|in the future",
);
const RECALLING: Cues = Cues("when|how|what|why|where|who|if|whether|me|time|day|the time|the day");
const FINITE: Cues = Cues(
    "is|are|was|has|have|use|uses|need|needs|must|should|can|can't|cannot|will|runs|lives|goes|likes|prefers|\
     requires|always|never|not|don't|doesn't",
);
const PREDICATE: Cues = Cues("是|用|在|叫|要|不|别|有|喜欢|都|得|必须|过敏|放|走|住");
/// Remembering as a feature or a skill, not an order.
const AS_SUBJECT: Cues = Cues("很难|太难|好难|不容易|很重要|的方法|的好方法|的技巧|的诀窍|的办法");
const FEATURE: Cues = Cues("功能|按钮|选项|复选框|勾选框|的逻辑");
const APP_STATE: Cues = Cues("登录状态|登入状态|用户的|使用者的|上次的|上一次的");
const CASTING: Cues = Cues(
    "你是|你现在是|你叫|你的名字|你的身份|你的角色|你不是|you are|you're|your name|your role|you need|you'll need|you have to",
);
const SEQUELS: Cues =
    Cues("现在|然后|接下来|接着|顺便|下面|那|再|先|请|你|and|now|then|so|next|please");
const FAVOURS: Cues =
    Cues("帮我|帮忙|给我|麻烦|can you|could you|help me|let's|tell me|give me|show me");
const TASKS: Cues = Cues(
    "把|去|开始|继续|看|写|改一下|修|装|推荐|生成|install|fix|write|add|create|update|make|go|start|continue|implement|build|suggest",
);
const EVERYWHERE: Cues = Cues(
    "所有项目|所有的项目|每个项目|任何项目|全部项目|哪个项目|什么项目|所有专案|每个专案|所有仓库|跨项目|全局|全域|every project|\
     all projects|all my projects|all our projects|any project|every repo|all repos|across projects|globally|everywhere",
);
const GLOBAL_THINGS: Cues = Cues("变量|变数|状态|安装|样式|配置|锁|对象|异常|搜索|替换");
const SHARED: Cues =
    Cues("我们|咱们|这个项目|本项目|我的项目|这个仓库|we|our|this project|this repo|my project");
const HERE: Cues = Cues("这里|这儿|这边|here");

/// The notes that a sentence asks for, and the offset up to which the message was used for them.
pub(super) fn read(
    message: &Message,
    sentence: &str,
    previous: Option<&str>,
) -> Option<(Vec<Request>, usize)> {
    let (earlier, lead, verb, rest) = VERBS.all(sentence).find_map(|verb| {
        let lead = lead_of(&sentence[..verb.start])?;
        let earlier = &sentence[..verb.start - lead.len()];
        Some((earlier, lead, &sentence[verb.clone()], &sentence[verb.end..]))
    })?;
    let span = message.span(sentence);
    let is_polite = Cues("can you|could you|would you").is_in(lead)
        || lead.contains('能')
        || lead.contains("可以");
    if is_polite
        && !(lead.contains('帮')
            || rest.strip_prefix(" that ").is_some_and(is_finite)
            || verb.ends_with("mind")
            || verb.ends_with("note"))
    {
        return None;
    }
    let pointed = after_all(POINTERS, rest);
    let order = &sentence[earlier.len()..sentence.len() - pointed.len()];
    let note = |fact: &str, quote: &str| note(message, fact, quote, order);
    let facts = if pointed.contains(char::is_alphanumeric) {
        let body = body_of(lead, verb, rest)?;
        let tag = if is_polite {
            Cues("好吗|吗|please")
        } else {
            Cues("好吗|行吗|可以吗|好不好|知道吗")
        };
        let body = if is_polite { body.trim_end_matches(is_pause) } else { body };
        let body = before_ending(tag, body).unwrap_or(body);
        let is_list = sentence[..span_in(sentence, body).start].trim_end().ends_with([':', '：']);
        if is_list && list_item(head(&message.shape[message.span(body).start..], 20)).is_some() {
            return Some(listed(message, message.span(body).start, order));
        }
        let parts = body.split(|c| is_list && matches!(c, ';' | '；'));
        let parts = parts.flat_map(|part| part.split(" and that "));
        let notes: Vec<Request> = parts.filter_map(|part| note(part, sentence)).collect();
        // In "我们用 pnpm，记住了，然后…" the fact came first.
        let is_closed = pointed.starts_with([',', '，']) && notes.is_empty();
        if is_closed { note(earlier, sentence).into_iter().collect() } else { notes }
    } else if is_question(sentence) && !is_polite || verb == "记得" || REMINDING.is_in(verb) {
        return None;
    } else if pointed.contains([':', '：']) {
        return Some(listed(message, span.end, order));
    } else if let Some(found) = note(earlier, sentence) {
        vec![found]
    } else if list_item(head(&message.shape[span.end..], 20)).is_some() {
        return Some(listed(message, span.end, order));
    } else {
        let previous = previous?;
        vec![note(previous, &message.shape[message.span(previous).start..span.end])?]
    };
    // Deep in a long request, a mild reminder is about that request, unless it says otherwise.
    let is_mild = verb.ends_with("mind")
        || verb == "remember" && !rest.starts_with(" that ")
        || !pointed.contains(char::is_alphanumeric) && earlier.is_empty();
    let is_aside = is_mild
        && span.start > OPENING_BYTES
        && !SHARED.is_in(sentence)
        && !LASTING.is_in(sentence);
    (!is_aside).then_some((facts, span.end))
}

/// The words before the verb in its clause, if they leave it an order. Chinese may pause with a space.
fn lead_of(before: &str) -> Option<&str> {
    let near = tail(before, 90);
    let pauses = near.char_indices().filter(|&(at, c)| match c {
        ' ' => {
            near[..at].ends_with(['-', '*'])
                || before.contains(is_han) && !near[..at].ends_with('我')
        }
        _ => is_pause(c) || matches!(c, '(' | '（'),
    });
    let starts = pauses.map(|(at, c)| at + c.len_utf8());
    let mut leads =
        (near.len() == before.len()).then_some(0).into_iter().chain(starts).map(|at| &near[at..]);
    leads.find(|lead| !lead.contains([',', '，']) && LEADS.residue(lead).is_empty())
}

/// What follows the verb, if it is a statement and not the verb's object.
fn body_of<'a>(lead: &str, verb: &str, rest: &'a str) -> Option<&'a str> {
    let mut after = rest;
    // A pointer counts only before a pause: "这个" in "记住这个项目用 pnpm" belongs to the fact.
    while !after.starts_with(|c| is_pause(c) && c != ' ') && !after.starts_with(" - ") {
        match POINTERS.opening(after.trim_start()) {
            Some(length) => after = &after.trim_start()[length..],
            None => break,
        }
    }
    let is_set_off = after.starts_with(|c| is_pause(c) && c != ' ')
        || after.starts_with(" - ")
        || after.starts_with(" —");
    let body = if is_set_off { after } else { rest };
    let body = body.trim_start_matches(|c| is_pause(c) && c != '.').trim_start_matches("- ");
    let is_lasting = LASTING.is_in(lead)
        || LASTING.opening(body).is_some()
        || verb.is_ascii() && LASTING.is_in(body);
    let first = clauses(body).next()?;
    let is_about_us = || {
        let statement = first.trim_start_matches("that ");
        let subject = SHARED.opening(statement).or(Cues("我|i|my").opening(statement));
        subject.is_some_and(|length| {
            let rest = &statement[length..];
            verb.is_ascii() || PREDICATE.is_in(rest) && !rest.starts_with("的要求")
        })
    };
    let is_reminder = verb == "记得" || REMINDING.is_in(verb) && !is_about_us();
    if is_reminder && !is_lasting || verb.starts_with("记录") && !is_set_off {
        None
    } else if is_set_off {
        Some(body.strip_prefix("that ").unwrap_or(body))
    } else if !verb.is_ascii() {
        let has_predicate =
            PREDICATE.is_in(first) || first.contains(|c: char| c.is_ascii_alphanumeric());
        let is_noun = !has_predicate
            && (tail(first.trim_end_matches(is_pause), 15).contains('的')
                || first.starts_with(['这', '那']));
        let is_feature = FEATURE.is_in(head(first, 27)) && !first.starts_with("我们")
            || APP_STATE.opening(first).is_some();
        let is_object =
            is_noun || is_feature || AS_SUBJECT.is_in(first) || first.starts_with(['了', '的']);
        (!is_object).then_some(body)
    } else if let Some(deed) = body.strip_prefix("to ") {
        is_lasting.then_some(deed)
    } else if let Some(statement) = body.strip_prefix("that ") {
        let is_clause =
            is_finite(first.trim_start_matches("that ")) || first.split(' ').count() > 3;
        (is_clause && Cues("time|day|night").opening(statement).is_none()).then_some(statement)
    } else {
        (RECALLING.opening(body).is_none() && is_finite(first)).then_some(body)
    }
}

/// "we deploy on Fridays" and "our year starts in April", but not "the bug we fixed".
fn is_finite(clause: &str) -> bool {
    let has_third_person =
        || clause.split(' ').rev().skip(1).any(|word| word.len() > 3 && word.ends_with('s'));
    FINITE.is_in(clause)
        || Cues("i|we").opening(clause).is_some()
        || Cues("my|our").opening(clause).is_some() && has_third_person()
}

/// The items that follow a colon: marked ones, or else the lines up to a blank.
fn listed(message: &Message, from: usize, order: &str) -> (Vec<Request>, usize) {
    let text = head(&message.shape[from..], MAX_REQUESTS * MAX_SENTENCE_BYTES).trim_start();
    let is_marked = list_item(head(text, 20)).is_some();
    let lines = text.lines().take_while(|line| {
        if is_marked {
            line.trim().is_empty() || list_item(line).is_some()
        } else {
            !line.trim().is_empty() && !is_task(line.trim())
        }
    });
    let (mut notes, mut end) = (Vec::new(), from);
    for line in lines.take(2 * MAX_REQUESTS) {
        end = message.span(line).end;
        let firsts = items(line).into_iter().filter_map(|item| sentences(item).next());
        notes.extend(firsts.filter_map(|item| note(message, item, item, order)));
    }
    (notes, end)
}

/// The items of one line, as in "1. … 2. …".
fn items(line: &str) -> Vec<&str> {
    let mut rest = list_item(line).unwrap_or(line);
    let mut found = Vec::new();
    for number in (2..=MAX_REQUESTS).take_while(|_| line.trim_start().starts_with('1')) {
        let number = number.to_string();
        let mut starts = rest.match_indices(&number).map(|(at, _)| rest.split_at(at));
        let next = starts.find_map(|(item, next)| {
            item.ends_with(is_pause).then(|| list_item(next)).flatten().map(|next| (item, next))
        });
        let Some((item, next)) = next else { break };
        found.push(item);
        rest = next;
    }
    found.push(rest);
    found
}

fn is_task(clause: &str) -> bool {
    let rest = after_all(SEQUELS, clause).trim_start();
    let sequel = &clause[..clause.len() - rest.len()];
    let is_next = Cues("现在|接下来|顺便|请|now|please").is_in(sequel);
    is_question(clause)
        || FAVOURS.opening(rest).is_some()
        || is_next && TASKS.opening(rest).is_some()
}

fn note(message: &Message, body: &str, quote: &str, order: &str) -> Option<Request> {
    let mut parts = clauses(head(body, MAX_SENTENCE_BYTES))
        .skip_while(|it| is_small_talk(it) || LEADS.residue(it).is_empty());
    let first = parts.next().filter(|first| {
        !is_question(first) && (FAVOURS.opening(first).is_none() || LASTING.is_in(quote))
    })?;
    let last = parts.take_while(|it| !is_task(it) && !is_small_talk(it)).last().unwrap_or(first);
    let fact = &body[span_in(body, first).start..span_in(body, last).end];
    let fact = Cues("然后帮我|现在帮我|顺便帮我|and now|and then can you|and please")
        .find(fact)
        .map_or(fact, |task| if is_task(&fact[task.start..]) { &fact[..task.start] } else { fact });
    let text = without_retraction(message, fact);
    let text = unquoted(&text).to_owned();
    let plain = fold(&text);
    let is_pointer = !after_all(POINTERS, &plain).contains(char::is_alphanumeric);
    if is_pointer || !says_something(&plain) || CASTING.opening(&plain).is_some() {
        return None;
    }
    let everywhere = [order, &plain].iter().any(|text| {
        EVERYWHERE.all(text).any(|cue| {
            GLOBAL_THINGS.opening(&text[cue.end..]).is_none()
                && before_ending(Cues("install|installed"), &text[..cue.start]).is_none()
        })
    });
    let is_mine = Cues("我|本人|i|my|call me").all(&plain).any(|me| {
        !plain[..me.start].ends_with(['帮', '给', '自']) && !plain[me.end..].starts_with('/')
    });
    let quote = message.typed(quote).to_owned();
    let personal = is_mine && !SHARED.is_in(&plain) && !HERE.is_in(&plain);
    Some(Request::Remember { text, quote, everywhere, personal })
}

fn unquoted(text: &str) -> &str {
    let inner = [('“', '”'), ('「', '」'), ('"', '"')].iter().find_map(|&(opening, closing)| {
        text.strip_prefix(opening)?.strip_suffix(closing).filter(|inner| !inner.contains(closing))
    });
    inner.map_or(text, |inner| inner.trim_end_matches(is_pause))
}
