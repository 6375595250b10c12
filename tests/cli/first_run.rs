//! `liltloom` with no command.

use crate::chat::{Given, REQUEST};
use crate::common::chatty;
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
        assert!(
            said.contains("<liltloom-style>") && said.contains("按我的风格写一条请假消息"),
            "{said}"
        );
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
