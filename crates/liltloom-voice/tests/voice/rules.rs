use liltloom_text::Register;
use liltloom_text::script::Writing::{En, Zh};
use liltloom_voice::{Counts, Locale, Standing, Verdict, Voice};

use crate::{count, habit, habits, statement};

const LOUD: [&str; 4] = ["今天真热！", "晚饭吃面条！", "车修好了，明天去取！", "这部片子好看！"];
const CALM: [&str; 4] = ["今天真热。", "晚饭吃面条。", "车修好了，明天去取。", "这部片子好看。"];
const EXCLAMATION: &str = "zh:mark:exclamation";

fn chat(loud: usize, calm: usize) -> Counts {
    count(Zh, LOUD.iter().cycle().take(loud).chain(CALM.iter().cycle().take(calm)))
}

fn voice(counts: &Counts) -> Voice<'_> {
    Voice::new(counts, Zh, Register::Default)
}

#[test]
fn rules_are_weak_from_three_messages_and_strong_from_eight() {
    assert_eq!(habits(&chat(2, 0), Zh), []);
    let early = habits(&chat(3, 0), Zh);
    assert!(habit(&early, "zh:length:message").is_some() && habit(&early, EXCLAMATION).is_some());
    assert!(habits(&chat(7, 0), Zh).iter().all(|habit| !habit.strong));
    assert!(habit(&habits(&chat(8, 0), Zh), "zh:length:message").unwrap().strong);
    assert!(habit(&habits(&chat(30, 0), Zh), EXCLAMATION).unwrap().strong);
}

#[test]
fn one_message_makes_no_favourite_word() {
    let mut counts = chat(0, 40);
    counts.merge(&count(Zh, ["说白了，".repeat(30)]));
    assert_eq!(habit(&habits(&counts, Zh), "zh:words:rephrase"), None);
    counts.merge(&count(Zh, ["说白了，没人去。"; 8]));
    assert!(statement(&habits(&counts, Zh), "zh:words:rephrase").contains("「说白了」"));
}

#[test]
fn a_habit_drifts_and_then_retires() {
    let rules = habits(&chat(20, 0), Zh);
    let rule = habit(&rules, EXCLAMATION).unwrap();
    for (calm, verdict) in
        [(5, Verdict::Holds), (30, Verdict::Drifted), (3000, Verdict::Contradicted)]
    {
        assert_eq!(voice(&chat(20, calm)).verdict(&rule.key, &rule.claims), verdict, "{calm}");
    }
    assert_eq!(voice(&chat(0, 2)).verdict(&rule.key, &rule.claims), Verdict::Unknown);
}

#[test]
fn a_fresh_rule_holds() {
    let counts = chat(30, 30);
    for rule in habits(&counts, Zh) {
        assert_eq!(voice(&counts).verdict(&rule.key, &rule.claims), Verdict::Holds, "{rule:?}");
    }
}

#[test]
fn a_standing_rule_outlasts_the_bar_for_a_new_one() {
    let with_word = |others| {
        let mut counts = chat(0, others);
        counts.merge(&count(Zh, ["其实不远。"; 8]));
        counts
    };
    let key = "zh:words:actually";
    let first = habits(&with_word(10), Zh);
    let standing = [Standing { key, claims: &habit(&first, key).unwrap().claims }];
    let mut fading = (10..5000).step_by(10).map(with_word);
    let faded = fading.find(|counts| habit(&habits(counts, Zh), key).is_none()).unwrap();
    assert!(habit(&voice(&faded).habits(&standing, &|_| false), key).is_some());
}

#[test]
fn a_barred_habit_is_mentioned_by_no_other() {
    let rules = voice(&chat(40, 0)).habits(&[], &|key| key == EXCLAMATION);
    assert!(rules.len() > 3 && rules.iter().all(|rule| !rule.statement.contains(['叹', '！'])));
}

#[test]
fn a_writer_of_dashes_keeps_them() {
    let rules =
        habits(&count(En, ["We left early—the roads were empty—and got there by noon."; 10]), En);
    assert!(statement(&rules, "en:mark:dash").starts_with("Break in with a dash, typed as “—”"));
}

#[test]
fn chinese_gets_no_topic_words_and_no_advice_on_capitals() {
    for rule in habits(&count(Zh, ["我们店开了三年了"; 30]), Zh) {
        assert!(!rule.key.contains(":case:") && !rule.statement.contains(['店', '年']), "{rule:?}");
    }
}

#[test]
fn traditional_writers_are_answered_in_their_script() {
    let rules = habits(&count(Zh, ["其實這個問題還沒解決，我們再說。"; 12]), Zh);
    assert_eq!(statement(&rules, "zh:script:traditional"), "用繁體字書寫。");
    assert!(statement(&rules, "zh:words:actually").contains("「其實」"));
}

#[test]
fn evidence_gives_both_rates_and_the_messages() {
    let counts = chat(10, 30);
    let rows = voice(&counts).evidence(EXCLAMATION, &[], Locale::Zh);
    assert_eq!((rows[0].what.as_str(), rows[0].unit.as_str()), ("感叹号", "每百句"));
    assert_eq!((rows[0].rate, rows[0].messages), (25.0, 10));
    assert!(rows[0].usual > 0.0 && rows[0].usual < 25.0);
    assert!((8..=12).contains(&voice(&counts).portrait(Locale::En).len()));
}

#[test]
fn the_shortfall_is_about_right() {
    let more = voice(&chat(4, 0)).shortfall() as usize;
    assert!(voice(&chat(4 + more / 2, 0)).shortfall() > 0);
    assert_eq!(voice(&chat(8 + more, 0)).shortfall(), 0);
}
