//! Measures `pasted` by pasting models' texts into the messages of authors who were left out.

use std::ops::Range;

use liltloom_draft::fitting::pasted_with;
use liltloom_text::Register;
use liltloom_voice::{Habit, Tally, Voice};

use crate::corpus::{Author, Corpus, Set};
use crate::fit::Model;
use crate::share;

const THRESHOLDS: [f32; 6] = [0.05, 0.1, 0.2, 0.3, 0.5, 0.8];
const MESSAGES: usize = 150;

type Runs = Vec<(Range<usize>, f32)>;

struct Message {
    text: String,
    paste: Range<usize>,
    runs: Runs,
}

pub(crate) fn report(corpus: &Corpus, models: &[Model]) {
    for (name, set) in [("blogs", Set::Blogs), ("chat", Set::Chat)] {
        let authors: Vec<&Author> = corpus.authors.iter().filter(|it| it.set == set).collect();
        let mut own: Vec<Runs> = Vec::new();
        for author in &authors {
            let runs = |text: &String| pasted_with(&models[author.fold], text, corpus.writing);
            own.extend(author.messages.iter().map(runs));
        }
        let lost = THRESHOLDS.map(|cut| share(own.iter().map(|it| it.iter().any(|r| r.1 >= cut))));
        println!("{name}: own messages with a run at {THRESHOLDS:?}: {lost:.4?}");
        for (kind, pastes) in [("answers", Set::Answers), ("paired", Set::Paired)] {
            let mixed: Vec<_> = authors.iter().map(|it| mix(corpus, models, it, pastes)).collect();
            let all = || mixed.iter().flatten().filter(|message| !message.paste.is_empty());
            let caught = THRESHOLDS.map(|cut| {
                let dropped: usize = all().map(|message| dropped(message, cut).0).sum();
                dropped as f32 / all().map(|message| message.paste.len()).sum::<usize>() as f32
            });
            let spared = share(all().map(|message| dropped(message, THRESHOLDS[0]).1 == 0));
            let changed = THRESHOLDS.map(|cut| {
                let pairs = authors.iter().zip(&mixed);
                let rules =
                    pairs.flat_map(|(author, mixed)| rules_changed(corpus, author, mixed, cut));
                rules.collect::<Vec<_>>()
            });
            let [gone, changed] = [0, 1]
                .map(|at| changed.each_ref().map(|rules| share(rules.iter().map(|it| it[at]))));
            println!("  {kind}: pasted bytes dropped {caught:.3?}, own words spared {spared:.3}");
            println!("  {kind}: rules gone {gone:.2?}, or reworded {changed:.2?}");
        }
    }
}

/// Every third message gains a paste: after it, after a colon, before it, or between two copies.
fn mix(corpus: &Corpus, models: &[Model], author: &Author, pastes: Set) -> Vec<Message> {
    let unseen = corpus.samples.iter().filter(|it| it.fold == author.fold);
    let pool: Vec<_> = unseen.filter(|it| it.set == pastes && it.machine).collect();
    let step = (author.messages.len() / MESSAGES).max(1);
    let message = |(index, own): (usize, &String)| {
        let paste = &pool[(index * 7 + author.messages.len()) % pool.len()].text;
        let is_lead = own.chars().count() <= 30;
        let (before, paste, after) = match index % 9 {
            0 => (format!("{own}\n\n"), paste.as_str(), String::new()),
            3 if is_lead => (format!("{own}: "), paste.as_str(), String::new()),
            3 => (format!("{own}\n"), paste.as_str(), String::new()),
            6 => (String::new(), paste.as_str(), format!("\n\n{own}")),
            _ => (own.clone(), "", String::new()),
        };
        let text = format!("{before}{paste}{after}");
        let runs = pasted_with(&models[author.fold], &text, corpus.writing);
        Message { paste: before.len()..before.len() + paste.len(), text, runs }
    };
    author.messages.iter().step_by(step).take(MESSAGES).enumerate().map(message).collect()
}

/// The bytes dropped inside the paste and outside it.
fn dropped(message: &Message, cut: f32) -> (usize, usize) {
    let runs = message.runs.iter().filter(|run| run.1 >= cut);
    runs.fold((0, 0), |(inside, outside), (run, _)| {
        let shared = (run.start.max(message.paste.start)..run.end.min(message.paste.end)).len();
        (inside + shared, outside + run.len() - shared)
    })
}

/// For each rule that the author's own words give, whether it is gone, and whether it is gone or
/// reworded, once the messages with pastes are learned in their place.
fn rules_changed(
    corpus: &Corpus,
    author: &Author,
    messages: &[Message],
    cut: f32,
) -> Vec<[bool; 2]> {
    let register = if author.set == Set::Chat { Register::Social } else { Register::Longform };
    let rules = |spans: &dyn Fn(&Message) -> Vec<Range<usize>>| {
        let mut tally = Tally::new(corpus.writing);
        for message in messages {
            let mut text = message.text.clone();
            spans(message).into_iter().rev().for_each(|span| text.replace_range(span, ""));
            tally.add(text.trim());
        }
        Voice::new(&tally.counts(), corpus.writing, register).habits(&[], &|_| false)
    };
    let before = rules(&|message| vec![message.paste.clone()]);
    let runs = |message: &Message| {
        message.runs.iter().filter(|run| run.1 >= cut).map(|run| run.0.clone()).collect()
    };
    let after = rules(&runs);
    let is_gone = |old: &Habit| {
        let new = after.iter().find(|new| new.key == old.key);
        [new.is_none(), new.is_none_or(|new| new.statement != old.statement)]
    };
    before.iter().map(is_gone).collect()
}
