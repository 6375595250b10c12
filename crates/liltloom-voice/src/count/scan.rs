//! One pass over a line: its words, its marks, and the spacing between them.

use liltloom_text::script::{Writing, is_emoji, is_han};

use super::counter::Counter;
use super::form::{Form, MOODS, Stop};
use super::lexicon::{Class, Symbol, han, latin, role};
use super::marks::{self, Before, Pairs};
use super::passage::Passage;
use super::role::Role;
use super::shape::{Shape, Span};
use super::trail::addresses;
use super::word::{Word, is_abbreviation, is_letter, starts_with_listed_word};

/// Stands for removed code, a URL, a path or a secret.
pub(crate) const HOLE: char = '\u{FFFC}';

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Start,
    Han,
    Latin,
    Number,
    Mark(Form),
    Other,
}

pub(super) fn read(line: &str, passage: &mut Passage) {
    let mut scanner = Scanner { passage, last: Token::Start, spaces: 0, pairs: Pairs::default() };
    let mut rest = line;
    while let Some(c) = rest.chars().next() {
        if c.is_whitespace() {
            scanner.spaces += 1;
            rest = &rest[c.len_utf8()..];
            continue;
        }
        let first_sighting = scanner.passage.cells.sighted();
        let (token, length) = if is_han(c) {
            (Token::Han, scanner.han_run(rest))
        } else if is_letter(c) || c.is_ascii_digit() {
            scanner.word(c, rest)
        } else if is_emoji(c) {
            (Token::Other, scanner.emoji(c, rest))
        } else if c == HOLE {
            scanner.passage.hole();
            (Token::Other, c.len_utf8())
        } else {
            scanner.mark(c, rest)
        };
        scanner.passage.end_token(first_sighting, &rest[..length]);
        (scanner.last, scanner.spaces, rest) = (token, 0, &rest[length..]);
    }
}

struct Scanner<'a, 'b> {
    passage: &'a mut Passage<'b>,
    last: Token,
    /// Since the last token.
    spaces: usize,
    pairs: Pairs,
}

impl Scanner<'_, '_> {
    fn han_run(&mut self, rest: &str) -> usize {
        self.count_joint(Token::Han);
        let (mut length, mut simplified, mut traditional) = (0, 0, 0);
        let start = addresses(rest).start;
        for c in rest.chars().take_while(|&c| is_han(c)) {
            let found = han(c);
            self.passage.push(found.symbol(), start + length..start + length + c.len_utf8());
            simplified += usize::from(found.is_simplified());
            traditional += usize::from(found.is_traditional());
            length += c.len_utf8();
        }
        self.passage.cells.add_many(Shape::Variants, simplified + traditional);
        self.passage.cells.add_many(Shape::Traditional, traditional);
        length
    }

    fn word(&mut self, first: char, rest: &str) -> (Token, usize) {
        // Few words could be a face, and trying each face on each word would be slow.
        if matches!(
            rest.as_bytes(),
            [_, b'D' | b'_' | b'.', ..] | [b'x', b'd', ..] | [_, b'r' | b'A', b'z' | b'Q', ..]
        ) && let Some((face, length)) = marks::face(first, rest)
        {
            self.count_mark(face);
            return (Token::Mark(face), length);
        }
        let word = Word::starting(rest);
        let (text, after) = rest.split_at(word.length);
        // A lone capital is a name or a grade, as C is, and not short for "see".
        let is_initial = word.length == 1 && first.is_ascii_uppercase() && !"AIU".contains(first);
        let symbol = if is_initial { 0 } else { latin(word.packed) };
        let token = if first.is_ascii_digit() { Token::Number } else { Token::Latin };
        self.count_joint(token);
        if token == Token::Number {
            self.passage.cells.add(Shape::Numbers);
        } else {
            self.count_spelling(&word, text, symbol);
        }
        self.passage.push(symbol, addresses(text));
        self.passage.add_role(role(symbol, text));
        let own_dot = after.strip_prefix('.').is_some_and(|after| is_abbreviation(text, after));
        (token, word.length + usize::from(own_dot))
    }

    fn count_spelling(&mut self, word: &Word, text: &str, symbol: Symbol) {
        let (opens_sentence, lexicon) = (self.passage.is_between_sentences(), self.passage.lexicon);
        if let Some(apostrophe) = word.apostrophe {
            self.passage.add_form(apostrophe);
        }
        let (cells, letters) = (&mut *self.passage.cells, word.lower + word.upper);
        cells.add_chance(Shape::LowerWords, word.upper == 0);
        cells.add_length(Span::Word, letters);
        if word.lower == 0 && letters > 1 {
            cells.add(Shape::UpperWords);
            let class = lexicon.spelled(&[symbol]).map(|index| lexicon.classes[index]);
            cells.add_many(Shape::Shouted, usize::from(class == Some(Class::Stressed)));
        }
        if cells.writing == Writing::Zh {
            return;
        }
        cells.add_many(Shape::Hyphens, usize::from(word.hyphenated));
        cells.add_many(Shape::LongWords, usize::from(letters >= 8 && word.upper == 0));
        if word.packed.stretched && word.lower > 3 && text.bytes().all(|b| b.is_ascii_alphabetic())
        {
            cells.add(Shape::Stretched);
        }
        let lower = text.starts_with(char::is_lowercase);
        if opens_sentence && !matches!(self.last, Token::Mark(form) if is_loose(form)) {
            cells.add_chance(Shape::LowerInitials, lower);
        }
        if let [b'i' | b'I'] | [b'i' | b'I', b'\'' | 0xE2, ..] = text.as_bytes() {
            cells.add_chance(Shape::LowerI, lower);
        }
    }

    /// The spacing between the last token and a word.
    fn count_joint(&mut self, next: Token) {
        use Form::*;
        let (cells, spaced) = (&mut *self.passage.cells, self.spaces > 0);
        match (self.last, next) {
            (Token::Han, Token::Han) => {
                cells.add(Shape::HanGaps);
                self.passage.stop(Stop::Space);
            }
            (Token::Han, Token::Latin) | (Token::Latin, Token::Han) => {
                cells.add_chance(Shape::LatinSpaced, spaced);
            }
            (Token::Han, Token::Number) | (Token::Number, Token::Han) => {
                cells.add_chance(Shape::DigitSpaced, spaced);
            }
            (Token::Mark(Comma), _) => cells.add_chance(Shape::CommaTight, !spaced),
            (Token::Mark(Period | Exclamation | Question), _) => {
                cells.add_chance(Shape::StopTight, !spaced);
                cells.add_many(Shape::StopDouble, usize::from(self.spaces > 1));
            }
            (Token::Mark(WideComma | WidePeriod | WideExclamation | WideQuestion), _) => {
                cells.add_chance(Shape::WideSpaced, spaced);
            }
            _ => {}
        }
    }

    /// Takes a whole sequence, so that a family of four is one emoji.
    fn emoji(&mut self, first: char, rest: &str) -> usize {
        self.passage.cells.add(Shape::Emoji);
        if let Some(index) = MOODS.iter().position(|&mood| mood == first) {
            self.passage.cells.add(Counter::emoji(index));
        }
        self.passage.stop(Stop::Face);
        let mut joined = true;
        let belongs = |c: char| {
            let modifies = matches!(c, '\u{200D}' | '\u{FE0F}' | '\u{1F3FB}'..='\u{1F3FF}');
            std::mem::replace(&mut joined, c == '\u{200D}') && is_emoji(c) || modifies
        };
        rest.len() - rest.trim_start_matches(belongs).len()
    }

    fn mark(&mut self, c: char, rest: &str) -> (Token, usize) {
        let before = Before {
            gap: self.spaces > 0 || self.last == Token::Start,
            digit: self.last == Token::Number,
            latin: self.last == Token::Latin,
        };
        match marks::mark(c, rest, before, &mut self.pairs) {
            // The dot of ".NET" or ".5".
            (Some(Form::Period), length)
                if (before.gap || self.last == Token::Han)
                    && rest[length..].starts_with(|next: char| next.is_ascii_alphanumeric())
                    && !starts_with_listed_word(&rest[length..]) =>
            {
                (Token::Other, length)
            }
            (Some(form), length) => {
                self.count_mark(form);
                (Token::Mark(form), length)
            }
            (None, length) => (Token::Other, length),
        }
    }

    fn count_mark(&mut self, form: Form) {
        use Shape::{Colons, Commas, Exclamations, Periods, Questions, Semicolons};
        self.passage.add_form(form);
        let cells = &mut *self.passage.cells;
        if matches!(
            form.family(),
            Commas | Periods | Exclamations | Questions | Colons | Semicolons
        ) {
            if self.last == Token::Han {
                cells.add_chance(Shape::NarrowStops, form.glyph().is_ascii());
            }
            if matches!(self.last, Token::Han | Token::Latin) {
                cells.add_chance(Shape::MarkSpaced, self.spaces > 0);
            }
        } else if form.family() == Shape::Repeats {
            // Or someone who only ever writes "!!" would be told to use no exclamation marks.
            cells.add(if form.glyph().starts_with(['!', '！']) {
                Exclamations
            } else {
                Questions
            });
        }
        self.passage.add_role(match form.stop() {
            Some(Stop::Comma) => Role::Comma,
            Some(stop) if stop.ends_sentence() => Role::End,
            _ => Role::Mark,
        });
        match form.stop() {
            Some(stop) => self.passage.stop(stop),
            None => self.passage.separate(),
        }
    }
}

/// Marks after which even a careful writer may go on in lower case.
fn is_loose(form: Form) -> bool {
    matches!(form.family(), Shape::Ellipses | Shape::Emoticons | Shape::Tildes)
}
