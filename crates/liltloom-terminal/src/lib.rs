//! Internal to Liltloom: what `liltloom` and `liltloom-replay` share. No API is promised.

#[macro_use]
pub mod locale;

#[cfg(windows)]
pub mod pipes;
pub mod table;
pub mod terminal;
pub mod usage;

mod surroundings;

pub use surroundings::{Surroundings, run};
