//! Finding the hosts' histories. Only names and sizes are looked at.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::host::{claude_code, codex};
use crate::{Host, HostSpec, Machine};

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

impl Found {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|(_, bytes)| bytes).sum()
    }
}

/// The hosts that have a history. `variable` looks up an environment variable.
pub fn find(home: &Path, variable: &dyn Fn(&str) -> Option<OsString>) -> Vec<Found> {
    let found = HostSpec::ALL.iter().copied().map(|host| {
        let root = host.root(Machine { home, variable });
        Found { host: host.name, title: host.title, files: histories(host, &root), root }
    });
    found.filter(|found| !found.files.is_empty()).collect()
}

/// The histories of a folder that is a host's own, in which all else is settings or a model's notes.
pub(crate) fn within(root: &Path) -> Option<Vec<(PathBuf, u64)>> {
    let name = fs::canonicalize(root).ok()?.file_name()?.to_owned();
    let relocated =
        |folder: &str| root.join("history.jsonl").is_file() && root.join(folder).is_dir();
    let is_named = |host: &Host| name == host.folder && !host.histories.is_empty();
    let host = match HostSpec::ALL.iter().copied().find(is_named) {
        Some(host) => host,
        None if relocated("projects") => &claude_code::HOST,
        None => relocated("sessions").then_some(&codex::HOST)?,
    };
    Some(histories(host, root))
}

pub(crate) fn histories(host: Host, root: &Path) -> Vec<(PathBuf, u64)> {
    let mut files = Vec::new();
    for pattern in host.histories {
        collect(root, &pattern.split('/').collect::<Vec<_>>(), &mut files);
    }
    files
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
