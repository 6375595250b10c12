//! A disposable copy of a layer's state, so that opening need not replay the whole journal.

use std::io::ErrorKind;

use crate::error::{Damage, Error, Fault, InFile, Result};
use crate::file_header::FILE_HEADER_BYTES;
use crate::journal::View;
use crate::manifest::Generation;
use crate::record::{self, DIGEST_BYTES, field};
use crate::scan::Cursor;
use crate::sweep::remove_if_present;
use crate::writer::Writer;

const MAGIC: &[u8; 8] = b"LILTSNAP";
const HEADER_BYTES: usize = 40;

/// What lies where a layer's snapshot belongs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Snapshot {
    Absent,
    /// Torn, damaged, from another store, or refused by the disk.
    Unreadable {
        file: String,
    },
    /// It may still be beside the journal: reading from `cursor` then restarts.
    Whole {
        file: String,
        cursor: Cursor,
        state: Vec<u8>,
    },
}

impl View<'_> {
    /// The saved state of `layer`, and where to read on from. It is void if that read restarts.
    pub fn snapshot(&self, layer: &str) -> Option<(Cursor, Vec<u8>)> {
        match self.inspect_snapshot(layer) {
            Snapshot::Whole { cursor, state, .. } => Some((cursor, state)),
            Snapshot::Absent | Snapshot::Unreadable { .. } => None,
        }
    }

    /// A snapshot is saved only after the records that it sums up are on the disk, so a journal
    /// that ends before it has lost some.
    pub fn check_snapshot(&self, layer: &str) -> Result<()> {
        let Some((saved, _)) = self.snapshot(layer) else { return Ok(()) };
        let tail = self.read(layer, &saved)?;
        if tail.cursor.seq < saved.seq {
            let (offset, seq) = (tail.cursor.offset, tail.cursor.seq.saturating_add(1));
            return Err(Error::Corrupt(Damage { file: tail.file, offset, seq, fault: Fault::Cut }));
        }
        Ok(())
    }

    /// For audits, under the lock: without it, a snapshot being written looks unreadable.
    pub fn inspect_snapshot(&self, layer: &str) -> Snapshot {
        let Some(generation) = self.manifest.layers.get(layer) else { return Snapshot::Absent };
        let file = generation.snapshot_file(layer);
        match self.journal.disk.read(&file, 0).map(|bytes| decode(bytes, generation)) {
            Ok(Some((cursor, state))) => Snapshot::Whole { file, cursor, state },
            Err(error) if error.kind() == ErrorKind::NotFound => Snapshot::Absent,
            _ => Snapshot::Unreadable { file },
        }
    }
}

impl Writer<'_> {
    /// Saves `state` as what the layer's records up to `cursor` amount to. It saves nothing when
    /// the journal no longer holds that place, since the state may hold what was erased.
    /// The snapshot is not synced, but the journal is: call this seldom.
    pub fn save_snapshot(&mut self, layer: &str, cursor: &Cursor, state: &[u8]) -> Result<()> {
        self.view.journal.refuse_if_poisoned()?;
        let disk = &*self.view.journal.disk;
        let Some(generation) = self.view.manifest.layers.get(layer) else { return Ok(()) };
        if cursor.bytes_onward(disk, layer, generation)?.is_none() {
            return Ok(());
        }
        if cursor.synced < cursor.offset {
            // Otherwise a power cut could leave a hole behind the cursor, which readers of the
            // snapshot would step over and writers would build on.
            let name = generation.file(layer);
            self.sync(&mut *disk.open(&name).in_file(&name)?, &name, cursor)?;
        }
        // Overwriting or renaming over the old one would make ext4 flush the new one.
        let name = generation.snapshot_file(layer);
        remove_if_present(disk, &name)?;
        disk.create(&name)
            .and_then(|mut file| file.write_at(0, &encode(cursor, state, generation)))
            .inspect_err(|_| drop(disk.remove(&name)))
            .in_file(&name)
    }
}

fn encode(cursor: &Cursor, state: &[u8], generation: &Generation) -> Vec<u8> {
    let (offset, seq) = (cursor.offset.to_le_bytes(), cursor.seq.to_le_bytes());
    let mut bytes = Vec::with_capacity(HEADER_BYTES + state.len() + DIGEST_BYTES);
    for part in [MAGIC.as_slice(), &offset, &seq, &cursor.digest, state] {
        bytes.extend_from_slice(part);
    }
    bytes.extend(record::digest(&generation.seed, &bytes));
    bytes
}

fn decode(mut bytes: Vec<u8>, generation: &Generation) -> Option<(Cursor, Vec<u8>)> {
    let end = bytes.len().checked_sub(DIGEST_BYTES).filter(|&end| end >= HEADER_BYTES)?;
    if !bytes.starts_with(MAGIC) || record::digest(&generation.seed, &bytes[..end]) != bytes[end..]
    {
        return None;
    }
    let offset = u64::from_le_bytes(field(&bytes, 8));
    if offset < generation.settled.max(FILE_HEADER_BYTES as u64) || offset > i64::MAX as u64 {
        return None;
    }
    let cursor = Cursor {
        generation: generation.number,
        settled: generation.settled,
        offset,
        synced: offset,
        file_length: 0,
        digest: field(&bytes, 24),
        seq: u64::from_le_bytes(field(&bytes, 16)),
        torn: None,
    };
    bytes.truncate(end);
    bytes.drain(..HEADER_BYTES);
    Some((cursor, bytes))
}
