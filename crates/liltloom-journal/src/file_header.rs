//! The first bytes of a journal. They repeat the seed, so that the manifest may be lost.

use crate::error::Fault;

use crate::record::{DIGEST_BYTES, Seed, digest, field};

pub(crate) const FILE_HEADER_BYTES: usize = 68;
/// The format that brought in this layout of headers and records.
const FRAMING: u32 = 1;
const MAGIC: &[u8; 8] = b"LILTLOOM";

/// What a header says of itself.
#[derive(Clone, Copy)]
pub(crate) struct Stated {
    pub(crate) format: u32,
    pub(crate) seed: Seed,
    pub(crate) is_whole: bool,
}

pub(crate) fn encode(generation: u64, seed: &Seed) -> Vec<u8> {
    let mut header =
        [MAGIC.as_slice(), &FRAMING.to_le_bytes(), &generation.to_le_bytes(), seed].concat();
    header.extend(digest(seed, &header));
    header
}

pub(crate) fn check(bytes: &[u8], generation: u64, seed: &Seed) -> Result<(), Fault> {
    let header = bytes.get(..FILE_HEADER_BYTES).ok_or(Fault::Cut)?;
    if header == encode(generation, seed) { Ok(()) } else { Err(Fault::Checksum) }
}

pub(crate) fn read(bytes: &[u8]) -> Option<Stated> {
    let (content, stored) =
        bytes.get(..FILE_HEADER_BYTES)?.split_at(FILE_HEADER_BYTES - DIGEST_BYTES);
    let (format, seed) = (u32::from_le_bytes(field(content, 8)), field(content, 20));
    Some(Stated { format, seed, is_whole: digest(&seed, content) == stored })
}
