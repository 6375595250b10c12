//! The one model route: where calls go, and the ledger that every call passes through.

pub(crate) mod settings;

mod call;
mod faults;
mod ledger;
mod providers;
mod schema;

pub(crate) use call::{Job, Question, embed};
pub(crate) use ledger::{Ledger, LedgerEvent, Origin};
pub(crate) use schema::{list_of, object, one_of, text};
