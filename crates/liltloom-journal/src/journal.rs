//! The handle on a store's folder, and lock-free reading.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::disk::{Access, Disk, Lock};
use crate::error::{Error, InFile, Result};
use crate::manifest::{FORMAT, Manifest};
use crate::scan::{Cursor, Tail};
use crate::sweep;
use crate::writer::Writer;

/// It keeps no file open between calls, so it never reads what another process has erased.
pub struct Journal {
    pub(crate) disk: Arc<dyn Disk>,
    pub(crate) wait: Duration,
    poisoned: AtomicBool,
    /// The manifest generation whose leftovers this handle has looked for.
    pub(crate) swept: AtomicU64,
}

/// The store under one manifest.
pub struct View<'a> {
    pub(crate) journal: &'a Journal,
    pub(crate) manifest: Manifest,
}

impl View<'_> {
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.manifest.layers.keys().map(String::as_str)
    }

    /// Whether an earlier release wrote it last.
    pub fn is_outdated(&self) -> bool {
        (1..FORMAT).contains(&self.manifest.format)
    }

    /// The size of all its journals.
    pub fn bytes(&self) -> u64 {
        let files = self.manifest.layers.iter().map(|(layer, generation)| generation.file(layer));
        files.filter_map(|file| self.journal.disk.length(&file).ok()).sum()
    }

    /// The commits of `layer` after `from`. A layer that was never written is empty.
    pub fn read(&self, layer: &str, from: &Cursor) -> Result<Tail> {
        match self.manifest.layers.get(layer) {
            Some(generation) => Tail::read(&*self.journal.disk, layer, generation, from),
            None => Ok(Tail::absent()),
        }
    }
}

impl Journal {
    /// Touches nothing. `wait` bounds each wait for the lock.
    pub fn new(disk: Arc<dyn Disk>, wait: Duration) -> Self {
        Self { disk, wait, poisoned: AtomicBool::new(false), swept: AtomicU64::new(u64::MAX) }
    }

    /// Runs `reading` without the lock, and again under it if that fails: a writer may have been
    /// in the middle of trimming or compacting.
    pub fn read<T, E: From<Error>>(
        &self,
        mut reading: impl FnMut(&View<'_>) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.view()
            .map_err(E::from)
            .and_then(|view| reading(&view))
            .or_else(|_| self.read_locked(reading))
    }

    /// Runs `reading` while no one writes. It creates nothing.
    pub fn read_locked<T, E: From<Error>>(
        &self,
        reading: impl FnOnce(&View<'_>) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let _lock = self.lock(Access::Read, self.wait)?;
        reading(&self.view()?)
    }

    /// Takes the lock, creating the store if there is none.
    pub fn write(&self) -> Result<Writer<'_>> {
        self.write_within(self.wait)
    }

    /// Takes the lock in order to replace every layer, so a damaged manifest is no obstacle.
    pub fn write_over_damage(&self) -> Result<Writer<'_>> {
        let lock = self.lock(Access::Write, self.wait)?;
        match Manifest::load(&*self.disk) {
            Err(Error::Corrupt(_)) => Writer::new(self, lock, Some(Manifest::default())),
            loaded => {
                let writer = Writer::new(self, lock, loaded?)?;
                // Leftovers may hold the room that is needed. If they stay, `replace` says so.
                let _ = writer.sweep_if_needed();
                Ok(writer)
            }
        }
    }

    /// Removes what an interrupted compaction left behind, unless a writer is at work.
    pub fn finish_interrupted_sweep(&self) -> Result<()> {
        match Manifest::load(&*self.disk)? {
            Some(manifest) if sweep::needs_sweep(&*self.disk, &manifest)? => {
                match self.write_within(Duration::ZERO) {
                    Err(Error::Busy) => Ok(()),
                    swept => swept.map(drop),
                }
            }
            manifest => {
                self.swept.store(
                    manifest.map_or(u64::MAX, |manifest| manifest.generation),
                    Ordering::Relaxed,
                );
                Ok(())
            }
        }
    }

    /// After a failed sync the system may have dropped what it was given, and a second sync
    /// would report success all the same.
    pub(crate) fn poison_on_failure<T>(&self, synced: Result<T>) -> Result<T> {
        synced.inspect_err(|_| self.poisoned.store(true, Ordering::Relaxed))
    }

    pub(crate) fn refuse_if_poisoned(&self) -> Result<()> {
        if self.poisoned.load(Ordering::Relaxed) { Err(Error::Poisoned) } else { Ok(()) }
    }

    fn write_within(&self, wait: Duration) -> Result<Writer<'_>> {
        self.refuse_if_poisoned()?;
        let lock = self.lock(Access::Write, wait)?;
        let manifest = Manifest::load(&*self.disk)?;
        let writer = Writer::new(self, lock, manifest)?;
        writer.sweep_if_needed()?;
        Ok(writer)
    }

    pub(crate) fn lock(&self, access: Access, wait: Duration) -> Result<Lock> {
        self.disk.lock(access, wait).in_file("lock")?.ok_or(Error::Busy)
    }

    /// For one who holds the lock already.
    pub fn view(&self) -> Result<View<'_>> {
        Ok(View { journal: self, manifest: Manifest::load(&*self.disk)?.unwrap_or_default() })
    }
}
