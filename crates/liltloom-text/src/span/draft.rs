//! A draft's prose, with the way back to where each part of it stands in the draft.

use std::ops::Range;

use super::{GAP, NO_BREAK_SPACE, fence, inline, line, quotation, technical};
use crate::document::front_matter;
use crate::document::notes::{self, Kind};

/// Front matter, code, logs and quotations are left out, as they are in learning.
#[derive(Debug, Default)]
pub struct Draft {
    pub prose: String,
    /// Where each copied stretch starts, in the prose and in the source less its markup.
    anchors: Vec<(usize, usize)>,
    /// Each place in that text where markup was, with the source's bytes that are missing there.
    cuts: Vec<(usize, Range<usize>)>,
}

impl Draft {
    pub fn of(source: &str) -> Self {
        // Old Mac line endings. The change moves no byte.
        let source: String =
            if source.contains('\n') { source.into() } else { source.replace('\r', "\n") };
        let (source, cuts) = without_markup(&source);
        let text = front_matter::strip(source.trim_start_matches('\u{FEFF}'));
        let mut lines = line::split(text);
        lines.iter_mut().for_each(|line| line.text = line.text.trim_end_matches('\r'));
        fence::mark(&mut lines);
        quotation::mark(&mut lines);
        technical::mark(&mut lines);

        let (mut draft, mut start) = (Self { cuts, ..Self::default() }, source.len() - text.len());
        for (line, whole) in lines.iter().zip(text.split('\n')) {
            if line.dropped.is_none()
                && !line.is_rule()
                && !(line.is_blank() && draft.prose.is_empty())
            {
                let own = line.foreign_from.map_or(line.text, |(from, _)| &line.text[..from]);
                draft.push_line(own, start);
            }
            start += whole.len() + 1;
        }
        // The mark of a Markdown image is no exclamation. The change moves no byte.
        draft.prose = draft.prose.replace("![", " [");
        draft.prose.truncate(draft.prose.trim_end().len());
        draft
    }

    /// The source's bytes for a range of the prose.
    pub fn in_source(&self, range: Range<usize>) -> Range<usize> {
        let place = |at: usize| {
            let before = self.anchors.partition_point(|anchor| anchor.0 <= at);
            self.anchors[..before].last().map_or(0, |(prose, source)| source + (at - prose))
        };
        let in_source = |at: usize, is_end: bool| match self.cuts
            [..self.cuts.partition_point(|it| it.0 < at + usize::from(!is_end))]
            .last()
        {
            Some((cut, missing)) => missing.end + (at - cut),
            None => at,
        };
        // A stand-in for markup may be shorter than it.
        let (start, end) = (place(range.start), place(range.end));
        let first_missing =
            self.cuts.get(self.cuts.partition_point(|it| it.0 < end)).filter(|it| it.0 == end);
        let start = in_source(start, false);
        start..first_missing.map_or_else(|| in_source(end, true), |it| it.1.start).max(start)
    }

    /// A Markdown link's target and its parentheses are markup.
    fn push_line(&mut self, mut text: &str, mut start: usize) {
        while let Some((open, length)) =
            text.find("](").and_then(|at| Some((at + 1, text[at..].find(')')?)))
        {
            self.push_prose(&text[..open], start);
            (text, start) = (&text[open + length..], start + open + length);
        }
        self.push_prose(text, start);
        self.prose.push('\n');
    }

    fn push_prose(&mut self, text: &str, start: usize) {
        let mut copied = 0;
        self.anchors.push((self.prose.len(), start));
        for span in inline::spans(text) {
            if span.start < copied {
                continue;
            }
            self.prose.push_str(&text[copied..span.start]);
            self.prose.push(GAP);
            copied = span.end;
            // An address may go on in Chinese.
            if text[span.clone()].contains("://") && text[span].ends_with(['/', '=']) {
                let ends = |c: char| !(c.is_alphanumeric() || "/?=&%#_-.".contains(c));
                copied += text[copied..].find(ends).unwrap_or(text.len() - copied);
            }
            self.anchors.push((self.prose.len(), start + copied));
        }
        self.prose.push_str(&text[copied..]);
    }
}

/// A link's title becomes a gap, and a no-break space a space.
fn without_markup(source: &str) -> (String, Vec<(usize, Range<usize>)>) {
    let markup = notes::markup(source).into_iter();
    let mut changes =
        Vec::from_iter(markup.map(|(span, kind)| (span, (kind == Kind::Title).then_some(GAP))));
    changes.extend(
        source.match_indices(NO_BREAK_SPACE).map(|(at, it)| (at..at + it.len(), Some(' '))),
    );
    changes.sort_by_key(|it| it.0.start);
    let (mut text, mut cuts, mut copied) = (String::new(), Vec::new(), 0);
    for (span, stand_in) in changes {
        if span.start >= copied {
            text.push_str(&source[copied..span.start]);
            text.extend(stand_in);
            copied = span.end;
            cuts.push((text.len(), if stand_in.is_some() { copied..copied } else { span }));
        }
    }
    (text + &source[copied..], cuts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_traced_past_code_addresses_and_line_endings() {
        let source = "\u{FEFF}---\r\ntitle: a; b\r\n---\r\n先看 `a; b`。\r\n```\r\nlet x = 1;\r\n```\r\n见[文档](https://example.com/a)，就好；![图](a.png) https://example.com/赋能?a=1 完。";
        let draft = Draft::of(source);
        assert!(!draft.prose.contains([';', '(', '\r', '!', '?', '赋']), "{:?}", draft.prose);
        for word in ["先看", "文档", "就好", "；", "完。"] {
            let at = draft.prose.find(word).unwrap();
            assert_eq!(&source[draft.in_source(at..at + word.len())], word);
        }
    }
}
