//! The evidence journal: counts and duplicate markers, kept per source. It holds no sentence.

mod epoch;
mod events;
mod format_1;
pub(crate) mod merge;
mod slice;
mod state;
mod tallies;

pub(crate) use epoch::Epoch;
pub(crate) use events::{Aggregate, Cell, EvidenceEvent, Observed};
pub(crate) use slice::{Sampled, Slice};
pub(crate) use state::{Evidence, Marker};
pub(crate) use tallies::{Tallied, Tallies};
