//! Checking a whole store, and recovering what is left of a damaged one. Neither changes it.

use std::io;

use crate::disk::{Access, Disk};
use crate::error::{Damage, Error, Fault, InFile, Result};
use crate::file_header::{self, FILE_HEADER_BYTES};
use crate::journal::Journal;
use crate::manifest::{FORMAT, Generation, Manifest};
use crate::name::{MANIFEST, NEXT_MANIFEST, Name};
use crate::record::{Record, Seed};
use crate::scan::Torn;
use crate::search::Search;
use crate::standing;
use crate::survey::{Commit, Loss, Survey};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Audit {
    /// Every journal that was read, known layer or not.
    pub journals: Vec<Checked>,
    /// Empty for a sound store. Neighbouring damaged records count as one.
    pub damage: Vec<Damage>,
    pub torn: Vec<Torn>,
    /// Superseded or abandoned files, which were not read.
    pub leftovers: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Checked {
    pub layer: String,
    pub file: String,
    pub bytes: u64,
    pub whole_records: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Salvage {
    pub audit: Audit,
    pub layers: Vec<Salvaged>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Salvaged {
    pub layer: String,
    pub file: String,
    /// In the order of the file, those in a torn tail included.
    pub commits: Vec<Commit<'static>>,
    pub lost: Vec<Loss>,
}

impl Salvaged {
    /// Every whole record, of incomplete commits too, ready for `Writer::replace`.
    pub fn records(&self) -> Vec<Record<'static>> {
        self.commits.iter().flat_map(|commit| commit.records.iter().cloned()).collect()
    }
}

impl Journal {
    /// Checks the manifest and every journal, while no one writes. Damage is not an error.
    pub fn audit(&self) -> Result<Audit> {
        self.examine(|_, _| {})
    }

    /// Audits, and recovers every whole record of every layer's standing generation.
    pub fn salvage(&self) -> Result<Salvage> {
        let mut layers = Vec::new();
        let audit = self.examine(|checked, survey| {
            let lost = survey.losses().cloned().collect();
            let commits = survey.commits.into_iter().map(|commit| Commit {
                records: commit.records.into_iter().map(Record::into_owned).collect(),
                offset: commit.offset,
                is_complete: commit.is_complete,
            });
            let (layer, file) = (checked.layer.clone(), checked.file.clone());
            layers.push(Salvaged { layer, file, commits: commits.collect(), lost });
        })?;
        Ok(Salvage { audit, layers })
    }

    fn examine(&self, mut visit: impl FnMut(&Checked, Survey<'_>)) -> Result<Audit> {
        let (_lock, disk) = (self.lock(Access::Read, self.wait)?, &*self.disk);
        let names = disk.list().in_file(".")?;
        let mut audit = Audit::default();
        let manifest = audit.check_manifest(disk, &names)?;
        let standing = standing::generations(disk, &names, manifest.as_ref());
        let is_leftover = |name: &&String| match Name::parse(name) {
            Some(Name::Journal { layer, generation } | Name::Cache { layer, generation }) => {
                standing.get(layer) != Some(&generation)
            }
            Some(Name::Erasure { .. }) => true,
            None => *name == NEXT_MANIFEST,
        };
        audit.leftovers = names.iter().filter(is_leftover).cloned().collect();
        audit.leftovers.sort();

        for (&layer, &number) in &standing {
            let file = Name::Journal { layer, generation: number }.to_string();
            let Ok(bytes) = disk.read(&file, 0) else {
                audit.damage.push(Damage::whole_file(&file, Fault::Unreadable));
                continue;
            };
            let listed = manifest.as_ref().and_then(|manifest| manifest.layers.get(layer));
            let Generation { seed, settled, .. } = match listed {
                Some(&listed) if listed.number == number => listed,
                _ => unlisted(disk.read(MANIFEST, 0), layer, number, &bytes)?,
            };
            if let Err(fault) = file_header::check(&bytes, number, &seed) {
                audit.damage.push(Damage::whole_file(&file, fault));
            }
            let survey = Survey::of(&bytes, number, &seed, settled);
            let (damage, torn) = survey.judge(&file, settled);
            audit.damage.extend(damage);
            audit.torn.extend(torn);
            if let Some(manifest) =
                manifest.clone().filter(|_| listed.is_some_and(|it| it.number == number))
                && audit.damage.iter().all(|it| it.file != file)
                && let Err(Error::Corrupt(damage)) =
                    (crate::View { journal: self, manifest }).check_snapshot(layer)
            {
                audit.damage.push(damage);
            }
            let whole_records = survey.commits.iter().map(|it| it.records.len() as u64).sum();
            let checked =
                Checked { layer: layer.to_owned(), file, bytes: bytes.len() as u64, whole_records };
            visit(&checked, survey);
            audit.journals.push(checked);
        }
        Ok(audit)
    }
}

impl Audit {
    fn check_manifest(&mut self, disk: &dyn Disk, names: &[String]) -> Result<Option<Manifest>> {
        match Manifest::load(disk) {
            Ok(manifest) => {
                let missing = manifest.iter().flat_map(|manifest| manifest.missing(names));
                self.damage.extend(missing.map(|file| Damage::whole_file(&file, Fault::Missing)));
                if let Some(Err(Error::Corrupt(damage))) =
                    manifest.as_ref().map(|it| crate::sweep::check_current(names, it))
                {
                    self.damage.push(damage);
                }
                return Ok(manifest);
            }
            Err(Error::Corrupt(damage)) => self.damage.push(damage),
            Err(Error::Io { .. }) => {
                self.damage.push(Damage::whole_file(MANIFEST, Fault::Unreadable));
            }
            Err(error) => return Err(error),
        }
        Ok(None)
    }
}

/// A generation that no whole manifest describes. Its seed is the first that checks anything:
/// the file header's, or what a damaged manifest still shows.
fn unlisted(
    manifest: io::Result<Vec<u8>>,
    layer: &str,
    number: u64,
    bytes: &[u8],
) -> Result<Generation> {
    let stated = file_header::read(bytes);
    let seed = match stated {
        Some(header) if header.is_whole && header.format > FORMAT => {
            return Err(Error::NewerFormat(header.format));
        }
        Some(header) if header.is_whole => header.seed,
        _ => (stated.map(|header| header.seed).into_iter())
            .chain(manifest.ok().and_then(|text| Manifest::seed_in_damaged(&text, layer, number)))
            .find(|seed: &Seed| Search::new(bytes, FILE_HEADER_BYTES, seed).next().is_some())
            .unwrap_or_default(),
    };
    Ok(Generation { number, seed, settled: FILE_HEADER_BYTES as u64 })
}
