//! Learning many messages beside a plain pass over their graphemes, and a packet from many rules.

use std::fs;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use liltloom_benches::{learn, liltloom, message, race, run, target};
use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

const MESSAGES: u64 = 100_000;
/// A hundredth of what the original takes.
const PACKET_AIM: Duration = Duration::from_millis(90);

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    learning(folder.path());
    packet(folder.path());
}

fn learning(folder: &Path) {
    let long = |nth: u64| -> String {
        let parts = (nth * 100..).flat_map(|part| Vec::from_iter(message(part).chars()));
        parts.take(200).collect()
    };
    let texts = Vec::from_iter((0..MESSAGES).map(long));
    let [few, many] = [MESSAGES / 10, MESSAGES].map(|count| {
        let lines = texts[..count as usize].iter().map(|it| format!("{}\n", json!({ "text": it })));
        let path = folder.join(format!("{count}.jsonl"));
        fs::write(&path, lines.collect::<String>()).unwrap();
        path
    });
    let mut peak = 0;
    let [_, tenth, whole] = race(
        "Chinese messages of 200 characters",
        3,
        1,
        [
            ("graphemes, 100,000", &mut || {
                black_box(texts.iter().flat_map(|text| text.graphemes(true)).count());
            }),
            ("learn, 10,000", &mut || _ = learn(&few, MESSAGES / 10)),
            ("learn, 100,000", &mut || peak = learn(&many, MESSAGES).max(peak)),
        ],
    );
    target("learn, 100,000 / 10,000", whole, tenth, 12.0);
    target("learn, 100,000 / one second", whole, Duration::from_secs(1), 1.0);
    println!("  peak memory of learn: {peak} MB, against 100");
}

fn packet(folder: &Path) {
    let (home, file) = (folder.join("rules"), folder.join("rules.json"));
    let reply = |arguments: &[&str]| -> Value {
        let output = liltloom(&home, arguments).stdout(Stdio::piped()).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let (rule, mut export) = (reply(&["add", "句子要短", "--json"]), reply(&["export"]));
    export["preferences"] = Value::from_iter((0..100_000).map(|nth| {
        let mut rule = rule.clone();
        rule["id"] = json!(format!("rule-{nth}"));
        rule["featureKey"] = json!(format!("own.{nth}"));
        rule["statement"] = json!(format!("第{nth}条：句子要短"));
        rule
    }));
    fs::write(&file, export.to_string()).unwrap();
    run(liltloom(&home, &["import-replace", "--yes"]).arg(&file));
    let mut rpc = liltloom(&home, &["rpc"]);
    let mut rpc = rpc.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut replies = BufReader::new(rpc.stdout.take().unwrap()).lines();
    let mut compile = || {
        writeln!(rpc.stdin.as_mut().unwrap(), "{}", json!({ "op": "preview/compile" })).unwrap();
        assert!(replies.next().unwrap().unwrap().contains("句子要短"));
    };
    let [_, loaded, cold, _] = race(
        "A packet from 100,000 rules",
        21,
        1,
        [
            ("--version", &mut || run(&mut liltloom(&home, &["--version"]))),
            ("in a running rpc", &mut compile),
            ("preview --json", &mut || run(&mut liltloom(&home, &["preview", "--json"]))),
            ("preview", &mut || run(liltloom(&home, &["preview"]).stderr(Stdio::null()))),
        ],
    );
    rpc.wait().unwrap();
    target("in a running rpc / 90 ms", loaded, PACKET_AIM, 1.0);
    target("in a cold process / 90 ms", cold, PACKET_AIM, 1.0);
}
