//! Blocks whose edges are marked: code fences, diffs, block comments and indented code.

use super::Reason;
use super::line::{Line, drop_all, list_item};
use super::wording::{Wording, statement};

const TRIPLE_QUOTE: &str = "\"\"\"";

pub(super) fn mark(lines: &mut [Line]) {
    let mut at = 0;
    while at < lines.len() {
        let end = if lines[at].is_open() {
            fenced(lines, at)
                .or_else(|| diff(lines, at))
                .or_else(|| comment(lines, at))
                .or_else(|| indented(lines, at))
        } else {
            None
        };
        match end {
            Some((start, end)) => {
                drop_all(&mut lines[start..end], Reason::Code);
                at = end;
            }
            None => at += 1,
        }
    }
}

/// A fence that never closes runs to the end. One may open after words on the same line.
fn fenced(lines: &mut [Line], at: usize) -> Option<(usize, usize)> {
    let Line { text, body, .. } = lines[at];
    let tildes = body.starts_with("~~~");
    let (mark, opening) = if tildes {
        ('~', text.find('~')?)
    } else {
        ('`', text.find('`').and_then(|_| text.find("```"))?)
    };
    let info = text[opening..].trim_start_matches(mark);
    let fence = &text[opening..text.len() - info.len()];
    let after_words = !body.starts_with(mark);
    let names_language =
        info.trim().chars().all(|c| c.is_ascii_alphanumeric() || "+#-".contains(c));
    if info.contains(fence) || ((after_words || tildes) && !names_language) {
        return None;
    }
    // Tildes also decorate chat, so they need a closing fence nearby or a language.
    let reach =
        if tildes && info.trim().is_empty() { lines.len().min(at + 200) } else { lines.len() };
    let closing = (at + 1..reach).find(|&n| {
        lines[n].body.starts_with(fence) && lines[n].body.trim_start_matches(mark).is_empty()
            || lines[n].body.ends_with(fence)
            || lines[n]
                .body
                .strip_prefix(fence)
                .is_some_and(|rest| rest.starts_with(|c: char| !c.is_ascii() || c == ' '))
    });
    if closing.is_none() && tildes && info.trim().is_empty() {
        return None;
    }
    if after_words {
        lines[at].foreign_from = Some((opening, Reason::Code));
    }
    let mut end = closing.map_or(lines.len(), |n| n + 1);
    if let Some(n) = closing
        && let Some(words) =
            lines[n].body.strip_prefix(fence).map(|rest| rest.trim_start_matches(mark).trim())
        && !words.is_empty()
    {
        (lines[n].text, lines[n].body, end) = (words, words, n);
    }
    Some((at + usize::from(after_words), end))
}

/// A block comment or docstring reads like prose, but belongs to its code.
fn comment(lines: &[Line], at: usize) -> Option<(usize, usize)> {
    const MAX_LINES: usize = 100;
    let body = lines[at].body;
    let closing = match body {
        _ if body.starts_with("/*") => "*/",
        _ if body.starts_with(TRIPLE_QUOTE) || body.contains(" = \"\"\"") => TRIPLE_QUOTE,
        _ => return None,
    };
    let reach = if body[2..].ends_with(closing) { 0 } else { MAX_LINES };
    let len = lines[at + 1..].iter().take(reach).position(|line| line.body.ends_with(closing))?;
    Some((at, at + len + 2))
}

fn diff(lines: &[Line], at: usize) -> Option<(usize, usize)> {
    let body = lines[at].body;
    let file_pair = body.starts_with("--- ")
        && lines.get(at + 1).is_some_and(|next| next.body.starts_with("+++ "));
    if body.starts_with("<<<<<<< ") {
        let end = (at..lines.len()).find(|&n| lines[n].body.starts_with(">>>>>>>"));
        return Some((at, end.map_or(lines.len(), |n| n + 1)));
    }
    if !(file_pair || body.starts_with("diff --git ") || body.starts_with("@@ -")) {
        return None;
    }
    const HEADERS: [&str; 7] =
        ["diff ", "index ", "@@", "new file", "deleted file", "rename ", "similarity "];
    let in_diff = |line: &&Line| {
        line.text.starts_with(['+', '-', ' ', '\\'])
            || HEADERS.iter().any(|header| line.text.starts_with(header))
    };
    Some((at, at + 1 + lines[at + 1..].iter().take_while(in_diff).count()))
}

/// People indent paragraphs and nested lists too, so an indented line must not read as a sentence.
fn indented(lines: &[Line], at: usize) -> Option<(usize, usize)> {
    let line = &lines[at];
    if !(line.text.starts_with("    ") || line.text.starts_with('\t'))
        || list_item(line.body).is_some()
        || at == 0
        || !lines[at - 1].is_blank()
    {
        return None;
    }
    let wording = Wording::of(&statement(line.body));
    (wording.han == 0 && wording.grammar == 0 && wording.words < wording.tokens)
        .then(|| (at, at + lines[at..].iter().take_while(|line| line.is_indented()).count()))
}
