//! From text to counts.

pub(crate) mod counter;
pub(crate) mod counts;
pub(crate) mod form;
pub(crate) mod lexicon;
pub(crate) mod scan;
pub(crate) mod shape;
pub(crate) mod tally;

mod layout;
mod marks;
mod packed;
mod passage;
