//! Counts in a few slabs of time: enough to tell recent writing from old, too coarse for a timeline.

use liltloom_voice::{Count, Counter, Counts, Period};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An epoch holds this many days of writing, or half as many as came after it.
const FEWEST_DAYS: u64 = 4;
/// Within the years that may count, an epoch spans at most half of one.
const MOST_SPAN: i32 = 183;
const RECENT_DAYS: i32 = 4 * 365;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Epoch {
    /// In days since the Unix epoch.
    pub(crate) first_day: i32,
    pub(crate) last_day: i32,
    /// On how many of them something was written.
    pub(crate) days: u32,
    #[serde(serialize_with = "pack", deserialize_with = "unpack")]
    pub(crate) counts: Counts,
}

impl Epoch {
    pub(crate) fn on(day: i32, counts: Counts) -> Self {
        Self { first_day: day, last_day: day, days: 1, counts }
    }

    pub(crate) fn messages(&self) -> u64 {
        self.counts.messages()
    }

    pub(crate) fn age_order(&self) -> (i32, i32) {
        (self.last_day, self.first_day)
    }

    pub(super) fn period(&self) -> Period<'_> {
        let Self { first_day, last_day, days, ref counts } = *self;
        Period { counts, first_day, last_day, days }
    }

    /// Takes its place among `epochs`, and joins neighbours that have become small for their age.
    pub(crate) fn join(self, epochs: &mut Vec<Self>) {
        epochs.insert(epochs.partition_point(|other| other.age_order() <= self.age_order()), self);
        let (today, mut newer) = (epochs[epochs.len() - 1].last_day, 0);
        for at in (1..epochs.len()).rev() {
            let (earlier, later) = (&epochs[at - 1], &epochs[at]);
            let first_day = earlier.first_day.min(later.first_day);
            let span = later.last_day.saturating_sub(first_day);
            let shared = u32::from(later.first_day <= earlier.last_day);
            let days = earlier.days.saturating_add(later.days).saturating_sub(shared);
            let days = days.min(span.unsigned_abs() + 1);
            let is_old = today.saturating_sub(later.last_day) > RECENT_DAYS;
            if u64::from(days) > FEWEST_DAYS.max(newer / 2) || span > MOST_SPAN && !is_old {
                newer += u64::from(later.days);
                continue;
            }
            let later = epochs.remove(at);
            let joined = &mut epochs[at - 1];
            joined.counts.merge(&later.counts);
            (joined.first_day, joined.last_day, joined.days) = (first_day, later.last_day, days);
        }
    }
}

/// Each counter as its distance from the one before, which mostly takes one byte.
fn pack<S: Serializer>(counts: &Counts, serializer: S) -> Result<S::Ok, S::Error> {
    let mut previous = 0;
    serializer.collect_seq(counts.entries().iter().map(|count| {
        let step = count.counter.0 - std::mem::replace(&mut previous, count.counter.0);
        (step, count.seen, count.messages, count.documents)
    }))
}

fn unpack<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Counts, D::Error> {
    Vec::deserialize(deserializer).map(unpacked)
}

pub(super) fn unpacked(steps: Vec<(u32, u64, u64, u64)>) -> Counts {
    let mut id = 0_u32;
    let count = |(step, seen, messages, documents)| {
        id = id.saturating_add(step);
        Count { counter: Counter(id), seen, messages, documents }
    };
    Counts::from_entries(steps.into_iter().map(count).collect())
}

#[cfg(test)]
mod tests {
    use liltloom_text::script::Writing;
    use liltloom_voice::Tally;

    use super::*;

    #[test]
    fn years_of_messages_stay_a_few_epochs_and_lose_no_count_or_day() {
        let mut tally = Tally::new(Writing::En);
        tally.add("That works for me.");
        let mut epochs = Vec::new();
        for nth in 0..20_000 {
            Epoch::on(nth / 5, tally.counts()).join(&mut epochs);
        }
        assert_eq!(epochs.iter().map(Epoch::messages).sum::<u64>(), 20_000);
        assert_eq!(epochs.iter().map(|epoch| epoch.days).sum::<u32>(), 4000);
        assert!((8..32).contains(&epochs.len()), "{}", epochs.len());
        assert!(epochs.last().is_some_and(|newest| newest.days <= 4));
    }
}
