//! `install` and `uninstall`, on settings as people keep them.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::chat::REQUEST;
use crate::common::{chatty, files};
use crate::{BINARY, Home, lines, program};

const DESKTOP: &str = match cfg!(target_os = "macos") {
    true => "Library/Application Support/Claude/claude_desktop_config.json",
    false => ".config/Claude/claude_desktop_config.json",
};
pub(crate) const JSON_SETTINGS: [(&str, &str); 5] = [
    ("claude-code", ".claude/settings.json"),
    ("codex", ".codex/hooks.json"),
    ("gemini", ".gemini/settings.json"),
    ("claude-desktop", DESKTOP),
    ("cursor", ".cursor/mcp.json"),
];
const PATCHES: &str = ".dsh/cordis.patch.yml";

#[test]
fn it_asks_first_and_an_uninstall_leaves_no_file() {
    for (host, file) in JSON_SETTINGS.into_iter().chain([
        ("dsh", PATCHES),
        ("kimi", ".kimi-code/config.toml"),
        ("codebuddy", ".codebuddy/settings.json"),
    ]) {
        let home = Home::new();
        let declined = home.feed(&format!("install {host}"), "n\n");
        assert!(declined.status == Some(1) && declined.stdout.contains(file), "{declined:?}");
        assert!(files(home.0.path()).is_empty());
        home.feed(&format!("install {host}"), "y\n").ok();
        assert!(home.read(file).contains(BINARY));
        assert_eq!(home.json(&format!("install {host} --yes"))["changed"], false);
        home.run(&format!("uninstall {host} --yes")).ok();
        assert!(files(home.0.path()).is_empty(), "{host}");
    }
}

#[test]
fn a_byte_order_mark_line_endings_and_comments_survive() {
    let gemini = "\u{FEFF}{\r\n\t// 我的主题\r\n\t\"ui\": { \"theme\": \"dark\" }\r\n}";
    let dsh = "\u{FEFF}# 我的模型\r\n- id: llm\r\n  config: { key: !!js process.env.KEY }";
    for (host, file, text) in [("gemini", ".gemini/settings.json", gemini), ("dsh", PATCHES, dsh)] {
        let home = Home::new();
        home.write(file, text);
        home.run(&format!("install {host} --yes")).ok();
        let after = home.read(file);
        assert!(after.starts_with('\u{FEFF}') && after.contains("我的") && after.contains(BINARY));
        assert!(!after.replace("\r\n", "").contains('\n'), "{after:?}");
        assert_eq!(home.read(&format!("{file}.before-liltloom-install")), text);
        home.run(&format!("uninstall {host} --yes")).ok();
        assert_eq!(home.read(file), text);
    }
}

#[test]
fn what_the_user_adds_afterwards_outlives_an_uninstall() {
    let (home, file) = (Home::new(), ".claude/settings.json");
    home.run("install claude-code --yes").ok();
    let mut settings: Value = serde_json::from_str(&home.read(file)).unwrap();
    let theirs = json!({ "type": "command", "command": "liltloom export backup.json" });
    settings["hooks"]["Stop"][0]["hooks"].as_array_mut().unwrap().push(theirs.clone());
    home.write(file, settings.to_string());
    home.run("uninstall claude-code --yes").ok();
    let left: Value = serde_json::from_str(&home.read(file)).unwrap();
    assert_eq!(left, json!({ "hooks": { "Stop": [{ "hooks": [theirs] }] } }));
}

#[test]
fn a_link_stays_a_link_and_a_private_file_private() {
    let home = Home::new();
    let at = |name: &str| home.0.path().join(name);
    home.write("dotfiles/codex.json", "{}");
    fs::set_permissions(at("dotfiles/codex.json"), fs::Permissions::from_mode(0o600)).unwrap();
    fs::create_dir(at("moved")).unwrap();
    symlink(at("dotfiles/codex.json"), at("moved/hooks.json")).unwrap();
    program::run(home.command("install codex --yes").env("CODEX_HOME", at("moved")), "").ok();
    assert!(
        at("moved/hooks.json").is_symlink() && home.read("dotfiles/codex.json").contains(BINARY)
    );
    for file in ["dotfiles/codex.json", "moved/hooks.json.before-liltloom-install"] {
        assert_eq!(at(file).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn the_installed_command_reaches_a_store_whose_name_a_shell_would_read() {
    let home = Home::new();
    let store = home.0.path().join("我的 'store' $(touch ran); \"x\"");
    let with_store = |line: &str, input: &str| {
        program::run(home.command(line).env("LILTLOOM_HOME", &store), input).ok()
    };
    with_store("learn -", &lines((0..30).map(chatty)));
    home.run("install gemini --yes").ok();
    with_store("install gemini --yes", "");
    let settings: Value = serde_json::from_str(&home.read(".gemini/settings.json")).unwrap();
    let [group] = settings["hooks"]["BeforeAgent"].as_array().unwrap().as_slice() else { panic!() };
    let command = group["hooks"][0]["command"].as_str().unwrap();
    let input = home.chat("gemini", "one").input("UserPromptSubmit", json!({ "prompt": REQUEST }));
    let shell = |command| {
        program::run(program::command("/bin/sh", home.0.path()).args(["-c", command]), &input)
    };
    assert!(
        shell(command).ok().contains("<liltloom-style>") && !home.0.path().join("ran").exists()
    );
    // Gemini CLI would refuse every prompt once the binary is removed.
    shell(&command.replace(BINARY, "/removed/liltloom")).ok();
}

#[test]
fn the_originals_users_are_told_how_to_migrate() {
    let home = Home::new();
    home.write(".dsh/profiles/web/package.json", r#"{"dependencies":{"liltloom":"0.2.0"}}"#);
    let refused = home.run("install dsh --yes");
    assert!(
        refused.stderr.contains("liltloom import") && refused.stderr.contains("remove liltloom")
    );
    assert_eq!((refused.status, files(home.0.path()).len()), (Some(1), 1));
}

#[test]
fn another_host_gets_a_snippet_and_a_web_chat_the_clipboard() {
    let home = Home::having((0..30).map(chatty));
    let server = home.run("install other").json()["mcpServers"]["liltloom"].take();
    assert_eq!((&server["command"], &server["args"]), (&json!(BINARY), &json!(["mcp"])));

    let copy = || program::run(home.command("preview --copy").env("PATH", home.0.path()), "");
    assert!(copy().stderr.contains("剪贴板"));
    home.write("wl-copy", "#!/bin/sh\n/bin/cat > clipboard\n");
    fs::set_permissions(home.0.path().join("wl-copy"), fs::Permissions::from_mode(0o700)).unwrap();
    copy().ok();
    assert_eq!(home.json("preview")["renderedContext"], home.read("clipboard"));
}

#[test]
fn a_renamed_binary_is_replaced_and_a_command_that_the_user_added_to_is_kept() {
    let (home, file) = (Home::new(), ".claude/settings.json");
    let theirs = "liltloom hook claude-code && say done";
    let entry =
        |command| serde_json::json!([{ "hooks": [{ "type": "command", "command": command }] }]);
    let hooks = serde_json::json!({ "Stop": entry(theirs), "SessionEnd": entry("/old/liltloom-linux-x64 hook claude-code") });
    home.write(file, serde_json::json!({ "hooks": hooks }).to_string());
    for (verb, commands) in [("install", 5), ("uninstall", 1)] {
        home.run(&format!("{verb} claude-code --yes")).ok();
        let settings = home.read(file);
        assert!(settings.contains(theirs) && !settings.contains("/old/"), "{settings}");
        assert_eq!(settings.matches("hook claude-code").count(), commands);
    }
}

#[test]
fn a_comment_is_refused_where_the_host_would_ignore_the_file() {
    for (host, file, status) in
        [("codex", ".codex/hooks.json", 1), ("gemini", ".gemini/settings.json", 0)]
    {
        let home = Home::new();
        home.write(file, "// mine\n{}");
        assert_eq!(home.run(&format!("install {host} --yes")).status, Some(status));
        assert!(home.read(file).starts_with("// mine"));
    }
}
