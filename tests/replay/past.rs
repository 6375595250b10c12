use liltloom::ops::{AddRule, ClearData, DeleteRule, EditRule, Message, SetRuleState, UpdateSelf};
use serde_json::json;

use crate::{Home, column};

/// A rule is added on the 1st, edited on the 2nd and unlocked on the 3rd.
fn lived_in() -> (Home, String) {
    let home = Home::new();
    let id = home.on(1).run(AddRule::new("先给结论。")).unwrap().id;
    home.on(2).run(EditRule::new(&id, "先说结果。")).unwrap();
    home.on(3).run(SetRuleState::new(&id).locked(false)).unwrap();
    home.on(4).run(UpdateSelf::new("我在灯塔工作。")).unwrap();
    home.on(4).run(Message::new("今天先到这里吧")).unwrap();
    (home, id)
}

#[test]
fn an_unknown_kind_is_named_and_an_absent_one_is_no_error() {
    let (home, _) = lived_in();
    let ran = home.run("log --kind nope");
    assert!(ran.status == Some(1) && ran.stderr.contains("starts with nope"), "{ran:?}");
    assert_eq!(home.json("log --kind EXEMPLAR-ERASED")["events"], json!([]));
}

#[test]
fn any_layer_and_actor_can_be_asked_for() {
    let (home, _) = lived_in();
    assert_eq!(home.json("log --layer Memory --actor model")["events"], json!([]));
    let ran = home.run("log --layer nope");
    assert!(ran.status == Some(1) && ran.stderr.contains("companion"), "{ran:?}");
}

#[test]
fn the_log_is_filtered_and_shows_prose_only_on_request() {
    let (home, _) = lived_in();
    let kinds = |filters: &str| column(&home.json(&format!("log {filters}"))["events"], "kind");
    assert_eq!(kinds("--kind rule --since 2026/03/02"), json!(["rule-edited", "rule-unlocked"]));
    assert_eq!(kinds("--actor user --until 2026-03-02 --limit 1"), json!(["rule-edited"]));
    assert_eq!(kinds("--layer evidence"), json!(["keyed", "aggregated", "observed"]));
    for line in ["log", "log --json", "history self", "state", "diff 0"] {
        assert!(!home.run(line).ok().contains("灯塔"), "{line}");
        assert!(home.run(&format!("{line} --text")).ok().contains("灯塔"), "{line}");
    }
}

#[test]
fn state_and_diff_go_by_sequence_or_by_time() {
    let (home, _) = lived_in();
    let rules =
        |at: &str| column(&home.json(&format!("state --at {at}"))["preferences"], "statement");
    assert_eq!(
        ["0", "1", "2026-03-02"].map(rules),
        [json!([]), json!(["先给结论。"]), json!(["先说结果。"])]
    );
    assert_eq!(home.json("state --at 999")["code"], "INVALID_REQUEST");
    let diff = home.run("diff 1 2026-03-03T23:00:00Z").ok();
    assert!(
        diff.contains("statement: 先给结论。 → 先说结果。")
            && diff.contains("locked: true → false"),
        "{diff}"
    );
}

#[test]
fn an_erased_rule_keeps_its_life_and_the_past_says_what_is_gone() {
    let (home, id) = lived_in();
    home.on(5).run(DeleteRule::new(&id)).unwrap();
    let history = home.json(&format!("history {} --text", &id[..8]));
    assert_eq!(
        column(&history["events"], "kind"),
        json!(["rule-added", "rule-edited", "rule-unlocked", "rule-deleted"])
    );
    assert_eq!(column(&history["events"], "erased"), json!([true, true, true, false]));
    assert!(home.run("state --at 2").ok().contains("style erased: 1–3"));
    assert_eq!(home.json("state")["gaps"], json!([]));

    home.on(6).run(ClearData::new("DELETE")).unwrap();
    assert!(home.run("verify").ok().contains("style erased: 1–"));
}
