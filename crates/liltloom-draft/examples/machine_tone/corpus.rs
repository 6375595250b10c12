//! The labelled texts of one language.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use liltloom_text::script::Writing;
use serde_json::Value;

pub(crate) const FOLDS: usize = 5;
const PROBE_CHARS: usize = 250;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Set {
    /// People and models on the same tasks.
    Paired,
    /// Chat assistants' answers, with their Markdown.
    Answers,
    Blogs,
    Chat,
}

pub(crate) struct Sample {
    pub(crate) set: Set,
    pub(crate) source: String,
    pub(crate) machine: bool,
    /// All of an author's samples share one.
    pub(crate) fold: usize,
    pub(crate) text: String,
}

pub(crate) struct Author {
    pub(crate) set: Set,
    pub(crate) fold: usize,
    /// Passages of a blog, or single chat messages.
    pub(crate) messages: Vec<String>,
}

pub(crate) struct Corpus {
    pub(crate) writing: Writing,
    pub(crate) samples: Vec<Sample>,
    pub(crate) authors: Vec<Author>,
}

impl Corpus {
    pub(crate) fn read(folder: &Path, clones: &Path, language: &str) -> Corpus {
        let writing = if language == "zh" { Writing::Zh } else { Writing::En };
        let mut corpus = Corpus { writing, samples: Vec::new(), authors: Vec::new() };
        for (index, row) in rows(folder, "machine", language).iter().enumerate() {
            let (source, text) = (field(row, "source"), field(row, "text"));
            let (set, machine) = (Set::Paired, row["label"] == "machine");
            corpus.samples.push(Sample { set, source, machine, fold: index % FOLDS, text });
        }
        for (index, (model, text)) in crate::answers::read(clones, writing).into_iter().enumerate()
        {
            let (set, source) = (Set::Answers, model.to_owned());
            corpus.samples.push(Sample { set, source, machine: true, fold: index % FOLDS, text });
        }
        corpus.add_authors(Set::Blogs, "authors", rows(folder, "authors", language));
        corpus.add_authors(Set::Chat, "chat", rows(folder, "chat", language));
        if writing == Writing::En {
            corpus.add_authors(Set::Chat, "irc", rows(folder, "irc", language));
        }
        corpus
    }

    fn add_authors(&mut self, set: Set, source: &str, rows: Vec<Value>) {
        let mut authors: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for row in &rows {
            let (messages, text) =
                (authors.entry(field(row, "author")).or_default(), field(row, "text"));
            match set {
                Set::Chat => messages.extend(text.lines().map(str::to_owned)),
                _ => messages.push(text),
            }
        }
        for (index, messages) in authors.into_values().enumerate() {
            let (fold, probes) = (index % FOLDS, probes(&messages));
            let most = if set == Set::Chat { 25 } else { 200 };
            let step = probes.len().div_ceil(most).max(1);
            for text in probes.into_iter().step_by(step) {
                self.samples.push(Sample {
                    set,
                    source: source.into(),
                    machine: false,
                    fold,
                    text,
                });
            }
            self.authors.push(Author { set, fold, messages });
        }
    }

    pub(crate) fn sources(&self, set: Set) -> Vec<&str> {
        let samples = self.samples.iter().filter(|sample| sample.set == set);
        let mut sources: Vec<&str> = samples.map(|sample| sample.source.as_str()).collect();
        sources.sort_unstable();
        sources.dedup();
        sources
    }
}

/// Consecutive messages, joined until they are long enough to judge.
fn probes(messages: &[String]) -> Vec<String> {
    let (mut probes, mut probe) = (Vec::new(), String::new());
    for message in messages {
        probe += message;
        probe.push('\n');
        if probe.chars().count() >= PROBE_CHARS {
            probes.push(std::mem::take(&mut probe));
        }
    }
    probes
}

fn rows(folder: &Path, name: &str, language: &str) -> Vec<Value> {
    let path = folder.join(format!("{name}-{language}.jsonl"));
    let file = fs::read_to_string(&path).unwrap_or_else(|why| panic!("{}: {why}", path.display()));
    file.lines().map(|line| serde_json::from_str(line).expect("a JSON row")).collect()
}

fn field(row: &Value, name: &str) -> String {
    row[name].as_str().expect("a text field").to_owned()
}
