//! What one clause does with one mention of the user's style.

use super::class::*;
use super::ellipsis::{Answer, answer};
use super::force::{is_about_others, is_embedded, is_question, is_statement};
use super::lexicon::{Phrase, Word};
use super::mention::Kind;
use super::polarity::{Polarity, polarity};
use super::topic::{as_topic, qualifies_a_text};
use super::usage::Usage;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Asks,
    Declines,
    /// Finds the style lacking in a text, which asks for it if a rewrite is asked for too.
    Misses,
    Doubtful,
    /// Only speaks of it, though a later clause may refer back.
    Mentions,
}

/// `None` when the mention turns out not to be about writing.
pub(super) fn stance(usage: &Usage) -> Option<Stance> {
    if let Some(stance) = authorship(usage) {
        return Some(stance);
    }
    if !usage.is_about_writing() {
        return None;
    }
    if is_about_others(usage.before) || is_question(usage.before, usage.after) {
        return Some(Stance::Mentions);
    }
    Some(match polarity(usage.before) {
        Polarity::Plain => affirmed(usage),
        Polarity::Insisted => Stance::Asks,
        Polarity::Denied => denied(usage),
        // "I lost my voice."
        Polarity::Lacking if usage.before.skip(FILLER).opens_with(I) => Stance::Mentions,
        // 写个不像我风格的版本
        Polarity::Lacking
            if qualifies_a_text(usage.after) && usage.before.opens_with(WRITE | PLEASE) =>
        {
            Stance::Declines
        }
        Polarity::Lacking => Stance::Misses,
        Polarity::Doubtful => Stance::Doubtful,
    })
}

/// 别让人看出是我写的, so nobody can tell I didn't write it: each negation turns it round.
fn authorship(usage: &Usage) -> Option<Stance> {
    let (lead, verb, claim) = usage.before.around_last(DETECT)?;
    let is_claim = claim.only(BE | NOT | IT | THAT | FILLER | GENRE)
        && matches!(usage.kind, Kind::Writer | Kind::Person | Kind::Doer)
        && (claim.has(BE) || verb.latin && (usage.kind == Kind::Writer || claim.has(FILLER)));
    let is_aim = lead.has(CAUSE | WISH | FORBID | WRITE) || verb.is(NOT) && usage.is_near(WRITE);
    if !is_claim || !is_aim || lead.has(ASK) {
        return None;
    }
    let is_hidden = verb.is(NOT) || lead.has(FORBID | NOT);
    let is_disowned = claim.has(NOT) || usage.after.opens_with(NOT);
    let is_tangled = lead.iter().chain([&verb]).filter(|word| word.is(FORBID | NOT)).count() > 1;
    Some(match (is_tangled, is_hidden == is_disowned) {
        (true, _) => Stance::Doubtful,
        (false, true) => Stance::Asks,
        (false, false) => Stance::Declines,
    })
}

fn denied(usage: &Usage) -> Stance {
    let Usage { before, after, .. } = *usage;
    // 别把我的文风改没了, don't let my voice drift: the second negation comes last.
    let loss = after.skip(FILLER | CAUSE).skip_back(FILLER);
    let is_kept = before.has(CANCEL)
        && before.skip_back(FILLER).closes_with(FRONTING | CAUSE)
        && (loss.opens_with(DEVIATE) && loss[0].latin
            || loss.len() <= 2 && loss.closes_with(DROP | DEVIATE | TOLD));
    if is_kept {
        return Stance::Asks;
    }
    let is_english = before.first().is_some_and(|word| word.latin);
    // "Not my style", "out of my way".
    let is_idiom = usage.governor().is_none()
        && (usage.opens_sentence && before.only(NOT | FILLER)
            || usage.kind == Kind::Manner && !before.has(FORBID | NOT) && before.closes_with(OF));
    let is_own_habit = before.opens_with(I) && !before.has(YOU | WISH | CAUSE | IT | THAT | REPORT);
    // 我想改变我的文风 is about the user's own writing.
    let is_own_plan = before.opens_with(I) && before.closes_with(DEVIATE) && !before.has(YOU | NOW);
    if is_own_plan || is_english && (is_idiom || is_own_habit) {
        Stance::Mentions
    } else {
        Stance::Declines
    }
}

fn affirmed(usage: &Usage) -> Stance {
    let Usage { before, after, .. } = *usage;
    if after.skip(FILLER | WRITE | TOO).opens_with(CONTRARY) {
        let is_aim = before.has(WISH | CAUSE | ADOPT | DEVIATE | PLEASE | WRITE);
        return if is_aim { Stance::Declines } else { Stance::Misses };
    }
    if after.opens_with(AWAY) && !(after[0].latin && usage.is_governed_by(IN | LIKE)) {
        return Stance::Declines;
    }
    let Some(governor) = usage.governor() else { return as_topic(usage) };
    // 用我的风格写就不必了, and "too much like me".
    let is_turned_down =
        answer(after.skip(WRITE | IT | OF | SAME)) == Some(Answer::No) || ends_in_refusal(after);
    let degree = before.skip_back(LIKE);
    let is_overdone =
        governor.is(LIKE) && degree[degree.len().saturating_sub(2)..].has(TOO) && !after.has(TOO);
    if is_turned_down || is_overdone {
        return Stance::Declines;
    }
    // The product's name also comes up in talk about it: "add liltloom to the project".
    let is_switched_on =
        governor.is(ADOPT) && (usage.in_clause(WRITE | GENRE) || after.only(FILLER | PLEASE));
    if usage.kind == Kind::Feature && !is_switched_on {
        return Stance::Mentions;
    }
    let has_verb = governor.is(ADOPT | LIKE | PRETEND)
        || before.has(WRITE | GENRE | CAUSE | KEEP | SOUND | IT | THAT | WISH)
        || before.only(FILLER | PLEASE | IN | RETRACT | AND | QUALITY);
    // "I usually have you write like me, but…"
    let is_the_rule = usage.is_conceded && before.has(HABIT | PAST) && before.has(I | YOU);
    // 以我的风格，我不会… is about character.
    let is_in_character = usage.kind == Kind::Style
        && before.len() == 1
        && after.is_empty()
        && !governor.latin
        && usage.is_near(I | HABIT)
        && !usage.is_near(WRITE | GENRE | PLEASE | WISH);
    let only_speaks =
        is_the_rule || is_in_character || is_statement(before, after) || is_embedded(usage);
    if has_verb && !only_speaks { Stance::Asks } else { Stance::Mentions }
}

/// …写是不行的, …这事别干了: a negation with no object of its own.
fn ends_in_refusal(after: &[Word]) -> bool {
    after.around_last(FORBID | NOT).is_some_and(|(lead, negation, rest)| {
        let is_bare = rest.only(FILLER | FIT);
        let calls_off = negation.is(FORBID)
            && rest.len() <= 2
            && rest.closes_with(PARTICLE)
            && !rest.has(QUALITY | DROP | DEVIATE);
        (is_bare || calls_off) && !lead.has(REPORT)
    })
}
