//! Why a file was refused, or deserves a warning. No variant can hold the user's prose.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{Format, Skip, Speaker, wording};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    /// `None` is standard input.
    file: Option<PathBuf>,
    /// The file inside an archive.
    entry: Option<String>,
    line: Option<u64>,
    cause: Cause,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Cause {
    Io(io::ErrorKind, String),
    Encoding(&'static str),
    Foreign(Foreign),
    LiltloomExport,
    ClaudeManifest,
    TooLarge,
    RecordTooLarge,
    Expands,
    BrokenArchive,
    /// A compressed stream ends inside a frame.
    CutFrame,
    LockedArchive,
    NoConversations,
    BrokenExport,
    /// The busiest speakers of a file in which the user was not found.
    WhichSpeaker(String),
    /// The ids of several people who go by the user's name.
    Namesakes(String),
    UnknownChat,
    /// The column, in characters.
    Syntax(usize),
    Unfinished,
    NotJson,
    NotAnObject,
    NoText,
    RepeatedKey,
    WrongType(&'static str),
    UnknownRegister,
    /// Its digits and separators only.
    AmbiguousDate(String),
    BadDate,
    Empty,
    NoProse,
    /// With the commonest reason for skipping.
    NothingTyped(Format, Option<(Skip, u64)>),
    /// A fault in another tool's JSON, whose records are not `{"text"}`.
    InExport(Box<Cause>),
    TooDeep,
    /// With the limit, in bytes.
    Over(u64),
    TooManyNotes,
    NotANote,
    /// The first of so many lines that were left out.
    Skipped(Box<Cause>, usize),
    NoMemoryTable,
    /// With SQLite's word for it.
    BrokenDatabase(String),
    BusyDatabase,
    BrokenXml,
    OpenQuote,
    NothingSpoken,
    NotLive(Format),
}

/// A kind of file that is not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Foreign {
    Pdf,
    OldOffice,
    OtherOffice,
    Rtf,
    Image,
    Archive,
    Database,
    Xml,
    Table,
    Binary,
}

impl Problem {
    pub fn of_speakers(speakers: &[Speaker]) -> Self {
        let listed = speakers.iter().take(10).map(|it| format!("{} ({})", it.label(), it.messages));
        Cause::WhichSpeaker(Vec::from_iter(listed).join(", ")).into()
    }

    /// Chinese, then English.
    pub fn message(&self) -> [String; 2] {
        let Details { file, entry, line, cause } = &*self.0;
        let name = |stdin: &str| {
            let file = file.as_ref().map_or(stdin.to_owned(), |file| file.display().to_string());
            let name = entry.iter().fold(file, |file, entry| format!("{file} ({entry})"));
            name.replace(char::is_control, "\u{FFFD}")
        };
        let [chinese, english] = wording::cause(cause);
        match line {
            Some(line) => [
                format!("{} 第 {line} 行：{chinese}", name("标准输入")),
                format!("{}, line {line}: {english}", name("standard input")),
            ],
            None => [
                format!("{}：{chinese}", name("标准输入")),
                format!("{}: {english}", name("standard input")),
            ],
        }
    }

    /// The next step: Chinese, then English.
    pub fn hint(&self) -> [String; 2] {
        wording::hint(&self.0.cause).map(str::to_owned)
    }

    /// The input may be sound, but is over a stated limit.
    pub fn is_limit(&self) -> bool {
        matches!(
            self.0.cause,
            Cause::TooLarge
                | Cause::RecordTooLarge
                | Cause::Expands
                | Cause::Over(_)
                | Cause::TooManyNotes
        )
    }

    /// The file was read without trouble, and held none of the user's words.
    pub fn is_about_nothing_typed(&self) -> bool {
        match self.0.cause {
            Cause::NothingTyped(_, Some((Skip::Unknown | Skip::Damaged | Skip::TooLarge, _))) => {
                false
            }
            Cause::NothingTyped(..) | Cause::Empty | Cause::NoProse | Cause::NothingSpoken => true,
            _ => false,
        }
    }

    pub(super) fn is(&self, cause: &Cause) -> bool {
        self.0.cause == *cause
    }

    pub(super) fn in_export(mut self) -> Self {
        if matches!(self.0.cause, Cause::Syntax(_) | Cause::Unfinished | Cause::NotJson) {
            self.0.cause = Cause::InExport(Box::new(self.0.cause.clone()));
        }
        self
    }

    pub(super) fn skipping(mut self, lines: usize) -> Self {
        self.0.cause = Cause::Skipped(Box::new(self.0.cause), lines);
        self
    }

    pub(super) fn unskipped(mut self) -> Self {
        if let Cause::Skipped(first, _) = self.0.cause {
            self.0.cause = *first;
        }
        self
    }

    pub(super) fn after_lines(mut self, lines: u64) -> Self {
        self.0.line = self.0.line.map(|line| line + lines);
        self
    }

    pub(super) fn in_entry(mut self, name: &str) -> Self {
        self.0.entry.get_or_insert_with(|| name.to_owned());
        self
    }

    pub fn in_file(mut self, path: &Path) -> Self {
        self.0.file = Some(path.to_owned());
        self
    }
}

impl Cause {
    pub(super) fn on_line(self, line: impl Into<Option<u64>>) -> Problem {
        let mut problem = Problem::from(self);
        problem.0.line = line.into();
        problem
    }

    /// On the line that holds a byte offset.
    pub(super) fn at(self, text: &str, offset: usize) -> Problem {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let end = if text.contains('\n') { b'\n' } else { b'\r' };
        self.on_line(memchr::memchr_iter(end, before).count() as u64 + 1)
    }
}

impl From<Cause> for Problem {
    fn from(cause: Cause) -> Self {
        Self(Box::new(Details { file: None, entry: None, line: None, cause }))
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Cause::Io(error.kind(), error.to_string()).into())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message()[1])
    }
}

impl std::error::Error for Problem {}
