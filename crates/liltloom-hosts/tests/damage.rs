//! No damage makes a reader panic, or lets through what was not typed.

mod common;

use common::{attempt, chatgpt, claude, lines, read, skipped, texts, zip, zstd};
use liltloom_hosts::read::Options;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

fn seeded() -> Config {
    Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    }
}

fn sound_files() -> Vec<Vec<u8>> {
    let reply = json!({"type": "assistant", "message": {"content": "好的。"}});
    let transcript = lines(&[claude("问<system-reminder>注</system-reminder>"), reply]);
    let export = json!({"conversations": [chatgpt("问")]}).to_string();
    let messages =
        lines(&[json!({"text": "问", "at": "2026年3月4日 下午3:30"}), json!({"text": "再问"})]);
    let word = zip(&[("word/document.xml", "<w:p><w:r><w:t>问&amp;答</w:t></w:r></w:p>")]);
    vec![
        zstd(&transcript),
        zip(&[("conversations.json", &export)]),
        word,
        transcript.into(),
        export.into(),
        messages.into(),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_never_gives_a_reply(
        mut bytes in prop::sample::select(sound_files()),
        at: prop::sample::Index,
        removed in 0..4_usize,
        inserted in prop_oneof![any::<[u8; 2]>().prop_map(Vec::from), r#"[\[\]{}",:\\\n]{0,2}"#.prop_map(Vec::from)],
    ) {
        let start = at.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + removed), inserted);
        let (typed, result) = attempt("a.json", &bytes, &Options::default());
        prop_assert!(typed.iter().all(|typed| !typed.text.contains("好的")));
        prop_assert!(!typed.is_empty() || result.map_or(true, |report| report.warning.is_some()));
    }

    #[test]
    fn any_text_comes_back_as_typed(text in r#"[^<\[\s]\PC{0,20}["\\\]}\n]{0,4}"#) {
        prop_assume!(!text.contains('<'));
        for file in [lines(&[claude(text.as_str())]), json!([chatgpt(&text)]).to_string(), json!({"text": text}).to_string()] {
            let (typed, _) = read("-", file);
            prop_assert_eq!(texts(&typed), [&text]);
        }
    }

    #[test]
    fn any_date_is_read_or_refused(at in r"([0-9]{1,15}|[-+:/. TZ年月时]|Mar|pm|\PC){0,12}") {
        let (typed, result) = attempt("-", json!({"text": "问", "at": at}).to_string(), &Options::default());
        prop_assert_eq!(typed.len(), usize::from(result.is_ok()));
    }
}

#[test]
fn a_history_is_read_past_a_title_a_torn_line_and_half_an_emoji() {
    let (first, second) = (claude("一"), claude("二HALF").to_string().replace("HALF", r"\ud83d"));
    let (typed, report) =
        read("-", format!("我的记录\r\n\r\n{first}\r\n{{\"type\":\"us\n7\n{second}"));
    assert_eq!(texts(&typed), ["一", "二\u{FFFD}"]);
    assert_eq!(skipped(&report), [("unknown", 1), ("damaged", 2)]);
}

#[test]
fn an_oversized_line_is_passed_over() {
    let file =
        format!("{}\n{{\"a\":\"{}\"}}\n{}", claude("一"), "x".repeat(65 << 20), claude("二"));
    let (typed, report) = read("-", file);
    assert_eq!((texts(&typed), skipped(&report)), (vec!["一", "二"], vec![("too-large", 1)]));
}
