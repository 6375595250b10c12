//! Feeding the user's files to whatever takes their messages, with a progress bar.

mod ahead;
mod speakers;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use liltloom::ForeignNote;
use liltloom::ops::{ListOwnerNames, ListSources, Message, ReadStatus, SetOwnerNames};
use liltloom::{Code, Error, Learned, Learner, Register, Result, Screened, Store};
use liltloom_hosts::read::{
    self, Boilerplate, Bookmark, Format, PassedOver, Problem, Report, Skip, Typed,
};
use liltloom_hosts::scan::{self, Found};
use liltloom_text::span::Origin;

use crate::args::{Decoding, Reading};
use crate::{files, terminal};
use ahead::{Progress, ahead};
use speakers::{Unowned, UnownedFile};

/// More warnings than this are only counted.
const MOST_WARNINGS: usize = 5;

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
    pub(crate) passed_over: BTreeMap<PassedOver, usize>,
    /// How many messages each format gave.
    pub(crate) formats: BTreeMap<Format, u64>,
    pub(crate) unowned: Unowned,
    /// The user is at the terminal, and may be asked which speaker they are.
    may_ask: bool,
    /// What the user was called in earlier runs.
    known_names: Vec<String>,
    /// The names by which they were found in this one.
    found_names: Vec<String>,
    /// Files that held none of their words, with why.
    empty: Vec<Error>,
    /// One of those whose cause the counts give already. It is said only if nothing was read.
    passed: Option<Error>,
    pub(crate) skipped: BTreeMap<Skip, u64>,
    pub(crate) problems: Vec<Error>,
}

impl Outcome {
    pub(crate) fn of(store: &Store) -> Result<Self> {
        Ok(Self { known_names: store.run(ListOwnerNames::new())?, ..Self::default() })
    }

    pub(crate) fn asking(self, may_ask: bool) -> Self {
        Self { may_ask, ..self }
    }

    /// What was read as what, and what was left out: a counted line for each.
    pub(crate) fn lines(&self, locale: liltloom::Locale) -> Vec<String> {
        let line = |label: [&str; 2], counts: Vec<String>| {
            (!counts.is_empty())
                .then(|| pick(locale, label).to_owned() + &counts.join(pick(locale, ["、", ", "])))
        };
        let formats =
            self.formats.iter().map(|(format, count)| format!("{} {count}", format.name()));
        let skipped = self
            .skipped
            .iter()
            .map(|(skip, count)| format!("{} {count}", pick(locale, skip.label())));
        let mut files = Vec::from_iter(&self.passed_over);
        files.sort_by_key(|it| std::cmp::Reverse(it.1));
        let rest: usize = files.iter().skip(8).map(|it| it.1).sum();
        let files = files
            .iter()
            .take(8)
            .map(|(why, count)| format!("{} {count}", terminal::inert(&pick(locale, why.label()))));
        let files =
            files.chain((rest > 0).then(|| format!("{} {rest}", pick(locale, ["其他", "others"]))));
        let lines = [
            line(["按这些格式读：", "Read as: "], formats.collect()),
            line(["略过的记录：", "Records skipped: "], skipped.collect()),
            line(["没有读的文件：", "Files not read: "], files.collect()),
            line(
                ["没有新内容的文件：", "Files with nothing new: "],
                Vec::from_iter((self.unchanged > 0).then(|| self.unchanged.to_string())),
            ),
        ];
        lines.into_iter().flatten().collect()
    }

    pub(crate) fn remember_names(&mut self, store: &Store) {
        self.found_names.retain(|it| !self.known_names.contains(it));
        if !self.found_names.is_empty() {
            self.problems
                .extend(store.run(SetOwnerNames::new().remember(self.found_names.clone())).err());
        }
    }

    /// A name that is given now takes the place of those remembered.
    fn options(&self, reading: &Reading) -> read::Options {
        let me = if reading.me.is_empty() { &self.known_names } else { &reading.me };
        read::Options { me: me.clone(), ..options(reading) }
    }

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
                    for (why, count) in listing.passed_over {
                        *self.passed_over.entry(why).or_default() += count;
                    }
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
        let mut options = self.options(reading);
        let paths =
            Vec::from_iter(sources.iter().flat_map(|it| &it.files).map(|it| it.0.as_path()));
        let open = |at: usize| paths[at].is_file().then(|| File::open(paths[at]).ok())?;
        options.boilerplate = Boilerplate::of(&paths, open, &options).into();
        self.read_all(sources, &options, (reading.register, workspace), destination)?;
        while let Some((name, files)) =
            self.may_ask.then(|| self.unowned.ask(&options.me)).flatten()
        {
            for (skip, count) in files.iter().flat_map(|it| &it.skipped) {
                self.skipped.entry(*skip).and_modify(|all| *all -= count);
            }
            self.skipped.retain(|_, all| *all > 0);
            self.files -= files.len();
            let source = |it: UnownedFile| Source { name: it.source, files: vec![(it.path, 0)] };
            options.me = vec![name];
            self.read_all(
                &Vec::from_iter(files.into_iter().map(source)),
                &options,
                (reading.register, workspace),
                destination,
            )?;
        }
        Ok(())
    }

    fn read_all(
        &mut self,
        sources: &[Source],
        options: &read::Options,
        defaults: Defaults,
        destination: &mut dyn Destination,
    ) -> Result<()> {
        let bytes = sources.iter().flat_map(|source| &source.files).map(|(_, bytes)| bytes).sum();
        let mut progress = Progress::new(bytes);
        for (at, source) in sources.iter().enumerate() {
            if at == 0 || sources[at - 1].name != source.name {
                destination.begin_source(&source.name)?;
            }
            for (file, _) in &source.files {
                let path = PathBuf::from(files::absolute(file)?);
                if destination.is_private(&path)? {
                    self.unchanged += 1;
                    continue;
                }
                let since = destination.bookmark(&path)?.and_then(|it| Bookmark::from_bytes(&it));
                let read = |sink: &mut dyn read::Sink| match files::is_standard_stream(file) {
                    true => read::stream(std::io::stdin().lock(), options, sink),
                    false => read::file(file, options, since.as_ref(), sink),
                };
                let report = ahead(read, &mut progress, feeder(&path, defaults, destination))?;
                let bookmark = self.add(&source.name, file, report, since.is_some());
                destination.end_file(&path, bookmark);
            }
        }
        Ok(())
    }

    /// For files that are open, and whose names say nothing of where they lie.
    pub(crate) fn read_opened(
        &mut self,
        source: &str,
        opened: &[(PathBuf, File)],
        reading: &Reading,
        learner: &mut Learner<'_>,
    ) -> Result<()> {
        let (mut options, names) =
            (self.options(reading), Vec::from_iter(opened.iter().map(|it| it.0.as_path())));
        options.boilerplate =
            Boilerplate::of(&names, |at| opened[at].1.try_clone().ok(), &options).into();
        for (name, file) in opened {
            let read = |sink: &mut dyn read::Sink| read::opened(name, file, &options, sink);
            let report = ahead(
                read,
                &mut Progress::new(0),
                feeder(name, (reading.register, None), learner),
            )?;
            self.add(source, name, report, false);
            learner.end_file(name, None);
        }
        Ok(())
    }

    /// Refuses a run that read nothing, and warns of whatever else went wrong.
    pub(crate) fn check(&mut self) -> Result<()> {
        let checked = self.check_quietly();
        self.problems.iter().for_each(terminal::warn);
        checked
    }

    pub(crate) fn check_quietly(&mut self) -> Result<()> {
        let mut problems = std::mem::take(&mut self.empty);
        if problems.len() > MOST_WARNINGS {
            let count = problems.len();
            problems = vec![refusal!(
                InvalidInput,
                "{count} 个文件里没有你写的文字",
                "{count} files hold none of your writing"
            )];
        }
        problems.append(&mut self.problems);
        problems.extend(self.unowned.problem().as_ref().map(refusal));
        self.problems = problems;
        let is_empty = self.messages == 0 && self.unchanged == 0;
        let cause = is_empty.then(|| self.problems.pop().or(self.passed.take()).unwrap_or_else(|| {
            refusal!(InvalidInput, "没有读到任何文字", "there was no text to read";
                "可以读文本、Markdown、Word、HTML、JSON Lines、聊天记录和邮件", "Text, Markdown, Word, HTML, JSON Lines, chat exports and mail can be read")
        }));
        cause.map_or(Ok(()), Err)
    }

    /// Gives the bookmark to keep. Only histories get one: a document is read whole anyway.
    fn add(
        &mut self,
        source: &str,
        file: &Path,
        report: std::result::Result<Report, Problem>,
        was_read_before: bool,
    ) -> Option<Vec<u8>> {
        let report = report.map_err(|problem| self.problems.push(refusal(&problem))).ok()?;
        self.files += 1;
        self.unowned.add(source, file.to_owned(), &report);
        self.found_names.extend(report.names.iter().cloned());
        if report.messages > 0 {
            *self.formats.entry(report.format).or_default() += report.messages;
        }
        self.messages += report.messages;
        self.unchanged +=
            usize::from(was_read_before && report.messages == 0 && report.warning.is_none());
        let on_purpose = [
            Skip::Clipping,
            Skip::Drawing,
            Skip::Boilerplate,
            Skip::OtherConversation,
            Skip::Repost,
            Skip::NoText,
            Skip::System,
            Skip::OtherPerson,
        ];
        let is_explained = report.skipped.keys().any(|it| on_purpose.contains(it));
        report
            .skipped
            .into_iter()
            .for_each(|(skip, count)| *self.skipped.entry(skip).or_default() += count);
        if let Some(warning) = report.warning.filter(|_| report.speakers.is_empty()) {
            match (warning.is_about_nothing_typed(), is_explained) {
                (true, true) => self.passed = Some(refusal(&warning)),
                (true, false) => self.empty.push(refusal(&warning)),
                (false, _) => self.problems.push(refusal(&warning)),
            }
        }
        report
            .bookmark
            .filter(|_| report.format.is_history() && !report.unchanged)
            .map(|bookmark| bookmark.to_bytes())
    }
}

/// The page has a language of its own, so this cannot go by the process's.
fn pick<T>(locale: liltloom::Locale, [zh, en]: [T; 2]) -> T {
    if locale == liltloom::Locale::En { en } else { zh }
}

/// The register and the workspace of a message that names none.
type Defaults<'a> = (Option<Register>, Option<&'a str>);

/// Each document in an archive, and each memo or mail, is a piece of evidence of its own.
fn feeder(
    path: &Path,
    (register, workspace): Defaults,
    destination: &mut dyn Destination,
) -> impl FnMut(Typed) -> Result<()> {
    let mut piece = 0;
    move |typed| {
        if std::mem::replace(&mut piece, typed.piece) != typed.piece
            && typed.origin == Origin::Document
        {
            destination.end_file(path, None);
        }
        destination.take(message(typed, register, workspace))
    }
}

/// The hosts' histories on this machine.
pub(crate) fn histories() -> Vec<Found> {
    scan::find(&std::env::home_dir().unwrap_or_default(), &|name| std::env::var_os(name))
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
    let (mut outcome, mut learner) = (Outcome::of(store)?, store.learner());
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
        me: reading.me.clone(),
        party: reading.party.clone(),
        ..read::Options::default()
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
