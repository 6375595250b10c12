//! Measures the voice model on a folder of corpora.
//!
//! `measure CORPORA_DIR` prints the figures; `measure CORPORA_DIR AUTHOR...` prints those authors'
//! rules, from backgrounds fitted without them.

#[path = "../corpora/mod.rs"]
mod corpora;
mod likeness;
mod trial;

use std::path::PathBuf;
use std::time::Instant;

use corpora::{Author, Corpus, count, language, messages};
use liltloom_text::script::Writing;
use liltloom_voice::{Backgrounds, Tally};
use trial::Set;

const FOLDS: usize = 3;

fn main() {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().expect("usage: measure CORPORA_DIR [AUTHOR...]"));
    let named: Vec<String> = arguments.collect();
    for writing in [Writing::Zh, Writing::En] {
        let corpus = Corpus::read(&folder, writing);
        for (chat, authors, prefix) in [(false, &corpus.prose, ""), (true, &corpus.chat, "c")] {
            let prefix = format!("{prefix}{}", language(writing));
            let authors =
                authors.iter().filter(|author| author.name.starts_with(&prefix)).collect();
            let set = Set::new(writing, chat, authors);
            if named.is_empty() {
                report(&corpus, &set);
            }
            for author in set.authors.iter().filter(|author| named.contains(&author.name)) {
                show(&corpus, &set, author);
            }
        }
    }
}

fn report(corpus: &Corpus, set: &Set) {
    println!("{} {}", language(set.writing), if set.chat { "chat" } else { "blogs" });
    let shipped = Backgrounds::shipped(set.writing);
    println!("  in sample  {}", set.portraits(&|_| shipped));
    let folds: Vec<Backgrounds> = (0..FOLDS)
        .map(|fold| {
            let left_out = set.authors.iter().skip(fold).step_by(FOLDS);
            corpus.fit_without(&left_out.map(|author| author.name.as_str()).collect::<Vec<_>>())
        })
        .collect();
    println!("  left out   {}", set.portraits(&|author| &folds[author % FOLDS]));
    let [early, late] = set.churn(&|author| &folds[author % FOLDS]);
    println!("  rules changed by a message: {early:.2} in the first 100, {late:.3} after");
    speed(set);
}

fn show(corpus: &Corpus, set: &Set, author: &Author) {
    let passages: Vec<String> = author.documents.iter().flatten().take(100).cloned().collect();
    let counts = count(&messages(&passages, set.chat), set.writing);
    let backgrounds = corpus.fit_without(&[&author.name]);
    println!("{}", author.name);
    for habit in set.voice(&backgrounds, &counts).habits(&[], &|_| false) {
        println!("  {:.2} {}", habit.salience, habit.statement);
    }
}

fn speed(set: &Set) {
    let passages = set.authors.iter().flat_map(|author| author.documents.iter().flatten());
    let started = Instant::now();
    let mut tally = Tally::new(set.writing);
    passages.for_each(|passage| tally.add(passage));
    let counts = tally.counts();
    let each = started.elapsed().as_nanos() as f64 / counts.characters() as f64;
    let started = Instant::now();
    for _ in 0..100 {
        let voice = set.voice(Backgrounds::shipped(set.writing), &counts);
        std::hint::black_box(voice.habits(&[], &|_| false));
    }
    println!("  {each:.1} ns a character, {:.0?} for the habits", started.elapsed() / 100);
}
