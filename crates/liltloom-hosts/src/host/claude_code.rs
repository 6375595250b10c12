use super::HostSpec;
use crate::hook::Hooks;
use crate::install::command::SKILL;
use crate::read::Format;

const MOVED_BY: &str = "CLAUDE_CONFIG_DIR";

pub(crate) const HOST: HostSpec = HostSpec {
    moved: |machine| machine.folder_in(MOVED_BY),
    hooks: Some(Hooks {
        transcript: Some(Format::ClaudeCode),
        // Cursor runs Claude Code's hooks as well as its own.
        is_anothers: |call| call.get("cursor_version").is_some(),
        plugin_switch: Some("/enabledPlugins/liltloom@liltloom"),
        ..Hooks::COMMON
    }),
    servers: Some(|_, machine| {
        machine.folder_in(MOVED_BY).unwrap_or(machine.home.to_owned()).join(".claude.json")
    }),
    command: &[SKILL],
    memory_file: Some("CLAUDE.md"),
    histories: &["projects/*/*.jsonl", "history.jsonl"],
    ..HostSpec::new("claude-code", "Claude Code", ".claude")
};
