use liltloom_text::script::Writing::Zh;
use liltloom_voice::{Count, Counter, Counts, recent};

use crate::{BOOKISH, CHATTY, habit, habits, repeated};

fn weighed(runs: &[(&Counts, usize)]) -> Counts {
    let epochs = runs.iter().flat_map(|&(epoch, times)| std::iter::repeat_n(epoch, times));
    recent(&Vec::from_iter(epochs), Zh)
}

#[test]
fn a_steady_voice_keeps_all_its_evidence() {
    assert_eq!(weighed(&[(&repeated(&CHATTY, 30), 40)]), repeated(&CHATTY, 1200));
    assert_eq!(weighed(&[]), Counts::default());
}

#[test]
fn a_changed_voice_takes_over_however_long_the_old_one_lasted() {
    let [old, new] = [BOOKISH, CHATTY].map(|messages| repeated(&messages, 30));
    for old_epochs in [10, 1000] {
        let rules = habits(&weighed(&[(&old, old_epochs), (&new, 10)]), Zh);
        assert!(habit(&rules, "zh:ending:bare").is_some_and(|r| r.statement.contains("不加标点")));
        assert!(habit(&rules, "zh:mark:tilde").is_some());
        assert!(rules.iter().all(|rule| !rule.statement.starts_with("常用分号")), "{rules:#?}");
    }
}

#[test]
fn a_few_odd_messages_fade_nothing() {
    let counts = weighed(&[(&repeated(&BOOKISH, 30), 20), (&repeated(&CHATTY, 3), 1)]);
    assert_eq!(counts.messages(), 603);
}

#[test]
fn unknown_counters_are_carried() {
    let unknown = |seen| Count { counter: Counter(4_000_000), seen, messages: seen };
    let epoch = Counts::from_entries(vec![unknown(2)]);
    assert_eq!(weighed(&[(&epoch, 3)]).entries(), [unknown(6)]);
}
