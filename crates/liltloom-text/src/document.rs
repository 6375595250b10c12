//! Cutting a file of the user's writing into passages, each learned as one message.

pub(crate) mod front_matter;
mod markdown;
pub(crate) mod notes;
mod plain;
mod template;

use crate::script::is_han;
use crate::span::{unix_lines, without_transcripts};

/// How a file is marked up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Plain,
    Markdown,
    /// Markdown from an outliner, such as Logseq.
    Outline,
}

/// The passages of a document: a paragraph or a whole list each, with any heading above it.
pub fn passages(text: &str, markup: Markup) -> Vec<String> {
    let clean = unix_lines(text).split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n");
    let clean = clean.trim_start_matches('\n');
    match markup {
        Markup::Plain => plain::passages(clean),
        Markup::Markdown | Markup::Outline => {
            let text = notes::strip(&template::strip(front_matter::strip(clean)));
            let text = if markup == Markup::Outline { notes::unlisted(&text) } else { text };
            markdown::passages(&without_transcripts(&text))
        }
    }
}

/// A text whose lines were wrapped by a mail program, with its paragraphs whole again.
pub fn unwrapped(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().map(str::trim_end));
    let blocks = lines.split(|line| line.is_empty()).filter(|block| !block.is_empty());
    Vec::from_iter(blocks.map(|block| plain::unwrap(block).join("\n"))).join("\n\n")
}

/// Continues a hard-wrapped line. Chinese is wrapped anywhere, so its line breaks were not spaces.
fn join_wrapped(passage: &mut String, next: &str) {
    let wide =
        |c: char| is_han(c) || matches!(c, '\u{3000}'..='\u{303F}' | '\u{FF00}'..='\u{FFEF}');
    if !(passage.is_empty()
        || passage.ends_with(wide)
        || passage.ends_with([' ', '\n'])
        || next.starts_with(wide))
    {
        passage.push(' ');
    }
    passage.push_str(next);
}
