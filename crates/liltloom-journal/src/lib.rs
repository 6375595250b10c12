//! Internal to Liltloom: checksummed append-only journals in one folder, shared by several
//! processes. It knows no domain and promises no API; `journal-format.md` specifies the bytes.

pub mod disk;

mod audit;
mod compaction;
mod copies;
mod derived;
mod error;
mod file_header;
mod inbox;
mod journal;
mod manifest;
mod name;
mod padding;
mod record;
mod scan;
mod search;
mod snapshot;
mod standing;
mod survey;
mod sweep;
mod writer;

pub use audit::{Audit, Checked, Salvage, Salvaged};
pub use compaction::Others;
pub use error::{Damage, Error, Fault, Result};
pub use journal::{Journal, View};
pub use record::{MAX_BODY_BYTES, Record};
pub use scan::{Cursor, Tail, Torn};
pub use snapshot::Snapshot;
pub use survey::{Commit, Loss};
pub use writer::Writer;
