//! The bytes of a record.

use std::borrow::Cow;

use crate::error::{Error, Fault, Result};
use crate::file_header;

/// Keys every checksum of one generation, so that bytes from another never pass for its own.
pub(crate) type Seed = [u8; 32];
/// The last bytes of a file header or record, which the next record refers to.
pub(crate) type Digest = [u8; DIGEST_BYTES];

pub const MAX_BODY_BYTES: usize = 64 << 20;
pub(crate) const DIGEST_BYTES: usize = 16;
const HEADER_BYTES: usize = 40;
const CHECKED_HEADER_BYTES: usize = 36;
pub(crate) const SEAL_BYTES: usize = HEADER_BYTES + DIGEST_BYTES;
const LINK_BYTES: usize = 8;

const CLOSES_COMMIT: u16 = 1;
const ERASED: u16 = 2;
/// Tells salvage that a record after damage is not the first of its commit.
const CONTINUES_COMMIT: u16 = 4;

/// Written after a sync has returned: it vouches that everything before it reached the disk.
const SEAL_KIND: u16 = 0;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Record<'a> {
    /// Rises within a layer, with gaps where a compaction dropped records.
    pub seq: u64,
    /// Milliseconds since the Unix epoch.
    pub time: i64,
    /// What the body is; 0 belongs to the journal itself.
    pub kind: u16,
    pub version: u8,
    pub actor: u8,
    pub closes_commit: bool,
    /// A tombstone: the header stays and the body is gone.
    pub erased: bool,
    pub subject: Cow<'a, str>,
    pub body: Cow<'a, [u8]>,
}

/// A whole record, as it lies in a file.
pub(crate) struct Framed<'a> {
    pub(crate) record: Record<'a>,
    pub(crate) length: usize,
    pub(crate) continues_commit: bool,
    link: [u8; LINK_BYTES],
}

impl Framed<'_> {
    pub(crate) fn follows(&self, previous: &Digest) -> bool {
        previous.starts_with(&self.link)
    }

    /// Whether it was written only once the commit that follows `seq` had reached the disk.
    pub(crate) fn vouches_after(&self, seq: u64) -> bool {
        self.record.is_seal() || !self.continues_commit && self.record.seq > seq.saturating_add(1)
    }
}

impl Record<'_> {
    pub(crate) fn seal(seq: u64, time: i64) -> Self {
        Self { seq, time, kind: SEAL_KIND, closes_commit: true, ..Self::default() }
    }

    pub(crate) fn is_seal(&self) -> bool {
        self.kind == SEAL_KIND
    }

    pub fn erase(&mut self) {
        self.erased = true;
        self.body = Cow::default();
    }

    pub fn into_owned(self) -> Record<'static> {
        let (subject, body) = (self.subject.into_owned().into(), self.body.into_owned().into());
        Record { subject, body, ..self }
    }
}

/// Encodes records, each linked to the one before.
pub(crate) struct Chain<'a> {
    seed: &'a Seed,
    pub(crate) bytes: Vec<u8>,
    pub(crate) digest: Digest,
    is_in_commit: bool,
}

impl<'a> Chain<'a> {
    pub(crate) fn after(digest: Digest, seed: &'a Seed) -> Self {
        Self { seed, bytes: Vec::new(), digest, is_in_commit: false }
    }

    pub(crate) fn new_file(generation: u64, seed: &'a Seed) -> Self {
        let bytes = file_header::encode(generation, seed);
        Self { seed, digest: last_digest(&bytes), bytes, is_in_commit: false }
    }

    pub(crate) fn push(&mut self, record: &Record<'_>, closes_commit: bool) -> Result<()> {
        let subject_length = u16::try_from(record.subject.len()).map_err(|_| Error::TooLarge)?;
        if record.body.len() > MAX_BODY_BYTES {
            return Err(Error::TooLarge);
        }
        let flags = u16::from(closes_commit) * CLOSES_COMMIT
            + u16::from(record.erased) * ERASED
            + u16::from(self.is_in_commit) * CONTINUES_COMMIT;
        let (start, out) = (self.bytes.len(), &mut self.bytes);
        out.extend((record.body.len() as u32).to_le_bytes());
        out.extend(record.seq.to_le_bytes());
        out.extend(record.time.to_le_bytes());
        out.extend(record.kind.to_le_bytes());
        out.extend([record.version, record.actor]);
        out.extend(flags.to_le_bytes());
        out.extend(subject_length.to_le_bytes());
        out.extend(&self.digest[..LINK_BYTES]);
        let header_check = digest(self.seed, &out[start..]);
        out.extend(&header_check[..HEADER_BYTES - CHECKED_HEADER_BYTES]);
        out.extend(record.subject.as_bytes());
        out.extend(record.body.iter());
        self.digest = digest(self.seed, &out[start..]);
        out.extend(self.digest);
        self.is_in_commit = !closes_commit;
        Ok(())
    }
}

/// Checks and reads the record at the start of `bytes`.
pub(crate) fn decode<'a>(bytes: &'a [u8], seed: &Seed) -> std::result::Result<Framed<'a>, Fault> {
    // The digest covers the header too, so the header's own check only has to name the fault.
    let claimed = bytes.get(..HEADER_BYTES).and_then(|header| bytes.get(..length_of(header)));
    match claimed.map(|whole| check(whole, seed)) {
        Some(Ok(framed)) => Ok(framed),
        _ => check(checked_extent(bytes, seed)?, seed),
    }
}

/// The bytes that the header at the start of `bytes` claims, if that header checks.
pub(crate) fn checked_extent<'a>(
    bytes: &'a [u8],
    seed: &Seed,
) -> std::result::Result<&'a [u8], Fault> {
    let header = bytes.get(..HEADER_BYTES).ok_or(Fault::Cut)?;
    let (checked, check) = header.split_at(CHECKED_HEADER_BYTES);
    if !digest(seed, checked).starts_with(check) {
        return Err(Fault::Checksum);
    }
    bytes.get(..length_of(header)).ok_or(Fault::Cut)
}

/// Checks and reads what `checked_extent` gave.
pub(crate) fn check<'a>(whole: &'a [u8], seed: &Seed) -> std::result::Result<Framed<'a>, Fault> {
    let (content, stored) = whole.split_at(whole.len() - DIGEST_BYTES);
    if digest(seed, content) != stored {
        return Err(Fault::Checksum);
    }
    frame(whole).filter(|framed| framed.record.body.len() <= MAX_BODY_BYTES).ok_or(Fault::Malformed)
}

/// Spares most offsets a hash: the flags' high byte is zero, and a link is not.
pub(crate) fn may_start(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER_BYTES && bytes[25] == 0 && bytes[28..HEADER_BYTES] != [0; 12]
}

/// Reads the record at the start of `bytes` without checking it.
pub(crate) fn frame(bytes: &[u8]) -> Option<Framed<'_>> {
    let header = bytes.get(..HEADER_BYTES)?;
    let length = length_of(header);
    let content = bytes.get(HEADER_BYTES..length - DIGEST_BYTES)?;
    let (subject, body) = content.split_at(usize::from(u16::from_le_bytes(field(header, 26))));
    let flags = u16::from_le_bytes(field(header, 24));
    let record = Record {
        seq: u64::from_le_bytes(field(header, 4)),
        time: i64::from_le_bytes(field(header, 12)),
        kind: u16::from_le_bytes(field(header, 20)),
        version: header[22],
        actor: header[23],
        closes_commit: flags & CLOSES_COMMIT != 0,
        erased: flags & ERASED != 0,
        subject: Cow::Borrowed(std::str::from_utf8(subject).ok()?),
        body: Cow::Borrowed(body),
    };
    Some(Framed {
        record,
        length,
        continues_commit: flags & CONTINUES_COMMIT != 0,
        link: field(header, 28),
    })
}

/// The digest that `bytes` end with.
pub(crate) fn last_digest(bytes: &[u8]) -> Digest {
    field(bytes, bytes.len() - DIGEST_BYTES)
}

fn length_of(header: &[u8]) -> usize {
    let body = u32::from_le_bytes(field(header, 0)) as usize;
    let subject = usize::from(u16::from_le_bytes(field(header, 26)));
    body.saturating_add(HEADER_BYTES + subject + DIGEST_BYTES)
}

pub(crate) fn digest(seed: &Seed, bytes: &[u8]) -> Digest {
    field(blake3::keyed_hash(seed, bytes).as_bytes(), 0)
}

pub(crate) fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let mut field = [0; N];
    field.copy_from_slice(&bytes[at..at + N]);
    field
}
