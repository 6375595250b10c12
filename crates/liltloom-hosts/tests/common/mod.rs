#![allow(dead_code, unreachable_pub)]

use std::fs;
use std::path::{Path, PathBuf};

use liltloom_hosts::read::{self, Options, Problem, Report, Typed};

pub fn put(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

/// Reads bytes as a file of that name, or as a stream if the name is `-`.
pub fn attempt(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &Options,
) -> (Vec<Typed>, Result<Report, Problem>) {
    let mut typed = Vec::new();
    let result = if name == "-" {
        read::stream(bytes.as_ref(), options, &mut typed)
    } else {
        let folder = tempfile::tempdir().unwrap();
        read::file(&put(folder.path(), name, bytes), options, None, &mut typed)
    };
    (typed, result)
}

#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> (Vec<Typed>, Report) {
    let (typed, result) = attempt(name, bytes, &Options::default());
    (typed, result.unwrap())
}

/// The English message and hint of a file that is refused before it gives anything.
#[track_caller]
pub fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let (typed, result) = attempt(name, bytes, &Options::default());
    assert_eq!(typed, []);
    let problem = result.unwrap_err();
    format!("{problem}; {}", problem.hint()[1])
}

pub fn texts(typed: &[Typed]) -> Vec<&str> {
    typed.iter().map(|typed| typed.text.as_str()).collect()
}

pub fn skipped(report: &Report) -> Vec<(&'static str, u64)> {
    report.skipped.iter().map(|(skip, count)| (skip.name(), *count)).collect()
}

#[track_caller]
pub fn assert_says(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "{word:?} is not in {message:?}");
    }
}
