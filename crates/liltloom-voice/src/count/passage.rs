//! Clauses, sentences and paragraphs as they close, and the listed words inside them.

use std::ops::Range;

use liltloom_text::script::Writing;

use super::counter::{After, Counter, Place};
use super::form::{Form, Stop};
use super::lexicon::{Class, Lexicon, Symbol, latin};
use super::packed::Packed;
use super::role::Role;
use super::shape::{Shape, Span};
use super::tally::Cells;
use super::trail::addresses;

/// How much of a stretch has been read: its units, and its closed parts.
#[derive(Default, Clone, Copy)]
struct Open {
    units: usize,
    parts: usize,
    /// Its place, when a trail is kept.
    start: usize,
    end: usize,
}

impl Open {
    fn take_in(&mut self, part: Open) {
        self.start = if self.parts == 0 { part.start } else { self.start };
        self.end = part.end;
        self.units += part.units;
        self.parts += 1;
    }
}

pub(super) struct Passage<'a> {
    pub(super) cells: &'a mut Cells,
    pub(super) lexicon: &'static Lexicon,
    symbols: &'a mut Vec<Symbol>,
    clause: Open,
    sentence: Open,
    paragraph: Open,
    message: Open,
    /// The last two clauses, latest first: what ended them, and their lengths.
    before: [(Stop, usize); 2],
    /// How the paragraph would end if it ended here; `None` after something removed.
    ending: Option<Stop>,
    last_role: Role,
}

impl<'a> Passage<'a> {
    pub(super) fn new(cells: &'a mut Cells, symbols: &'a mut Vec<Symbol>) -> Self {
        let (lexicon, open) = (Lexicon::of(cells.writing), Open::default());
        Passage {
            cells,
            lexicon,
            symbols,
            clause: open,
            sentence: open,
            paragraph: open,
            message: open,
            before: [(Stop::Bare, 0); 2],
            ending: None,
            last_role: Role::End,
        }
    }

    pub(super) fn is_between_sentences(&self) -> bool {
        self.symbols.is_empty() && self.sentence.parts == 0
    }

    #[inline]
    pub(super) fn push(&mut self, symbol: Symbol, place: Range<usize>) {
        self.push_placed(symbol, place);
        self.clause.units += 1;
        self.ending = Some(Stop::Bare);
    }

    #[inline]
    fn push_placed(&mut self, symbol: Symbol, place: Range<usize>) {
        self.symbols.push(symbol);
        if let Some(trail) = &mut self.cells.trail {
            trail.symbols.push(place);
        }
    }

    /// Gives a token's place to what was sighted while reading it.
    #[inline]
    pub(super) fn end_token(&mut self, first_sighting: usize, token: &str) {
        if let Some(trail) = &mut self.cells.trail {
            trail.token = addresses(token);
            trail.place(first_sighting, addresses(token));
        }
    }

    /// Chinese gains nothing from pairs, so only English has them.
    #[inline]
    pub(super) fn add_role(&mut self, role: Role) {
        if self.cells.writing == Writing::En {
            self.cells.add_pair(std::mem::replace(&mut self.last_role, role), role);
        }
    }

    /// Keeps the words on either side from joining into a phrase.
    pub(super) fn separate(&mut self) {
        if !self.symbols.is_empty() {
            self.push_placed(0, 0..0);
        }
    }

    pub(super) fn hole(&mut self) {
        self.push_placed(0, 0..0);
        self.ending = None;
    }

    pub(super) fn add_form(&mut self, form: Form) {
        self.cells.add(form.family());
        self.cells.add(Counter::form(form));
    }

    pub(super) fn stop(&mut self, stop: Stop) {
        self.end_clause(stop);
        self.ending = Some(stop);
    }

    pub(super) fn end_line(&mut self) {
        self.end_clause(Stop::Bare);
    }

    fn end_clause(&mut self, stop: Stop) {
        let mut clause = std::mem::take(&mut self.clause);
        let first = self.cells.sighted();
        if clause.units > 0 {
            Range { start: clause.start, end: clause.end } =
                self.cells.covering(0..self.symbols.len());
            self.count_words(stop);
            if self.cells.writing == Writing::En {
                self.count_series();
            }
            self.cells.add(Shape::Clauses);
            self.cells.add_many(Shape::Units, clause.units);
            self.cells.add_length(Span::Clause, clause.units);
            self.cells.add(Counter::sequence(self.before[0].0, stop));
            self.before = [(stop, clause.units), self.before[0]];
            self.cells.place(first, clause.start..clause.end);
            self.sentence.take_in(clause);
        }
        self.symbols.clear();
        if let Some(trail) = &mut self.cells.trail {
            trail.symbols.clear();
        }
        if stop.ends_sentence() && self.sentence.parts > 0 {
            let sentence = std::mem::take(&mut self.sentence);
            self.cells.add(Shape::Sentences);
            self.cells.add_length(Span::Sentence, sentence.units);
            self.cells.add_length(Span::ClausesInSentence, sentence.parts);
            self.cells.place(first, sentence.start..sentence.end);
            self.paragraph.take_in(sentence);
        }
    }

    /// False if the paragraph had no words.
    pub(super) fn end_paragraph(&mut self, ends_in_prose: bool) -> bool {
        self.end_line();
        let (paragraph, ending) = (std::mem::take(&mut self.paragraph), self.ending.take());
        if paragraph.parts == 0 {
            return false;
        }
        let first = self.cells.sighted();
        self.cells.add_chance(Shape::LoneSentences, paragraph.parts == 1);
        self.cells.add_length(Span::Paragraph, paragraph.units);
        self.cells.add_length(Span::SentencesInParagraph, paragraph.parts);
        self.cells.place(first, paragraph.start..paragraph.end);
        if let Some(ending) = ending.filter(|_| ends_in_prose) {
            self.cells.add(Shape::Endings);
            self.cells.add(Counter::stop(After::Paragraph, ending));
            if let Some(trail) = &mut self.cells.trail {
                // A run of Han is one token, of which only the end is meant.
                let end = trail.token.end;
                trail.place(
                    first,
                    if ending == Stop::Bare { end - 1..end } else { trail.token.clone() },
                );
            }
        }
        self.message.take_in(paragraph);
        true
    }

    pub(super) fn end_message(self) {
        if self.message.parts > 0 {
            self.cells.add_length(Span::Message, self.message.units);
            self.cells.add_many(Shape::SeveralParagraphs, usize::from(self.message.parts > 1));
        }
    }

    fn count_words(&mut self, stop: Stop) {
        let (symbols, lexicon) = (std::mem::take(self.symbols), self.lexicon);
        let chinese = self.cells.writing == Writing::Zh;
        let mut at = 0;
        while at < symbols.len() {
            let rest = &symbols[at..];
            let (mut length, mut longest) = (1, None);
            lexicon.prefixes(rest, |found, word| (length, longest) = (found, word));
            match longest {
                None => {}
                Some(word) if chinese => {
                    // 哈哈哈哈哈 is one laugh.
                    while length > 1 && rest[length - 2..].starts_with(&[rest[length - 1]; 3]) {
                        length += 1;
                    }
                    self.count_word(word, at..at + length, (length == rest.len()).then_some(stop));
                }
                Some(word) if length == 1 => {
                    self.count_word(word, at..at + 1, (rest.len() == 1).then_some(stop));
                }
                // English words stay words inside a phrase: "I think" is also an "I".
                Some(_) => {
                    length = 1;
                    lexicon.prefixes(rest, |found, word| {
                        if let Some(word) = word {
                            self.count_word(
                                word,
                                at..at + found,
                                (found == rest.len()).then_some(stop),
                            );
                        }
                    });
                }
            }
            at += length;
        }
        *self.symbols = symbols;
    }

    #[inline(always)]
    fn count_word(&mut self, word: usize, symbols: Range<usize>, ends: Option<Stop>) {
        let (cells, class) = (&mut *self.cells, self.lexicon.classes[word]);
        let (opens, first) = (symbols.start == 0, cells.sighted());
        cells.add_word(word, Place::Anywhere);
        if opens {
            cells.add_word(word, Place::OpensClause);
            if self.sentence.parts == 0 {
                cells.add_word(word, Place::OpensSentence);
                if self.paragraph.parts + self.message.parts == 0 {
                    cells.add_word(word, Place::OpensMessage);
                }
            }
        }
        if let Some(stop) = ends {
            cells.add_word(word, Place::EndsClause);
            if stop.ends_sentence() {
                cells.add_word(word, Place::EndsSentence);
            }
            if class == Class::Particle {
                cells.add(Shape::ParticleStops);
                cells.add(Counter::stop(After::Particle, stop));
            }
            if opens {
                cells.add(Shape::LoneWordStops);
                cells.add(Counter::stop(After::LoneWord, stop));
            }
        }
        match class {
            Class::Plain | Class::Stressed | Class::Particle => {}
            Class::Uncontracted => cells.add(Shape::Contractible),
            Class::Contracted | Class::Unmarked => {
                cells.add(Shape::Contractible);
                cells.add_chance(Shape::Unmarked, class == Class::Unmarked);
            }
            Class::British | Class::American => {
                cells.add_chance(Shape::British, class == Class::British);
            }
        }
        cells.place(first, cells.covering(symbols));
    }

    /// "red, green, and blue" or "red, green and blue". Items must be short and follow a clause
    /// of some length, or "However, Tom and I" would pass for a series.
    fn count_series(&mut self) {
        let [(Stop::Comma, last), (earlier_stop, earlier)] = self.before else { return };
        let joiners = ["and", "or"].map(|word| latin(Packed::of(word)));
        let in_series = earlier_stop == Stop::Comma && last <= 2 && earlier + last > 2;
        match self.symbols.iter().take(3).position(|symbol| joiners.contains(symbol)) {
            Some(0) if in_series => self.cells.add_chance(Shape::SerialCommas, true),
            Some(1) if in_series || last > 3 => self.cells.add_chance(Shape::SerialCommas, false),
            _ => {}
        }
    }
}
