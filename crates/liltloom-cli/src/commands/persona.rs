//! Printing the persona file, and linking it from a host's memory file.

use std::path::PathBuf;

use liltloom::PERSONA_FILE;
use liltloom::Result;
use liltloom::ops::{CompilePersona, KeepPersona};
use liltloom_hosts::HostSpec;
use liltloom_hosts::install::{Action, link, memory_file};
use serde_json::json;

use super::Session;
use super::install::{on_this_machine, refusal, shown};
use crate::args::judgment::{Form, Link};
use crate::files;
use crate::locale::t;
use crate::terminal::inert;

impl Session<'_> {
    pub(super) fn persona(self, form: Form, copies: bool) -> Result<()> {
        let persona = self.store.run(request(form))?;
        self.print_and_copy(&persona, persona.text.trim_end(), copies)
    }

    /// With no form, it removes the link.
    pub(super) fn link_persona(self, arguments: &Link, form: Option<Form>) -> Result<()> {
        let (file, persona) = (
            target(&arguments.target)?,
            PathBuf::from(files::absolute(&self.home.join(PERSONA_FILE))?),
        );
        let (action, request) =
            (if form.is_some() { Action::Install } else { Action::Uninstall }, form.map(request));
        let changes = link(action, &file, &persona).map_err(refusal)?;
        let mut preview: String = changes.iter().map(|change| shown(change, action)).collect();
        if let Some(request) = &request {
            preview += &format!("\n{}\n", inert(&self.store.run(request.clone())?.text));
            preview += t(
                "此后这份内容会进入那个工具的每一个对话，私密的也不例外，不再逐次询问；来源变了，它随之更新。",
                "This will then reach every conversation in that tool, private ones too, without asking each time. It follows its sources as they change.",
            );
        }
        let is_applied = !arguments.dry_run && (request.is_some() || !changes.is_empty());
        if is_applied {
            self.terminal.ask(&preview, arguments.consent.yes)?;
            request
                .map(|request| self.store.run(KeepPersona::new().persona(request)))
                .transpose()?;
            changes.iter().try_for_each(|change| change.apply(action)).map_err(refusal)?;
        }
        let name = inert(&file.to_string_lossy());
        self.terminal.show(&json!({ "file": name, "persona": persona, "changed": is_applied && !changes.is_empty() }), |_| match action {
            _ if arguments.dry_run => preview,
            Action::Install => say!("已从 {name} 链接。", "It is linked from {name}."),
            Action::Uninstall if is_applied => say!("已从 {name} 去掉链接。", "The link is gone from {name}."),
            Action::Uninstall => say!("{name} 里本来就没有链接。", "{name} had no link."),
        })
    }
}

fn request(Form { mode, topic, style }: Form) -> CompilePersona {
    let mut request = CompilePersona::new().with_style(style);
    (request.mode, request.topic) = (mode, topic);
    request
}

fn target(typed: &str) -> Result<PathBuf> {
    let of_host = HostSpec::named(typed)
        .map(|host| on_this_machine(|machine| Ok(memory_file(host, machine))))
        .transpose()?;
    match of_host.flatten() {
        Some(file) => Ok(file),
        None if typed.to_lowercase().ends_with(".md") => {
            files::absolute(typed.as_ref()).map(PathBuf::from)
        }
        None => Err(
            refusal!(InvalidRequest, "应是 claude-code 这样有记忆文件的工具，或一个 .md 文件", "expected a tool that has a memory file, such as claude-code, or a .md file";
            "别的工具：用 `liltloom judgment persona --copy` 粘贴进去", "For another tool, paste it in with `liltloom judgment persona --copy`"),
        ),
    }
}
