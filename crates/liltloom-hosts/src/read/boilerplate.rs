//! Lines that come back in file after file, as a daily template, a footer or a signature does.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::path::Path;

use liltloom_text::Register;
use liltloom_text::span::{Origin, is_sign_off};

use super::input::Input;
use super::output::Output;
use super::route::Job;
use super::{Options, Sink, Typed, archive};

const FEWEST_PIECES: u32 = 3;
/// A file that shares more than this with others may be a draft of the same text. Its lines must
/// then come back more often than drafts do.
const TEMPLATE_BYTES: usize = 1500;
const MORE_THAN_DRAFTS: u32 = 8;
/// What comes back often shows in a sample.
const MOST_FILES: usize = 400;
const MOST_BYTES_EACH: u64 = 8 << 20;
const MOST_LINES: usize = 200_000;

#[derive(Debug, Clone, Default)]
pub struct Boilerplate(HashSet<u64>);

/// Gathers the lines of each document and mail.
#[derive(Default)]
struct Survey {
    pieces: Vec<Vec<(u64, usize)>>,
    current: Option<u32>,
    lines: usize,
}

impl Boilerplate {
    /// Reads a sample of the files. `open` is not called for the others.
    pub fn of(paths: &[&Path], open: impl Fn(usize) -> Option<File>, options: &Options) -> Self {
        let mut survey = Survey::default();
        for at in (0..paths.len()).step_by(paths.len().div_ceil(MOST_FILES).max(1)) {
            survey.current = None;
            open(at).and_then(|file| survey.read(paths[at], &file, paths.len() == 1, options));
        }
        // Copies of a file are one file.
        let pieces = HashSet::<Vec<_>>::from_iter(survey.pieces);
        let mut counts: HashMap<u64, u32> = HashMap::new();
        for piece in &pieces {
            HashSet::<u64>::from_iter(piece.iter().map(|it| it.0))
                .into_iter()
                .for_each(|it| *counts.entry(it).or_default() += 1);
        }
        let repeated = pieces.iter().flat_map(|piece| {
            let shared: usize =
                piece.iter().filter(|it| counts[&it.0] >= FEWEST_PIECES).map(|it| it.1).sum();
            let fewest = if shared > TEMPLATE_BYTES { MORE_THAN_DRAFTS } else { FEWEST_PIECES };
            piece.iter().map(|it| it.0).filter(|it| counts[it] >= fewest).collect::<Vec<_>>()
        });
        Self(repeated.collect())
    }

    /// What is left of a passage or a mail. A greeting and a sign-off are a mail's manner, so it
    /// loses only its tail.
    pub(super) fn strip(&self, typed: &Typed) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let is_repeated = |line: &str| self.0.contains(&hash(line));
        let mut lines = Vec::from_iter(typed.text.lines());
        let before = lines.len();
        if typed.origin == Origin::Document {
            lines.retain(|it| !is_repeated(it));
        } else if is_mail(typed) {
            let own = lines
                .iter()
                .rposition(|it| !it.trim().is_empty() && (!is_repeated(it) || is_sign_off(it)));
            lines.truncate(own.map_or(0, |it| it + 1));
        }
        (lines.len() < before).then(|| lines.join("\n").trim().to_owned())
    }
}

fn is_mail(typed: &Typed) -> bool {
    typed.usual_register == Some(Register::Professional)
}

fn hash(line: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    line.trim().hash(&mut hasher);
    hasher.finish()
}

impl Survey {
    fn read(&mut self, path: &Path, file: &File, is_alone: bool, options: &Options) -> Option<()> {
        let size = file.metadata().ok().filter(std::fs::Metadata::is_file)?.len();
        let (job, mut output) = (Job::new(path, options), Output::new(self));
        let mut input = Input::of_file(file, size, output.meter()).ok()?;
        if !archive::is_zip(input.peek(4)) {
            job.shape(&mut input)
                .ok()
                .filter(|it| it.has_pieces() || !is_alone && it.is_document())?;
            input = Input::of_file(file, size.min(MOST_BYTES_EACH), output.meter()).ok()?;
        }
        job.run(input, &mut output).ok().map(drop)
    }
}

impl Sink for Survey {
    fn message(&mut self, typed: Typed) -> ControlFlow<()> {
        if typed.origin != Origin::Document && !is_mail(&typed) || self.lines > MOST_LINES {
            return ControlFlow::Break(());
        }
        if self.current.replace(typed.piece) != Some(typed.piece) {
            self.pieces.push(Vec::new());
        }
        for line in typed.text.lines().filter(|it| !it.trim().is_empty()) {
            self.pieces.last_mut().expect("one was just begun").push((hash(line), line.len()));
            self.lines += 1;
        }
        ControlFlow::Continue(())
    }

    fn advance(&mut self, _: u64) {}
}
