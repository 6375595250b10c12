//! Finding a habit, a word or a mark that someone has named.

use std::ops::Range;

use liltloom_text::script::{Writing, writing_of};

use super::fix::{self, Fix};
use super::traced::Traced;
use crate::count::counter::{Meaning, Place};
use crate::count::lexicon::Lexicon;
use crate::count::shape::Shape;
use crate::habit::catalogue::{self, Measure};
use crate::{Counter, Mention, Tally, Voice};

/// Where a draft does what a mention names, in bytes and in order: what breaks a rule against it.
/// A length is found nowhere, nor is a habit of the language that the draft isn't in.
pub fn occurrences(draft: &str, mention: &Mention) -> Vec<Range<usize>> {
    let Some((measure, text)) = traced(draft, mention) else { return Vec::new() };
    let counters = match (mention.word, measure) {
        (Some(word), _) => vec![wherever(word)],
        (_, Measure::Length(_)) => Vec::new(),
        (_, Measure::Mark(mark)) => vec![mark.shape.into()],
        (_, Measure::Choice(choice)) => vec![choice.counter],
        (_, Measure::Words(group)) => group.members.to_vec(),
    };
    let mut spans: Vec<_> = counters.into_iter().flat_map(|counter| text.spans(counter)).collect();
    spans.sort_by_key(|span| (span.start, span.end));
    spans.dedup();
    spans
}

/// Where a draft had the chance to do what a mention names and didn't: what breaks a rule for it.
/// Only a habit with two sides, such as a space between Han and Latin, has such places.
pub fn omissions(draft: &str, mention: &Mention) -> Vec<Range<usize>> {
    match traced(draft, mention) {
        Some((Measure::Choice(choice), text)) => text.side(choice.counter, false),
        _ => Vec::new(),
    }
}

/// The safe fixes for the places that break a rule.
pub fn fixes(draft: &str, mention: &Mention, places: &[Range<usize>]) -> Vec<Fix> {
    let entry =
        [Writing::Zh, Writing::En].into_iter().find_map(|it| catalogue::find(it, &mention.key));
    let (Some(Measure::Choice(choice)), Some(takes)) =
        (entry.map(|it| &it.measure), mention.wanted)
    else {
        return Vec::new();
    };
    places.iter().filter_map(|place| fix::choice(draft, place, choice.counter, takes)).collect()
}

fn traced<'a>(draft: &'a str, mention: &Mention) -> Option<(&'static Measure, Traced<'a>)> {
    let writing = if mention.key.starts_with("zh:") { Writing::Zh } else { Writing::En };
    let entry = catalogue::find(writing, &mention.key)?;
    // A mark is named in both languages, and must not be found twice.
    let applies = mention.word.is_some() || writing_of(draft).unwrap_or(Writing::En) == writing;
    applies.then(|| (&entry.measure, Traced::new(writing, draft, &[draft])))
}

/// A banned word is banned in any place, unless only its place tells it from part of another word.
fn wherever(counter: Counter) -> Counter {
    match counter.meaning() {
        Some(Meaning::Word { word, .. }) if word.chars().count() > 1 => counter.anywhere(),
        _ => counter,
    }
}

impl Voice<'_> {
    /// How many times the usual rate this person uses a listed word, or a mark in any of its forms.
    /// `None` if it isn't counted, or if there is too little writing to tell.
    pub fn rate_of(&self, text: &str) -> Option<f64> {
        let text = text.trim();
        let counter = match Lexicon::of(self.writing).find(text) {
            Some(index) => Counter::word(self.writing, index, Place::Anywhere),
            None => mark_spelled(self.writing, text)?,
        };
        let reading = self.reading(counter);
        let telling = reading.messages >= 3 || reading.expected() >= 3.0 * reading.clumping;
        telling.then(|| reading.ratio())
    }
}

fn mark_spelled(writing: Writing, text: &str) -> Option<Counter> {
    let mut tally = Tally::new(writing);
    tally.add(text);
    let counts = tally.counts();
    let mut families =
        counts.entries().iter().filter_map(|count| match count.counter.meaning()? {
            Meaning::Form(form) => Some(form.family()),
            Meaning::Shape(Shape::Emoji) => Some(Shape::Emoji),
            _ => None,
        });
    let family = families.next().filter(|_| counts.seen(Shape::Units) == 0.0)?;
    families.all(|other| other == family).then(|| family.into())
}
