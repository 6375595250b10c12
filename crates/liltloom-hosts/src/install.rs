//! Working out what to change in a host's settings, and changing nothing else.

pub(crate) mod command;

mod change;
mod dsh;
mod json;
mod link;
mod obstacle;
mod shell;
mod toml;

use std::path::{Path, PathBuf};

pub use change::{Action, Change};
pub use json::mcp_snippet;
pub use link::{link, memory_file};
pub use obstacle::Obstacle;
pub(crate) use shell::Shell;

use crate::hook::{Hooks, Layout};
use crate::{Host, Machine};
use change::read;

/// Of our entries.
const NAME: &str = "liltloom";

/// What we have in a file of the host's.
#[derive(Clone, Copy)]
enum Entry {
    Hooks(&'static Hooks),
    Server,
    Plugin,
}

impl Launch {
    /// A host that has no hooks shows `doctor` that it is connected by starting the server.
    fn server_variables(&self, host: Host) -> impl Iterator<Item = (&'static str, &str)> {
        let greeting = host.hooks.is_none().then_some(("LILTLOOM_HOST", host.name));
        [("LILTLOOM_HOME", self.store.as_str())].into_iter().chain(greeting)
    }
}

/// How a host is to start us. The store is named since a host may not pass the environment on.
#[derive(Debug, Clone)]
pub struct Launch {
    pub program: String,
    pub store: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// The host has no folder on this machine.
    Absent,
    NotInstalled,
    /// Installed for another program, store or release.
    Outdated,
    /// Installed, in a host whose settings turn all hooks off.
    SwitchedOff,
    Installed,
}

/// The changes that are still to be made, in order.
pub fn plan(
    action: Action,
    host: Host,
    machine: Machine<'_>,
    launch: &Launch,
) -> Result<Vec<Change>, Obstacle> {
    let root = host.root(machine);
    // With both, each hook would run twice.
    let action = if has_plugin(host, &root)? { Action::Uninstall } else { action };
    let hooks = host.hooks.as_ref().map(|hooks| (root.join(hooks.file), Entry::Hooks(hooks)));
    let server = host.servers.map(|file| (file(&root, machine), Entry::Server));
    let plugin = host.patches.map(|file| (root.join(file), Entry::Plugin));
    let entries = Vec::from_iter([hooks, server, plugin].into_iter().flatten());
    let files = entries.chunk_by(|a, b| a.0 == b.0).map(|it| change_to(action, host, it, launch));
    let mut changes: Vec<Change> = files.collect::<Result<_, _>>()?;
    changes.extend(command::changes(action, host, &root, launch)?);
    if host.patches.is_some() {
        // A running DSH loads a row as soon as it appears, so the plugin comes first and goes last.
        let at = if action == Action::Install { 0 } else { changes.len() };
        changes.splice(at..at, dsh::plugin(action, &root)?);
    }
    changes.retain(|change| change.before != change.after);
    Ok(changes)
}

/// The entries are all of one file.
fn change_to(
    action: Action,
    host: Host,
    entries: &[(PathBuf, Entry)],
    launch: &Launch,
) -> Result<Change, Obstacle> {
    let path = entries[0].0.clone();
    let before = read(&path)?;
    let edit = |action, text: Option<&str>| {
        let text = text.unwrap_or_default().to_owned();
        entries
            .iter()
            .try_fold(text, |text, (path, entry)| edited(action, host, *entry, &text, launch, path))
    };
    let after = match action {
        Action::Install => Some(edit(action, before.as_deref())?),
        Action::Uninstall if before.is_none() => None,
        Action::Uninstall => {
            // If nothing else has changed since, the file goes back to its very bytes, or goes.
            let backup = read(&Action::Install.backup_of(&path)).ok().flatten();
            let is_origin = |origin: &Option<String>| {
                edit(Action::Install, origin.as_deref()).ok() == before
                    && origin
                        .as_ref()
                        .is_none_or(|it| edit(action, Some(it)).is_ok_and(|same| same == *it))
            };
            match [backup, None].into_iter().find(is_origin) {
                Some(origin) => origin,
                None => Some(edit(action, before.as_deref())?),
            }
        }
    };
    Ok(Change { path, before, after, is_ours: false, is_reversible: false })
}

pub fn standing(host: Host, machine: Machine<'_>, launch: &Launch) -> Result<Standing, Obstacle> {
    let root = host.root(machine);
    Ok(if !root.is_dir() {
        Standing::Absent
    } else if !has_plugin(host, &root)?
        && plan(Action::Uninstall, host, machine, launch)?.is_empty()
    {
        Standing::NotInstalled
    } else if !plan(Action::Install, host, machine, launch)?.is_empty() {
        Standing::Outdated
    } else if json::has_hooks_off(&hook_settings(host, &root)?) {
        Standing::SwitchedOff
    } else {
        Standing::Installed
    })
}

fn hook_settings(host: Host, root: &Path) -> Result<serde_json::Value, Obstacle> {
    let text = host.hooks.as_ref().map(|hooks| read(&root.join(hooks.file))).transpose()?;
    Ok(json::value(&text.flatten().unwrap_or_default()))
}

fn has_plugin(host: Host, root: &Path) -> Result<bool, Obstacle> {
    let Some(switch) = host.hooks.as_ref().and_then(|it| it.plugin_switch) else {
        return Ok(false);
    };
    Ok(hook_settings(host, root)?.pointer(switch).is_some_and(|it| *it == true))
}

fn edited(
    action: Action,
    host: Host,
    entry: Entry,
    text: &str,
    launch: &Launch,
    path: &Path,
) -> Result<String, Obstacle> {
    let body = text.trim_start_matches('\u{FEFF}');
    let edited = match entry {
        Entry::Plugin => dsh::edited(action, body, launch),
        Entry::Hooks(hooks) if hooks.layout == Layout::Tables => {
            toml::with_hooks(action, host, hooks, body, launch)
        }
        Entry::Hooks(hooks) => json::with_hooks(action, host, hooks, body, launch),
        Entry::Server if path.extension().is_some_and(|it| it == "toml") => {
            toml::with_server(action, host, body, launch)
        }
        Entry::Server => json::with_server(action, host, body, launch),
    };
    let mark = &text[..text.len() - body.len()];
    edited
        .map(|body| format!("{mark}{body}"))
        .map_err(|cause| Obstacle::Unparseable(path.into(), cause))
}
