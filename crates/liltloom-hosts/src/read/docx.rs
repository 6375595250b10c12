//! Word documents: the body's paragraphs, cut into passages as Markdown is.

mod styles;
mod xml;

use chrono::{DateTime, Utc};

use super::archive::Zip;
use super::chat::Said;
use super::output::Output;
use super::problem::Cause;
use super::{Format, Problem, Skip, date, document};
use styles::{Role, Styles};
use xml::{Step, walk};

/// Deleted text, earlier formatting, the older copy of a text box, formulas, pinyin and tab stops.
const LEFT_OUT: [&str; 8] =
    ["del", "moveFrom", "pPrChange", "Fallback", "object", "oMath", "rt", "tabs"];

/// The part that holds the text, if the archive is a Word document.
pub(super) fn main_part(zip: &Zip) -> Option<String> {
    let mut main = "word/document.xml".to_owned();
    walk(zip, "_rels/.rels", |step| {
        if let Step::Open("Relationship", it) = step
            && it.get("Type").ends_with("/officeDocument")
        {
            main = it.get("Target").trim_start_matches('/').to_owned();
        }
    })
    .ok()?;
    Some(main)
        .filter(|it| !it.starts_with("xl/") && !it.starts_with("ppt/") && zip.named(it).is_some())
}

pub(super) fn read(zip: &Zip, main_part: &str, output: &mut Output) -> Result<Format, Problem> {
    let styles = Styles::of(zip)?;
    let mut body = Body::default();
    walk(zip, main_part, |step| body.step(step, &styles))?;
    if body.bubbles.len() > 2 && body.bubbles.len() == body.tables {
        for (is_mine, text) in body.bubbles {
            output.said(Said {
                is_mine: Some(is_mine),
                ..Said::in_chat(
                    Vec::new(),
                    Some(text).filter(|it| !it.is_empty()).ok_or(Skip::NoText),
                )
            });
        }
        return Ok(Format::ChatLog);
    } else if let Some(format) = document::as_conversation(&body.passages.join("\n"), output) {
        return format;
    }
    if body.passages.is_empty() {
        output.warn(Cause::NoProse);
    }
    let count = body.passages.len();
    document::send(body.passages, modified(zip), 0..count, count, output);
    Ok(Format::Docx)
}

/// Not the date of creation, which is often a template's.
fn modified(zip: &Zip) -> Option<DateTime<Utc>> {
    let (mut inside, mut at) = (false, None);
    walk(zip, "docProps/core.xml", |step| match step {
        Step::Text(text) if inside => at = date::parse(text).ok(),
        step => inside = matches!(step, Step::Open("modified", _)),
    })
    .ok()?;
    at
}

#[derive(Default)]
struct Body {
    passages: Vec<String>,
    /// Waits for the passage below it.
    heading: Option<String>,
    /// How many items the list at the end of `passages` has.
    list_items: usize,
    paragraph: String,
    role: Role,
    in_text: bool,
    table_depth: usize,
    left_out_depth: usize,
    /// The paragraphs that text boxes interrupt.
    outer: Vec<(String, Role)>,
    tables: usize,
    /// The text of each cell of the current table.
    cells: Vec<String>,
    /// WeChatMsg gives each message a table of two cells: the avatar, and on its left the owner's
    /// text or on its right anyone else's.
    bubbles: Vec<(bool, String)>,
}

impl Body {
    fn step(&mut self, step: Step, styles: &Styles) {
        match step {
            Step::Open(name, _) if self.left_out_depth > 0 || LEFT_OUT.contains(&name) => {
                self.left_out_depth += 1
            }
            Step::Close(_) if self.left_out_depth > 0 => self.left_out_depth -= 1,
            Step::Open("t", _) => self.in_text = true,
            Step::Close("t") => self.in_text = false,
            Step::Text(text) if self.in_text => self.paragraph.push_str(text),
            Step::Open("tab", _) => self.paragraph.push('\t'),
            Step::Open("br" | "cr", _) => self.paragraph.push('\n'),
            Step::Open("noBreakHyphen", _) => self.paragraph.push('-'),
            Step::Open("pStyle", attributes) => self.role = styles.role(&attributes.get("val")),
            Step::Open("numId", attributes)
                if !matches!(self.role, Role::Heading | Role::NotProse) =>
            {
                self.role = styles.list_role(&attributes.get("val"));
            }
            Step::Open("txbxContent", _) => self
                .outer
                .push((std::mem::take(&mut self.paragraph), std::mem::take(&mut self.role))),
            Step::Close("txbxContent") => {
                (self.paragraph, self.role) = self.outer.pop().unwrap_or_default()
            }
            Step::Open("tbl", _) => self.table_depth += 1,
            Step::Open("tc", _) => self.cells.push(String::new()),
            Step::Close("tbl") => {
                (self.table_depth, self.tables) =
                    (self.table_depth.saturating_sub(1), self.tables + 1);
                if let [left, right] = &std::mem::take(&mut self.cells)[..]
                    && (left.is_empty() || right.is_empty())
                {
                    self.bubbles
                        .push((right.is_empty(), format!("{left}{right}").trim().to_owned()));
                }
            }
            Step::Close("p") => self.end_paragraph(),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        let (paragraph, role) =
            (std::mem::take(&mut self.paragraph), std::mem::take(&mut self.role));
        let text = paragraph.trim();
        if let Some(cell) = self.cells.last_mut().filter(|_| !text.is_empty()) {
            cell.extend([text, "\n"]);
        }
        // Forms hold whole essays in their cells; other cells are labels and figures.
        let is_sentence =
            text.contains(['。', '！', '？', '，']) || text.ends_with(['.', '!', '?']);
        if text.is_empty() || (self.table_depth > 0 && !is_sentence) {
            return;
        }
        self.list_items =
            if matches!(role, Role::Bullet | Role::Numbered) { self.list_items + 1 } else { 0 };
        let line = match role {
            Role::NotProse => return,
            Role::Heading => return self.heading = Some(format!("# {text}\n")),
            Role::Prose => text.to_owned(),
            Role::Bullet => format!("- {text}"),
            Role::Numbered => format!("{}. {text}", self.list_items),
        };
        match self.passages.last_mut() {
            Some(list) if self.list_items > 1 => list.extend(["\n", &line]),
            _ => self.passages.push(self.heading.take().unwrap_or_default() + &line),
        }
    }
}
