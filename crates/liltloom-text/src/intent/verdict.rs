//! Reading the clauses in order, so that the last word wins.

use super::Intent;
use super::class::*;
use super::clause::Clause;
use super::ellipsis::{Answer, answer};
use super::lexicon::{Classes, Phrase};
use super::mention::mention_at;
use super::stance::{Stance, Use};

/// How many words on either side of a mention are read. It keeps the time linear.
const WINDOW: usize = 48;

/// For how many clauses "it" or nothing at all can still mean the style.
const MEMORY: usize = 4;

/// The latest mention, for a later clause to refer to.
struct Antecedent {
    stance: Stance,
    clause: usize,
}

pub(super) fn verdict(clauses: &[Clause]) -> Intent {
    let classes: Vec<Classes> = clauses
        .iter()
        .map(|clause| clause.words.iter().fold(0, |all, word| all | word.classes))
        .collect();
    let mut intent = Intent::None;
    let mut antecedent: Option<Antecedent> = None;
    for (at, clause) in clauses.iter().enumerate() {
        let mut stances = stances(clauses, &classes, at);
        if clause.opened_by & COLON != 0 && intent == Intent::Request {
            antecedent = None;
        }
        if stances.is_empty()
            && let Some(earlier) =
                antecedent.as_ref().filter(|earlier| at - earlier.clause <= MEMORY)
        {
            let since = classes[earlier.clause + 1..=at].iter().fold(0, |all, some| all | some);
            stances.extend(reply(earlier, classes[earlier.clause], since, clause));
        }
        for stance in stances {
            intent = match stance {
                Stance::Asks => Intent::Request,
                Stance::Declines => Intent::OptOut,
                Stance::Doubtful if intent == Intent::Request => Intent::None,
                _ => intent,
            };
            antecedent = Some(Antecedent { stance, clause: at });
        }
    }
    intent
}

fn stances(clauses: &[Clause], classes: &[Classes], at: usize) -> Vec<Stance> {
    let clause = &clauses[at];
    if classes[at] & (ME | I | MY | MINE | FEATURE) == 0 {
        return Vec::new();
    }
    let previous = at.checked_sub(1).map_or(0, |previous| classes[previous]);
    let nearby = previous | classes.get(at + 1).unwrap_or(&0);
    let style_was_named = (previous | classes[at]) & (VOICE | STYLE) != 0
        && (previous | classes[at]) & (CODE | DOMAIN) == 0;
    let is_reported = at > 0
        && clause.opened_by & (PAUSE | COLON) != 0
        && previous & PERSON != 0
        && previous & (PLEASE | FORBID) == 0
        && clauses[at - 1].words.closes_with(REPORT);

    let words = &clause.words;
    let mut stances = Vec::new();
    let mut next = 0;
    while next < words.len() {
        let Some(mention) = mention_at(words, next, style_was_named) else {
            next += 1;
            continue;
        };
        let mention_in_use = Use {
            kind: mention.kind,
            before: &words[mention.start.saturating_sub(WINDOW)..mention.start],
            after: &words[mention.end..words.len().min(mention.end + WINDOW)],
            nearby,
            opens_sentence: clause.opened_by & STOP != 0,
        };
        let stance = mention_in_use.stance();
        next = if stance.is_some() { mention.end } else { next + 1 };
        stances.extend(stance.map(|stance| if is_reported { Stance::Mentions } else { stance }));
    }
    stances
}

/// What a clause that doesn't name the style says about the one named before.
fn reply(earlier: &Antecedent, said: Classes, since: Classes, clause: &Clause) -> Option<Stance> {
    let words = &clause.words;
    if earlier.stance == Stance::Misses && words.has(REDO) && !words.has(FORBID | NOT) {
        return Some(Stance::Asks);
    }
    match (answer(words)?, earlier.stance) {
        (Answer::No, Stance::Asks | Stance::Declines | Stance::Doubtful) => Some(Stance::Declines),
        (Answer::No, _) => (words.has(ADOPT | NOW | DROP | CANCEL)
            || said & (ADOPT | IN | LIKE) != 0)
            .then_some(Stance::Declines),
        (Answer::Yes, Stance::Asks) => None,
        // Only a plain change of mind undoes an opt-out, since "use that" may mean anything else.
        (Answer::Yes, Stance::Declines | Stance::Doubtful) => {
            let changes_mind =
                since & RETRACT != 0 || said & (PAST | HABIT) != 0 && since & NOW != 0;
            let points_elsewhere = words.iter().any(|word| word.is(THAT | YOU) && !word.is(NOW))
                || since & (STYLE_NOUN | QUALITY) != 0;
            (changes_mind && !points_elsewhere).then_some(Stance::Asks)
        }
        (Answer::Yes, _) => {
            (words.has(ADOPT) && said & PERSON == 0 && !words.has(TOLD)).then_some(Stance::Asks)
        }
    }
}
