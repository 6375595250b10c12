//! Looking up where in a draft each counter was sighted.

use std::ops::Range;

use liltloom_text::script::{Writing, is_han};

use crate::count::shape::Shape;
use crate::count::trail::Sighting;
use crate::{Counter, Tally};

/// A draft, and all that was sighted in it.
pub(super) struct Traced<'a> {
    draft: &'a str,
    sightings: Vec<Sighting>,
}

impl<'a> Traced<'a> {
    /// `messages` are slices of `draft`.
    pub(super) fn new(writing: Writing, draft: &'a str, messages: &[&str]) -> Self {
        Traced { draft, sightings: Tally::trace(writing, draft, messages) }
    }

    pub(super) fn of(&self, counter: Counter) -> &[Sighting] {
        let from = self.sightings.partition_point(|seen| seen.counter < counter);
        let to = self.sightings.partition_point(|seen| seen.counter <= counter);
        &self.sightings[from..to]
    }

    pub(super) fn total(&self, shape: Shape) -> f64 {
        self.of(shape.into()).iter().map(|seen| seen.size as f64).sum()
    }

    pub(super) fn spans(&self, counter: Counter) -> Vec<Range<usize>> {
        self.of(counter).iter().map(|seen| self.narrowed(counter, &seen.span)).collect()
    }

    /// The chances of a choice that were taken, or those that were not.
    pub(super) fn side(&self, counter: Counter, taken: bool) -> Vec<Range<usize>> {
        if taken {
            return self.spans(counter);
        }
        let mut took = self.of(counter).iter().peekable();
        let chances = self.of(counter.base().into()).iter();
        let passed =
            chances.filter(|chance| took.next_if(|took| took.span == chance.span).is_none());
        passed.map(|chance| self.narrowed(counter, &chance.span)).collect()
    }

    /// Spacing is sighted at the token after it, but belongs between two characters.
    fn narrowed(&self, counter: Counter, token: &Range<usize>) -> Range<usize> {
        use Shape::*;
        let between = counter == HanGaps.into()
            || matches!(
                counter.base(),
                LatinJoints | DigitJoints | CommaJoints | StopJoints | WideJoints | MarkJoints
            );
        if !between {
            return token.clone();
        }
        let before = self.draft[..token.start].trim_end();
        let start = before.floor_char_boundary(before.len().saturating_sub(1));
        let han = self.draft[token.start..].chars().next().filter(|&c| is_han(c));
        start..han.map_or(token.end, |c| token.start + c.len_utf8())
    }
}
