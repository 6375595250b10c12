//! Clauses that leave the style unsaid: 还是用吧, but not this time.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};
use super::polarity::{Polarity, polarity};

/// All that such a clause may hold. Any other word gives it an object of its own.
const FUNCTION: Classes = NEGATION
    | REFUSE
    | ADOPT
    | FILLER
    | IT
    | THAT
    | YOU
    | I
    | PLEASE
    | WISH
    | RETRACT
    | FIT
    | BE
    | IN
    | SAME
    | AND
    | FRONTING
    | CAUSE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    No,
}

pub(super) fn answer(clause: &[Word]) -> Option<Answer> {
    // "…别用了写正式点" runs on, and "not for this email" names only the occasion.
    let is_bare = clause.iter().enumerate().all(|(at, word)| {
        let lead = &clause[at.saturating_sub(2)..at];
        word.is(FUNCTION)
            || word.is(WRITE | LIKE) && lead.has(SAME | THAT | ADOPT | IT)
            || word.is(GENRE) && (lead.has(THAT | NOW) || at == 0)
    });
    if !is_bare || clause.len() > 14 {
        return None;
    }
    let verbs = clause.iter().rposition(|word| word.is(NEGATION | ADOPT));
    if clause.has(REFUSE)
        && verbs.is_none_or(|at| clause[at].is(NEGATION) || clause[at..].has(REFUSE))
    {
        return Some(Answer::No);
    }
    let Some(last_verb) = verbs else {
        let says_do = clause.has(RETRACT | NOW) && clause.has(PLEASE | WISH) && !clause.has(GENRE);
        return says_do.then_some(Answer::Yes);
    };
    let verbs = &clause[..=last_verb];
    if verbs.closes_with(DEVIATE) && !verbs.has(FORBID | NOT | DROP) {
        return None;
    }
    match polarity(verbs) {
        Polarity::Plain | Polarity::Insisted => Some(Answer::Yes),
        Polarity::Denied => Some(Answer::No),
        Polarity::Lacking => clause.has(FIT).then_some(Answer::No),
        Polarity::Doubtful => None,
    }
}
