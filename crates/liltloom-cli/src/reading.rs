//! Feeding the user's files to whatever takes their messages, with a progress bar.

mod ahead;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use liltloom::ForeignNote;
use liltloom::ops::{ListSources, Message, ReadStatus};
use liltloom::{Code, Error, Learned, Learner, Register, Result, Screened, Store};
use liltloom_hosts::read::{self, Bookmark, Problem, Report, Skip, Typed};
use liltloom_hosts::scan::{self, Found};
use liltloom_text::span::Origin;

use crate::args::{Decoding, Reading};
use crate::{files, terminal};
use ahead::{Progress, ahead};

/// Files that are taken back together.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) files: Vec<(PathBuf, u64)>,
}

/// Learning, or a dry run.
pub(crate) trait Destination {
    fn take(&mut self, message: Message) -> Result<()>;

    fn begin_source(&mut self, _name: &str) -> Result<()> {
        Ok(())
    }

    fn bookmark(&self, _file: &Path) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn is_private(&self, _file: &Path) -> Result<bool> {
        Ok(false)
    }

    fn end_file(&mut self, _file: &Path, _bookmark: Option<Vec<u8>>) {}
}

impl Destination for Learner<'_> {
    fn take(&mut self, message: Message) -> Result<()> {
        self.push(message)
    }

    fn begin_source(&mut self, name: &str) -> Result<()> {
        self.source(name)
    }

    fn bookmark(&self, file: &Path) -> Result<Option<Vec<u8>>> {
        Learner::bookmark(self, file)
    }

    fn is_private(&self, file: &Path) -> Result<bool> {
        Learner::is_private(self, file)
    }

    fn end_file(&mut self, file: &Path, bookmark: Option<Vec<u8>>) {
        Learner::end_file(self, file, bookmark);
    }
}

impl Destination for Vec<Screened> {
    fn take(&mut self, message: Message) -> Result<()> {
        self.push(message.screen());
        Ok(())
    }
}

impl Destination for Vec<Message> {
    fn take(&mut self, message: Message) -> Result<()> {
        self.push(message);
        Ok(())
    }
}

impl Destination for Vec<String> {
    fn take(&mut self, message: Message) -> Result<()> {
        self.push(message.text);
        Ok(())
    }
}

/// Every message in some files, or only its text, for what is not learning.
pub(crate) fn messages<T>(paths: &[PathBuf], reading: &Reading) -> Result<Vec<T>>
where
    Vec<T>: Destination,
{
    let (mut outcome, mut messages) = (Outcome::default(), Vec::new());
    let sources = outcome.list(paths)?;
    outcome.read(&sources, reading, None, &mut messages)?;
    outcome.check().map(|()| messages)
}

/// Subtitles, danmaku and comments, and whatever else `learn` reads.
pub(crate) fn corpus(paths: &[PathBuf], reading: &Reading) -> Result<Vec<String>> {
    let (mut outcome, mut texts) = (Outcome::default(), Vec::new());
    if paths.is_empty() {
        return Ok(texts);
    }
    let mut sources = outcome.list_with(read::corpus_files, paths)?;
    for source in &mut sources {
        source.files.retain(|(file, _)| {
            let lines = file.is_file().then(|| read::corpus_at(file, &options(reading)));
            match lines.and_then(|it| it.transpose()) {
                Some(Ok(lines)) => texts.extend(lines),
                Some(Err(problem)) => outcome.problems.push(refusal(&problem)),
                None => return true,
            }
            false
        });
    }
    outcome.messages = texts.len() as u64;
    outcome.read(&sources, reading, None, &mut texts)?;
    outcome.check().map(|()| texts)
}

/// The notes in another tool's file, with a warning of any lines that were left out.
pub(crate) fn notes(file: &Path, decoding: Decoding) -> Result<Vec<ForeignNote>> {
    let options = read::Options { encoding: decoding.encoding, ..read::Options::default() };
    let memories = read::notes(file, &options).map_err(|problem| refusal(&problem))?;
    memories.skipped.iter().for_each(|problem| terminal::warn(&refusal(problem)));
    Ok(foreign(memories.notes))
}

pub(crate) fn foreign(notes: Vec<read::ForeignNote>) -> Vec<ForeignNote> {
    let note = |read::ForeignNote { text, topic, project }| {
        let mut note = ForeignNote::new(text);
        (note.topic, note.project) = (topic, project);
        note
    };
    notes.into_iter().map(note).collect()
}

/// What the files held besides messages.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) messages: u64,
    pub(crate) files: usize,
    /// Histories that were read before, and hold nothing new.
    pub(crate) unchanged: usize,
    /// Files of a kind that is not read.
    pub(crate) passed_over: usize,
    pub(crate) skipped: BTreeMap<Skip, u64>,
    pub(crate) problems: Vec<Error>,
}

impl Outcome {
    pub(crate) fn list(&mut self, paths: &[PathBuf]) -> Result<Vec<Source>> {
        self.list_with(read::files, paths)
    }

    fn list_with(
        &mut self,
        list: fn(&Path) -> std::result::Result<read::Listing, Problem>,
        paths: &[PathBuf],
    ) -> Result<Vec<Source>> {
        let mut sources = Vec::new();
        for path in paths {
            if files::is_standard_stream(path) {
                sources.push(Source { name: "stdin".to_owned(), files: vec![(path.clone(), 0)] });
                continue;
            }
            match list(path) {
                Ok(listing) => {
                    self.passed_over += listing.passed_over;
                    sources.push(Source { name: files::absolute(path)?, files: listing.files });
                }
                Err(problem) => self.problems.push(refusal(&problem)),
            }
        }
        Ok(sources)
    }

    /// A broken file doesn't stop the others. `workspace` is for messages that name none.
    pub(crate) fn read(
        &mut self,
        sources: &[Source],
        reading: &Reading,
        workspace: Option<&str>,
        destination: &mut dyn Destination,
    ) -> Result<()> {
        let options = options(reading);
        let bytes = sources.iter().flat_map(|source| &source.files).map(|(_, bytes)| bytes).sum();
        let mut progress = Progress::new(bytes);
        for source in sources {
            destination.begin_source(&source.name)?;
            for (file, _) in &source.files {
                let path = PathBuf::from(files::absolute(file)?);
                if destination.is_private(&path)? {
                    self.unchanged += 1;
                    continue;
                }
                let since = destination.bookmark(&path)?.and_then(|it| Bookmark::from_bytes(&it));
                let read = |sink: &mut dyn read::Sink| match files::is_standard_stream(file) {
                    true => read::stream(std::io::stdin().lock(), &options, sink),
                    false => read::file(file, &options, since.as_ref(), sink),
                };
                let report = ahead(read, &mut progress, |typed| {
                    destination.take(message(typed, reading.register, workspace))
                })?;
                let bookmark = self.add(report, since.is_some());
                destination.end_file(&path, bookmark);
            }
        }
        Ok(())
    }

    pub(crate) fn read_opened(
        &mut self,
        name: &Path,
        file: &File,
        reading: &Reading,
        learner: &mut Learner<'_>,
    ) -> Result<()> {
        let read = |sink: &mut dyn read::Sink| read::opened(name, file, &options(reading), sink);
        let report = ahead(read, &mut Progress::new(0), |typed| {
            learner.push(message(typed, reading.register, None))
        })?;
        self.add(report, false);
        learner.end_file(name, None);
        Ok(())
    }

    /// Refuses a run that read nothing, and warns of whatever else went wrong.
    pub(crate) fn check(&mut self) -> Result<()> {
        let checked = self.check_quietly();
        self.problems.iter().for_each(terminal::warn);
        checked
    }

    pub(crate) fn check_quietly(&mut self) -> Result<()> {
        let is_empty = self.messages == 0 && self.unchanged == 0;
        let cause = is_empty.then(|| self.problems.pop().unwrap_or_else(|| {
            refusal!(InvalidInput, "没有读到任何文字", "there was no text to read";
                "可以读文本、Markdown、Word、JSON Lines 和聊天记录", "Text, Markdown, Word, JSON Lines and chat histories can be read")
        }));
        cause.map_or(Ok(()), Err)
    }

    /// Gives the bookmark to keep. Only histories get one: a document is read whole anyway.
    fn add(
        &mut self,
        report: std::result::Result<Report, Problem>,
        was_read_before: bool,
    ) -> Option<Vec<u8>> {
        let report = report.map_err(|problem| self.problems.push(refusal(&problem))).ok()?;
        self.files += 1;
        self.messages += report.messages;
        self.unchanged +=
            usize::from(was_read_before && report.messages == 0 && report.warning.is_none());
        report
            .skipped
            .into_iter()
            .for_each(|(skip, count)| *self.skipped.entry(skip).or_default() += count);
        self.problems.extend(report.warning.as_ref().map(refusal));
        report
            .bookmark
            .filter(|_| report.format.is_history() && !report.unchanged)
            .map(|bookmark| bookmark.to_bytes())
    }
}

/// The hosts' histories on this machine.
pub(crate) fn histories() -> Vec<Found> {
    scan::find(&dirs::home_dir().unwrap_or_default(), &|name| std::env::var_os(name))
}

pub(crate) fn learn_histories(
    store: &Store,
    found: impl IntoIterator<Item = Found>,
) -> Result<(Learned, Outcome)> {
    let source = |found: Found| Source { name: found.host.to_owned(), files: found.files };
    let sources: Vec<Source> = found.into_iter().map(source).collect();
    let (mut outcome, mut learner) = (Outcome::default(), store.learner());
    outcome.read(&sources, &Reading::default(), None, &mut learner)?;
    Ok((learner.finish()?, outcome))
}

/// The sources that are files or folders, and are still there.
pub(crate) fn learned_files(store: &Store) -> Result<Vec<liltloom::Source>> {
    let mut sources = store.run(ListSources::new())?;
    sources.retain(|it| Path::new(&it.name).is_absolute() && Path::new(&it.name).exists());
    Ok(sources)
}

/// Gives how many excerpts there then are.
pub(crate) fn take_excerpts(store: &Store, sources: &[liltloom::Source]) -> Result<usize> {
    let (mut outcome, mut learner) = (Outcome::default(), store.learner());
    learner.for_excerpts()?;
    for source in sources {
        learner.as_voice(source.voice.as_deref())?;
        let listed = outcome.list(&[PathBuf::from(&source.name)])?;
        outcome.read(&listed, &Reading::default(), None, &mut learner)?;
    }
    learner.finish()?;
    Ok(store.run(ReadStatus::new())?.exemplar_count)
}

pub(crate) fn options(reading: &Reading) -> read::Options {
    read::Options {
        encoding: reading.decoding.encoding,
        telegram_user: reading.telegram_user.clone(),
    }
}

/// `register` and `workspace` are for a message that names none.
pub(crate) fn message(
    typed: Typed,
    register: Option<Register>,
    workspace: Option<&str>,
) -> Message {
    let mut message = Message::new(typed.text).document(typed.origin == Origin::Document);
    message.register =
        typed.register.map(Into::into).or(register).or(typed.usual_register.map(Into::into));
    message.workspace = typed.workspace.or_else(|| workspace.map(str::to_owned));
    (message.session_id, message.at) = (typed.session, typed.at);
    message
}

pub(crate) fn refusal(problem: &Problem) -> Error {
    let code = if problem.is_limit() { Code::ResourceLimitReached } else { Code::InvalidInput };
    Error::new(code, problem.message())
        .with_hint(problem.hint())
        .in_locale(crate::locale::current())
}
