//! Private key blocks, whole or with either end cut off.

use std::ops::Range;

const LABEL: &str = "PRIVATE KEY";
const MIN_BODY_LINE: usize = 16;

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    if !text.contains(LABEL) {
        return;
    }
    let mut done = 0;
    for (at, _) in text.match_indices(LABEL) {
        if at < done {
            continue;
        }
        let Some((marker, opens)) = marker_around(text, at, done) else { continue };
        let block = if opens {
            marker.start..body_end(text, marker.end)
        } else {
            done + body_start(&text[done..marker.start])..marker.end
        };
        done = block.end;
        // A marker alone is someone asking about the format.
        if block.len() >= marker.len() + MIN_BODY_LINE {
            found.push(block);
        }
    }
}

/// The `-----BEGIN … KEY-----` or `END` marker around a label, and whether it opens a block.
fn marker_around(text: &str, label: usize, floor: usize) -> Option<(Range<usize>, bool)> {
    let from = text.ceil_char_boundary(label.saturating_sub(24).max(floor));
    let (begin, end) = (text[from..label].rfind("BEGIN "), text[from..label].rfind("END "));
    let word = from + begin.max(end)?;
    let start = floor + text[floor..word].trim_end_matches('-').len();
    let rest = &text[label + LABEL.len()..];
    let rest = rest.strip_prefix(" BLOCK").unwrap_or(rest).trim_start_matches('-');
    Some((start..text.len() - rest.len(), begin > end))
}

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '=' | '\\')
}

fn body_end(text: &str, from: usize) -> usize {
    let mut end = from;
    loop {
        let rest = text[end..].trim_start_matches(|c: char| c.is_whitespace() || c == '>');
        let at = text.len() - rest.len();
        let run = rest.find(|c| !is_base64(c)).unwrap_or(rest.len());
        if ["Proc-Type:", "DEK-Info:", "Version:", "Comment:"].iter().any(|h| rest.starts_with(h)) {
            end = at + rest.find(['\n', '\\']).unwrap_or(rest.len());
        } else if let Some(closing) = closing_len(rest) {
            return at + closing;
        } else if run >= MIN_BODY_LINE
            || (run > 0 && ends_body(&rest[run..], end > from, &rest[..run]))
        {
            end = at + run;
        } else {
            return end;
        }
    }
}

/// A short run belongs to the body if it is padded, escaped, or the last before the marker.
fn ends_body(after: &str, body_begun: bool, run: &str) -> bool {
    let after = after.trim_start_matches(['.', '…']).trim_start();
    run.contains('\\') || (body_begun && run.contains('=')) || closing_len(after).is_some()
}

fn closing_len(text: &str) -> Option<usize> {
    let name = text.trim_start_matches(['.', '…', '\n', '-', ' ']).strip_prefix("END ")?;
    let rest = name.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == ' ' || c == '2');
    Some(text.len() - rest.trim_start_matches('-').len())
}

fn body_start(before: &str) -> usize {
    let mut start = before.len();
    loop {
        let trimmed = before[..start].trim_end();
        let rest = trimmed.trim_end_matches(is_base64);
        let run = trimmed.len() - rest.len();
        if run == 0 || (run < MIN_BODY_LINE && start < before.len()) {
            return start;
        }
        start = rest.len();
    }
}
