//! The bytes of a journal: its header and its records.

use std::borrow::Cow;

use crate::error::{Error, Fault, Result};
use crate::manifest::FORMAT;

/// Keys every checksum of one generation, so that bytes from another never pass for its own.
pub(crate) type Seed = [u8; 32];
/// The last bytes of a file header or record, which the next record refers to.
pub(crate) type Digest = [u8; DIGEST_BYTES];

pub const MAX_BODY_BYTES: usize = 64 << 20;
pub(crate) const DIGEST_BYTES: usize = 16;
pub(crate) const FILE_HEADER_BYTES: usize = 68;
const MAGIC: &[u8; 8] = b"LILTLOOM";
const HEADER_BYTES: usize = 40;
const CHECKED_HEADER_BYTES: usize = 36;
const LINK_BYTES: usize = 8;

const CLOSES_COMMIT: u16 = 1;
const ERASED: u16 = 2;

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
    link: [u8; LINK_BYTES],
}

impl Framed<'_> {
    pub(crate) fn follows(&self, previous: &Digest) -> bool {
        previous.starts_with(&self.link)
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

    /// Adds the record to `out`, linked to `previous`, and gives its own digest.
    pub(crate) fn encode(
        &self,
        closes_commit: bool,
        seed: &Seed,
        previous: &Digest,
        out: &mut Vec<u8>,
    ) -> Result<Digest> {
        let subject_length = u16::try_from(self.subject.len()).map_err(|_| Error::TooLarge)?;
        if self.body.len() > MAX_BODY_BYTES {
            return Err(Error::TooLarge);
        }
        let flags = u16::from(closes_commit) * CLOSES_COMMIT + u16::from(self.erased) * ERASED;
        let start = out.len();
        out.extend((self.body.len() as u32).to_le_bytes());
        out.extend(self.seq.to_le_bytes());
        out.extend(self.time.to_le_bytes());
        out.extend(self.kind.to_le_bytes());
        out.extend([self.version, self.actor]);
        out.extend(flags.to_le_bytes());
        out.extend(subject_length.to_le_bytes());
        out.extend(&previous[..LINK_BYTES]);
        let header_check = digest(seed, &out[start..]);
        out.extend(&header_check[..HEADER_BYTES - CHECKED_HEADER_BYTES]);
        out.extend(self.subject.as_bytes());
        out.extend(self.body.iter());
        let own = digest(seed, &out[start..]);
        out.extend(own);
        Ok(own)
    }
}

/// Checks and reads the record at the start of `bytes`.
pub(crate) fn decode<'a>(bytes: &'a [u8], seed: &Seed) -> std::result::Result<Framed<'a>, Fault> {
    let header = bytes.get(..HEADER_BYTES).ok_or(Fault::Cut)?;
    let (checked, check) = header.split_at(CHECKED_HEADER_BYTES);
    if !digest(seed, checked).starts_with(check) {
        return Err(Fault::Checksum);
    }
    let framed = frame(bytes);
    let whole = bytes.get(..length_of(header)).ok_or(Fault::Cut)?;
    let (content, stored) = whole.split_at(whole.len() - DIGEST_BYTES);
    if digest(seed, content) != stored {
        return Err(Fault::Checksum);
    }
    framed.ok_or(Fault::Malformed)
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
    Some(Framed { record, length, link: field(header, 28) })
}

/// The next whole record at or after `from`, wherever it starts.
pub(crate) fn find_next<'a>(
    bytes: &'a [u8],
    from: usize,
    seed: &Seed,
) -> Option<(usize, Framed<'a>)> {
    (from..bytes.len().saturating_sub(HEADER_BYTES))
        // The flags' high byte is zero, which spares most offsets a hash.
        .filter(|&at| bytes[at + 25] == 0)
        .find_map(|at| Some((at, decode(&bytes[at..], seed).ok()?)))
}

pub(crate) fn file_header(generation: u64, seed: &Seed) -> Vec<u8> {
    let mut header =
        [MAGIC.as_slice(), &FORMAT.to_le_bytes(), &generation.to_le_bytes(), seed].concat();
    header.extend(digest(seed, &header));
    header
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
    std::array::from_fn(|i| bytes[at + i])
}
