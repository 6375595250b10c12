//! Files in which several people speak. Each reader only says who said what; `speakers` alone
//! decides what is the user's.

mod fields;
mod layout;
pub(super) mod log;
pub(super) mod records;
mod roles;
pub(super) mod slack;
mod speakers;
pub(super) mod table;

pub(super) use fields::{Fields, names_a_speaker, names_a_text};
pub(super) use layout::Layout;
pub use speakers::Speaker;
pub(super) use speakers::{Said, Speakers};
