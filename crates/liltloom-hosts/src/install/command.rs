//! `/liltloom`: a skill or a command that only the user can invoke.

use std::path::Path;

use super::change::read;
use super::{Action, Change, Launch, Obstacle, Shell};
use crate::Host;
use crate::host::CommandFile;

/// A file without this is the user's own.
pub(crate) const MARK: &str = "Written by Liltloom. Remove this line to keep your changes.";
const TEXT: &str = include_str!("../../claude-plugin/skills/liltloom/SKILL.md");

pub(crate) const SKILL: CommandFile =
    ("skills/liltloom/SKILL.md", |start| format!("{}\n<!-- {MARK} -->\n", started(start)));

fn started(start: &str) -> String {
    TEXT.replace("liltloom WORDS", &format!("{start} WORDS"))
}

/// The skill without its front matter.
pub(crate) fn instructions(start: &str) -> String {
    started(start).splitn(3, "---").last().unwrap_or_default().trim().to_owned()
}

pub(super) fn changes(
    action: Action,
    host: Host,
    root: &Path,
    launch: &Launch,
) -> Result<Vec<Change>, Obstacle> {
    let start = Shell::Posix.line(&[&launch.program, "--home", &launch.store]);
    let mut changes = Vec::new();
    for (name, content) in host.command {
        let path = root.join(name);
        let before = read(&path)?;
        if before.as_ref().is_none_or(|text| text.contains(MARK)) {
            let after = (action == Action::Install).then(|| content(&start));
            changes.push(Change { path, before, after, is_ours: true, is_reversible: false });
        }
    }
    Ok(changes)
}
