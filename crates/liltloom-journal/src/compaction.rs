//! Replacing whole layers at once.

use std::io;
use std::sync::atomic::Ordering;

use crate::error::{Error, Fault, InFile, Result};
use crate::manifest::{FORMAT, Generation, Manifest};
use crate::name::{MANIFEST, NEXT_MANIFEST, Name, RESERVE, is_layer_name};
use crate::record::{Chain, Record, Seed};
use crate::sweep::remove_if_present;
use crate::writer::Writer;

/// What becomes of the layers that a compaction does not name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Others {
    Keep,
    Erase,
}

/// The next manifest, and the name and bytes of each journal that it adds.
struct Plan {
    manifest: Manifest,
    journals: Vec<(String, Vec<u8>)>,
}

impl Writer<'_> {
    /// Replaces each named layer by the given records, all at once or not at all. When it
    /// succeeds, the old files and their caches are gone.
    ///
    /// # Panics
    /// If a layer's name is not lower-case ASCII letters, or a record has kind 0.
    pub fn replace(&mut self, layers: &[(&str, &[Record<'_>])], others: Others) -> Result<()> {
        let journal = self.view.journal;
        // Erasing everything relies on nothing that a failed sync may have dropped.
        if others == Others::Keep {
            journal.refuse_if_poisoned()?;
        }
        let plan = self.plan(layers, others)?;
        journal.swept.store(u64::MAX, Ordering::Relaxed);
        remove_if_present(&*journal.disk, RESERVE)?;
        if let Err(error) = self.switch_to(&plan, others) {
            // A rename that reports failure may have happened, so ask the disk what stands.
            // Without an answer, this writer might append to a superseded file.
            if let Ok(standing) = journal.poison_on_failure(Manifest::load(&*journal.disk)) {
                self.view.manifest = standing.unwrap_or_default();
                let _ = self.sweep();
            }
            return Err(error);
        }
        self.view.manifest = plan.manifest;
        self.sweep()
    }

    fn plan(&self, layers: &[(&str, &[Record<'_>])], others: Others) -> Result<Plan> {
        let names = self.view.journal.disk.list().in_file(".")?;
        let mut manifest = self.view.manifest.clone();
        manifest.layers.retain(|kept, _| {
            others == Others::Keep && layers.iter().all(|(layer, _)| layer != kept)
        });
        // The manifest may be an old copy, and going on would sweep away the newer journals.
        if let Some(file) = manifest.missing(&names).next() {
            return Err(Error::whole_file(&file, Fault::Missing));
        }
        let number = names
            .iter()
            .filter_map(|name| Name::parse(name).map(Name::generation))
            .fold(manifest.generation, u64::max)
            .checked_add(1)
            .ok_or_else(|| Error::whole_file(MANIFEST, Fault::Malformed))?;
        (manifest.format, manifest.generation) = (FORMAT, number);
        let mut journals = Vec::new();
        for &(layer, records) in layers {
            assert!(is_layer_name(layer), "a layer's name is lower-case ASCII letters");
            let mut seed = Seed::default();
            getrandom::fill(&mut seed)
                .map_err(|error| io::Error::other(error.to_string()))
                .in_file(layer)?;
            let bytes = encode_generation(number, &seed, records)?;
            let generation = Generation { number, seed, settled: bytes.len() as u64 };
            journals.push((generation.file(layer), bytes));
            manifest.layers.insert(layer.to_owned(), generation);
        }
        Ok(Plan { manifest, journals })
    }

    fn switch_to(&self, plan: &Plan, others: Others) -> Result<()> {
        let disk = &self.view.journal.disk;
        self.create_synced(NEXT_MANIFEST, &plan.manifest.encode())?;
        // No power cut may leave a new journal without it.
        (!plan.journals.is_empty()).then(|| self.sync_names()).transpose()?;
        for (name, bytes) in &plan.journals {
            self.create_synced(name, bytes)?;
        }
        if others == Others::Erase {
            let name = Name::Erasure { generation: plan.manifest.generation }.to_string();
            disk.create(&name).in_file(&name)?;
        }
        self.sync_names()?;
        disk.rename(NEXT_MANIFEST, MANIFEST).in_file(MANIFEST)
    }

    fn create_synced(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut file = self.view.journal.disk.create(name).in_file(name)?;
        file.write_at(0, bytes).and_then(|()| file.sync()).in_file(name)
    }
}

fn encode_generation(number: u64, seed: &Seed, records: &[Record<'_>]) -> Result<Vec<u8>> {
    let mut chain = Chain::new_file(number, seed);
    for (index, record) in records.iter().enumerate() {
        assert!(!record.is_seal(), "kind 0 belongs to the journal");
        let closes_commit = record.closes_commit || index + 1 == records.len();
        chain.push(record, closes_commit)?;
    }
    Ok(chain.bytes)
}
