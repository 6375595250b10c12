//! Whether the words before a mention affirm or deny it.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};

const VERB: Classes = ADOPT | WRITE | SOUND | CAUSE;

/// Words that a negation passes through on its way to a mention.
const LINK: Classes = VERB
    | GOVERNOR
    | FILLER
    | PRONOUN
    | PLEASE
    | WISH
    | BE
    | HABIT
    | FIT
    | SAME
    | FRONTING
    | REPORT
    | GENRE
    | KNOWLEDGE;

const PRONOUN: Classes = IT | THAT | YOU;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Polarity {
    Plain,
    /// Affirmed by two negations: 别忘了, don't lose.
    Insisted,
    Denied,
    /// Said to be lacking: 这不像我, you ignored.
    Lacking,
    /// A negation that can't be resolved.
    Doubtful,
}

enum Reach {
    Reaches,
    /// It has an object of its own, but an earlier negation may still reach.
    Passes,
    /// Its clause has ended, and with it all before.
    Ended,
    Unclear,
}

pub(super) fn polarity(mut before: &[Word]) -> Polarity {
    let whole = before;
    while let Some((lead, negation, _)) = before.around_last(NEGATION) {
        let scope = &whole[lead.len() + 1..];
        match reach(lead, negation, scope) {
            Reach::Reaches => {
                return doubled(lead, negation).unwrap_or_else(|| single(lead, negation, scope));
            }
            Reach::Passes => before = lead,
            Reach::Ended => break,
            Reach::Unclear => return Polarity::Doubtful,
        }
    }
    Polarity::Plain
}

fn reach(lead: &[Word], negation: Word, scope: &[Word]) -> Reach {
    if !negation.is(FORBID | NOT | DROP) {
        // "Change it to my style" has the style as its goal.
        let is_object = scope.only(FILLER) && !scope.has(IN | ADOPT);
        return if is_object { Reach::Reaches } else { Reach::Passes };
    }
    if starts_anew(negation, scope) {
        return Reach::Ended;
    }
    if scope.only(LINK) {
        return Reach::Reaches;
    }
    if is_content(lead, negation, scope) {
        return Reach::Passes;
    }
    let joins_a_verb = scope.around_last(AND).is_some_and(|(.., joined)| joined.has(VERB));
    let reaches_far =
        negation.is(FORBID | DROP) || scope.skip(FILLER).opens_with(VERB | WISH | FIT);
    if reaches_far && !joins_a_verb { Reach::Reaches } else { Reach::Unclear }
}

/// The negation has had its object and a new verb follows: 不要太长用…, stop being formal and write….
fn starts_anew(negation: Word, scope: &[Word]) -> bool {
    if scope.around_last(AND).is_some_and(|(.., next)| next.skip(FILLER | PLEASE).opens_with(KEEP))
    {
        return true;
    }
    // An unknown word after 不要 may be an adverb, but after 去掉 it is the object.
    let takes_any_object = !negation.is(FORBID | NOT);
    let is_object = |word: &Word| {
        word.is(QUALITY | STYLE_NOUN) && !word.is(FILLER | LIKE)
            || takes_any_object && !word.is(LINK)
    };
    let Some(at) = scope.iter().rposition(is_object) else { return false };
    let (joint, next) = scope[at + 1..].split_while(AND | FILLER | PLEASE | WISH);
    let is_adverb = joint.opens_with(OF) && !scope[..at].has(TOO | SAME | THAT | ADOPT);
    let has_verb =
        next.opens_with(ADOPT | WRITE | CAUSE) || next.opens_with(LIKE) && !next[0].latin;
    has_verb && !is_adverb && !scope.has(PURPOSE) && !joint.has(OR | IN)
}

/// "Tell him not to worry, in my voice": the negation belongs to what is to be written.
fn is_content(lead: &[Word], negation: Word, scope: &[Word]) -> bool {
    let is_adjunct =
        scope.skip_back(OWN).closes_with(ADOPT | IN) && !scope.has(LIKE | OR | WRITE | YOU);
    let follows_order = if negation.is(FORBID | NOT) {
        lead.has(REPORT) && (negation.is(NOT) || !scope.has(ADOPT))
    } else {
        lead.has(WRITE | REPORT)
    };
    is_adjunct && follows_order
}

/// The polarity of two negations in a row, if the first bears on the second.
fn doubled(lead: &[Word], inner: Word) -> Option<Polarity> {
    const BETWEEN: Classes = FILLER | PRONOUN | WISH | CAUSE | PLEASE | FRONTING | REPORT | BE | I;
    let (earlier, outer, between) = lead.around_last(FORBID | NOT | DROP)?;
    if inner.is(EXCEPT) && outer.is(CANCEL) && between.only(LINK) {
        return Some(Polarity::Insisted);
    }
    if !between.only(BETWEEN) || between.has(PARTICLE | OR) || !inner.is(DROP | DEVIATE | NOT) {
        return None;
    }
    if outer.is(TOLD) || between.has(REPORT | I) {
        return Some(Polarity::Doubtful);
    }
    // 不不不 and 不用不用 only insist.
    let cancels = if outer.is(NOT) { inner.is(DROP | DEVIATE) } else { outer.is(CANCEL) };
    let is_tripled = earlier.skip_back(BETWEEN).closes_with(FORBID | NOT | DROP);
    cancels.then_some(if is_tripled { Polarity::Doubtful } else { Polarity::Insisted })
}

fn single(lead: &[Word], negation: Word, scope: &[Word]) -> Polarity {
    let describes = if negation.is(FORBID) {
        // "This sounds nothing like me."
        lead.closes_with(TOLD)
    } else if negation.is(NOT) {
        let denies_a_wish = scope.has(WISH | CAUSE | FIT | REPORT) && !scope.opens_with(WRITE);
        let is_unlike = scope.has(LIKE) && !negation.latin;
        !denies_a_wish && (negation.is(TOLD) || lead.has(BE) || is_unlike)
    } else {
        negation.is(TOLD) || lead.has(WHY) || lead.has(YOU) && scope.has(PARTICLE)
    };
    let is_aim = lead.has(WISH | CAUSE | TOO) || lead.has(PLEASE) && !negation.is(BE);
    if describes && !is_aim { Polarity::Lacking } else { Polarity::Denied }
}
