//! Reading the clauses in order, so that the last word wins.

use super::Intent;
use super::class::*;
use super::clause::Clause;
use super::ellipsis::{Answer, answer};
use super::lexicon::{Classes, Phrase};
use super::mention::mention_at;
use super::stance::{Stance, stance};
use super::usage::Usage;

/// How many words on either side of a mention are read. It keeps the time linear.
const WINDOW: usize = 48;

/// For how many clauses "it", or nothing at all, can still mean the style.
const MEMORY: usize = 4;

pub(super) fn verdict(clauses: &[Clause]) -> Intent {
    let mut intent = Intent::None;
    // The latest stance and its clause, for a later clause to refer to.
    let mut latest: Option<(Stance, usize)> = None;
    for (at, clause) in clauses.iter().enumerate() {
        // After "rewrite this in my style:", a "never mind" belongs to the draft.
        let starts_draft = clause.opened_by & COLON != 0
            && intent == Intent::Request
            && clauses[at - 1].words.has(WRITE | GENRE | THAT | CAUSE | IT);
        latest = latest.filter(|&(_, from)| at - from <= MEMORY && !starts_draft);
        let mut stances = stances(clauses, at);
        if let (true, Some((earlier, from))) = (stances.is_empty(), latest) {
            stances.extend(reply(earlier, &clauses[from], &clauses[from + 1..=at]));
        }
        for stance in stances {
            intent = match stance {
                Stance::Asks => Intent::Request,
                Stance::Declines => Intent::OptOut,
                Stance::Doubtful if intent == Intent::Request => Intent::None,
                _ => intent,
            };
            latest = Some((stance, at));
        }
    }
    intent
}

fn stances(clauses: &[Clause], at: usize) -> Vec<Stance> {
    let Clause { words, classes, opened_by } = &clauses[at];
    let previous = clauses[..at].last();
    let previous_classes = previous.map_or(0, |clause| clause.classes);
    let nearby = previous_classes | clauses.get(at + 1).map_or(0, |clause| clause.classes);
    let style_was_named = [previous_classes | classes, nearby]
        .iter()
        .any(|around| around & (VOICE | STYLE) != 0 && around & (CODE | DOMAIN) == 0);
    let is_reported = opened_by & (PAUSE | COLON) != 0 && previous.is_some_and(opens_speech);

    let mut stances = Vec::new();
    let mut next = 0;
    while next < words.len() {
        let mention = mention_at(words, next, style_was_named);
        next += 1;
        let Some(mention) = mention else { continue };
        let usage = Usage {
            kind: mention.kind,
            before: &words[mention.start.saturating_sub(WINDOW)..mention.start],
            after: &words[mention.end..words.len().min(mention.end + WINDOW)],
            nearby,
            opens_sentence: opened_by & STOP != 0,
            is_conceded: clauses.get(at + 1).is_some_and(|next| next.opened_by & BUT != 0),
        };
        if let Some(stance) = stance(&usage) {
            stances.push(if is_reported { Stance::Mentions } else { stance });
            next = mention.end;
        }
    }
    stances
}

/// 同事说：…, with no quotation marks to follow.
fn opens_speech(clause: &Clause) -> bool {
    clause.words.closes_with(REPORT)
        && clause.words.has(PERSON)
        && !clause.words.has(PLEASE | FORBID)
}

/// What the last of `since`, which doesn't name the style, says about the one that `origin` named.
fn reply(earlier: Stance, origin: &Clause, since: &[Clause]) -> Option<Stance> {
    let words = &since.last()?.words;
    let in_origin = |classes: Classes| origin.classes & classes != 0;
    let since_then = |classes: Classes| since.iter().any(|clause| clause.classes & classes != 0);
    if earlier == Stance::Misses && words.has(REDO) && !words.has(FORBID | NOT) {
        return Some(Stance::Asks);
    }
    let was_spoken_of = matches!(earlier, Stance::Mentions | Stance::Misses);
    match answer(words)? {
        Answer::No => {
            let refuses =
                !was_spoken_of || words.has(ADOPT | NOW | DROP | CANCEL) || in_origin(GOVERNOR);
            refuses.then_some(Stance::Declines)
        }
        Answer::Yes if was_spoken_of => {
            (words.has(ADOPT) && !words.has(TOLD) && !in_origin(PERSON)).then_some(Stance::Asks)
        }
        Answer::Yes if earlier == Stance::Asks => None,
        // Only a plain change of mind undoes an opt-out, since "use that" may mean anything else.
        Answer::Yes => {
            let changes_mind = since_then(RETRACT)
                || earlier == Stance::Doubtful && in_origin(REPORT | CAUSE)
                || in_origin(PAST | HABIT) && since_then(NOW);
            let points_elsewhere = words.iter().any(|word| word.is(THAT | YOU) && !word.is(NOW))
                || since_then(STYLE_NOUN | QUALITY);
            (changes_mind && !points_elsewhere).then_some(Stance::Asks)
        }
    }
}
