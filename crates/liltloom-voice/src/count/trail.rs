//! Where each sighting was made, for pointing at places in a draft.

use std::ops::Range;

use super::counter::Counter;

#[derive(Clone)]
pub(crate) struct Sighting {
    pub(crate) counter: Counter,
    /// In bytes.
    pub(crate) span: Range<usize>,
    /// For a length's counter, the exact length.
    pub(crate) size: usize,
}

/// The scanner reads slices of the draft, so spans are addresses until the trail is finished.
#[derive(Default)]
pub(super) struct Trail {
    pub(super) sightings: Vec<Sighting>,
    /// Of each symbol of the clause being read.
    pub(super) symbols: Vec<Range<usize>>,
    /// The last token.
    pub(super) token: Range<usize>,
}

pub(super) fn addresses(slice: &str) -> Range<usize> {
    slice.as_ptr().addr()..slice.as_ptr().addr() + slice.len()
}

impl Trail {
    /// Places the sightings from `first` on, except those that have a narrower place already.
    pub(super) fn place(&mut self, first: usize, span: Range<usize>) {
        let unplaced = self.sightings[first..].iter_mut().filter(|seen| seen.span.is_empty());
        unplaced.for_each(|seen| seen.span = span.clone());
    }

    /// From the first to the last of these symbols, without separators.
    pub(super) fn covering(&self, symbols: Range<usize>) -> Range<usize> {
        let mut spans = self.symbols[symbols].iter().filter(|span| !span.is_empty());
        let first = spans.next().cloned().unwrap_or_default();
        first.start..spans.next_back().map_or(first.end, |last| last.end)
    }

    /// Ordered by counter, then by place.
    pub(super) fn finish(mut self, draft: &str) -> Vec<Sighting> {
        let origin = addresses(draft).start;
        self.sightings.retain(|seen| !seen.span.is_empty());
        for Sighting { span, .. } in &mut self.sightings {
            *span = draft.floor_char_boundary(span.start - origin)..span.end - origin;
        }
        self.sightings.sort_by_key(|seen| seen.counter);
        self.sightings
    }
}
