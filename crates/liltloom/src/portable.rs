//! The user's data as a whole: export, import, clear and compaction.

pub(crate) mod export;
pub(crate) mod import;

pub(crate) mod upkeep;

mod check;
mod file;
mod merge;
mod requests;

pub use requests::{Export, ImportData, PreviewImport};
