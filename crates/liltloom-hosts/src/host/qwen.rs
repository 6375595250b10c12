use super::HostSpec;
use crate::hook::Hooks;
use crate::install::Shell;
use crate::install::command::SKILL;

pub(crate) const HOST: HostSpec = HostSpec {
    moved: |machine| machine.folder_in("QWEN_HOME"),
    hooks: Some(Hooks {
        // The event also fires on a tool's result, which is then its `prompt`.
        prompt: "/submitted_prompt",
        is_anothers: |call| {
            call["hook_event_name"] == "UserPromptSubmit" && call.get("submitted_prompt").is_none()
        },
        windows_shell: Shell::Power,
        fields: if cfg!(windows) { &[("shell", "powershell")] } else { &[] },
        ..Hooks::COMMON
    }),
    servers: Some(|root, _| root.join("settings.json")),
    allows_comments: true,
    command: &[SKILL],
    memory_file: Some("QWEN.md"),
    ..HostSpec::new("qwen", "Qwen Code", ".qwen")
};
