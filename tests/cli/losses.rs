//! Damage, stray copies and commands that destroy.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::{Home, common};

fn journal(home: &Home, layer: &str) -> PathBuf {
    let mut names = common::files(&home.store()).into_keys();
    home.store()
        .join(names.find(|it| it.to_str().unwrap().starts_with(&format!("{layer}."))).unwrap())
}

fn with_a_snapshot() -> Home {
    let home = Home::with(&["memory"]);
    let note = |nth| {
        json!({ "op": "memory/add", "params": { "text": format!("Shelf {nth} holds the jars") } })
            .to_string()
            + "\n"
    };
    home.feed("rpc", &(0..300).map(note).collect::<String>()).ok();
    home
}

#[test]
fn any_flip_in_a_store_that_only_hooks_wrote_is_refused_or_costs_the_last_commit() {
    use liltloom_journal::{Cursor, Error, Journal, disk::Disk, disk::Memory};
    let home = Home::with(&["memory", "judgment", "context", "companion"]);
    let chat = home.chat("claude-code", "a");
    ["记住仓库在滨江", "我觉得这批货下个月肯定会延期", "记住盘点在周三"]
        .iter()
        .for_each(|text| drop(chat.turn(text)));
    chat.fire("PreCompact", json!({}));
    let (files, disk) = (common::files(&home.store()), std::sync::Arc::new(Memory::default()));
    let put = |name: &str, bytes: &[u8]| disk.create(name).unwrap().write_at(0, bytes).unwrap();
    files.iter().for_each(|(name, bytes)| put(name.to_str().unwrap(), bytes));
    let journal = Journal::new(disk.clone(), std::time::Duration::ZERO);
    for (name, whole) in files
        .iter()
        .map(|(name, it)| (name.to_str().unwrap(), it))
        .filter(|it| it.0.ends_with(".journal"))
    {
        let read =
            || journal.read(|view| view.read(name.split('.').next().unwrap(), &Cursor::default()));
        let sound = read().unwrap();
        for at in 0..sound.cursor.length() as usize {
            let mut bytes = whole.clone();
            bytes[at] ^= 1 << (at % 8);
            put(name, &bytes);
            match read() {
                Err(Error::Corrupt(damage)) => {
                    assert!(damage.file == name && damage.offset <= at as u64)
                }
                read => {
                    let read = read.unwrap();
                    assert!(
                        read.cursor.torn().is_some() && read.cursor.seq() == sound.cursor.seq(),
                        "{name} at {at}"
                    );
                }
            }
        }
        put(name, whole);
    }
}

#[test]
fn a_journal_that_is_shorter_than_its_snapshot_is_damage() {
    let home = with_a_snapshot();
    let (path, bytes) = (journal(&home, "memory"), fs::read(journal(&home, "memory")).unwrap());
    fs::write(path, &bytes[..bytes.len() / 2]).unwrap();
    assert_eq!(
        (home.run("doctor").status, home.json("memory list")["code"].take()),
        (Some(1), json!("STORE_CORRUPT"))
    );
}

#[test]
fn a_forget_that_fails_says_so_and_salvage_keeps_what_the_snapshot_holds() {
    let home = with_a_snapshot();
    let (path, mut bytes) = (journal(&home, "memory"), fs::read(journal(&home, "memory")).unwrap());
    let at = bytes.windows(8).position(|it| it == b"Shelf 7 ").unwrap();
    bytes[at] ^= 1;
    fs::write(path, bytes).unwrap();
    let chat = home.chat("claude-code", "a");
    chat.turn("remember that my dentist is Dr Marigold");
    assert!(
        chat.hear("UserPromptSubmit", json!({ "prompt": "forget that my dentist is Dr Marigold" }))
            .1
            .unwrap()
            .contains("没有忘掉")
    );
    liltloom::audit::Auditor::open(home.store(), Default::default())
        .unwrap()
        .salvage(&home.0.path().join("saved"))
        .unwrap();
    assert_eq!(home.json("--home saved memory list")["total"], 301);
}

#[test]
fn an_old_copy_of_the_store_costs_no_newer_journal() {
    let home = Home::new();
    home.run("add 先给结论").ok();
    common::copy(&home.store(), &home.0.path().join("old"));
    home.run("add 不说抓手").ok();
    home.run("compact").ok();
    common::copy(&home.0.path().join("old"), &home.store());
    assert_eq!(
        ["list", "add 少用叹号", "doctor"].map(|line| home.run(line).status.unwrap()),
        [0, 1, 1]
    );
    assert!(home.holds("抓手"));
}

#[test]
fn a_sync_services_copy_is_named_by_doctor_and_erased_by_clear() {
    let home = Home::with(&["memory"]);
    home.run("memory add 牙医姓万").ok();
    fs::copy(journal(&home, "memory"), home.store().join("memory (conflicted copy).journal"))
        .unwrap();
    assert!(home.run("doctor").stdout.contains("conflicted"));
    home.run("clear confirm").ok();
    assert!(!home.holds("牙医"));
}

#[test]
fn an_export_asks_before_it_replaces_anything_but_an_export() {
    let home = Home::with(&["memory"]);
    home.run("memory add 牙医姓万").ok();
    home.write("essay.md", "my only essay");
    ["export backup.json"; 2].iter().for_each(|line| drop(home.run(line).ok()));
    for line in [
        "export essay.md",
        "--home empty export backup.json",
        &format!("export {} --yes", journal(&home, "memory").display()),
    ] {
        assert_eq!(home.run(line).status, Some(1), "{line}");
    }
    assert!(
        home.read("essay.md") == "my only essay"
            && home.read("backup.json").contains("牙医")
            && home.holds("牙医")
    );
    home.run("export essay.md --yes").ok();
}

#[test]
fn a_replacing_import_asks_and_spares_what_its_file_cannot_hold() {
    let home = Home::with(&["memory"]);
    ["memory add 牙医姓万", "add 先给结论", "export v1.json --format-version 1", "export all.json"]
        .iter()
        .for_each(|line| drop(home.run(line).ok()));
    assert_eq!(home.run("import-replace v1.json").status, Some(1));
    home.run("import-replace v1.json --yes").ok();
    assert!(home.holds("牙医"));
    assert!(home.run("--home new import all.json --yes").ok().contains("记忆会记下"));
    assert_eq!(home.json("--home new memory list")["total"], 1);
}

#[cfg(unix)]
#[test]
fn uninstalling_takes_the_persona_link() {
    let home = Home::with(&["judgment"]);
    ["install claude-code -y", "judgment install claude-code -y", "uninstall claude-code -y"]
        .iter()
        .for_each(|line| drop(home.run(line).ok()));
    assert!(!home.0.path().join(".claude/CLAUDE.md").exists());
}

#[test]
fn sync_remembers_its_folder_and_status_shows_each_machine() {
    let home = Home::new();
    home.set("LILTLOOM_SYNC_PASSPHRASE", "a fake passphrase");
    assert_eq!(home.run("sync shared").status, Some(1));
    ["sync shared --yes", "--home two add 先给结论", "--home two sync shared --yes", "sync"]
        .iter()
        .for_each(|line| drop(home.run(line).ok()));
    assert!(home.holds("先给结论") && !home.holds("fake passphrase"));
    assert_eq!(home.json("status")["sync"]["machines"].as_array().unwrap().len(), 2);
}
