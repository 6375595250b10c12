//! The dense accumulator behind bulk learning.

use std::ops::Range;

use liltloom_text::script::Writing;

use super::counter::{Counter, END, PAIRS, PLACES, Place, WORDS};
use super::counts::{Count, Counts};
use super::layout;
use super::lexicon::{Lexicon, Symbol};
use super::passage::Passage;
use super::role::Role;
use super::scan::HOLE;
use super::shape::{Shape, Span};
use super::trail::{Sighting, Trail, addresses};

/// The cells hold the counters of form, then the pairs, then the words of one language.
const FIRST_WORD: usize = (WORDS + END - PAIRS) as usize;

/// Counts the messages of one language.
pub struct Tally {
    cells: Cells,
    /// The clause being read, kept for its capacity.
    symbols: Vec<Symbol>,
}

impl Tally {
    pub fn new(writing: Writing) -> Tally {
        let size = FIRST_WORD + Lexicon::of(writing).words.len() * PLACES as usize;
        let (cells, touched) = (vec![[0; 4]; size], Vec::new());
        let cells = Cells { writing, cells, touched, message: 0, document_start: 0, trail: None };
        Tally { cells, symbols: Vec::new() }
    }

    /// Counts a message that stands alone. U+FFFC stands for something removed, and counts for nothing.
    pub fn add(&mut self, text: &str) {
        self.add_document([text]);
    }

    /// Counts passages that were written together, and so are one piece of evidence.
    pub fn add_document<'a>(&mut self, passages: impl IntoIterator<Item = &'a str>) {
        self.cells.document_start = self.cells.message + 1;
        passages.into_iter().for_each(|passage| self.add_passage(passage));
    }

    fn add_passage(&mut self, text: &str) {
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

    /// Every sighting in `messages`, which are slices of `draft`, ordered by counter and place.
    pub(crate) fn trace(writing: Writing, draft: &str, messages: &[&str]) -> Vec<Sighting> {
        let mut tally = Tally::new(writing);
        tally.cells.trail = Some(Trail::default());
        for message in messages {
            let first = tally.cells.sighted();
            tally.add(message);
            tally.cells.place(first, addresses(message.trim()));
        }
        tally.cells.trail.map_or_else(Vec::new, |trail| trail.finish(draft))
    }

    /// For a counter of form.
    pub(crate) fn seen(&self, counter: Counter) -> u64 {
        self.cells.cells[counter.0 as usize][0]
    }

    /// In no order.
    pub(crate) fn sightings(&self) -> impl Iterator<Item = (Counter, u64)> {
        self.cells.touched.iter().map(|&(at, counter)| (counter, self.cells.cells[at][0]))
    }

    pub(crate) fn clear(&mut self) {
        self.cells.touched.drain(..).for_each(|(at, _)| self.cells.cells[at] = [0; 4]);
    }

    pub fn counts(&self) -> Counts {
        let entry = |&(at, counter): &(usize, Counter)| {
            let [seen, messages, documents, _] = self.cells.cells[at];
            Count { counter, seen, messages, documents }
        };
        Counts::from_entries(self.cells.touched.iter().map(entry).collect())
    }
}

pub(super) struct Cells {
    pub(super) writing: Writing,
    /// Sightings, messages, documents, and the last message seen in. Plain arrays, so that the
    /// allocator hands out zeroed pages and a short message touches few of them.
    cells: Vec<[u64; 4]>,
    touched: Vec<(usize, Counter)>,
    message: u64,
    /// The first message of the document being read.
    document_start: u64,
    pub(super) trail: Option<Trail>,
}

impl Cells {
    #[inline]
    fn bump(&mut self, at: usize, counter: Counter, times: usize) {
        let [seen, messages, documents, last] = &mut self.cells[at];
        if *seen == 0 {
            self.touched.push((at, counter));
        }
        *seen += times as u64;
        *messages += u64::from(*last != self.message);
        *documents += u64::from(*last < self.document_start);
        *last = self.message;
        if self.trail.is_some() {
            self.note(counter, times);
        }
    }

    #[cold]
    fn note(&mut self, counter: Counter, size: usize) {
        if let Some(trail) = self.trail.as_mut().filter(|_| counter.0 < PAIRS) {
            trail.sightings.push(Sighting { counter, span: 0..0, size });
        }
    }

    /// The position of the next sighting, to be given to [`Cells::place`].
    #[inline]
    pub(super) fn sighted(&self) -> usize {
        self.trail.as_ref().map_or(0, |trail| trail.sightings.len())
    }

    #[inline]
    pub(super) fn place(&mut self, first: usize, span: Range<usize>) {
        if let Some(trail) = &mut self.trail {
            trail.place(first, span);
        }
    }

    /// The place of some symbols of the clause being read.
    #[inline]
    pub(super) fn covering(&self, symbols: Range<usize>) -> Range<usize> {
        self.trail.as_ref().map_or(0..0, |trail| trail.covering(symbols))
    }

    /// For any counter but a word's or a pair's.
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
        if let Some(noted) = self.trail.as_mut().and_then(|trail| trail.sightings.last_mut()) {
            noted.size = length;
        }
    }

    #[inline]
    pub(super) fn add_pair(&mut self, first: Role, second: Role) {
        let counter = Counter::pair(first, second);
        self.bump((counter.0 - PAIRS + WORDS) as usize, counter, 1);
    }

    #[inline]
    pub(super) fn add_word(&mut self, index: usize, place: Place) {
        let at = FIRST_WORD + index * PLACES as usize + place as usize;
        self.bump(at, Counter::word(self.writing, index, place), 1);
    }
}
