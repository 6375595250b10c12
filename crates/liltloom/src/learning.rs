//! From messages to evidence, rules and excerpts. One path serves a live message and a whole archive.

pub(crate) mod analysis;
pub(crate) mod catchphrases;
pub(crate) mod filing;

mod count;
mod excerpts;
mod pastes;
mod sample;

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
pub(crate) use sample::Sample;

use crate::Reason;
use crate::engine::{Actor, Profile, Transaction};
use crate::error::Result;
use crate::evidence::{Cell, EvidenceEvent, Marker};
use crate::style::{infer, sources, stated};

pub(crate) const LIVE_SOURCE: &str = "live";
/// Rules are derived after every message up to this many, and then after every eighth.
const YOUNG_PROFILE: u64 = 200;

/// Counts the samples that the gate admitted and that are new.
pub(crate) fn record(
    transaction: &mut Transaction<'_>,
    source: &str,
    samples: &mut [Sample],
) -> Result<()> {
    if !samples.iter().any(|sample| sample.reason.is_eligible()) {
        return Ok(());
    }
    sources::ensure_key(transaction)?;
    pastes::settle(transaction, samples);
    let markers = rule_out_repeats(transaction, samples);
    let new: Vec<&Sample> = samples.iter().filter(|sample| sample.reason.is_eligible()).collect();
    // Someone who has just turned Deep Style on expects their files to yield excerpts now.
    let repeats = samples.iter().filter(|sample| sample.reason == Reason::Duplicate);
    let repeats = repeats.filter(|_| !transaction.style().has_kept_exemplars);
    let offered: Vec<&Sample> = new.iter().copied().chain(repeats).collect();
    if new.is_empty() && (offered.is_empty() || !transaction.control().choices.deep) {
        return Ok(());
    }
    let source = sources::open(transaction, source)?;
    if !new.is_empty() {
        let observed = count::observed(&new, markers, transaction.now);
        transaction.emit(Actor::Learning, &source, EvidenceEvent::Observed(observed));
    }
    for (sample, provenance) in new.iter().filter_map(|sample| Some((sample, sample.provenance?))) {
        sample
            .stated
            .iter()
            .try_for_each(|it| stated::propose(transaction, &source, it, provenance))?;
    }
    excerpts::consider(transaction, &source, &offered)
}

/// Takes excerpts from the samples that were counted before, and learns nothing new.
pub(crate) fn revisit(
    transaction: &mut Transaction<'_>,
    source: &str,
    samples: &mut [Sample],
) -> Result<()> {
    let Some((id, counted)) = transaction.evidence().own_source(source) else { return Ok(()) };
    // A kind of text that the user named then still holds.
    let (id, only) =
        (id.clone(), counted.cells.keys().map(|it| it.register).all_equal_value().ok());
    samples.iter_mut().for_each(|it| it.cell.register = only.unwrap_or(it.cell.register));
    pastes::settle(transaction, samples);
    rule_out_repeats(transaction, samples);
    let repeats = Vec::from_iter(samples.iter().filter(|it| it.reason == Reason::Duplicate));
    excerpts::consider(transaction, &id, &repeats)
}

/// For messages as they are typed: only the rules that they bear on are derived.
pub(crate) fn derive_after(transaction: &mut Transaction<'_>, samples: &[Sample]) {
    let mut added: BTreeMap<&Cell, u64> = BTreeMap::new();
    for sample in samples.iter().filter(|sample| sample.reason.is_eligible()) {
        *added.entry(&sample.cell).or_default() += 1;
    }
    for (cell, added) in added {
        let messages = transaction.evidence().size(&cell.home()).messages;
        if messages <= YOUNG_PROFILE || messages % 8 < added {
            infer::around(transaction, cell);
        }
    }
}

/// Gives the others' markers.
fn rule_out_repeats(profile: &Profile, samples: &mut [Sample]) -> Vec<Marker> {
    let (evidence, mut in_batch, mut markers) = (profile.evidence(), HashSet::new(), Vec::new());
    if samples.len() > 16 {
        evidence.prepare_for_many_lookups();
    }
    for sample in samples.iter_mut().filter(|sample| sample.reason.is_eligible()) {
        match evidence.if_new(&sample.digest) {
            Some(new) if in_batch.insert(new) => markers.push(new),
            _ => sample.reason = Reason::Duplicate,
        }
    }
    markers
}

/// Maps on every core, unless there is too little to repay starting the threads.
pub(crate) fn map_many<T: Send, U: Send>(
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
