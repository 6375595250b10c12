//! Judgments, and lasting wishes about the assistant's writing, in the user's own prose.
//!
//! Each is only a candidate for the user to confirm, but a wrong one costs their attention, so
//! what is doubtful is left alone.

mod class;

mod judgment;
mod same_wish;
mod sentence;
mod wish;

use class::{QUOTED, ROLE, TAGGER, TASK};
pub use same_wish::{is_opposite_wish, is_same_wish};

use crate::tagger::{Word, has};

const MAX_SIGNALS: usize = 8;
/// Beyond this many words, a message is a brief for one job.
const MAX_REMARK_WORDS: usize = 60;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Signal {
    Judgment(Judgment),
    Preference(Wish),
    Rejection(Wish),
}

/// A prediction whose outcome can later be checked. All its text is verbatim.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Judgment {
    /// At most 500 characters.
    pub quote: String,
    pub basis: Option<String>,
    pub expectation: Option<String>,
    /// `technical`, `product`, `market`, `schedule`, `people`, `career`, `life` or `unclassified`.
    pub category: &'static str,
}

/// How the assistant should or shouldn't write from now on. All its text is verbatim.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wish {
    /// At most 240 characters.
    pub statement: String,
    /// When it applies.
    pub trigger: Option<String>,
    pub unwanted: Option<String>,
    pub wanted: Option<String>,
}

/// At most eight, in the order they were written. Code and pastes must already have been cut.
pub fn signals(prose: &str) -> Vec<Signal> {
    let mut words = TAGGER.words(prose);
    mute_quotations(&mut words);
    let sentences = sentence::sentences(prose, &words);
    let is_errand = words.len() > MAX_REMARK_WORDS
        || sentences.iter().any(|it| {
            it.clauses.iter().any(|clause| clause[0].is(TASK) && !has(clause, class::THEN))
        });
    let mut found = Vec::new();
    for sentence in &sentences {
        // Whatever follows the setting of a scene is spoken in it.
        if found.len() >= MAX_SIGNALS || has(sentence.words, ROLE) {
            break;
        }
        let judgment = judgment::judgment(prose, sentence).map(Signal::Judgment);
        let signals = [judgment, wish::wish(prose, sentence, is_errand)];
        for signal in signals.into_iter().flatten() {
            if !found.contains(&signal) {
                found.push(signal);
            }
        }
    }
    found.truncate(MAX_SIGNALS);
    found
}

/// Quoted words are mentioned, not meant.
fn mute_quotations(words: &mut [Word]) {
    let mut open = None;
    for at in 0..words.len() {
        match (words[at].text, open) {
            ("”" | "」" | "』" | "\"", Some(start)) => {
                words[start..=at].iter_mut().for_each(|word| word.classes = QUOTED);
                open = None;
            }
            ("“" | "「" | "『" | "\"", None) => open = Some(at),
            ("\n", _) => open = None,
            _ => {}
        }
    }
}
