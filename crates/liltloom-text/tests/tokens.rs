//! Our count against the tokenizer that it stands in for.

use std::fs;
use std::path::Path;

use liltloom_text::tokens::count;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn o200k(text: &str) -> usize {
    tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len()
}

#[test]
fn every_script_counts_exactly() {
    for text in [
        "",
        "句子偏短，常用“其实”开头；几乎不用感叹号（每百句不到 1 次）。",
        "颱風過後，巷口那間麵店又開了。𠮷野家、龘、〇",
        "I'd say they're RIGHT, but O'Neil'S parseHTTPResponse isn't. It'ſ odd.",
        "雨が止んだら、コーヒーを買いに行きましょう。",
        "비가 그치면 커피를 사러 갑시다.",
        "Когда дождь кончится, пойдём за кофе. Όταν σταματήσει η βροχή.",
        "عِنْدَمَا يتوقف المطر ١٢٣٤ כשהגשם ייפסק",
        "बारिश रुकने पर चलेंगे। மழை நின்றதும் ฝนหยุดแล้วไปกัน ཆར་པ་ ዝናብ",
        "Tạnh mưa rồi đi cà phê nhé. ǅep e\u{301} \u{301}AB",
        "👨‍👩‍👧 🇨🇳 ❤️ (╯°□°)╯︵ ┻━┻",
        "fn main() {\r\n\tlet x = 1234567.89;  // ok\n}\n\n/ \u{A0}\u{3000} end   ",
        "<|endoftext|>",
    ] {
        assert_eq!(count(text), o200k(text), "{text}");
    }
}

#[test]
fn long_unbroken_runs_count_exactly() {
    for unit in ["山重水复疑无路", "a", "Z", " ", "\n", "=", "😂"] {
        let text: String = unit.chars().cycle().take(50_000).collect();
        assert_eq!(count(&text), o200k(&text), "{unit:?}");
    }
}

#[test]
fn the_shared_corpora_count_exactly() {
    let corpora = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpora");
    let Ok(files) = fs::read_dir(corpora) else {
        return eprintln!("skipped: no ../shared beside the workspace");
    };
    for path in files.map(|file| file.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            // A sample, because the reference is slow in a debug build.
            for line in fs::read_to_string(&path).unwrap().lines().step_by(20) {
                let record: serde_json::Value = serde_json::from_str(line).unwrap();
                let text = record["text"].as_str().unwrap();
                assert_eq!(count(text), o200k(text), "{text}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(200),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_counts_exactly(text in any::<String>()) {
        prop_assert_eq!(count(&text), o200k(&text));
    }

    #[test]
    fn class_boundaries_count_exactly(text in "[aestlSTLǅʰ的是\u{301}1٣' \t\r\n\u{A0}/.，]{0,24}") {
        prop_assert_eq!(count(&text), o200k(&text));
    }
}
