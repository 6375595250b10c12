use liltloom_journal::disk::{Disk, Memory};
use liltloom_journal::{Cursor, Journal, Others, Result, Snapshot};

use crate::{commit, journal_name, open, put};

const FILE: &str = "cache/style.2.snapshot";

fn store_with_snapshot() -> (Memory, Journal, Cursor) {
    let disk = Memory::default();
    let journal = open(&disk);
    commit(&journal, &["one"]);
    let cursor = journal.read(|view| view.read("style", &Cursor::default())).unwrap().cursor;
    journal.write().unwrap().save_snapshot("style", &cursor, b"state").unwrap();
    (disk, journal, cursor)
}

fn inspect(journal: &Journal) -> Snapshot {
    journal.read(|view| Result::Ok(view.inspect_snapshot("style"))).unwrap()
}

fn read_on(journal: &Journal) -> (bool, usize) {
    let tail = journal.read(|view| view.read("style", &view.snapshot("style").unwrap().0)).unwrap();
    (tail.restarted, tail.records().count())
}

#[test]
fn a_snapshot_leaves_only_the_tail_to_read() {
    let (_, journal, _) = store_with_snapshot();
    commit(&journal, &["two", "three"]);
    assert!(matches!(inspect(&journal), Snapshot::Whole { state, .. } if state == b"state"));
    assert_eq!(read_on(&journal), (false, 2));
}

#[test]
fn a_cut_flipped_or_foreign_snapshot_is_unreadable() {
    let (disk, journal, _) = store_with_snapshot();
    let whole = disk.read(FILE, 0).unwrap();
    let foreign = store_with_snapshot().0.read(FILE, 0).unwrap();
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 1;
        for bytes in [&whole[..at], &flipped, &foreign] {
            put(&disk, FILE, bytes);
            assert_eq!(inspect(&journal), Snapshot::Unreadable { file: FILE.into() }, "{at}");
        }
    }
}

#[test]
fn a_snapshot_ahead_of_or_beside_the_journal_restarts_the_read() {
    let (disk, journal, cursor) = store_with_snapshot();
    disk.open(&journal_name(&disk)).unwrap().truncate(cursor.length() - 57).unwrap();
    assert_eq!(read_on(&journal), (true, 0));
    commit(&journal, &["two"]);
    assert_eq!(read_on(&journal), (true, 1));
}

#[test]
fn state_from_before_a_compaction_is_removed_and_not_saved_again() {
    let (disk, journal, cursor) = store_with_snapshot();
    let mut writer = journal.write().unwrap();
    writer.replace(&[("style", &[])], Others::Keep).unwrap();
    writer.save_snapshot("style", &cursor, b"state").unwrap();
    assert_eq!(inspect(&journal), Snapshot::Absent);
    assert_eq!(disk.list().unwrap(), ["manifest", "reserve", "style.3.journal"]);
}
