//! The path from a command to the journal and back into state. It knows no layer's rules.

#[macro_use]
mod event;
mod profile;
mod projection;
mod transaction;

pub(crate) use event::{Actor, Entry, Event, Millis, Stamp, codec, time};
pub(crate) use profile::{Needs, Profile};
pub(crate) use projection::{History, Layer, Projection, history_of};
pub(crate) use transaction::Transaction;
