//! Merging the counts of several stores, in any order and any number of times.
//!
//! Counts are sums, so one message cannot be taken out of them. A source that has only grown takes
//! the place of its earlier self. Where copies of one source grew apart, each is a branch. Where
//! sources share messages, the smaller weighs only as much as it has that is new.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use liltloom_voice::{Count, Counts};

use super::{Aggregate, Cell, Epoch, EvidenceEvent};
use crate::engine::{Actor, Transaction, codec};
use crate::ids;

/// The id that all branches of a source share.
pub(crate) fn root(id: &str) -> &str {
    id.split('~').next().unwrap_or(id)
}

/// `settle` must follow.
pub(crate) fn join(transaction: &mut Transaction<'_>, id: &str, mut incoming: Aggregate) {
    let sources = &transaction.evidence().sources;
    let branches = sources.range(root(id).to_owned()..).take_while(|it| it.0.starts_with(root(id)));
    let mut branches = branches.filter(|it| root(it.0) == root(id));
    let is_ahead = |a: &Aggregate, b: &Aggregate| {
        let growth =
            |it: &Aggregate| (it.revision(), it.markers.len(), it.tallies.values().sum::<u64>());
        a.markers.starts_with(&b.markers) && growth(a) >= growth(b)
    };
    if branches.clone().any(|(_, local)| {
        is_ahead(local, &incoming)
            || incoming.markers.is_empty() && local.revision() >= incoming.revision()
    }) {
        return;
    }
    let id = match branches
        .clone()
        .find(|(_, local)| is_ahead(&incoming, local) || incoming.markers.is_empty())
    {
        Some((id, local)) => {
            (incoming.imported, incoming.bookmarks) = (local.imported, local.bookmarks.clone());
            id.clone()
        }
        None if branches.next().is_none() => root(id).to_owned(),
        None => format!(
            "{}~{:x}",
            root(id),
            ids::edition(&format!("{:?}", codec::encode(&incoming.markers)), 0)
        ),
    };
    transaction.emit(Actor::Import, &id, EvidenceEvent::Aggregated(incoming));
}

/// Works out which messages are counted twice. The order is the same in every store.
pub(crate) fn settle(transaction: &mut Transaction<'_>) {
    let mut sources = Vec::from_iter(&transaction.evidence().sources);
    sources.sort_by_key(|(id, it)| (Reverse(it.markers.len()), &it.markers, root(id)));
    let (mut seen, mut changes) = (HashSet::new(), Vec::new());
    for (id, source) in sources {
        let repeats =
            source.markers.as_chunks::<8>().0.iter().filter(|&marker| !seen.insert(marker)).count()
                as u64;
        changes.extend((repeats != source.repeats).then(|| (id.clone(), repeats)));
    }
    changes.into_iter().for_each(|(id, repeats)| {
        transaction.emit(Actor::Upkeep, &id, EvidenceEvent::Overlapped(repeats))
    });
}

impl Aggregate {
    pub(crate) fn new_messages(&self) -> u64 {
        self.messages().saturating_sub(self.repeats)
    }

    /// Its counts, cut to the share of its messages that no other source holds.
    pub(super) fn weighed(&self) -> BTreeMap<Cell, Vec<Epoch>> {
        let share = self.new_messages() as f64 / self.messages().max(1) as f64;
        // What was seen at all must not become "never".
        let cut = |count: u64| (count as f64 * share).ceil() as u64;
        let count = |it: &Count| Count {
            seen: cut(it.seen),
            messages: cut(it.messages),
            documents: cut(it.documents),
            ..*it
        };
        let epoch = |it: &Epoch| Epoch {
            counts: Counts::from_entries(it.counts.entries().iter().map(count).collect()),
            ..it.clone()
        };
        self.cells
            .iter()
            .filter(|_| share > 0.0)
            .map(|(cell, epochs)| (cell.clone(), epochs.iter().map(epoch).collect()))
            .collect()
    }
}
