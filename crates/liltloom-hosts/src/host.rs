//! The hosts. Each is described by one file, and nothing else knows one from another.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::hook::Hooks;

macro_rules! hosts {
    ($($name:ident),*) => {
        $(pub(crate) mod $name;)*

        impl HostSpec {
            pub const ALL: &[Host] = &[$(&$name::HOST),*];
        }
    };
}

hosts![claude_code, codex, gemini, dsh, qwen, kimi, codebuddy, cursor, claude_desktop];

pub type Host = &'static HostSpec;

/// Paths are relative to the host's folder.
pub struct HostSpec {
    /// As `install` and `hook` take it.
    pub name: &'static str,
    pub title: &'static str,
    /// The usual name of its folder.
    pub(crate) folder: &'static str,
    /// Its folder, if that is not in the home folder.
    pub(crate) moved: fn(Machine<'_>) -> Option<PathBuf>,
    pub hooks: Option<Hooks>,
    /// The file, JSON or TOML, that lists its MCP servers, given its folder.
    pub(crate) servers: Option<fn(&Path, Machine<'_>) -> PathBuf>,
    /// The file that loads our plugin, for a host that takes one in place of hooks and servers.
    pub(crate) patches: Option<&'static str>,
    pub(crate) allows_comments: bool,
    /// The files that give it `/liltloom`.
    pub(crate) command: &'static [CommandFile],
    /// The instructions that it loads in every project.
    pub(crate) memory_file: Option<&'static str>,
    /// `*` is any part of a name, and `**` any number of folders.
    pub(crate) histories: &'static [&'static str],
    /// What the user must do after `install`, besides restarting it. Chinese, then English.
    pub next_step: [&'static str; 2],
}

/// A path, and its content given the shell words that start us.
pub(crate) type CommandFile = (&'static str, fn(&str) -> String);

/// What says where a user's folders are.
#[derive(Clone, Copy)]
pub struct Machine<'a> {
    pub home: &'a Path,
    /// Looks up an environment variable.
    pub variable: &'a dyn Fn(&str) -> Option<OsString>,
}

impl Machine<'_> {
    pub(crate) fn folder_in(self, variable: &str) -> Option<PathBuf> {
        let path = PathBuf::from((self.variable)(variable).filter(|value| !value.is_empty())?);
        Some(expand_tilde(&path, self.home))
    }
}

impl HostSpec {
    pub(crate) const fn new(name: &'static str, title: &'static str, folder: &'static str) -> Self {
        Self {
            name,
            title,
            folder,
            moved: |_| None,
            hooks: None,
            servers: None,
            patches: None,
            allows_comments: false,
            command: &[],
            memory_file: None,
            histories: &[],
            next_step: ["", ""],
        }
    }

    pub fn named(name: &str) -> Option<Host> {
        Self::ALL.iter().copied().find(|host| host.name.eq_ignore_ascii_case(name))
    }

    /// Its folder on this machine, whether or not that exists.
    pub fn root(&self, machine: Machine<'_>) -> PathBuf {
        (self.moved)(machine).unwrap_or_else(|| machine.home.join(self.folder))
    }

    /// Whether what is typed there reaches us.
    pub fn teaches(&self) -> bool {
        self.hooks.is_some() || self.patches.is_some()
    }

    /// Whether a request for the style, typed there, is answered with a packet.
    pub fn injects(&self) -> bool {
        self.hooks.as_ref().map_or(self.patches.is_some(), |hooks| hooks.injects)
    }
}

/// A leading `~` stands for the home folder, where no shell has expanded it.
pub fn expand_tilde(path: &Path, home: &Path) -> PathBuf {
    path.strip_prefix("~").map_or_else(|_| path.to_owned(), |rest| home.join(rest))
}
