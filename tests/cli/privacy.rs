//! Requests for privacy, secrets and erasures, through the hooks of a host.

use std::fs::File;

use serde_json::json;

use crate::Home;
use crate::chat::Chat;
use crate::common::NOW;

const CONFIDENCE: &str = "My cousin Ottoline lost her job in the spring and still has not told her husband, \
    and I find that I cannot look him in the eye whenever the three of us have dinner together.";

impl Chat<'_> {
    fn answered(&self, prompt: &str, answer: &str) {
        self.prompt(prompt);
        self.append(&self.record(prompt));
        let message =
            json!({ "role": "assistant", "content": [{ "type": "text", "text": answer }] });
        self.append(&json!({ "type": "assistant", "uuid": answer, "sessionId": self.session, "timestamp": NOW, "message": message }));
        self.stop();
    }

    fn compact(&self) {
        self.fire("PreCompact", json!({}));
    }
}

#[test]
fn with_no_request_the_confidence_is_kept_by_each_layer_that_these_tests_use() {
    for layer in ["deep", "context"] {
        let home = Home::with(&[layer]);
        let chat = home.chat("claude-code", "a");
        chat.turn(CONFIDENCE);
        chat.compact();
        assert!(home.holds("Ottoline"), "{layer}");
    }
}

#[test]
fn a_request_holds_while_another_process_has_the_lock_and_the_user_is_told() {
    let home = Home::with(&["memory", "context", "deep"]);
    let chat = home.chat("claude-code", "a");
    let lock = File::open(home.store().join("lock")).unwrap();
    lock.lock().unwrap();
    let (_, notice) =
        chat.hear("UserPromptSubmit", json!({ "prompt": "keep this conversation off the record" }));
    assert!(notice.unwrap().contains("私密"));
    drop(lock);
    chat.turn(CONFIDENCE);
    chat.turn("remember that my dentist is Dr Marigold");
    chat.compact();
    assert!(!home.holds("Ottoline") && !home.holds("Marigold"));
}

#[test]
fn both_requests_hold_with_deep_style_alone() {
    for turns in [["这个对话不要记录", CONFIDENCE], [CONFIDENCE, "这个别记"]] {
        let home = Home::with(&["deep"]);
        turns.iter().for_each(|text| drop(home.chat("claude-code", "a").turn(text)));
        assert!(!home.holds("Ottoline"), "{turns:?}");
    }
}

#[test]
fn a_request_under_the_defaults_holds_for_a_layer_that_is_turned_on_later() {
    let home = Home::new();
    let chat = home.chat("claude-code", "a");
    ["这个对话不要记录", CONFIDENCE, "以后别用“抓手”这个词"]
        .iter()
        .for_each(|text| drop(chat.turn(text)));
    home.run("context on --yes").ok();
    chat.turn("what shall we cook");
    chat.compact();
    assert!(!home.holds("Ottoline") && !home.holds("抓手"));
}

#[test]
fn a_fork_keeps_out_what_it_inherits() {
    let home = Home::with(&["context", "deep"]);
    let (chat, fork) = (home.chat("claude-code", "a"), home.chat("claude-code", "b"));
    home.run("private on --session a").ok();
    chat.turn(CONFIDENCE);
    fork.append(&fork.record(CONFIDENCE));
    fork.turn("and what about the lentil soup");
    fork.compact();
    assert!(!home.holds("Ottoline") && home.holds("lentil"));
}

#[cfg(unix)]
#[test]
fn a_folder_is_private_by_whichever_path_it_is_reached() {
    let home = Home::with(&["context", "deep"]);
    home.write("real/file", "");
    std::os::unix::fs::symlink(home.0.path().join("real"), home.0.path().join("link")).unwrap();
    home.run("private on --workspace link").ok();
    let chat = home.chat("claude-code", "a").within("real");
    chat.turn(CONFIDENCE);
    chat.compact();
    assert!(!home.holds("Ottoline"));
}

#[test]
fn a_password_stays_masked_where_the_answer_repeats_it() {
    let home = Home::with(&["memory", "context", "deep"]);
    let chat = home.chat("claude-code", "a");
    chat.answered(
        "the wifi here is Fake-Teapot42, put it on a card",
        "Here is the card: Fake-Teapot42",
    );
    chat.compact();
    assert!(home.holds("Here is the card") && !home.holds("Teapot"));
}

#[test]
fn a_history_gives_nothing_of_a_message_that_was_taken_back_in_it() {
    let home = Home::with(&["deep"]);
    let chat = home.chat("claude-code", "a");
    [CONFIDENCE, "don't record that"].iter().for_each(|text| chat.append(&chat.record(text)));
    home.run("learn a.jsonl");
    assert!(!home.holds("Ottoline"));
}

#[test]
fn unlearning_a_source_takes_the_judgments_and_wishes_caught_in_it() {
    let home = Home::with(&["judgment"]);
    home.write(
        "a.jsonl",
        crate::lines(["我觉得这批货下个月肯定会延期".to_owned(), "以后都给我表格".to_owned()]),
    );
    home.run("learn a.jsonl").ok();
    assert!(home.holds("会延期") && home.holds("给我表格"));
    home.run("unlearn a.jsonl").ok();
    assert!(!home.holds("会延期") && !home.holds("给我表格"));
}

#[test]
fn forgetting_a_word_leaves_the_answers_that_only_share_it() {
    let home = Home::with(&["memory", "context"]);
    let chat = home.chat("claude-code", "a");
    chat.answered(
        "How do I back up Redis every night?",
        "Copy the dump of Redis to the walrus bucket.",
    );
    chat.compact();
    let id = home.json("memory add Redis")["id"].take();
    home.run(&format!("memory forget {}", id.as_str().unwrap())).ok();
    assert!(home.holds("Copy the dump of Redis to the walrus bucket."));
}
