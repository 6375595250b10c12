//! Counts in a few slabs of time: enough to weigh newer writing more, too coarse for a timeline.

use liltloom_voice::{Count, Counter, Counts};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const SMALLEST: u64 = 32;
/// Whatever is older than this many messages is one epoch.
const HORIZON: u64 = 4000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Epoch {
    /// Of its newest message, in days since the Unix epoch.
    pub(crate) day: i32,
    /// Of its newest message, among all that the store has learned.
    pub(crate) arrival: u64,
    #[serde(serialize_with = "pack", deserialize_with = "unpack")]
    pub(crate) counts: Counts,
}

/// How many messages an epoch may hold when `newer` ones came after it.
pub(crate) fn epoch_size(newer: u64) -> u64 {
    if newer >= HORIZON { u64::MAX } else { SMALLEST.max(newer / 2) }
}

impl Epoch {
    pub(crate) fn messages(&self) -> u64 {
        self.counts.messages()
    }

    pub(crate) fn age_order(&self) -> (i32, u64) {
        (self.day, self.arrival)
    }

    /// Takes its place among `epochs`, and joins neighbours that have become small for their age.
    pub(crate) fn join(self, epochs: &mut Vec<Self>) {
        epochs.insert(epochs.partition_point(|other| other.age_order() <= self.age_order()), self);
        let mut newer = 0;
        for at in (1..epochs.len()).rev() {
            let size = epochs[at].messages();
            if size.saturating_add(epochs[at - 1].messages()) > epoch_size(newer) {
                newer = newer.saturating_add(size);
                continue;
            }
            let later = epochs.remove(at);
            let joined = &mut epochs[at - 1];
            joined.counts.merge(&later.counts);
            (joined.day, joined.arrival) = (later.day, later.arrival.max(joined.arrival));
        }
    }
}

/// Each counter as its distance from the one before, which mostly takes one byte.
fn pack<S: Serializer>(counts: &Counts, serializer: S) -> Result<S::Ok, S::Error> {
    let mut previous = 0;
    serializer.collect_seq(counts.entries().iter().map(|count| {
        let step = count.counter.0 - std::mem::replace(&mut previous, count.counter.0);
        (step, count.seen, count.messages)
    }))
}

fn unpack<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Counts, D::Error> {
    let mut id = 0_u32;
    let entries = Vec::<(u32, u64, u64)>::deserialize(deserializer)?.into_iter().map(
        |(step, seen, messages)| {
            id = id.saturating_add(step);
            Count { counter: Counter(id), seen, messages }
        },
    );
    Ok(Counts::from_entries(entries.collect()))
}

#[cfg(test)]
mod tests {
    use liltloom_text::script::Writing;
    use liltloom_voice::Tally;

    use super::*;

    #[test]
    fn years_of_messages_stay_a_few_epochs_and_lose_no_count() {
        let mut tally = Tally::new(Writing::En);
        tally.add("That works for me.");
        let mut epochs = Vec::new();
        for arrival in 0..20_000 {
            Epoch { day: 0, arrival, counts: tally.counts() }.join(&mut epochs);
        }
        assert_eq!(epochs.iter().map(Epoch::messages).sum::<u64>(), 20_000);
        assert!((8..25).contains(&epochs.len()), "{}", epochs.len());
        assert!(epochs.last().is_some_and(|newest| newest.messages() <= SMALLEST));
    }
}
