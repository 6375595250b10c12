//! Room kept after the last commit. A sync that leaves the file's length alone writes no metadata.

use crate::disk::File;
use crate::record::SEAL_BYTES;

const BLOCK_BYTES: u64 = 4096;
/// Not zero, so that a wiped block never passes for unused room.
const FILLER: u8 = 0xa5;

/// Fills the block that a commit ending at `end` has begun, and gives the file's length.
pub(crate) fn extend(file: &mut dyn File, end: u64, length: u64) -> u64 {
    let sealed_end = end + SEAL_BYTES as u64;
    if sealed_end <= length {
        return length;
    }
    let padded = sealed_end.next_multiple_of(BLOCK_BYTES);
    // Only speed depends on it.
    file.write_at(end, &vec![FILLER; (padded - end) as usize]).map_or(end, |()| padded)
}

/// How many of `bytes` come before the padding.
pub(crate) fn unpadded_length(bytes: &[u8]) -> usize {
    let (_, blocks) = bytes.as_rchunks::<32>();
    let blank_blocks = blocks.iter().rev().take_while(|&&block| block == [FILLER; 32]).count();
    let rest = &bytes[..bytes.len() - blank_blocks * 32];
    rest.iter().rposition(|&byte| byte != FILLER).map_or(0, |last| last + 1)
}
