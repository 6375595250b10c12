//! Finding the phrases of a fixed list, by longest match.

use std::ops::Range;

use crate::fold::{fold, is_letter, splits_word};

/// A trie that the build script lays out.
pub(crate) struct Phrases {
    /// A bit for each character that may start a phrase, modulo 4,096.
    pub(crate) starts: [u64; 64],
    /// A character, the range of its children, and the value of the phrase that ends here.
    pub(crate) nodes: &'static [(char, u16, u16, u16)],
}

const NO_VALUE: u16 = u16::MAX;

impl Phrases {
    /// The end and the value of the longest phrase at `start`.
    pub(crate) fn at(&self, text: &str, start: usize) -> Option<(usize, u16)> {
        let (mut node, mut found) = (self.nodes[0], None);
        for (at, c) in text[start..].char_indices() {
            let children = &self.nodes[node.1.into()..node.2.into()];
            let folded = fold(c);
            let Ok(child) = children.binary_search_by_key(&folded, |node| node.0) else { break };
            node = children[child];
            let end = start + at + c.len_utf8();
            if node.3 != NO_VALUE && !splits_word(text, end) {
                found = Some((end, node.3));
            }
        }
        found
    }

    /// Every match, from the left, without overlaps.
    pub(crate) fn find(&self, text: &str) -> impl Iterator<Item = (Range<usize>, u16)> {
        let (mut resume, mut in_word) = (0, false);
        text.char_indices().filter_map(move |(start, c)| {
            let inside = std::mem::replace(&mut in_word, is_letter(c)) && in_word;
            let code = fold(c) as usize;
            if inside || start < resume || self.starts[code / 64 % 64] >> (code % 64) & 1 == 0 {
                return None;
            }
            let (end, value) = self.at(text, start)?;
            resume = end;
            Some((start..end, value))
        })
    }
}
