//! From messages to evidence, rules and excerpts. One path serves a live message and a whole archive.

mod count;
mod learner;
mod sample;

use std::collections::HashSet;

pub use learner::Learner;
pub(crate) use sample::Sample;

use crate::engine::{Actor, Needs, Profile, Transaction};
use crate::error::Result;
use crate::evidence::{EvidenceEvent, Marker, Slice, sources};
use crate::ops::Message;
use crate::style::{admission, infer};
use crate::{Observation, Reason, Store, ids};

const LIVE_SOURCE: &str = "live";
/// Rules are derived after every message up to this many, and then after every eighth.
const YOUNG_PROFILE: u64 = 200;

pub(crate) fn observe(store: &Store, message: Message) -> Result<Observation> {
    let shown = |reason: Reason| Observation { eligible: reason.is_eligible(), reason };
    let sample = match Sample::of(message)? {
        Ok(sample) => sample,
        Err(reason) => return Ok(shown(reason)),
    };
    store.write(Needs::Evidence, |transaction| {
        transaction.skip_sync();
        if sample
            .at
            .zip(transaction.control.cleared)
            .is_some_and(|(typed, cleared)| typed < cleared)
        {
            return Ok(shown(Reason::BeforeClear));
        }
        let reason = record(transaction, LIVE_SOURCE, std::slice::from_ref(&sample))?[0];
        let (messages, _) =
            transaction.evidence().size(&Slice::global(sample.cell.register, sample.cell.writing));
        if reason.is_eligible() && (messages <= YOUNG_PROFILE || messages % 8 == 0) {
            infer::around(transaction, &sample.cell);
        }
        Ok(shown(reason))
    })
}

/// Counts the samples that are new, and says for each why it was learned from or not.
fn record(
    transaction: &mut Transaction<'_>,
    source: &str,
    samples: &[Sample],
) -> Result<Vec<Reason>> {
    if !transaction.control.is_learning() {
        return Ok(vec![Reason::Paused; samples.len()]);
    }
    if transaction.evidence().key.is_none() {
        transaction.emit_evidence(Actor::Learning, "", EvidenceEvent::Keyed(ids::random_bytes()?));
    }
    let (reasons, markers) = judge(transaction, samples);
    let with = |wanted: fn(Reason) -> bool| -> Vec<&Sample> {
        samples
            .iter()
            .zip(&reasons)
            .filter(|&(_, &reason)| wanted(reason))
            .map(|(sample, _)| sample)
            .collect()
    };
    let new = with(Reason::is_eligible);
    // Someone who has just turned Deep Style on expects their files to yield excerpts now.
    let offered = match transaction.style.has_kept_exemplars {
        true => new.clone(),
        false => with(|reason| reason != Reason::Paused),
    };
    if new.is_empty() && (offered.is_empty() || !transaction.control.choices.deep) {
        return Ok(reasons);
    }
    let source = sources::open(transaction, source)?;
    if !new.is_empty() {
        let observed = count::observed(&new, markers, transaction);
        transaction.emit_evidence(Actor::Learning, &source, EvidenceEvent::Observed(observed));
    }
    admission::consider(transaction, &source, &offered)?;
    Ok(reasons)
}

fn judge(profile: &Profile, samples: &[Sample]) -> (Vec<Reason>, Vec<Marker>) {
    let evidence = profile.evidence();
    if samples.len() > 16 {
        evidence.prepare_for_many_lookups();
    }
    let (mut in_batch, mut markers) = (HashSet::new(), Vec::new());
    let reasons = samples.iter().map(|sample| {
        if sample.at.is_some_and(|typed| profile.control.was_paused_at(typed)) {
            return Reason::Paused;
        }
        match evidence.marker(sample.prose.as_bytes()) {
            Some(marker) if !evidence.has_seen(&marker) && in_batch.insert(marker) => {
                markers.push(marker);
                sample.reason
            }
            _ => Reason::Duplicate,
        }
    });
    (reasons.collect(), markers)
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
