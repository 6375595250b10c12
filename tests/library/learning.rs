use liltloom::ops::{ListSources, Message, Unlearn};
use liltloom::{ObservationState, SettingsPatch};
use liltloom::{Reason, Status, Time};
use serde_json::json;

use crate::World;
use crate::common::{MODEL_ANSWER, bookish, chatty};

fn reason(world: &World, message: Message) -> Reason {
    world.run(message).unwrap().reason
}

#[test]
fn a_message_counts_once_however_it_arrives() {
    let world = World::having((0..10).map(chatty));
    assert_eq!(reason(&world, Message::new(chatty(3))), Reason::Duplicate);
    assert_eq!(world.learn("again", (5..12).chain(5..12).map(chatty)).learned, 2);
    assert_eq!(world.messages(), 12);
}

#[test]
fn the_store_holds_no_sentence_and_no_secret() {
    let texts: Vec<String> = (0..60).map(chatty).chain((0..30).map(bookish)).collect();
    let world = World::having(texts.clone());
    world.turn_deep_on();
    world.run(Message::new(format!("密码是 Fake-Pass-0000，帮我看看。{}", bookish(40)))).unwrap();
    assert!(!world.holds("Fake-Pass"));
    let bytes: Vec<u8> = crate::common::files(world.path()).into_values().flatten().collect();
    let stored = String::from_utf8_lossy(&bytes);
    // A clause that recurs in many messages is a catchphrase, which a rule may hold.
    let is_catchphrase = |six: &str| {
        world
            .rules()
            .iter()
            .any(|it| it.feature_key.contains(":phrase:") && it.statement.contains(six))
    };
    for text in texts.iter().map(|text| Vec::from_iter(text.chars())) {
        let leaked = text
            .windows(6)
            .map(String::from_iter)
            .find(|six| stored.contains(six) && !is_catchphrase(six));
        assert_eq!(leaked, None);
    }
}

#[test]
fn junk_and_our_own_packet_teach_nothing() {
    let world = World::having((0..30).map(chatty));
    let (packet, rules) = (world.packet(), world.rules());
    let escaped = format!(
        "<hook_context>{}</hook_context>",
        packet.replace('<', "&lt;").replace('>', "&gt;")
    );
    let trace =
        "Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\nKeyError: 'x'";
    for text in ["ok", "继续", trace, &packet, &escaped] {
        assert!(!reason(&world, Message::new(text)).is_eligible(), "{text}");
    }
    assert_eq!((world.messages(), world.rules()), (30, rules));
}

#[test]
fn what_was_typed_in_a_pause_is_not_learned_later() {
    let world = World::new();
    world.set(SettingsPatch::new().observation_state(ObservationState::Paused));
    assert_eq!(reason(&world, Message::new(chatty(0))), Reason::Paused);
    world.pass_days(2);
    world.set(SettingsPatch::new().observation_state(ObservationState::Learning));
    let at = |time: &str| Message::new(chatty(0)).at(time.parse::<Time>().unwrap());
    assert_eq!(reason(&world, at("2026-12-02T00:00:00Z")), Reason::Paused);
    assert_eq!(reason(&world, at("2026-11-02T00:00:00Z")), Reason::Own);
}

#[test]
fn a_pasted_answer_stays_out_and_the_words_around_it_stay_in() {
    let [clean, pasting] = [false, true].map(|pastes| {
        let world = World::new();
        world.turn_deep_on();
        let paste = |nth| {
            if pastes && nth % 3 == 0 { format!("\n\n{MODEL_ANSWER}") } else { String::new() }
        };
        world.learn("chat", (0..90).map(|nth| chatty(nth) + &paste(nth)));
        world
    });
    assert_eq!((pasting.packet(), pasting.messages()), (clean.packet(), 90));
    assert!(!pasting.holds("时间管理"));
    assert_eq!(reason(&clean, Message::new(MODEL_ANSWER)), Reason::Machine);
}

#[test]
fn a_catchphrase_becomes_a_rule_and_its_words_go_with_it() {
    let phrase = "话是这么说";
    let world = World::having((0..90).map(|nth| match nth % 4 {
        0 => format!("{phrase}，{}", chatty(nth)),
        _ => chatty(nth),
    }));
    let rule = world.rules().into_iter().find(|rule| rule.statement.contains(phrase)).unwrap();
    assert!(world.packet().contains(phrase));
    world.call("preference/delete", json!({ "id": rule.id }));
    world.learn("more", (90..180).map(|nth| format!("{phrase}，{}", chatty(nth))));
    assert!(!world.holds(phrase));
}

#[test]
fn a_stated_preference_waits_in_review() {
    let world = World::new();
    for text in ["这次别用感叹号", "以后别用'赋能'这个词", "记住，以后别用“赋能”"]
    {
        world.run(Message::new(text)).unwrap();
    }
    let stated: Vec<_> =
        world.rules().into_iter().filter(|it| it.status == Status::Review).collect();
    assert_eq!(Vec::from_iter(stated.iter().map(|it| &it.statement)), ["不用「赋能」。"]);
    assert!(!world.packet().contains("赋能"));
    world.call("preference/state", json!({ "id": stated[0].id, "status": "active" }));
    assert!(world.packet().contains("不用「赋能」。"));
}

#[test]
fn unlearning_leaves_what_the_other_sources_alone_would_give() {
    let [both, alone] = [0, 1].map(|_| World::having((0..80).map(chatty)));
    both.turn_deep_on();
    both.learn("wrong", (0..120).map(bookish).chain(["以后别用'赋能'这个词".to_owned()]));
    assert!(both.packet() != alone.packet() && both.holds("故乡") && both.holds("赋能"));
    assert_eq!(both.run(Unlearn::new("wrong")).unwrap().messages, 121);
    let epochs =
        |world: &World| world.call("data/export", json!({}))["aggregates"][0]["epochs"].clone();
    assert_eq!((both.packet(), epochs(&both)), (alone.packet(), epochs(&alone)));
    assert_eq!(both.run(ListSources::new()).unwrap().len(), 1);
    assert!(!both.holds("故乡") && !both.holds("赋能") && !both.holds("wrong"));
}

#[test]
fn an_excluded_workspace_teaches_nothing_even_through_a_copy_without_one() {
    let world = World::new();
    world.set(SettingsPatch::new().excluded_workspace_globs(vec!["/ws/private".to_owned()]));
    let mut learner = world.learner();
    learner.push(Message::new(chatty(0)).workspace("/ws/private/notes")).unwrap();
    learner.push(Message::new(chatty(0))).unwrap();
    learner.push(Message::new(chatty(1)).workspace("/ws/private-not")).unwrap();
    let learned = learner.finish().unwrap();
    assert_eq!((learned.learned, learned.skipped[&Reason::Excluded]), (1, 2));
}

#[test]
fn a_picture_shows_a_shift_only_when_the_voice_has_changed() {
    let world = World::new();
    world.learn_daily("chat", (0..200).map(chatty), 10);
    let steady = world.call("portrait/draw", json!({}));
    assert!(
        steady["recentMessages"].as_u64() >= Some(20) && steady["shifts"] == json!([]),
        "{steady}"
    );
    for spread in steady["rhythm"].as_array().unwrap() {
        for whose in ["share", "usual"] {
            let shares =
                spread["bands"].as_array().unwrap().iter().map(|it| it[whose].as_f64().unwrap());
            assert!((shares.sum::<f64>() - 1.0).abs() < 1e-6);
        }
    }
    world.learn_daily("chat", (0..100).map(bookish), 10);
    assert!(world.call("portrait/draw", json!({}))["shifts"].to_string().contains("分号"));
    assert_eq!(World::new().call("portrait/draw", json!({}))["rhythm"], json!([]));
}
