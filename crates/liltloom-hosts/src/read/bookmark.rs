//! Remembering how far a file was read, without its text.

use std::fs::{File, Metadata};
use std::io::{Read, Seek, SeekFrom};
use std::time::UNIX_EPOCH;

use super::{Format, Options};

/// Raise it when a reader learns to find more, so that old files are read again.
const VERSION: u8 = 1;
/// The checksum covers this many blocks, spread evenly from the first byte to the last.
const BLOCKS: u64 = 64;
const BLOCK_BYTES: u64 = 4096;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bookmark {
    format: Format,
    finished: bool,
    resume: Resume,
    size: u64,
    modified: u64,
    checksum: u32,
}

/// A place between two records. The default is the start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Resume {
    /// In the decoded text.
    pub(super) offset: u64,
    /// What the reader must know about the records before it.
    pub(super) state: u8,
}

pub(super) enum Since {
    Unchanged(Bookmark),
    Appended(Resume),
    Rewritten,
}

impl Bookmark {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![VERSION, self.format as u8, self.finished.into(), self.resume.state];
        bytes.extend(self.checksum.to_le_bytes());
        bytes.extend([self.resume.offset, self.size, self.modified].map(u64::to_le_bytes).concat());
        bytes
    }

    /// `None` for bytes from another version: the file is then read again.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[VERSION, format, finished, state], rest) = bytes.split_first_chunk()? else {
            return None;
        };
        let (&checksum, rest) = rest.split_first_chunk()?;
        let (&[offset, size, modified], []) = rest.as_chunks() else { return None };
        Some(Self {
            format: Format::numbered(format)?,
            finished: finished == 1,
            resume: Resume { offset: u64::from_le_bytes(offset), state },
            size: u64::from_le_bytes(size),
            modified: u64::from_le_bytes(modified),
            checksum: u32::from_le_bytes(checksum),
        })
    }

    pub(super) fn new(
        file: &File,
        metadata: &Metadata,
        options: &Options,
        format: Format,
        resume: Resume,
        stopped: bool,
    ) -> Option<Self> {
        let (size, modified) = (metadata.len(), modified(metadata)?);
        let checksum = checksum(file, size, options)?;
        Some(Self { format, finished: !stopped, resume, size, modified, checksum })
    }

    pub(super) fn format(&self) -> Format {
        self.format
    }

    pub(super) fn compare(&self, file: &File, metadata: &Metadata, options: &Options) -> Since {
        let grew = metadata.len() > self.size;
        let untouched = metadata.len() == self.size && modified(metadata) == Some(self.modified);
        if !(grew || untouched) || checksum(file, self.size, options) != Some(self.checksum) {
            Since::Rewritten
        } else if untouched && self.finished {
            Since::Unchanged(self.clone())
        } else {
            Since::Appended(self.resume)
        }
    }
}

fn modified(metadata: &Metadata) -> Option<u64> {
    let age = metadata.modified().ok()?.duration_since(UNIX_EPOCH);
    Some(age.unwrap_or_default().as_nanos() as u64)
}

/// The options count too, since other options give other messages.
fn checksum(mut file: &File, size: u64, options: &Options) -> Option<u32> {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(options.encoding.map_or("", |encoding| encoding.name()).as_bytes());
    options.me.iter().chain(&options.party).for_each(|name| hasher.update(name.as_bytes()));
    let mut buffer = [0; BLOCK_BYTES as usize];
    let block = &mut buffer[..size.min(BLOCK_BYTES) as usize];
    let (blocks, last) = (size.div_ceil(BLOCK_BYTES).min(BLOCKS), size - block.len() as u64);
    for index in 0..blocks {
        let start = u128::from(last) * u128::from(index) / u128::from((blocks - 1).max(1));
        file.seek(SeekFrom::Start(start as u64)).ok()?;
        file.read_exact(block).ok()?;
        hasher.update(block);
    }
    Some(hasher.finalize())
}
