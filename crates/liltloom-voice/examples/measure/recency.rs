//! A voice that stays, and one that changes.

use liltloom_voice::{Counts, Period, Tally, current_from};

use crate::corpora::{messages, prose};
use crate::set::{Mean, Set};

/// The documents of the later voice, four days apart.
const NEW: usize = 30;

pub(crate) fn report(set: &Set) {
    let counted = |document: &Vec<String>| {
        let mut tally = Tally::new(set.writing);
        let own = messages(document, set.chat).into_iter().map(|it| prose(it, set.writing));
        tally.add_document(Vec::from_iter(own).iter().map(String::as_str));
        tally.counts()
    };
    let authors = set.authors.iter().map(|it| Vec::from_iter(it.documents.iter().map(counted)));
    let authors: Vec<Vec<Counts>> = authors.filter(|it| it.len() >= NEW).collect();
    let (mut kept, mut replaced) = (Mean::default(), Mean::default());
    for (first, old) in authors.iter().enumerate() {
        kept.add(start_of_current(set, old.iter()) == 0);
        for (_, new) in authors.iter().enumerate().filter(|(second, _)| *second != first) {
            let start = start_of_current(set, old.iter().chain(&new[..NEW]));
            replaced.add(start + NEW / 3 >= old.len());
        }
    }
    println!(
        "  of {} authors, one keeps all their documents {kept:.2}; {NEW} of another take over {replaced:.2}",
        authors.len()
    );
}

fn start_of_current<'a>(set: &Set, documents: impl Iterator<Item = &'a Counts>) -> usize {
    let period = |(counts, nth)| Period { counts, first_day: 4 * nth, last_day: 4 * nth, days: 1 };
    current_from(&Vec::from_iter(documents.zip(0..).map(period)), set.writing)
}
