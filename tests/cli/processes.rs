//! Real processes on a real folder: rivals, kills, and disks that refuse.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::{fs, thread};

use liltloom::Options;
use liltloom::audit::Auditor;
use serde_json::{Value, json};

use crate::common::{chatty, files, holds};
use crate::{BINARY, Home, lines, program};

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

/// Runs a shell script in which `$0` is the binary, if the tool that it starts with works here.
fn under(home: &Home, tool: &[&str], script: &str) -> Option<program::Ran> {
    let run = |script: &str| {
        let mut command = program::command("/usr/bin/env", home.0.path());
        command.env("PATH", "/usr/bin:/bin").args(tool).args(["sh", "-c", script, BINARY]);
        program::run(&mut command, "")
    };
    let works = run("true").status == Some(0);
    if !works {
        println!("skipped: {} does not work here", tool[0]);
    }
    works.then(|| run(script))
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

type Run<'a> = &'a dyn Fn(&[&str], &str) -> program::Ran;

/// Lends a way to run commands, with their input, as someone who cannot write to the store.
pub(crate) fn read_only(home: &Home, try_it: impl FnOnce(Run<'_>)) {
    let binary = home.0.path().join("liltloom");
    assert!(std::process::Command::new("cp").arg(BINARY).arg(&binary).status().unwrap().success());
    let before = files(&home.store());
    let set_modes = |file: u32, folder: u32| {
        let files = before.keys().map(|it| (home.store().join(it), file));
        let folders = [home.store(), home.store().join("cache"), home.0.path().to_owned()];
        for (path, mode) in files.chain(folders.map(|it| (it, folder))).filter(|it| it.0.exists()) {
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(0o444, 0o555);
    try_it(&|arguments, input| {
        let mut command = program::command(binary.to_str().unwrap(), home.0.path());
        // Permissions don't bind root.
        if home.store().metadata().unwrap().uid() == 0 {
            command.uid(65534);
        }
        program::run(command.args(arguments), input)
    });
    assert!(files(&home.store()) == before);
    set_modes(0o600, 0o700);
}

#[test]
fn a_read_only_store_can_be_read_and_refuses_writes() {
    let home = Home::having((0..20).map(chatty));
    let packet = home.run("preview").ok();
    read_only(&home, |run| {
        assert_eq!(run(&["preview"], "").ok(), packet);
        assert_eq!(run(&["add", "先给结论。", "--json"], "").json()["code"], "STORE_UNAVAILABLE");
    });
}

#[test]
fn clear_works_on_a_full_disk() {
    let home = Home::new();
    home.write("lines.jsonl", lines((0..20).map(chatty)));
    let script = r#"set -e; mkdir store; mount -t tmpfs -o size=512k tmpfs store
        "$0" learn lines.jsonl; "$0" self 我在灯塔工作。
        cat /dev/zero > store/filler || true
        if "$0" self "$(yes 很长的自述。 | head -3000)"; then exit 9; fi
        "$0" self | grep 灯塔
        cat /dev/zero >> store/filler || true
        "$0" clear confirm; cp -r store after"#;
    let Some(ran) = under(&home, &["unshare", "--map-root-user", "--mount"], script) else {
        return;
    };
    assert!(ran.status == Some(0) && ran.stderr.contains("磁盘已满"), "{ran:?}");
    assert!(!holds(&home.0.path().join("after"), "灯塔"));
}

#[test]
fn a_failed_sync_is_reported_and_its_command_rolled_back() {
    let home = Home::new();
    home.run("add 第一条").ok();
    let strace = ["strace", "-f", "-o", "/dev/null", "-e", "inject=fsync,fdatasync:error=EIO"];
    let Some(ran) = under(&home, &strace, r#""$0" add 第二条 --json"#) else { return };
    assert_eq!(ran.json()["code"], "STORE_UNAVAILABLE");
    home.run("add 第三条").ok();
    assert!(home.json("list").as_array().unwrap().len() == 2 && !holds(&home.store(), "第二条"));
    assert_whole(&home);
}
