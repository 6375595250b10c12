//! Checks on real text, which is kept outside the repository.

use std::fs;

use liltloom_draft::{related, stated, tone};
use serde_json::Value;

fn rows(name: &str) -> Option<Vec<Value>> {
    let path = format!("{}/../../../shared/corpora/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let file = fs::read_to_string(&path).inspect_err(|_| println!("{path} is absent")).ok()?;
    Some(file.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn text(row: &Value) -> &str {
    row["text"].as_str().unwrap()
}

/// In-sample, so it only shows that the weights still fit the scanner.
#[test]
fn the_shipped_weights_separate_the_texts_they_were_fitted_on() {
    for name in ["machine-zh", "machine-en"] {
        let Some(rows) = rows(name) else { return };
        let agrees = |row: &&Value| (tone(text(row)).score > 0.5) == (row["label"] == "machine");
        assert!(rows.iter().filter(agrees).count() * 10 > rows.len() * 9, "{name}");
    }
}

#[test]
fn ordinary_text_rarely_states_a_preference() {
    for name in ["prompts", "chat-zh", "chat-en", "irc-en", "authors-zh", "authors-en"] {
        let Some(rows) = rows(name) else { return };
        let stating: Vec<&str> =
            rows.iter().map(text).filter(|it| !stated(it).is_empty()).collect();
        println!("{name}: {} of {}", stating.len(), rows.len());
        assert!(stating.len() * 200 < rows.len(), "{name}");
    }
}

#[test]
fn passages_of_one_author_are_rarely_taken_for_an_edit() {
    for name in ["authors-zh", "authors-en"] {
        let Some(rows) = rows(name) else { return };
        let pairs = || rows.iter().zip(&rows[40..]).filter(|(a, b)| a["doc"] != b["doc"]);
        let taken = pairs().filter(|(a, b)| related(text(a), text(b))).count();
        println!("{name}: {taken} of {}", pairs().count());
        assert!(taken * 100 < pairs().count(), "{name}");
    }
}
