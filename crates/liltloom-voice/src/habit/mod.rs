//! From counts to rules: the catalogue of habits, the tests they must pass, and their wording.

pub(crate) mod catalogue;
pub(crate) mod draft;
pub(crate) mod length;
pub(crate) mod wording;

mod carry_over;
mod en;
mod select;
mod verdict;
mod zh;

pub use carry_over::{TRADITIONAL, carries_over};

use crate::Counter;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Category {
    Tone,
    Verbosity,
    Structure,
    SentenceRhythm,
    Vocabulary,
    Formatting,
    Avoidance,
}

/// What a statement asserts, as a rate of the counter's own base. A typical length is asserted as
/// its inverse: so many sentences, say, to a million words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Claim {
    pub counter: Counter,
    pub per_million: u32,
}

impl Claim {
    pub(crate) fn rate(&self) -> f64 {
        f64::from(self.per_million) / 1e6
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Habit {
    /// From a fixed catalogue, such as `zh:mark:semicolon`. No two keys speak of the same thing.
    pub key: String,
    pub category: Category,
    /// In the language and script of the writing.
    pub statement: String,
    pub claims: Vec<Claim>,
    /// How telling the habit is, from 0 to 1.
    pub salience: f32,
    /// From 0 to 1.
    pub confidence: f32,
    pub strong: bool,
    /// The messages behind it: at least one.
    pub messages: u64,
}

/// A rule that is in force, and so is held to a looser test than a newcomer.
#[derive(Debug, Clone, Copy)]
pub struct Standing<'a> {
    pub key: &'a str,
    pub claims: &'a [Claim],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    /// The same direction, but far enough to reword.
    Drifted,
    /// There is enough evidence that the habit is gone or reversed.
    Contradicted,
    Unknown,
}
