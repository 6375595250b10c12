//! Cutting words into clauses, and undoing the negations that only ask.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};

pub(super) struct Clause {
    pub(super) words: Vec<Word>,
    /// The marks between the previous clause and this one.
    pub(super) opened_by: Classes,
}

pub(super) fn clauses(words: &[Word]) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let mut current = Clause { words: Vec::new(), opened_by: STOP };
    for (at, &word) in words.iter().enumerate() {
        let is_break = word.is(BREAK);
        if !is_break {
            current.words.push(word);
        }
        let rest = &words[at + 1..];
        let ends =
            if is_break { !dangles(&current.words, word) } else { runs_on(&current.words, rest) };
        if ends && current.words.is_empty() {
            current.opened_by |= word.classes;
        } else if ends {
            let next = Clause { words: Vec::new(), opened_by: word.classes & BREAK };
            clauses.push(std::mem::replace(&mut current, next));
        }
    }
    clauses.push(current);
    clauses.retain(|clause| !clause.words.is_empty());
    clauses.iter_mut().for_each(|clause| resolve_rhetoric(&mut clause.words));
    clauses
}

/// A negation still waits for its verb across this mark: "不要 用…", "do not, ever, use…".
fn dangles(clause: &[Word], mark: Word) -> bool {
    let tail = &clause[clause.len().saturating_sub(6)..];
    let Some(at) = tail.iter().rposition(|word| word.is(FORBID | NOT)) else { return false };
    let (negation, since) = (tail[at], &tail[at + 1..]);
    if mark.is(GAP) && !mark.is(STOP) {
        return since.only(ADOPT | FILLER) && !since.has(PARTICLE);
    }
    let awaits_verb = negation.latin && negation.is(CANCEL) && !negation.is(DROP);
    let is_aside = since.only(FILLER | PLEASE) || since.opens_with(AND | FORBID);
    awaits_verb && is_aside && mark.is(PAUSE | GAP)
}

/// Unpunctuated Chinese: a final particle, then the verb of another clause.
fn runs_on(clause: &[Word], rest: &[Word]) -> bool {
    let [.., before, last] = clause else { return false };
    last.is(PARTICLE)
        && !before.is(ADOPT | DROP | DEVIATE | LIKE) | before.is(FORBID)
        && rest.opens_with(ADOPT | FORBID | PLEASE | RETRACT | NOW | WRITE)
}

/// "为什么不用…" and "就不能用…吗" mean "please do".
fn resolve_rhetoric(words: &mut [Word]) {
    let Some(at) = words.iter().position(|word| word.is(FORBID | NOT)) else { return };
    let (head, negation) = (&words[..at], words[at]);
    let asks_why_not =
        negation.is(NOT) && head.has(WHY) && head.only(WHY | YOU | THAT | GENRE | FILLER);
    let pleads = negation.is(UNABLE) && words.has(YES_NO);
    if asks_why_not || pleads {
        words[at].classes = PLEASE | (negation.classes & ADOPT);
        words[..at].iter_mut().filter(|word| word.is(WHY)).for_each(|word| word.classes = FILLER);
    }
}
