//! A lasting correction that has no word for remembering.

use liltloom_text::span::span_in;

use super::retraction::without_retraction;
use super::{Message, Request};
use crate::fact::claim::{Claim, Link, Owner, claims};
use crate::fact::family::member_in;
use crate::indexed::IndexedCues;
use crate::phrasing::{CORRECTING, after_all, is_pause, is_question};
use crate::words::{Cues, clauses};

/// A correction is brief; a longer sentence with the same words is telling a story.
const MAX_BYTES: usize = 180;

static CHANGING: IndexedCues<64> = IndexedCues::new(
    "改用|换用|转用|换成|改成|改为|换到|改到|切换到|迁到|迁移到|升级到|搬到|搬去|改名|不用|不再|不是|弃用|现在用|现在是|现在住|\
     switched|moved|migrated|changed|upgraded|replaced|now|no longer|anymore|stopped using|instead of",
);
const ASIDES: Cues = Cues("一下|对了|哦|啊|抱歉|不好意思|oh|wait|btw|fyi|sorry");
/// A trial, a wish, or an edit to the work at hand.
static PASSING: IndexedCues = IndexedCues::new(
    "试试|试一下|试下|试一试|看看|先|暂时|临时|这次|本次|如果|假如|要是|假设|想|打算|考虑|建议|可能|也许|应该|可以|帮|请|吧|\
     这里|这儿|这行|这一行|这段|这句|这个函数|这个变量|这个文件|这个方法|这题|上面|下面|答案|你|他们|她|嘛|\
     try|trying|for now|this time|if|maybe|perhaps|might|could|would|should|want|think|let's|please|\
     here|this line|this function|this file|this code|this one|above|below|answer|you|your|he|she|they",
);
const SETTLED: Cues = Cues(
    "了|已|以后|今后|现在|不再|now|no longer|anymore|switched|moved|migrated|changed|upgraded|replaced|stopped",
);

pub(super) fn read(message: &Message, sentence: &str, previous: Option<&str>) -> Option<Request> {
    let (mut body, mut is_flagged) = (sentence, previous.is_some_and(is_only_a_flag));
    if !is_flagged && !CORRECTING.is_in(sentence) && !CHANGING.is_in(sentence) {
        return None;
    }
    loop {
        let flag = CORRECTING.opening(body);
        let Some(length) = flag.or_else(|| ASIDES.opening(body)) else { break };
        is_flagged |= flag.is_some();
        body = body[length..].trim_start_matches(is_pause);
    }
    let first = clauses(body).next().filter(|first| !PASSING.is_in(first))?;
    let is_favour =
        |clause: &&str| Cues("帮我|请|你|麻烦|please|so|can you").opening(clause).is_some();
    let last = clauses(body).take_while(|clause| !is_favour(clause)).last().unwrap_or(first);
    let fact = &body[..span_in(body, last).end];
    let is_settled = SETTLED.is_in(fact);
    if fact.len() > MAX_BYTES || PASSING.is_in(fact) || is_question(fact) {
        return None;
    }
    let claims = claims(fact);
    let is_contrast = claims.iter().any(|it| it.is_denied) && claims.iter().any(|it| !it.is_denied);
    let lasts = |claim: &Claim| {
        let is_owned = claim.owner != Owner::Unsaid;
        let is_known = member_in(&claim.value).is_some();
        let has_subject = match claim.link {
            Link::Is => !claim.topic.is_empty(),
            Link::Other => claim.is_denied && is_owned,
            _ => {
                is_owned
                    || !claim.topic.is_empty() && (is_settled || is_known || is_flagged)
                    || is_settled && is_known
            }
        };
        let is_news = (claim.is_change || claim.is_denied)
            && (is_settled
                || is_owned && claim.is_change
                || is_contrast && (is_owned || claim.link == Link::Is));
        has_subject && claim.topic.len() <= 30 && (is_flagged || is_news)
    };
    claims.iter().take(2).any(lasts).then(|| Request::Correct {
        text: without_retraction(message, fact),
        quote: message.typed(sentence).to_owned(),
    })
}

fn is_only_a_flag(sentence: &str) -> bool {
    CORRECTING
        .opening(sentence)
        .is_some_and(|flag| !after_all(ASIDES, &sentence[flag..]).contains(char::is_alphanumeric))
}
