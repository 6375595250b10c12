//! Bytes and names, each as they are seen and as they would survive.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::Chance;
use crate::disk::write_into;

pub(super) type FileId = usize;

#[derive(Clone, Default)]
pub(super) struct Storage {
    contents: BTreeMap<FileId, Content>,
    next_id: FileId,
    names: BTreeMap<String, FileId>,
    synced_names: BTreeMap<String, FileId>,
    unsynced_names: Vec<NameChange>,
}

/// A creation, a removal, or both at once.
#[derive(Clone)]
struct NameChange {
    from: Option<String>,
    to: Option<(String, FileId)>,
}

impl NameChange {
    fn apply(&self, names: &mut BTreeMap<String, FileId>) {
        if let Some(from) = &self.from {
            names.remove(from);
        }
        names.extend(self.to.clone());
    }
}

impl Storage {
    pub(super) fn names(&self) -> Vec<String> {
        self.names.keys().cloned().collect()
    }

    pub(super) fn find(&self, name: &str) -> io::Result<FileId> {
        self.names.get(name).copied().ok_or_else(|| ErrorKind::NotFound.into())
    }

    pub(super) fn content(&mut self, id: FileId) -> &mut Content {
        self.contents.entry(id).or_default()
    }

    pub(super) fn used(&self) -> usize {
        self.names.values().map(|id| self.contents[id].seen.len()).sum()
    }

    pub(super) fn create(&mut self, name: &str) -> FileId {
        let id = self.find(name).unwrap_or_else(|_| {
            self.next_id += 1;
            self.change(NameChange { from: None, to: Some((name.to_owned(), self.next_id)) });
            self.next_id
        });
        self.content(id).change(Change::Truncate(0));
        id
    }

    /// Renames the file, or removes it when there is no `to`.
    pub(super) fn unlink(&mut self, from: &str, to: Option<&str>) -> io::Result<()> {
        let id = self.find(from)?;
        self.change(NameChange { from: Some(from.to_owned()), to: to.map(|to| (to.into(), id)) });
        Ok(())
    }

    pub(super) fn sync_names(&mut self) {
        self.synced_names = self.names.clone();
        self.unsynced_names.clear();
        self.contents.retain(|id, _| self.names.values().any(|named| named == id));
    }

    pub(super) fn lose_unsynced(&mut self, chance: &mut Chance) {
        self.names = self.synced_names.clone();
        for change in self.unsynced_names.iter().filter(|_| chance.coin()) {
            change.apply(&mut self.names);
        }
        self.sync_names();
        for content in self.contents.values_mut() {
            content.drop_unsynced(chance);
            content.seen = Arc::clone(&content.synced);
        }
    }

    pub(super) fn files_holding(&self, needle: &[u8]) -> Vec<String> {
        let unsynced = self.unsynced_names.iter().filter_map(|change| change.to.as_ref());
        let mut names: Vec<_> = (unsynced.map(|(name, id)| (name, id)).chain(&self.synced_names))
            .filter(|(_, id)| self.contents[id].holds(needle))
            .map(|(name, _)| name.clone())
            .collect();
        names.sort();
        names.dedup();
        names
    }

    fn change(&mut self, change: NameChange) {
        change.apply(&mut self.names);
        self.unsynced_names.push(change);
    }
}

#[derive(Clone, Default)]
pub(super) struct Content {
    pub(super) seen: Arc<Vec<u8>>,
    synced: Arc<Vec<u8>>,
    unsynced: Vec<Change>,
}

#[derive(Clone)]
pub(super) enum Change {
    Write(usize, Arc<[u8]>),
    Truncate(usize),
}

impl Change {
    fn apply(&self, bytes: &mut Arc<Vec<u8>>) {
        match self {
            Self::Write(offset, written) => write_into(Arc::make_mut(bytes), *offset, written),
            Self::Truncate(length) => Arc::make_mut(bytes).resize(*length, 0),
        }
    }

    /// Applies any of three pieces of a write, cut at any byte.
    fn apply_in_part(&self, bytes: &mut Arc<Vec<u8>>, chance: &mut Chance) {
        let Self::Write(offset, written) = self else { return };
        let mut cuts = [0, written.len(), 0, 0];
        cuts[2..].fill_with(|| chance.below(written.len() + 1));
        cuts.sort_unstable();
        let bytes = Arc::make_mut(bytes);
        for piece in cuts.windows(2).filter(|_| chance.coin()) {
            write_into(bytes, offset + piece[0], &written[piece[0]..piece[1]]);
        }
        // The new length may arrive without the bytes.
        if chance.coin() {
            write_into(bytes, offset + written.len(), &[]);
        }
    }
}

impl Content {
    pub(super) fn change(&mut self, change: Change) {
        change.apply(&mut self.seen);
        self.unsynced.push(change);
    }

    pub(super) fn sync(&mut self) {
        self.unsynced.drain(..).for_each(|change| change.apply(&mut self.synced));
        if self.synced.len() != self.seen.len() {
            Change::Truncate(self.seen.len()).apply(&mut self.synced);
        }
    }

    /// Lets chance decide what becomes durable of each unsynced change, and forgets the rest.
    pub(super) fn drop_unsynced(&mut self, chance: &mut Chance) {
        for change in self.unsynced.drain(..) {
            match chance.below(3) {
                0 => change.apply(&mut self.synced),
                1 => change.apply_in_part(&mut self.synced, chance),
                _ => {}
            }
        }
    }

    fn holds(&self, needle: &[u8]) -> bool {
        let written = self.unsynced.iter().filter_map(|change| match change {
            Change::Write(_, bytes) => Some(&**bytes),
            Change::Truncate(_) => None,
        });
        (written.chain([self.seen.as_slice(), self.synced.as_slice()]))
            .any(|bytes| memchr::memmem::find(bytes, needle).is_some())
    }
}
