mod measuring;

use liltloom_sense::signal::{Judgment, Signal, is_same_wish, signals};
use liltloom_text::span::{Origin, sift};
use measuring::{corpus, labelled, percent};

const KINDS: [&str; 3] = ["judgment", "preference", "rejection"];
const BATCHES: &[&str] = &[
    include_str!("signals/batch-1.txt"),
    include_str!("signals/batch-2.txt"),
    include_str!("signals/batch-3.txt"),
];

fn has_kind(text: &str, kind: &str) -> bool {
    signals(text).iter().any(|signal| match signal {
        Signal::Judgment(_) => kind == "judgment",
        Signal::Preference(_) => kind == "preference",
        Signal::Rejection(_) => kind == "rejection",
    })
}

#[test]
fn every_kind_is_found_precisely_and_often_enough() {
    let mut is_enough = true;
    for (number, batch) in (1..).zip(BATCHES) {
        for kinds in KINDS.chunks(1).chain([&KINDS[..]]) {
            let (mut right, mut found, mut wanted) = (0, 0, 0);
            for (label, text) in labelled(batch) {
                for kind in kinds {
                    let (is_found, is_wanted) = (has_kind(text, kind), label.contains(kind));
                    right += usize::from(is_found && is_wanted);
                    found += usize::from(is_found);
                    wanted += usize::from(is_wanted);
                    if is_found != is_wanted && kinds.len() == 1 {
                        println!("  {kind}: {is_found}, labelled {label}: {text}");
                    }
                }
            }
            let (precision, recall) = (percent(right, found), percent(right, wanted));
            println!("batch {number}, {kinds:?}: precision {precision:.1}%, recall {recall:.1}%");
            is_enough &= precision >= 85.0 && recall >= 40.0;
        }
    }
    assert!(is_enough);
}

#[test]
fn real_prompts_are_seldom_taken_for_judgments() {
    let Some(raw) = corpus("prompts.jsonl") else { return };
    let own: Vec<String> = raw.iter().map(|text| sift(text, Origin::Live).own_text()).collect();
    let share = |texts: &[String], kind| {
        percent(texts.iter().filter(|text| has_kind(text, kind)).count(), texts.len())
    };
    for kind in KINDS {
        println!("{kind}: {:.2}% sifted, {:.2}% unsifted", share(&own, kind), share(&raw, kind));
    }
    assert!(share(&own, "judgment") <= 2.0);
}

#[test]
fn a_judgment_keeps_the_users_own_words() {
    let judgment = |quote: &str, basis: &str, expectation: &str, category| {
        let (basis, expectation) = (Some(basis.into()), Some(expectation.into()));
        [Signal::Judgment(Judgment { quote: quote.into(), basis, expectation, category })]
    };
    let zh = "我覺得這個方案三個月內肯定要返工，因為沒人維護。";
    let found = signals(&format!("先看日誌。{zh}"));
    assert_eq!(
        found,
        judgment(zh, "因為沒人維護", "我覺得這個方案三個月內肯定要返工", "technical")
    );
    let en = "I bet the migration slips past March because nobody owns it.";
    let expectation = "I bet the migration slips past March";
    assert_eq!(signals(en), judgment(en, "because nobody owns it", expectation, "schedule"));
}

#[test]
fn a_wish_says_when_and_what() {
    for (text, parts) in [
        ("以后都给我表格", "||给我表格"),
        ("写周报时别用营销腔，说人话。", "写周报时|用营销腔|说人话"),
        ("Stop apologising!", "|apologising|"),
        ("Never use emoji.", "|use emoji|"),
        ("Always use tables instead of lists", "|lists|use tables"),
        (
            "when you explain something, start with an example",
            "when you explain something||start with an example",
        ),
    ] {
        let [Signal::Preference(wish) | Signal::Rejection(wish)] = &signals(text)[..] else {
            panic!("{text}");
        };
        let found =
            [&wish.trigger, &wish.unwanted, &wish.wanted].map(|it| it.as_deref().unwrap_or(""));
        assert_eq!((&*wish.statement, &*found.join("|")), (text, parts));
    }
}

#[test]
fn wishes_are_the_same_only_in_object_and_polarity() {
    let same = [
        ("以后都给我表格", "说了多少遍了，给我表格"),
        ("以後都用表格", "我喜欢表格形式的回答"),
        ("别用营销腔", "我讨厌营销味，看着难受"),
        ("别用营销腔", "不要再用营销腔了，说人话"),
        ("回答简短一点", "以后请简洁些"),
        ("先给结论", "以后结论先说"),
        ("别再道歉了", "你怎么又道歉"),
        ("不要用“赋能”", "别再说赋能这个词了"),
        ("Stop apologising", "I told you, don't apologize."),
        ("From now on, answer in bullet points", "Always use bullets"),
        ("No more emojis", "Never use emoji in your replies"),
        ("以后都用 pnpm", "说过多少次了，用 pnpm"),
    ];
    let different = [
        ("以后都给我表格", "以后别给我表格"),
        ("以后都给我表格", "以后都给我列表"),
        ("以后用中文回答", "以后用英文回答"),
        ("别用“赋能”", "别用“抓手”"),
        ("用表格，别用列表", "用列表，别用表格"),
        ("先给结论再举例子", "先举例子再给结论"),
        ("写周报时用表格", "写邮件时用表格"),
        ("多用 emoji", "少用 emoji"),
        ("Always use emoji", "Never use emoji"),
        ("Keep answers under 100 words", "Keep answers under 300 words"),
        ("Put the summary first", "Put the summary last"),
        ("Call me Sam", "Call me Max"),
        ("", ""),
    ];
    let wrong = same.iter().filter(|(a, b)| !is_same_wish(a, b) || !is_same_wish(b, a));
    let wrong =
        wrong.chain(different.iter().filter(|(a, b)| is_same_wish(a, b) || is_same_wish(b, a)));
    assert_eq!(Vec::from_iter(wrong), [&("", ""); 0]);
}
