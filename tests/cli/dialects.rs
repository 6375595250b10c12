//! What is particular to each host's hooks and settings.

use serde_json::{Value, json};

use crate::Home;
use crate::chat::{REQUEST, failures, quiet};
use crate::common::chatty;

fn fire(home: &Home, host: &str, call: Value) -> Option<Value> {
    quiet(home.feed(&format!("hook {host}"), &call.to_string()))
}

fn state(home: &Home, host: &str) -> Value {
    let checks = home.json("doctor")["checks"].take();
    checks.as_array().unwrap().iter().find(|it| it["name"] == host).unwrap()["state"].clone()
}

#[test]
fn kimi_sends_parts_and_takes_a_message() {
    let home = Home::having((0..30).map(chatty));
    let prompt = |text: &str| json!({ "hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": [{ "type": "text", "text": text }, { "type": "image_url" }] });
    assert_eq!(fire(&home, "kimi", prompt(&chatty(31))), None);
    assert_eq!(home.messages(), 31);
    let reply = fire(&home, "kimi", prompt(REQUEST)).unwrap();
    let (notice, packet) = reply["message"].as_str().unwrap().split_once('\n').unwrap();
    assert!(notice.contains("liltloom learn") && packet.starts_with("<liltloom-style>"), "{reply}");
}

#[test]
fn cursor_teaches_once_and_is_not_taken_for_claude_code() {
    let home = Home::new();
    let call = json!({
        "hook_event_name": "beforeSubmitPrompt", "conversation_id": "s", "cursor_version": "3.0",
        "workspace_roots": [home.0.path()], "prompt": chatty(0),
    });
    for host in ["claude-code", "cursor"] {
        home.run(&format!("install {host} --yes")).ok();
        fire(&home, host, call.clone());
    }
    assert_eq!((home.messages(), failures(&home).len()), (json!(1), 0));
    assert_eq!([state(&home, "cursor"), state(&home, "claude-code")], ["ok", "warning"]);
    let hooks: Value = serde_json::from_str(&home.read(".cursor/hooks.json")).unwrap();
    assert!(
        hooks["version"] == 1 && hooks["hooks"]["beforeSubmitPrompt"][0]["command"].is_string()
    );
}

#[test]
fn what_is_typed_in_an_editor_or_a_desktop_app_is_learned_and_its_context_is_not() {
    let home = Home::new();
    let claude = home.chat("claude-code", "one");
    for (nth, entrypoint) in
        ["claude-vscode", "claude-desktop", "sdk-cli", "sdk-ts"].into_iter().enumerate()
    {
        let mut record = claude.record(&chatty(nth as _));
        (record["promptSource"], record["entrypoint"]) = ("sdk".into(), entrypoint.into());
        claude.append(&record);
    }
    assert_eq!(home.own_words("one.jsonl"), [chatty(0), chatty(1)]);
    let codex = home.chat("codex", "two");
    let context = "# Files mentioned by the user:\n\n这是附件里别人写的一句很长的话。\n";
    codex.append(&codex.record(&format!("{context}\n## My request:\n{}", chatty(5))));
    codex.append(&codex.record(context));
    assert_eq!(home.own_words("two.jsonl"), [chatty(5)]);
}

#[test]
fn toml_settings_keep_what_the_user_wrote() {
    let theirs = "# 我的模型\r\nmodel = \"x\"\r\n\r\n[[hooks]]\r\nevent = \"Stop\"\r\ncommand = \"say done\"\r\n";
    for (host, file, ours) in [
        ("codex", ".codex/config.toml", "[mcp_servers.liltloom]"),
        ("kimi", ".kimi-code/config.toml", "UserPromptSubmit"),
    ] {
        let home = Home::new();
        home.write(file, theirs);
        home.run(&format!("install {host} --yes")).ok();
        let after = home.read(file);
        assert!(after.starts_with(theirs) && after.contains(ours), "{after}");
        assert_eq!(home.json(&format!("install {host} --yes"))["changed"], false);
        home.write(file, format!("# later\r\n{after}"));
        home.run(&format!("uninstall {host} --yes")).ok();
        assert_eq!(home.read(file), format!("# later\r\n{theirs}"));
    }
}

#[test]
fn the_users_own_skill_stays_and_the_plugin_stands_in_for_install() {
    let (home, skill) = (Home::new(), ".claude/skills/liltloom/SKILL.md");
    home.run("install claude-code --yes").ok();
    assert!(
        home.read(skill).contains("disable-model-invocation: true")
            && home.read(".claude.json").contains("\"mcp\"")
    );
    let mut settings: Value = serde_json::from_str(&home.read(".claude/settings.json")).unwrap();
    let plugin = include_str!("../../crates/liltloom-hosts/claude-plugin/hooks/hooks.json");
    let events = |it: &Value| Vec::from_iter(it["hooks"].as_object().unwrap().keys().cloned());
    assert_eq!(events(&serde_json::from_str(plugin).unwrap()), events(&settings));

    settings["enabledPlugins"] = json!({ "liltloom@liltloom": true });
    home.write(".claude/settings.json", settings.to_string());
    home.write(skill, "mine");
    home.run("install claude-code --yes").ok();
    assert!(!home.read(".claude/settings.json").contains("hooks") && home.read(skill) == "mine");
}

#[test]
fn doctor_believes_a_handshake_and_names_a_release_that_is_unknown() {
    let home = Home::new();
    home.run("install dsh --yes").ok();
    assert_eq!(state(&home, "dsh"), "warning");
    home.answer("dsh/handshake", json!({ "release": "0.2.1", "isKnown": true }));
    assert_eq!(state(&home, "dsh"), "ok");
    home.answer("dsh/handshake", json!({ "release": "0.9.0", "isKnown": false }));
    assert!(state(&home, "dsh") == "warning" && home.run("doctor").ok().contains("0.9.0"));
}

#[cfg(windows)]
#[test]
fn an_installed_hook_runs_in_cmd_and_a_private_folder_is_known_in_any_case() {
    use std::os::windows::process::CommandExt;

    let home = Home::having((0..30).map(chatty));
    home.run("install kimi --yes").ok();
    home.run(r"private on --workspace C:\Gone\日记").ok();
    let settings = home.read(".kimi-code/config.toml");
    let line = settings.lines().find_map(|it| it.strip_prefix("command = ")).unwrap();
    let line = serde_json::from_str(line).unwrap_or_else(|_| line.trim_matches('\'').to_owned());
    let send = |folder: &str, text: &str| {
        let call = json!({ "hook_event_name": "UserPromptSubmit", "session_id": folder, "cwd": folder, "prompt": text });
        let mut shell = crate::program::command(&std::env::var("ComSpec").unwrap(), home.0.path());
        crate::program::run(shell.raw_arg(format!("/s /c \"{line}\"")), &call.to_string()).ok()
    };
    send("c:/gone/日记/2026", &chatty(31));
    assert_eq!(home.messages(), 30);
    send(r"C:\work", &chatty(32));
    assert_eq!(home.messages(), 31);
    assert!(send(r"C:\work", REQUEST).contains("<liltloom-style>"));
}
