//! Reading the corpora folder, for the examples that fit and measure the backgrounds.

use std::collections::BTreeMap;
use std::path::Path;

use liltloom_text::script::{Writing, writing_of};
use liltloom_text::sentence::whole_sentences;
use liltloom_text::span::{Origin, sift};
use liltloom_voice::{Counts, Tally};
use serde_json::Value;

pub(crate) struct Author {
    pub(crate) name: String,
    /// Documents of passages. In chat, each line of a passage is a message.
    pub(crate) documents: Vec<Vec<String>>,
    counts: Vec<Counts>,
}

/// The authors behind one language's backgrounds.
pub(crate) struct Corpus {
    pub(crate) chat: Vec<Author>,
    pub(crate) prose: Vec<Author>,
}

impl Corpus {
    /// Besides the real authors, each source of unattributed human text counts as one more, which
    /// widens the backgrounds beyond blogs and SMS.
    pub(crate) fn read(folder: &Path, writing: Writing) -> Corpus {
        let language = language(writing);
        let read = |name: &str| rows(&folder.join(format!("{name}.jsonl")));
        let mut chat = by_author(read(&format!("chat-{language}")));
        let mut prose = by_author(read(&format!("authors-{language}")));
        if writing == Writing::En {
            chat.extend(by_author(read("irc-en")));
        }
        // One person's prompts, memos, mail and prose each count as a writer of their own.
        let (mut loose, mut composed) = (Vec::new(), Vec::new());
        for mut row in read("genres").into_iter().filter(|row| row["lang"] == language) {
            let genre = field(&row, "genre");
            row["author"] = format!("{}-{genre}", field(&row, "author")).into();
            match genre.as_str() {
                "prose" => composed.push(row),
                "prompt" | "memo" => loose.push(row),
                // Its mail has a sentence a line, and so no layout to learn from.
                _ => {}
            }
        }
        prose.extend(by_author(composed));
        chat.extend(by_author(loose));
        let human =
            read(&format!("machine-{language}")).into_iter().filter(|row| row["label"] == "human");
        prose.extend(by_source(human, writing));
        let typed = |row: &Value| {
            let text = field(row, "text");
            !field(row, "source").contains("translated")
                && text.len() < 400
                && !text.contains(['\n', '`', '{'])
        };
        chat.extend(by_source(read("prompts").into_iter().filter(typed), writing));
        let counted = |authors: Vec<(String, Vec<Vec<String>>)>, chat: bool| {
            let author = |(name, documents): (String, Vec<Vec<String>>)| {
                let counts =
                    documents.iter().map(|passages| count(&messages(passages, chat), writing));
                Author { name, counts: counts.collect(), documents }
            };
            authors.into_iter().map(author).collect()
        };
        Corpus { chat: counted(chat, true), prose: counted(prose, false) }
    }
}

/// The counts of each document of each author but those left out.
pub(crate) fn kept<'a>(authors: &'a [Author], left_out: &[&str]) -> Vec<&'a [Counts]> {
    let kept = authors.iter().filter(|author| !left_out.contains(&author.name.as_str()));
    kept.map(|author| author.counts.as_slice()).collect()
}

pub(crate) fn language(writing: Writing) -> &'static str {
    if writing == Writing::Zh { "zh" } else { "en" }
}

/// As the store would see them: each once.
pub(crate) fn messages(passages: &[String], chat: bool) -> Vec<&str> {
    let mut seen = std::collections::HashSet::new();
    let parts = passages.iter().flat_map(|passage| passage.split(move |c| chat && c == '\n'));
    parts.filter(|message| seen.insert(*message)).collect()
}

pub(crate) fn count(messages: &[&str], writing: Writing) -> Counts {
    let mut tally = Tally::new(writing);
    messages.iter().for_each(|message| tally.add(&prose(message, writing)));
    tally.counts()
}

/// What the product would learn from: nothing, if the text is in another language.
pub(crate) fn prose(text: &str, writing: Writing) -> String {
    let sifted = sift(text, Origin::Document);
    if sifted.writing == Some(writing) { sifted.prose } else { String::new() }
}

fn rows(path: &Path) -> Vec<Value> {
    let text =
        std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
}

fn field(row: &Value, name: &str) -> String {
    row[name].as_str().map_or_else(|| row[name].to_string(), str::to_owned)
}

fn by_author(rows: Vec<Value>) -> Vec<(String, Vec<Vec<String>>)> {
    let mut authors: BTreeMap<String, BTreeMap<String, Vec<String>>> = BTreeMap::new();
    for row in rows {
        let documents = authors.entry(field(&row, "author")).or_default();
        documents.entry(field(&row, "doc")).or_default().push(field(&row, "text"));
    }
    authors.into_iter().map(|(name, documents)| (name, documents.into_values().collect())).collect()
}

/// These texts have lost their line breaks, so each gives its first paragraph's worth.
fn by_source(
    rows: impl Iterator<Item = Value>,
    writing: Writing,
) -> Vec<(String, Vec<Vec<String>>)> {
    let paragraph = if writing == Writing::Zh { 150 } else { 400 };
    let mut sources: BTreeMap<String, Vec<Vec<String>>> = BTreeMap::new();
    for row in rows {
        let text = field(&row, "text");
        let opening = whole_sentences(&text, paragraph);
        if writing_of(opening) == Some(writing) {
            sources.entry(field(&row, "source")).or_default().push(vec![opening.to_owned()]);
        }
    }
    sources.into_iter().filter(|(_, documents)| documents.len() >= 40).collect()
}
