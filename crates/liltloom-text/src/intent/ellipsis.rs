//! Clauses that leave the style unsaid: 还是用吧, but not this time.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};
use super::polarity::{Polarity, polarity};

const LONGEST_ANSWER: usize = 14;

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
    if clause.len() > LONGEST_ANSWER || !(0..clause.len()).all(|at| is_empty_word(clause, at)) {
        return None;
    }
    let Some((lead, verb, rest)) = clause.around_last(NEGATION | ADOPT | REFUSE) else {
        // "Actually, please do."
        let says_do = clause.has(RETRACT | NOW) && clause.has(PLEASE | WISH) && !clause.has(GENRE);
        return says_do.then_some(Answer::Yes);
    };
    if verb.is(REFUSE) {
        return Some(Answer::No);
    }
    // 改一下 is about the text.
    if verb.is(DEVIATE) && !lead.has(FORBID | NOT | DROP) {
        return None;
    }
    match polarity(&clause[..=lead.len()]) {
        Polarity::Plain | Polarity::Insisted => Some(Answer::Yes),
        Polarity::Denied => Some(Answer::No),
        Polarity::Lacking => rest.has(FIT).then_some(Answer::No),
        Polarity::Doubtful => None,
    }
}

/// The verb of 照那个写 and the noun of "not for this email" add no object either.
fn is_empty_word(clause: &[Word], at: usize) -> bool {
    let (lead, word) = (&clause[at.saturating_sub(2)..at], clause[at]);
    word.is(FUNCTION)
        || word.is(WRITE | LIKE) && lead.has(SAME | THAT | ADOPT | IT)
        || word.is(LIKE) && lead.has(GENRE)
        || word.is(GENRE) && (at == 0 || lead.has(THAT | NOW | WRITE | IN))
}
