//! Measures the voice model on a folder of corpora, with each author left out of the backgrounds.
//!
//! `measure CORPORA_DIR [MEASURE...]` prints the figures; `measure CORPORA_DIR AUTHOR...` prints
//! those authors' rules.

mod carry_over;
#[path = "../corpora/mod.rs"]
mod corpora;
mod departures;
mod likeness;
mod recency;
mod rules;
mod set;
mod wording;

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use corpora::{Corpus, language, prose};
use liltloom_text::script::Writing;
use liltloom_voice::{Backgrounds, Clauses, Locale, Phrases, Tally};
use set::{Set, standing};

type Measure = (&'static str, fn(&Set));

const MEASURES: [Measure; 7] = [
    ("rules", rules::report),
    ("likeness", |set| likeness::report(set, 300)),
    ("long-likeness", |set| likeness::report(set, 1000)),
    ("recency", recency::report),
    ("departures", |set| [300, 1000].into_iter().for_each(|size| departures::report(set, size))),
    ("phrases", phrases),
    ("speed", speed),
];

fn main() {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().expect("usage: measure CORPORA_DIR [MEASURE... | AUTHOR...]");
    let named: Vec<String> = arguments.collect();
    for writing in [Writing::Zh, Writing::En] {
        let (corpus, language) =
            (Corpus::read(&PathBuf::from(&folder), writing), language(writing));
        if named.is_empty() || named.iter().any(|named| named == "carry-over") {
            println!("{language} genres");
            carry_over::report(&corpus, writing);
        }
        for (chat, manner, prefix) in [(false, "blogs", ""), (true, "chat", "c")] {
            let set = Set::new(&corpus, writing, chat, &format!("{prefix}{language}"));
            println!("{language} {manner}");
            for (name, measure) in MEASURES {
                if named.is_empty() || named.iter().any(|named| named == name) {
                    measure(&set);
                }
            }
            let authors = 0..set.authors.len();
            authors
                .filter(|&at| named.contains(&set.authors[at].name))
                .for_each(|at| show(&set, at));
        }
    }
}

fn show(set: &Set, author: usize) {
    let counts = set.count(&set.splits(0)[author][0], 100);
    println!("{}", set.authors[author].name);
    for habit in set.voice(&set.without(&[author]), &counts).habits(&[], &|_| false) {
        println!("  {:.2} {}", habit.salience, habit.statement);
    }
}

/// There are no labels to score against, so this lists all that is found.
fn phrases(set: &Set) {
    for (at, author) in set.authors.iter().enumerate() {
        let mut phrases = Phrases::default();
        set.messages(at).iter().for_each(|message| {
            phrases.add(&Clauses::of(&prose(message, set.writing), set.writing))
        });
        for phrase in phrases.finish() {
            println!("  {}: {} ({})", author.name, phrase.text, phrase.messages);
        }
    }
}

/// The fastest of many runs, which other work on the machine disturbs least.
fn fastest<T>(mut work: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    };
    (0..30).map(time).min().unwrap_or_default()
}

fn speed(set: &Set) {
    let messages = set.messages(0);
    let counts = set.count(&messages, usize::MAX);
    let each = |time: Duration| time.as_nanos() as u64 / counts.characters();
    let counting = each(fastest(|| {
        let mut tally = Tally::new(set.writing);
        messages.iter().for_each(|message| tally.add(message));
    }));
    let phrases = each(fastest(|| {
        let mut phrases = Phrases::default();
        messages.iter().for_each(|message| phrases.add(&Clauses::of(message, set.writing)));
    }));
    println!("  ns a character: counting {counting}, phrases {phrases}");

    let voice = set.voice(Backgrounds::shipped(set.writing), &counts);
    let (draft, rules) = (&set.probes(&messages, 1000, 0)[0], voice.habits(&[], &|_| false));
    let started = Instant::now();
    black_box(voice.likeness(draft));
    println!(
        "  likeness {:.0?} at first, then {:.0?}; departures {:.0?}; habits {:.0?}",
        started.elapsed(),
        fastest(|| voice.likeness(draft)),
        fastest(|| voice.departures(draft, &standing(&rules), Locale::Zh)),
        fastest(|| voice.habits(&[], &|_| false)),
    );
}
