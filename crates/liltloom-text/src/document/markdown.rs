//! The prose of a Markdown document, with the marks that its writer typed.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::join_wrapped;

pub(super) fn passages(source: &str) -> Vec<String> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_TASKLISTS;
    let source = &without_runs_of_marks(source);
    let mut reader = Reader::default();
    for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
        reader.read(event, &source[span]);
    }
    reader.passages
}

/// The parser takes some 70 bytes for each mark. Where a document is mostly marks, the lines that
/// are hold no prose.
fn without_runs_of_marks(source: &str) -> std::borrow::Cow<'_, str> {
    let is_mostly_marks =
        |text: &str| text.bytes().filter(u8::is_ascii_punctuation).count() * 2 > text.len();
    match source.len() > 1 << 18 && is_mostly_marks(source) {
        true => source.split_inclusive('\n').filter(|line| !is_mostly_marks(line)).collect(),
        false => source.into(),
    }
}

#[derive(Default)]
struct Reader {
    passages: Vec<String>,
    /// Headings that wait for the passage under them.
    headings: String,
    current: String,
    /// How deep inside something that is left out.
    skipped: usize,
    lists: usize,
    in_html_code: bool,
    wrapped: bool,
}

impl Reader {
    fn read(&mut self, event: Event, source: &str) {
        if self.skipped > 0 {
            match event {
                Event::Start(_) => self.skipped += 1,
                Event::End(_) => self.skipped -= 1,
                _ => {}
            }
            return;
        }
        match event {
            Event::Start(
                Tag::CodeBlock(_)
                | Tag::BlockQuote(_)
                | Tag::HtmlBlock
                | Tag::Table(_)
                | Tag::Image { .. }
                | Tag::FootnoteDefinition(_),
            ) => self.skipped = 1,
            Event::Start(Tag::Paragraph) if is_not_prose(source) => self.skipped = 1,
            Event::Start(Tag::Paragraph) if self.lists > 0 => self.wrapped = true,
            Event::Start(Tag::List(_)) => self.lists += 1,
            Event::Start(Tag::Item) => self.start_item(source),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => self.push(&source[..1]),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.push(&source[..2]),
            Event::Text(text) if !self.in_html_code => self.push(&text),
            Event::Code(_) => self.push(&source.replace('\n', " ")),
            Event::TaskListMarker(_) => self.push(&format!("{} ", source.trim())),
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.current.push('\n'),
            Event::InlineHtml(tag) if tag.starts_with("<code") || tag.starts_with("</code") => {
                self.in_html_code = tag.starts_with("<code")
            }
            Event::SoftBreak => self.wrapped = true,
            Event::HardBreak => self.current.push('\n'),
            Event::End(TagEnd::List(_)) => {
                self.lists -= 1;
                self.finish_passage();
            }
            Event::End(TagEnd::Paragraph) => self.finish_passage(),
            Event::End(TagEnd::Heading(_)) if self.lists == 0 => {
                let heading = std::mem::take(&mut self.current);
                if !heading.trim().is_empty() {
                    self.headings.extend(["# ", heading.trim(), "\n"]);
                }
            }
            _ => {}
        }
    }

    fn push(&mut self, text: &str) {
        if std::mem::take(&mut self.wrapped) {
            join_wrapped(&mut self.current, text);
        } else if self.current.ends_with(' ') {
            // An image or a tag between two spaces must not leave both.
            self.current.push_str(text.strip_prefix(' ').unwrap_or(text));
        } else {
            self.current.push_str(text);
        }
    }

    fn start_item(&mut self, source: &str) {
        const MAX_NESTING: usize = 8;
        let source = source.trim_start();
        let digits = source.bytes().take_while(u8::is_ascii_digit).count();
        let marker = source.get(..=digits).unwrap_or("-");
        self.wrapped = false;
        self.current.extend([
            "\n",
            &"  ".repeat(self.lists.clamp(1, MAX_NESTING) - 1),
            marker,
            " ",
        ]);
    }

    fn finish_passage(&mut self) {
        self.in_html_code = false;
        if self.lists > 0 {
            return;
        }
        let text = std::mem::take(&mut self.current);
        let lines: Vec<&str> = text
            .lines()
            .map(str::trim_end)
            .filter(|line| line.chars().any(|c| c.is_alphabetic() || crate::script::is_emoji(c)))
            .collect();
        if !lines.is_empty() {
            self.passages.push(std::mem::take(&mut self.headings) + lines.join("\n").trim_start());
        }
    }
}

/// Display mathematics, a table of contents marker, or the edge of a `:::` container.
fn is_not_prose(paragraph: &str) -> bool {
    let paragraph = paragraph.trim();
    paragraph.starts_with("$$")
        || paragraph.eq_ignore_ascii_case("[toc]")
        || (paragraph.starts_with(":::") && !paragraph.contains('\n'))
}
