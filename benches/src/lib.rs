//! Times contenders in interleaved rounds, so that a noisy machine slows them all alike.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Whether the command line asks for this group: `cargo bench -- append` runs only those so named.
pub fn is_selected(group: &str) -> bool {
    let mut filters = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).peekable();
    filters.peek().is_none() || filters.any(|filter| group.contains(&filter))
}

/// Runs each contender `calls` times per round, after one untimed round, and prints its median
/// time per call and the ratio to the first contender's.
pub fn race<const N: usize>(
    title: &str,
    rounds: usize,
    calls: u32,
    mut contenders: [(&str, &mut dyn FnMut()); N],
) -> [Duration; N] {
    let mut samples = [const { Vec::new() }; N];
    for round in 0..=rounds {
        // Each takes its turn at going first.
        for index in (0..N).map(|turn| (turn + round) % N) {
            let start = Instant::now();
            (0..calls).for_each(|_| (contenders[index].1)());
            samples[index].extend((round > 0).then(|| start.elapsed() / calls));
        }
    }
    samples.iter_mut().for_each(|times| times.sort());
    let medians = samples.each_ref().map(|times| times[rounds / 2]);
    println!("\n{title}: median of {rounds} rounds of {calls}, and quartiles");
    for (((name, _), times), median) in contenders.iter().zip(&samples).zip(medians) {
        let (low, high) = (times[rounds / 4], times[rounds * 3 / 4]);
        let ratio = median.div_duration_f64(medians[0]);
        println!("  {name:<24}{median:>10.1?}{ratio:>8.2}x  ({low:.1?} to {high:.1?})");
    }
    medians
}

/// Prints whether `ours` takes at most `limit` times as long as `theirs`.
pub fn target(label: &str, ours: Duration, theirs: Duration, limit: f64) {
    let ratio = ours.div_duration_f64(theirs);
    let verdict = if ratio <= limit { "met" } else { "MISSED" };
    println!("  {verdict}: {label} is {ratio:.2}, against at most {limit}");
}

/// The release binary, which `cargo build --release` must have built, on the store in `home`.
pub fn liltloom(home: &Path, arguments: &[&str]) -> Command {
    let bench = std::env::current_exe().expect("a running program has a path");
    let binary = bench.with_file_name("../liltloom");
    assert!(binary.exists(), "run `cargo build --release` first");
    let mut command = Command::new(binary);
    command.env("LILTLOOM_HOME", home).args(arguments).stdout(Stdio::null());
    command
}

/// An empty Rust program, built in `folder`: the least that starting a process can cost.
pub fn empty_program(folder: &Path) -> Command {
    let (source, program) = (folder.join("empty.rs"), folder.join("empty"));
    fs::write(&source, "fn main() {}").unwrap();
    run(Command::new("rustc").args(["-O", "-Cstrip=symbols", "-o"]).args([&program, &source]));
    Command::new(program)
}

pub fn run(command: &mut Command) {
    assert!(command.status().expect("the binary starts").success(), "{command:?}");
}

/// A store of so many messages. Most are learned in bulk, and the last 2,000 one at a time, as a
/// host delivers them.
pub fn learned(folder: &Path, messages: u64) -> PathBuf {
    let (home, input) = (folder.join(messages.to_string()), folder.join("input.jsonl"));
    let line = |value: serde_json::Value| value.to_string() + "\n";
    let bulk = (0..messages - 2000).map(|nth| line(json!({ "text": message(nth) })));
    fs::write(&input, bulk.collect::<String>()).unwrap();
    run(liltloom(&home, &["learn"]).arg(&input));
    let observe =
        |nth| line(json!({ "op": "message/observe", "params": { "text": message(nth) } }));
    fs::write(&input, (messages - 2000..messages).map(observe).collect::<String>()).unwrap();
    run(liltloom(&home, &["rpc"]).stdin(fs::File::open(&input).unwrap()));
    home
}

/// A chat message, different for every number, that draws on some hundreds of counted words.
pub fn message(number: u64) -> String {
    const LISTED: &str = include_str!("../../crates/liltloom-voice/data/zh-words.txt");
    const STOPS: [&str; 8] = ["，", "，", "，", "。", "！", "？", "……", "～"];
    static WORDS: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| {
        LISTED
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_whitespace)
            .collect()
    });
    let mut state = number;
    let mut below = |end: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % end
    };
    let mut text = format!("第{number}件事");
    for _ in 0..2 + below(4) {
        for _ in 0..3 {
            // Early words come more often, as in real text.
            let end = 1 + below(WORDS.len());
            text.extend([WORDS[below(end)], ["方案", "看", "", "改"][below(4)]]);
        }
        text += STOPS[below(STOPS.len())];
    }
    text
}

/// Learns a file of so many turns into an empty store. Gives the peak of its memory, in megabytes.
pub fn learn(history: &Path, turns: u64) -> u64 {
    let home = tempfile::tempdir_in(history.parent().unwrap()).unwrap();
    let mut command = liltloom(home.path(), &["learn", "--json"]);
    let (mut child, mut peak) = (command.arg(history).stdout(Stdio::piped()).spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        peak = peak_megabytes(child.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        report["read"] == turns && report["learned"].as_u64() > Some(turns * 9 / 10),
        "{report}"
    );
    peak
}

fn peak_megabytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: u64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024 / 1_000_000)
}
