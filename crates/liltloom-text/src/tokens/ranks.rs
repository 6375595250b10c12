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
        // The last byte tells most tokens apart without a call to compare them.
        if token.last() == bytes.last() && token == bytes {
            return Some(header >> 8);
        }
        at += 4 + token.len();
    }
    None
}

fn word(at: usize) -> u32 {
    TABLE[at..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
}
