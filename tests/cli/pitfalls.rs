//! Faults that users of similar tools have reported, a test for each.

use std::fs::{self, File};
use std::io::Write;
use std::thread;

use serde_json::{Value, json};

use crate::chat::{HOSTS, REQUEST, failures, quiet};
use crate::common::{bookish, chatty, files, holds, shared};
use crate::disks::read_only;
use crate::installs::JSON_SETTINGS;
use crate::processes::assert_whole;
use crate::{Home, lines, program};

fn deep() -> Home {
    let home = Home::new();
    home.run("deep on --yes").ok();
    home
}

fn profile(home: &Home) -> [Value; 3] {
    [home.json("list"), home.json("exemplars"), home.messages()]
}

#[test]
fn cjk_search() {
    let home = Home::new();
    home.run("add 周报别写得太正式，跑完lint再发").ok();
    let hits = |word| home.json(&format!("list --search {word}")).as_array().unwrap().len();
    assert_eq!(["周报", "太正式", "lint", "LINT", "月报"].map(hits), [1, 1, 1, 1, 0]);
}

#[test]
fn language_lost() {
    let home = deep();
    let english = |nth| {
        format!(
            "I walked down to the harbour on day {nth}, and honestly it was a bit of a mess. We \
             couldn't find the keys, so I just sat there and waited for someone to turn up."
        )
    };
    home.feed("learn -", &lines((0..10).flat_map(|nth| [bookish(nth), english(nth)]))).ok();
    home.run("use deep").ok();
    let packet = home.chat("claude-code", "one").prompt("帮我写封请假邮件").unwrap();
    assert!((0..10).any(|nth| packet.contains(&bookish(nth))), "{packet}");
    assert!(!packet.contains("harbour"), "{packet}");
}

#[test]
fn concurrent_writers() {
    let home = Home::new();
    home.write("backup.json", Home::having((100..300).map(chatty)).run("export").ok());
    let start = |nth: usize| {
        let chat = home.chat(HOSTS[nth % 3], &format!("chat{nth}"));
        chat.append(&chat.record(&chatty(nth)));
        let mut hook = home.command(&format!("hook {}", chat.host)).spawn().unwrap();
        hook.stdin.take().unwrap().write_all(chat.input("Stop", json!({})).as_bytes()).unwrap();
        (hook, chat)
    };
    let mut import = home.command("import backup.json").spawn().unwrap();
    let mut hooks: Vec<_> = (0..20).map(start).collect();
    hooks[19].0.kill().unwrap();
    assert!(import.wait().unwrap().success());
    let finished = hooks.iter_mut().map(|(hook, _)| hook.wait().unwrap()).filter(|it| it.success());
    // A hook that gives up says so, and its cursor keeps the message for the next one.
    let written = (finished.count() - failures(&home).len()) as u64;
    assert!((200 + written..=220).contains(&home.messages().as_u64().unwrap()));
    assert_whole(&home);
    hooks.iter().for_each(|(_, chat)| chat.stop());
    assert_eq!(home.messages(), 220);
}

#[test]
fn injection_relearned() {
    let home = deep();
    home.feed("learn -", &lines((0..20).map(bookish))).ok();
    home.run("use deep").ok();
    let (packet, before) = (home.chat("codex", "one").prompt("写个通知").unwrap(), profile(&home));
    let escaped = packet.replace('<', "&lt;").replace('>', "&gt;");
    let wrapped = format!("<hook_context>{escaped}</hook_context>");
    for nth in 0..50 {
        let chat = home.chat(HOSTS[nth % 3], &format!("chat{nth}"));
        assert_eq!([chat.turn(&packet), chat.turn(&wrapped)], [None, None]);
    }
    assert_eq!(profile(&home), before);
}

#[test]
fn hook_blocks() {
    let home = Home::having((0..30).map(chatty));
    let chat = home.chat("gemini", "one");
    chat.append(&chat.record(&chatty(40)));
    let inputs =
        ["UserPromptSubmit", "Stop"].map(|it| chat.input(it, json!({ "prompt": REQUEST })));
    for line in
        ["hook gemini --nope", "--nope hook gemini", "hook", "hook nope", "hook gemini --home"]
    {
        assert_eq!(quiet(home.feed(line, &inputs[0])), None, "{line}");
    }
    for input in ["", "{", "[]", r#"{"hook_event_name":7}"#, &"x".repeat(17 << 20)] {
        assert_eq!(quiet(home.feed("hook gemini", input)), None);
    }
    assert_eq!(failures(&home), [["arguments"; 5], ["input"; 5]].concat());

    read_only(&home, |run| {
        assert!(quiet(run(&["hook", "gemini"], &inputs[0])).is_some());
        assert_eq!(quiet(run(&["hook", "gemini"], &inputs[1])), None);
    });
    home.damage();
    assert_eq!(inputs.map(|input| quiet(home.feed("hook gemini", &input))), [None, None]);
    assert_eq!(failures(&home)[10..], ["store", "store"]);
}

/// `benches/hooks.rs` times this.
#[test]
fn hook_stalls() {
    let home = Home::having((0..30).map(chatty));
    let chat = home.chat("claude-code", "one");
    let lock = File::open(home.store().join("lock")).unwrap();
    lock.lock().unwrap();
    assert_eq!(chat.turn(&chatty(40)), None);
    assert!(chat.prompt(REQUEST).unwrap().contains("只用于本次回复"));
    assert_eq!(failures(&home), ["busy", "unrecorded"]);
    drop(lock);
    chat.stop();
    assert_eq!(home.messages(), 31);
}

#[test]
fn a_hook_whose_input_never_ends_gives_up() {
    let home = Home::new();
    let mut hook = home.command("hook codex").spawn().unwrap();
    let _open = hook.stdin.take();
    assert!(hook.wait().unwrap().success() && failures(&home) == ["timeout"]);
}

const THEIRS: &str = r#"{
    "futureKey": [1.50, "不认识"],
    "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }] },
    "mcpServers": { "other": { "command": "other", "env": { "KEY": "made-up" } } }
}"#;

#[test]
fn settings_clobbered() {
    for (host, file) in JSON_SETTINGS {
        let home = Home::new();
        home.write(file, THEIRS);
        for verb in ["install", "install", "uninstall"] {
            home.run(&format!("{verb} {host} --yes")).ok();
            assert_eq!(home.read(file) == THEIRS, verb == "uninstall");
        }
    }
    for (host, file) in JSON_SETTINGS.into_iter().chain([("dsh", ".dsh/cordis.patch.yml")]) {
        for broken in [&THEIRS[..40], "\"text\"", r#"{"hooks": 1, "mcpServers": 1}"#] {
            let home = Home::new();
            home.write(file, broken);
            let (before, refused) =
                (files(home.0.path()), home.run(&format!("install {host} --yes")));
            assert!(refused.status == Some(1) && refused.stderr.contains(file), "{refused:?}");
            assert!(files(home.0.path()) == before);
        }
    }
}

#[test]
fn installer_overreach() {
    fn strip_ours(value: &mut Value) {
        let is_theirs = |it: &Value| !it.to_string().contains(crate::BINARY);
        if let Some(groups) = value.as_array_mut() {
            groups.retain(is_theirs);
        } else if let Some(entries) = value.as_object_mut() {
            entries.remove("liltloom");
            entries.values_mut().for_each(strip_ours);
            entries.retain(|_, it| *it != json!([]));
        }
    }
    for (host, file) in JSON_SETTINGS {
        let home = Home::new();
        home.write(file, THEIRS);
        let shown = home.run(&format!("install {host} --dry-run")).ok();
        assert!(home.read(file) == THEIRS && files(home.0.path()).len() == 1);
        home.run(&format!("install {host} --yes")).ok();
        let after = home.read(file);
        assert!(after.lines().all(|line| THEIRS.contains(line) || shown.contains(line)), "{shown}");
        assert!(files(home.0.path()).keys().all(|path| shown.contains(path.to_str().unwrap())));
        let [before, mut after] = [THEIRS, &after].map(|it| serde_json::from_str(it).unwrap());
        strip_ours(&mut after);
        assert_eq!(after, before);
    }
}

#[test]
fn junk() {
    let trace = "Traceback (most recent call last):\n  File \"app.py\", line 12, in <module>\n    \
                 main()\n  File \"app.py\", line 8, in main\n    return 1 / count\n\
                 ZeroDivisionError: division by zero";
    let licence = fs::read_to_string(crate::common::in_repository("LICENSE")).unwrap();
    let home = deep();
    let chat = home.chat("codex", "one");
    for text in ["ok"; 200].into_iter().chain(["继续", trace, &licence]) {
        assert_eq!(chat.turn(text), None);
    }
    assert_eq!(profile(&home), [json!([]), json!([]), json!(0)]);
}

#[test]
fn secrets() {
    let token = format!("ghp_{}", "Zq7x".repeat(9));
    let home = deep();
    for host in HOSTS {
        let chat = home.chat(host, host);
        chat.turn("密码是 Fake-Pass-0000，帮我看看");
        chat.turn(&format!("{}{REQUEST}，令牌是 {token}", bookish(0)));
        quiet(home.feed(&format!("hook {host}"), &format!("{{\"prompt\":\"{token}")));
    }
    assert!(!holds(&home.store(), "Fake-Pass") && !holds(&home.store(), &token[4..]));
    assert_eq!(failures(&home).len(), 3);
}

#[test]
fn runaway_cost() {
    const TASKS: [&str; 10] = [
        "修一下 {} 里的空指针",
        "给 {} 补上单元测试",
        "按我的代码风格重构 {}",
        "{} 的样式在手机上乱了",
        "给 {} 写个 commit message",
        "Why does {} fail to compile?",
        "Match my naming style in {}",
        "Rewrite {} to use async",
        "Fix the style warnings in my {}",
        "Write docs for {}",
    ];
    let home = Home::having((0..60).map(chatty));
    let replay = |host: &str| {
        let chat = home.chat(host, host);
        for nth in 0..500 {
            let prompt = TASKS[nth % 10].replace("{}", &format!("module{nth}.rs"));
            let fields = json!({ "prompt": prompt, "transcript_path": null });
            assert_eq!(chat.fire("UserPromptSubmit", fields), None, "{prompt}");
        }
    };
    thread::scope(|scope| {
        ["claude-code", "codex"].map(|it| scope.spawn(move || replay(it))).map(drop)
    });
    let packet = home.chat("codex", "one").prompt(REQUEST).unwrap();
    assert!(liltloom_text::tokens::count(&packet) <= 1200);
}

#[test]
fn orphans() {
    let hello = json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {
        "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" },
    } });
    let ready = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    // This reads to the end of both pipes, which a child left behind would hold open.
    assert_eq!(Home::new().run("mcp").ok(), "");
    assert_eq!(Home::new().feed("mcp", &format!("{hello}\n{ready}\n")).json()["id"], 1);
}

#[test]
fn format_drift() {
    let Some(archive) = shared("hosts/samples/chatgpt/sharded.zip") else { return };
    let (whole, apart) = (Home::new(), Home::new());
    let read = program::run(whole.command("learn --json").arg(&archive), "").json()["read"].take();
    zip::ZipArchive::new(File::open(archive).unwrap()).unwrap().extract(apart.0.path()).unwrap();
    let shard = |nth| apart.json(&format!("learn conversations-00{nth}.json"))["read"].as_u64();
    assert_eq!(read.as_u64(), [0, 1].into_iter().map(shard).sum());
    assert!(whole.messages() == apart.messages() && whole.messages() != 0);
}

#[test]
fn silent_zero() {
    let Some(sample) = shared("hosts/samples/codex/v0.149-item-completed.jsonl") else { return };
    let (home, sample) = (Home::new(), fs::read_to_string(sample).unwrap());
    home.write("sample.jsonl", &sample);
    assert_eq!(home.json("learn sample.jsonl")["read"], 1);
    home.write(
        "renamed.jsonl",
        sample.replace("event_msg", "note").replace("response_item", "item"),
    );
    let ran = home.run("learn renamed.jsonl --lang en");
    assert!(ran.stderr.contains("renamed.jsonl") && ran.stderr.contains("format"), "{ran:?}");
}

#[test]
fn voice_flattened() {
    let home = Home::having((0..30).map(|nth| bookish(nth).replace('；', "——")));
    let packet = home.chat("codex", "one").prompt(REQUEST).unwrap();
    let rule = packet.lines().find(|line| line.contains("破折号")).unwrap();
    assert!(!rule.contains("不用") && !rule.contains("少用"), "{rule}");
}

#[test]
fn content_leak() {
    let home = deep();
    let texts = (0..20).map(|nth| format!("我们店开了三年了。{}", bookish(nth)));
    home.feed("learn -", &lines(texts)).ok();
    let packet = home.chat("codex", "one").turn("按我的风格写封请假邮件").unwrap();
    let (before, _) = packet.split_once("我们店").unwrap();
    assert!(before.contains("只学写法，不用内容") && !packet.contains("大写"), "{packet}");
}
