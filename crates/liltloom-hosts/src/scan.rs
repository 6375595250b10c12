//! Finding the hosts' histories. Only names and sizes are looked at.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// One host's histories.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Found {
    /// As `install` names it, such as `claude-code`.
    pub host: &'static str,
    pub title: &'static str,
    pub root: PathBuf,
    /// Each with its size. Sessions come before the prompt history that repeats them.
    pub files: Vec<(PathBuf, u64)>,
}

pub(crate) struct Host {
    name: &'static str,
    title: &'static str,
    folder: &'static str,
    variable: &'static str,
    /// The variable replaces the home directory, and not the host's folder.
    moves_home: bool,
    /// Where the files lie. `*` is any part of a name, and `**` any number of folders.
    patterns: &'static [&'static str],
}

const CLAUDE_CODE: Host = Host {
    name: "claude-code",
    title: "Claude Code",
    folder: ".claude",
    variable: "CLAUDE_CONFIG_DIR",
    moves_home: false,
    patterns: &["projects/*/*.jsonl", "history.jsonl"],
};

pub(crate) const CODEX: Host = Host {
    name: "codex",
    title: "Codex",
    folder: ".codex",
    variable: "CODEX_HOME",
    moves_home: false,
    patterns: &[
        "archived_sessions/**/*.jsonl.zst",
        "archived_sessions/**/*.jsonl",
        "sessions/**/*.jsonl.zst",
        "sessions/**/*.jsonl",
        "history.jsonl",
    ],
};

const GEMINI: Host = Host {
    name: "gemini",
    title: "Gemini CLI",
    folder: ".gemini",
    variable: "GEMINI_CLI_HOME",
    moves_home: true,
    patterns: &["tmp/*/chats/*.json", "tmp/*/chats/*.jsonl", "tmp/*/logs.json"],
};

const DSH: Host = Host {
    name: "dsh",
    title: "DeepSeek Harness",
    folder: ".dsh",
    variable: "DSH_HOME",
    moves_home: false,
    patterns: &["sessions/**/*.jsonl.zstd", "sessions/**/*.jsonl"],
};

const HOSTS: [Host; 4] = [CLAUDE_CODE, CODEX, GEMINI, DSH];

/// The hosts that have a history. `variable` looks up an environment variable.
pub fn find(home: &Path, variable: &dyn Fn(&str) -> Option<OsString>) -> Vec<Found> {
    let found = HOSTS.iter().map(|host| {
        let root = host.root(home, variable);
        Found { host: host.name, title: host.title, files: host.files(&root), root }
    });
    found.filter(|found| !found.files.is_empty()).collect()
}

/// The histories of a folder that is a host's own, in which all else is settings or a model's notes.
pub(crate) fn within(root: &Path) -> Option<Vec<(PathBuf, u64)>> {
    let name = fs::canonicalize(root).ok()?.file_name()?.to_owned();
    let relocated =
        |folder: &str| root.join("history.jsonl").is_file() && root.join(folder).is_dir();
    match HOSTS.iter().find(|host| name == host.folder) {
        Some(host) => Some(host.files(root)),
        None if relocated("projects") => Some(CLAUDE_CODE.files(root)),
        None => relocated("sessions").then(|| CODEX.files(root)),
    }
}

impl Host {
    fn root(&self, home: &Path, variable: &dyn Fn(&str) -> Option<OsString>) -> PathBuf {
        let moved = variable(self.variable).filter(|value| !value.is_empty()).map(PathBuf::from);
        match moved.map(|path| path.strip_prefix("~").map_or(path.clone(), |rest| home.join(rest)))
        {
            Some(moved) if self.moves_home => moved.join(self.folder),
            Some(moved) => moved,
            None => home.join(self.folder),
        }
    }

    pub(crate) fn files(&self, root: &Path) -> Vec<(PathBuf, u64)> {
        let mut files = Vec::new();
        for pattern in self.patterns {
            collect(root, &pattern.split('/').collect::<Vec<_>>(), &mut files);
        }
        files
    }
}

fn collect(path: &Path, pattern: &[&str], files: &mut Vec<(PathBuf, u64)>) {
    match pattern {
        [] => {
            let size =
                fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|found| found.len());
            files.extend(size.filter(|&size| size > 0).map(|size| (path.to_owned(), size)));
        }
        ["**", rest @ ..] => {
            collect(path, rest, files);
            for folder in
                ending_in(path, "").iter().filter(|child| child.is_dir() && !child.is_symlink())
            {
                collect(folder, pattern, files);
            }
        }
        [name, rest @ ..] => match name.strip_prefix('*') {
            Some(end) => ending_in(path, end).iter().for_each(|child| collect(child, rest, files)),
            None => collect(&path.join(name), rest, files),
        },
    }
}

/// Sorted, and without the `._` files that macOS leaves on other disks.
fn ending_in(folder: &Path, end: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| {
        let name = entry.file_name();
        name.as_encoded_bytes().ends_with(end.as_bytes())
            && !name.as_encoded_bytes().starts_with(b"._")
    });
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort_unstable();
    paths
}
