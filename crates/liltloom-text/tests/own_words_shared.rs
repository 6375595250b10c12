//! `sift` against the cases and corpora in `../shared`, which are not part of the repository.

use std::path::Path;

use liltloom_text::span::{GAP, Origin, Reason, sift};
use serde_json::Value;

fn records(name: &str) -> Option<Vec<Value>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(name);
    let Ok(text) = std::fs::read_to_string(path) else {
        eprintln!("skipped: ../shared/{name} is absent");
        return None;
    };
    Some(text.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn field<'a>(record: &'a Value, name: &str) -> &'a str {
    record[name].as_str().unwrap()
}

#[test]
fn labelled_messages_are_judged_as_labelled() {
    let Some(cases) = records("cases/eligibility.jsonl") else { return };
    let mut misses = Vec::new();
    for case in &cases {
        let sifted = sift(field(case, "text"), Origin::Live);
        let right = match field(case, "kind") {
            "own" => sifted.reason == Reason::Own && !sifted.had_secret,
            "mixed" => sifted.own_text() == field(case, "own_text"),
            "secret" => {
                let secret = field(case, "secret");
                assert!(!format!("{sifted:?}").contains(secret), "{sifted:?}");
                sifted.had_secret
            }
            _ => !sifted.eligible(),
        };
        if !right {
            misses.push(sifted);
        }
    }
    assert!(misses.is_empty(), "{} of {}: {misses:#?}", misses.len(), cases.len());
}

#[test]
fn personas_keep_what_they_wrote_and_lose_what_they_pasted() {
    for persona in ["engineer", "formal", "pm"] {
        let Some(messages) = records(&format!("cases/personas/{persona}.jsonl")) else { return };
        for message in &messages {
            let sifted = sift(field(message, "text"), Origin::Live);
            let right = match field(message, "origin") {
                "own" => matches!(sifted.reason, Reason::Own | Reason::Acknowledgement),
                "mixed" => sifted.reason == Reason::Mixed,
                _ => !sifted.eligible(),
            };
            assert!(right, "{sifted:#?}");
        }
    }
}

#[test]
fn real_writing_is_kept() {
    for corpus in ["authors-zh", "authors-en", "chat-zh", "chat-en"] {
        let Some(records) = records(&format!("corpora/{corpus}.jsonl")) else { return };
        let (mut typed, mut kept) = (0, 0);
        for record in &records {
            let text = field(record, "text");
            let messages =
                if corpus.starts_with("chat") { text.lines().collect() } else { vec![text] };
            for message in messages {
                typed += message.trim().chars().count();
                kept += sift(message, Origin::Live).prose.chars().filter(|&c| c != GAP).count();
            }
        }
        assert!(kept * 100 >= typed * 98, "{corpus}: {kept} of {typed} characters");
    }
}
