//! Real processes on a real folder: rivals and kills.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::thread;

use liltloom::Options;
use liltloom::audit::Auditor;
use serde_json::{Value, json};

use crate::Home;
use crate::common::chatty;

/// A long-lived `liltloom rpc`.
struct Server(Child);

impl Server {
    fn send(&mut self, op: &str, params: Value) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{}", json!({ "op": op, "params": params }))
            .unwrap();
    }

    fn call(&mut self, op: &str, params: Value) -> Value {
        self.send(op, params);
        let line = BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let mut reply: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(reply["ok"], true, "{reply}");
        reply["value"].take()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn serve(home: &Home) -> Server {
    Server(home.command("rpc").spawn().unwrap())
}

pub(crate) fn assert_whole(home: &Home) {
    let found = Auditor::open(home.store(), Options::default()).unwrap().verify().unwrap();
    assert!(found.whole && found.bad_caches.is_empty(), "{found:?}");
}

#[test]
fn sixteen_writers_lose_and_double_nothing_through_compactions_imports_and_kills() {
    let (home, export) = (Home::new(), Home::having((300..305).map(chatty)).json("export"));
    let write = |writer: usize| {
        let mut server = serve(&home);
        for nth in writer * 6..(writer + 1) * 6 {
            server.call("preference/add", json!({ "statement": format!("规则{nth}") }));
            server.call("message/observe", json!({ "text": chatty(nth) }));
            match nth % 5 {
                0 => server.call("data/compact", json!({})),
                1 => server.call("data/import", json!({ "data": export })),
                _ => continue,
            };
        }
        // It is killed on its way through this one.
        server.send("data/compact", json!({}));
        thread::sleep(std::time::Duration::from_millis(writer as u64));
    };
    thread::scope(|scope| (0..16).for_each(|writer| drop(scope.spawn(move || write(writer)))));

    let rules = home.json("list");
    let own = rules
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|it| it["statement"].as_str()?.strip_prefix("规则"));
    let mut numbers: Vec<usize> = own.map(|number| number.parse().unwrap()).collect();
    numbers.sort_unstable();
    assert_eq!((numbers, home.messages()), ((0..96).collect(), json!(96 + 5)));
    assert_whole(&home);
}

#[test]
fn a_long_lived_reader_follows_compactions_and_never_serves_erased_text() {
    let home = Home::new();
    let mut reader = serve(&home);
    for (line, expected) in [
        ("self 第一版", json!("第一版")),
        ("compact", json!("第一版")),
        ("self 第二版", json!("第二版")),
        ("clear confirm", json!(null)),
    ] {
        home.run(line).ok();
        assert_eq!(reader.call("self/read", json!({}))["text"], expected);
    }
}

#[test]
fn a_killed_run_of_learning_resumes_without_double_counting() {
    let home = Home::new();
    let record = |nth: usize| {
        let text = format!("{}，第 {nth} 次", chatty(nth));
        let record = json!({ "display": text, "pastedContents": {}, "timestamp": 1_772_582_400_000_u64, "project": "/ws" });
        record.to_string() + "\n"
    };
    let history: String = (0..20_000).map(record).collect();
    // Its input never ends, so it is killed with a batch stored and another unfinished.
    let mut learning = Server(home.command("learn -").spawn().unwrap());
    learning.0.stdin.as_mut().unwrap().write_all(history.as_bytes()).unwrap();
    let stored = (0..600).find_map(|_| {
        thread::sleep(std::time::Duration::from_millis(50));
        home.messages().as_u64().filter(|&stored| stored > 0)
    });
    drop(learning);
    assert!(stored.is_some_and(|stored| stored < 20_000), "{stored:?}");
    home.write("history.jsonl", history);
    home.run("learn history.jsonl").ok();
    assert_eq!(home.messages(), 20_000);
    assert_whole(&home);
}
