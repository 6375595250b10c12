use liltloom_text::Register;
use liltloom_text::script::Writing;
use liltloom_voice::{
    Clauses, Count, Counter, Counts, Locale, Period, Phrases, Voice, current_from, habits_named,
    register_of,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{count, habits, standing};

fn text() -> impl Strategy<Value = String> {
    let awkward = "[a-dIDxX0-3 \n哈吧其实這é😂\u{200D}\u{FFFC}.,。，!？:;=~*_'’\"“”「()（）\\[\\]#>—…·-]{0,60}";
    prop_oneof![any::<String>(), awkward]
}

fn writing() -> impl Strategy<Value = Writing> {
    prop_oneof![Just(Writing::Zh), Just(Writing::En)]
}

fn edited_counts() -> impl Strategy<Value = Counts> {
    let value = || prop_oneof![0..4u64, 0..500u64, Just(u64::MAX)];
    let id = prop_oneof![4 => 0..80u32, 3 => 0..1024u32, 3 => 0..9000u32, 1 => any::<u32>()];
    let entry = (id, value(), value(), value()).prop_map(|(id, seen, messages, documents)| Count {
        documents,
        counter: Counter(id),
        seen,
        messages,
    });
    prop::collection::vec(entry, 0..400).prop_map(Counts::from_entries)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn counting_together_equals_merging(texts in prop::collection::vec(text(), 0..12), writing in writing()) {
        let mut merged = Counts::default();
        for text in &texts {
            merged.merge(&count(writing, [text]));
            register_of(text, writing, false);
            habits_named(text);
        }
        prop_assert!(merged.entries().iter().all(|count| count.counter.name().is_some()));
        prop_assert_eq!(merged, count(writing, &texts));
    }

    #[test]
    fn any_draft_is_judged_within_its_bounds(own in prop::collection::vec(text(), 1..4), draft in text(), writing in writing()) {
        let counts = count(writing, own.iter().cycle().take(40));
        let (voice, rules) = (Voice::new(&counts, writing, Register::Default), habits(&counts, writing));
        prop_assert!(voice.likeness(&draft).is_none_or(|score| (0.0..=1.0).contains(&score)));
        for found in voice.departures(&draft, &standing(&rules), Locale::Zh) {
            prop_assert!(draft.get(found.span.clone()).is_some_and(|text| !text.is_empty()), "{found:?}");
            prop_assert!(!found.message.is_empty());
        }
    }

    #[test]
    fn phrases_keep_to_their_limits(text in "[说实话吧真的 ，。a]{0,40}|((well|so|i|mean|truth)[ ,]{1,2}){0,12}", writing in writing()) {
        let mut phrases = Phrases::default();
        (0..12).for_each(|_| phrases.add(&Clauses::of(&text, writing)));
        for phrase in phrases.finish() {
            let (size, most) = match writing {
                Writing::Zh => (phrase.text.chars().count(), 12),
                Writing::En => (phrase.text.split(' ').count(), 3),
            };
            prop_assert!(size <= most && text.contains(&phrase.text) && phrase.text != text);
        }
    }

    #[test]
    fn edited_counts_can_be_weighed_and_judged_by(counts in edited_counts(), newer in edited_counts(), draft in text(), writing in writing()) {
        let sum = Counts::sum([&counts, &newer]);
        let period = |nth: i32| Period { counts: if nth < 30 { &counts } else { &newer }, first_day: 9 * nth, last_day: 9 * nth, days: 1 };
        prop_assert!(current_from(&Vec::from_iter((0..60).map(period)), writing) < 60);
        prop_assert!(sum.messages() <= counts.messages().saturating_add(newer.messages()));
        let (voice, rules) = (Voice::new(&counts, writing, Register::Default), habits(&counts, writing));
        prop_assert!(voice.likeness(&draft).is_none_or(|score| (0.0..=1.0).contains(&score)));
        voice.departures(&draft, &standing(&rules), Locale::En);
    }

    #[test]
    fn edited_counts_give_sound_figures(counts in edited_counts(), writing in writing()) {
        let voice = Voice::new(&counts, writing, Register::Default);
        let mut rows = voice.portrait(Locale::Zh);
        for habit in voice.habits(&[], &|_| false) {
            prop_assert!((0.0..=1.0).contains(&habit.salience) && (0.0..=1.0).contains(&habit.confidence));
            prop_assert!(habit.messages > 0);
            voice.verdict(&habit.key, &habit.claims);
            voice.leaning(&habit.key);
            rows.extend(voice.evidence(&habit.key, &habit.claims, Locale::En));
        }
        voice.shortfall();
        prop_assert!(rows.iter().all(|row| row.rate.is_finite() && row.usual.is_finite()));
    }
}

#[test]
fn unknown_counters_are_carried() {
    let unknown = Count { counter: Counter(4_000_000), seen: 2, messages: 1, documents: 1 };
    let mut counts = count(Writing::En, ["hello there"]);
    counts.merge(&Counts::from_entries(vec![unknown]));
    assert_eq!(counts.entries().last(), Some(&unknown));
}
