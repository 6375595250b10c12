//! Where a Latin word or a number ends.

use super::form::Form;
use super::lexicon::latin;
use super::packed::Packed;

pub(super) fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'À'..='ɏ') && c.is_alphabetic()
}

/// A Latin word or a number, with what holds it together: don't, well-known, 3.14, e.g.
#[derive(Default)]
pub(super) struct Word {
    pub(super) packed: Packed,
    pub(super) length: usize,
    pub(super) lower: usize,
    pub(super) upper: usize,
    pub(super) hyphenated: bool,
    pub(super) apostrophe: Option<Form>,
}

impl Word {
    pub(super) fn starting(text: &str) -> Word {
        let (mut word, bytes) = (Word::default(), text.as_bytes());
        while let Some(&byte) = bytes.get(word.length) {
            if byte.is_ascii_alphanumeric() {
                word.lower += usize::from(byte.is_ascii_lowercase());
                word.upper += usize::from(byte.is_ascii_uppercase());
                word.packed.push(byte);
                word.length += 1;
            } else if byte == b' ' || !word.take_joiner(text) {
                break;
            }
        }
        word
    }

    fn take_joiner(&mut self, text: &str) -> bool {
        let mut chars = text[self.length..].chars();
        let Some(c) = chars.next() else { return false };
        let after = chars.as_str();
        let letter_follows = after.starts_with(|next: char| next.is_ascii_alphabetic());
        let digit_follows = after.starts_with(|next: char| next.is_ascii_digit());
        let after_digit = text[..self.length].ends_with(|last: char| last.is_ascii_digit());
        match c {
            '\'' if letter_follows => self.apostrophe = Some(Form::Apostrophe),
            '’' if letter_follows => self.apostrophe = Some(Form::CurlyApostrophe),
            '-' if letter_follows || digit_follows => self.hyphenated |= letter_follows,
            '_' if letter_follows || digit_follows => {}
            '.' | ',' | ':' if after_digit && digit_follows => {}
            '.' if letter_follows && !starts_with_listed_word(after) => {}
            _ if is_letter(c) => self.lower += 1,
            _ => return false,
        }
        self.packed.push(if c == '’' { b'\'' } else { c as u8 });
        self.length += c.len_utf8();
        true
    }
}

/// Tells a full stop typed without its space, "late.but", from a name such as "node.js".
pub(super) fn starts_with_listed_word(text: &str) -> bool {
    let length = text.bytes().take(17).take_while(u8::is_ascii_alphabetic).count();
    let word = &text[..length];
    (length > 1 || matches!(word, "i" | "I" | "u" | "U")) && latin(Packed::of(word)) != 0
}

/// Whether the dot after this word belongs to it.
pub(super) fn is_abbreviation(word: &str, after_dot: &str) -> bool {
    let any_of = |words: &[&str]| words.iter().any(|listed| listed.eq_ignore_ascii_case(word));
    let goes_on = || after_dot.trim_start().starts_with(|c: char| c.is_lowercase() || c == ',');
    !after_dot.starts_with('.')
        && (any_of(&["e.g", "i.e", "vs", "mr", "mrs", "dr", "prof", "cf"])
            || any_of(&["etc", "a.m", "p.m"]) && goes_on())
}
