//! Blocks: what goes in comes out, and what expires leaves no bytes.

use liltloom::Feature;
use liltloom::ops::{Compress, Decompress, TurnOn};
use liltloom::{Entry, Options, Store};
use liltloom_text::secret::mask;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::World;
use crate::properties::seeded;

fn said(texts: &[&str]) -> Value {
    texts
        .iter()
        .chain(&["一", "二", "三"])
        .map(|text| json!({ "role": "user", "text": text }))
        .collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn decompress_gives_back_exactly_what_was_folded_but_for_secrets(
        texts in prop::collection::vec(("[a-z]{1,9}", "(\\PC|[\r\n\t\u{0}\u{FEFF} ]|密码是 Fake-Pass-0000){0,60}"), 3..12),
    ) {
        let store = Store::in_memory(Options::default());
        store.run(TurnOn::new(Feature::Context, 1_u32)).unwrap();
        let texts = [vec![("user".to_owned(), " 开头 \r\n".to_owned())], texts].concat();
        let entries = Vec::from_iter(texts.iter().map(|(role, text)| Entry::new(role, text)));
        let block = store.run(Compress::new("one", "略", entries)).unwrap();
        let unfolded = store.run(Decompress::new(block.id)).unwrap().messages.into_iter().map(|it| (it.role, it.text));
        let expected = texts[..texts.len() - 3].iter().map(|(role, text)| (role.clone(), if role == "tool" { mask(text) } else { liltloom_text::secret::mask_strictly(text) }.text.into_owned()));
        prop_assert_eq!(Vec::from_iter(unfolded), Vec::from_iter(expected));
    }
}

#[test]
fn a_summary_over_85_percent_is_refused_and_so_is_having_nothing_to_fold() {
    let world = World::with(&["context"]);
    let compress = |length: usize, messages| {
        world.answer(
            "context/compress",
            json!({ "sessionId": "one", "summary": "摘".repeat(length), "messages": messages }),
        )["ok"]
            == true
    };
    let long = "文".repeat(100);
    assert!(!compress(86, said(&[&long])) && !compress(1, said(&[])) && !world.holds("文"));
    assert!(compress(85, said(&[&long])));
}

#[test]
fn expired_and_evicted_blocks_leave_no_bytes() {
    let enders = [
        ("turn/end", json!({ "sessionId": "other" })),
        ("context/search", json!({ "query": "旧话" })),
        ("data/compact", json!({})),
    ];
    for (op, params) in enders {
        let world = World::with(&["context"]);
        let fold = |text: &str| {
            world.call(
                "context/compress",
                json!({ "sessionId": "one", "summary": "略", "messages": said(&[text]) }),
            )
        };
        let old = fold("很久以前的旧话");
        world.pass_days(29);
        fold("不久以前的新话");
        world.call("feature/off", json!({ "feature": "context" }));
        world.pass_days(1);
        world.call(op, params);
        assert!(!world.holds("旧话") && world.holds("新话"), "{op}");
        assert_eq!(world.refusal("context/decompress", json!({ "id": old["id"] })), "NOT_FOUND");
    }

    let world = World::with(&["context"]);
    world.call("limit/set", json!({ "limit": "archive-megabytes", "value": 1 }));
    let fold = |mark: &str, size| {
        world.answer("context/compress", json!({ "sessionId": "one", "summary": mark, "messages": said(&[&"字 ".repeat(size)]) }))
    };
    assert_eq!(fold("过大", 300_000)["error"]["code"], "RESOURCE_LIMIT_REACHED");
    ["最早", "其次", "最新"].iter().for_each(|mark| drop(fold(mark, 100_000)));
    assert_eq!(
        ["过大", "最早", "其次", "最新"].map(|mark| world.holds(mark)),
        [false, false, true, true]
    );
}

#[test]
fn a_trim_keeps_calls_with_their_results_waits_ten_steps_and_yields() {
    let world = World::with(&["context"]);
    let step = |nth: usize| {
        [
            json!({ "role": "assistant", "text": format!("read {nth}") }),
            json!({ "role": "tool", "text": "line of output\n".repeat(300), "attached": true }),
        ]
    };
    let messages = Vec::from_iter((0..20).flat_map(step));
    let trim = |step: u64, yields: bool| {
        let params = json!({ "sessionId": "one", "step": step, "messages": messages, "window": 0, "yields": yields });
        world.call("context/trim", params)["replacements"].as_array().unwrap().clone()
    };
    assert!(trim(20, true).is_empty());
    let last = trim(20, false)[0]["to"].as_u64().unwrap() as usize;
    assert!(messages[last]["role"] == "tool" && last < messages.len() - 3);
    assert!(trim(29, false).is_empty() && !trim(40, false).is_empty());
}

#[test]
fn a_handoff_passes_over_a_private_conversation() {
    let world = World::with(&["context"]);
    for (session, text) in
        [("open", "我们决定用 pnpm 管理依赖。"), ("secret", "我们决定下个月收购灯塔。")]
    {
        world.call("context/archive", json!({ "sessionId": session, "messages": said(&[text]) }));
        world.pass_days(1);
    }
    let handed = || world.call("context/handoff", json!({})).to_string();
    assert!(handed().contains("灯塔"));
    world.call("privacy/set", json!({ "private": true, "sessionId": "secret" }));
    assert!(handed().contains("pnpm") && !handed().contains("灯塔"), "{}", handed());
}

#[test]
fn what_was_said_before_a_clear_is_folded_without_its_text() {
    let world = World::with(&["context"]);
    world.call("data/clear", json!({ "confirmation": "DELETE" }));
    world.call("feature/on", json!({ "feature": "context", "consentVersion": 1 }));
    let said = |text: &str, at: &str| json!({ "role": "user", "text": text, "at": at });
    let mut messages = vec![said("我下个月打算辞职去开咖啡店", "2026-11-30T08:00:00Z")];
    messages
        .extend(["仓库搬到了滨江", "一", "二", "三"].map(|it| said(it, "2026-12-01T08:00:00Z")));
    let request = json!({ "sessionId": "open", "messages": messages, "summary": "闲聊" });
    assert_eq!(world.call("context/compress", request)["messages"], 2);
    assert!(!world.holds("咖啡店") && world.holds("滨江"));
}

#[test]
fn a_history_is_archived_from_its_start_until_the_layer_has_been_off() {
    let world = World::with(&["context"]);
    let archive = |said: &[(&str, &str)]| {
        let messages =
            said.iter().map(|(text, at)| json!({ "role": "user", "text": text, "at": at }));
        world.call(
            "context/archive",
            json!({ "sessionId": "one", "messages": Vec::from_iter(messages) }),
        );
    };
    let said = [("仓库在萧山", "2026-03-01T09:00:00Z"), ("仓库搬到了滨江", "2026-12-02T09:00:00Z")];
    archive(&said[..1]);
    assert!(world.holds("萧山"));
    world.call("feature/off", json!({ "feature": "context", "delete": true }));
    world.pass_days(1);
    world.call("feature/on", json!({ "feature": "context", "consentVersion": 1 }));
    archive(&said);
    assert!(!world.holds("萧山") && world.holds("滨江"));
}

#[test]
fn a_private_spell_from_before_the_layer_was_on_is_not_archived() {
    let world = World::new();
    let set =
        |private| world.call("privacy/set", json!({ "workspace": "/shop", "private": private }));
    set(true);
    world.pass_days(1);
    set(false);
    world.call("feature/on", json!({ "feature": "context", "consentVersion": 1 }));
    let said = [("我打算辞职", "2026-12-01T09:00:00Z"), ("仓库在滨江", "2026-12-02T09:00:00Z")];
    let messages = said.map(|(text, at)| json!({ "role": "user", "text": text, "at": at }));
    world.call(
        "context/archive",
        json!({ "sessionId": "one", "workspace": "/shop", "messages": messages }),
    );
    assert!(!world.holds("辞职") && world.holds("滨江"));
}
