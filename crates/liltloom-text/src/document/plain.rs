//! The passages of a text file, whose line breaks may end a paragraph or only wrap it.

use super::join_wrapped;
use crate::span::{list_item, own_lines};

/// Editors wrap between these columns.
const WRAP_COLUMNS: std::ops::RangeInclusive<usize> = 36..=132;
/// With more lines than this between blank lines, on average, blank lines part sections.
const MAX_LINES_PER_PARAGRAPH: usize = 4;

pub(super) fn passages(text: &str) -> Vec<String> {
    let lines: Vec<&str> = own_lines(text).into_iter().map(Option::unwrap_or_default).collect();
    let blocks: Vec<Vec<String>> =
        lines.split(|line| line.is_empty()).filter(|block| !block.is_empty()).map(unwrap).collect();
    let units: usize = blocks.iter().map(Vec::len).sum();
    let breaks = text.trim_end().split("\n\n").filter(|block| !block.trim().is_empty()).count();
    let line_each = breaks <= 1 || units > breaks * MAX_LINES_PER_PARAGRAPH;
    let mut passages = Vec::new();
    for block in blocks {
        let starts_passage = |unit: &str| unit.starts_with('\u{3000}') || line_each;
        for passage in block.chunk_by(|_, next| !starts_passage(next)) {
            passages.push(passage.join("\n").trim().to_owned());
        }
    }
    passages
}

/// Joins the lines of a block that belong together: wrapped lines, a list, a heading and its text.
pub(super) fn unwrap(block: &[&str]) -> Vec<String> {
    let margin = wrap_margin(block);
    let mut units: Vec<String> = Vec::new();
    let mut in_list = false;
    for (at, line) in block.iter().enumerate() {
        let item = list_item(line.trim_start()).is_some();
        let wraps = at > 0
            && !item
            && !line.starts_with(['\u{3000}', '>'])
            && margin.is_some_and(|margin| is_full(block[at - 1], line, margin));
        let quoted = at > 0 && line.starts_with('>') && block[at - 1].starts_with('>');
        match units.last_mut() {
            Some(unit) if wraps => join_wrapped(unit, line.trim_start()),
            Some(unit) if (item && in_list) || quoted || block[at - 1].starts_with("# ") => {
                unit.extend(["\n", line])
            }
            _ => units.push((*line).to_owned()),
        }
        in_list = item || (in_list && wraps);
    }
    units
}

fn columns(line: &str) -> usize {
    line.chars().map(|c| if c >= '\u{2E80}' { 2 } else { 1 }).sum()
}

/// Whether the next line's first word would not have fitted, give or take an editor's taste.
fn is_full(line: &str, next: &str, margin: usize) -> bool {
    let word = next.trim_start().bytes().take_while(u8::is_ascii_graphic).count();
    columns(line) + word + margin / 8 >= margin
}

/// The column at which a block is wrapped: most lines that stop in mid-sentence reach it.
fn wrap_margin(block: &[&str]) -> Option<usize> {
    let margin = block
        .iter()
        .map(|line| columns(line))
        .max()
        .filter(|margin| WRAP_COLUMNS.contains(margin))?;
    let (mut full, mut short) = (0, 0);
    for pair in block.windows(2) {
        let ends_sentence = pair[0]
            .ends_with(['。', '！', '？', '…', '”', '：', '～', '.', '!', '?', ':', '"', '~']);
        if !ends_sentence {
            *if is_full(pair[0], pair[1], margin) { &mut full } else { &mut short } += 1;
        }
    }
    // Chat lines lack full stops too, but wrapped prose has sentence marks somewhere.
    let punctuated = block
        .iter()
        .any(|line| line.ends_with(['。', '！', '？', '.', '!', '?', '”', '"', ':', '：']));
    (full > 2 * short && punctuated).then_some(margin)
}
