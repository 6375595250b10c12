//! Internal to Liltloom: what `liltloom` and `liltloom-replay` share. No API is promised.

#[macro_use]
pub mod locale;

pub mod table;
pub mod terminal;

mod surroundings;

pub use surroundings::{Surroundings, run};
