//! The way to the sink, which keeps the counts for the report.

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;
use std::io::Read;
use std::sync::Arc;

use liltloom_text::Register;

use super::bookmark::Resume;
use super::chat::{Said, Speakers};
use super::input::{Input, Meter, Metered};
use super::problem::Cause;
use super::{Boilerplate, Format, Options, Problem, Report, Sink, Skip, Typed};

pub(super) struct Output<'a> {
    sink: &'a mut dyn Sink,
    meter: Meter,
    size: Option<u64>,
    announced: u64,
    stopped: bool,
    messages: u64,
    skipped: BTreeMap<Skip, u64>,
    /// Hashes of the id and text of each message of a history.
    sent: HashSet<u64>,
    pub(super) warning: Option<Problem>,
    /// Where a later run could go on.
    pub(super) reached: Resume,
    pub(super) speakers: Speakers,
    boilerplate: Arc<Boilerplate>,
    piece: u32,
}

impl<'a> Output<'a> {
    pub(super) fn new(sink: &'a mut dyn Sink) -> Self {
        Self {
            sink,
            meter: Meter::default(),
            size: None,
            announced: 0,
            stopped: false,
            messages: 0,
            skipped: BTreeMap::new(),
            sent: HashSet::new(),
            warning: None,
            reached: Resume::default(),
            speakers: Speakers::default(),
            boilerplate: Arc::default(),
            piece: 0,
        }
    }

    pub(super) fn follow(&mut self, options: &Options) {
        (self.speakers, self.boilerplate) = (Speakers::of(options), options.boilerplate.clone());
    }

    /// What follows is another document or mail.
    pub(super) fn next_piece(&mut self) {
        self.piece += 1;
    }

    /// Sends a message on if it is the user's.
    pub(super) fn said(&mut self, said: Said) {
        if let Some(typed) = self.admit(said) {
            self.send(typed);
        }
    }

    pub(super) fn admit(&mut self, said: Said) -> Option<Typed> {
        let admitted =
            said.text.as_ref().map_err(|&skip| skip).and_then(|_| self.speakers.admit(&said));
        match admitted.and(said.text) {
            Ok(text) if text.contains(char::REPLACEMENT_CHARACTER) => self.skip(Skip::Damaged),
            Ok(text) => {
                return Some(Typed {
                    at: said.at,
                    usual_register: Some(said.kind),
                    ..Typed::live(text)
                });
            }
            Err(skip) => self.skip(skip),
        }
        None
    }

    pub(super) fn expect(&mut self, size: u64) {
        self.size = Some(size);
    }

    pub(super) fn meter(&self) -> Meter {
        self.meter.clone()
    }

    pub(super) fn counted<'r>(&self, stream: impl Read + 'r) -> Input<'r> {
        Input::new(Metered(stream, self.meter()), None)
    }

    pub(super) fn stopped(&self) -> bool {
        self.stopped
    }

    pub(super) fn send(&mut self, mut typed: Typed) {
        typed.piece = self.piece;
        match self.boilerplate.strip(&typed) {
            Some(rest) if rest.is_empty() => return self.skip(Skip::Boilerplate),
            Some(rest) => typed.text = rest,
            None => {}
        }
        if !self.stopped {
            self.messages += 1;
            self.stopped = self.sink.message(typed).is_break();
        }
    }

    /// What one record of a history gave. A second record of the same message is skipped.
    pub(super) fn found(&mut self, found: Result<Typed, Skip>) {
        match found {
            Ok(mut typed) if typed.id.is_none() || self.is_first(&typed) => {
                typed.usual_register.get_or_insert(Register::Prompt);
                self.send(typed);
            }
            Ok(_) => self.skip(Skip::Repeat),
            Err(skip) => self.skip(skip),
        }
    }

    fn is_first(&mut self, typed: &Typed) -> bool {
        self.sent.insert(self.sent.hasher().hash_one((&typed.id, &typed.text)))
    }

    pub(super) fn skip(&mut self, skip: Skip) {
        *self.skipped.entry(skip).or_default() += 1;
    }

    /// Announces what has been read, in steps large enough to be cheap.
    pub(super) fn keep_up(&mut self) {
        self.announce(self.meter.get());
    }

    /// The first warning stands.
    pub(super) fn warn(&mut self, problem: impl Into<Problem>) {
        self.warning.get_or_insert(problem.into());
    }

    /// Announces a share of what has been read. Learning takes the time, so a file that was read
    /// whole advances with its messages.
    pub(super) fn progress(&mut self, done: usize, of: usize) {
        let share = u128::from(self.meter.get()) * done as u128 / of.max(1) as u128;
        self.announce(share as u64);
    }

    fn announce(&mut self, position: u64) {
        let position = position.min(self.size.unwrap_or(u64::MAX));
        if position > self.announced {
            self.sink.advance(position - self.announced);
            self.announced = position;
        }
    }

    pub(super) fn finish(mut self, result: Result<Format, Problem>) -> Result<Report, Problem> {
        if !self.stopped {
            self.announce(self.size.unwrap_or(self.meter.get()));
        }
        let format = result?;
        let speakers = self.speakers.candidates();
        if !speakers.is_empty() {
            self.warn(Problem::of_speakers(&speakers));
        } else if let Some(ids) = self.speakers.namesakes() {
            self.warn(Cause::Namesakes(ids));
        }
        let (names, has_wrong_marks) =
            (self.speakers.names_met(), self.speakers.should_ignore_marks());
        if self.messages == 0 {
            self.warn(Cause::NothingTyped(format, self.likely_cause()));
        }
        let Self { messages, skipped, warning, .. } = self;
        Ok(Report {
            format,
            messages,
            skipped,
            warning,
            bookmark: None,
            unchanged: false,
            speakers,
            names,
            has_wrong_marks,
        })
    }

    /// The reason for skipping that best explains an empty result.
    fn likely_cause(&self) -> Option<(Skip, u64)> {
        let telling = |skip| match skip {
            Skip::Subagent | Skip::Scripted | Skip::Private => 3,
            Skip::Unknown | Skip::Damaged | Skip::TooLarge => 2,
            Skip::Assistant | Skip::Tool | Skip::Bookkeeping => 0,
            _ => 1,
        };
        let counts = self.skipped.iter().map(|(&skip, &count)| (skip, count));
        counts.max_by_key(|&(skip, count)| (telling(skip), count))
    }
}
