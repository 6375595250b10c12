//! Looking a token up in the table that the build script wrote.

use super::layout::bucket_of;

static TABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/ranks.bin"));

/// The merge priority of these bytes, lowest first, if they are a token.
pub(super) fn rank_of(bytes: &[u8]) -> Option<u32> {
    let bucket = bucket_of(bytes);
    let (mut at, end) = (word(bucket * 4) as usize, word(bucket * 4 + 4) as usize);
    while at < end {
        let header = word(at);
        let token = &TABLE[at + 4..][..(header & 0xFF) as usize];
        if token == bytes {
            return Some(header >> 8);
        }
        at += 4 + token.len();
    }
    None
}

fn word(at: usize) -> u32 {
    u32::from_le_bytes([TABLE[at], TABLE[at + 1], TABLE[at + 2], TABLE[at + 3]])
}
