//! A line of a message, and what has been decided about it.

use super::Reason;

pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    /// The text without the space around it.
    pub(super) body: &'a str,
    pub(super) dropped: Option<Reason>,
    /// From this byte of `text` on, the line is not the user's.
    pub(super) foreign_from: Option<(usize, Reason)>,
}

impl Line<'_> {
    pub(super) fn is_blank(&self) -> bool {
        self.body.is_empty()
    }

    /// It has text, and nothing has claimed it.
    pub(super) fn is_open(&self) -> bool {
        self.dropped.is_none() && !self.is_blank()
    }

    pub(super) fn is_indented(&self) -> bool {
        self.text.starts_with("  ") || self.text.starts_with('\t')
    }

    /// `---`, `=====`, `"""` and the like.
    pub(super) fn is_rule(&self) -> bool {
        let mut marks = self.body.chars();
        marks.next().is_some_and(|first| {
            "-=*_—─━#\"'".contains(first) && self.body.len() >= 3 && marks.all(|c| c == first)
        })
    }
}

pub(super) fn split(text: &str) -> Vec<Line<'_>> {
    // Chat programs open some lines with a left-to-right mark.
    let is_unseen = |c: char| c.is_whitespace() || c == '\u{200E}';
    text.split('\n')
        .map(|text| Line {
            text,
            body: text.trim_matches(is_unseen),
            dropped: None,
            foreign_from: None,
        })
        .collect()
}

/// Drops the lines that no earlier pass has claimed.
pub(super) fn drop_all(lines: &mut [Line], reason: Reason) {
    for line in lines {
        line.dropped.get_or_insert(reason);
    }
}

/// The first line with text at or after `from`.
pub(super) fn next_filled(lines: &[Line], from: usize) -> Option<usize> {
    (from..lines.len()).find(|&at| !lines[at].is_blank())
}

/// The first blank line at or after `from`, or the end.
pub(super) fn paragraph_end(lines: &[Line], from: usize) -> usize {
    (from..lines.len()).find(|&at| lines[at].is_blank()).unwrap_or(lines.len())
}

/// What follows the bullet or number of a list item.
pub(crate) fn list_item(body: &str) -> Option<&str> {
    let after_number = body.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match body.len() - after_number.len() {
        0 => ["- ", "* ", "+ ", "•", "·"].iter().find_map(|mark| body.strip_prefix(mark)),
        1 | 2 => after_number
            .strip_prefix(['.', ')', '、', '）'])
            .filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())),
        _ => None,
    };
    rest.map(str::trim_start)
}

pub(super) fn is_heading(body: &str) -> bool {
    body.starts_with('#') && body.trim_start_matches('#').starts_with(' ')
}
