//! The crate through its public API.

mod counting;
mod ids;
mod mentions;
mod personas;
mod properties;
mod registers;
mod rules;

use liltloom_text::Register;
use liltloom_text::script::Writing;
use liltloom_voice::{Counts, Habit, Tally, Voice};

fn count<T: AsRef<str>>(writing: Writing, messages: impl IntoIterator<Item = T>) -> Counts {
    let mut tally = Tally::new(writing);
    messages.into_iter().for_each(|message| tally.add(message.as_ref()));
    tally.counts()
}

fn habits(counts: &Counts, writing: Writing) -> Vec<Habit> {
    Voice::new(counts, writing, Register::Default).habits(&[], &|_| false)
}

fn habit<'a>(habits: &'a [Habit], key: &str) -> Option<&'a Habit> {
    habits.iter().find(|habit| habit.key == key)
}

#[track_caller]
fn statement<'a>(habits: &'a [Habit], key: &str) -> &'a str {
    &habit(habits, key).unwrap_or_else(|| panic!("no {key} in {habits:#?}")).statement
}
