//! Whether the words before a mention affirm or deny it.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};

/// Words that a negation passes through on its way to a mention.
const LINK: Classes = FILLER
    | ADOPT
    | WRITE
    | SOUND
    | LIKE
    | IN
    | IT
    | THAT
    | YOU
    | PLEASE
    | WISH
    | CAUSE
    | BE
    | HABIT
    | FIT
    | SAME
    | FRONTING
    | REPORT
    | GENRE;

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

pub(super) fn polarity(before: &[Word]) -> Polarity {
    for (at, &negation) in before.iter().enumerate().rev().filter(|(_, word)| word.is(NEGATION)) {
        let (head, scope) = (&before[..at], &before[at + 1..]);
        match reach(head, negation, scope) {
            Reach::Reaches => {
                return doubled(head, negation).unwrap_or_else(|| single(head, negation, scope));
            }
            Reach::Passes => {}
            Reach::Ended => break,
            Reach::Unclear => return Polarity::Doubtful,
        }
    }
    Polarity::Plain
}

fn reach(head: &[Word], negation: Word, scope: &[Word]) -> Reach {
    let governed =
        scope.skip_back(FILLER & !IN).closes_with(ADOPT | IN | LIKE) || scope.closes_with(IN);
    if !negation.is(FORBID | NOT | DROP) {
        let direct = scope.only(FILLER) && !scope.has(IN | ADOPT);
        return if direct { Reach::Reaches } else { Reach::Passes };
    }
    let narrow = !negation.is(FORBID | NOT);
    if starts_anew(scope, narrow) {
        return Reach::Ended;
    }
    if scope.only(LINK) {
        return Reach::Reaches;
    }
    // "Tell him not to worry, in my voice": the negation belongs to what is to be written.
    let is_content = governed && !scope.has(LIKE | OR | WRITE | YOU) && head.has(WRITE | REPORT);
    if is_content && (narrow || head.has(REPORT) && !scope.has(ADOPT) | negation.is(NOT)) {
        return Reach::Passes;
    }
    let joins_another_verb = scope
        .iter()
        .rposition(|word| word.is(AND))
        .is_some_and(|at| scope[at..].has(ADOPT | WRITE | CAUSE));
    if joins_another_verb
        || !negation.is(FORBID | DROP)
            && !scope.skip(FILLER).opens_with(WISH | CAUSE | FIT | DETECT | WRITE | ADOPT)
    {
        return Reach::Unclear;
    }
    Reach::Reaches
}

/// A negation has had its object and a new verb follows: 不要太长用…, stop being formal and write….
fn starts_anew(scope: &[Word], narrow: bool) -> bool {
    let is_object = |word: &Word| {
        word.is(QUALITY | STYLE_NOUN) && !word.is(FILLER | LIKE) || narrow && !word.is(LINK)
    };
    if let Some(at) = scope.iter().rposition(|word| word.is(AND))
        && scope[at + 1..].skip(FILLER | PLEASE).opens_with(KEEP)
    {
        return true;
    }
    let Some(object) = scope.iter().rposition(is_object) else { return false };
    let next = &scope[object + 1..];
    let verb = next.skip(AND | FILLER | PLEASE | WISH);
    let lead = &next[..next.len() - verb.len()];
    // 正式地用… is an adverb, and "too formal to use" goes on.
    let subordinates = lead.has(OR | IN)
        || lead.first().is_some_and(|word| word.is(OF)) && !scope[..object].has(TOO | SAME | ADOPT);
    !subordinates
        && (verb.opens_with(ADOPT | WRITE | CAUSE) || verb.opens_with(LIKE) && !verb[0].latin)
}

/// The polarity of two negations in a row, if the first bears on the second.
fn doubled(head: &[Word], inner: Word) -> Option<Polarity> {
    let at = head.iter().rposition(|word| word.is(FORBID | NOT | DROP))?;
    let (earlier, outer, between) = (&head[..at], head[at], &head[at + 1..]);
    let links = FILLER | YOU | WISH | CAUSE | PLEASE | IT | THAT | FRONTING | REPORT | BE | I | ME;
    if !between.only(links) || between.has(PARTICLE | OR) || !inner.is(DROP | DEVIATE | NOT) {
        return None;
    }
    let takes_verb = inner.is(DROP | DEVIATE);
    let cancels = outer.is(CANCEL) && (takes_verb || !outer.is(NOT)) || outer.is(NOT) && takes_verb;
    Some(match () {
        _ if outer.is(TOLD) || between.has(REPORT | I) => Polarity::Doubtful,
        _ if !cancels => return None,
        _ if earlier.skip_back(links).closes_with(NEGATION) => Polarity::Doubtful,
        _ => Polarity::Insisted,
    })
}

fn single(head: &[Word], negation: Word, scope: &[Word]) -> Polarity {
    let is_wanted = head.has(WISH | CAUSE | TOO);
    let describes = if negation.is(FORBID) {
        // "This sounds nothing like me."
        head.closes_with(TOLD) && !is_wanted
    } else if negation.is(NOT) {
        let denies_a_wish = scope.has(WISH | CAUSE | FIT | REPORT) && !scope.opens_with(WRITE);
        let states = negation.is(TOLD) || head.has(BE) || scope.has(LIKE | FIT) && !negation.latin;
        states && !denies_a_wish && !is_wanted
    } else {
        (negation.is(TOLD) || scope.has(PARTICLE) && head.has(YOU) || head.has(WHY)) && !is_wanted
    };
    if describes { Polarity::Lacking } else { Polarity::Denied }
}
