//! The notes and aliases, as records for another store.

use super::{MemoryEvent, MemoryLayer, StoredNote, erase, notes};
use crate::Feature;
use crate::engine::{Actor, Profile, Transaction, codec};
use crate::layer::replica::{Name, Record, Replica};

impl Replica for MemoryLayer {
    fn name(&self) -> &'static str {
        "memory"
    }

    fn records(&self, profile: &Profile) -> Vec<Record> {
        let notes = profile
            .memory()
            .entries
            .iter()
            .map(|it| Record::new("note", &it.id, &Vec::from_iter(it.versions())));
        notes
            .chain(
                profile
                    .memory()
                    .aliases
                    .iter()
                    .map(|(alias, project)| Record::new("alias", alias, project)),
            )
            .collect()
    }

    fn folders(&self, profile: &Profile) -> Vec<String> {
        profile.memory().projects.keys().filter(|it| it.contains(['/', '\\'])).cloned().collect()
    }

    fn erased(&self, profile: &Profile) -> Vec<String> {
        profile.memory().forgotten.iter().map(|id| format!("note:{id}")).collect()
    }

    fn takes(&self, profile: &Profile, _: &str) -> bool {
        profile.control().is_on(Feature::Memory)
    }

    fn put(
        &self,
        transaction: &mut Transaction<'_>,
        (kind, id): Name<'_>,
        body: &[u8],
        is_new: bool,
    ) -> Option<()> {
        if kind == "alias" {
            transaction.emit(Actor::Import, id, MemoryEvent::AliasSet(Some(codec::decode(body)?)));
            return Some(());
        }
        let versions: Vec<StoredNote> = codec::decode(body)?;
        match (!is_new).then(|| transaction.memory().get(id)).flatten() {
            Some(entry) => erase::rewrite(transaction, id, versions, entry.sources.clone()),
            None => notes::put_versions(transaction, Actor::Import, id, versions),
        }
        Some(())
    }

    fn remove(&self, transaction: &mut Transaction<'_>, (kind, id): Name<'_>) {
        match kind {
            "note" if transaction.memory().get(id).is_some() => erase::note(transaction, id, true),
            "note" => transaction.emit(Actor::Import, id, MemoryEvent::Forgotten(())),
            "alias" => transaction.emit(Actor::Import, id, MemoryEvent::AliasSet(None)),
            _ => {}
        }
    }
}
