//! The memory layer's projection.

use std::collections::{BTreeMap, BTreeSet};

use liltloom_sense::fact::{Sketch, restates};
use serde::{Deserialize, Serialize};

use super::{MemoryEvent, NoteSource, StoredNote};
use crate::engine::{History, Millis, Stamp, State, entomb};
use crate::error::Result;
use crate::{Note, ids};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// In the order of their first versions, which a search takes for their context.
    pub(crate) entries: Vec<Entry>,
    /// One for each entry, and dense, so that adding a note need not walk the notes themselves.
    prints: Vec<Print>,
    /// How many notes each project has.
    pub(super) projects: BTreeMap<String, usize>,
    pub(super) aliases: BTreeMap<String, String>,
    /// Ids, so that an old export does not bring them back.
    pub(super) forgotten: BTreeSet<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) note: StoredNote,
    /// Oldest first.
    pub(crate) past: Vec<StoredNote>,
    pub(crate) sources: Vec<NoteSource>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Print {
    sketch: [u64; 3],
    key: u32,
}

impl Print {
    fn of(note: &StoredNote) -> Self {
        let key = note.key.as_ref().map_or(0, |key| ids::edition(&key.to_lowercase(), 0) as u32);
        Self { sketch: Sketch::of(&note.text).0, key }
    }
}

impl Entry {
    pub(crate) fn version(&self) -> u64 {
        self.past.len() as u64 + 1
    }

    pub(crate) fn versions(&self) -> impl Iterator<Item = &StoredNote> {
        self.past.iter().chain([&self.note])
    }

    pub(crate) fn shown(&self, now: Millis) -> Note {
        self.note.shown(&self.id, self.version(), now)
    }
}

impl Memory {
    pub(crate) fn get(&self, id: &str) -> Option<&Entry> {
        self.entries.iter().rev().find(|entry| entry.id == id)
    }

    /// By its id, or a unique prefix of it.
    pub(crate) fn find(&self, wanted: &str) -> Result<&Entry> {
        let id = ids::find(wanted, self.entries.iter().map(|entry| &entry.id), "memory list")?;
        Ok(self.get(&id).expect("the id was just found"))
    }

    pub(super) fn has_heard(&self, marker: u64) -> bool {
        let is_from_it =
            |entry: &&Entry| entry.sources.iter().any(|it| it.provenance.message == marker);
        self.entries
            .iter()
            .filter(is_from_it)
            .any(|entry| entry.note.speaker != crate::Speaker::Assistant)
    }

    pub(super) fn keyed_like(&self, new: &StoredNote) -> Option<&Entry> {
        let (key, print) = (new.key.as_ref()?.to_lowercase(), Print::of(new).key);
        let is_it = |old: &StoredNote| old.key.as_ref().is_some_and(|it| it.to_lowercase() == key);
        self.where_print(|it| it.key == print)
            .find(|it| it.note.shares_scope(new) && is_it(&it.note))
    }

    /// Two keys name two things, however alike their values.
    pub(super) fn restated_by(&self, new: &StoredNote) -> Option<&Entry> {
        let sketch = Sketch::of(&new.text);
        self.where_print(|it| sketch.may_restate(Sketch(it.sketch))).find(
            |Entry { note, .. }| {
                note.shares_scope(new)
                    && (new.key.is_none() || note.key.is_none())
                    && restates(&note.text, &new.text)
            },
        )
    }

    fn where_print(&self, fits: impl Fn(&Print) -> bool) -> impl Iterator<Item = &Entry> {
        self.prints.iter().zip(&self.entries).filter(move |(print, _)| fits(print)).map(|it| it.1)
    }

    fn count(&mut self, project: Option<&String>, change: isize) {
        let Some(project) = project else { return };
        match self.projects.get(project).unwrap_or(&0).saturating_add_signed(change) {
            0 => self.projects.remove(project),
            count => self.projects.insert(project.clone(), count),
        };
    }
}

impl State for Memory {
    const NAME: &'static str = "memory";
    /// Every version stays, so there is nothing to fold.
    const FOLD_AFTER_BYTES: u64 = u64::MAX;
    type Event = MemoryEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: MemoryEvent) {
        let id = stamp.subject;
        let place = |memory: &Self| memory.entries.iter().rposition(|entry| entry.id == id);
        match event {
            MemoryEvent::Compacted(()) => {}
            MemoryEvent::Added(note) => {
                self.forgotten.remove(id);
                self.count(note.project.as_ref(), 1);
                self.prints.push(Print::of(&note));
                self.entries.push(Entry {
                    id: id.to_owned(),
                    note,
                    past: Vec::new(),
                    sources: Vec::new(),
                });
            }
            MemoryEvent::Revised(note) => {
                let Some(at) = place(self) else { return };
                self.count(note.project.as_ref(), 1);
                self.prints[at] = Print::of(&note);
                let old = std::mem::replace(&mut self.entries[at].note, note);
                self.count(old.project.as_ref(), -1);
                self.entries[at].past.push(old);
            }
            MemoryEvent::Sourced(marker) => {
                place(self).into_iter().for_each(|at| self.entries[at].sources.push(marker));
            }
            MemoryEvent::Forgotten(()) => {
                self.forgotten.insert(id.to_owned());
                let Some(at) = place(self) else { return };
                self.prints.remove(at);
                let gone = self.entries.remove(at);
                self.count(gone.note.project.as_ref(), -1);
            }
            MemoryEvent::AliasSet(Some(project)) => {
                drop(self.aliases.insert(id.to_owned(), project))
            }
            MemoryEvent::AliasSet(None) => drop(self.aliases.remove(id)),
        }
    }

    fn records(&self) -> Vec<(&'static str, &String, serde_json::Value)> {
        self.entries.iter().map(|it| ("note", &it.id, serde_json::json!(it.note))).collect()
    }

    fn retain(self, history: &mut History<Self>, _: Millis) -> Vec<(String, MemoryEvent)> {
        entomb(history);
        // A dropped alias is a name, which even a tombstone would keep.
        let is_dropped = |event: &Option<MemoryEvent>, kind, subject: &str| {
            matches!(event, Some(MemoryEvent::Compacted(())))
                || kind == 6 && !self.aliases.contains_key(subject)
        };
        history.retain(|entry| !is_dropped(&entry.event, entry.record.kind, &entry.record.subject));
        vec![(String::new(), MemoryEvent::Compacted(()))]
    }
}
