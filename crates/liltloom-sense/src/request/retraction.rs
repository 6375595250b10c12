//! Leaving out of a fact the clause that only takes back the old value.

use liltloom_text::span::span_in;

use super::Message;
use crate::fact::claim::{Link, claims};
use crate::phrasing::{after_all, is_pause};
use crate::words::{Cues, clauses};

const DENIALS: Cues = Cues(
    "不再|不用|不是|不住|不叫|不在|不使用|而不是|而非|no longer|not|don't|don’t|isn't|instead of|stopped",
);
const OVER: Cues = Cues("了|不再|不是|而非|no longer|anymore|any more|stopped|is not|isn't");
const CONJUNCTIONS: Cues = Cues("而|但是|但|but");

/// The typed text of a fact, without its closing mark or a retraction that another clause answers.
pub(super) fn without_retraction(message: &Message, fact: &str) -> String {
    let typed = |part: &str| message.typed(part).trim_end_matches(is_pause).to_owned();
    let parts: Vec<&str> = clauses(fact).collect();
    for pair in parts.windows(2).take(8) {
        let (first, second) = (span_in(fact, pair[0]), span_in(fact, pair[1]));
        let (gone, new) = match [pair[0], pair[1]].map(|clause| DENIALS.find(clause)) {
            [Some(denial), None] => ((pair[0], denial), pair[1]),
            [None, Some(denial)] => ((pair[1], denial), pair[0]),
            _ => continue,
        };
        let (retraction, denial) = gone;
        let [a, b] = &claims(&fact[first.start..second.end])[..] else { continue };
        let (old, value) = if a.is_denied { (a, b) } else { (b, a) };
        let is_over =
            OVER.is_in(retraction) || value.is_change || denial.start == 0 && retraction.is_ascii();
        let is_answered = old.is_denied
            && !value.is_denied
            && old.topic == value.topic
            && value.link != Link::Other
            && (old.link == value.link || value.is_change);
        if !is_over || !is_answered {
            continue;
        }
        if span_in(fact, new) == first {
            let rest = typed(&fact[second.end..]);
            let kept = &fact[..first.end];
            return if rest.is_empty() {
                typed(kept)
            } else {
                message.typed(kept).to_owned() + &rest
            };
        }
        let kept = after_all(CONJUNCTIONS, &fact[second.start..]).trim_start();
        let alone = claims(new);
        let has_subject =
            alone.first().is_some_and(|it| it.owner == value.owner && it.topic == value.topic);
        let subject = &retraction[..if has_subject { 0 } else { denial.start }];
        let subject = subject.trim_end_matches("已经");
        let kept = if subject.is_empty() {
            kept
        } else {
            after_all(Cues("it's|it is"), kept).trim_start()
        };
        return [message.typed(&fact[..first.start]), message.typed(subject), &typed(kept)]
            .concat();
    }
    typed(fact)
}
