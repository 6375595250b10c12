//! Reading full-width letters and digits as ASCII, so that each pattern is written once.

use std::borrow::Cow;
use std::ops::Range;

pub(super) struct Narrowed<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) has_ascii_words: bool,
    /// Where in `text` the narrowed characters are. Each was two bytes longer.
    narrowed_at: Vec<usize>,
}

impl<'a> Narrowed<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        let (mut ascii, mut wide) = (false, false);
        let bytes = source.as_bytes();
        for byte in bytes {
            ascii |= byte.is_ascii_alphanumeric();
        }
        // Compared as bytes, without branches, because this runs over every message.
        for ((&a, &b), &c) in
            bytes.iter().zip(bytes.get(1..).unwrap_or(&[])).zip(bytes.get(2..).unwrap_or(&[]))
        {
            let digit_or_capital = (b == 0xBC) & ((c.wrapping_sub(0x90) < 10) | (c > 0xA0));
            wide |= (a == 0xEF) & (digit_or_capital | ((b == 0xBD) & (c < 0x9B)));
        }
        if !wide {
            return Self { text: source.into(), has_ascii_words: ascii, narrowed_at: Vec::new() };
        }
        let (mut text, mut narrowed_at) = (String::with_capacity(source.len()), Vec::new());
        for c in source.chars() {
            let ascii = narrow(c);
            narrowed_at.extend(ascii.map(|_| text.len()));
            text.push(ascii.unwrap_or(c));
        }
        Self { text: text.into(), has_ascii_words: true, narrowed_at }
    }

    /// The same span in the text as it was typed.
    pub(super) fn source(&self, span: Range<usize>) -> Range<usize> {
        let widen = |at: usize| at + 2 * self.narrowed_at.partition_point(|&before| before < at);
        widen(span.start)..widen(span.end)
    }
}

/// The marks of a Chinese sentence stay wide: they show where a value ends.
fn narrow(c: char) -> Option<char> {
    match c {
        '，' | '！' | '？' | '；' | '：' | '（' | '）' | '～' => None,
        '\u{3000}' => Some(' '),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0),
        _ => None,
    }
}
