//! Word lists that are searched in one pass and cost nothing to start.
//!
//! A hook process lives for one prompt, so the tables are built by the compiler.

use std::ops::Range;

const BUCKETS: usize = 2048;
const MAX_PHRASES: usize = 255;

/// Phrases separated by `|`, matched in any ASCII case and never inside an English word.
/// The humps of `camelCase` count as word edges.
pub(crate) struct Lexicon {
    phrases: &'static [u8],
    /// The number of the last phrase in each bucket, counting from 1.
    heads: [u8; BUCKETS],
    entries: [Entry; MAX_PHRASES],
}

#[derive(Clone, Copy)]
struct Entry {
    start: u16,
    end: u16,
    next: u8,
}

impl Lexicon {
    pub(crate) const fn new(phrases: &'static str) -> Self {
        let phrases = phrases.as_bytes();
        let mut heads = [0; BUCKETS];
        let mut entries = [Entry { start: 0, end: 0, next: 0 }; MAX_PHRASES];
        let (mut start, mut end, mut count) = (0, 0, 0);
        while end <= phrases.len() {
            if end == phrases.len() || phrases[end] == b'|' {
                assert!(start < end, "empty phrase");
                let bucket = bucket(phrases, start);
                entries[count] =
                    Entry { start: start as u16, end: end as u16, next: heads[bucket] };
                count += 1;
                heads[bucket] = count as u8;
                start = end + 1;
            }
            end += 1;
        }
        Self { phrases, heads, entries }
    }

    /// The end of the longest phrase that starts at byte `at`, in the chain from phrase `number`.
    fn end_of_match(&self, text: &[u8], at: usize, mut number: u8) -> Option<usize> {
        let mut longest = None;
        while number > 0 {
            let entry = self.entries[usize::from(number) - 1];
            let (start, end) = (usize::from(entry.start), usize::from(entry.end));
            let found_end = at + end - start;
            if text
                .get(found_end - 1)
                .is_some_and(|last| last | 0x20 == self.phrases[end - 1] | 0x20)
                && text[at..found_end].eq_ignore_ascii_case(&self.phrases[start..end])
                && !inside_word(text, found_end)
            {
                longest = longest.max(Some(found_end));
            }
            number = entry.next;
        }
        longest
    }

    fn find_from(&self, text: &[u8], mut at: usize) -> Option<Range<usize>> {
        while at < text.len() {
            // Han text spends its time in this loop.
            while let [a @ 0xE0..=0xEF, b, c, ..] = text[at..]
                && self.heads[hash(wide_key(a, b, c))] == 0
            {
                at += 3;
            }
            let first = *text.get(at)?;
            let number = self.heads[bucket(text, at)];
            if number > 0
                && let Some(end) = self.end_of_match(text, at, number)
            {
                return Some(at..end);
            }
            at += (first.leading_ones() as usize).max(1);
            while inside_word(text, at) {
                at += 1;
            }
        }
        None
    }

    pub(crate) fn find_all<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let text = text.as_bytes();
        std::iter::successors(self.find_from(text, 0), |last| self.find_from(text, last.end))
    }

    pub(crate) fn occurs_in(&self, text: &str) -> bool {
        self.find_from(text.as_bytes(), 0).is_some()
    }

    pub(crate) fn count(&self, text: &str) -> usize {
        self.find_all(text).count()
    }

    /// What follows the phrase that `text` starts with.
    pub(crate) fn strip<'a>(&self, text: &'a str) -> Option<&'a str> {
        if text.is_empty() {
            return None;
        }
        let bytes = text.as_bytes();
        self.end_of_match(bytes, 0, self.heads[bucket(bytes, 0)]).map(|end| &text[end..])
    }

    pub(crate) fn starts(&self, text: &str) -> bool {
        self.strip(text).is_some()
    }

    pub(crate) fn ends(&self, text: &str) -> bool {
        self.find_all(text).last().is_some_and(|found| found.end == text.len())
    }

    pub(crate) fn has(&self, word: &str) -> bool {
        self.strip(word) == Some("")
    }
}

#[inline]
const fn inside_word(text: &[u8], at: usize) -> bool {
    at < text.len()
        && text[at].is_ascii_alphabetic()
        && text[at - 1].is_ascii_alphabetic()
        && !(text[at - 1].is_ascii_lowercase() && text[at].is_ascii_uppercase())
}

/// Hashes the first character, or the first three letters of a word.
#[inline]
const fn bucket(text: &[u8], at: usize) -> usize {
    let mut key = text[at] as u32 | 0x20;
    if text[at] >= 0xE0 {
        key = wide_key(text[at], text[at + 1], text[at + 2]);
    } else if inside_word(text, at + 1) {
        key = key << 8 | text[at + 1] as u32 | 0x20;
        if inside_word(text, at + 2) {
            key = key << 8 | text[at + 2] as u32 | 0x20;
        }
    }
    hash(key)
}

const fn wide_key(a: u8, b: u8, c: u8) -> u32 {
    u32::from_le_bytes([a, b, c, 0])
}

const fn hash(key: u32) -> usize {
    (key.wrapping_mul(0x9E37_79B1) >> (32 - BUCKETS.ilog2())) as usize
}

/// The first byte at or after `from` that is wanted. Whole blocks are tested without branching,
/// which the compiler turns into vector instructions.
#[inline]
pub(crate) fn find_byte(text: &str, from: usize, wanted: impl Fn(u8) -> bool) -> Option<usize> {
    let rest = &text.as_bytes()[from..];
    let unwanted = |block: &&[u8; 16]| !block.iter().fold(false, |any, &b| any | wanted(b));
    let skipped = 16 * rest.as_chunks().0.iter().take_while(unwanted).count();
    rest[skipped..].iter().position(|&b| wanted(b)).map(|at| from + skipped + at)
}

/// At most the first `bytes` of a text. Cues sit at the ends of a line, and bounded looks keep
/// the work linear.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// At most the last `bytes` of a text.
pub(crate) fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

#[cfg(test)]
mod tests {
    use super::*;

    static WORDS: Lexicon = Lexicon::new("key|api key|i|密码|密码学|?");

    fn found(text: &str) -> Vec<&str> {
        WORDS.find_all(text).map(|range| &text[range]).collect()
    }

    #[test]
    fn english_matches_whole_words_in_any_case() {
        assert_eq!(found("I lost the monkey keys, API Key too?"), ["I", "API Key", "?"]);
        assert_eq!(found("signingKey DB_KEY"), ["Key", "KEY"]);
    }

    #[test]
    fn chinese_matches_anywhere_and_prefers_the_longest() {
        assert_eq!(found("学密码学忘了密码和key"), ["密码学", "密码", "key"]);
    }
}
