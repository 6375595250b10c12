//! Reading a generated history, beside serde_json parsing the same records into values.
//!
//! `cargo bench -p liltloom-hosts -- [MEGABYTES]`. Linux only: it reads CPU time and peak memory
//! from `/proc`.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;

use liltloom_hosts::read::{self, Options, Sink, Typed};
use serde_json::{Value, json};

const TYPED: &str = "我觉得这个方案还是太绕了，先把最常用的那条路走通，别的以后再说吧。";
const CODE: &str = "    let total = items.iter().map(|item| item.price(\"net\")).sum(); // 合计\n";
const PROSE: &str = "The quick brown fox jumps over the lazy dog. ";

fn main() {
    let megabytes = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1000_u64);
    println!("history                  filler  typed   read s  values s  ratio  peak MB");
    let forms: [(&str, bool, Turn); 3] = [
        ("Claude Code, JSON Lines", false, claude_code),
        ("Claude Code, one array", true, claude_code),
        ("ChatGPT, one array", true, chatgpt),
    ];
    for (name, is_array, turn) in forms {
        for (filler_name, filler) in [("code", CODE), ("prose", PROSE)] {
            let file = tempfile::NamedTempFile::new().unwrap();
            let turns = generate(file.path(), megabytes * 1_000_000, is_array, turn, filler);
            let mut typed = Count::default();
            let reading = cpu_seconds(|| {
                drop(read::file(file.path(), &Options::default(), None, &mut typed).unwrap())
            });
            assert_eq!(typed.messages, turns);
            let peak = peak_megabytes();
            let parsing = cpu_seconds(|| parse_into_values(file.path()));
            let (share, ratio) = (typed.bytes as f64 / megabytes as f64 / 1e4, reading / parsing);
            println!(
                "{name:24} {filler_name:6} {share:5.1}% {reading:8.2} {parsing:9.2} {ratio:6.2} {peak:8}"
            );
        }
    }
}

/// The records of one turn, from its number, its typed text and some untyped text.
type Turn = fn(u64, &str, &str) -> Vec<Value>;

fn claude_code(turn: u64, typed: &str, filler: &str) -> Vec<Value> {
    let record = |step: u64, role, content| {
        json!({"parentUuid": id(turn * 3 + step), "uuid": id(turn * 3 + step + 1), "isSidechain": false, "cwd": "/work",
            "sessionId": id(0), "version": "2.1.0", "timestamp": "2026-03-04T00:00:00.000Z", "type": role,
            "message": {"role": role, "content": content}})
    };
    vec![
        record(0, "user", json!(typed)),
        record(
            1,
            "assistant",
            json!([{"type": "text", "text": filler}, {"type": "tool_use", "name": "Read", "input": {"path": "a.rs"}}]),
        ),
        record(
            2,
            "user",
            json!([{"type": "tool_result", "tool_use_id": id(turn), "content": filler}]),
        ),
    ]
}

fn chatgpt(turn: u64, typed: &str, filler: &str) -> Vec<Value> {
    let messages = [("user", typed), ("tool", filler), ("assistant", filler)];
    let nodes = messages.into_iter().zip(turn * 3..).map(|((role, text), node)| {
        let message = json!({"id": id(node + 1), "author": {"role": role, "metadata": {}}, "create_time": 1772582400.5,
            "content": {"content_type": "text", "parts": [text]}, "status": "finished_successfully", "metadata": {}});
        (id(node + 1), json!({"parent": id(node), "children": [id(node + 2)], "message": message}))
    });
    vec![
        json!({"id": id(turn), "current_node": id(turn * 3 + 3), "mapping": nodes.collect::<Value>()}),
    ]
}

fn id(number: u64) -> String {
    format!("00000000-0000-4000-8000-{number:012x}")
}

/// An array has one record a line too, so that the peer can take its fastest way through both.
fn generate(path: &Path, bytes: u64, is_array: bool, turn: Turn, filler: &str) -> u64 {
    let mut file = BufWriter::new(File::create(path).unwrap());
    let filler = filler.repeat(2000 / filler.len());
    let (mut written, mut turns, mut before) = (0, 0, if is_array { "[" } else { "" });
    while written < bytes {
        for record in turn(turns, &format!("{TYPED}{turns}"), &filler) {
            let line = format!("{before}{record}\n");
            file.write_all(line.as_bytes()).unwrap();
            written += line.len() as u64;
            before = if is_array { "," } else { "" };
        }
        turns += 1;
    }
    file.write_all(if is_array { b"]" } else { b"" }).unwrap();
    turns
}

fn parse_into_values(path: &Path) {
    let (mut file, mut line) =
        (BufReader::with_capacity(128 << 10, File::open(path).unwrap()), Vec::new());
    while file.read_until(b'\n', &mut line).unwrap() > 1 {
        let start = usize::from(line[0] != b'{');
        black_box(serde_json::from_slice::<Value>(&line[start..]).unwrap());
        line.clear();
    }
}

#[derive(Default)]
struct Count {
    messages: u64,
    bytes: usize,
}

impl Sink for Count {
    fn message(&mut self, typed: Typed) -> ControlFlow<()> {
        self.messages += 1;
        self.bytes += typed.text.len();
        ControlFlow::Continue(())
    }

    fn advance(&mut self, _: u64) {}
}

fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let now = || {
        let statistics = fs::read_to_string("/proc/thread-self/schedstat").unwrap();
        statistics.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9
    };
    let start = now();
    work();
    now() - start
}

fn peak_megabytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let kibibytes = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    kibibytes.parse::<u64>().unwrap() * 1024 / 1_000_000
}
