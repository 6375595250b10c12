use serde_json::json;

use super::HostSpec;
use crate::hook::{Hooks, Layout, on};
use crate::install::Shell;
use crate::install::command::SKILL;

pub(crate) const HOST: HostSpec = HostSpec {
    hooks: Some(Hooks {
        file: "hooks.json",
        layout: Layout::Flat,
        subscriptions: &[on("beforeSubmitPrompt", None, 5), on("stop", None, 5)],
        session: "/conversation_id",
        workspace: "/workspace_roots/0",
        reply: |_, _, notice| json!({ "continue": true, "user_message": notice.unwrap_or_default() }),
        injects: false,
        shows_at_turn_end: false,
        windows_shell: Shell::Power,
        ..Hooks::COMMON
    }),
    servers: Some(|root, _| root.join("mcp.json")),
    allows_comments: true,
    command: &[SKILL],
    ..HostSpec::new("cursor", "Cursor", ".cursor")
};
