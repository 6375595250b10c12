//! A draft's prose, with the way back to where each part of it stands in the draft.

use std::ops::Range;

use super::{GAP, fence, inline, line, quotation, technical};

/// Code, logs and quotations are left out, as they are in learning.
#[derive(Debug, Default)]
pub struct Draft {
    pub prose: String,
    /// Where each copied stretch starts, in the prose and in the source.
    anchors: Vec<(usize, usize)>,
}

impl Draft {
    pub fn of(source: &str) -> Self {
        let text = source.trim_start_matches('\u{FEFF}');
        let mut lines = line::split(text);
        lines.iter_mut().for_each(|line| line.text = line.text.trim_end_matches('\r'));
        fence::mark(&mut lines);
        quotation::mark(&mut lines);
        technical::mark(&mut lines);

        let (mut draft, mut start) = (Self::default(), source.len() - text.len());
        for (line, whole) in lines.iter().zip(text.split('\n')) {
            if line.dropped.is_none() {
                let own = line.foreign_from.map_or(line.text, |(from, _)| &line.text[..from]);
                draft.push_line(own, start);
            }
            start += whole.len() + 1;
        }
        draft.prose.truncate(draft.prose.trim_end().len());
        draft
    }

    /// The source's bytes for a range of the prose.
    pub fn in_source(&self, range: Range<usize>) -> Range<usize> {
        let place = |at: usize| {
            let before = self.anchors.partition_point(|anchor| anchor.0 <= at);
            self.anchors[..before].last().map_or(0, |(prose, source)| source + (at - prose))
        };
        place(range.start)..place(range.end)
    }

    fn push_line(&mut self, text: &str, start: usize) {
        let mut copied = 0;
        self.anchors.push((self.prose.len(), start));
        for span in inline::spans(text) {
            self.prose.push_str(&text[copied..span.start]);
            copied = span.end;
            // A Markdown link's brackets are markup, not the writer's parentheses.
            if self.prose.ends_with("](") && text[copied..].starts_with(')') {
                self.prose.pop();
                copied += 1;
            } else {
                self.prose.push(GAP);
            }
            self.anchors.push((self.prose.len(), start + copied));
        }
        self.prose.push_str(&text[copied..]);
        self.prose.push('\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_traced_past_code_addresses_and_line_endings() {
        let source = "\u{FEFF}先看 `a; b`。\r\n```\r\nlet x = 1;\r\n```\r\n见[文档](https://example.com/a)，就好；完。";
        let draft = Draft::of(source);
        assert!(!draft.prose.contains([';', '(', '\r']), "{:?}", draft.prose);
        for word in ["先看", "文档", "就好", "；", "完。"] {
            let at = draft.prose.find(word).unwrap();
            assert_eq!(&source[draft.in_source(at..at + word.len())], word);
        }
    }
}
