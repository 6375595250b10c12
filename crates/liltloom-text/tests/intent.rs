//! Requests and opt-outs. The batches in `intent/` are model-labelled: each line is an intent, a
//! space and a message, with `\n` for a line break.

use std::fs;
use std::path::{Path, PathBuf};

use liltloom_text::intent::{Intent, intent_of, wanted};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn labelled(label: &str) -> Intent {
    match label {
        "request" => Intent::Request,
        "opt_out" => Intent::OptOut,
        "none" => Intent::None,
        _ => panic!("unknown label {label}"),
    }
}

fn batches() -> Vec<(Intent, String)> {
    let mut cases = Vec::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/intent")).unwrap() {
        for line in fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            let (label, message) = line.split_once(' ').unwrap();
            cases.push((labelled(label), message.replace("\\n", "\n")));
        }
    }
    cases.sort_by(|a, b| a.1.cmp(&b.1));
    cases
}

fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path);
    if !path.exists() {
        eprintln!("skipped: no ../shared beside the workspace");
        return None;
    }
    Some(path)
}

fn records(path: &Path) -> Vec<serde_json::Value> {
    let lines = fs::read_to_string(path).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A miss is tolerated now and then, but never an opt-out that is read as a request.
fn assert_reads(cases: &[(Intent, String)], least_percent: usize) {
    let misses: Vec<_> = cases
        .iter()
        .map(|(expected, message)| (*expected, intent_of(message), message))
        .filter(|(expected, read, _)| expected != read)
        .collect();
    assert!(!cases.is_empty());
    let is_worst = |miss: &(_, _, _)| matches!(miss, (Intent::OptOut, Intent::Request, _));
    assert!(!misses.iter().any(is_worst), "{misses:#?}");
    assert!(misses.len() * 100 <= cases.len() * (100 - least_percent), "{misses:#?}");
}

#[test]
fn our_batches_are_read() {
    assert_reads(&batches(), 97);
}

#[test]
fn the_shared_cases_are_read() {
    let Some(path) = shared("cases/intents.jsonl") else { return };
    let case = |record: &serde_json::Value| {
        (labelled(record["intent"].as_str().unwrap()), record["text"].as_str().unwrap().into())
    };
    assert_reads(&records(&path).iter().map(case).collect::<Vec<_>>(), 95);
}

#[test]
fn nothing_in_the_shared_corpora_is_a_request() {
    let Some(corpora) = shared("corpora") else { return };
    for path in fs::read_dir(corpora).unwrap().map(|file| file.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            for record in records(&path) {
                let text = record["text"].as_str().unwrap();
                assert_ne!(intent_of(text), Intent::Request, "{text}");
            }
        }
    }
}

#[test]
fn a_final_opt_out_beats_whatever_came_before() {
    for (_, message) in batches() {
        for opt_out in ["这次不要用我的文风。", "Do not use my writing style."] {
            let message = format!("{message}\n\n{opt_out}");
            assert_eq!(intent_of(&message), Intent::OptOut, "{message}");
        }
    }
}

#[test]
fn what_is_shown_neither_asks_nor_declines() {
    for (open, close) in [
        ("“", "”"),
        ("「", "」"),
        ("\"", "\""),
        ("'", "'"),
        ("`", "`"),
        ("``", "``"),
        ("````text\n```\n", "\n````"),
        ("  > ", ""),
        ("<system-reminder>\n", "\n</system-reminder>"),
        ("<pasted_content id=\"7\">", "</pasted_content id=\"7\">"),
        ("<liltloom-style>", "</liltloom-style>"),
        ("<hook_context>&lt;liltloom-style&gt;", "&lt;/liltloom-style&gt;</hook_context>"),
    ] {
        let (ask, decline) = ("Write it in my voice.", "Don't write it in my voice.");
        for (message, expected) in [
            (format!("{open}{ask}{close}"), Intent::None),
            (format!("{decline}\n{open}{ask}{close}"), Intent::OptOut),
            (format!("{open}{decline}{close}\n{ask}"), Intent::Request),
            (format!("{ask}\n{open}{decline}{close}"), Intent::Request),
        ] {
            assert_eq!(intent_of(&message), expected, "{message}");
        }
    }
}

#[test]
fn a_packet_that_was_cut_short_is_still_set_aside() {
    assert_eq!(intent_of("<liltloom-style>\n请按我的风格写"), Intent::None);
}

#[test]
fn a_stray_quotation_mark_hides_nothing() {
    for message in [
        "A 27\" screen, 2\" deep, and don't use my voice",
        "“ 别用我的口吻",
        "'tis short, don't use my voice",
    ] {
        assert_eq!(intent_of(message), Intent::OptOut, "{message}");
    }
}

/// Quadratic work on any of these would not finish.
#[test]
fn long_repetitive_messages_are_read_to_the_end() {
    for unit in
        ["“", " '", "<", "&lt;a", "不", "像我", "my style ", "don't, ", "不 ", "用吧，", " "]
    {
        let message = format!("{}。\n\n好。别用我的文风", unit.repeat(50_000));
        assert_eq!(intent_of(&message), Intent::OptOut, "{unit}");
        wanted(&message);
    }
}

/// Random text almost never reaches the grammar, so these are shuffled scraps of real messages.
fn scraps() -> impl Strategy<Value = String> {
    let messages: Vec<Vec<char>> = batches().iter().map(|case| case.1.chars().collect()).collect();
    prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index, u8)>(), 0..6).prop_map(
        move |cuts| {
            let scrap =
                |(message, start, length): &(prop::sample::Index, prop::sample::Index, u8)| {
                    let message = message.get(&messages);
                    message[start.index(message.len())..].iter().take(usize::from(length % 24))
                };
            cuts.iter().flat_map(scrap).collect()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5_000,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_read_whatever_its_case(text in prop_oneof![any::<String>(), scraps()]) {
        wanted(&text);
        // Tags and file names are case-sensitive.
        let text = text.replace(['<', '&', '.'], " ");
        prop_assert_eq!(intent_of(&text), intent_of(&text.to_ascii_uppercase()));
    }
}
