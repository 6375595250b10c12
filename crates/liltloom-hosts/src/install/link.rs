//! Pointing a host's memory file at the persona file.

use std::path::{Path, PathBuf};

use super::change::{read, target_of};
use super::{Action, Change, Obstacle};
use crate::persona_block::{self, Added, Block, Half};
use crate::{Host, Machine};

/// The instructions that a host loads in every project, whether or not the file exists.
pub fn memory_file(host: Host, machine: Machine<'_>) -> Option<PathBuf> {
    Some(host.root(machine).join(host.memory_file?))
}

/// The change that is still to be made, if any. Uninstalling does not look at `persona`.
pub fn link(action: Action, file: &Path, persona: &Path) -> Result<Vec<Change>, Obstacle> {
    let before = read(file)?;
    let text = before.as_deref().unwrap_or_default();
    let blocks = persona_block::find(text).map_err(|Half { line, missing }| {
        Obstacle::HalfBlock { path: file.into(), line, missing }
    })?;
    let after = match (action, blocks.first()) {
        (Action::Install, None) => Some(appended(before.as_deref(), &spelled(persona)?)),
        (Action::Install, Some(first)) => {
            let block = persona_block::written(&spelled(persona)?, first.added, first.newline);
            let mut text = persona_block::without(text, &blocks);
            text.insert_str(first.bytes.start, &block);
            Some(text)
        }
        (Action::Uninstall, None) => return Ok(Vec::new()),
        (Action::Uninstall, Some(first)) => restored(persona_block::without(text, &blocks), first),
    };
    if after == before {
        return Ok(Vec::new());
    }
    // Behind a link, it is the target that installing made.
    let path = if after.is_none() { target_of(file) } else { file.to_owned() };
    Ok(vec![Change { path, before, after, is_ours: false, is_reversible: true }])
}

fn spelled(persona: &Path) -> Result<String, Obstacle> {
    let path = std::path::absolute(persona).map_err(|error| Obstacle::Io(persona.into(), error))?;
    match path.to_str() {
        Some(text) if !text.contains(|c: char| c.is_control() || c == '`') => Ok(text.to_owned()),
        _ => Err(Obstacle::UnwritablePath(path)),
    }
}

fn appended(before: Option<&str>, persona: &str) -> String {
    let text = before.unwrap_or_default();
    let newline = persona_block::newline_of(text);
    let (added, gap) = match before.map(|text| text.trim_start_matches('\u{FEFF}')) {
        None => (Added::File, ""),
        Some(body) if body.is_empty() || body.ends_with('\n') => (Added::Nothing, ""),
        Some(_) => (Added::LineBreak, newline),
    };
    [text, gap, &persona_block::written(persona, added, newline)].concat()
}

/// Takes back what came with the block, unless the user's later words need it.
fn restored(rest: String, block: &Block) -> Option<String> {
    match block.added {
        Added::File if rest.is_empty() => None,
        Added::LineBreak if rest.len() == block.bytes.start => {
            Some(rest.strip_suffix(block.newline).unwrap_or(&rest).to_owned())
        }
        _ => Some(rest),
    }
}
