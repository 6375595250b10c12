//! The forge: hit rates, blind spots and recurring reasons. It is worked out afresh each time, so an
//! erased judgment leaves nothing in it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::ops::{ReadForge, RunForge};
use super::recurring::recurring;
use super::{Case, JudgmentEvent, StoredOutcome};
use crate::engine::{Actor, DAY, Profile};
use crate::error::Result;
use crate::route::{Job, Origin, Question, list_of, object, text};
use crate::{CategoryRecord, Fault, Feature, Forge, Milestone, Recurring, Store, Verdict, Work};

const LEAST_OUTCOMES: usize = 20;
const MOST_REWORDED: usize = 12;

pub(super) type Resolved<'a> = (&'a Case, &'a StoredOutcome);

pub(crate) fn read(store: &Store, _: ReadForge) -> Result<Forge> {
    store.read(|profile| Ok(forge(profile)))
}

pub(crate) fn run(store: &Store, request: RunForge) -> Result<Forge> {
    let mut forge = store.write(|transaction| {
        transaction.control().check_on(Feature::Judgment)?;
        transaction.emit(Actor::User, "", JudgmentEvent::Forged(()));
        Ok(forge(transaction))
    })?;
    if request.reword == Some(true) {
        reword(
            store,
            forge
                .categories
                .iter_mut()
                .flat_map(|it| &mut it.reasons)
                .take(MOST_REWORDED)
                .collect(),
        )?;
    }
    Ok(forge)
}

fn forge(profile: &Profile) -> Forge {
    let all = resolved(profile, u64::MAX);
    Forge {
        adopted: resolved(profile, adopted(profile)).len() == all.len(),
        categories: records(profile, &all),
    }
}

/// The record up to which outcomes may enter a persona.
pub(super) fn adopted(profile: &Profile) -> u64 {
    profile.judgments().adopted.unwrap_or(u64::MAX)
}

pub(super) fn is_suggested(profile: &Profile) -> bool {
    let (all, forged) = (resolved(profile, u64::MAX), profile.judgments().forged);
    let new = all.len() - resolved(profile, forged.map_or(0, |it| it.0)).len();
    new >= LEAST_OUTCOMES || new > 0 && forged.is_some_and(|(_, at)| profile.now - at >= 30 * DAY)
}

/// Those resolved up to a record and not held out, in the order of their outcomes.
pub(super) fn resolved(profile: &Profile, until: u64) -> Vec<Resolved<'_>> {
    let cases = profile
        .judgments()
        .cases
        .values()
        .filter(|it| !it.judgment.held_out && it.resolved_in <= until);
    let mut resolved: Vec<Resolved<'_>> =
        cases.filter_map(|case| Some((case, case.outcome()?))).collect();
    resolved.sort_by_key(|(case, outcome)| (outcome.at, case.resolved_in));
    resolved
}

pub(super) fn records(profile: &Profile, resolved: &[Resolved<'_>]) -> Vec<CategoryRecord> {
    let mut by_category: BTreeMap<&str, Vec<Resolved<'_>>> = BTreeMap::new();
    resolved
        .iter()
        .for_each(|&it| by_category.entry(&it.0.judgment.category).or_default().push(it));
    let mut records: Vec<CategoryRecord> =
        by_category.iter().map(|(name, cases)| record(profile, name, cases)).collect();
    records.sort_by_key(|record| std::cmp::Reverse(record.resolved));
    records
}

fn record(profile: &Profile, category: &str, all: &[Resolved<'_>]) -> CategoryRecord {
    let cases = if all.len() < LEAST_OUTCOMES { &[] } else { all };
    let (mut timeline, mut score) = (Vec::<Milestone>::new(), 0.0);
    for ((_, outcome), resolved) in cases.iter().zip(1..) {
        score += match outcome.verdict {
            Verdict::Hit => 1.0,
            Verdict::Partial => 0.5,
            Verdict::Miss => 0.0,
        };
        if resolved >= LEAST_OUTCOMES {
            let (month, hit_rate) = (
                profile.date_at(outcome.at.0).format("%Y-%m").to_string(),
                score / resolved as f64,
            );
            timeline.pop_if(|last| last.month == month);
            timeline.push(Milestone {
                month,
                resolved,
                hit_rate,
                interval: wilson(hit_rate, resolved),
            });
        }
    }
    let wrong = cases.iter().filter(|(_, outcome)| outcome.verdict != Verdict::Hit);
    let hit_rate = timeline.last().map(|last| last.hit_rate);
    CategoryRecord {
        category: category.to_owned(),
        resolved: all.len(),
        hit_rate,
        interval: timeline.last().map(|last| last.interval),
        blind_spot: timeline.last().is_some_and(|last| last.interval[1] < 0.5),
        held_out: profile
            .judgments()
            .cases
            .values()
            .filter(|it| {
                it.judgment.held_out && it.judgment.category == category && it.outcome().is_some()
            })
            .count(),
        reasons: recurring(&Vec::from_iter(
            wrong.filter_map(|(_, outcome)| outcome.why.as_deref()),
        )),
        basis_shift: shift(cases),
        timeline,
    }
}

fn shift(cases: &[Resolved<'_>]) -> Option<[Recurring; 2]> {
    let mut judgments = Vec::from_iter(cases.iter().map(|(case, _)| &case.judgment));
    judgments.sort_by_key(|judgment| judgment.made_at);
    let bases: Vec<&str> =
        judgments.iter().filter_map(|judgment| judgment.basis.as_deref()).collect();
    let (earlier, later) = bases.split_at(bases.len() / 2);
    let [earlier, later] = [earlier, later].map(|half| recurring(half).into_iter().next());
    let (earlier, later) = earlier.zip(later)?;
    // Two of each make a group of four only if they say the same.
    let is_same = !recurring(&[earlier.text.as_str(), &later.text].repeat(2)).is_empty();
    (!is_same).then_some([earlier, later])
}

fn wilson(rate: f64, count: usize) -> [f64; 2] {
    let (z, n) = (1.96_f64, count as f64);
    let spread = z * (rate * (1.0 - rate) / n + z * z / (4.0 * n * n)).sqrt();
    [-spread, spread]
        .map(|side| ((rate + z * z / (2.0 * n) + side) / (1.0 + z * z / n)).clamp(0.0, 1.0))
}

fn reword(store: &Store, reasons: Vec<&mut Recurring>) -> Result<()> {
    #[derive(Deserialize)]
    struct Reply {
        lessons: Vec<String>,
    }
    if reasons.is_empty() {
        return Ok(());
    }
    let question = Question {
        instruction: "Each input is a reason that a person gave again and again for misjudging. For each, \
            in order, write one short instruction in their language that would guard against it.",
        input: json!(Vec::from_iter(reasons.iter().map(|reason| &reason.text))),
        schema: object([("lessons", list_of(text(120), reasons.len()))]),
        max_tokens: 600,
    };
    let lessons = Job::new(Work::Backtest, Origin::default()).ask(
        store,
        &question,
        |Reply { lessons }| {
            (lessons.len() == reasons.len()).then_some(lessons).ok_or(Fault::Malformed)
        },
    )?;
    reasons.into_iter().zip(lessons).for_each(|(reason, lesson)| reason.wording = Some(lesson));
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_is_wilsons() {
        let [low, high] = super::wilson(0.4, 20);
        assert!((low - 0.2188).abs() < 1e-4 && (high - 0.6134).abs() < 1e-4, "{low} {high}");
    }
}
