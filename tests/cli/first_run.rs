//! `liltloom` with no command.

use crate::chat::{Given, REQUEST};
use crate::common::{bookish, chatty};
use crate::{BINARY, Home, lines, program};

fn answering(home: &Home, answers: &str) -> program::Ran {
    program::run(&mut program::command(BINARY, home.0.path()), answers)
}

#[test]
fn a_few_answers_lead_to_a_packet_in_a_connected_host() {
    for (keeps, is_deep) in [("y", true), ("n", false)] {
        let home = Home::new();
        home.write("我的 文字/chat.jsonl", lines((0..30).map(chatty)));
        let said =
            answering(&home, &format!("nowhere\n'我的 文字'\n{keeps}\nnotepad\nClaude Code\ny\n"))
                .ok();
        assert!(said.contains("<liltloom-style>") && said.contains("试着说：按我的风格"), "{said}");
        assert_eq!(home.json("status")["settings"]["deepStyleEnabled"], is_deep);
        assert!(home.read(".claude/settings.json").contains("claude-code"));
        assert_eq!(home.chat("claude-code", "one").given(REQUEST), Given::Packet);
        assert!(!answering(&home, "").ok().contains("1/3"));
    }
}

#[test]
fn leaving_at_once_changes_nothing() {
    let home = Home::new();
    assert!(answering(&home, "").ok().contains("liltloom try"));
    assert!(crate::common::files(home.0.path()).is_empty());
}

#[test]
fn the_sentence_to_try_gets_the_writing_that_was_learned() {
    let home = Home::new();
    (0..12).for_each(|nth| home.write(&format!("posts/{nth}.md"), post(nth)));
    let said = answering(&home, "posts\ny\n\n").ok();
    let request = said.trim_end().rsplit("再说：").next().unwrap();
    let packet = home.chat("claude-code", "one").turn(request).unwrap();
    assert!(packet.contains("分号"), "{request}: {packet}");

    // A kind of text of which nothing is known takes excerpts from the posts.
    let excerpts = home.json("exemplars");
    let packet = home.chat("claude-code", "two").turn("按我的风格写一封请假邮件").unwrap();
    let is_quoted = |it: &serde_json::Value| {
        packet.contains(it["text"].as_str().unwrap().lines().next().unwrap())
    };
    assert!(excerpts.as_array().unwrap().iter().any(is_quoted), "{packet}");
}

fn post(nth: usize) -> String {
    Vec::from_iter((0..6).map(|at| bookish(6 * nth + at) + &bookish(nth + 100 * at))).join("\n\n")
}
