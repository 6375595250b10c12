//! What is kept of a person's writing: sparse integers that only ever add up.

use super::counter::{Counter, END};
use super::shape::Shape;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Count {
    pub counter: Counter,
    /// Sightings.
    pub seen: u64,
    /// Messages that hold at least one.
    pub messages: u64,
    /// Independent documents that hold at least one: a post, a day of chat, or a lone message.
    pub documents: u64,
}

impl Count {
    fn add(&mut self, other: &Count) {
        self.seen = self.seen.saturating_add(other.seen);
        self.messages = self.messages.saturating_add(other.messages);
        self.documents = self.documents.saturating_add(other.documents);
    }
}

/// Sorted by counter, with one entry for each. The values may have been edited by hand, so nothing
/// relies on their being consistent.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Counts(Vec<Count>);

impl Counts {
    pub fn messages(&self) -> u64 {
        self.total(Shape::Messages)
    }

    pub fn documents(&self) -> u64 {
        self.get(Shape::Messages).documents
    }

    pub fn characters(&self) -> u64 {
        self.total(Shape::Characters)
    }

    pub fn entries(&self) -> &[Count] {
        &self.0
    }

    /// Takes entries in any order, and adds up those of one counter.
    pub fn from_entries(mut entries: Vec<Count>) -> Counts {
        entries.retain(|count| count.seen > 0 || count.messages > 0);
        entries.sort_by_key(|count| count.counter);
        entries.dedup_by(|next, kept| {
            let same = next.counter == kept.counter;
            if same {
                kept.add(next);
            }
            same
        });
        Counts(entries)
    }

    pub fn merge(&mut self, other: &Counts) {
        // Once a profile has grown, a new message rarely brings a new counter.
        let mut new = Vec::new();
        for count in &other.0 {
            match self.0.binary_search_by_key(&count.counter, |own| own.counter) {
                Ok(at) => self.0[at].add(count),
                Err(_) => new.push(*count),
            }
        }
        if !new.is_empty() {
            self.0.append(&mut new);
            self.0.sort_by_key(|count| count.counter);
        }
    }

    /// Takes one step for each entry, however many parts there are.
    pub fn sum<'a>(parts: impl IntoIterator<Item = &'a Counts>) -> Counts {
        // For each known counter, its position in `entries` plus one.
        let (mut positions, mut entries) = (vec![0_u32; END as usize], Vec::<Count>::new());
        for count in parts.into_iter().flat_map(Counts::entries) {
            match positions.get_mut(count.counter.0 as usize) {
                None => entries.push(*count),
                Some(position @ 0) => {
                    entries.push(*count);
                    *position = entries.len() as u32;
                }
                Some(position) => entries[*position as usize - 1].add(count),
            }
        }
        Counts::from_entries(entries)
    }

    pub(crate) fn get(&self, counter: impl Into<Counter>) -> Count {
        let counter = counter.into();
        let found = self.0.binary_search_by_key(&counter, |count| count.counter);
        found.map_or(Count { counter, seen: 0, messages: 0, documents: 0 }, |at| self.0[at])
    }

    /// The sightings of every shape, by its id.
    pub(crate) fn shapes(&self) -> [f64; Shape::ALL.len()] {
        let mut cursor = Cursor::new(self);
        std::array::from_fn(|id| cursor.seen(Counter(id as u32)))
    }

    fn total(&self, shape: Shape) -> u64 {
        self.get(shape).seen
    }

    pub(crate) fn seen(&self, counter: impl Into<Counter>) -> f64 {
        self.get(counter).seen as f64
    }
}

/// Looks counters up in ascending order, without a search.
pub(crate) struct Cursor<'a>(&'a [Count]);

impl<'a> Cursor<'a> {
    pub(crate) fn new(counts: &'a Counts) -> Self {
        Cursor(&counts.0)
    }

    pub(crate) fn seen(&mut self, counter: Counter) -> f64 {
        while self.0.first().is_some_and(|count| count.counter < counter) {
            self.0 = &self.0[1..];
        }
        self.0.first().filter(|count| count.counter == counter).map_or(0.0, |c| c.seen as f64)
    }
}
