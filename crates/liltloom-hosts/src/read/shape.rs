//! Recognising a format from the head of a file, with its extension as a hint.

use liltloom_text::document::Markup;
use liltloom_text::escape::mend_surrogates;

use super::chat::{Layout, table};
use super::document::front_matter;
use super::history::Framing;
use super::problem::{Cause, Foreign};
use super::{Format, mail, posts, signature};

pub(super) const HEAD_BYTES: usize = 1 << 20;
pub(super) const LINES_JUDGED: usize = 200;

pub(super) const MARKDOWN_EXTENSIONS: [&str; 5] = ["md", "markdown", "mdx", "mdown", "mkd"];
pub(super) const JSON_EXTENSIONS: [&str; 3] = ["json", "jsonl", "ndjson"];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Document(Markup),
    Messages,
    Log(Layout),
    Table(table::Header),
    Mail,
    Html,
    WeiboText,
    History(Format, Framing),
    /// Read as messages, which names the first fault.
    UnknownJson,
    Refused(Cause),
}

impl Shape {
    pub(super) fn is_document(&self) -> bool {
        matches!(self, Self::Document(_) | Self::Html)
    }

    /// Whether one such file may hold several documents or mails.
    pub(super) fn has_pieces(&self) -> bool {
        matches!(self, Self::Mail | Self::Html)
    }
}

/// Files that are known by their first bytes.
pub(super) fn foreign(head: &[u8]) -> Option<Foreign> {
    let starts = |marks: &[&[u8]]| marks.iter().any(|mark| head.starts_with(mark));
    let at =
        |offset: usize, mark: &[u8]| head.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    if starts(&[b"%PDF-"]) {
        Some(Foreign::Pdf)
    } else if starts(&[b"\xD0\xCF\x11\xE0\xA1\xB1"]) {
        Some(Foreign::OldOffice)
    } else if starts(&[br"{\rtf"]) {
        Some(Foreign::Rtf)
    } else if starts(&[b"\x89PNG\r\n", b"\xFF\xD8\xFF", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"])
        || at(8, b"WEBPVP8")
        || at(4, b"ftypheic")
    {
        Some(Foreign::Image)
    } else if starts(&[b"\x1F\x8B", b"Rar!\x1A", b"7z\xBC\xAF", b"\xFD7zXZ"]) || at(257, b"ustar\0")
    {
        Some(Foreign::Archive)
    } else {
        starts(&[b"SQLite format 3\0"]).then_some(Foreign::Database)
    }
}

pub(super) fn of(head: &str, extension: &str) -> Shape {
    let start = head.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let is_markdown = MARKDOWN_EXTENSIONS.contains(&extension);
    let is_json = JSON_EXTENSIONS.contains(&extension) && !start.is_empty();
    if posts::x::preamble(start.as_bytes()).is_some() {
        return Shape::History(Format::X, Framing::Values);
    } else if start.starts_with("window.YTD.") {
        return Shape::Refused(Cause::UnknownChat);
    } else if mail::is_mail(start, extension) {
        return Shape::Mail;
    } else if is_json || looks_like_json(start, is_markdown) {
        return signature::of(&mend_surrogates(start)).unwrap_or(Shape::UnknownJson);
    }
    let opens_with =
        |mark: &str| start.get(..mark.len()).is_some_and(|s| s.eq_ignore_ascii_case(mark));
    if head.contains('\0') {
        Shape::Refused(Cause::Foreign(Foreign::Binary))
    } else if matches!(extension, "html" | "htm")
        || !is_markdown && ["<!doctype html", "<html"].into_iter().any(opens_with)
    {
        Shape::Html
    } else if opens_with("<?xml") {
        Shape::Refused(Cause::Foreign(Foreign::Xml))
    } else if let Some(header) = table::Header::of(start).filter(|_| !is_markdown) {
        Shape::Table(header)
    } else if matches!(extension, "csv" | "tsv") {
        Shape::Refused(Cause::Foreign(Foreign::Table))
    } else if posts::weibo::is_text(start) {
        Shape::WeiboText
    } else if let Some(layout) = Layout::of(start) {
        Shape::Log(layout)
    } else if is_markdown
        || front_matter(start).is_some()
        || (extension != "txt" && has_markdown(start))
    {
        Shape::Document(Markup::Markdown)
    } else {
        Shape::Document(Markup::Plain)
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

fn has_markdown(text: &str) -> bool {
    lines(text).any(|line| {
        ["# ", "## ", "### ", "```"].iter().any(|mark| line.starts_with(mark))
            || line.contains("](http")
    })
}

/// Generous, so that broken JSON is refused and never learned as prose.
fn looks_like_json(text: &str, is_markdown: bool) -> bool {
    let opens_record = |text: &str| {
        let text = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
        text.strip_prefix('{')
            .map(str::trim_start)
            .is_some_and(|rest| rest.starts_with(['"', '\'', '“']) || rest.starts_with("text:"))
    };
    let (mut records, mut others) = (0, 0);
    for line in lines(text).take(LINES_JUDGED) {
        let is_member = line.starts_with('"') && (line.contains("\":") || line.ends_with("\","));
        if line.starts_with("```") || line.starts_with("~~~") {
            return opens_record(text) && !is_markdown;
        } else if opens_record(line) || is_member || line.chars().all(|c| "{}[],".contains(c)) {
            records += 1;
        } else {
            others += 1;
        }
    }
    if is_markdown {
        return records > 0 && others == 0;
    }
    let has_records =
        || lines(text).take(LINES_JUDGED).any(|line| opens_record(line) || line == "{");
    opens_record(text)
        || text.trim_end() == "[]"
        || (records + 2 >= others && text.contains("{\"text\""))
        || (records >= others && has_records())
}
