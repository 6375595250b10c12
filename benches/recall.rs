//! Recall in a cold hook, as the notes grow.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use liltloom_benches::{empty_program, liltloom, message, race, run, target};
use serde_json::json;

const NOTE: &str = "对账脚本每周二凌晨跑，失败了找老周";
const PROMPT: &str = "对账脚本昨晚好像失败了，其实我也不太确定，这个方案要不要改一下，应该找谁看？";

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [off, small, large] =
        [0, 10_000, 100_000].map(|notes| folder.path().join(notes.to_string()));
    run(&mut liltloom(&off, &["add", "先给结论"]));
    fill(&small, 10_000);
    fill(&large, 100_000);

    let sessions = Cell::new(0);
    let is_recalled = |home: &Path| {
        let session = sessions.replace(sessions.get() + 1).to_string();
        let input = json!({ "hook_event_name": "UserPromptSubmit", "session_id": session, "prompt": PROMPT, "transcript_path": "chat.jsonl" });
        let mut hook = liltloom(home, &["hook", "claude-code"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        hook.stdin.take().unwrap().write_all(input.to_string().as_bytes()).unwrap();
        String::from_utf8(hook.wait_with_output().unwrap().stdout).unwrap().contains(NOTE)
    };
    let mut empty = empty_program(folder.path());
    let [empty, off, small, large] = race(
        "The prompt hook, with memory",
        41,
        5,
        [
            ("an empty program", &mut || run(&mut empty)),
            ("the layer off", &mut || assert!(!is_recalled(&off))),
            ("10,000 notes", &mut || assert!(is_recalled(&small))),
            ("100,000 notes", &mut || assert!(is_recalled(&large))),
        ],
    );
    target("off / an empty program", off, empty, 3.0);
    target("10,000 notes / the layer off", small, off, 10.0);
    target("100,000 notes / 10,000", large, small, 10.0);
}

/// One synced `memory/add` at a time, all in one scope, which is the worst case for a search.
fn fill(home: &Path, notes: u64) {
    run(&mut liltloom(home, &["memory", "on", "--yes"]));
    let input = home.with_extension("jsonl");
    let texts = (1..notes).map(message).chain([NOTE.to_owned()]);
    fs::write(
        &input,
        texts
            .map(|text| {
                json!({ "op": "memory/add", "params": { "text": text } }).to_string() + "\n"
            })
            .collect::<String>(),
    )
    .unwrap();
    let start = Instant::now();
    run(liltloom(home, &["rpc"]).stdin(File::open(&input).unwrap()));
    println!("adding {notes} notes: {:.2?} each", start.elapsed() / notes as u32);
}
