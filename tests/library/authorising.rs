use liltloom::Caller;
use liltloom::ops::{Activate, AddRule, BeginTurn, Deactivate, DeleteRule, EndTurn};
use liltloom::{ActivationScope, Mode, SettingsPatch};
use serde_json::json;

use crate::World;

const ORDINARY: &str = "帮我看看这个函数";
const ASKING: &str = "按我的风格写一段";

fn with_rule() -> World {
    let world = World::new();
    world.run(AddRule::new("先给结论。")).unwrap();
    world
}

fn turn(world: &World, text: &str) -> Option<String> {
    let context = world.run(BeginTurn::new("s", text).workspace("/ws/a")).unwrap().context;
    world.run(EndTurn::new("s")).unwrap();
    context
}

fn injections<const N: usize>(world: &World, texts: [&str; N]) -> [bool; N] {
    texts.map(|text| turn(world, text).is_some())
}

#[test]
fn nothing_reaches_a_model_unasked() {
    let world = with_rule();
    assert!((0..1000).all(|nth| turn(&world, &format!("fix the test in module {nth}")).is_none()));
    assert_eq!(injections(&world, [ASKING, ORDINARY]), [true, false]);
}

#[test]
fn use_covers_one_response_or_a_session_and_an_opt_out_beats_both() {
    let world = with_rule();
    world.run(Activate::new()).unwrap();
    assert_eq!(injections(&world, [ORDINARY, ORDINARY]), [true, false]);
    world.run(Activate::new().scope(ActivationScope::Session)).unwrap();
    assert_eq!(injections(&world, [ORDINARY, "不要使用我的风格", ORDINARY]), [true, false, true]);
    world.run(Deactivate::new()).unwrap();
    assert_eq!(turn(&world, ORDINARY), None);
}

#[test]
fn use_pins_its_rules_and_a_deletion_takes_effect_at_once() {
    let world = with_rule();
    let doomed = world.run(AddRule::new("少用成语。")).unwrap();
    world.run(Activate::new().scope(ActivationScope::Session)).unwrap();
    world.run(AddRule::new("多举例子。")).unwrap();
    world.run(DeleteRule::new(doomed.id)).unwrap();
    let context = turn(&world, ORDINARY).unwrap();
    assert_eq!(["结论", "成语", "例子"].map(|word| context.contains(word)), [true, false, false]);
}

#[test]
fn auto_needs_a_listed_workspace_and_disabled_means_never() {
    let world = with_rule();
    for (listed, injects) in [("/ws/b", false), ("/ws", true)] {
        let patch = SettingsPatch::new().invocation_mode(Mode::ConfiguredAuto);
        world.set(patch.auto_workspace_globs(vec![listed.to_owned()]));
        assert_eq!(injections(&world, [ORDINARY]), [injects]);
    }
    world.set(SettingsPatch::new().invocation_mode(Mode::Disabled));
    assert_eq!(injections(&world, [ORDINARY, ASKING]), [false, false]);
}

#[test]
fn a_model_gets_the_packet_only_with_the_tool_on_and_the_user_asking() {
    let world = with_rule();
    let ask = |request: &serde_json::Value| world.store.answer(Caller::Model, request.to_string());
    let grant =
        json!({ "op": "settings/update", "params": { "patch": { "modelToolEnabled": true } } });
    let context = json!({ "op": "style/context", "params": { "sessionId": "s" } });
    assert!(ask(&grant).contains("CALLER_NOT_ALLOWED") && ask(&context).contains("STYLE_DISABLED"));
    world.set(SettingsPatch::new().model_tool_enabled(true));
    assert!(ask(&context).contains("STYLE_NOT_EXPLICITLY_REQUESTED"));
    world.run(BeginTurn::new("s", ASKING)).unwrap();
    assert!(ask(&context).contains("先给结论"));
}
