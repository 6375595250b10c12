use liltloom_text::script::Writing::Zh;
use liltloom_voice::{Count, Counter, Counts, Period, current_from};

use crate::{BOOKISH, CHATTY, repeated};

/// Runs of periods of one day each: their counts, how many, and the days from one to the next.
fn start(runs: &[(&Counts, usize, i32)]) -> usize {
    let mut day = 0;
    let days = runs.iter().flat_map(|&(counts, times, apart)| vec![(counts, apart); times]);
    let period = |(counts, apart)| {
        day += apart;
        Period { counts, first_day: day, last_day: day, days: 1 }
    };
    current_from(&Vec::from_iter(days.map(period)), Zh)
}

#[test]
fn a_steady_voice_keeps_three_years_and_a_seldom_writer_more() {
    let day = repeated(&CHATTY, 12);
    assert_eq!(start(&[(&day, 100, 10)]), 0);
    assert_eq!(start(&[(&day, 300, 10)]), 186);
    assert_eq!(start(&[(&day, 25, 365)]), 5);
    assert_eq!(start(&[]), 0);
}

#[test]
fn a_voice_that_has_changed_for_months_takes_over() {
    let [old, new] = [BOOKISH, CHATTY].map(|messages| repeated(&messages, 12));
    assert_eq!(start(&[(&old, 10, 4), (&new, 30, 4)]), 10);
    assert!((195..=215).contains(&start(&[(&old, 200, 4), (&new, 30, 4)])));
}

#[test]
fn neither_a_few_days_nor_one_large_batch_takes_over() {
    let old = repeated(&BOOKISH, 12);
    assert_eq!(start(&[(&old, 60, 7), (&repeated(&CHATTY, 120), 3, 30)]), 0);
    assert_eq!(start(&[(&old, 60, 7), (&repeated(&CHATTY, 12), 30, 1)]), 0);
    assert_eq!(start(&[(&old, 60, 7), (&repeated(&CHATTY, 6000), 1, 2000)]), 0);
}

#[test]
fn unknown_counters_are_carried() {
    let unknown = |n| Count { counter: Counter(4_000_000), seen: n, messages: n, documents: n };
    let epoch = Counts::from_entries(vec![unknown(2)]);
    assert_eq!(Counts::sum([&epoch; 3]).entries(), [unknown(6)]);
}
