//! How two notes relate, and what kind of statement a note is.

pub(crate) mod family;
mod prompt_injection;
mod restatement;

mod sort;
mod update;

pub use family::members_named;
pub use prompt_injection::is_prompt_injection;
pub use restatement::{Sketch, restates};
pub use sort::{is_about_people, is_status};
pub use update::{Update, likings_clash};
