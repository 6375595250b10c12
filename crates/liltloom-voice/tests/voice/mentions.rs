use liltloom_text::Register;
use liltloom_text::script::Writing;
use liltloom_voice::{Voice, habits_named};

#[test]
fn rules_name_habits_with_a_side() {
    for (rule, key, wanted) in [
        ("少用感叹号", "zh:mark:exclamation", Some(false)),
        ("感嘆號別用", "en:mark:exclamation", Some(false)),
        ("不要用 emoji", "zh:mark:emoji", Some(false)),
        ("多用短句", "zh:length:sentence", Some(false)),
        ("句子不要太长", "zh:length:sentence", Some(false)),
        ("每句不超过 20 字", "zh:length:sentence", None),
        ("别说“其实”", "zh:words:actually", Some(false)),
        ("别说其实", "zh:words:actually", Some(false)),
        ("多用分号，不用破折号", "zh:mark:semicolon", Some(true)),
        ("多用分号，不用破折号", "zh:mark:dash", Some(false)),
        ("特别喜欢用省略号", "zh:mark:ellipsis", Some(true)),
        ("中英文之间加空格", "zh:spacing:latin", Some(true)),
        ("句末不加句号", "zh:ending:bare", Some(true)),
        ("用全角标点", "zh:mark:width", Some(false)),
        ("no semicolons", "en:mark:semicolon", Some(false)),
        ("No emoji, dashes or bold.", "en:mark:bold", Some(false)),
        ("Use parentheses instead of dashes", "en:mark:dash", Some(false)),
        ("Don’t say \"basically\"", "en:words:rephrase", Some(false)),
        ("lowercase", "en:case:initial", Some(true)),
    ] {
        let mentions = habits_named(rule);
        let found = mentions.iter().find(|mention| mention.key == key);
        assert_eq!(found.map(|mention| mention.wanted), Some(wanted), "{rule}: {mentions:?}");
    }
}

#[test]
fn lookalikes_name_nothing() {
    for rule in [
        "先给结论。",
        "Show the command on the dashboard first.",
        "Answer in the first sentence.",
        "别用“赋能”",
    ] {
        assert_eq!(habits_named(rule), [], "{rule}");
    }
    for (rule, key) in [("no semicolons", "en:mark:colon"), ("用全角标点", "zh:ending:bare")] {
        assert!(habits_named(rule).iter().all(|mention| mention.key != key), "{rule}");
    }
}

#[test]
fn a_banned_word_is_judged_by_itself_and_not_by_its_synonyms() {
    let counts = crate::count(Writing::Zh, ["其实我早就到了！"; 30]);
    let voice = Voice::new(&counts, Writing::Zh, Register::Default);
    let contradicted = |rule| habits_named(rule).iter().any(|mention| voice.contradicts(mention));
    assert!(contradicted("别说「其实」") && contradicted("不用感叹号") && contradicted("多用分号"));
    assert!(!contradicted("别说「实际上」") && !contradicted("多用感叹号"));
}
