//! A plain wish: an order about writing, with a word that makes it last or a ban on a manner.

use super::class::*;
use super::sentence::{Clause, Sentence, verbatim};
use super::{Signal, Wish};
use crate::tagger::{Classes, has};

const MAX_STATEMENT_CHARS: usize = 240;
/// What may stand before an imperative.
pub(super) const OPENERS: Classes =
    LEAD | STANDING | ALWAYS | REPEATED | HABIT | COMPLAINT | NOT | YOU | JOINT;

/// `is_errand` if the message sets a job, to which an order belongs unless it says that it lasts.
pub(super) fn wish(text: &str, sentence: &Sentence, is_errand: bool) -> Option<Signal> {
    let words = sentence.words;
    let is_anothers = sentence.clauses.iter().any(|it| has(&it[..it.len() - 1], OTHER));
    if sentence.text.chars().nth(MAX_STATEMENT_CHARS).is_some()
        || has(words, ONCE | SOURCE)
        || is_anothers
    {
        return None;
    }
    let (triggers, clauses): (Vec<Clause>, Vec<Clause>) = sentence
        .clauses
        .iter()
        .partition(|it| has(it, THEN) || it[0].is(WHEN) && !it[0].is(ALWAYS));
    // A trigger that follows its order, as in "tell me when it is done", times one job.
    let is_triggered = triggers.first().is_some_and(|it| it[0].start_byte == words[0].start_byte);
    let orders = Vec::from_iter(clauses.into_iter().filter_map(order));
    let lasts = |&(opening, body): &(Clause, Clause)| {
        let names_style = has(body, STYLE | MANNER | REPLY | QUOTED);
        let is_standing = sentence.clauses.iter().any(|it| it[0].is(STANDING | REPEATED))
            || has(opening, STANDING);
        is_standing && (names_style || body[0].is(VERB) && body.len() > 1)
            || (names_style || has(body, SPEECH))
                && !is_errand
                && !has(words, THIS)
                && (has(opening, ALWAYS | FORBID | COMPLAINT | LIKE) || is_triggered)
    };
    let is_against = |opening: Clause| has(opening, NOT | COMPLAINT);
    let is_rejection = is_against(orders.iter().find(|it| lasts(it))?.0);
    let side =
        |against: bool| verbatim(text, orders.iter().find(|it| is_against(it.0) == against)?.1);
    let trigger = triggers.first().and_then(|it| verbatim(text, it));
    let wish = Wish {
        statement: sentence.text.to_owned(),
        trigger,
        unwanted: side(true),
        wanted: side(false),
    };
    Some(if is_rejection { Signal::Rejection(wish) } else { Signal::Preference(wish) })
}

/// The opening words of an order, and what it asks.
fn order(clause: Clause) -> Option<(Clause, Clause)> {
    let start = clause.iter().position(|it| !it.is(OPENERS | ME | LIKE) || it.is(VERB))?;
    let (opening, body) = clause.split_at(start);
    let is_a_statement = body.get(1).is_some_and(|it| it.is_any("是|is|are"))
        || has(opening, ME) && !has(opening, LIKE)
        || has(opening, NOT) && !has(opening, FORBID | LIKE | STANDING);
    let is_a_question = has(clause, ASK) && !has(clause, FORBID | COMPLAINT);
    (!is_a_statement
        && !is_a_question
        && body[0].is(VERB | STYLE | MANNER | REPLY | GENRE | QUOTED))
    .then_some((opening, body))
}
