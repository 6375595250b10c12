//! Removing what a compaction replaced or abandoned, and keeping room for the next one.

use std::io::ErrorKind;
use std::sync::atomic::Ordering;

use crate::disk::Disk;
use crate::error::{Error, Fault, InFile, Result};
use crate::manifest::Manifest;
use crate::name::{MANIFEST, NEXT_MANIFEST, Name, RESERVE};
use crate::writer::Writer;

const RESERVE_BYTES: usize = 64 << 10;

impl Writer<'_> {
    pub(crate) fn sweep_if_needed(&self) -> Result<()> {
        let (journal, manifest) = (self.view.journal, &self.view.manifest);
        // Every compaction gives up the reserve first. Only a power cut, which this handle would
        // not outlive, can leave both a reserve and leftovers.
        let has_looked = journal.swept.load(Ordering::Relaxed) == manifest.generation;
        if !has_reserve(&*journal.disk) || (!has_looked && needs_sweep(&*journal.disk, manifest)?) {
            return self.sweep();
        }
        journal.swept.store(manifest.generation, Ordering::Relaxed);
        Ok(())
    }

    pub(crate) fn sweep(&self) -> Result<()> {
        let (journal, manifest) = (self.view.journal, &self.view.manifest);
        // The manifest must be durable before the files that it replaced are removed.
        self.sync_names()?;
        let names = journal.disk.list().in_file(".")?;
        check_current(&names, manifest)?;
        // These tell salvage which of the other leftovers to pass over, so they go last.
        let (witnesses, others): (Vec<_>, Vec<_>) =
            leftovers(&names, manifest).partition(|name| match Name::parse(name) {
                Some(Name::Erasure { generation }) => generation <= manifest.generation,
                _ => *name == NEXT_MANIFEST,
            });
        for group in [others, witnesses] {
            for name in &group {
                remove_if_present(&*journal.disk, name)?;
            }
            if !group.is_empty() {
                self.sync_names()?;
            }
        }
        if !has_reserve(&*journal.disk) {
            fill_reserve(&*journal.disk);
        }
        journal.swept.store(manifest.generation, Ordering::Relaxed);
        Ok(())
    }

    pub(crate) fn sync_names(&self) -> Result<()> {
        let journal = self.view.journal;
        journal.poison_on_failure(journal.disk.sync_names().in_file("."))
    }
}

pub(crate) fn needs_sweep(disk: &dyn Disk, manifest: &Manifest) -> Result<bool> {
    let names = disk.list().in_file(".")?;
    check_current(&names, manifest)?;
    Ok(!names.iter().any(|name| name == RESERVE) || leftovers(&names, manifest).next().is_some())
}

/// A compaction writes its next manifest first and removes it last. So a journal that is newer
/// than the manifest, with no next one beside it, shows that an old copy has landed on the store.
pub(crate) fn check_current(names: &[String], manifest: &Manifest) -> Result<()> {
    let is_newer = |name: &String| matches!(Name::parse(name), Some(Name::Journal { generation, .. }) if generation > manifest.generation);
    // A manifest that could not be read has no generation.
    if manifest.generation > 0
        && names.iter().any(is_newer)
        && !names.iter().any(|name| name == NEXT_MANIFEST)
    {
        return Err(Error::whole_file(MANIFEST, Fault::Outdated));
    }
    Ok(())
}

/// Our files that the manifest does not name, and caches of them.
pub(crate) fn leftovers<'a>(
    names: &'a [String],
    manifest: &'a Manifest,
) -> impl Iterator<Item = &'a String> {
    // A manifest that names a missing journal may be an old copy, and newer files the only data.
    let may_be_stale =
        manifest.missing(names).next().is_some() || check_current(names, manifest).is_err();
    names.iter().filter(move |name| match Name::parse(name) {
        Some(Name::Journal { generation, .. } | Name::Erasure { generation })
            if may_be_stale && generation > manifest.generation =>
        {
            false
        }
        Some(Name::Journal { layer, generation } | Name::Cache { layer, generation }) => {
            manifest.layers.get(layer).is_none_or(|current| current.number != generation)
        }
        Some(Name::Erasure { .. }) => true,
        None => *name == NEXT_MANIFEST && !may_be_stale,
    })
}

/// A power cut or a full disk may have left it short.
fn has_reserve(disk: &dyn Disk) -> bool {
    disk.length(RESERVE).is_ok_and(|length| length >= RESERVE_BYTES as u64)
}

/// On a full disk, whatever part fits is still a reserve.
fn fill_reserve(disk: &dyn Disk) {
    // Bytes that do not compress.
    let mut filler = vec![0; RESERVE_BYTES];
    blake3::Hasher::new().finalize_xof().fill(&mut filler);
    let _ = disk
        .open(RESERVE)
        .or_else(|_| disk.create(RESERVE))
        .and_then(|mut file| file.write_at(0, &filler));
}

pub(crate) fn remove_if_present(disk: &dyn Disk, name: &str) -> Result<()> {
    match disk.remove(name) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.in_file(name),
    }
}
