use super::HostSpec;
use crate::hook::{Hooks, on};
use crate::install::Shell;
use crate::install::command::{MARK, instructions};
use crate::read::Format;

pub(crate) const HOST: HostSpec = HostSpec {
    moved: |machine| Some(machine.folder_in("GEMINI_CLI_HOME")?.join(".gemini")),
    hooks: Some(Hooks {
        // In milliseconds. Its automatic PreCompress fires before every model call, compressing or
        // not, so a real one is found in the transcript.
        subscriptions: &[
            on("BeforeAgent", None, 5000),
            on("AfterAgent", None, 5000),
            on("PreCompress", Some("manual"), 5000),
            on("SessionEnd", None, 5000),
        ],
        transcript: Some(Format::Gemini),
        windows_shell: Shell::Power,
        // It shows a running hook by its name, or else by its whole command.
        fields: &[("name", "liltloom")],
        blocks_on_failure: true,
        ..Hooks::COMMON
    }),
    servers: Some(|root, _| root.join("settings.json")),
    allows_comments: true,
    command: &[("commands/liltloom.toml", |start| {
        let prompt = toml_edit::Value::from(instructions(start));
        format!("# {MARK}\ndescription = \"语织 Liltloom\"\nprompt = {prompt}\n")
    })],
    memory_file: Some("GEMINI.md"),
    histories: &["tmp/*/chats/*.json", "tmp/*/chats/*.jsonl", "tmp/*/logs.json"],
    next_step: ["钩子只在你信任的文件夹里运行。", "It runs hooks only in folders that you trust."],
    ..HostSpec::new("gemini", "Gemini CLI", ".gemini")
};
