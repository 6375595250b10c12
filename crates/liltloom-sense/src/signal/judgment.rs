//! A plain judgment: the user's own stance, in one clause with something that is still to come.

use chrono::NaiveDate;

use super::Judgment;
use super::class::*;
use super::sentence::{Clause, Sentence, verbatim};
use crate::tagger::{Classes, Word, has};
use crate::when::deadline;

const MAX_QUOTE_CHARS: usize = 500;
/// Only whether there is a deadline matters here. An early Monday leaves the most ahead.
const ANY_DAY: NaiveDate = NaiveDate::from_ymd_opt(2025, 1, 6).unwrap();

pub(super) fn judgment(text: &str, sentence: &Sentence) -> Option<Judgment> {
    if sentence.text.chars().nth(MAX_QUOTE_CHARS).is_some() || has(sentence.words, IF | SOURCE) {
        return None;
    }
    let expectation =
        sentence.clauses.iter().find(|it| predicts(text, it, has(sentence.words, OMEN)))?;
    let basis = sentence.clauses.iter().find(|clause| clause[0].is(BECAUSE));
    Some(Judgment {
        quote: sentence.text.to_owned(),
        basis: basis.and_then(|clause| verbatim(text, clause)),
        expectation: verbatim(text, expectation),
        category: category(sentence.words),
    })
}

/// The weaker the stance, the more plainly the rest must point ahead.
fn predicts(text: &str, clause: Clause, is_an_omen: bool) -> bool {
    let is_mine = |verb: Classes| clause.windows(2).any(|it| it[0].is(ME) && it[1].is(verb));
    let is_dated = || verbatim(text, clause).and_then(|it| deadline(&it, ANY_DAY)).is_some();
    let is_reported =
        clause.windows(2).any(|it| it[0].is(OTHER) && it[1].is(PREDICT | BELIEVE | SPEECH));
    if is_reported || has(clause, ASK | PAST | YOU) || clause[0].is(TASK) {
        false
    } else if is_an_omen || is_mine(PREDICT) {
        has(clause, WILL | FATE | RESULT) || is_dated()
    } else {
        (is_mine(BELIEVE) || has(clause, LIKELY))
            && (has(clause, WILL | MAY) && has(clause, FATE)
                || has(clause, WILL | FATE | RESULT) && is_dated())
    }
}

fn category(words: &[Word]) -> &'static str {
    const CATEGORIES: [(Classes, &str); 7] = [
        (TECHNICAL, "technical"),
        (PRODUCT, "product"),
        (MARKET, "market"),
        (SCHEDULE, "schedule"),
        (PEOPLE, "people"),
        (CAREER, "career"),
        (LIFE, "life"),
    ];
    // What will happen says more about the category than what it will happen to.
    let weight = |word: &Word| if word.is(FATE) { 3 } else { 2 };
    let mut scores = CATEGORIES.map(|(class, name)| {
        (words.iter().filter(|word| word.is(class)).map(weight).sum::<usize>(), name)
    });
    scores.sort_unstable();
    let [.., (second, _), (best, name)] = scores;
    if best > second { name } else { "unclassified" }
}
