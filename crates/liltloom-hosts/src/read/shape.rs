//! Recognising a format from the head of a file, with its extension as a hint.

use liltloom_text::document::Markup;
use liltloom_text::escape::mend_surrogates;

use super::document::front_matter;
use super::outline::Outline;
use super::problem::{Cause, Foreign};

pub(super) const HEAD_BYTES: usize = 1 << 20;
const LINES_JUDGED: usize = 200;

pub(super) const MARKDOWN_EXTENSIONS: [&str; 5] = ["md", "markdown", "mdx", "mdown", "mkd"];
pub(super) const JSON_EXTENSIONS: [&str; 3] = ["json", "jsonl", "ndjson"];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Document(Markup),
    Messages,
    /// Read as messages, which names the first fault.
    UnknownJson,
    Refused(Cause),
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
    if is_json || looks_like_json(start, is_markdown) {
        return json(&mend_surrogates(start)).unwrap_or(Shape::UnknownJson);
    }
    let opens_with =
        |mark: &str| start.get(..mark.len()).is_some_and(|s| s.eq_ignore_ascii_case(mark));
    if head.contains('\0') {
        Shape::Refused(Cause::Foreign(Foreign::Binary))
    } else if ["<!doctype html", "<html", "<?xml"].into_iter().any(opens_with) {
        Shape::Refused(Cause::Foreign(Foreign::Html))
    } else if matches!(extension, "csv" | "tsv") {
        Shape::Refused(Cause::Foreign(Foreign::Table))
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

/// The shape of the first record that has a known one.
fn json(head: &str) -> Option<Shape> {
    let (outline, _) = Outline::of(head);
    record(&outline).or_else(|| {
        let records = lines(head).filter(|line| line.starts_with('{'));
        records.take(LINES_JUDGED).find_map(|line| record(&Outline::of(line).0))
    })
}

fn record(outline: &Outline) -> Option<Shape> {
    let has = |path| outline.has(path);
    if has("text") {
        Some(Shape::Messages)
    } else if matches!(outline.word("product"), "liltloom" | "dsh-liltloom" | "dsh-style-memory")
        || (has("exportedAt") && (has("preferences") || has("exemplars")))
    {
        Some(Shape::Refused(Cause::LiltloomExport))
    } else {
        None
    }
}
