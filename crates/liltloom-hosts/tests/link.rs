//! The block that points a host's memory file at the persona file.

mod common;

use std::fs;
use std::path::Path;

use common::{assert_says, put};
use liltloom_hosts::install::{Action, link, memory_file};
use liltloom_hosts::{HostSpec, Machine};
use proptest::prelude::*;

const PERSONA: &str = "/数据/Application Support/PERSONA_CONTEXT.md";

/// Says whether anything changed.
fn run(action: Action, file: &Path, persona: &str) -> bool {
    let changes = link(action, file, Path::new(persona)).unwrap();
    changes.iter().for_each(|change| change.apply(action).unwrap());
    !changes.is_empty()
}

fn text(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn uninstalling_gives_the_bytes_back(before in prop::option::of("\u{FEFF}?(字|a| |\n|\r\n|\r){0,5}")) {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join(".claude");
        let file = folder.join("CLAUDE.md");
        before.iter().for_each(|text| drop(put(&folder, "CLAUDE.md", text)));
        assert!(!run(Action::Uninstall, &file, PERSONA));
        assert!(run(Action::Install, &file, "/old.md"));
        assert!(run(Action::Install, &file, PERSONA));
        assert!(!run(Action::Install, &file, PERSONA));
        assert!(!text(&file).contains("old.md"));
        assert!(run(Action::Uninstall, &file, ""));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), usize::from(before.is_some()));
        assert_eq!(fs::read_to_string(&file).ok(), before);
    }
}

#[cfg(unix)]
#[test]
fn the_block_is_one_sentence_that_ends_in_an_import() {
    let root = tempfile::tempdir().unwrap();
    let file = put(root.path(), "CLAUDE.md", "- 用中文\r\n");
    run(Action::Install, &file, PERSONA);
    let expected = [
        "- 用中文",
        "<!-- liltloom:persona -->",
        "Before you answer, read the user's persona file `/数据/Application Support/PERSONA_CONTEXT.md`, \
         unless it is already included: @/数据/Application\\ Support/PERSONA_CONTEXT.md",
        "<!-- /liltloom:persona -->\r\n",
    ];
    assert_eq!(text(&file), expected.join("\r\n"));
}

#[test]
fn what_the_user_wrote_meanwhile_stays() {
    for (before, expected) in [(None, "上\n下\n"), (Some("中"), "上\n中\n下\n")] {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("AGENTS.md");
        before.iter().for_each(|text| fs::write(&file, text).unwrap());
        run(Action::Install, &file, "/old.md");
        fs::write(&file, format!("上\n{}下\n", text(&file))).unwrap();
        run(Action::Install, &file, PERSONA);
        assert!(text(&file).ends_with("-->\n下\n"));
        run(Action::Uninstall, &file, PERSONA);
        assert_eq!(text(&file), expected);
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_stays_one() {
    for before in [None, Some(""), Some("规则")] {
        let root = tempfile::tempdir().unwrap();
        let [file, middle, target] = ["CLAUDE.md", "a.md", "b.md"].map(|it| root.path().join(it));
        before.iter().for_each(|text| fs::write(&target, text).unwrap());
        std::os::unix::fs::symlink("a.md", &file).unwrap();
        std::os::unix::fs::symlink("b.md", &middle).unwrap();
        run(Action::Install, &file, PERSONA);
        assert!(text(&target).contains("liltloom:persona"));
        run(Action::Uninstall, &file, PERSONA);
        assert!(file.is_symlink() && middle.is_symlink());
        assert_eq!(fs::read_to_string(&target).ok().as_deref(), before);
    }
}

#[test]
fn half_a_block_and_an_unwritable_path_are_obstacles() {
    let root = tempfile::tempdir().unwrap();
    let markers = ["<!-- liltloom:persona -->", "<!-- /liltloom:persona -->"];
    for (left, action) in [(0, Action::Install), (0, Action::Uninstall), (1, Action::Install)] {
        let file = put(root.path(), "GEMINI.md", format!("规则\n{}\n我的话\n", markers[left]));
        let obstacle = link(action, &file, Path::new(PERSONA)).unwrap_err();
        assert_says(&obstacle.message()[1], &["line 2", markers[1 - left]]);
    }
    let obstacle =
        link(Action::Install, &root.path().join("a.md"), Path::new("/a\nb")).unwrap_err();
    assert_says(&obstacle.message()[1], &["line break"]);
}

#[test]
fn a_memory_file_lies_in_its_hosts_folder() {
    let home = Path::new("/home/a");
    let file =
        |name| memory_file(HostSpec::named(name).unwrap(), Machine { home, variable: &|_| None });
    let expected = [".claude/CLAUDE.md", ".codex/AGENTS.md", ".gemini/GEMINI.md", ".dsh/AGENTS.md"];
    assert_eq!(
        ["claude-code", "codex", "gemini", "dsh"].map(file),
        expected.map(|file| Some(home.join(file)))
    );
    assert_eq!(["cursor", "claude-desktop"].map(file), [None, None]);
}
