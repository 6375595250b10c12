use super::HostSpec;
use crate::hook::Hooks;
use crate::install::Shell;
use crate::install::command::{MARK, SKILL};
use crate::read::Format;

pub(crate) const HOST: HostSpec = HostSpec {
    moved: |machine| machine.folder_in("CODEX_HOME"),
    hooks: Some(Hooks {
        file: "hooks.json",
        transcript: Some(Format::Codex),
        windows_shell: Shell::Power,
        ..Hooks::COMMON
    }),
    servers: Some(|root, _| root.join("config.toml")),
    command: &[
        ("skills/liltloom/agents/openai.yaml", |_| {
            format!("# {MARK}\npolicy:\n  allow_implicit_invocation: false\n")
        }),
        SKILL,
    ],
    memory_file: Some("AGENTS.md"),
    histories: &[
        "archived_sessions/**/*.jsonl.zst",
        "archived_sessions/**/*.jsonl",
        "sessions/**/*.jsonl.zst",
        "sessions/**/*.jsonl",
        "history.jsonl",
    ],
    next_step: [
        "在 /hooks 里信任语织的钩子，否则它们不会运行。",
        "Trust Liltloom's hooks in /hooks: until then they are skipped.",
    ],
    ..HostSpec::new("codex", "Codex", ".codex")
};
