//! The memory layer in an export. Vectors and markers stay behind.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::notes::{self, MAX_NAME_CHARS, MAX_NOTES, MAX_TEXT_CHARS};
use super::{MemoryEvent, StoredNote};
use crate::engine::{Actor, Profile, Transaction};
use crate::error::{Result, check_range, checked_option, checked_text};
use crate::layer::section::{Section, Tally, check_id};
use crate::{Exclusion, Feature, workspace};

stored! {
    MemorySection {
        notes: Vec<NoteJson>,
        aliases: BTreeMap<String, String>,
    }

    NoteJson {
        id: String,
        /// Oldest first.
        versions: Vec<StoredNote>,
    }
}

impl Section for MemorySection {
    const LAYER: Feature = Feature::Memory;

    fn of(profile: &Profile) -> Self {
        let notes = profile
            .memory()
            .entries
            .iter()
            .map(|it| NoteJson { id: it.id.clone(), versions: it.versions().cloned().collect() });
        Self { notes: notes.collect(), aliases: profile.memory().aliases.clone() }
    }

    fn count(&self) -> usize {
        self.notes.len() + self.aliases.len()
    }

    fn merge(self, transaction: &mut Transaction<'_>, tally: &mut Tally<'_>) -> Result<()> {
        let local = transaction.memory().entries.iter().enumerate();
        let (places, mut seen): (HashMap<String, usize>, _) =
            (local.map(|(at, it)| (it.id.clone(), at)).collect(), HashSet::new());
        for (index, note) in self.notes.into_iter().enumerate() {
            let Some(NoteJson { id, versions }) = tally.admit("notes", index, note.checked())?
            else {
                continue;
            };
            let (memory, last) = (transaction.memory(), &versions[versions.len() - 1]);
            match places.get(&id).map(|&at| &memory.entries[at]) {
                _ if !seen.insert(id.clone()) => {}
                Some(local) if local.note == *last => {}
                Some(local) if local.note.at >= last.at || local.past.contains(last) => {
                    tally.leave_out(Exclusion::LocalEdit)
                }
                Some(_) => {
                    super::undo::schedule(transaction, last);
                    transaction.emit(Actor::Import, &id, MemoryEvent::Revised(last.clone()));
                    tally.take();
                }
                None if memory.forgotten.contains(&id) => tally.leave_out(Exclusion::Deleted),
                None if memory.entries.len() >= MAX_NOTES => tally.leave_out(Exclusion::Quota),
                None => {
                    notes::put_versions(transaction, Actor::Import, &id, versions);
                    tally.take();
                }
            }
        }
        for (index, (alias, project)) in self.aliases.into_iter().enumerate() {
            let checked = checked_text("alias", &alias, 1000).and(checked_text(
                "project",
                &project,
                workspace::MAX_CHARS,
            ));
            if tally.admit("aliases", index, checked)?.is_some()
                && !transaction.memory().aliases.contains_key(&alias)
            {
                transaction.emit(Actor::Import, &alias, MemoryEvent::AliasSet(Some(project)));
                tally.take();
            }
        }
        Ok(())
    }
}

impl NoteJson {
    fn checked(self) -> Result<Self> {
        check_id(&self.id)?;
        check_range("versions.length", self.versions.len(), 1..=100_000)?;
        for note in &self.versions {
            checked_text("text", &note.text, MAX_TEXT_CHARS)?;
            checked_option("quote", note.quote.as_deref(), MAX_TEXT_CHARS)?;
            checked_option("key", note.key.as_deref(), MAX_NAME_CHARS)?;
            checked_option("partner", note.partner.as_deref(), MAX_NAME_CHARS)?;
            checked_option("project", note.project.as_deref(), workspace::MAX_CHARS)?;
            checked_option("source", note.source.as_deref(), workspace::MAX_CHARS)?;
        }
        Ok(self)
    }
}
