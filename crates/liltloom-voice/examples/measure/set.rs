//! The authors of one language and manner, and their documents split in two.

use liltloom_text::Register;
use liltloom_text::script::Writing;
use liltloom_voice::{Backgrounds, Counts, Habit, Standing, Voice};

use crate::corpora::{Author, Corpus, count, kept, messages};

const FOLDS: usize = 3;

pub(crate) struct Set<'a> {
    corpus: &'a Corpus,
    pub(crate) writing: Writing,
    pub(crate) chat: bool,
    pub(crate) authors: Vec<&'a Author>,
    folds: Vec<Backgrounds>,
}

/// Whole documents go to one side or the other, about 60 to 40. The first side is shuffled.
pub(crate) type Split = [Vec<String>; 2];

impl<'a> Set<'a> {
    pub(crate) fn new(corpus: &'a Corpus, writing: Writing, chat: bool, prefix: &str) -> Self {
        let all = if chat { &corpus.chat } else { &corpus.prose };
        let authors = all.iter().filter(|author| author.name.starts_with(prefix)).collect();
        let mut set = Set { corpus, writing, chat, authors, folds: Vec::new() };
        let fold = |fold| set.without(&Vec::from_iter((fold..set.authors.len()).step_by(FOLDS)));
        set.folds = (0..FOLDS).map(fold).collect();
        set
    }

    pub(crate) fn without(&self, authors: &[usize]) -> Backgrounds {
        let names = authors.iter().map(|&author| self.authors[author].name.as_str());
        let names: Vec<&str> = names.collect();
        // A register of one manner never reads the other's table.
        match self.chat {
            true => Backgrounds::fit(&kept(&self.corpus.chat, &names), &[]),
            false => Backgrounds::fit(&[], &kept(&self.corpus.prose, &names)),
        }
    }

    /// Fitted without this author and a third of the others.
    pub(crate) fn left_out(&self, author: usize) -> &Backgrounds {
        &self.folds[author % FOLDS]
    }

    pub(crate) fn voice<'v>(&self, backgrounds: &'v Backgrounds, counts: &'v Counts) -> Voice<'v> {
        let register = if self.chat { Register::Social } else { Register::Longform };
        Voice::against(backgrounds, counts, self.writing, register)
    }

    pub(crate) fn count(&self, passages: &[String], most: usize) -> Counts {
        count(&messages(&passages[..passages.len().min(most)], self.chat), self.writing)
    }

    pub(crate) fn messages(&self, author: usize) -> Vec<String> {
        let passages = self.authors[author].documents.concat();
        messages(&passages, self.chat).into_iter().map(Into::into).collect()
    }

    /// A split for each author.
    pub(crate) fn splits(&self, seed: u64) -> Vec<Split> {
        let mut random = seed;
        let split = |author: &&Author| {
            let mut documents: Vec<_> = author.documents.iter().collect();
            shuffle(&mut documents, &mut random);
            let all: usize = documents.iter().map(|document| document.len()).sum();
            let mut sides = Split::default();
            for document in documents {
                sides[usize::from(sides[0].len() >= (all * 3 / 5).max(50))]
                    .extend(document.clone());
            }
            shuffle(&mut sides[0], &mut random);
            sides
        };
        self.authors.iter().map(split).collect()
    }

    /// Up to 25 drafts of about `size` characters, cut at a sentence's end where there is one.
    pub(crate) fn probes(&self, passages: &[String], size: usize, mut seed: u64) -> Vec<String> {
        let (low, high) = (size * 5 / 6, size * 7 / 6);
        let (mut probes, mut parts, mut length) = (Vec::new(), Vec::new(), 0);
        for message in messages(passages, self.chat) {
            let mut text: Vec<char> = message.chars().collect();
            if length + text.len() > high {
                let ends = |&end: &usize| {
                    "。！？".contains(text[end - 1])
                        || ".!?".contains(text[end - 1]) && text[end] == ' '
                };
                text.truncate((low - length..=high - length).find(ends).unwrap_or(size - length));
            }
            length += text.len();
            parts.push(String::from_iter(text));
            if length >= low {
                probes.push(parts.join(if self.chat { "\n" } else { "\n\n" }));
                (parts, length) = (Vec::new(), 0);
            }
        }
        shuffle(&mut probes, &mut seed);
        probes.truncate(25);
        probes
    }
}

pub(crate) fn standing(rules: &[Habit]) -> Vec<Standing<'_>> {
    rules.iter().map(|rule| Standing { key: &rule.key, claims: &rule.claims }).collect()
}

#[derive(Default, Clone, Copy)]
pub(crate) struct Mean(f64, f64);

impl Mean {
    pub(crate) fn add(&mut self, value: impl Into<f64>) {
        *self = Mean(self.0 + value.into(), self.1 + 1.0);
    }

    pub(crate) fn get(&self) -> f64 {
        self.0 / self.1
    }
}

impl std::fmt::Display for Mean {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.*}", f.precision().unwrap_or(3), self.get())
    }
}

pub(crate) fn shuffle<T>(items: &mut [T], state: &mut u64) {
    for last in (1..items.len()).rev() {
        *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        items.swap(last, (*state >> 33) as usize % (last + 1));
    }
}
