//! Chat assistants' answers with their Markdown, read from clones of public repositories.

use std::path::Path;
use std::process::Command;

use liltloom_text::script::{Writing, writing_of};
use serde_json::Value;

const ALPACA_MODELS: [&str; 5] = [
    "gpt-4o-2024-05-13",
    "claude-3-5-sonnet-20240620",
    "gemini-pro",
    "Meta-Llama-3.1-70B-Instruct-Turbo",
    "Qwen2-72B-Instruct",
];
const MOST_PER_MODEL: usize = 150;

/// Each answer beside the name of its model.
pub(crate) fn read(clones: &Path, writing: Writing) -> Vec<(&'static str, String)> {
    let show = |clone: &str, object: &str| -> Vec<Value> {
        let git =
            Command::new("git").arg("-C").arg(clones.join(clone)).args(["show", object]).output();
        let bytes = git.expect("git runs").stdout;
        assert!(!bytes.is_empty(), "{clone} has no {object}");
        serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect()
    };
    let mut models: Vec<(&str, Vec<Value>)> = Vec::new();
    for (index, model) in ALPACA_MODELS.into_iter().enumerate() {
        let file = show("alpaca_eval", &format!("cd543a149df8:results/{model}/model_outputs.json"));
        // Each model answers different questions, so that no subject crosses the folds.
        let rows = items(&file[0]).skip(index).step_by(ALPACA_MODELS.len());
        models.push((model, rows.map(|row| row["output"].clone()).collect()));
    }
    let rows = show("LLMZoo", "cf70d9cd7a34:llmzoo/eval/answers/answer_gpt35.jsonl");
    models.push(("gpt-3.5", rows.iter().map(|row| row["text"].clone()).collect()));
    let rows =
        show("MiniMA", "4842dc053c69:mt_bench_zh/data/mt_bench_zh/reference_answer/gpt-4.jsonl");
    models.push((
        "gpt-4",
        rows.iter().flat_map(|row| items(&row["choices"][0]["turns"])).cloned().collect(),
    ));

    let shortest = if writing == Writing::Zh { 120 } else { 350 };
    let fits =
        |text: &String| writing_of(text) == Some(writing) && text.chars().count() >= shortest;
    let texts = |(model, answers): (&'static str, Vec<Value>)| {
        let prose = answers.into_iter().filter_map(|answer| answer.as_str().map(without_code));
        prose.filter(fits).take(MOST_PER_MODEL).map(move |text| (model, text))
    };
    models.into_iter().flat_map(texts).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn without_code(answer: &str) -> String {
    answer.split("```").step_by(2).collect::<String>().trim().to_owned()
}
