//! Reading a journal: which commits are whole, and whether the rest is a torn tail or corruption.

use std::io::ErrorKind;

use crate::disk::Disk;
use crate::error::{Damage, Error, Fault, InFile, Result};
use crate::file_header::{self, FILE_HEADER_BYTES};
use crate::manifest::Generation;
use crate::padding;
use crate::record::{self, DIGEST_BYTES, Digest, Record};
use crate::search::Search;

/// How far a reader has come in one layer. The default is before its start.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cursor {
    /// 0 while the layer has no file.
    pub(crate) generation: u64,
    pub(crate) settled: u64,
    /// The end of the last whole commit.
    pub(crate) offset: u64,
    /// Everything before this is known to be on the disk.
    pub(crate) synced: u64,
    /// With its padding, when last seen. Only speed depends on it.
    pub(crate) file_length: u64,
    pub(crate) digest: Digest,
    pub(crate) seq: u64,
    pub(crate) torn: Option<Torn>,
}

impl Cursor {
    /// The sequence number of the last record.
    pub fn seq(&self) -> u64 {
        self.seq
    }

    /// The length of the journal up to its last whole commit.
    pub fn length(&self) -> u64 {
        self.offset
    }

    /// Bytes appended since the last compaction.
    pub fn appended(&self) -> u64 {
        self.offset - self.settled
    }

    pub fn torn(&self) -> Option<&Torn> {
        self.torn.as_ref()
    }

    pub(crate) fn has_unsealed_commit(&self) -> bool {
        self.offset > self.synced && self.offset - self.synced != record::SEAL_BYTES as u64
    }

    /// The journal from this cursor's digest on, unless a compaction or a rollback took the place.
    pub(crate) fn bytes_onward(
        &self,
        disk: &dyn Disk,
        layer: &str,
        generation: &Generation,
    ) -> Result<Option<Vec<u8>>> {
        if self.generation != generation.number || self.offset == 0 {
            return Ok(None);
        }
        let bytes = read_journal(disk, &generation.file(layer), self.offset - DIGEST_BYTES as u64)?;
        Ok(bytes.starts_with(&self.digest).then_some(bytes))
    }

    pub(crate) fn at_start(generation: &Generation, header: &[u8]) -> Self {
        Self {
            generation: generation.number,
            settled: generation.settled,
            offset: FILE_HEADER_BYTES as u64,
            synced: generation.settled,
            file_length: 0,
            digest: record::last_digest(header),
            seq: 0,
            torn: None,
        }
    }
}

/// Bytes after the last whole commit that are not padding, and that nothing later vouches for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Torn {
    pub file: String,
    pub offset: u64,
    pub bytes: u64,
}

/// The commits that follow a cursor.
#[derive(Debug, Default)]
pub struct Tail {
    /// These records start from the beginning, so what was built from earlier reads is void.
    pub restarted: bool,
    pub cursor: Cursor,
    pub file: String,
    bytes: Vec<u8>,
    /// The file offset of `bytes[0]`.
    base: u64,
    first: usize,
}

impl Tail {
    /// Each record with its offset in the file.
    pub fn records(&self) -> impl Iterator<Item = (u64, Record<'_>)> {
        let committed = &self.bytes[..(self.cursor.offset - self.base) as usize];
        let mut at = self.first;
        std::iter::from_fn(move || {
            let framed = record::frame(&committed[at..])?;
            let offset = self.base + at as u64;
            at += framed.length;
            Some((offset, framed.record))
        })
        .filter(|(_, record)| !record.is_seal())
    }

    pub(crate) fn absent() -> Self {
        Self { restarted: true, ..Self::default() }
    }

    pub(crate) fn read(
        disk: &dyn Disk,
        layer: &str,
        generation: &Generation,
        from: &Cursor,
    ) -> Result<Self> {
        let file = generation.file(layer);
        if let Some(bytes) = from.bytes_onward(disk, layer, generation)? {
            let (base, cursor) =
                (from.offset - DIGEST_BYTES as u64, Cursor { torn: None, ..from.clone() });
            return Self { restarted: false, cursor, file, bytes, base, first: DIGEST_BYTES }
                .verify(generation);
        }
        let bytes = read_journal(disk, &file, 0)?;
        file_header::check(&bytes, generation.number, &generation.seed)
            .map_err(|fault| Error::whole_file(&file, fault))?;
        let cursor = Cursor::at_start(generation, &bytes[..FILE_HEADER_BYTES]);
        Self { restarted: true, cursor, file, bytes, base: 0, first: FILE_HEADER_BYTES }
            .verify(generation)
    }

    /// Moves the cursor over every whole commit, and judges what is left.
    fn verify(mut self, generation: &Generation) -> Result<Self> {
        let (mut at, mut digest, mut seq) = (self.first, self.cursor.digest, self.cursor.seq);
        let fault = loop {
            let framed = match record::decode(&self.bytes[at..], &generation.seed) {
                Ok(framed) if framed.follows(&digest) => framed,
                Ok(_) => break Fault::Chain,
                Err(fault) => break fault,
            };
            if framed.record.is_seal() {
                self.cursor.synced = self.base + at as u64;
            }
            at += framed.length;
            (digest, seq) = (record::last_digest(&self.bytes[..at]), framed.record.seq);
            if framed.record.closes_commit {
                (self.cursor.offset, self.cursor.digest, self.cursor.seq) =
                    (self.base + at as u64, digest, seq);
            }
        };
        let rest = &self.bytes[(self.cursor.offset - self.base) as usize..];
        let bytes = padding::unpadded_length(rest) as u64;
        if self.cursor.offset < generation.settled
            || (bytes > 0 && self.is_vouched_for(at, generation))
        {
            let offset = self.base + at as u64;
            return Err(Error::Corrupt(Damage {
                file: self.file,
                offset,
                seq: seq.saturating_add(1),
                fault,
            }));
        }
        self.cursor.file_length = self.base + self.bytes.len() as u64;
        self.cursor.torn = (bytes > 0).then(|| Torn {
            file: self.file.clone(),
            offset: self.cursor.offset,
            bytes,
        });
        Ok(self)
    }

    /// Whether a seal or a later commit shows that the bytes at `from` had reached the disk.
    fn is_vouched_for(&self, from: usize, generation: &Generation) -> bool {
        Search::new(&self.bytes, from, &generation.seed)
            .any(|(_, framed)| framed.vouches_after(self.cursor.seq))
    }
}

fn read_journal(disk: &dyn Disk, file: &str, offset: u64) -> Result<Vec<u8>> {
    match disk.read(file, offset) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(Error::whole_file(file, Fault::Missing))
        }
        bytes => bytes.in_file(file),
    }
}
