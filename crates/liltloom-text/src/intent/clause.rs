//! Cutting words into clauses, and undoing the negations that only ask.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};

/// How long an aside between a negation and its verb may be, in words.
const LONGEST_ASIDE: usize = 8;

pub(super) struct Clause {
    pub(super) words: Vec<Word>,
    /// Every class among the words.
    pub(super) classes: Classes,
    /// The marks between the previous clause and this one.
    pub(super) opened_by: Classes,
}

pub(super) fn clauses(mut rest: &[Word]) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut opened_by = STOP;
    while let Some(first) = rest.first() {
        if first.is(BREAK) {
            opened_by |= first.classes;
            rest = &rest[1..];
            continue;
        }
        let mut words = take_clause(&mut rest);
        resolve_rhetoric(&mut words);
        let classes = words.iter().fold(0, |all, word| all | word.classes);
        clauses.push(Clause { words, classes, opened_by: std::mem::take(&mut opened_by) });
    }
    clauses
}

fn take_clause(rest: &mut &[Word]) -> Vec<Word> {
    let mut words = Vec::new();
    while let Some((&word, after)) = rest.split_first() {
        if !word.is(BREAK) {
            words.push(word);
            *rest = after;
            if runs_on(&words, after) {
                break;
            }
        } else if awaits_verb(&words, word) {
            *rest = if word.is(PAUSE) { skip_aside(after) } else { after };
        } else {
            break;
        }
    }
    words
}

/// A negation is cut off from its verb by this mark: "不要 用…", "do not, ever, use…".
fn awaits_verb(clause: &[Word], mark: Word) -> bool {
    let tail = &clause[clause.len().saturating_sub(LONGEST_ASIDE)..];
    let Some(at) = tail.iter().rposition(|word| word.is(FORBID | NOT)) else { return false };
    let (lead, negation, since) = (&tail[..at], tail[at], &tail[at + 1..]);
    if mark.is(GAP)
        && (!mark.is(STOP) || lead.only(FILLER | PLEASE) && since.is_empty() && !negation.latin)
    {
        return since.only(ADOPT | FILLER) && !since.has(PARTICLE);
    }
    let is_auxiliary = negation.latin && negation.is(CANCEL) && !negation.is(DROP);
    is_auxiliary && mark.is(PAUSE | GAP) && since.only(FILLER | PLEASE) && !lead.closes_with(I)
}

fn skip_aside(words: &[Word]) -> &[Word] {
    let end = words.iter().take(LONGEST_ASIDE).position(|word| word.is(BREAK | STYLE_NOUN | ME));
    match end {
        Some(end) if words[end].is(PAUSE) => &words[end + 1..],
        _ => words,
    }
}

/// Unpunctuated Chinese: a final particle, then the start of another clause.
fn runs_on(clause: &[Word], rest: &[Word]) -> bool {
    let [lead @ .., verb, last] = clause else { return false };
    let is_refusal = verb.is(FORBID) || verb.is(ADOPT) && lead.closes_with(FORBID);
    let awaits_object = verb.is(ADOPT | DROP | DEVIATE | LIKE) && !is_refusal;
    last.is(PARTICLE)
        && !awaits_object
        && rest.opens_with(ADOPT | FORBID | PLEASE | RETRACT | NOW | WRITE)
}

/// "为什么不用…" and "就不能用…吗" mean "please do".
fn resolve_rhetoric(words: &mut [Word]) {
    let Some(at) = words.iter().position(|word| word.is(FORBID | NOT)) else { return };
    let (lead, negation) = (&words[..at], words[at]);
    let asks_why = lead.has(WHY) && lead.only(WHY | YOU | THAT | GENRE | FILLER);
    let pleads = negation.is(UNABLE) && words.has(YES_NO);
    if asks_why && negation.is(NOT) || pleads {
        words[at].classes = PLEASE | (negation.classes & ADOPT);
        words[..at].iter_mut().filter(|word| word.is(WHY)).for_each(|word| word.classes = FILLER);
    }
}
