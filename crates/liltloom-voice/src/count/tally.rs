//! The dense accumulator behind bulk learning.

use liltloom_text::script::Writing;

use super::counter::{Counter, PLACES, Place, WORDS};
use super::counts::{Count, Counts};
use super::layout;
use super::lexicon::{Lexicon, Symbol};
use super::passage::Passage;
use super::scan::HOLE;
use super::shape::{Shape, Span};

/// Counts the messages of one language.
pub struct Tally {
    cells: Cells,
    /// The clause being read, kept for its capacity.
    symbols: Vec<Symbol>,
}

impl Tally {
    pub fn new(writing: Writing) -> Tally {
        let size = WORDS as usize + Lexicon::of(writing).words.len() * PLACES as usize;
        let cells = Cells { writing, cells: vec![[0; 3]; size], touched: Vec::new(), message: 0 };
        Tally { cells, symbols: Vec::new() }
    }

    /// Counts one message. U+FFFC stands for something removed, and counts for nothing.
    pub fn add(&mut self, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        self.cells.message += 1;
        self.cells.add(Shape::Messages);
        // As a string: a search for the character would stop at every full-width comma.
        let holes = if text.contains("\u{FFFC}") { text.matches(HOLE).count() } else { 0 };
        self.cells.add_many(Shape::Characters, text.chars().count() - holes);
        layout::read(text, Passage::new(&mut self.cells, &mut self.symbols));
    }

    pub fn counts(&self) -> Counts {
        let entry = |&(at, counter): &(usize, Counter)| {
            let [seen, messages, _] = self.cells.cells[at];
            Count { counter, seen, messages }
        };
        Counts::from_entries(self.cells.touched.iter().map(entry).collect())
    }
}

pub(super) struct Cells {
    pub(super) writing: Writing,
    /// Sightings, messages, and the last message seen in. Plain arrays, so that the allocator
    /// hands out zeroed pages and a short message touches few of them.
    cells: Vec<[u64; 3]>,
    touched: Vec<(usize, Counter)>,
    message: u64,
}

impl Cells {
    #[inline]
    fn bump(&mut self, at: usize, counter: Counter, times: usize) {
        let [seen, messages, last] = &mut self.cells[at];
        if *seen == 0 {
            self.touched.push((at, counter));
        }
        *seen += times as u64;
        *messages += u64::from(*last != self.message);
        *last = self.message;
    }

    /// For any counter but a word's.
    #[inline]
    pub(super) fn add(&mut self, counter: impl Into<Counter>) {
        self.add_many(counter, 1);
    }

    #[inline]
    pub(super) fn add_many(&mut self, counter: impl Into<Counter>, times: usize) {
        let counter = counter.into();
        if times > 0 {
            self.bump(counter.0 as usize, counter, times);
        }
    }

    /// Counts a chance for `shape`, and `shape` itself if the chance was taken.
    #[inline]
    pub(super) fn add_chance(&mut self, shape: Shape, taken: bool) {
        self.add(shape.base());
        self.add_many(shape, usize::from(taken));
    }

    pub(super) fn add_length(&mut self, span: Span, length: usize) {
        self.add(Counter::length(span, Span::bucket(length)));
    }

    #[inline]
    pub(super) fn add_word(&mut self, index: usize, place: Place) {
        let at = WORDS as usize + index * PLACES as usize + place as usize;
        self.bump(at, Counter::word(self.writing, index, place), 1);
    }
}
