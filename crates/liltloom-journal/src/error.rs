use std::io;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{file}: {source}")]
    Io { file: String, source: io::Error },
    #[error("{} is damaged at byte {}: {}", .0.file, .0.offset, .0.fault)]
    Corrupt(Damage),
    #[error("the store has format {0}, which is newer than this program")]
    NewerFormat(u32),
    #[error("another process holds the store's lock")]
    Busy,
    #[error("an earlier sync failed, so this handle writes no more")]
    Poisoned,
    #[error("a record is larger than the format allows")]
    TooLarge,
}

/// Where a file stops being what was written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Damage {
    pub file: String,
    /// Where the damaged record or header starts.
    pub offset: u64,
    /// The sequence number after the last whole record's; 0 outside a journal's records.
    pub seq: u64,
    pub fault: Fault,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the file is missing")]
    Missing,
    #[error("the file ends early")]
    Cut,
    #[error("the checksum does not match")]
    Checksum,
    #[error("the record does not follow the one before it")]
    Chain,
    #[error("the content is malformed")]
    Malformed,
    #[error("the disk refuses to read the file")]
    Unreadable,
    #[error("it is older than the journals beside it")]
    Outdated,
}

impl Damage {
    pub(crate) fn whole_file(file: &str, fault: Fault) -> Self {
        Self { file: file.to_owned(), offset: 0, seq: 0, fault }
    }
}

impl Error {
    pub(crate) fn whole_file(file: &str, fault: Fault) -> Self {
        Self::Corrupt(Damage::whole_file(file, fault))
    }
}

/// Names the file in an I/O error.
pub(crate) trait InFile<T> {
    fn in_file(self, file: &str) -> Result<T>;
}

impl<T> InFile<T> for io::Result<T> {
    fn in_file(self, file: &str) -> Result<T> {
        self.map_err(|source| Error::Io { file: file.to_owned(), source })
    }
}
