//! Turning a file into the messages that a person typed.

mod archive;
mod boilerplate;
mod bookmark;
mod chat;
mod corpus;
mod date;
mod document;
mod docx;
mod folder;
mod follow;
mod history;
mod html;
mod input;
mod json;
mod lines;
mod mail;
mod messages;
mod note_apps;
mod notes;
mod outline;
mod output;
mod pieces;
mod posts;
mod problem;
mod records;
mod report;
mod route;
mod shape;
mod signature;
mod wording;
mod zstd;

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use chrono::{DateTime, Utc};
use encoding_rs::Encoding;
use liltloom_text::Register;
use liltloom_text::span::Origin;

pub use boilerplate::Boilerplate;
pub use bookmark::Bookmark;
pub use chat::Speaker;
pub use corpus::{corpus, corpus_at};
pub use folder::{Listing, PassedOver, corpus_files, files};
pub use follow::{Gained, follow};
pub(crate) use history::typed_prompt;
pub use history::{Dialogue, Role, Spoken, Usage, dialogue, usage};
pub use notes::{ForeignNote, Memories, notes, notes_opened};
pub use problem::Problem;
pub use report::{Format, Report, Skip};
pub use route::encoding_of;

use bookmark::Since;
use input::Input;
use output::Output;
use route::Job;

/// The most that is held in memory to be checked whole: a document, or a list of messages that
/// cannot be read twice or in pieces.
pub const MAX_PLAIN_BYTES: u64 = 256 << 20;

/// The most that a memory file, with any write-ahead log, or a corpus file may take.
pub const MAX_IMPORT_BYTES: u64 = 64 << 20;

/// The most that one line or one conversation of a history may take.
const MAX_RECORD_BYTES: usize = 64 << 20;
const MAX_EXPANDED_BYTES: u64 = 16 << 30;
/// Applies beyond [`MAX_PLAIN_BYTES`]. Real histories shrink about tenfold.
const MAX_EXPANSION_RATIO: u64 = 500;

/// One message, or one passage of a document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Typed {
    pub text: String,
    /// The same in every copy of the message, where its source gives one.
    pub id: Option<String>,
    /// Its conversation, as the host names it to a hook.
    pub session: Option<String>,
    pub at: Option<DateTime<Utc>>,
    /// As its record names it.
    pub register: Option<Register>,
    /// What its source holds, unless the user says otherwise.
    pub usual_register: Option<Register>,
    pub workspace: Option<String>,
    pub origin: Origin,
    /// Rises with each document, memo or mail of a file that holds several.
    pub piece: u32,
}

impl Typed {
    fn live(text: String) -> Self {
        Self {
            text,
            id: None,
            session: None,
            at: None,
            register: None,
            usual_register: None,
            workspace: None,
            origin: Origin::Live,
            piece: 0,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// For the files that are not UTF-8. A byte order mark overrides it.
    pub encoding: Option<&'static Encoding>,
    /// The user's names, ids and addresses, for a file that does not mark its owner.
    pub me: Vec<String>,
    /// Takes only the conversations with this party.
    pub party: Option<String>,
    /// Goes by `me` even where a file marks its owner.
    pub ignores_marks: bool,
    pub boilerplate: std::sync::Arc<Boilerplate>,
}

impl Options {
    fn encoding(&self) -> &'static Encoding {
        self.encoding.unwrap_or(encoding_rs::UTF_8)
    }
}

/// The encoding with a WHATWG label, such as `gb18030`, `big5` or `utf-16le`.
pub fn encoding(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// Receives what is read.
pub trait Sink {
    /// `Break` ends the reading early.
    fn message(&mut self, typed: Typed) -> ControlFlow<()>;
    /// So many more bytes of the input are done. Unless stopped, they add up to a file's size.
    fn advance(&mut self, bytes: u64);
}

impl Sink for Vec<Typed> {
    fn message(&mut self, typed: Typed) -> ControlFlow<()> {
        self.push(typed);
        ControlFlow::Continue(())
    }

    fn advance(&mut self, _: u64) {}
}

/// Reads a file or a named pipe. `since` is the bookmark of an earlier report on the same path.
pub fn file(
    path: &Path,
    options: &Options,
    since: Option<&Bookmark>,
    sink: &mut dyn Sink,
) -> Result<Report, Problem> {
    by_marks_or_names(options, |options| file_once(path, options, since, sink))
}

/// Reads a file again if it marks none of its lines as its owner's, and yet has the user's name.
fn by_marks_or_names(
    options: &Options,
    mut read: impl FnMut(&Options) -> Result<Report, Problem>,
) -> Result<Report, Problem> {
    match read(options)? {
        report if report.has_wrong_marks => {
            read(&Options { ignores_marks: true, ..options.clone() })
        }
        report => Ok(report),
    }
}

/// The text of a draft, if the bytes are those of a Word document, a web page or a mail.
pub fn draft(name: &Path, bytes: &[u8], options: &Options) -> Result<Option<String>, Problem> {
    let (job, mut input) =
        (Job { on_disk: false, ..Job::new(name, options) }, Input::new(bytes, None));
    let mut read = || match job.shape(&mut input)? {
        shape::Shape::Mail => Ok(mail::own_text_in(bytes)),
        shape::Shape::Refused(cause @ problem::Cause::Foreign(kind))
            if kind != problem::Foreign::Binary =>
        {
            Err(cause.into())
        }
        shape if shape == shape::Shape::Html || archive::is_zip(input.peek(4)) => {
            let mut passages: Vec<Typed> = Vec::new();
            job.run(Input::new(bytes, None), &mut Output::new(&mut passages))?;
            Ok(Some(Vec::from_iter(passages.into_iter().map(|it| it.text)).join("\n\n")))
        }
        _ => Ok(None),
    };
    read().map_err(|problem: Problem| problem.in_file(name))
}

fn file_once(
    path: &Path,
    options: &Options,
    since: Option<&Bookmark>,
    sink: &mut dyn Sink,
) -> Result<Report, Problem> {
    let read = |sink| {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        let mut job = Job::new(path, options);
        let mut output = Output::new(sink);
        if !metadata.is_file() {
            let result = job.run(output.counted(&file), &mut output);
            return output.finish(result).map(|it| Report { has_wrong_marks: false, ..it });
        }
        output.expect(metadata.len());
        match since.map_or(Since::Rewritten, |mark| mark.compare(&file, &metadata, options)) {
            Since::Unchanged(mark) => {
                let report = output.finish(Ok(mark.format()))?;
                return Ok(Report {
                    warning: None,
                    unchanged: true,
                    bookmark: Some(mark),
                    ..report
                });
            }
            Since::Appended(resume) => job.resume = resume,
            Since::Rewritten => {}
        }
        let result = job.run(Input::of_file(&file, metadata.len(), output.meter())?, &mut output);
        let (reached, stopped) = (output.reached, output.stopped());
        let mut report = output.finish(result)?;
        if job.resume.offset > 0 {
            report.warning.take_if(|warning| warning.is_about_nothing_typed());
        }
        // A file that needs attention is read, and reported, again.
        if report.warning.as_ref().is_none_or(Problem::is_about_nothing_typed) {
            report.bookmark =
                Bookmark::new(&file, &metadata, options, report.format, reached, stopped);
        }
        Ok(report)
    };
    named(read(sink), path)
}

/// Reads a file that is open, and whose name says nothing of where it lies.
pub fn opened(
    name: &Path,
    file: &File,
    options: &Options,
    sink: &mut dyn Sink,
) -> Result<Report, Problem> {
    let read = |options: &Options| {
        let mut output = Output::new(sink);
        let input = Input::of_file(file, file.metadata()?.len(), output.meter())?;
        let result = Job { on_disk: false, ..Job::new(name, options) }.run(input, &mut output);
        output.finish(result)
    };
    named(by_marks_or_names(options, read), name)
}

/// Reads standard input, or any other stream.
pub fn stream(input: impl Read, options: &Options, sink: &mut dyn Sink) -> Result<Report, Problem> {
    let mut output = Output::new(sink);
    let result = Job::new(Path::new(""), options).run(output.counted(input), &mut output);
    output.finish(result)
}

fn check_expansion(packed: u64, expanded: u64) -> Result<(), Problem> {
    let limit =
        packed.saturating_mul(MAX_EXPANSION_RATIO).clamp(MAX_PLAIN_BYTES, MAX_EXPANDED_BYTES);
    if expanded > limit { Err(problem::Cause::Expands.into()) } else { Ok(()) }
}

fn named(result: Result<Report, Problem>, path: &Path) -> Result<Report, Problem> {
    let mut report = result.map_err(|problem| problem.in_file(path))?;
    report.warning = report.warning.map(|warning| warning.in_file(path));
    Ok(report)
}
