//! The user's own view of their notes. It works while the layer is off, so that what was kept can be
//! seen and erased.

use itertools::Itertools;
use liltloom_sense::words::folded;

use super::ops::{ListNotes, ReadMemory, ReadNoteHistory};
use super::{Entry, recall, scope, vectors};
use crate::engine::Profile;
use crate::error::Result;
use crate::{Feature, MemoryStatus, Note, Notes, Retrieval, Store, Work};

pub(crate) fn status(store: &Store, _: ReadMemory) -> Result<MemoryStatus> {
    super::undo::sweep(store)?;
    store.read(|profile| Ok(glance(store, profile)))
}

pub(super) fn glance(store: &Store, profile: &Profile) -> MemoryStatus {
    let memory = profile.memory();
    let count = |is_counted: &dyn Fn(&Entry) -> bool| {
        memory.entries.iter().filter(|it| is_counted(it)).count()
    };
    let optional = [Feature::Tags, Feature::Extraction, Feature::Relevance, Feature::Embedding];
    let mut failures = profile.failed_work(store.locale());
    failures.retain(|it| matches!(it.work, Work::Extraction | Work::Relevance | Work::Embedding));
    MemoryStatus {
        on: profile.control().is_on(Feature::Memory),
        allowed: optional.into_iter().filter(|&it| profile.control().is_on(it)).collect(),
        notes: memory.entries.len(),
        pinned: count(&|it| it.note.pinned),
        expired: count(&|it| it.note.has_expired(profile.now)),
        suspect: count(&|it| it.note.is_suspect()),
        projects: memory.projects.clone(),
        aliases: memory.aliases.clone(),
        retrieval: vectors::model(store, profile).map_or(Retrieval::Words, |it| it.0),
        failures,
    }
}

pub(crate) fn list(store: &Store, request: ListNotes) -> Result<Notes> {
    super::undo::sweep(store)?;
    store.read(|profile| {
        let project = scope::project(profile, request.project.as_deref())?;
        let is_wanted = |Entry { note, .. }: &&Entry| {
            (project.is_none() || note.project == project)
                && request.tier.is_none_or(|tier| tier == note.tier)
                && request.pinned.is_none_or(|pinned| pinned == note.pinned)
        };
        let mut entries: Vec<&Entry> = profile.memory().entries.iter().filter(is_wanted).collect();
        match request.query.as_deref().filter(|query| !query.trim().is_empty()) {
            Some(query) => {
                // Someone who types in a search box expects part of a word to be found too.
                let (part, hits) =
                    (folded(query.trim()), recall::by_words(&recall::query(query), &entries));
                let holding =
                    (0..entries.len()).filter(|&at| folded(&entries[at].note.text).contains(&part));
                entries = hits
                    .iter()
                    .map(|hit| hit.index)
                    .chain(holding)
                    .unique()
                    .map(|at| entries[at])
                    .collect();
            }
            None => {
                entries.sort_by_key(|entry| entry.note.at);
                entries.reverse();
            }
        }
        let page =
            entries.iter().skip(request.offset.unwrap_or(0)).take(request.limit.unwrap_or(50));
        Ok(Notes {
            notes: page.map(|entry| entry.shown(profile.now)).collect(),
            total: entries.len(),
        })
    })
}

pub(crate) fn history(store: &Store, request: ReadNoteHistory) -> Result<Vec<Note>> {
    store.read(|profile| {
        let entry = profile.memory().find(&request.id)?;
        Ok(entry
            .versions()
            .zip(1..)
            .map(|(note, version)| note.shown(&entry.id, version, profile.now))
            .collect())
    })
}
