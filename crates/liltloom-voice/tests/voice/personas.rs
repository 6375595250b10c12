//! The personas in `../shared`, beside the workspace.

use std::path::Path;

use liltloom_text::script::Writing;
use liltloom_voice::Habit;
use serde_json::Value;

use crate::{count, habits, statement};

fn persona(name: &str, writing: Writing) -> Option<Vec<Habit>> {
    let path = format!("../../../shared/cases/personas/{name}.jsonl");
    let Ok(lines) = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
    else {
        println!("skipped: ../shared is absent");
        return None;
    };
    let rows = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let own = rows
        .filter(|row| row["origin"] == "own")
        .map(|row| row["text"].as_str().unwrap().to_owned());
    let rules = habits(&count(writing, own), writing);
    rules.iter().for_each(|rule| println!("{}", rule.statement));
    Some(rules)
}

#[test]
fn the_engineer_is_terse_and_lower_case() {
    let Some(rules) = persona("engineer", Writing::En) else { return };
    assert_eq!(statement(&rules, "en:case:initial"), "Start sentences in lowercase.");
    assert!(statement(&rules, "en:ending:bare").starts_with("Leave off"));
    assert!(statement(&rules, "en:words:shorthand").contains("“tbh”"));
}

#[test]
fn the_product_manager_is_chatty() {
    let Some(rules) = persona("pm", Writing::Zh) else { return };
    assert!(statement(&rules, "zh:words:rephrase").contains("「说白了」"));
    assert!(statement(&rules, "zh:words:final-soft").contains("「哈」"));
    assert!(statement(&rules, "zh:ending:bare").contains("不加标点"));
    assert!(statement(&rules, "zh:words:erhua").contains("「块儿」"));
    assert!(statement(&rules, "zh:mark:tilde").contains("～"));
}

#[test]
fn the_essayist_is_literary() {
    let Some(rules) = persona("formal", Writing::Zh) else { return };
    assert!(statement(&rules, "zh:mark:semicolon").starts_with("常用分号"));
    assert!(statement(&rules, "zh:words:literary").contains("「之」"));
}
