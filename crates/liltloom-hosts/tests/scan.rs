//! Finding histories under a made-up home.

mod common;

use std::ffi::OsString;
use std::path::Path;

use common::put;
use liltloom_hosts::{read, scan};

const HISTORIES: [&str; 9] = [
    ".claude/projects/-work/s.jsonl",
    ".claude/history.jsonl",
    ".codex/archived_sessions/rollout-a.jsonl.zst",
    ".codex/sessions/2026/03/04/rollout-b.jsonl",
    ".codex/history.jsonl",
    ".gemini/tmp/work/chats/session-a.json",
    ".gemini/tmp/work/chats/session-b.jsonl",
    ".gemini/tmp/work/logs.json",
    ".dsh/sessions/--work--/s/session.jsonl.zstd",
];
const OTHERS: [&str; 5] = [
    ".claude/projects/-work/s/subagents/agent-a.jsonl",
    ".claude/projects/-work/memory/MEMORY.md",
    ".claude/plans/plan.md",
    ".codex/config.toml",
    ".gemini/tmp/work/chats/s/sub.jsonl",
];

fn home() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    HISTORIES.iter().chain(&OTHERS).for_each(|name| drop(put(home.path(), name, "{}")));
    home
}

fn assert_finds_all(found: Vec<scan::Found>, under: &Path) {
    assert_eq!(
        found.iter().map(|found| found.host).collect::<Vec<_>>(),
        ["claude-code", "codex", "gemini", "dsh"]
    );
    let files: Vec<_> = found.into_iter().flat_map(|found| found.files).collect();
    assert_eq!(files, HISTORIES.map(|name| (under.join(name), 2)));
}

#[test]
fn each_host_is_found_in_its_usual_place() {
    let home = home();
    assert_finds_all(scan::find(home.path(), &|_| Some(OsString::new())), home.path());
}

#[test]
fn relocation_variables_are_honoured() {
    let (empty, moved) = (tempfile::tempdir().unwrap(), home());
    assert_eq!(scan::find(empty.path(), &|_| None), []);
    let variable = |name: &str| {
        let known = [
            ("CLAUDE_CONFIG_DIR", ".claude"),
            ("CODEX_HOME", ".codex"),
            ("GEMINI_CLI_HOME", ""),
            ("DSH_HOME", ".dsh"),
        ];
        known
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, folder)| moved.path().join(folder).into())
    };
    assert_finds_all(scan::find(empty.path(), &variable), moved.path());
}

#[test]
fn learning_a_hosts_folder_takes_no_notes_of_a_model() {
    let home = home();
    for (folder, count) in [(".claude", 2), (".claude/projects", 1)] {
        let expected: Vec<_> =
            HISTORIES[..count].iter().map(|name| (home.path().join(name), 2)).collect();
        assert_eq!(read::files(&home.path().join(folder)).unwrap().files, expected);
    }
}
