//! Learning from the user's edit of a draft. Neither text is stored.

use liltloom_draft::{Preference, changes, related, struck};
use liltloom_text::secret::mask;
use liltloom_text::span::Draft;
use liltloom_voice::EXTRACTOR_VERSION;

use super::infer::category_of;
use super::sources;
use super::{StoredRule, StyleEvent, rules};
use crate::engine::{Actor, Profile, Transaction};
use crate::error::Result;
use crate::error::check_draft_size;
use crate::evidence::{Evidence, EvidenceEvent, Observed, Tallied};
use crate::requests::Revise;
use crate::{Change, Reason, Revised, SourceClass, Status, Store, ids};

const SOURCE: &str = "edits";
/// A change becomes a rule once it leads its opposite by this many edits.
const RECURS: u64 = 2;
/// An unlisted word may be a fact that was wrong twice.
const UNLISTED_RECURS: u64 = 3;

/// A change, and whether its statement holds only words of our own lists.
type Found = (Preference, bool);

pub(crate) fn revise(store: &Store, request: Revise) -> Result<Revised> {
    check_draft_size("before", &request.before)?;
    check_draft_size("after", &request.after)?;
    let [before, after] =
        [&request.before, &request.after].map(|text| Draft::of(&mask(text).text).prose);
    let listed = changes(&before, &after).into_iter().map(|change| (change, true));
    let found: Vec<Found> =
        listed.chain(struck(&before, &after).into_iter().map(|change| (change, false))).collect();
    if found.is_empty() && !related(&before, &after) {
        return Err(refusal!(InvalidInput,
            "这两段文字不像是同一篇稿子修改前后的样子", "the two texts don't look like one draft before and after an edit";
            "先给修改前的，再给修改后的。要学习一篇全新的文字，用 `liltloom learn`",
            "Give the draft, then your edit of it. To learn from a new text, use `liltloom learn`"));
    }

    store.write(|transaction| {
        let skipped = match transaction.control().is_learning() {
            true => count(transaction, [&before, &after], &found)?,
            false => Some(Reason::Paused),
        };
        let changes = found.iter().map(|found| {
            let times = lead(transaction.evidence(), found);
            if skipped.is_none() {
                follow(transaction, found, times);
            }
            let id = rule_id(&found.0.key);
            let rule = transaction.style().rule(&id);
            let rule = rule.filter(|rule| rule.statement == found.0.statement).map(|_| id);
            Change { statement: found.0.statement.clone(), times, rule }
        });
        Ok(Revised { changes: changes.collect(), skipped })
    })
}

/// After edits were taken back.
pub(crate) fn withdraw_unfounded(transaction: &mut Transaction<'_>) {
    rules::erase_where(transaction, |rule, profile: &Profile| {
        follows_edits(rule) && profile.evidence().tally(Tallied::Edits) < rule.evidence
    });
}

/// Adds the edit to the evidence, or says why not.
fn count(
    transaction: &mut Transaction<'_>,
    [before, after]: [&str; 2],
    found: &[Found],
) -> Result<Option<Reason>> {
    sources::ensure_key(transaction)?;
    let evidence = transaction.evidence();
    let if_new = |more: &str| evidence.if_new(&[before.as_bytes(), more.as_bytes()].join(&0xFF));
    // A draft shows each change once, however often it is handed in with a little more done.
    let new =
        found.iter().filter_map(|it| Some((it, if_new(&format!("{}{}", it.0.key, it.0.wanted))?)));
    let (new, markers): (Vec<_>, Vec<_>) = new.unzip();
    let Some(marker) = if_new(after).filter(|_| found.is_empty() || !new.is_empty()) else {
        return Ok(Some(Reason::Duplicate));
    };
    let counted = new.into_iter().map(|found| tallied(evidence, found)).chain([Tallied::Edits]);
    let observed = Observed {
        extractor: EXTRACTOR_VERSION,
        tallies: counted.map(|what| (what.name(), 1)).collect(),
        markers: markers.into_iter().chain([marker]).flatten().collect(),
        ..Observed::default()
    };
    let source = sources::open(transaction, SOURCE)?;
    transaction.emit(Actor::User, &source, EvidenceEvent::Observed(observed));
    Ok(None)
}

fn tallied<'a>(evidence: &Evidence, (change, is_listed): &'a Found) -> Tallied<'a> {
    if *is_listed {
        return Tallied::Change { key: &change.key, wanted: change.wanted };
    }
    let [first, second, ..] = evidence.marker(change.key.as_bytes()).unwrap_or_default();
    Tallied::Struck([first, second])
}

/// The edits that made this change, less those that made the opposite one.
fn lead(evidence: &Evidence, found: &Found) -> u64 {
    let opposite = Tallied::Change { key: &found.0.key, wanted: !found.0.wanted };
    evidence.tally(tallied(evidence, found)).saturating_sub(evidence.tally(opposite))
}

fn follow(transaction: &mut Transaction<'_>, (change, is_listed): &Found, times: u64) {
    let (id, style) = (rule_id(&change.key), transaction.style());
    let old = style.rule(&id);
    if old.is_some_and(|old| !follows_edits(old)) {
        return;
    }
    let recurs = times >= if *is_listed { RECURS } else { UNLISTED_RECURS };
    if recurs && !style.overruled_habits(None).any(|key| key == change.key) {
        let (key, statement) = (change.key.clone(), change.statement.clone());
        let revision = old.map(|old| old.revision).or(style.retired.get(&id).copied());
        let rule = StoredRule {
            revision: revision.unwrap_or(0).saturating_add(1),
            category: category_of(change.category),
            confidence: (100.0 - 50.0 / times as f64).round() / 100.0,
            evidence: times,
            first_seen: old.map_or(transaction.now, |old| old.first_seen),
            ..StoredRule::new(key, statement, SourceClass::UserRevision, transaction.now)
        };
        transaction.emit(Actor::Learning, &id, StyleEvent::RuleInferred(rule));
    } else if let Some(old) = old {
        // This edit went against the rule, whose own lead may now be gone.
        let edits =
            |wanted| transaction.evidence().tally(Tallied::Change { key: &old.key, wanted });
        if edits(!change.wanted).saturating_sub(edits(change.wanted)) < RECURS {
            let retired = StyleEvent::RuleRetired(old.revision.saturating_add(1));
            transaction.emit(Actor::Learning, &id, retired);
        }
    }
}

fn follows_edits(rule: &StoredRule) -> bool {
    rule.source == SourceClass::UserRevision && !rule.locked && rule.status == Status::Active
}

fn rule_id(key: &str) -> String {
    ids::derived(&["", SOURCE, key])
}
