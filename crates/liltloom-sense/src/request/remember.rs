//! "记住…" and "remember that…": the plain order, and the facts that it covers.

use liltloom_text::span::span_in;

use super::{MAX_REQUESTS, MAX_SENTENCE_BYTES, Message, Request};
use crate::indexed::IndexedCues;
use crate::phrasing::{
    after_all, fold, head, is_pause, is_question, is_small_talk, list_item, says_something,
};
use crate::words::{Cues, clauses};

static VERBS: IndexedCues<24> = IndexedCues::new(
    "记住|记着|记一下|记下|记下来|remember|keep in mind|note for the future|for future reference|make a note|save this to memory",
);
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
    "了|啊|哈|哦|吧|一下|这个|这些|这几点|几点|以下|我的话|this|that|these|it|the following|for all projects",
);
const SPEAKER: Cues = Cues("我|“|i|we|my|our");
/// Without a speaker or one of these, what follows the verb is its object, as in "记住密码功能".
const PREDICATE: Cues = Cues(
    "我|是|用|在|叫|要|不|别|喜欢|都|必须|改成|改为|换成|is|are|has|have|use|uses|needs|must|runs|lives|always|never",
);
/// An app's feature, a memory of the past, or a part for the model to play.
const NO_FACT: Cues =
    Cues("登录状态|用户的|密码的|这么|你是|你现在是|你叫|when|how|what|me|time|you are|you're");
const TASKS: Cues = Cues("现在|然后|接下来|顺便|帮我|请|and now|now|then|please|can you");
const EVERYWHERE: Cues =
    Cues("所有项目|每个项目|任何项目|什么项目|全局记|every project|all projects|any project");
const SHARED: Cues = Cues("我们|咱们|项目|仓库|这里|给我|we|our|project|repo|here");

/// The notes that a sentence asks for, and the offset up to which the message was used for them.
pub(super) fn read(message: &Message, sentence: &str) -> Option<(Vec<Request>, usize)> {
    let (earlier, verb) = VERBS.all(sentence).find_map(|verb| {
        let earlier = sentence[..verb.start].trim_end_matches(|c| c == ' ' || !is_pause(c));
        LEADS.residue(&sentence[earlier.len()..verb.start]).is_empty().then_some((earlier, verb))
    })?;
    let (rest, end) = (&sentence[verb.end..], message.span(sentence).end);
    let pointed = after_all(POINTERS, rest);
    let note = |fact: &str| note(message, fact, sentence);
    if !pointed.contains(char::is_alphanumeric) {
        return match pointed.contains([':', '：']) {
            true => Some(listed(message, end)),
            false => Some((vec![note(earlier).filter(|_| !is_question(sentence))?], end)),
        };
    }
    let is_set_off = pointed.starts_with(|c| is_pause(c) && c != ' ');
    let body =
        if is_set_off { pointed } else { rest }.trim_start_matches(|c| is_pause(c) && c != '.');
    let is_set_off = is_set_off || body.starts_with("that ");
    let body = body.strip_prefix("that ").unwrap_or(body).split(" 然后").next()?;

    let is_a_statement = is_set_off
        || SPEAKER.opening(body).is_some()
        || PREDICATE.is_in(clauses(body).next()?) && !body.starts_with("to ");
    let notes = body.split(['；', ';']).filter_map(|it| note(list_item(it).unwrap_or(it)));
    is_a_statement.then(|| (notes.collect(), end))
}

/// The lines that follow a colon, up to a blank one.
fn listed(message: &Message, from: usize) -> (Vec<Request>, usize) {
    let text = head(&message.shape[from..], MAX_REQUESTS * MAX_SENTENCE_BYTES).trim_start();
    let lines =
        Vec::from_iter(text.lines().take_while(|it| !it.trim().is_empty()).take(MAX_REQUESTS));
    let items = lines.iter().map(|line| list_item(line).unwrap_or(line));
    (
        items.filter_map(|it| note(message, it, it)).collect(),
        lines.last().map_or(from, |it| message.span(it).end),
    )
}

fn note(message: &Message, body: &str, quote: &str) -> Option<Request> {
    let is_fact = |it: &&str| !is_question(it) && !is_small_talk(it) && TASKS.opening(it).is_none();
    let last = clauses(head(body, MAX_SENTENCE_BYTES)).take_while(is_fact).last()?;
    let text = message.typed(&body[..span_in(body, last).end]).trim().trim_end_matches(is_pause);
    let text = text.strip_prefix('“').and_then(|it| it.strip_suffix('”')).unwrap_or(text);
    let plain = fold(text);
    (says_something(&plain) && NO_FACT.opening(&plain).is_none()).then(|| Request::Remember {
        text: text.to_owned(),
        quote: message.typed(quote).to_owned(),
        everywhere: EVERYWHERE.is_in(quote),
        personal: Cues("我|i|my").is_in(&plain) && !SHARED.is_in(&plain),
    })
}
