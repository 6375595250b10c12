//! Cutting a file of the user's writing into passages, each learned as one message.

pub(crate) mod front_matter;
mod markdown;
mod plain;
mod template;

use crate::script::is_han;
use crate::span::unix_lines;

/// How a file is marked up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Plain,
    Markdown,
}

/// The passages of a document: a paragraph or a whole list each, with any heading above it.
pub fn passages(text: &str, markup: Markup) -> Vec<String> {
    let clean = unix_lines(text).split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n");
    let clean = clean.trim_start_matches('\n');
    match markup {
        Markup::Plain => plain::passages(clean),
        Markup::Markdown => markdown::passages(&template::strip(front_matter::strip(clean))),
    }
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
