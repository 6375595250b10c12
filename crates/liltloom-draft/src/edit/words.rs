//! Words that an edit took out or swapped.

use std::ops::Range;

use liltloom_text::script::is_han;

use super::diff::Hunk;
use crate::cliche::sightings;
use crate::fold::{folded, is_letter, is_pause, is_stop, length};
use crate::phrases::Phrases;
use crate::preference::{may_keep, word_group};

static CONTENT: Phrases = include!(concat!(env!("OUT_DIR"), "/content.rs"));

/// Common surnames that rarely start another word.
const SURNAMES: &str = "王李张刘陈杨黄赵吴周徐孙朱胡郭罗郑梁宋唐韩冯邓曹彭肖董袁潘蔡蒋杜苏魏吕丁沈姚卢姜崔谭廖贾邹孟秦邱侯薛";
/// Groups whose members differ in meaning, so that a swap within one changes what is said.
const MEANINGFUL: [&str; 19] = [
    "self",
    "we",
    "you",
    "this",
    "here",
    "must",
    "negation",
    "scope",
    "order",
    "everyday",
    "now",
    "often",
    "sequence",
    "quantifier",
    "judge",
    "opener",
    "plain-verb",
    "time",
    "formal",
];

/// What a hunk took out, and what it put in, which may be nothing.
pub(super) struct Swap<'a> {
    pub(super) from: &'a str,
    pub(super) to: &'a str,
}

/// Two listed words with the same job. They may share characters that the diff left outside the
/// hunk, as 例如 and 比如 do.
pub(super) fn listed_swap<'a>(before: &'a str, after: &'a str, hunk: &Hunk) -> Option<Swap<'a>> {
    let (old, new) = (core(before, &hunk.before), core(after, &hunk.after));
    if length(&before[old.clone()]).max(length(&after[new.clone()])) > 5 {
        return None;
    }
    let margins = [(1, 1), (0, 2), (2, 0), (0, 1), (1, 0), (0, 0)];
    margins.into_iter().find_map(|margin| {
        let (from, to) = (widened(before, &old, margin)?, widened(after, &new, margin)?);
        let group = word_group(from)?;
        let is_address = folded(&format!("{from}{to}")).chars().all(|c| matches!(c, '你' | '您'));
        let is_free = is_address || !MEANINGFUL.contains(&group.rsplit(':').next()?);
        (is_free && folded(from) != folded(to) && word_group(to)? == group)
            .then_some(Swap { from, to })
    })
}

/// A short word that is gone from the whole text, and that looks like wording rather than a fact.
pub(super) fn other_swap<'a>(before: &'a str, after: &'a str, hunk: &Hunk) -> Option<Swap<'a>> {
    let (old, new) = (core(before, &hunk.before), core(after, &hunk.after));
    let (from, to) = (&before[old.clone()], &after[new.clone()]);
    // A lone Han character is usually part of a word whose edges are unknown.
    let is_whole = |word: &str| word.chars().nth(1).is_some();
    let is_wording = is_whole(from)
        && may_keep(from)
        && !is_content(before, &old)
        && (to.is_empty() || may_keep(to) && !is_content(after, &new));
    is_wording.then_some(Swap { from, to })
}

pub(super) fn touches_cliche(text: &str, span: &Range<usize>) -> bool {
    let start = text.floor_char_boundary(span.start.saturating_sub(30));
    let near = &text[start..text.ceil_char_boundary(span.end + 60)];
    sightings(near).any(|(it, _)| start + it.start < span.end && span.start < start + it.end)
}

/// Without the marks at its ends.
pub(super) fn core(text: &str, span: &Range<usize>) -> Range<usize> {
    let is_mark = |c: char| !c.is_alphanumeric();
    let rest = text[span.clone()].trim_start_matches(is_mark);
    let start = if rest.is_empty() { span.start } else { span.end - rest.len() };
    start..start + rest.trim_end_matches(is_mark).len()
}

/// With so many more Han characters on the left and right, if they are there.
fn widened<'a>(text: &'a str, span: &Range<usize>, margin: (usize, usize)) -> Option<&'a str> {
    fn bytes(chars: impl Iterator<Item = char>, count: usize) -> Option<usize> {
        let han: Vec<char> = chars.take(count).take_while(|&c| is_han(c)).collect();
        (han.len() == count).then(|| han.iter().map(|c| c.len_utf8()).sum())
    }
    let left = bytes(text[..span.start].chars().rev(), margin.0)?;
    let right = bytes(text[span.end..].chars(), margin.1)?;
    Some(&text[span.start - left..span.end + right])
}

fn is_content(text: &str, span: &Range<usize>) -> bool {
    let word = &text[span.clone()];
    let previous = text[..span.start].chars().rev().find(|&c| c != ' ');
    let next = text[span.end..].chars().find(|&c| c != ' ');
    let is_unit = previous.is_some_and(char::is_numeric);
    let is_term = word.contains(is_letter) && previous.into_iter().chain(next).any(is_han);
    // A capital that opens a sentence marks a name, unless the word is set off like "Honestly,".
    let opens = previous.is_none_or(is_stop) && next.is_some_and(is_pause) && word.ends_with("ly");
    let is_name =
        word.chars().skip(usize::from(opens)).any(char::is_uppercase)
            || (2..=3).contains(&word.chars().count())
                && folded(word).chars().take(2).enumerate().any(|(at, c)| {
                    SURNAMES.contains(c) && (at == 0 || word.starts_with(['小', '老']))
                })
            || previous.is_some_and(|c| SURNAMES.contains(crate::fold::fold(c)));
    is_unit || is_term || is_name || CONTENT.find(word).next().is_some()
}
