//! From messages to evidence, rules and excerpts. One path serves a live message and a whole archive.

mod catchphrases;
mod count;
mod filing;
mod learner;
mod live;
mod pastes;
mod sample;

use std::collections::{BTreeMap, HashSet};

pub use learner::Learner;
pub(crate) use live::{cursor, observe_transcript};
pub(crate) use sample::Sample;

use crate::engine::{Actor, Needs, Profile, Transaction};
use crate::error::Result;
use crate::evidence::{Cell, EvidenceEvent, Marker, Slice, sources};
use crate::ops::Message;
use crate::style::{admission, infer, stated};
use liltloom_sense::signal::signals;

use crate::{Feature, Observation, Reason, Store};

pub(crate) const LIVE_SOURCE: &str = "live";
/// Rules are derived after every message up to this many, and then after every eighth.
const YOUNG_PROFILE: u64 = 200;

/// The digests of messages that were typed in an excluded workspace. A host's prompt history
/// repeats them without saying where.
type Excluded = HashSet<[u8; 32]>;

pub(crate) fn observe(store: &Store, message: Message) -> Result<Observation> {
    let shown = |reason: Reason| Observation { eligible: reason.is_eligible(), reason };
    let mut sample = match Sample::of(message.into_prompt())? {
        Ok(sample) => sample,
        Err(reason) => return Ok(shown(reason)),
    };
    store.write(Needs::EVIDENCE, |transaction| {
        record_live(transaction, std::slice::from_mut(&mut sample))?;
        Ok(shown(sample.reason))
    })
}

/// For messages as they are typed: no sync, and only the rules that they bear on are derived.
fn record_live(transaction: &mut Transaction<'_>, samples: &mut [Sample]) -> Result<()> {
    transaction.skip_sync();
    let cleared = transaction.control.cleared;
    samples.iter_mut().for_each(|sample| sample.rule_out_if_before(cleared));
    record(transaction, LIVE_SOURCE, samples, &mut Excluded::new())?;
    let mut added: BTreeMap<&Cell, u64> = BTreeMap::new();
    for sample in samples.iter().filter(|sample| sample.reason.is_eligible()) {
        *added.entry(&sample.cell).or_default() += 1;
    }
    for (cell, added) in added {
        let messages =
            transaction.evidence().size(&Slice::global(cell.register, cell.writing)).messages;
        if messages <= YOUNG_PROFILE || messages % 8 < added {
            infer::around(transaction, cell);
        }
    }
    Ok(())
}

/// Counts the samples that are new, and leaves in each the reason why it was learned from or not.
fn record(
    transaction: &mut Transaction<'_>,
    source: &str,
    samples: &mut [Sample],
    excluded: &mut Excluded,
) -> Result<()> {
    if !transaction.control.is_learning() {
        samples.iter_mut().for_each(|sample| sample.reason = Reason::Paused);
        return Ok(());
    }
    sources::ensure_key(transaction)?;
    pastes::settle(transaction, samples);
    let markers = judge(transaction, samples, excluded);
    let new: Vec<&Sample> = samples.iter().filter(|sample| sample.reason.is_eligible()).collect();
    // Someone who has just turned Deep Style on expects their files to yield excerpts now.
    let repeats = samples.iter().filter(|sample| sample.reason == Reason::Duplicate);
    let repeats = repeats.filter(|_| !transaction.style.has_kept_exemplars);
    let offered: Vec<&Sample> = new.iter().copied().chain(repeats).collect();
    if new.is_empty() && (offered.is_empty() || !transaction.control.choices.deep) {
        return Ok(());
    }
    let source = sources::open(transaction, source)?;
    if !new.is_empty() {
        let observed = count::observed(&new, markers, transaction.now);
        transaction.emit(Actor::Learning, &source, EvidenceEvent::Observed(observed));
    }
    // The judgment layer keeps a wish in the user's own words, and one rule is enough.
    let has_signals = transaction.control.is_on(Feature::Judgment);
    let is_ours = |sample: &&&Sample| {
        sample.stated.is_empty() || !has_signals || signals(&sample.prose).is_empty()
    };
    for preference in new.iter().filter(is_ours).flat_map(|sample| &sample.stated) {
        stated::propose(transaction, &source, preference)?;
    }
    admission::consider(transaction, &source, &offered)
}

/// Rules out the samples that must not count, and gives the others' markers.
fn judge(profile: &Profile, samples: &mut [Sample], excluded: &mut Excluded) -> Vec<Marker> {
    let (control, evidence) = (&profile.control, profile.evidence());
    if samples.len() > 16 {
        evidence.prepare_for_many_lookups();
    }
    let (mut in_batch, mut markers) = (HashSet::new(), Vec::new());
    for sample in samples.iter_mut().filter(|sample| sample.reason.is_eligible()) {
        let place = sample.cell.workspace.as_deref();
        if control.excludes(place) || place.is_none() && excluded.contains(&sample.digest) {
            excluded.insert(sample.digest);
            sample.reason = Reason::Excluded;
        } else if sample.at.is_some_and(|typed| control.was_paused_at(typed)) {
            sample.reason = Reason::Paused;
        } else {
            match evidence.marker(&sample.digest) {
                Some(new) if !evidence.has_seen(&new) && in_batch.insert(new) => markers.push(new),
                _ => sample.reason = Reason::Duplicate,
            }
        }
    }
    markers
}

/// Maps on every core, unless there is too little to repay starting the threads.
fn map_many<T: Send, U: Send>(
    items: Vec<T>,
    is_much: bool,
    map: impl Fn(T) -> U + Sync + Send,
) -> Vec<U> {
    use rayon::prelude::*;
    if is_much {
        items.into_par_iter().map(map).collect()
    } else {
        items.into_iter().map(map).collect()
    }
}
