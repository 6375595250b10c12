//! After each way of deleting, no file holds the text: not a journal, a cache or a temporary file.

use liltloom::SettingsPatch;
use liltloom::ops::{AddRule, EditRule, ListExemplars, SetRuleState, UpdateSelf};
use serde_json::{Value, json};

use crate::World;
use crate::common::{bookish, files};

const RULE: [&str; 2] = ["提到蓝鲸时放慢语速。", "提到海豚时放慢语速。"];
const SELF: [&str; 2] = ["我在灯塔工作。", "我在船坞工作。"];
const EXCERPT: &str = "所谓故乡";

/// With an earlier version of each text, and a snapshot that holds the current ones.
fn full() -> (World, Value, Value) {
    let world = World::new();
    world.turn_deep_on();
    world.learn("essays", (0..10).map(bookish));
    SELF.into_iter().for_each(|text| drop(world.run(UpdateSelf::new(text)).unwrap()));
    let rule = world.run(AddRule::new(RULE[0])).unwrap().id;
    world.run(EditRule::new(&rule, RULE[1])).unwrap();
    (0..260)
        .for_each(|nth| drop(world.run(SetRuleState::new(&rule).locked(nth % 2 == 1)).unwrap()));
    assert!(crate::common::holds(&world.path().join("cache"), EXCERPT));
    let excerpt = world.run(ListExemplars::new()).unwrap().remove(0).id;
    (world, json!({ "id": rule }), json!({ "id": excerpt }))
}

#[track_caller]
fn erases(gone: &[&str], delete: impl FnOnce(&World, Value, Value) -> Value) {
    let (world, rule, excerpt) = full();
    delete(&world, rule, excerpt);
    for text in [RULE[0], RULE[1], SELF[1], EXCERPT] {
        assert_eq!(world.holds(text), !gone.contains(&text), "{text}");
    }
    assert!(!world.holds(SELF[0]));
}

#[test]
fn deleting_one_thing_erases_every_version_of_it_and_nothing_else() {
    erases(&RULE, |world, rule, _| world.call("preference/delete", rule));
    erases(&[SELF[1]], |world, _, _| world.call("self/delete", json!({})));
    erases(&[EXCERPT], |world, _, excerpt| world.call("exemplar/delete", excerpt));
    erases(&[EXCERPT], |world, _, _| world.call("exemplars/delete-all", json!({})));
    erases(&[EXCERPT], |world, _, _| world.call("source/unlearn", json!({ "source": "essays" })));
}

#[test]
fn an_expired_excerpt_goes_at_the_next_write_unless_it_is_locked() {
    for (op, params) in
        [("data/compact", json!({})), ("message/observe", json!({ "text": "今天先到这里吧" }))]
    {
        erases(&[EXCERPT], |world, _, _| {
            world.pass_days(91);
            world.call(op, params)
        });
    }
    erases(&[], |world, _, excerpt| {
        world.call("exemplar/state", json!({ "id": excerpt["id"], "locked": true }));
        world.pass_days(91);
        world.call("data/compact", json!({}))
    });
}

#[test]
fn eviction_erases_the_excerpts_over_the_quota() {
    let world = World::new();
    world.turn_deep_on();
    world.learn("mixed", (0..40).map(crate::common::chatty).chain([bookish(0)]));
    let before = world.run(ListExemplars::new()).unwrap();
    world.set(SettingsPatch::new().deep_style_max_records(1_u32));
    let held: Vec<bool> = before.iter().map(|excerpt| world.holds(&excerpt.text)).collect();
    assert!(held.len() > 1 && held[0] && !held[1..].contains(&true), "{held:?}");
}

#[test]
fn replacing_and_clearing_erase_everything() {
    let all = [RULE[0], RULE[1], SELF[1], EXCERPT];
    let empty = World::new().call("data/export", json!({}));
    erases(&all, |world, _, _| {
        world.call("data/import", json!({ "data": empty, "mode": "replace" }))
    });
    erases(&all, |world, _, _| {
        assert_eq!(
            world.refusal("data/clear", json!({ "confirmation": "yes" })),
            "CONSENT_REQUIRED"
        );
        world.call("data/clear", json!({ "confirmation": "DELETE" }));
        assert!(world.messages() == 0 && !world.holds("essays"));
        let older = json!({ "text": bookish(0), "at": "2026-01-01T00:00:00Z" });
        assert_eq!(world.call("message/observe", older)["reason"], "before-clear");
        assert_eq!(world.call("settings/read", json!({}))["deepStyleEnabled"], true);
        json!(null)
    });
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_files() {
    use std::os::unix::fs::PermissionsExt;
    let (world, ..) = full();
    let mode = |path: std::path::PathBuf| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(world.path().join("cache")), 0o700);
    assert!(files(world.path()).into_keys().all(|file| mode(world.path().join(file)) == 0o600));
}
