use liltloom_text::Register;
use liltloom_text::script::Writing::{self, En, Zh};
use liltloom_voice::{Counts, Locale, Voice, habits_named, occurrences, omissions};

use crate::{BOOKISH, CHATTY, count, habits, repeated, standing};

/// The text and message of each departure from one rule.
fn found<'d>(
    (counts, writing): (&Counts, Writing),
    draft: &'d str,
    key: &str,
    locale: Locale,
) -> Vec<(&'d str, String)> {
    let rules = habits(counts, writing);
    let voice = Voice::new(counts, writing, Register::Default);
    let all = voice.departures(draft, &standing(&rules), locale).into_iter();
    all.filter(|found| found.key.contains(key)).map(|f| (&draft[f.span], f.message)).collect()
}

#[test]
fn the_persons_own_writing_departs_from_nothing() {
    for messages in [CHATTY, BOOKISH] {
        let draft = messages.join("\n\n");
        assert_eq!(found((&repeated(&messages, 120), Zh), &draft, "", Locale::Zh), []);
    }
}

#[test]
fn an_avoided_mark_is_counted_and_given_a_fix_in_either_language() {
    let (counts, draft) = (repeated(&BOOKISH, 60), "天晴了！出门吧！");
    for (locale, message) in [
        (Locale::Zh, "你不用感叹号：这里有 2 个，删掉或改用句号"),
        (Locale::En, "You don't use exclamation marks: 2 here; drop it or use a full stop"),
    ] {
        let expected = vec![("！", message.to_owned()); 2];
        assert_eq!(found((&counts, Zh), draft, "mark:exclamation", locale), expected);
    }
}

#[test]
fn only_the_surplus_of_an_overdone_habit_is_marked() {
    let mut counts = repeated(&BOOKISH, 120);
    counts.merge(&count(Zh, ["说白了，此事无人愿做。"; 15]));
    let overdone = |times| {
        let draft = "说白了，路途太远。".repeat(times);
        let found = found((&counts, Zh), &draft, "words:rephrase", Locale::Zh);
        assert!(
            found.iter().all(|(text, message)| *text == "说白了" && message.contains("多出的"))
        );
        found.len()
    };
    assert_eq!([overdone(1), overdone(6)], [0, 5]);
}

#[test]
fn a_missing_space_is_shown_between_its_characters() {
    let counts = count(Zh, ["我们用 Rust 重写了这个工具。"; 30]);
    let found = found((&counts, Zh), "先装 Git，再用Go编译。", "spacing:latin", Locale::Zh);
    assert_eq!(Vec::from_iter(found.iter().map(|found| found.0)), ["用Go", "o编"]);
    assert!(found[0].1.ends_with("补一个空格"));
}

#[test]
fn a_mark_typed_another_way_is_found() {
    let counts = count(En, ["We left early—the roads were empty—and got there by noon."; 20]);
    let found = found((&counts, En), "It rained -- a lot.", "mark:dash", Locale::En);
    assert!(
        matches!(&found[..], [(text, message)] if text.contains("--") && message.contains('—'))
    );
}

#[test]
fn a_message_far_too_long_is_found_whole() {
    let long = "明天上午我们先去车站接人再去市场买菜然后回家做饭".repeat(4);
    let draft = format!("好呀～\n{long}");
    let found = found((&repeated(&CHATTY, 60), Zh), &draft, "length:message", Locale::Zh);
    assert!(matches!(&found[..], [(text, message)] if *text == long && message.contains("96 字")));
}

#[test]
fn a_named_habit_is_found_in_a_draft() {
    let texts = |draft: &'static str, spans: Vec<std::ops::Range<usize>>| {
        Vec::from_iter(spans.into_iter().map(|span| &draft[span]))
    };
    for (rule, draft, expected) in [
        ("少用感叹号", "好！走吧。快！", vec!["！", "！"]),
        ("no semicolons", "It rained; we stayed.", vec![";"]),
        ("不要用「其实」", "这其实不难。", vec!["其实"]),
        ("少用感叹号", "没有。", vec![]),
    ] {
        let spans = habits_named(rule).into_iter().flat_map(|named| occurrences(draft, &named));
        assert_eq!(texts(draft, spans.collect()), expected, "{rule}");
    }
    let (rule, draft) = ("中英文之间加空格", "先装 Git，再用Go。");
    let spans = habits_named(rule).into_iter().flat_map(|named| omissions(draft, &named));
    assert_eq!(texts(draft, spans.collect()), ["用Go"]);
}

#[test]
fn a_rate_is_given_only_for_what_is_counted_and_telling() {
    let counts = repeated(&BOOKISH, 600);
    let voice = Voice::new(&counts, Zh, Register::Longform);
    assert!(voice.rate_of("然而").unwrap() > 3.0 && voice.rate_of("；").unwrap() > 3.0);
    assert_eq!(voice.rate_of("但是"), Some(0.0));
    assert_eq!(voice.rate_of("数据库"), None);
    assert_eq!(Voice::new(&repeated(&BOOKISH, 2), Zh, Register::Longform).rate_of("但是"), None);
}
