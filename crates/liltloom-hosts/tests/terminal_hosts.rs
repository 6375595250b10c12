//! Claude Code, Codex, Gemini CLI and DSH: only typed words count.

mod common;

use common::{assert_says, claude, lines, put, read, skipped, texts, with, zstd};
use liltloom_hosts::read::{self, Format, Options};
use serde_json::{Value, json};

#[test]
fn claude_code_keeps_typed_words_with_their_date_and_folder() {
    let queued = |prompt, mode| json!({"type": "attachment", "attachment": {"type": "queued_command", "commandMode": mode, "prompt": prompt}});
    let first = with(
        claude("先看日志"),
        json!({"uuid": "u1", "promptSource": "typed", "origin": {"kind": "human"}}),
    );
    let (typed, report) = read(
        "a.jsonl",
        lines(&[
            first.clone(),
            with(first, json!({"sessionId": "fork"})),
            claude(
                json!([{"type": "tool_result", "content": "输出"}, {"type": "text", "text": "附言"}]),
            ),
            claude(
                json!([{"type": "text", "text": "<ide_selection>选中</ide_selection>"}, {"type": "image"}, {"type": "text", "text": "改这里"}]),
            ),
            claude(
                "看看<pasted_content id=\"7\">甲</pasted_content>乙</pasted_content id=\"7\">对不对",
            ),
            claude("<command-args>别太长</command-args>\n<command-name>/post</command-name>"),
            claude("<command-name>/clear</command-name><command-args></command-args>"),
            claude("什么是 <system-reminder> 标签"),
            claude("<system-reminder>没写完"),
            queued("顺便改标题", "prompt"),
            queued("ls", "bash"),
            json!({"type": "attachment", "attachment": {"type": "hook_additional_context", "content": ["风格"]}}),
            with(claude("展开的命令"), json!({"isMeta": true})),
            with(claude("子任务"), json!({"isSidechain": true})),
            with(claude("脚本"), json!({"entrypoint": "sdk-cli"})),
            with(claude("定时"), json!({"promptSource": "system"})),
            with(claude("同伴"), json!({"origin": {"kind": "peer"}})),
            json!({"type": "hologram", "message": 3}),
        ]),
    );
    assert_eq!(
        texts(&typed),
        [
            "先看日志",
            "改这里",
            "看看对不对",
            "别太长",
            "什么是 <system-reminder> 标签",
            "顺便改标题"
        ]
    );
    assert_eq!(
        (typed[0].at.unwrap().timestamp(), typed[0].workspace.as_deref()),
        (1772582400, Some("/work"))
    );
    assert_eq!(
        skipped(&report),
        [
            ("tool", 1),
            ("injected", 5),
            ("subagent", 1),
            ("scripted", 1),
            ("command", 2),
            ("repeat", 1),
            ("unknown", 1)
        ]
    );
}

#[test]
fn claude_code_prompt_history_drops_commands_and_pastes() {
    let prompts = ["[Pasted text #1 +47 lines] 哪里错了", "/model", "/post 写短点", "!ls", "/etc/hosts 是什么", "[Image #1]"]
        .map(|display| json!({"display": display, "pastedContents": {}, "timestamp": 1772582400000u64, "project": "/work"}));
    let (typed, report) = read("history.jsonl", lines(&prompts));
    assert_eq!(
        (texts(&typed), report.format),
        (vec!["哪里错了", "写短点", "/etc/hosts 是什么"], Format::ClaudeCodePrompts)
    );
    assert_eq!(
        (typed[0].at.unwrap().timestamp(), typed[0].workspace.as_deref()),
        (1772582400, Some("/work"))
    );
}

fn codex(kind: &str, payload: Value) -> Value {
    json!({"timestamp": "2026-03-04T00:00:00Z", "type": kind, "payload": payload})
}

fn codex_input(text: &str) -> Value {
    codex(
        "response_item",
        json!({"type": "message", "role": "user", "content": [{"type": "input_text", "text": text}]}),
    )
}

fn codex_turn(turn: &str, text: &str) -> String {
    let item = json!({"type": "UserMessage", "content": [{"type": "text", "text": text}]});
    lines(&[
        codex("event_msg", json!({"type": "task_started", "turn_id": turn})),
        codex_input(text),
        codex("event_msg", json!({"type": "item_completed", "turn_id": turn, "item": item})),
        codex("event_msg", json!({"type": "user_message", "message": text})),
    ])
}

fn codex_header(source: Value) -> String {
    lines(&[codex("session_meta", json!({"cwd": "/work", "source": source}))])
}

#[test]
fn codex_counts_a_prompt_once_for_each_send() {
    let editor = "# Context from my IDE setup:\n\n## My request for Codex:\n再来\n";
    let rollout =
        codex_header(json!("cli")) + &codex_turn("t1", "再来") + &codex_turn("t2", editor);
    for bytes in [rollout.clone().into_bytes(), zstd(&rollout)] {
        let (typed, _) = read("rollout.jsonl.zst", bytes);
        assert_eq!(texts(&typed), ["再来", "再来"]);
        assert_eq!(
            (typed[1].id.as_deref(), typed[1].workspace.as_deref()),
            (Some("t2/1"), Some("/work"))
        );
    }
}

#[test]
fn codex_model_input_counts_only_without_events() {
    let inputs =
        ["# AGENTS.md instructions", "<environment_context>…", "改个名字"].map(codex_input);
    let rollout = codex_header(json!("vscode")) + &lines(&inputs);
    assert_eq!(texts(&read("-", &rollout).0), ["改个名字"]);
    assert_eq!(texts(&read("-", rollout + &codex_turn("t1", "跑测试")).0), ["跑测试"]);
    let oldest = [
        json!({"id": "s", "timestamp": "2025-05-01T00:00:00Z", "instructions": null}),
        inputs[2]["payload"].clone(),
    ];
    assert_eq!(texts(&read("-", lines(&oldest)).0), ["改个名字"]);
}

#[test]
fn codex_without_typed_words_says_why() {
    let turn = codex_turn("t1", "跑测试");
    for (rollout, cause) in [
        (codex_header(json!("exec")) + &turn, "scripted"),
        (
            codex_header(json!({"subagent": "review"})) + &codex_header(json!("cli")) + &turn,
            "subagent",
        ),
        (
            turn.replace("event_msg", "event").replace("response_item", "response"),
            "unknown records",
        ),
    ] {
        let (typed, report) = read("-", rollout);
        assert_eq!(typed, []);
        assert_says(&report.warning.unwrap().to_string(), &["codex", cause]);
    }
}

#[test]
fn codex_prompt_history_takes_its_folder_from_the_rollout() {
    let root = tempfile::tempdir().unwrap();
    put(
        root.path(),
        "sessions/2026/03/04/rollout-2026-03-04T00-00-00-s1.jsonl.zst",
        zstd(&codex_header(json!("cli"))),
    );
    let prompts = ["s1", "s2"]
        .map(|session| json!({"session_id": session, "ts": 1772582400, "text": "跑测试"}));
    let mut typed = Vec::new();
    read::file(
        &put(root.path(), "history.jsonl", lines(&prompts)),
        &Options::default(),
        None,
        &mut typed,
    )
    .unwrap();
    assert_eq!(
        [typed[0].workspace.as_deref(), typed[1].workspace.as_deref()],
        [Some("/work"), None]
    );
}

#[test]
fn gemini_takes_the_union_of_typed_messages() {
    let user = |id, content: Value| json!({"id": id, "timestamp": "2026-03-04T00:00:00Z", "type": "user", "content": content});
    let hooked =
        user("1", json!([{"text": "写封信"}, {"text": "<hook_context>风格</hook_context>"}]));
    let header = json!({"sessionId": "s", "projectHash": "h", "kind": "main"});
    let session = lines(&[
        header,
        hooked.clone(),
        json!({"$rewindTo": "1"}),
        with(user("2", json!("展开后的内容")), json!({"displayContent": [{"text": "看 @a.md"}]})),
        user(
            "3",
            json!([{"text": "看 @b.md"}, {"text": "\n--- Content from referenced files ---"}, {"text": "文件"}]),
        ),
        user("4", json!([{"functionResponse": {"name": "ls"}}])),
        user("5", json!("Please continue.")),
        user("6", json!("摘要 <state_snapshot>…</state_snapshot>")),
        json!({"$set": {"messages": [hooked, user("7", json!("<session_context>…")), user("8", json!("再短点"))]}}),
    ]);
    let root = tempfile::tempdir().unwrap();
    put(root.path(), ".project_root", "/work\n");
    let mut typed = Vec::new();
    read::file(
        &put(root.path(), "chats/session-1.jsonl", &session),
        &Options::default(),
        None,
        &mut typed,
    )
    .unwrap();
    assert_eq!(texts(&typed), ["写封信", "看 @a.md", "看 @b.md", "再短点"]);
    assert_eq!(typed[0].workspace.as_deref(), Some("/work"));
    assert_eq!(read("-", session.replace("main", "subagent")).0, []);
}

#[test]
fn gemini_input_log_drops_commands() {
    let log = ["/quit", "写封信"]
        .map(|text| json!({"sessionId": "s", "messageId": 0, "type": "user", "message": text}));
    assert_eq!(texts(&read("logs.json", format!("{:#}", json!(log))).0), ["写封信"]);
}

fn dsh(header: Value) -> Vec<String> {
    let event = |seq, kind, text| {
        json!({"type": "user/message", "seq": seq, "time": 1772582400000u64,
        "data": {"source": {"kind": kind}, "content": [{"type": "text", "text": text}]}})
    };
    let header = with(json!({"type": "session", "createdAt": 1, "cwd": "/work"}), header);
    [header, event(0, "user", "第一句"), event(1, "plugin", "风格"), event(2, "user", "第二句")]
        .map(|line| lines(&[line]))
        .into()
}

#[test]
fn dsh_skips_plugins_subagents_and_a_forks_inheritance() {
    assert_eq!(texts(&read("-", dsh(json!({})).concat()).0), ["第一句", "第二句"]);
    assert_eq!(texts(&read("-", dsh(json!({"seedLength": 2})).concat()).0), ["第二句"]);
    assert_eq!(read("-", dsh(json!({"origin": "subagent"})).concat()).0, []);
}

#[test]
fn dsh_frames_are_read_up_to_any_cut() {
    let frames: Vec<Vec<u8>> = dsh(json!({})).iter().map(|line| zstd(line)).collect();
    let log = frames.concat();
    assert_eq!(texts(&read("session.jsonl.zstd", &log).0), ["第一句", "第二句"]);
    for cut in log.len() - frames[3].len() + 1..log.len() {
        let (typed, report) = read("-", &log[..cut]);
        assert_eq!(
            (typed[0].text.as_str(), report.warning.is_none()),
            ("第一句", true),
            "cut at {cut}"
        );
        assert!(skipped(&report).contains(&("damaged", 1)), "cut at {cut}");
    }
}
