//! Internal to Liltloom: how a person writes, as counts over a closed vocabulary.
//!
//! A [`Tally`] turns text into [`Counts`]. A [`Voice`] compares counts with how people usually
//! write, and words the differences as [`Habit`]s. `docs/voice.md` explains the method.

mod background;
mod count;
mod departure;
mod evidence;
mod habit;
mod likeness;
mod mention;
mod phrase;
mod picture;
mod reading;
mod recency;
mod register;
mod voice;

pub use background::Backgrounds;
pub use count::counter::Counter;
pub use count::counts::{Count, Counts};
pub use count::tally::Tally;
pub use departure::{Departure, Fix, fixes, occurrences, omissions};
pub use evidence::{Evidence, Locale};
pub use habit::wording::{subject_of, traditional};
pub use habit::{Category, Claim, Habit, Standing, TRADITIONAL, Verdict, carries_over};
pub use mention::{Mention, habits_named, legacy_habits};
pub use phrase::{Clauses, Phrase, Phrases, phrase_statement};
pub use picture::{Band, Spread};
pub use recency::{Period, current_from};
pub use register::{is_long, reads_as_order, register_of, register_of_document};
pub use voice::Voice;

/// Raised whenever the same text would be counted differently.
pub const EXTRACTOR_VERSION: u16 = 3;
