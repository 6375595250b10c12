//! Where two versions of a text differ, by Han character, word and mark.

use std::collections::HashSet;
use std::ops::Range;

use liltloom_text::script::is_han;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::fold::{fold, folded, is_letter, is_stop, length};

/// Only so much of each text is compared, which bounds the diff's work.
const MAX_TOKENS: usize = 4000;
/// The share of the shorter text's pairs of words that the longer one must have.
const MIN_SHARED_PAIRS: f32 = 0.3;
/// In a paragraph, a rewrite breaks most pairs, so single words are compared.
const SHORT_WORDS: usize = 150;
const MIN_SHARED_WORDS: f32 = 0.5;

/// Byte ranges of a difference. Either may be empty.
pub(super) struct Hunk {
    pub(super) before: Range<usize>,
    pub(super) after: Range<usize>,
}

fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|c: char| !c.is_whitespace())?;
        let rest = &text[start..];
        let first = rest.chars().next()?;
        let ends = |&(at, c): &(usize, char)| {
            let joins = || {
                matches!(fold(c), '\'' | '-') && rest[at + c.len_utf8()..].starts_with(is_letter)
            };
            at > 0 && !(is_letter(first) && (is_letter(c) || joins()))
        };
        at = start + rest.char_indices().find(ends).map_or(rest.len(), |end| end.0);
        Some(start..at)
    })
}

/// Whether one text is plausibly an edit of the other.
pub fn related(before: &str, after: &str) -> bool {
    let [before, after] = [before, after].map(folded);
    let [old, new] = [&before, &after].map(|text| {
        let words = tokens(text).map(|span| &text[span]);
        words.filter(|word| word.starts_with(char::is_alphanumeric)).collect::<Vec<_>>()
    });
    let (short, long) = if old.len() < new.len() { (old, new) } else { (new, old) };
    let shared = |width: usize| {
        let [short, long] = [&short, &long].map(|it| it.windows(width).collect::<HashSet<_>>());
        (short.intersection(&long).count() as f32, short.len() as f32, long.len() as f32)
    };
    let (pairs, fewer, more) = shared(2);
    // A long text holds some pairs of any short one.
    let needed = (MIN_SHARED_PAIRS * fewer).max(0.08 * more).max(2.0).min(0.9 * fewer);
    pairs > 0.0 && pairs >= needed
        || long.len() <= SHORT_WORDS && {
            let (words, fewer, more) = shared(1);
            words > 0.0 && words >= (MIN_SHARED_WORDS * fewer).max(0.12 * more)
        }
}

/// The part of a text that is diffed.
pub(super) fn head(text: &str) -> &str {
    tokens(text).nth(MAX_TOKENS).map_or(text, |next| &text[..next.start])
}

pub(super) fn hunks(before: &str, after: &str) -> Vec<Hunk> {
    let [(old_spans, old), (new_spans, new)] = [before, after].map(|text| {
        let spans: Vec<Range<usize>> = tokens(text).collect();
        let words: Vec<String> = spans.iter().map(|span| folded(&text[span.clone()])).collect();
        (spans, words)
    });
    let mut merged: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    for op in capture_diff_slices(Algorithm::Myers, &old, &new) {
        if matches!(op, DiffOp::Equal { .. }) {
            continue;
        }
        let (from, to) = (op.old_range(), op.new_range());
        // One Han character in common is more often chance than a word.
        let is_chance =
            |gap: &[String]| gap.len() < 2 && gap.iter().all(|it| it.starts_with(is_han));
        match merged.last_mut() {
            Some(last) if old.get(last.0.end..from.start).is_some_and(is_chance) => {
                (last.0.end, last.1.end) = (from.end, to.end.max(last.1.end));
            }
            _ => merged.push((from, to)),
        }
    }
    let bytes = |spans: &[Range<usize>], tokens: Range<usize>, end: usize| {
        let start = spans.get(tokens.start).map_or(end, |span| span.start);
        start..spans[tokens].last().map_or(start, |span| span.end)
    };
    let hunk = |(from, to)| Hunk {
        before: bytes(&old_spans, from, before.len()),
        after: bytes(&new_spans, to, after.len()),
    };
    merged.into_iter().map(hunk).collect()
}

/// Both texts without the passages that were cut or added whole, whose marks went with them.
pub(super) fn reworded(before: &str, after: &str, hunks: &[Hunk]) -> [String; 2] {
    const MIN_PASSAGE_WORDS: usize = 4;
    let (mut old, mut new) = (before.to_owned(), after.to_owned());
    let is_passage = |text: &str| {
        length(text) >= MIN_PASSAGE_WORDS || length(text) > 0 && text.ends_with(is_stop)
    };
    // With the space after it, which would otherwise double the one before.
    let cut = |text: &mut String, span: &Range<usize>| {
        let end = span.end + usize::from(text[span.end..].starts_with(' '));
        text.replace_range(span.start..end, "");
    };
    for hunk in hunks.iter().rev() {
        let (from, to) = (&before[hunk.before.clone()], &after[hunk.after.clone()]);
        if is_passage(from) && length(to) == 0 && !from.starts_with('#') {
            cut(&mut old, &hunk.before);
        } else if is_passage(to) && length(from) == 0 && !to.starts_with('#') {
            cut(&mut new, &hunk.after);
        }
    }
    [old, new]
}
