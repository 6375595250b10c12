//! The frozen stores open whole, and `journal-format.md` is enough to read them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use liltloom::audit::{Auditor, Filter};
use serde_json::{Value, json};

use crate::common::{copy, in_repository};
use crate::layers::LAYERS;
use crate::stranger::{Ending, read_store};
use crate::{World, options};

/// These and their exports are never regenerated. Each ends at the time where a `World` begins.
const STYLE_ONLY: &str = "format-1";
const EVERY_LAYER: &str = "format-1-layers";
const A_PARTNER: &str = "format-1-partner";

const FORMAT_2: &str = "format-2";
const AN_OWNER: &str = "format-2-owner";
const A_DROPPED_NOTE: &str = "format-2-dropped";

fn frozen(name: &str) -> World {
    let folder = tempfile::tempdir().unwrap();
    copy(&in_repository(&format!("tests/stores/{name}")), folder.path());
    World::in_folder(folder)
}

fn frozen_export(name: &str) -> Value {
    let path = in_repository(&format!("tests/stores/{name}.json"));
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn auditor(world: &World) -> Auditor {
    Auditor::open(world.path(), options(&world.days)).unwrap()
}

#[test]
fn the_frozen_stores_and_their_exports_open_whole() {
    for name in [STYLE_ONLY, EVERY_LAYER, A_PARTNER, FORMAT_2] {
        let (world, export) = (frozen(name), frozen_export(name));
        assert!(auditor(&world).verify().unwrap().whole);
        let opened = world.call("data/export", json!({}));
        assert_eq!(unlearned_parts(&opened), unlearned_parts(&export), "{name}");
        world.call("data/compact", json!({}));
        assert_eq!(world.call("data/export", json!({})), opened);
        assert!(auditor(&world).verify().unwrap().whole);

        let imported = World::with(&LAYERS);
        imported.turn_deep_on();
        imported.call("data/import", json!({ "data": export }));
        assert_eq!(unlearned_parts(&read(&imported, "data/export")), unlearned_parts(&export));
    }
}

#[test]
fn a_frozen_note_that_a_model_dropped_can_be_brought_back() {
    let world = frozen(A_DROPPED_NOTE);
    world.call("memory/undo", json!({}));
    assert_eq!(world.note_texts(), ["发版定在周四"]);
}

/// All of an export but the rules that a migration derives afresh, and how the counts are filed.
fn unlearned_parts(export: &Value) -> Value {
    let each = |list: &str| export[list].as_array().into_iter().flatten();
    let is_the_users = |it: &&Value| {
        !it["sourceClass"].as_str().unwrap().ends_with("observation")
            || it["locked"] == true
            || it["status"] != "active"
    };
    let mut sightings = BTreeMap::<&String, u64>::new();
    for epoch in each("aggregates").flat_map(|it| it["epochs"].as_array().unwrap()) {
        for (counter, counts) in epoch["counts"].as_object().unwrap() {
            *sightings.entry(counter).or_default() += counts[0].as_u64().unwrap();
        }
    }
    let whole = ["dismissals", "selfDescription", "memory", "judgment", "context", "companion"];
    json!([
        Vec::from_iter(each("preferences").filter(is_the_users)),
        Vec::from_iter(each("exemplars").map(|it| [&it["text"], &it["locked"]])),
        sightings,
        whole.map(|it| &export[it]),
    ])
}

/// The layer, number and name of each kind that a store holds as more than a tombstone.
fn stored_kinds(name: &str) -> BTreeSet<(String, u16, String)> {
    let world = frozen(name);
    let (store, log) = (read_store(world.path()), auditor(&world).log(&Filter::new()).unwrap());
    let kinds = log.events.into_iter().filter_map(|event| {
        let record = store[&event.layer].0.iter().find(|it| it.seq == event.seq).unwrap();
        (!record.erased).then_some((event.layer, record.kind, event.kind))
    });
    kinds.collect()
}

fn listed_kinds() -> BTreeSet<(String, u16, String)> {
    let page = fs::read_to_string(in_repository("journal-format.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Layer | Kind |")).skip(2);
    let kinds = rows.take_while(|line| !line.is_empty()).map(|row| {
        let cells = Vec::from_iter(row.split('|').map(|cell| cell.trim_matches([' ', '`'])));
        (cells[1].to_owned(), cells[2].parse().unwrap(), cells[3].to_owned())
    });
    kinds.collect()
}

#[test]
fn the_frozen_stores_hold_each_kind_as_the_format_page_lists_it() {
    let (listed, mut stored) = (listed_kinds(), stored_kinds(EVERY_LAYER));
    // `cleared` and `replaced-by-import` each erase the other, so no one store holds both.
    let others = Vec::from_iter(stored_kinds(STYLE_ONLY).difference(&stored).cloned());
    assert_eq!(json!(others), json!([["style", 3, "replaced-by-import"]]));
    stored.extend(others.into_iter().chain(stored_kinds(A_PARTNER)).chain(stored_kinds(FORMAT_2)));
    stored.extend([AN_OWNER, A_DROPPED_NOTE].into_iter().flat_map(stored_kinds));
    assert_eq!(frozen(AN_OWNER).run(liltloom::ops::ListOwnerNames::new()).unwrap(), ["店主"]);
    assert_eq!(json!(Vec::from_iter(stored.difference(&listed))), json!([]));
    // These never reach a file: each comes with a compaction that leaves it out.
    assert_eq!(
        Vec::from_iter(listed.difference(&stored).map(|(_, _, name)| name)),
        ["partner-erased", "voice-erased", "overlapped", "vector-dropped"]
    );
}

/// `actual`, less the fields that `expected` does not name.
fn cut_to(actual: &Value, expected: &Value) -> Value {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            let field = |(name, it)| Some((String::clone(name), cut_to(actual.get(name)?, it)));
            Value::Object(expected.iter().filter_map(field).collect())
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            actual.iter().zip(expected).map(|(actual, it)| cut_to(actual, it)).collect()
        }
        _ => actual.clone(),
    }
}

#[track_caller]
fn assert_has(actual: &Value, expected: Value) {
    assert_eq!(cut_to(actual, &expected), expected);
}

/// The item of a list whose field has this text.
#[track_caller]
fn item<'a>(list: &'a Value, field: &str, text: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|it| it[field] == text).expect(text)
}

fn read(world: &World, op: &str) -> Value {
    world.call(op, json!({}))
}

fn assert_style_and_evidence(world: &World) {
    assert_has(&read(world, "status/read"), json!({ "observedMessages": 35, "exemplarCount": 7 }));
    let rules = read(world, "preferences/list");
    let rule = |statement| item(&rules, "statement", statement);
    assert_has(rule("先说结果。"), json!({ "revision": 4, "locked": true }));
    assert_has(rule("数字用阿拉伯数字。"), json!({ "status": "active" }));
    assert_has(rule("催人时先宽慰一句。"), json!({ "status": "review", "confidence": 0.6 }));
    assert_has(
        rule("少用感叹号。"),
        json!({ "status": "suppressed", "profileScope": { "workspace": "/work/shop" } }),
    );
    assert_has(&read(world, "preferences/deleted"), json!([{ "featureKey": "zh:length:message" }]));
    assert_has(&read(world, "self/read"), json!({ "revision": 2, "text": "我开一家杂货店。" }));
    assert_has(&read(world, "exemplars/list")[0], json!({ "locked": true, "expiresAt": null }));
}

fn assert_memory(world: &World) {
    let notes = &read(world, "memory/list")["notes"];
    assert_has(
        notes,
        json!([
            { "text": "店里每周三盘点", "origin": "extraction" },
            { "text": "我们用 pnpm", "quote": "记住我们用 pnpm", "origin": "request" },
            { "kind": "decision", "pinned": true, "validUntil": "2027-06-01T00:00:00Z" },
        ]),
    );
    assert_has(
        &world.call("memory/history", json!({ "id": notes[2]["id"] })),
        json!([{ "text": "仓库在萧山" }, { "text": "仓库在滨江", "project": "/work/shop" }]),
    );
    assert_eq!(read(world, "memory/status")["aliases"], json!({ "小店": "/work/shop" }));
}

fn assert_judgment(world: &World) {
    let identity = json!({ "role": "店主", "goals": ["开第二家店"], "constraints": ["不借钱"] });
    assert_has(&read(world, "judgment/status"), json!({ "identity": identity, "resolved": 31 }));
    assert_has(
        &world.call("judgment/list", json!({ "standing": "due" })),
        json!([{
            "quote": "我觉得这个项目下个月肯定会延期",
            "category": "工期",
            "confirmed": true,
            "outcomeDue": "2026-11-30T00:00:00Z",
            "askedAt": "2026-12-01T08:00:00Z",
        }]),
    );
    let outcome = json!({ "verdict": "miss", "actual": "涨了", "why": "政策变了" });
    assert_has(
        item(&world.call("judgment/list", json!({ "limit": 50 })), "quote", "房价会跌"),
        json!({ "basis": "成交量在降", "expectation": "跌一成", "outcomes": [outcome] }),
    );
    assert_has(
        &read(world, "judgment/portrait")["categories"][0],
        json!({ "category": "进货", "resolved": 20, "hitRate": 0.975 }),
    );
    assert_has(
        &read(world, "judgment/wishes"),
        json!([{ "statement": "以后回答不要用表格", "times": 1 }]),
    );
}

fn assert_context(world: &World) {
    let hits = &world.call("context/search", json!({ "query": "松木" }))["hits"];
    assert_has(
        &world.call("context/decompress", json!({ "id": hits[0]["blockId"] }))["messages"],
        json!([
            { "role": "user", "text": "我们决定用松木货架。" },
            { "role": "assistant", "text": "好，周五送到。" },
            { "role": "user", "text": "一" },
        ]),
    );
}

fn assert_companion(world: &World) {
    assert_has(
        &read(world, "companion/status"),
        json!({
            "partners": ["default"],
            "mood": { "valence": 0.5, "energy": 0.25 },
            "persona": { "version": 2, "narrative": "话不多的老朋友", "valves": { "attention": 0.7 } },
            "versions": [{ "narrative": "老朋友", "reactions": ["先笑一下再说"] }],
            "voice": "闲聊",
            "voices": [{ "name": "闲聊", "messages": 60 }],
        }),
    );
    assert_has(
        &read(world, "followup/list")["followups"],
        json!([{ "text": "问问体检", "due": "2026-12-10T00:00:00Z", "weight": 4 }]),
    );
}

fn assert_what_an_export_carries(world: &World) {
    assert_style_and_evidence(world);
    assert_memory(world);
    assert_judgment(world);
    assert_context(world);
    assert_companion(world);
}

fn assert_control(world: &World) {
    let status = read(world, "status/read");
    assert_has(
        &status,
        json!({
            "activeSessions": ["letter"],
            "privacy": { "sessions": ["diary"] },
            "settings": { "deepStyleEnabled": true, "analysisEnabled": true },
        }),
    );
    assert_eq!(read(world, "memory/status")["allowed"], json!(["tags", "extraction", "embedding"]));
    assert_eq!(item(&read(world, "limits/list"), "limit", "recall-notes")["value"], 4);
    assert_eq!(read(world, "route/read")["route"]["model"], "mock-chat");
    assert_eq!(read(world, "judgment/status")["personaFile"], "lean");
}

fn assert_vectors_conversations_and_ledger(world: &World) {
    // With no model at hand, a note whose vector was not read would fail this call.
    assert_eq!(read(world, "memory/index"), json!({ "embedded": 0, "remaining": 0 }));
    assert_has(
        item(&read(world, "status/read")["shares"], "slot", "question"),
        json!({ "times": 1, "tokens": 75 }),
    );
    let route = read(world, "route/read");
    assert_has(item(&route["ledger"], "work", "extraction"), json!({ "calls": 3, "maxCalls": 7 }));
    assert_has(
        item(&route["ledger"], "work", "backtest"),
        json!({ "calls": 2, "inputTokens": 200, "outputTokens": 40 }),
    );
    assert_has(
        &route["failures"],
        json!([{ "fault": "rejected", "sessionId": "morning", "workspace": "/work/shop" }]),
    );
}

#[test]
fn the_frozen_layers_hold_their_content_before_and_after_a_compaction() {
    let world = frozen(EVERY_LAYER);
    let transcript = json!({ "transcript": "/work/shop/chat.jsonl" });
    assert_eq!(world.call("transcript/cursor", transcript), json!([4, 2]));
    for _ in 0..2 {
        assert_what_an_export_carries(&world);
        assert_control(&world);
        assert_vectors_conversations_and_ledger(&world);
        world.call("data/compact", json!({}));
    }
}

#[test]
fn the_frozen_export_gives_an_empty_store_the_same_layers() {
    let (world, export) = (World::with(&LAYERS), frozen_export(EVERY_LAYER));
    world.turn_deep_on();
    assert_eq!(world.call("data/import", json!({ "data": export }))["leftOut"], json!({}));
    assert_what_an_export_carries(&world);
}

/// A body, read as the format page says.
struct Body<'a>(&'a [u8]);

impl Body<'_> {
    fn take(&mut self, bytes: usize) -> &[u8] {
        self.0.split_off(..bytes).unwrap()
    }

    fn number(&mut self) -> u64 {
        match self.take(1)[0] {
            width @ 251.. => self
                .take(2 << (width - 251))
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | u64::from(byte)),
            small => small.into(),
        }
    }

    fn text(&mut self) -> String {
        let length = self.number() as usize;
        String::from_utf8(self.take(length).to_vec()).unwrap()
    }

    /// The statement, and whether it is locked.
    fn rule(&mut self) -> (String, bool) {
        let (_revision, _workspace) = (self.number(), (self.number() == 1).then(|| self.text()));
        let (_register, _key, _category) = (self.number(), self.text(), self.number());
        let (statement, _source, _confidence) = (self.text(), self.number(), self.take(8).len());
        let (_evidence, _status) = (self.number(), self.number());
        (statement, self.number() == 1)
    }
}

#[test]
fn an_independent_reader_rebuilds_the_rules() {
    [STYLE_ONLY, EVERY_LAYER].into_iter().for_each(rebuild_the_rules);
}

fn rebuild_the_rules(name: &str) {
    let (events, ending) = read_store(frozen(name).path()).remove("style").unwrap();
    assert_eq!(ending, Ending::Clean);
    let mut rules = BTreeMap::new();
    for event in events.into_iter().filter(|event| !event.erased) {
        match event.kind {
            9..=13 => rules.extend([(event.subject, Body(&event.body).rule())]),
            14 | 15 => rules.get_mut(&event.subject).unwrap().1 = event.kind == 14,
            17 | 18 => rules.retain(|id, _| *id != event.subject),
            _ => {}
        }
    }
    let export = frozen_export(name);
    let expected = export["preferences"].as_array().unwrap().iter();
    let expected =
        expected.map(|it| (it["id"].as_str().unwrap(), [&it["statement"], &it["locked"]]));
    assert_eq!(json!(rules), json!(BTreeMap::from_iter(expected)));
}
