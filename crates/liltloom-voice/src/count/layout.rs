//! Lines: paragraphs, headings and list items.

use std::ops::Range;

use super::form::Form;
use super::passage::Passage;
use super::scan;
use super::shape::Shape;
use super::trail::addresses;

/// A line of at least this many columns that stops mid-sentence was wrapped by an editor.
const WRAPPED: usize = 60;

pub(super) fn read(text: &str, mut passage: Passage) {
    let mut paragraph = Paragraph::default();
    for raw in text.lines() {
        let line = raw.trim();
        if line.is_empty() {
            std::mem::take(&mut paragraph).end(&mut passage);
        } else if is_heading(line) {
            // A title has the grammar of a label, so its words would blur the picture.
            std::mem::take(&mut paragraph).end(&mut passage);
            let first = passage.cells.sighted();
            passage.cells.add(Shape::Headings);
            passage.cells.place(first, addresses(line));
        } else if let Some((form, item)) = list_item(line) {
            passage.end_line();
            let first = passage.cells.sighted();
            passage.add_form(form);
            passage.cells.place(first, addresses(line[..line.len() - item.len()].trim_end()));
            paragraph.items += 1;
            paragraph.in_item = true;
            paragraph.read(item, &mut passage);
        } else {
            if paragraph.last_line == 0 {
                paragraph.indented = raw.starts_with('\u{3000}');
            } else if paragraph.last_line < WRAPPED || passage.is_between_sentences() {
                paragraph.broken |= paragraph.last_line < WRAPPED && !paragraph.in_item;
                paragraph.in_item = false;
                passage.end_line();
            }
            paragraph.read(line, &mut passage);
        }
    }
    paragraph.end(&mut passage);
    passage.end_message();
}

#[derive(Default)]
struct Paragraph {
    /// In columns; 0 before the first line.
    last_line: usize,
    first_line: Range<usize>,
    items: usize,
    in_item: bool,
    broken: bool,
    indented: bool,
}

impl Paragraph {
    fn read(&mut self, line: &str, passage: &mut Passage) {
        // A Han character takes three bytes and two columns.
        self.last_line = line.len().midpoint(line.chars().count()).max(1);
        if self.first_line.is_empty() {
            self.first_line = addresses(line);
        }
        scan::read(line, passage);
    }

    fn end(self, passage: &mut Passage) {
        if passage.end_paragraph(!self.in_item) {
            let first = passage.cells.sighted();
            passage.cells.add_many(Shape::Lists, usize::from(self.items > 0));
            passage.cells.add_many(Shape::BrokenLines, usize::from(self.broken));
            passage.cells.add_many(Shape::Indented, usize::from(self.indented));
            passage.cells.place(first, self.first_line);
        }
    }
}

fn is_heading(line: &str) -> bool {
    let title = line.trim_start_matches('#');
    (1..=6).contains(&(line.len() - title.len())) && title.starts_with(' ')
}

fn list_item(line: &str) -> Option<(Form, &str)> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[(&str, Form)] = match line.len() - rest.len() {
        0 => &[
            ("- ", Form::DashItem),
            ("* ", Form::StarItem),
            ("+ ", Form::StarItem),
            ("•", Form::DotItem),
        ],
        1 | 2 => &[
            (".", Form::NumberItem),
            ("、", Form::WideNumberItem),
            (")", Form::BracketItem),
            ("）", Form::BracketItem),
        ],
        _ => &[],
    };
    let (form, item) =
        markers.iter().find_map(|&(marker, form)| Some((form, rest.strip_prefix(marker)?)))?;
    // "3.14" and "2..." start no list.
    (!item.is_empty()
        && !item.starts_with(|c: char| c.is_ascii_digit() && rest != line || c == '.'))
    .then_some((form, item))
}
