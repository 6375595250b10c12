//! An XML part as a flat run of openings, text and closings, by local name.

use std::io::BufReader;

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use crate::read::archive::Zip;
use crate::read::problem::Cause;
use crate::read::{MAX_PLAIN_BYTES, Problem};

pub(super) enum Step<'a> {
    Open(&'a str, Attributes<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    /// Empty if absent.
    pub(super) fn get(&self, name: &str) -> String {
        let mut all = self.0.attributes();
        let mut all = all.with_checks(false).map_while(Result::ok);
        let found = all.find(|attribute| attribute.key.local_name().as_ref() == name);
        found.map(|attribute| attribute.value.into_owned()).unwrap_or_default()
    }
}

/// A part that the document lacks has no steps.
pub(super) fn walk(zip: &Zip, part: &str, mut visit: impl FnMut(Step)) -> Result<(), Problem> {
    let Some(entry) = zip.named(part) else { return Ok(()) };
    if entry.size > MAX_PLAIN_BYTES {
        return Err(Problem::from(Cause::TooLarge).in_entry(part));
    }
    let broken = |_| Problem::from(Cause::BrokenArchive).in_entry(part);
    let mut reader = Reader::from_reader(BufReader::new(zip.stream(entry)?));
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth) = (Vec::new(), 0_usize);
    loop {
        match reader.read_event_into(&mut buffer).map_err(broken)? {
            Event::Start(tag) => {
                depth += 1;
                visit(Step::Open(tag.local_name().as_ref(), Attributes(&tag)));
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Step::Close(tag.local_name().as_ref()));
            }
            Event::Text(text) => visit(Step::Text(&text)),
            Event::CData(text) => visit(Step::Text(&text)),
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(broken)? {
                Some(c) => visit(Step::Text(c.encode_utf8(&mut [0; 4]))),
                None => visit(Step::Text(resolve_predefined_entity(&name).unwrap_or(""))),
            },
            Event::Eof if depth > 0 => {
                return Err(Problem::from(Cause::BrokenArchive).in_entry(part));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}
