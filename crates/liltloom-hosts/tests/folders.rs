//! Which files of a folder are read.

mod common;

use std::path::Path;

use common::put;
use liltloom_hosts::read;

fn listed(root: &Path) -> (Vec<String>, usize) {
    let listing = read::files(root).unwrap();
    let name = |path: &Path| path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
    (
        listing.files.iter().map(|(path, _)| name(path)).collect(),
        listing.passed_over.values().sum::<usize>(),
    )
}

#[test]
fn a_folder_gives_its_writing_in_order() {
    let folder = tempfile::tempdir().unwrap();
    for name in
        ["b.MD", "a/z.txt", "c.jsonl", ".git/a.md", "node_modules/a.md", "a.png", "LICENSE.txt"]
    {
        put(folder.path(), name, "一句话。");
    }
    put(folder.path(), "package.json", r#"{"name":"blog"}"#);
    put(folder.path(), "d.json", r#"[{"text":"一句话。"}]"#);
    let expected = ["a/z.txt", "b.MD", "c.jsonl", "d.json"].map(String::from).to_vec();
    assert_eq!(listed(folder.path()), (expected, 5));
}

#[cfg(unix)]
#[test]
fn a_symlink_loop_is_entered_once() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "a/b.txt", "一句话。");
    std::os::unix::fs::symlink(folder.path(), folder.path().join("a/up")).unwrap();
    assert_eq!(listed(folder.path()), (vec!["a/b.txt".to_owned()], 1));
}

#[test]
fn a_missing_path_is_named() {
    let problem = read::files(Path::new("no-such-notes")).unwrap_err();
    assert_eq!(problem.to_string(), "no-such-notes: no such file or folder");
}

#[test]
fn an_exports_side_files_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "gpt/conversations-000.json",
        "gpt/user.json",
        "gpt/report.md",
        "gpt/textdocs/a.txt",
        "tg/files/theirs.docx",
    ] {
        put(folder.path(), name, "[]");
    }
    put(folder.path(), "tg/result.json", r#"{"messages": [{"from_id": "user1"}]}"#);
    put(folder.path(), "export.zip", common::zip(&[("conversations.json", "[]")]));
    put(folder.path(), "photos.zip", common::zip(&[("a.png", "")]));
    let expected = ["export.zip", "gpt/conversations-000.json", "tg/result.json"];
    assert_eq!(listed(folder.path()), (expected.map(String::from).to_vec(), 5));
}
