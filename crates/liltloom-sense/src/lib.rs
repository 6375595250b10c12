//! Internal to Liltloom: pure functions that read what a message means for the opt-in layers.
//! No API is promised.

pub mod care;
pub mod fact;
pub mod gist;
pub mod privacy;
pub mod request;
pub mod search;
pub mod signal;
mod tagger;
pub mod when;
pub mod words;

mod indexed;
mod phrasing;
