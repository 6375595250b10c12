//! Text and Markdown: one message for each passage.

use std::ops::Range;
use std::path::Path;

use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use liltloom_text::document::{Markup, passages};
use liltloom_text::span::{Origin, is_reply, own_part_of_mail};

use super::input::Input;
use super::output::Output;
use super::problem::Cause;
use super::{Format, Problem, Typed, chat, date, note_apps};

/// Finding passages takes several times a text's size, so long plain text goes by sections.
const SECTION_BYTES: usize = 4 << 20;
const MAX_FRONT_MATTER_LINES: usize = 200;
/// The keys that site generators and note apps use, the most telling first.
const DATE_KEYS: [&str; 5] = ["date", "created", "pubdate", "publishdate", "published"];

pub(super) fn read(text: &str, markup: Markup, path: &Path, output: &mut Output) -> Format {
    if let Some(remarks) = note_apps::remarks_on_a_book(text) {
        output.skip(super::Skip::Clipping);
        sections(&remarks, Markup::Plain, None, output);
        return Format::Text;
    } else if markup == Markup::Plain {
        sections(text, markup, date_in_name(path), output);
        return Format::Text;
    }
    match note_apps::own_part(text, path) {
        Ok((own, markup)) => {
            sections(&own, markup, written_at(text, output).or_else(|| date_in_name(path)), output)
        }
        Err(skip) => output.skip(skip),
    }
    Format::Markdown
}

/// Reads a text that came out of another format, if it is a chat or a reply to a mail.
pub(super) fn as_conversation(text: &str, output: &mut Output) -> Option<Result<Format, Problem>> {
    if let Some(layout) = chat::Layout::of(text) {
        return Some(chat::log::read(layout, Input::new(text.as_bytes(), None), output));
    }
    is_reply(text).then(|| sections(&own_part_of_mail(text), Markup::Plain, None, output))?;
    Some(Ok(Format::Text))
}

fn sections(text: &str, markup: Markup, at: Option<DateTime<Utc>>, output: &mut Output) {
    let (mut rest, mut has_prose) = (text, false);
    while !rest.is_empty() && !output.stopped() {
        let length = if markup == Markup::Plain { section_length(rest) } else { rest.len() };
        let (start, passages) = (text.len() - rest.len(), passages(&rest[..length], markup));
        has_prose |= !passages.is_empty();
        send(passages, at, start..start + length, text.len(), output);
        rest = &rest[length..];
    }
    if !has_prose {
        output.warn(if text.trim().is_empty() { Cause::Empty } else { Cause::NoProse });
    }
}

/// Up to a blank line outside any code fence, or else to the end of a line.
fn section_length(text: &str) -> usize {
    let (mut length, mut is_fenced) = (0, false);
    for line in text.split_inclusive('\n') {
        length += line.len();
        let line = line.trim_start();
        is_fenced ^= line.starts_with("```") || line.starts_with("~~~");
        let is_break = line.is_empty() && !is_fenced;
        if length >= if is_break { SECTION_BYTES } else { 2 * SECTION_BYTES } {
            break;
        }
    }
    length
}

/// The passages are `part` of a file that is `whole` long, in any unit.
pub(super) fn send(
    passages: Vec<String>,
    at: Option<DateTime<Utc>>,
    part: Range<usize>,
    whole: usize,
    output: &mut Output,
) {
    let count = passages.len() as u64;
    for (sent, text) in (1..).zip(passages) {
        output.send(Typed { at, origin: Origin::Document, ..Typed::live(text) });
        if output.stopped() {
            break;
        }
        output.progress(part.start + (part.len() as u64 * sent / count) as usize, whole);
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

/// Posts and daily notes are named like `2019-03-04-title.md`.
fn date_in_name(path: &Path) -> Option<DateTime<Utc>> {
    let name = path.file_name()?.to_str()?.get(..10)?.replace(['_', '.'], "-");
    Some(NaiveDate::parse_from_str(&name, "%F").ok()?.and_time(NaiveTime::MIN).and_utc())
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
