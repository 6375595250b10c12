//! A plain correction: "不对，…" or "…改用…了". It is acted on only where it replaces a note.

use liltloom_text::span::span_in;

use super::{Message, Request};
use crate::indexed::IndexedCues;
use crate::phrasing::{CHANGING, CORRECTING, fold, is_pause, is_question};
use crate::words::{Cues, clauses};

/// A correction is brief; a longer sentence with the same words is telling a story.
const MAX_BYTES: usize = 180;

/// A trial, a wish, or an edit to the work at hand.
static PASSING: IndexedCues<80> = IndexedCues::new(
    "试|看看|先|暂时|临时|这次|如果|假如|要是|想|打算|考虑|建议|可能|应该|可以|帮|请|吧|把|这里|这行|这段|这句|这个|你|他|她|\
     try|for now|this|if|maybe|might|could|would|should|want|let's|please|here|you|your|he|she|they",
);

pub(super) fn read(message: &Message, sentence: &str) -> Option<Request> {
    let is_flagged = CORRECTING.opening(sentence).is_some();
    if !is_flagged && !CHANGING.is_in(sentence) {
        return None;
    }
    let mut body = sentence;
    while let Some(length) = CORRECTING.opening(body) {
        body = body[length..].trim_start_matches(is_pause);
    }
    let last = clauses(body).take_while(|it| !PASSING.is_in(it) && !is_question(it)).last()?;
    let fact = body[..span_in(body, last).end].trim_end_matches(is_pause);
    let is_settled = is_flagged || Cues("了|已|现在|不再|switched|moved|changed").is_in(fact);
    (is_settled && fact.len() <= MAX_BYTES).then(|| Request::Correct {
        text: message.typed(fact).to_owned(),
        quote: message.typed(sentence).to_owned(),
    })
}

/// Whether a message may be saying that something is no longer so.
pub fn may_dispute(text: &str) -> bool {
    let text = fold(text);
    CORRECTING.is_in(&text)
        || CHANGING.is_in(&text)
        || Cues("不是|早就|已经|过时|换了|改了|not|outdated").is_in(&text)
}
