//! The habits that a person keeps from one kind of text to another: their script, their spacing and
//! how they type a mark. Lengths, words, layout and how often a mark comes all follow the genre.

use liltloom_text::Register;

use super::catalogue::{self, Measure};
use super::draft::{Draft, Lean, draft, typed_form};
use super::{Habit, Standing};
use crate::Voice;

/// The key of the habit of writing traditional characters.
pub const TRADITIONAL: &str = "zh:script:traditional";

/// `measure carry-over` shows how far each holds across one person's genres.
const CHOICES: [&str; 7] = [
    TRADITIONAL,
    "zh:mark:width",
    "zh:spacing:latin",
    "zh:spacing:digit",
    "zh:spacing:after-wide",
    "en:spacing:double",
    "en:spelling:contractions",
];

/// Whether all that a rule with this key says holds in other kinds of text too.
pub fn carries_over(key: &str) -> bool {
    CHOICES.contains(&key)
}

impl Voice<'_> {
    /// What may be said of this person's writing in a kind of text that has not been seen.
    pub fn carried_habits(&self, standing: &[Standing]) -> Vec<Habit> {
        let carried = |entry: &'static catalogue::Entry| -> Option<Draft> {
            let stands = standing.iter().find(|rule| rule.key == entry.key);
            let claims = stands.map_or(&[][..], |rule| rule.claims);
            match &entry.measure {
                // In a prompt, dashes mostly belong to flags and lists.
                Measure::Mark(_)
                    if self.register == Register::Prompt && entry.key.ends_with(":dash") =>
                {
                    None
                }
                Measure::Mark(mark) => typed_form(self, entry, mark, claims),
                _ if carries_over(entry.key) => {
                    // A mixture is no habit, and favourite examples belong to the genre.
                    let mut draft = draft(self, entry, claims)?;
                    draft.findings.truncate(1);
                    (draft.findings[0].lean != Lean::Half).then_some(draft)
                }
                _ => None,
            }
        };
        catalogue::entries(self.writing).filter_map(carried).map(|it| self.habit(&it)).collect()
    }
}
