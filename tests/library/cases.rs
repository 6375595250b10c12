//! Model-labelled cases and personas from the outside material.

use liltloom::ops::{BeginTurn, Message};

use crate::World;
use crate::common::{rows, shared};

#[test]
fn requests_and_opt_outs_are_told_apart() {
    let Some(path) = shared("cases/intents.jsonl") else { return };
    let (cases, world) = (rows(&path), World::new());
    let right = cases.iter().filter(|case| {
        let expected = case["intent"].as_str().unwrap().replace('_', "-");
        let turn = world.run(BeginTurn::new("s", case["text"].as_str().unwrap())).unwrap();
        assert!((&*expected, &*turn.intent.to_string()) != ("opt-out", "request"), "{case}");
        turn.intent.to_string() == expected
    });
    assert!(right.count() * 100 >= cases.len() * 95);
}

#[test]
fn the_users_words_are_told_from_the_rest() {
    let Some(path) = shared("cases/eligibility.jsonl") else { return };
    let cases = rows(&path);
    let right = cases.iter().filter(|case| {
        let screened = Message::new(case["text"].as_str().unwrap()).screen();
        match case["kind"].as_str().unwrap() {
            "own" => screened.eligible,
            "mixed" => case["own_text"]
                .as_str()
                .unwrap()
                .split_whitespace()
                .eq(screened.own_text.split_whitespace()),
            "secret" => {
                let secret = case["secret"].as_str().unwrap();
                assert!(
                    !screened.text.contains(secret) && !screened.own_text.contains(secret),
                    "{case}"
                );
                true
            }
            _ => !screened.eligible,
        }
    });
    assert!(right.count() * 100 >= cases.len() * 95);
}

#[test]
fn the_engineer_is_described_by_their_own_messages() {
    let Some(path) = shared("cases/personas/engineer.jsonl") else { return };
    let messages = rows(&path).into_iter().map(|row| row["text"].as_str().unwrap().to_owned());
    let packet = World::having(messages).packet();
    assert!(packet.contains("Start sentences in lowercase") && packet.contains("tbh"), "{packet}");
    assert!(!packet.contains("as a list") && !packet.contains("in bold"), "{packet}");
}

#[test]
fn a_formal_writer_is_not_taken_for_a_model() {
    let Some(path) = shared("cases/personas/formal.jsonl") else { return };
    let messages = rows(&path).into_iter().map(|row| row["text"].as_str().unwrap().to_owned());
    let learned = World::new().learn("essays", messages);
    assert!(learned.learned * 10 >= learned.read * 9, "{learned:?}");
}
