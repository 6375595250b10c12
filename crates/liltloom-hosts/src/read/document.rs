//! Text and Markdown: one message for each passage.

use chrono::{DateTime, Utc};
use liltloom_text::document::{Markup, passages};
use liltloom_text::span::Origin;

use super::output::Output;
use super::problem::Cause;
use super::{Format, Typed, date};

const MAX_FRONT_MATTER_LINES: usize = 200;
/// The keys that site generators and note apps use, the most telling first.
const DATE_KEYS: [&str; 5] = ["date", "created", "pubdate", "publishdate", "published"];

pub(super) fn read(text: &str, markup: Markup, output: &mut Output) -> Format {
    let (format, at) = match markup {
        Markup::Plain => (Format::Text, None),
        Markup::Markdown => (Format::Markdown, written_at(text, output)),
    };
    let passages = passages(text, markup);
    if passages.is_empty() {
        output.warn(if text.trim().is_empty() { Cause::Empty } else { Cause::NoProse });
    }
    send(passages, at, output);
    format
}

pub(super) fn send(passages: Vec<String>, at: Option<DateTime<Utc>>, output: &mut Output) {
    let count = passages.len();
    for (index, text) in passages.into_iter().enumerate() {
        output.send(Typed { at, origin: Origin::Document, ..Typed::live(text) });
        if output.stopped() {
            break;
        }
        output.progress(index + 1, count);
    }
}

/// The prose is sound whatever its date, so a date in doubt is a warning.
fn written_at(text: &str, output: &mut Output) -> Option<DateTime<Utc>> {
    let settings = front_matter(text)?;
    let (line, value) = DATE_KEYS.iter().find_map(|wanted| {
        settings.iter().find_map(|line| {
            let (key, value) = line.split_once([':', '='])?;
            let value = value.split(" #").next()?.trim().trim_matches(['"', '\'']);
            let is_date = key.trim_end().eq_ignore_ascii_case(wanted);
            (is_date && value.contains(|c: char| c.is_ascii_digit())).then_some((line, value))
        })
    })?;
    let offset = line.as_ptr().addr() - text.as_ptr().addr();
    date::parse(value).map_err(|cause| output.warn(cause.at(text, offset))).ok()
}

/// The lines of YAML or TOML front matter. Hexo leaves out the opening `---`.
pub(super) fn front_matter(text: &str) -> Option<Vec<&str>> {
    let is_fence = |line: &str| line.starts_with("---") || matches!(line, "+++" | "...");
    let is_setting = |line: &str| {
        line.split_once([':', '=']).is_some_and(|(key, _)| {
            !key.is_empty()
                && key.trim_end().bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b))
        })
    };
    let lines = text.split(['\n', '\r']).map(str::trim_end).filter(|line| !line.is_empty());
    let mut lines: Vec<&str> = lines.take(MAX_FRONT_MATTER_LINES).collect();
    let fenced = is_fence(lines.first()?);
    lines.drain(..usize::from(fenced));
    lines.truncate(lines.iter().position(|line| is_fence(line))?);
    let belongs = |line: &&str| is_setting(line) || line.starts_with([' ', '\t', '-']);
    let is_front_matter =
        if fenced { lines.iter().any(|line| is_setting(line)) } else { lines.iter().all(belongs) };
    (is_front_matter && !lines.is_empty()).then_some(lines)
}
