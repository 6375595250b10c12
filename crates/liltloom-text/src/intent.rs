//! Whether a message asks for the user's own style, declines it, or does neither.
//!
//! The user's own words are cut into classes (`grammar.txt`) and clauses. Each mention of their
//! style gets a stance from its polarity and its force, and the last stance wins. The worst error
//! is to read an opt-out as a request, so a negation that can't be resolved never asks.

mod class;
mod clause;
mod ellipsis;
mod force;
mod humanize;
mod lex;
mod lexicon;
mod mention;
mod own_words;
mod polarity;
mod recipient;
mod stance;
mod topic;
mod usage;
mod verdict;
mod wanted;

pub use recipient::{is_at_work, is_party, recipient};
pub use wanted::{Wanted, wanted};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Request,
    OptOut,
    None,
}

/// What a message says about writing in its author's own style.
pub fn intent_of(message: &str) -> Intent {
    let words = lex::words(message);
    let named = mention::is_possible(&words).then(|| verdict::verdict(&clause::clauses(&words)));
    match named.unwrap_or(Intent::None) {
        Intent::None if humanize::is_asked(message) => Intent::Request,
        intent => intent,
    }
}
