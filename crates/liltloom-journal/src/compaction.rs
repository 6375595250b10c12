//! Replacing whole layers at once, and removing what they replace.

use std::io::{self, ErrorKind};
use std::sync::atomic::Ordering;

use crate::disk::Disk;
use crate::error::{InFile, Result};
use crate::manifest::{Generation, MANIFEST, Manifest, parse_journal_name};
use crate::record::{self, Record, Seed};
use crate::writer::Writer;

const NEXT_MANIFEST: &str = "manifest.new";

/// Given up during each compaction, so that erasing everything works on a full disk. Its absence
/// also tells the next writer that a compaction was interrupted.
const RESERVE: &str = "reserve";
const RESERVE_BYTES: usize = 64 << 10;

/// What becomes of the layers that a compaction does not name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Others {
    Keep,
    Erase,
}

impl Writer<'_> {
    /// Replaces each named layer by the given records, all at once or not at all. When it
    /// returns, the old files and their caches are gone.
    pub fn replace(&mut self, layers: &[(&str, &[Record<'_>])], others: Others) -> Result<()> {
        let journal = self.view.journal;
        journal.swept.store(u64::MAX, Ordering::Relaxed);
        remove_if_present(&*journal.disk, RESERVE)?;
        match self.stage(layers, others) {
            Ok(next) => self.view.manifest = next,
            Err(error) => {
                // A rename that reports failure may have happened, so ask the disk what stands.
                if let Ok(standing) = Manifest::load(&*journal.disk) {
                    self.view.manifest = standing.unwrap_or_default();
                    let _ = self.sweep();
                }
                return Err(error);
            }
        }
        self.sweep()
    }

    /// Writes the new generations, then switches the manifest to them.
    fn stage(&self, layers: &[(&str, &[Record<'_>])], others: Others) -> Result<Manifest> {
        let mut next = self.view.manifest.clone();
        if others == Others::Erase {
            next.layers.clear();
        }
        next.generation += 1;
        for (layer, records) in layers {
            let mut seed = Seed::default();
            getrandom::fill(&mut seed)
                .map_err(|error| io::Error::other(error.to_string()))
                .in_file(layer)?;
            let bytes = encode_generation(next.generation, &seed, records)?;
            let generation =
                Generation { number: next.generation, seed, settled: bytes.len() as u64 };
            self.create_synced(&generation.file(layer), &bytes)?;
            next.layers.insert((*layer).to_owned(), generation);
        }
        self.create_synced(NEXT_MANIFEST, &next.encode())?;
        self.sync_names()?;
        self.view.journal.disk.rename(NEXT_MANIFEST, MANIFEST).in_file(MANIFEST)?;
        Ok(next)
    }

    pub(crate) fn sweep_if_needed(&mut self) -> Result<()> {
        if needs_sweep(&*self.view.journal.disk, &self.view.manifest)? {
            return self.sweep();
        }
        self.view.journal.swept.store(self.view.manifest.generation, Ordering::Relaxed);
        Ok(())
    }

    fn sweep(&self) -> Result<()> {
        let (journal, manifest) = (self.view.journal, &self.view.manifest);
        // The manifest must be durable before the files that it replaced are removed.
        self.sync_names()?;
        let names = journal.disk.list().in_file(".")?;
        let superseded = superseded(&names, manifest);
        for name in &superseded {
            remove_if_present(&*journal.disk, name)?;
        }
        if !superseded.is_empty() {
            self.sync_names()?;
        }
        if !names.iter().any(|name| name == RESERVE) {
            // Bytes that do not compress. On a full disk, whatever part fits is still a reserve.
            let mut filler = vec![0; RESERVE_BYTES];
            blake3::Hasher::new().finalize_xof().fill(&mut filler);
            let _ = journal.disk.create(RESERVE).and_then(|mut file| file.write_at(0, &filler));
        }
        journal.swept.store(manifest.generation, Ordering::Relaxed);
        Ok(())
    }

    fn create_synced(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut file = self.view.journal.disk.create(name).in_file(name)?;
        file.write_at(0, bytes).and_then(|()| file.sync()).in_file(name)
    }

    fn sync_names(&self) -> Result<()> {
        let journal = self.view.journal;
        journal.poison_on_failure(journal.disk.sync_names().in_file("."))
    }
}

fn encode_generation(number: u64, seed: &Seed, records: &[Record<'_>]) -> Result<Vec<u8>> {
    let mut bytes = record::file_header(number, seed);
    let mut digest = record::last_digest(&bytes);
    for (index, record) in records.iter().enumerate() {
        digest = record.encode(
            record.closes_commit || index + 1 == records.len(),
            seed,
            &digest,
            &mut bytes,
        )?;
    }
    Ok(bytes)
}

pub(crate) fn needs_sweep(disk: &dyn Disk, manifest: &Manifest) -> Result<bool> {
    let names = disk.list().in_file(".")?;
    Ok(!names.iter().any(|name| name == RESERVE) || !superseded(&names, manifest).is_empty())
}

/// Our files that the manifest does not name, and caches of them.
fn superseded<'a>(names: &'a [String], manifest: &Manifest) -> Vec<&'a String> {
    // A manifest that names a missing journal may be an old copy, and the others the only data.
    if manifest.layers.iter().any(|(layer, generation)| !names.contains(&generation.file(layer))) {
        return Vec::new();
    }
    let is_current = |name: &str| {
        manifest
            .layers
            .iter()
            .any(|(layer, generation)| name.starts_with(&format!("{layer}.{}.", generation.number)))
    };
    let is_superseded = |name: &&String| match name.strip_prefix("cache/") {
        Some(cached) => cached.ends_with(".snapshot") && !is_current(cached),
        None => *name == NEXT_MANIFEST || (parse_journal_name(name).is_some() && !is_current(name)),
    };
    names.iter().filter(is_superseded).collect()
}

/// An empty manifest whose next generation collides with no file.
pub(crate) fn manifest_past_all_journals(disk: &dyn Disk) -> Result<Manifest> {
    let names = disk.list().in_file(".")?;
    let generation =
        names.iter().filter_map(|name| parse_journal_name(name)).map(|(_, number)| number).max();
    Ok(Manifest { generation: generation.unwrap_or(0), ..Manifest::default() })
}

fn remove_if_present(disk: &dyn Disk, name: &str) -> Result<()> {
    match disk.remove(name) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.in_file(name),
    }
}
