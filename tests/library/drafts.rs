use liltloom::MAX_DRAFT_CHARS;
use liltloom::ops::{AddRule, CheckDraft, Message, Revise, Unlearn};
use liltloom::{Checked, FindingKind, Reason, Register, SourceClass};
use serde_json::json;

use crate::World;
use crate::common::{MODEL_ANSWER, bookish, chatty};

fn check(world: &World, text: &str) -> Checked {
    world.run(CheckDraft::new(text)).unwrap()
}

fn marked(world: &World, text: &str, kind: FindingKind) -> Vec<String> {
    let findings = check(world, text).findings.into_iter().filter(|it| it.kind == kind);
    findings.map(|it| text.chars().take(it.end).skip(it.start).collect()).collect()
}

#[test]
fn the_voice_score_tells_the_user_from_a_model() {
    let world = World::having((0..40).map(bookish));
    let [own, model] = [&*bookish(99), MODEL_ANSWER].map(|text| check(&world, text));
    assert!(own.voice > Some(0.8) && own.findings.is_empty(), "{own:?}");
    assert!(model.voice.unwrap() < 0.2 && model.machine > 0.5, "{model:?}");
}

#[test]
fn too_little_to_judge_is_said_so() {
    let unknown = check(&World::new(), MODEL_ANSWER);
    assert!(unknown.voice.is_none() && unknown.reliable && unknown.machine > 0.5);
    let world = World::having((0..40).map(bookish));
    for text in ["", "好的。"] {
        let short = check(&world, text);
        assert!(short.voice.is_none() && !short.reliable && short.machine < 0.5);
    }
    let long = json!({ "text": "字".repeat(MAX_DRAFT_CHARS + 1) });
    assert_eq!(world.refusal("draft/check", long), "RESOURCE_LIMIT_REACHED");
}

#[test]
fn a_banned_word_is_found_at_its_scalar_offsets_but_not_in_code() {
    let world = World::new();
    world.run(AddRule::new("不要用「抓手」。")).unwrap();
    let draft = "😀先看 `抓手`。\r\n```\r\n抓手\r\n```\r\n这是一个抓手。";
    assert_eq!(marked(&world, draft, FindingKind::OwnRule), ["抓手"]);
    assert_eq!(check(&world, draft).findings[0].end, draft.chars().count() - 1);
}

#[test]
fn a_departure_from_a_habit_is_placed() {
    let world = World::having((0..200).map(chatty));
    let draft = "其实周一去车站就行啦！\n哈哈雨伞再说吧！\n钥匙还在邮局呢！\n账本不急哈！";
    assert_eq!(
        marked(&world, draft, FindingKind::Habit).iter().filter(|it| *it == "！").count(),
        4
    );
}

#[test]
fn a_cliche_that_the_user_really_uses_is_not_flagged() {
    let world = World::having((0..40).map(chatty));
    assert!(marked(&world, MODEL_ANSWER, FindingKind::Cliche).contains(&"至关重要".to_owned()));
    for nth in 40..45 {
        world.run(Message::new(format!("这个至关重要，{}", chatty(nth)))).unwrap();
    }
    let flagged = marked(&world, MODEL_ANSWER, FindingKind::Cliche);
    assert!(!flagged.is_empty() && !flagged.contains(&"至关重要".to_owned()));
}

fn edit(nth: usize) -> Revise {
    let draft =
        |verb, stop| format!("{}新系统将{verb}每个小组{stop}欢迎大家试用{stop}", bookish(nth));
    Revise::new(draft("赋能", "！"), draft("帮助", "。"))
}

#[test]
fn a_change_that_recurs_becomes_a_rule_and_neither_text_is_stored() {
    let world = World::new();
    assert!(!world.run(edit(0)).unwrap().changes.is_empty());
    assert_eq!(world.run(edit(0)).unwrap().skipped, Some(Reason::Duplicate));
    assert_eq!(world.rules(), []);
    world.run(edit(1)).unwrap();
    let rules = world.rules();
    assert!(
        rules
            .iter()
            .all(|it| (it.source_class, it.register)
                == (SourceClass::UserRevision, Register::Default))
    );
    let packet = world.packet();
    assert!(packet.contains("不用「赋能」") && packet.contains("不用感叹号"), "{packet}");
    assert!(!world.holds("新系统") && !world.holds("故乡"));

    world.run(Unlearn::new("edits")).unwrap();
    assert!(world.rules().is_empty() && !world.holds("赋能"));
}

#[test]
fn opposite_edits_cancel_and_unrelated_texts_are_refused() {
    let world = World::new();
    (0..2).for_each(|nth| drop(world.run(edit(nth)).unwrap()));
    world.run(Revise::new(edit(2).after, edit(2).before)).unwrap();
    assert!(!world.packet().contains("感叹号"));
    let unrelated = json!({ "before": bookish(0), "after": MODEL_ANSWER });
    assert_eq!(world.refusal("draft/revise", unrelated), "INVALID_INPUT");
}

#[test]
fn a_rewrite_teaches_its_dropped_cliches_and_a_corrected_fact_nothing() {
    let world = World::new();
    for nth in 0..2 {
        world.run(Revise::new(format!("{MODEL_ANSWER}第{nth}稿。"), chatty(nth))).unwrap();
        let fact = |maker| format!("{}我们用{maker}手机测过了。", bookish(nth));
        world.run(Revise::new(fact("苹果"), fact("华为"))).unwrap();
    }
    assert!(world.packet().contains("至关重要") && !world.holds("苹果"));
}

#[test]
fn a_rule_that_asks_for_something_or_rations_it_is_not_a_ban() {
    let world = World::new();
    for rule in [
        "别忘了用「咱们」",
        "不用刻意回避「其实」",
        "Never avoid \"stuff\"",
        "别忘了加句号",
        "感叹号最多用一个，不要超过",
    ] {
        world.run(AddRule::new(rule)).unwrap();
    }
    assert_eq!(
        marked(&world, "咱们其实都知道。Thanks for the stuff，谢啦！", FindingKind::OwnRule),
        [""; 0]
    );
}
