//! Reading a store's past from its journals alone. Nothing here trusts a cache, or writes to the
//! store that it reads.
//!
//! ```
//! use liltloom::audit::Auditor;
//! use liltloom::ops::AddRule;
//! use liltloom::{Options, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let rule = Store::open(folder.path(), Options::default()).run(AddRule::new("先给结论。"))?;
//!
//! let auditor = Auditor::open(folder.path(), Options::default())?;
//! assert!(auditor.verify()?.whole);
//! assert_eq!(auditor.history(&rule.id, false)?.events[0].kind, "rule-added");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod log;
mod salvage;
mod state;
mod types;
mod verify;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use liltloom_journal::disk::Folder;
use liltloom_journal::{Journal, View};

pub use types::*;

use crate::error::Result;

use crate::{Options, Store, ids};

request! {
    /// Lists the journals' events.
    ReadLog {;
        /// Which of them.
        filter: Filter,
    }

    /// Checks every byte of the store. Damage is part of the reply.
    Verify {;}
}

/// A read-only handle on a store's folder.
pub struct Auditor {
    folder: PathBuf,
    journal: Journal,
    options: Options,
}

impl Auditor {
    /// Refuses a folder that is not there, so that a mistyped path never passes for a sound store.
    pub fn open(folder: impl Into<PathBuf>, options: Options) -> Result<Self> {
        let folder = folder.into();
        if !folder.is_dir() {
            let name = folder.display();
            let missing = refusal!(StoreUnavailable, "{name} 里没有存储", "there is no store at {name}";
                "检查 --home 或 LILTLOOM_HOME", "Check --home or LILTLOOM_HOME");
            return Err(missing.in_locale(options.locale));
        }
        let journal = Journal::new(Arc::new(Folder::new(&folder)), options.lock_wait);
        Ok(Self { folder, journal, options })
    }

    /// Checks every byte. Damage is part of the reply; a newer format or record is a refusal.
    pub fn verify(&self) -> Result<Verification> {
        self.localised(verify::verify(&self.journal, self.options.locale))
    }

    /// The events that pass a filter, oldest first.
    pub fn log(&self, filter: &Filter) -> Result<Log> {
        self.localised(filter.layer.as_deref().map_or(Ok(()), log::check_layer))?;
        self.localised(filter.kind.as_deref().map_or(Ok(()), log::check_kind))?;
        self.read(|view| log::filtered(view, filter))
    }

    /// The life of one rule, exemplar or source, or of `self`, by its id or a unique prefix.
    pub fn history(&self, id: &str, with_text: bool) -> Result<Log> {
        self.read(|view| {
            let mut log = log::read(view, "", with_text)?;
            let subjects: std::collections::BTreeSet<&String> =
                log.events.iter().map(|event| &event.subject).filter(|it| !it.is_empty()).collect();
            let subject = ids::resolve(id, subjects.iter().copied())?.cloned().ok_or_else(|| {
                refusal!(PreferenceNotFound, "日志里没有这个编号", "no event is about that id";
                    "运行 `liltloom-replay log` 查看编号", "Run `liltloom-replay log` to see the ids")
            })?;
            log.events.retain(|event| event.subject == subject);
            log.gaps.retain(|gap| log.events.iter().any(|event| event.layer == gap.layer));
            Ok(log)
        })
    }

    /// The profile as it was. Excerpts and the self description keep their text only on request.
    pub fn state(&self, at: Moment, with_text: bool) -> Result<State> {
        self.read(|view| state::at(view, at, with_text))
    }

    /// What changed from one moment to another.
    pub fn diff(&self, from: Moment, to: Moment, with_text: bool) -> Result<Diff> {
        self.read(|view| {
            Ok(state::diff(state::at(view, from, with_text)?, state::at(view, to, with_text)?))
        })
    }

    /// Writes every whole record to a new store, in a folder that is absent or empty.
    pub fn salvage(&self, destination: &Path) -> Result<Salvaged> {
        self.localised(salvage::salvage(self, destination))
    }

    fn read<T>(&self, reading: impl FnOnce(&View<'_>) -> Result<T>) -> Result<T> {
        self.localised(self.journal.read_locked(reading))
    }

    fn localised<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.in_locale(self.options.locale))
    }
}

pub(crate) fn read_log(store: &Store, request: ReadLog) -> Result<Log> {
    let filter = request.filter.unwrap_or_else(Filter::new);
    store.journal.read_locked(|view| log::filtered(view, &filter))
}

pub(crate) fn verify_store(store: &Store, _: Verify) -> Result<Verification> {
    verify::verify(&store.journal, store.locale())
}
