//! Byte-pair merging of one piece.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::ranks::rank_of;

/// What a rank, at 18 bits, leaves of a candidate's key.
const START_BITS: u32 = 46;

/// Buffers that are reused from piece to piece.
///
/// Candidates wait in a heap: rescanning for the best pair would be quadratic on a long run
/// without spaces, and cutting the run short could count too few.
#[derive(Default)]
pub(super) struct Merger {
    /// Indexed by the byte at which a part starts.
    parts: Vec<Part>,
    /// The rank of a pair above the byte where it starts: lowest rank first, then leftmost.
    candidates: BinaryHeap<Reverse<u64>>,
}

struct Part {
    previous: usize,
    end: usize,
    /// The rank of this part joined to the next. A candidate that disagrees is stale.
    pair_rank: Option<u32>,
}

impl Merger {
    pub(super) fn count(&mut self, piece: &[u8]) -> usize {
        if piece.len() == 1 || rank_of(piece).is_some() {
            return 1;
        }
        self.parts.clear();
        self.parts.extend((0..piece.len()).map(|at| Part {
            previous: at.saturating_sub(1),
            end: at + 1,
            pair_rank: None,
        }));
        (0..piece.len()).for_each(|start| self.offer(piece, start));

        let mut tokens = piece.len();
        while let Some(Reverse(key)) = self.candidates.pop() {
            let (rank, start) = ((key >> START_BITS) as u32, (key % (1 << START_BITS)) as usize);
            if self.parts[start].pair_rank == Some(rank) {
                self.join(piece, start);
                tokens -= 1;
            }
        }
        tokens
    }

    fn join(&mut self, piece: &[u8], start: usize) {
        let absorbed = self.parts[start].end;
        let end = self.parts[absorbed].end;
        self.parts[absorbed].pair_rank = None;
        self.parts[start].end = end;
        if let Some(next) = self.parts.get_mut(end) {
            next.previous = start;
        }
        self.offer(piece, start);
        if start > 0 {
            self.offer(piece, self.parts[start].previous);
        }
    }

    fn offer(&mut self, piece: &[u8], start: usize) {
        let next = self.parts.get(self.parts[start].end);
        let rank = next.and_then(|next| rank_of(&piece[start..next.end]));
        self.parts[start].pair_rank = rank;
        if let Some(rank) = rank {
            self.candidates.push(Reverse(u64::from(rank) << START_BITS | start as u64));
        }
    }
}
