//! Seeded, so that every run tries the same cases.

use liltloom::SettingsPatch;
use liltloom::audit::{Auditor, Moment};
use liltloom::ops::{CheckDraft, Compile, Message, Revise};
use liltloom::{Code, CompileRequest, Depth, Options, Store};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::World;
use crate::common::{MODEL_ANSWER, bookish, chatty};

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn any_text() -> impl Strategy<Value = String> {
    let pieces = [
        "```",
        "\r\n",
        "\n\n",
        "> ",
        "](",
        "http://a.b/c)",
        "`",
        "“",
        "。",
        "；",
        "以后别用",
        "赋能",
        "\u{FFFC}",
        "\u{FEFF}",
        "İ",
        "👩‍👧",
        "I think ",
        MODEL_ANSWER,
    ];
    let piece = prop_oneof![
        3 => prop::sample::select(pieces.to_vec()).prop_map(str::to_owned),
        1 => prop::collection::vec(any::<char>(), 0..12).prop_map(String::from_iter),
        1 => "[一-龥]{1,20}|[a-z ]{1,30}",
    ];
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}

/// A refusal is as good an outcome as any, so replies are not checked.
fn play(world: &World, step: u8, nth: usize) {
    let pick = |op| {
        let listed = world.call(op, json!({}));
        let listed = listed.as_array().unwrap();
        listed.get(nth % listed.len().max(1)).map_or(json!("none"), |it| it["id"].clone())
    };
    let (op, params) = match step {
        0 => return drop(world.learn(&format!("s{}", nth % 3), (nth..nth + 12).map(chatty))),
        1 => return world.pass_days(40),
        2 => ("message/observe", json!({ "text": bookish(nth), "workspace": "/ws" })),
        3 => ("preference/add", json!({ "statement": format!("规则 {nth}") })),
        4 => ("preference/edit", json!({ "id": pick("preferences/list"), "statement": "改过" })),
        5 => {
            ("preference/state", json!({ "id": pick("preferences/list"), "status": "suppressed" }))
        }
        6 => ("preference/delete", json!({ "id": pick("preferences/list") })),
        7 => ("preference/restore", json!({ "id": pick("preferences/deleted") })),
        8 => (
            "exemplar/state",
            json!({ "id": pick("exemplars/list"), "locked": nth.is_multiple_of(2) }),
        ),
        9 => ("exemplar/delete", json!({ "id": pick("exemplars/list") })),
        10 => ("self/update", json!({ "text": format!("自述 {nth}。") })),
        11 => ("source/unlearn", json!({ "source": pick("sources/list") })),
        12 => ("activation/activate", json!({ "sessionId": "s" })),
        _ => ("data/compact", json!({})),
    };
    world.answer(op, params);
}

fn everything(world: &World) -> [Value; 4] {
    let mut status = world.call("status/read", json!({}));
    status["journalBytes"].take();
    let [export, sources] = ["data/export", "sources/list"].map(|op| world.call(op, json!({})));
    [status, export, sources, world.call("activation/read", json!({ "sessionId": "s" }))]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn replay_equals_live_state_and_compaction_keeps_it(
        steps in prop::collection::vec((0..14_u8, 0..200_usize), 1..30),
    ) {
        let mut world = World::having((0..8).map(chatty));
        world.turn_deep_on();
        steps.into_iter().for_each(|(step, nth)| play(&world, step, nth));
        // Any write erases what has expired, which would otherwise be the compaction's doing.
        world.set(SettingsPatch::new());
        let live = everything(&world);

        let auditor = Auditor::open(world.path(), Options::default()).unwrap();
        let replayed = json!(auditor.state(Moment::Latest, true).unwrap());
        for key in ["preferences", "exemplars", "selfDescription"] {
            prop_assert_eq!(&replayed[key], &live[1][key]);
        }
        world.store = Store::open(world.path(), crate::options(&world.days));
        prop_assert_eq!(&everything(&world), &live);
        world.call("data/compact", json!({}));
        prop_assert_eq!(&everything(&world), &live);
        prop_assert!(auditor.verify().unwrap().whole);
    }

    #[test]
    fn a_packet_never_exceeds_its_budget(
        texts in prop::collection::vec(any_text(), 1..6),
        budgets in prop::collection::vec(1..1500_i64, 8),
    ) {
        let world = World::new();
        world.turn_deep_on();
        world.set(SettingsPatch::new().allow_self_context_in_compilation(true));
        world.learn("all", (0..20).map(chatty).chain((0..3).map(bookish)));
        for text in &texts {
            world.answer("preference/add", json!({ "statement": text }));
            world.answer("self/update", json!({ "text": text }));
        }
        for budget in budgets {
            let request = CompileRequest::new().budget_tokens(budget).depth(Depth::Deep);
            match world.run(Compile::new().request(request.include_self_context(true))) {
                Ok(packet) => {
                    let tokens = liltloom_text::tokens::count(&packet.rendered_context);
                    prop_assert!(tokens as i64 <= budget.min(1200));
                }
                Err(error) => prop_assert!(error.code() == Code::TokenBudgetInvalid && budget < 150),
            }
        }
    }

    #[test]
    fn any_text_is_learned_checked_and_revised(texts in prop::collection::vec(any_text(), 25)) {
        let world = World::having((0..30).map(bookish));
        world.turn_deep_on();
        world.call("preference/add", json!({ "statement": "不用「赋能」，也不用分号。" }));
        for (nth, text) in texts.iter().enumerate() {
            world.run(Message::new(text).document(nth % 2 == 0)).unwrap();
            let checked = world.run(CheckDraft::new(text)).unwrap();
            prop_assert!((0.0..=1.0).contains(&checked.machine));
            for finding in checked.findings {
                prop_assert!(finding.start <= finding.end && finding.end <= text.chars().count());
            }
            let revised = world.run(Revise::new(text, text.replace("赋能", "帮").replace('；', "，")));
            prop_assert!(revised.err().is_none_or(|error| error.code() == Code::InvalidInput));
        }
    }
}
