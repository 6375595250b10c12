//! The layout of the rank table, shared with the build script that writes it.
//!
//! `BUCKETS + 1` offsets come first, then the buckets. A bucket is a run of records: the word
//! `rank << 8 | length`, then the token's bytes. Offsets and words are little-endian `u32`.

pub(crate) const BUCKETS: usize = 1 << 15;

const SHELVES: usize = 4;
const BUCKETS_PER_SHELF: usize = BUCKETS / SHELVES;

/// A fresh process pays for each page of the table that it touches, so tokens that are looked up
/// together share a shelf: the short ones that every merge tries, and those of one script.
pub(crate) fn bucket_of(token: &[u8]) -> usize {
    let shelf = match token {
        [0x80..=0xBF | 0xE2..=0xEF, ..] | [b' ', 0xE2..=0xEF, ..] => 0,
        _ if !token.is_ascii() => 1,
        _ if token.len() <= 5 => 2,
        _ => 3,
    };
    let hash = token.iter().fold(0_u32, |hash, &byte| {
        (hash.rotate_left(5) ^ u32::from(byte)).wrapping_mul(0x9E37_79B1)
    });
    shelf * BUCKETS_PER_SHELF + (hash >> 16) as usize % BUCKETS_PER_SHELF
}
