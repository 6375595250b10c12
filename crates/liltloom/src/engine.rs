//! The path from a command to the journal and back into state. It knows no layer.

#[macro_use]
mod event;
#[macro_use]
mod stored;

mod dates;
mod profile;
mod projection;
mod provenance;
mod redaction;
mod store;
mod transaction;

pub(crate) use event::{Actor, DAY, Entry, Event, HOUR, Millis, Stamp, codec, time};
pub(crate) use profile::{Profile, Visitor, Wiring};
pub(crate) use projection::{History, Projection, State, history_of};
pub(crate) use provenance::{Cause, Echo, Provenance, Selector};
pub(crate) use redaction::redacted;
pub use store::{Options, Store, Trimmed};
pub(crate) use stored::{At, entomb, keep_latest};
pub(crate) use transaction::Transaction;
