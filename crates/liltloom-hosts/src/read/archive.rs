//! Zip archives: a Word document, or an export with its side files. Nothing is written to disk.

mod zip;

use std::fs::File;
use std::path::Path;

use rawzip::FileReader;

pub(super) use zip::Zip;

use super::chat::slack;
use super::input::{Input, Meter};
use super::output::Output;
use super::posts::x;
use super::problem::{Cause, Foreign};
use super::route::{Job, extension};
use super::shape::{JSON_EXTENSIONS, Shape};
use super::{Format, Options, Problem, check_expansion, docx, note_apps, zstd};
use zip::Entry;

pub(super) fn is_zip(head: &[u8]) -> bool {
    matches!(head, b"PK\x03\x04" | b"PK\x05\x06")
}

/// `conversations.json`, or a shard such as `conversations-000.json`.
pub(super) fn is_conversations(name: &str) -> bool {
    let name = base_name(name);
    let shard = name.strip_prefix("conversations").and_then(|rest| rest.strip_suffix(".json"));
    shard.is_some_and(|shard| shard.chars().all(|c| c.is_ascii_digit() || "-_ ()".contains(c)))
}

/// Judges by the names of the entries alone.
pub(super) fn holds_conversations(path: &Path) -> bool {
    let open = || {
        let file = File::open(path).ok()?;
        let (size, bytes) = (file.metadata().ok()?.len(), FileReader::from(file));
        let zip = Zip::open(&bytes, size, Meter::default()).ok()?;
        let is_inner_export = |name: &str| name.contains("conversations") && name.ends_with(".zip");
        Some(
            zip.entries.iter().any(|entry| {
                is_conversations(&entry.name) || is_inner_export(&base_name(&entry.name))
            }),
        )
    };
    // One that cannot be opened is listed, to be reported.
    open().unwrap_or(true)
}

fn base_name(name: &str) -> String {
    name.rsplit('/').next().unwrap_or(name).to_ascii_lowercase()
}

pub(super) fn read(
    input: Input,
    options: &Options,
    output: &mut Output,
) -> Result<Format, Problem> {
    let mut read = |zip: Zip, size| {
        if let Some(main_part) = docx::main_part(&zip) {
            return docx::read(&zip, &main_part, output);
        } else if zip.named("xl/workbook.xml").is_some() {
            return Err(Cause::Foreign(Foreign::Table).into());
        } else if zip.named("ppt/presentation.xml").or(zip.named("mimetype")).is_some() {
            return Err(Cause::Foreign(Foreign::OtherOffice).into());
        }
        let mut export =
            Export { options, output, size, expanded: 0, format: None, found: 0, failure: None };
        export.archive(&zip, true)?;
        export.finish()
    };
    match (input.file.clone(), input.size) {
        (Some((file, meter)), Some(size)) => {
            meter.set(0);
            read(Zip::open(&FileReader::from(file.try_clone()?), size, meter)?, size)
        }
        // The directory is at the end, so a pipe is held in memory.
        _ => {
            let bytes = input.whole()?;
            let size = bytes.len() as u64;
            read(Zip::open(&bytes, size, Meter::default())?, size)
        }
    }
}

struct Export<'a, 'sink> {
    options: &'a Options,
    output: &'a mut Output<'sink>,
    size: u64,
    expanded: u64,
    format: Option<Format>,
    /// How many entries were read.
    found: usize,
    /// A broken entry does not stop the others.
    failure: Option<Problem>,
}

impl Export<'_, '_> {
    /// Fails only for a limit, which is checked before the entries are read.
    fn archive(&mut self, zip: &Zip, is_outermost: bool) -> Result<(), Problem> {
        let chosen = |wanted: &dyn Fn(&str) -> bool| -> Vec<&Entry> {
            let is_shadow =
                |name: &str| name.starts_with("__MACOSX/") || base_name(name).starts_with('.');
            zip.entries
                .iter()
                .filter(|entry| wanted(&entry.name) && !is_shadow(&entry.name))
                .collect()
        };
        let has_extension =
            |name: &str, kinds: &[&str]| kinds.contains(&extension(Path::new(name)).as_str());
        let is_data = |name: &str| {
            is_outermost && has_extension(name, &["zip"])
                || has_extension(name, &JSON_EXTENSIONS)
                || has_extension(name, &zstd::EXTENSIONS)
        };
        let is_notion = zip.entries.iter().any(|it| note_apps::is_notion_page(Path::new(&it.name)));
        let is_writing = |name: &str| {
            has_extension(name, &["txt", "md", "html", "csv", "eml", "mbox"])
                && !(is_notion && base_name(name) == "index.html")
        };
        if let Some(Ok(members)) = zip
            .named(slack::MEMBERS)
            .map(|it| zip.stream(it).and_then(|it| Input::new(it, None).whole()))
        {
            self.output.speakers.members = slack::members(&members);
        }
        // Beside an export's own files lie uploads and a model's notes, so the first kind found is all that is read.
        let kinds: [&dyn Fn(&str) -> bool; 4] =
            [&is_conversations, &|it| x::is_tweets(&base_name(it)), &is_data, &is_writing];
        for kind in kinds {
            let before = (self.found, self.failure.is_some());
            self.entries(zip, chosen(kind))?;
            if (self.found, self.failure.is_some()) != before {
                break;
            }
        }
        Ok(())
    }

    fn entries(&mut self, zip: &Zip, entries: Vec<&Entry>) -> Result<(), Problem> {
        self.expanded =
            entries.iter().fold(self.expanded, |sum, entry| sum.saturating_add(entry.size));
        check_expansion(self.size, self.expanded)?;
        for entry in entries {
            if self.output.stopped() {
                break;
            }
            let earlier_warning = self.output.warning.take();
            let result = self.entry(zip, entry).map_err(|problem| problem.in_entry(&entry.name));
            let warning = self
                .output
                .warning
                .take()
                .filter(|it| !it.is_about_nothing_typed())
                .map(|warning| warning.in_entry(&entry.name));
            self.output.warning = earlier_warning.or(warning);
            match result {
                Err(problem) if problem.is(&Cause::Expands) => return Err(problem),
                Err(problem) => drop(self.failure.get_or_insert(problem)),
                Ok(()) => {}
            }
        }
        Ok(())
    }

    fn entry(&mut self, zip: &Zip, entry: &Entry) -> Result<(), Problem> {
        let path = Path::new(&entry.name);
        if extension(path) == "zip" {
            let bytes = zip.nested(entry);
            return self.archive(&Zip::open(&bytes, entry.size, Meter::default())?, false);
        }
        let job = Job { on_disk: false, ..Job::new(path, self.options) };
        let mut input = zstd::unpacked(Input::new(zip.stream(entry)?, Some(entry.size)));
        let shape = job.shape(&mut input)?;
        let is_known = !matches!(shape, Shape::Messages | Shape::UnknownJson | Shape::Refused(_));
        if is_known || is_conversations(&entry.name) {
            self.found += 1;
            if shape.is_document() {
                self.output.next_piece();
            }
            let format = job.read(shape, input, self.output)?;
            // An empty shard is a bare `[]`, which names no vendor.
            self.format = self.format.filter(|known| known.is_history()).or(Some(format));
        }
        Ok(())
    }

    fn finish(self) -> Result<Format, Problem> {
        self.output.reached = Default::default();
        match (self.format, self.failure) {
            (Some(format), failure) => {
                failure.into_iter().for_each(|problem| self.output.warn(problem));
                Ok(format)
            }
            (None, failure) => Err(failure.unwrap_or(Cause::NoConversations.into())),
        }
    }
}
