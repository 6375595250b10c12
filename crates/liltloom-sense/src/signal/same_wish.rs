//! Two wishes are the same when what is left of them, once the way of asking is taken off, is.

use std::collections::BTreeSet;

use rust_stemmers::{Algorithm, Stemmer};

use super::class::*;
use super::sentence::sentences;
use super::wish::OPENERS;
use crate::tagger::{Classes, Word, fold, has};

#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
enum Key {
    Synonyms(u16),
    Stem(String),
}

#[derive(Default)]
struct Gist {
    /// Which of the two sides the statement opens with.
    lead: Option<usize>,
    /// What is wanted, and what isn't.
    sides: [Vec<Key>; 2],
    occasion: BTreeSet<Key>,
    is_ordered: bool,
}

/// Whether two statements ask for the same thing. One may add what it wants instead.
pub fn is_same_wish(a: &str, b: &str) -> bool {
    let (a, b) = (gist(a), gist(b));
    let agree = |side: usize| {
        let (one, other) = (&a.sides[side], &b.sides[side]);
        let is_order_kept = one == other || !a.is_ordered && !b.is_ordered;
        is_order_kept && BTreeSet::from_iter(one) == BTreeSet::from_iter(other)
    };
    let is_open = |side: usize| a.sides[side].is_empty() || b.sides[side].is_empty();
    a.occasion == b.occasion
        && [a.lead, b.lead]
            .into_iter()
            .flatten()
            .any(|side| agree(side) && (agree(1 - side) || is_open(1 - side)))
}

/// Whether one statement rules out just what the other asks for.
pub fn is_opposite_wish(a: &str, b: &str) -> bool {
    let (a, b) = (gist(a), gist(b));
    let rules_out = |one: &Gist, other: &Gist| {
        let (unwanted, wanted) = (&one.sides[1], &other.sides[0]);
        !wanted.is_empty() && BTreeSet::from_iter(unwanted) == BTreeSet::from_iter(wanted)
    };
    a.occasion == b.occasion && (rules_out(&a, &b) || rules_out(&b, &a))
}

fn gist(statement: &str) -> Gist {
    let words = TAGGER.words(statement);
    let names_style = has(&words, STYLE | MANNER);
    let mut gist = Gist::default();
    for clause in sentences(statement, &words).into_iter().flat_map(|it| it.clauses) {
        let is_condition = has(clause, WHEN | THEN | IF) && !has(clause, ALWAYS);
        // A sigh or a reason beside the wish is no part of it.
        let is_aside = names_style && !has(clause, STYLE | MANNER | VERB | GENRE | FORBID);
        if !is_condition && is_aside || clause[0].is(BECAUSE) {
            continue;
        }
        let mut side = 0;
        for word in clause {
            if word.is(NOT | COMPLAINT) && !is_condition {
                side = 1;
            }
            let Some(key) = key(word) else { continue };
            if is_condition || word.is(GENRE) && !word.is(STYLE) {
                gist.occasion.insert(key);
            } else {
                gist.lead.get_or_insert(side);
                gist.sides[side].push(key);
            }
        }
        gist.is_ordered |=
            has(clause, ORDER) && words.iter().filter(|it| it.is(STYLE)).nth(1).is_some();
    }
    gist
}

fn key(word: &Word) -> Option<Key> {
    const ASKING: Classes = OPENERS | LIKE | WANT | ME | WHEN | THEN | REPLY;
    let folded: String = word.text.chars().map(fold).collect();
    let is_light = word.is(VERB) && !word.is(SPEECH) && !word.is_any("start|starting|end|ending")
        || word.is_any(LIGHT_WORDS);
    let is_placing = word.is(ORDER) && !word.is(HABIT);
    if word.is(SYNONYM) {
        Some(Key::Synonyms(word.line))
    } else if word.is(ASKING) && !is_placing || is_light || !folded.contains(char::is_alphanumeric)
    {
        None
    } else if word.is_any("先") {
        Some(Key::Stem("first".to_owned()))
    } else {
        let stemmer = Stemmer::create(Algorithm::English);
        let stem = |part: &str| {
            if part.len() < 32 { stemmer.stem(part).into_owned() } else { part.to_owned() }
        };
        Some(Key::Stem(folded.split(' ').map(stem).collect()))
    }
}

const LIGHT_WORDS: &str = "说|讲|列|列出|附|附上|格式|形式|式|呈现|展示|个|我说|这个|词|word|answer|answering|reply|\
    replying|respond|say|saying|talk|tell|cite|format|for|on|things|everything";
