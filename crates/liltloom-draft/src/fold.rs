//! Comparing text regardless of case, apostrophe style and Chinese script.

use liltloom_text::script::is_han;

static SIMPLIFIED: [u16; 0x5200] = include!(concat!(env!("OUT_DIR"), "/simplified.rs"));

/// Unlike `script::simplified`, this covers any character, since a user may ban any word.
#[inline]
pub(crate) fn fold(c: char) -> char {
    if c.is_ascii() {
        return c.to_ascii_lowercase();
    }
    match SIMPLIFIED.get((c as usize).wrapping_sub(0x4E00)) {
        Some(&code) => char::from_u32(code.into()).unwrap_or(c),
        None if c == '’' => '\'',
        None if c > '\u{2000}' => c,
        None => c.to_lowercase().next().unwrap_or(c),
    }
}

pub(crate) fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

pub(crate) fn is_traditional(text: &str) -> bool {
    let han = || text.chars().filter(|&c| is_han(c));
    // Simplified text has these two as well.
    let marked = han().filter(|&c| fold(c) != c && !matches!(c, '著' | '乾')).count();
    marked * 20 > han().count()
}

/// Part of a word in a script that spaces its words.
#[inline]
pub(crate) fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || !c.is_ascii() && c < '\u{2000}' && c.is_alphabetic()
}

pub(crate) fn splits_word(text: &str, at: usize) -> bool {
    text[at..].starts_with(is_letter) && text[..at].ends_with(is_letter)
}

/// Han characters and words.
pub(crate) fn length(text: &str) -> usize {
    let words = text.split(|c| !is_letter(c) && fold(c) != '\'').filter(|word| !word.is_empty());
    words.count() + text.chars().filter(|&c| is_han(c)).count()
}

/// Where `phrase` ends, if it stands at `at` as whole words. A space matches any run of spaces.
pub(crate) fn phrase_at(text: &str, at: usize, phrase: &str) -> Option<usize> {
    let mut rest = &text[at..];
    for expected in phrase.chars().map(fold) {
        rest = match expected {
            ' ' => rest.strip_prefix(char::is_whitespace)?.trim_start(),
            _ => rest.strip_prefix(|c| fold(c) == expected)?,
        };
    }
    let end = text.len() - rest.len();
    (end > at && !splits_word(text, at) && !splits_word(text, end)).then_some(end)
}

/// Where `phrase` ends, if it comes soon after `from` and in the same sentence.
pub(crate) fn phrase_after(text: &str, from: usize, phrase: &str) -> Option<usize> {
    const REACH_BYTES: usize = 90;
    let near = text[from..].char_indices().take_while(|&(at, c)| at < REACH_BYTES && !is_stop(c));
    near.skip(1).find_map(|(at, _)| phrase_at(text, from + at, phrase))
}

pub(crate) fn is_stop(c: char) -> bool {
    matches!(c, '。' | '！' | '？' | '.' | '!' | '?' | '\n')
}

pub(crate) fn is_pause(c: char) -> bool {
    matches!(c, '，' | ',' | '；' | ';' | '：' | ':' | '、' | '—')
}
