use super::HostSpec;
use crate::hook::Hooks;
use crate::install::command::SKILL;

pub(crate) const HOST: HostSpec = HostSpec {
    hooks: Some(Hooks::COMMON),
    // It reads only the first of these that exists.
    servers: Some(|root, _| {
        let [first, second] = [".mcp.json", "mcp.json"].map(|name| root.join(name));
        if !first.exists() && second.exists() { second } else { first }
    }),
    allows_comments: true,
    command: &[SKILL],
    memory_file: Some("CODEBUDDY.md"),
    ..HostSpec::new("codebuddy", "CodeBuddy", ".codebuddy")
};
