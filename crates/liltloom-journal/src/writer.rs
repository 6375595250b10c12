//! Appending commits under the lock.

use crate::compaction::Others;
use crate::disk::{File, Lock};
use crate::error::{InFile, Result};
use crate::journal::{Journal, View};
use crate::manifest::{FORMAT, Manifest};
use crate::padding;
use crate::record::{Chain, Record};
use crate::scan::Cursor;

/// Holds the store's one lock until dropped.
pub struct Writer<'a> {
    pub(crate) view: View<'a>,
    _lock: Lock,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(
        journal: &'a Journal,
        lock: Lock,
        manifest: Option<Manifest>,
    ) -> Result<Self> {
        let is_new = manifest.is_none();
        let mut writer =
            Self { view: View { journal, manifest: manifest.unwrap_or_default() }, _lock: lock };
        if is_new {
            // A manifest comes first, so that journals without one always mean damage.
            writer.replace(&[], Others::Keep)?;
        }
        Ok(writer)
    }

    pub fn view(&self) -> &View<'a> {
        &self.view
    }

    /// Appends `records` as one commit, in place of any torn tail, and moves `cursor` past it.
    /// The cursor must have been read to the layer's end under this lock. When it returns, the
    /// commit is on the disk.
    pub fn append(
        &mut self,
        layer: &str,
        cursor: &mut Cursor,
        records: &[Record<'_>],
    ) -> Result<()> {
        let Some(last) = records.last() else { return Ok(()) };
        assert!(!records.iter().any(Record::is_seal), "kind 0 belongs to the journal");
        self.view.journal.refuse_if_poisoned()?;
        if !self.view.manifest.layers.contains_key(layer) {
            self.replace(&[(layer, &[])], Others::Keep)?;
            *cursor = self.view.read(layer, &Cursor::default())?.cursor;
        }
        // An earlier release must refuse the whole store before it holds one event of ours.
        if self.view.manifest.format < FORMAT {
            self.replace(&[], Others::Keep)?;
        }
        let generation = self.view.manifest.layers[layer];
        assert_eq!(cursor.generation, generation.number, "the cursor was not read under this lock");

        let mut commit = Chain::after(cursor.digest, &generation.seed);
        for (index, record) in records.iter().enumerate() {
            commit.push(record, index + 1 == records.len())?;
        }
        let Chain { bytes, digest, .. } = commit;
        let name = generation.file(layer);
        let mut file = self.view.journal.disk.open(&name).in_file(&name)?;
        if let Err(error) = self.write_commit(&mut *file, &name, cursor, &bytes) {
            // If this fails too, what stays is a torn tail or a whole commit.
            let _ = file.truncate(cursor.offset);
            return Err(error);
        }
        *cursor = Cursor {
            offset: cursor.offset + bytes.len() as u64,
            digest,
            seq: last.seq,
            torn: None,
            ..*cursor
        };

        cursor.synced = cursor.offset;
        let mut seal = Chain::after(digest, &generation.seed);
        seal.push(&Record::seal(last.seq, last.time), true)?;
        // The commit is durable already; without its seal, the next one vouches for it.
        match file.write_at(cursor.offset, &seal.bytes) {
            Ok(()) => {
                (cursor.offset, cursor.digest) =
                    (cursor.offset + seal.bytes.len() as u64, seal.digest)
            }
            Err(_) => drop(file.truncate(cursor.offset)),
        }
        Ok(())
    }

    fn write_commit(
        &self,
        file: &mut dyn File,
        name: &str,
        cursor: &mut Cursor,
        bytes: &[u8],
    ) -> Result<()> {
        if cursor.torn.is_some() {
            // Synced, or a power cut could bring the old tail back behind the new commit.
            file.truncate(cursor.offset).in_file(name)?;
            self.sync(file, name, cursor)?;
            cursor.file_length = cursor.offset;
        }
        // A writer that died may have left its commit unsynced. No commit follows such a one, so
        // a hole before a later commit is always damage.
        if cursor.has_unsealed_commit() {
            self.sync(file, name, cursor)?;
        }
        file.write_at(cursor.offset, bytes).in_file(name)?;
        let end = cursor.offset + bytes.len() as u64;
        cursor.file_length = padding::extend(file, end, cursor.file_length);
        self.sync(file, name, cursor)
    }

    pub(crate) fn sync(&self, file: &mut dyn File, name: &str, cursor: &Cursor) -> Result<()> {
        let journal = self.view.journal;
        journal.poison_on_failure(file.sync().in_file(name)).inspect_err(|_| {
            // Linux marks the pages of a failed sync clean. Writing the earlier, unsynced commits
            // again makes the next sync carry them, so that its seal vouches for no hole.
            if let Ok(mut unsynced) = journal.disk.read(name, cursor.synced) {
                unsynced.truncate((cursor.offset - cursor.synced) as usize);
                let _ = file.write_at(cursor.synced, &unsynced);
            }
        })
    }
}
