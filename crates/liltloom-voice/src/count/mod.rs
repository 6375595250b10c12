//! From text to counts.

pub(crate) mod counter;
pub(crate) mod counts;
pub(crate) mod form;
pub(crate) mod lexicon;
pub(crate) mod role;
pub(crate) mod scan;
pub(crate) mod shape;
pub(crate) mod tally;
pub(crate) mod trail;

mod layout;
mod marks;
mod packed;
mod passage;
mod word;
