//! The exact o200k token count, with nothing to load first.

mod layout;
mod merge;
mod pieces;
mod ranks;

/// How many tokens o200k makes of a text. The names of special tokens count as ordinary text.
pub fn count(text: &str) -> usize {
    let mut merger = merge::Merger::default();
    pieces::pieces(text).map(|piece| merger.count(piece.as_bytes())).sum()
}
