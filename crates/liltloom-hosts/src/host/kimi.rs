use serde_json::json;

use super::HostSpec;
use crate::hook::{Hooks, Layout, on};
use crate::install::Shell;
use crate::install::command::SKILL;

pub(crate) const HOST: HostSpec = HostSpec {
    moved: |machine| machine.folder_in("KIMI_CODE_HOME"),
    hooks: Some(Hooks {
        file: "config.toml",
        layout: Layout::Tables,
        subscriptions: &[
            on("UserPromptSubmit", None, 5),
            on("Stop", None, 5),
            on("PreCompact", None, 5),
        ],
        // One message goes to both the user and the model.
        reply: |_, context, notice| {
            let texts = Vec::from_iter(notice.into_iter().chain(context));
            json!({ "message": texts.join("\n") })
        },
        shows_at_turn_end: false,
        windows_shell: Shell::Cmd,
        ..Hooks::COMMON
    }),
    servers: Some(|root, _| root.join("mcp.json")),
    command: &[SKILL],
    memory_file: Some("AGENTS.md"),
    ..HostSpec::new("kimi", "Kimi Code", ".kimi-code")
};
