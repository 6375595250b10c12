use liltloom::ops::{AddRule, DeleteRule, EditRule, UpdateSelf};
use serde_json::{Value, json};

use crate::World;
use crate::common::{bookish, chatty, files};

fn lived_in() -> World {
    let world = World::new();
    world.turn_deep_on();
    world.learn("/home/someone/notes", (0..60).map(chatty).chain((0..20).map(bookish)));
    world.run(AddRule::new("先给结论。")).unwrap();
    world.run(UpdateSelf::new("我是编辑。")).unwrap();
    world.run(DeleteRule::new(world.rule("zh:mark:tilde").unwrap().id)).unwrap();
    world
}

fn import(world: &World, data: &Value) -> Value {
    world.call("data/import", json!({ "data": data }))
}

#[test]
fn an_export_carries_the_profile_and_learning_goes_on_where_it_stopped() {
    let (old, new) = (lived_in(), World::new());
    let export = old.call("data/export", json!({}));
    let earlier = old.call("data/export", json!({ "formatVersion": 2 }));
    assert!(export.to_string().contains("someone") && !earlier.to_string().contains("someone"));
    import(&new, &export);
    assert_eq!((new.packet(), new.messages()), (old.packet(), 80));
    assert_eq!(new.call("settings/read", json!({}))["deepStyleEnabled"], false);

    let once = new.call("data/export", json!({}));
    import(&new, &export);
    assert_eq!(new.call("data/export", json!({})), once);
    for world in [&old, &new] {
        world.learn("later", (60..140).map(chatty));
    }
    assert_eq!((new.packet(), new.messages()), (old.packet(), 160));
}

#[test]
fn an_id_or_a_path_that_mixes_letters_and_digits_is_no_secret() {
    let (old, new) = (World::new(), World::with(&["memory"]));
    old.call("preference/add", json!({ "statement": "先给结论" }));
    let mut export = old.call("data/export", json!({}));
    export["preferences"][0]["featureKey"] = "manual:2fa0c41d9be7a355".into();
    assert_eq!(import(&new, &export)["preferences"], 1);
    new.call("memory/add", json!({ "text": "货架用松木", "project": "/work/login/service2x" }));
}

#[test]
fn a_version_1_export_gives_the_same_rules() {
    let (old, new) = (lived_in(), World::new());
    import(&new, &old.call("data/export", json!({ "formatVersion": 1 })));
    let lines = |world: &World| {
        world.rules().into_iter().map(|it| it.statement).collect::<std::collections::BTreeSet<_>>()
    };
    assert!(lines(&old).len() > 10 && lines(&old).is_subset(&lines(&new)));
    assert!(new.packet().lines().count() > 8);
}

#[test]
fn a_merge_keeps_a_local_edit() {
    let world = World::new();
    let id = world.run(AddRule::new("先给结论。")).unwrap().id;
    let export = world.call("data/export", json!({}));
    world.run(EditRule::new(id, "先说结果。")).unwrap();
    assert_eq!(import(&world, &export)["leftOut"], json!({ "local-edit": 1 }));
    assert_eq!(world.rules()[0].statement, "先说结果。");
}

#[test]
fn a_bad_or_newer_export_is_refused_by_its_place_and_changes_nothing() {
    let (export, world) =
        (lived_in().call("data/export", json!({})), World::having((0..5).map(chatty)));
    let before = files(world.path());
    for (pointer, value, code, named) in [
        ("/schemaVersion", json!(4), "UPGRADE_REQUIRED", "4"),
        ("/preferences/4/confidence", json!(7), "INVALID_INPUT", "preferences[4]"),
        ("/exemplars/0/register", json!("poetry"), "INVALID_INPUT", "exemplars[0].register"),
    ] {
        let mut data = export.clone();
        *data.pointer_mut(pointer).unwrap() = value;
        let error =
            &world.answer("data/import", json!({ "data": data, "mode": "replace" }))["error"];
        assert!(
            error["code"] == code && error["message"].as_str().unwrap().contains(named),
            "{error}"
        );
    }
    assert!(files(world.path()) == before);
}

#[test]
fn a_revision_that_rises_past_the_limit_still_imports() {
    let world = World::new();
    let id = world.run(AddRule::new("先给结论。")).unwrap().id;
    let mut export = world.call("data/export", json!({}));
    export["preferences"][0]["revision"] = json!((1_u64 << 53) - 1);
    world.call("data/import", json!({ "data": export, "mode": "replace" }));
    world.run(EditRule::new(id, "先说结果。")).unwrap();
    assert_eq!(import(&World::new(), &world.call("data/export", json!({})))["preferences"], 1);
}

#[test]
fn a_preview_of_an_import_tells_what_it_would_do_and_does_nothing() {
    let data = World::having((0..30).map(chatty)).call("data/export", json!({}));
    let world = World::new();
    world.call("preference/add", json!({ "statement": "先给结论" }));
    let before = world.call("data/export", json!({}));
    let request = json!({ "data": format!("\u{FEFF}{data:#}"), "mode": "replace" });
    let preview = world.call("data/preview-import", request.clone());
    assert_eq!(world.call("data/export", json!({})), before);
    assert_eq!(preview["changes"][0], json!({ "before": before["preferences"][0], "after": null }));
    assert_eq!(preview["changedRules"], data["preferences"].as_array().unwrap().len() + 1);
    assert_eq!(preview["outcome"], world.call("data/import", request));
}
