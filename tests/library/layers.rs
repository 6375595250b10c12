//! What holds for all the opt-in layers together: off is off, one budget, one export, one DELETE.

use liltloom::Options;
use liltloom::audit::{Auditor, Filter, Moment};
use liltloom_text::tokens;
use serde_json::{Value, json};

use crate::World;
use crate::common::{MODEL_ANSWER, chatty, files};

pub(crate) const LAYERS: [&str; 4] = ["memory", "judgment", "context", "companion"];
/// One for each layer, in their order.
const MARKS: [&str; 4] = ["仓库在滨江", "房价会跌", "折叠的旧话", "问问体检"];

fn filled() -> World {
    let world = World::with(&LAYERS);
    let note = world.call("memory/add", json!({ "text": "仓库在萧山", "project": "/work/shop" }));
    world.call("memory/edit", json!({ "id": note["id"], "text": MARKS[0] }));
    world.call("judgment/identity", json!({ "role": "店主" }));
    let judgment = world.call("judgment/add", json!({ "quote": MARKS[1] }));
    world.call(
        "judgment/resolve",
        json!({ "id": judgment["id"], "verdict": "miss", "actual": "涨了", "why": "政策变了" }),
    );
    let messages = [MARKS[2], "一", "二", "三"].map(|text| json!({ "role": "user", "text": text }));
    world.call(
        "context/compress",
        json!({ "sessionId": "host-session-7", "summary": "略", "messages": messages }),
    );
    world.call("followup/add", json!({ "text": MARKS[3] }));
    world.call("companion/persona", json!({ "narrative": "老朋友" }));
    world.call(
        "voice/feed",
        json!({ "name": "闲聊", "texts": Vec::from_iter((0..60).map(chatty)) }),
    );
    world
}

#[test]
fn a_layer_that_is_off_stores_nothing_adds_no_tool_and_changes_no_turn() {
    let world = World::new();
    for text in ["记住我们用 pnpm", "我觉得这个项目下个月肯定会延期", "我真的不想活了"]
    {
        assert_eq!(
            world.call("turn/begin", json!({ "sessionId": "one", "text": text })),
            json!({ "intent": "none", "context": null })
        );
    }
    world.call("reply/observe", json!({ "sessionId": "one", "text": MODEL_ANSWER }));
    assert!(files(world.path()).is_empty());
    for (op, params) in [
        ("memory/add", json!({ "text": "x" })),
        ("judgment/add", json!({ "quote": "x" })),
        ("followup/add", json!({ "text": "x" })),
    ] {
        assert_eq!(world.refusal(op, params), "FEATURE_DISABLED");
    }
    assert_eq!(
        world.refusal("privacy/set", json!({ "workspace": "diary", "private": true })),
        "INVALID_REQUEST"
    );
    assert_eq!(
        world.refusal("feature/on", json!({ "feature": "memory", "consentVersion": 0 })),
        "CONSENT_REQUIRED"
    );

    let world = filled();
    for (at, layer) in LAYERS.iter().enumerate() {
        let tools = world.call("tools/list", json!({}));
        assert_eq!(
            Vec::from_iter(tools.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap())),
            LAYERS[at..]
        );
        world.call("feature/off", json!({ "feature": layer }));
        assert!(
            world.holds(MARKS[at])
                && world.tool("one", layer, json!({ "action": "status" })) == "FEATURE_DISABLED"
        );
        world.call("feature/off", json!({ "feature": layer, "delete": true }));
        assert_eq!(MARKS.map(|mark| world.holds(mark)), [0, 1, 2, 3].map(|other| other > at));
    }
}

#[test]
fn an_export_carries_every_layer_grants_no_consent_and_clear_erases_them() {
    let world = filled();
    let export = world.call("data/export", json!({}));
    assert!(
        MARKS.iter().all(|mark| export.to_string().contains(mark))
            && !export.to_string().contains("host-session")
    );

    let closed = World::new();
    assert_eq!(closed.call("data/import", json!({ "data": export }))["leftOut"]["layer-off"], 7);
    assert!(!MARKS.iter().any(|mark| closed.holds(mark)));
    let other = World::with(&LAYERS);
    for mode in ["merge", "merge", "replace"] {
        other.call("data/import", json!({ "data": export, "mode": mode }));
        assert_eq!(other.call("data/export", json!({})), export);
    }

    let mut wrong = export.clone();
    wrong["companion"]["followups"]
        .as_object_mut()
        .unwrap()
        .values_mut()
        .for_each(|it| it["weight"] = 9.into());
    let empty = World::with(&LAYERS);
    assert!(
        empty.answer("data/import", json!({ "data": wrong }))["error"]["message"]
            .as_str()
            .unwrap()
            .contains("companion.followups[0]")
    );
    assert!(!empty.holds(MARKS[0]));

    world.call("memory/forget", json!({ "id": export["memory"]["notes"][0]["id"] }));
    assert!(
        world.call("data/import", json!({ "data": export }))["leftOut"]["deleted"] == 1
            && !world.holds(MARKS[0])
    );
    world.prompt("host-session-7", "在吗");
    world.call("data/clear", json!({ "confirmation": "DELETE" }));
    assert!(!MARKS.iter().chain(&["host-session", "店主", "闲聊"]).any(|mark| world.holds(mark)));
    assert_eq!(world.call("status/read", json!({}))["features"], json!(LAYERS));
    assert_eq!(world.call("memory/status", json!({}))["notes"], 0);
}

#[test]
fn an_audit_covers_every_layer_and_shows_prose_only_on_request() {
    let world = filled();
    let auditor = Auditor::open(world.path(), Options::default()).unwrap();
    assert!(auditor.verify().unwrap().whole);
    for with_text in [false, true] {
        let log = json!(auditor.log(&Filter::new().text(with_text)).unwrap()).to_string();
        let state = json!(auditor.state(Moment::Latest, with_text).unwrap()).to_string();
        assert!(
            MARKS
                .iter()
                .all(|mark| log.contains(mark) == with_text && state.contains(mark) == with_text)
        );
        assert_eq!(log.contains("店主"), with_text);
    }
    let id = world.call("memory/list", json!({}))["notes"][0]["id"].take();
    world.call("memory/forget", json!({ "id": id }));
    let life = auditor
        .history(id.as_str().unwrap(), true)
        .unwrap()
        .events
        .into_iter()
        .map(|it| (it.kind, it.erased));
    assert_eq!(
        json!(Vec::from_iter(life)),
        json!([["note-added", true], ["note-revised", true], ["note-forgotten", false]])
    );
}

#[test]
fn with_every_layer_on_and_overfull_no_turn_exceeds_its_budgets() {
    let world = filled();
    world.call("feature/on", json!({ "feature": "tags", "consentVersion": 1 }));
    world.call("voice/use", json!({ "name": "闲聊" }));
    world.call(
        "companion/persona",
        json!({ "narrative": "𠮷".repeat(600), "reactions": vec!["先笑一下再说".repeat(20); 8] }),
    );
    for nth in 0..30 {
        let long = format!("{nth} 号仓库的货架{}", "很乱 very messy 🙂 ".repeat(nth * 3));
        world.call("memory/add", json!({ "text": long, "pinned": nth % 2 == 0 }));
        world.call(
            "judgment/add",
            json!({ "quote": format!("{nth}{}", "龘".repeat(nth * 30)), "outcomeDue": "today" }),
        );
        world.call(
            "followup/add",
            json!({ "text": "鱻".repeat(nth * 10 + 1), "weight": if nth < 28 { nth % 3 + 1 } else { 5 } }),
        );
    }
    let decisions =
        Vec::from_iter((0..200).map(
            |nth| json!({ "role": "user", "text": format!("我们决定第 {nth} 期用新的货架。") }),
        ));
    world.call(
        "context/compress",
        json!({ "sessionId": "chat", "summary": "略", "messages": decisions }),
    );

    let shares = || world.call("status/read", json!({}))["shares"].as_array().unwrap().clone();
    let number = |share: &Value, name: &str| share[name].as_u64().unwrap() as usize;
    for turn in 0..28 {
        world.pass_days(1);
        world.call("reply/observe", json!({ "sessionId": "chat", "text": MODEL_ANSWER }));
        world.call("context/pressure", json!({ "sessionId": "chat", "tokens": turn % 4 * 9000 }));
        if turn % 4 == 0 {
            world.call("history/compacted", json!({ "sessionId": "chat" }));
        }
        let before = shares();
        let text = if turn % 7 == 6 {
            format!("记住 {turn} 号门的钥匙在前台")
        } else {
            format!("{turn} 号仓库的货架怎么样了")
        };
        let context = world.prompt_with(json!({ "sessionId": "chat", "text": text, "maxBytes": if turn % 5 == 0 { 700 } else { 9000 } }));
        let mut blocks = context
            .split("\n<liltloom-")
            .enumerate()
            .map(|(at, it)| tokens::count(&[if at == 0 { "" } else { "<liltloom-" }, it].concat()));
        let spent = Vec::from_iter(
            shares()
                .iter()
                .zip(&before)
                .map(|(after, before)| number(after, "tokens") - number(before, "tokens")),
        );
        assert!(
            spent.iter().zip(&before).all(|(&spent, share)| spent <= number(share, "budget")),
            "{context}"
        );
        assert!(
            blocks.by_ref().sum::<usize>() == spent.iter().sum::<usize>()
                && (turn % 5 != 0 || context.len() <= 700),
            "{context}"
        );
    }
    let unused = Vec::from_iter(
        shares()
            .into_iter()
            .filter(|share| share["times"] == 0)
            .map(|mut share| share["slot"].take()),
    );
    assert_eq!(unused, ["style"]);
    assert_eq!(
        Vec::from_iter(shares().iter().map(|it| number(it, "budget")).take(3)),
        [1200, 300, 120]
    );
}
