use liltloom::ops::{
    AddRule, DeleteRule, ExplainRule, ListContradicted, Message, RestoreRule, SetRuleState,
};
use liltloom::{SourceClass, Status};
use serde_json::json;

use crate::World;
use crate::common::{bookish, chatty};

const TILDE: &str = "zh:mark:tilde";

fn has_tilde_in_any_packet(world: &World) -> bool {
    ["default", "social", "longform"].iter().any(|register| {
        let request = json!({ "request": { "register": register, "workspace": "/ws" } });
        world.call("preview/compile", request)["renderedContext"].as_str().unwrap().contains('～')
    })
}

#[test]
fn a_rule_is_weak_before_it_is_strong_and_has_one_id_everywhere() {
    let world = World::having([0, 3].map(chatty));
    assert_eq!(world.rules(), []);
    world.learn("more", [6, 9].map(chatty));
    assert_eq!(world.rule(TILDE).unwrap().source_class, SourceClass::WeakObservation);
    world.learn("more", (10..60).map(chatty));
    let rule = world.rule(TILDE).unwrap();
    assert_eq!(rule.source_class, SourceClass::StrongObservation);
    assert_eq!(rule.id, World::having((100..130).map(chatty)).rule(TILDE).unwrap().id);

    let why = world.run(ExplainRule::new(&rule.id[..6])).unwrap();
    assert!(why.messages == 54 && why.evidence[0].rate > 3.0 * why.evidence[0].usual);
}

#[test]
fn deleted_and_suppressed_habits_stay_out_until_restored() {
    for deletes in [true, false] {
        let world = World::having((0..40).map(chatty));
        let id = world.rule(TILDE).unwrap().id;
        match deletes {
            true => assert!(world.run(DeleteRule::new(&id)).unwrap().deleted),
            false => drop(world.run(SetRuleState::new(&id).status(Status::Suppressed)).unwrap()),
        }
        for nth in 40..240 {
            world.run(Message::new(chatty(nth)).workspace("/ws")).unwrap();
        }
        assert!(!has_tilde_in_any_packet(&world));
        world.run(RestoreRule::new(&id)).unwrap();
        assert!(has_tilde_in_any_packet(&world));
    }
}

#[test]
fn learning_leaves_a_locked_rule_and_says_that_it_is_contradicted() {
    let world = World::having((0..40).map(chatty));
    let locked = world.run(SetRuleState::new(world.rule(TILDE).unwrap().id).locked(true)).unwrap();
    world.learn("later", (0..300).map(bookish));
    assert_eq!(world.rule(TILDE).unwrap(), locked);
    assert_eq!(world.run(ListContradicted::new()).unwrap(), [locked.id]);
}

#[test]
fn a_stale_revision_is_refused() {
    let world = World::new();
    let id = world.run(AddRule::new("先给结论。")).unwrap().id;
    let edit = |statement| json!({ "id": id, "statement": statement, "expectedRevision": 1 });
    assert_eq!(world.call("preference/edit", edit("先说结果。"))["revision"], 2);
    assert_eq!(world.refusal("preference/edit", edit("别的。")), "STALE_PROFILE_REVISION");
    assert_eq!(world.rules()[0].statement, "先说结果。");
}

#[test]
fn search_finds_two_characters_and_mixed_text() {
    let world = World::new();
    world.run(AddRule::new("周报别写得太正式，跑完lint再发")).unwrap();
    for (text, hits) in [("周报", 1), ("太正式", 1), ("LINT", 1), ("週報", 1), ("月报", 0)]
    {
        let found = world.call("preferences/list", json!({ "query": { "text": text } }));
        assert_eq!(found.as_array().unwrap().len(), hits, "{text}");
    }
}

#[test]
fn a_rule_with_a_secret_is_refused() {
    let world = World::new();
    let add = json!({ "statement": "登录时密码是 Fake-Pass-0000" });
    assert_eq!(world.refusal("preference/add", add), "SECRET_REFUSED");
    assert!(!world.holds("Fake-Pass"));
}
