//! Hooks from start to exit, after 100,000 messages and beside a long transcript.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use chrono::{TimeDelta, Utc};
use liltloom_benches::{empty_program, learned, liltloom, message, race, run, target};
use serde_json::{Value, json};

const HOOK: [&str; 2] = ["hook", "claude-code"];
const REQUEST: &str = "按我的风格写一条通知";
const TRANSCRIPT_BYTES: u64 = 500_000_000;

struct Chat {
    home: PathBuf,
    transcript: PathBuf,
    turns: Cell<u64>,
}

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let home = learned(folder.path(), 100_000);
    let chat = Chat { home, transcript: folder.path().join("chat.jsonl"), turns: Cell::new(0) };
    while chat.add_turn() < TRANSCRIPT_BYTES {}
    File::open(&chat.transcript).unwrap().sync_all().unwrap();
    let hook = || liltloom(&chat.home, &HOOK);
    let began = Instant::now();
    chat.fire(hook(), "Stop", "one", "");
    let joining = began.elapsed();

    let aged = after_a_year(folder.path());
    let (messages, turns) = (chat.learned(), chat.turns.get());
    let mut empty = empty_program(folder.path());
    let [empty, ordinary, asking, later, ending] = race(
        "Hooks",
        101,
        10,
        [
            ("an empty program", &mut || run(&mut empty)),
            ("prompt", &mut || assert!(!chat.prompt(hook(), "two", &message(7)))),
            ("prompt, with a packet", &mut || assert!(chat.prompt(hook(), "three", REQUEST))),
            ("prompt, after a year", &mut || {
                assert!(!aged.prompt(liltloom(&aged.home, &HOOK), "two", &message(7)))
            }),
            ("turn end", &mut || chat.end_turn(hook())),
        ],
    );
    assert!(chat.learned() - messages > (chat.turns.get() - turns) * 9 / 10);
    assert!(!chat.home.join("cache/hook-failures.log").exists());
    target("prompt / an empty program", ordinary, empty, 3.0);
    target("the same with a packet", asking, empty, 3.0);
    target("the same after a year of turns", later, empty, 3.0);
    target("turn end / prompt", ending, ordinary, 5.0);
    let ratio = joining.div_duration_f64(empty);
    println!("  the one turn end that joins a transcript midway: {joining:.1?}, {ratio:.1}x");
    peak_memory(&chat);
    behind_a_held_lock(&chat);
}

/// Three conversations of ten turns on each day, through the hooks. One turn a day asks for the style.
fn after_a_year(folder: &Path) -> Chat {
    let mut chat =
        Chat { home: folder.join("year"), transcript: PathBuf::new(), turns: Cell::new(0) };
    for nth in 0..365 * 3 {
        let (session, now) =
            (format!("day-{nth}"), Utc::now() - TimeDelta::hours(8 * (365 * 3 - nth)));
        chat.transcript = folder.join(&session).with_extension("jsonl");
        let hook = || {
            let mut hook = liltloom(&chat.home, &HOOK);
            hook.env("LILTLOOM_NOW", now.to_rfc3339());
            hook
        };
        for turn in 0..10 {
            let text = message(200_000 + chat.turns.get());
            chat.prompt(hook(), &session, if nth % 3 == 0 && turn == 9 { REQUEST } else { &text });
            chat.add_turn();
            chat.fire(hook(), "Stop", &session, "");
        }
        fs::remove_file(&chat.transcript).unwrap();
    }
    assert!(chat.learned() > 9_000);
    chat
}

fn peak_memory(chat: &Chat) {
    if Command::new("time").arg("--version").output().is_err() {
        return println!("  peak memory is not measured: GNU time is absent");
    }
    let report = chat.home.with_file_name("peaks");
    let timed = || {
        let mut time = Command::new("time");
        time.args(["-f", "%M", "-ao"]).arg(&report).env("LILTLOOM_HOME", &chat.home);
        time.arg(liltloom(&chat.home, &[]).get_program()).args(HOOK);
        time
    };
    // Enough turns for the journal to be compacted among them.
    for _ in 0..2000 {
        chat.prompt(timed(), "one", REQUEST);
        chat.end_turn(timed());
    }
    let peaks = fs::read_to_string(&report).unwrap();
    let peak = peaks.lines().map(|kibibytes| kibibytes.parse::<f64>().unwrap()).fold(0.0, f64::max);
    println!("  the highest peak of memory in 4,000 hooks: {:.1} MB, against 20", peak * 1024e-6);
}

fn behind_a_held_lock(chat: &Chat) {
    let lock = File::open(chat.home.join("lock")).unwrap();
    lock.lock().unwrap();
    let hook = || liltloom(&chat.home, &HOOK);
    race(
        "While another process holds the lock, against 300 ms",
        11,
        1,
        [
            ("prompt", &mut || assert!(!chat.prompt(hook(), "two", &message(7)))),
            ("prompt, with a packet", &mut || assert!(chat.prompt(hook(), "four", REQUEST))),
            ("turn end", &mut || chat.end_turn(hook())),
        ],
    );
}

impl Chat {
    /// A typed message, an answer and 20 KB from a tool. Gives the transcript's size.
    fn add_turn(&self) -> u64 {
        let nth = self.turns.replace(self.turns.get() + 1);
        let record = |role: &str, content: Value| {
            let message = json!({ "role": role, "content": content });
            json!({ "type": role, "sessionId": "one", "message": message }).to_string() + "\n"
        };
        let output = "let total = items.len();\n".repeat(800);
        let records = [
            record("user", message(200_000 + nth).into()),
            record("assistant", json!([{ "type": "text", "text": message(nth).repeat(10) }])),
            record("user", json!([{ "type": "tool_result", "content": output }])),
        ];
        let mut file = File::options().append(true).create(true).open(&self.transcript).unwrap();
        file.write_all(records.concat().as_bytes()).unwrap();
        file.metadata().unwrap().len()
    }

    /// Whether it was given a packet.
    fn prompt(&self, hook: Command, session: &str, text: &str) -> bool {
        self.fire(hook, "UserPromptSubmit", session, text).contains("<liltloom-style>")
    }

    /// The time includes writing the turn.
    fn end_turn(&self, hook: Command) {
        self.add_turn();
        self.fire(hook, "Stop", "one", "");
    }

    fn fire(&self, mut hook: Command, event: &str, session: &str, prompt: &str) -> String {
        let input = json!({
            "hook_event_name": event, "session_id": session, "prompt": prompt,
            "transcript_path": self.transcript, "cwd": self.transcript.parent(),
        });
        let mut child = hook.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.to_string().as_bytes()).unwrap();
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
    }

    fn learned(&self) -> u64 {
        let status = liltloom(&self.home, &["status", "--json"]).stdout(Stdio::piped()).output();
        let status: Value = serde_json::from_slice(&status.unwrap().stdout).unwrap();
        status["observedMessages"].as_u64().unwrap()
    }
}
