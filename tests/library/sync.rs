//! Several machines, one profile.

use std::fs;
use std::path::Path;

use liltloom::ops::SyncData;
use liltloom::{Ignored, Synced};
use liltloom_journal::disk::Chance;
use serde_json::{Value, json};

use crate::World;
use crate::common::{chatty, copy, files};
use crate::layers::LAYERS;

fn sync_as(world: &World, folder: &Path, passphrase: &str) -> liltloom::Result<Synced> {
    world.run(SyncData::new(passphrase).folder(folder.to_str().unwrap()).consent_version(1_u32))
}

fn sync(world: &World, folder: &Path) -> Synced {
    sync_as(world, folder, "a fake passphrase").unwrap()
}

fn column(list: &Value, field: &str) -> Vec<String> {
    let mut column = Vec::from_iter(
        list.as_array().unwrap().iter().map(|it| it[field].as_str().unwrap().to_owned()),
    );
    column.sort();
    column
}

fn profile(world: &World) -> Value {
    let read = |op| world.call(op, json!({}));
    json!([
        world.messages(),
        column(&read("preferences/list"), "statement"),
        column(&world.call("memory/list", json!({ "limit": 999 }))["notes"], "text"),
        column(&read("judgment/list"), "quote"),
        column(&read("followup/list")["followups"], "text"),
        column(&read("sources/list"), "name"),
        read("self/read")["text"],
        world.packet(),
    ])
}

#[test]
fn three_machines_converge_with_no_count_doubled_and_no_deleted_text() {
    for seed in 0..16 {
        let (mut chance, folder) = (Chance::new(seed), tempfile::tempdir().unwrap());
        let machines = [0; 3].map(|_| World::with(&LAYERS));
        let (mut learned, mut deleted, mut may_lose_counts) =
            (std::collections::BTreeSet::new(), Vec::new(), false);
        let mut earlier = files(folder.path());
        for step in 0..40 {
            let (world, text) = (&machines[chance.below(3)], format!("第{step}件事{seed}号"));
            machines.iter().for_each(|it| it.pass_days(1));
            let mut pick = |list: Value| {
                list.as_array()
                    .filter(|it| !it.is_empty())
                    .map(|it| it[chance.below(it.len())].clone())
            };
            let (rule, note) = (
                pick(world.call("preferences/list", json!({}))),
                pick(world.call("memory/list", json!({}))["notes"].take()),
            );
            match (chance.below(20), rule, note) {
                (0..3, ..) => {
                    let texts = Vec::from_iter((chance.below(60)..).take(25).map(chatty));
                    learned.extend(texts.clone());
                    world.learn(["chat", "mail"][chance.below(2)], texts);
                }
                (3, ..) => drop(world.call("preference/add", json!({ "statement": text }))),
                (4, ..) => drop(world.call("memory/add", json!({ "text": text }))),
                (5, ..) => drop(world.call(
                    ["judgment/add", "followup/add", "self/update"][step % 3],
                    json!({ ["quote", "text", "text"][step % 3]: text }),
                )),
                (6, Some(rule), _) => drop(
                    world.call("preference/edit", json!({ "id": rule["id"], "statement": text })),
                ),
                (7, _, Some(note)) => {
                    drop(world.call("memory/edit", json!({ "id": note["id"], "text": text })))
                }
                (8, Some(rule), _) => {
                    world.call("preference/delete", json!({ "id": rule["id"] }));
                    deleted.extend(
                        rule["featureKey"]
                            .as_str()
                            .unwrap()
                            .starts_with("manual")
                            .then(|| rule["statement"].clone()),
                    );
                }
                (9, _, Some(note)) => {
                    world.call("memory/forget", json!({ "id": note["id"] }));
                    deleted.push(note["text"].clone());
                }
                (10, ..) if seed % 2 == 0 => {
                    may_lose_counts = true;
                    world.answer(
                        ["data/clear", "source/unlearn"][step % 2],
                        [json!({ "confirmation": "DELETE" }), json!({ "source": "chat" })]
                            [step % 2]
                            .clone(),
                    );
                }
                (11, ..) => files(folder.path())
                    .keys()
                    .take(1)
                    .for_each(|name| fs::remove_file(folder.path().join(name)).unwrap()),
                (12, ..) => {
                    let now = files(folder.path());
                    earlier.iter().for_each(|(name, bytes)| {
                        fs::write(folder.path().join(name), bytes).unwrap()
                    });
                    earlier = now;
                }
                _ => drop(sync(world, folder.path())),
            }
        }
        machines.iter().cycle().take(9).for_each(|it| drop(sync(it, folder.path())));
        for world in &machines {
            assert_eq!(profile(world), profile(&machines[0]), "seed {seed}");
            let distinct = learned.len() as u64;
            assert!(
                world.messages() == distinct || may_lose_counts && world.messages() < distinct,
                "seed {seed}: {} of {distinct}",
                world.messages()
            );
            assert!(deleted.iter().all(|text| !world.holds(text.as_str().unwrap())), "seed {seed}");
        }
        assert!(!crate::common::holds(folder.path(), "件事"), "the files are encrypted");
    }
}

#[test]
fn a_file_that_cannot_be_trusted_changes_nothing_and_is_named() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [laptop, desktop, stranger] = [0; 3].map(|_| World::new());
    sync(&laptop, folder.path());
    let old = files(folder.path()).pop_first().unwrap().1;
    sync(&laptop, folder.path());
    stranger.call("preference/add", json!({ "statement": "别人的规则" }));
    assert!(sync_as(&stranger, folder.path(), "another passphrase").is_err());
    sync_as(&stranger, elsewhere.path(), "another passphrase").unwrap();
    sync(&desktop, folder.path());
    let theirs = files(elsewhere.path()).pop_first().unwrap().1;
    for (name, bytes) in [
        ("half", &old[..old.len() / 2]),
        ("old", &old),
        ("other", &theirs),
        ("text", b"hello there"),
    ] {
        fs::write(folder.path().join(format!("{name}.liltloom")), bytes).unwrap();
    }
    let synced = sync(&desktop, folder.path());
    assert_eq!(
        Vec::from_iter(synced.ignored.into_values()),
        [Ignored::Incomplete, Ignored::Old, Ignored::WrongKey, Ignored::Foreign]
    );
    assert_eq!((desktop.rules(), synced.status.machines.len()), (vec![], 2));
}

#[test]
fn a_note_follows_its_project_to_another_path_and_waits_for_its_layer() {
    let (folder, disk) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (laptop, desktop, there) =
        (World::with(&["memory"]), World::new(), disk.path().join("shop"));
    fs::create_dir(&there).unwrap();
    laptop.call("memory/add", json!({ "text": "货架用松木", "project": there }));
    sync(&laptop, folder.path());
    fs::remove_dir(&there).unwrap();
    assert!(sync(&desktop, folder.path()).left_out == 1 && !desktop.holds("松木"));
    desktop.call("feature/on", json!({ "feature": "memory", "consentVersion": 1 }));
    sync(&desktop, folder.path());
    let found = |project| {
        desktop.call("memory/recall", json!({ "query": "货架", "project": project }))["notes"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([found("/elsewhere/shop/src"), found("/elsewhere/farm")], [1, 0]);
}

#[test]
fn copies_of_a_store_add_up_and_a_restored_store_counts_nothing_twice() {
    let first = World::having((0..5).map(chatty));
    let folder = tempfile::tempdir().unwrap();
    copy(first.path(), folder.path());
    let second = World::in_folder(folder);
    first.learn("first", (5..8).map(chatty));
    second.learn("first", (8..12).map(chatty));
    let restored = World::new();
    for (into, from) in [(&first, &second), (&first, &second), (&restored, &first)] {
        into.call("data/import", json!({ "data": from.call("data/export", json!({})) }));
        assert_eq!(into.messages(), 12);
    }
    assert_eq!(restored.learn("again", (0..12).map(chatty)).learned, 0);
    assert_eq!(column(&restored.call("sources/list", json!({})), "name"), ["first"]);
}

#[test]
fn deletions_stay_and_travel_in_an_export() {
    let (world, other) = (World::having((0..5).map(chatty)), World::new());
    let rule = world.call("preference/add", json!({ "statement": "不说抓手" }));
    world.call("self/update", json!({ "text": "我开一家花店。" }));
    let old = json!({ "data": world.call("data/export", json!({})) });
    other.call("data/import", old.clone());
    world.pass_days(1);
    world.call("preference/delete", json!({ "id": rule["id"] }));
    world.call("self/delete", json!({}));
    world.call("source/unlearn", json!({ "source": "first" }));
    world.call("data/import", old);
    other.call("data/import", json!({ "data": world.call("data/export", json!({})) }));
    for it in [world, other] {
        assert!(
            !it.holds("抓手") && !it.holds("花店。") && it.messages() == 0 && it.rules().is_empty()
        );
    }
}

#[test]
fn a_clock_that_jumps_erases_nothing_for_good_and_stops_no_learning() {
    let world = World::new();
    world.turn_deep_on();
    world.learn("essays", (0..9).map(crate::common::bookish));
    world.pass_days(3650);
    world.call("preference/add", json!({ "statement": "先给结论" }));
    world.pass_days(-3650);
    assert_ne!(world.call("exemplars/list", json!({})), json!([]));
    world.pass_days(365);
    world.call("data/clear", json!({ "confirmation": "DELETE" }));
    world.pass_days(-365);
    world.call("message/observe", json!({ "text": chatty(0), "at": crate::common::NOW }));
    assert_eq!(world.messages(), 1);
}

#[test]
fn a_sign_or_a_symbol_makes_another_note_and_a_restatement_keeps_its_expiry() {
    let world = World::with(&["memory"]);
    let add = |text: &str| world.call("memory/add", json!({ "text": text }));
    for [a, b] in [
        ["冰柜温度调到 4 度", "冰柜温度调到 -4 度"],
        ["排队 > 10 人就加开窗口", "排队 < 10 人就加开窗口"],
        ["这一季的广告预算是 $800", "这一季的广告预算是 €800"],
    ] {
        assert_ne!(add(a)["id"], add(b)["id"], "{b}");
    }
    let until = world.call("memory/add", json!({ "text": "店里在装修", "validUntil": "2027-01-10" }))["validUntil"].take();
    assert_eq!(add("店里在装修。")["validUntil"], until);
}
