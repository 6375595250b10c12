use liltloom_journal::disk::{Disk, Folder, Memory};
use liltloom_journal::{Cursor, Error, Fault, Others};

use crate::{commit, journal_name, open, put, record, texts};

#[test]
fn a_cut_commit_is_all_or_nothing_and_the_next_writer_trims_it() {
    let disk = Memory::default();
    commit(&open(&disk), &["one"]);
    let name = journal_name(&disk);
    let length = || {
        open(&disk).read(|view| view.read("style", &Cursor::default())).unwrap().cursor.length()
            as usize
    };
    let (before, padded) = (length(), disk.read(&name, 0).unwrap());
    commit(&open(&disk), &["two", "three"]);
    let after = disk.read(&name, 0).unwrap();
    // The seal that follows a commit is no part of it.
    let cuts = (before..length() - 56).flat_map(|cut| [(cut, &[][..]), (cut, &padded[cut..])]);
    // The last bytes of a digest may happen to equal the padding.
    for (cut, rest) in cuts.filter(|&(cut, rest)| rest != &after[cut..]) {
        put(&disk, &name, &[&after[..cut], rest].concat());
        assert_eq!(texts(&open(&disk)).unwrap(), ["one"], "cut at {cut}");
        commit(&open(&disk), &["4"]);
        assert_eq!(texts(&open(&disk)).unwrap(), ["one", "4"], "cut at {cut}");
    }
}

#[test]
fn damage_to_the_last_synced_commit_is_corruption() {
    let disk = Memory::default();
    commit(&open(&disk), &["one", "two"]);
    let name = journal_name(&disk);
    let mut bytes = disk.read(&name, 0).unwrap();
    let at = bytes.windows(3).position(|window| window == b"two").unwrap();
    bytes[at] ^= 1;
    put(&disk, &name, &bytes);
    let Err(Error::Corrupt(damage)) = texts(&open(&disk)) else { panic!("not reported") };
    assert_eq!((damage.file, damage.seq, damage.fault), (name, 2, Fault::Checksum));
    assert_eq!(damage.offset as usize, at - 40);
}

#[test]
fn a_reader_follows_appends_and_restarts_after_a_compaction() {
    let disk = Memory::default();
    let journal = open(&disk);
    commit(&journal, &["one"]);
    let first = journal.read(|view| view.read("style", &Cursor::default())).unwrap();
    commit(&journal, &["two"]);
    let second = journal.read(|view| view.read("style", &first.cursor)).unwrap();
    assert_eq!((second.restarted, second.records().count()), (false, 1));

    journal.write().unwrap().replace(&[("style", &[record(9, "kept")])], Others::Keep).unwrap();
    let third = journal.read(|view| view.read("style", &second.cursor)).unwrap();
    assert_eq!((third.restarted, third.cursor.seq()), (true, 9));
    assert_eq!(disk.list().unwrap().iter().filter(|name| name.ends_with(".journal")).count(), 1);
}

#[test]
fn a_lost_or_stale_manifest_never_costs_a_journal() {
    let disk = Memory::default();
    commit(&open(&disk), &["one"]);
    let stale = disk.read("manifest", 0).unwrap();
    open(&disk).write().unwrap().replace(&[("style", &[record(1, "kept")])], Others::Keep).unwrap();
    let name = journal_name(&disk);

    put(&disk, "manifest", &stale);
    drop(open(&disk).write());
    assert!(
        matches!(texts(&open(&disk)), Err(Error::Corrupt(damage)) if damage.fault == Fault::Missing)
    );
    disk.remove("manifest").unwrap();
    assert!(matches!(open(&disk).write(), Err(Error::Corrupt(_))));
    assert_eq!(journal_name(&disk), name);
}

#[test]
fn a_second_writer_is_told_that_the_store_is_busy_while_readers_go_on() {
    let dir = tempfile::tempdir().unwrap();
    let disk = Folder::new(dir.path());
    let (first, second) = (open(&disk), open(&disk));
    commit(&first, &["one"]);
    let _held = first.write().unwrap();
    assert!(matches!(second.write(), Err(Error::Busy)));
    assert_eq!(texts(&second).unwrap(), ["one"]);
}

#[test]
fn reading_an_absent_store_creates_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let journal = open(&Folder::new(dir.path().join("store")));
    journal.finish_interrupted_sweep().unwrap();
    assert!(texts(&journal).unwrap().is_empty());
    assert!(!dir.path().join("store").exists());
}

#[test]
fn a_compaction_that_could_not_erase_is_refused() {
    let disk = Memory::default();
    let journal = open(&disk);
    journal.write().unwrap().replace(&[("memory", &[]), ("style", &[])], Others::Keep).unwrap();
    disk.remove(&journal_name(&disk)).unwrap();
    let refused = journal.write().unwrap().replace(&[("style", &[])], Others::Keep);
    assert!(matches!(refused, Err(Error::Corrupt(damage)) if damage.file.starts_with("memory")));
    journal.write().unwrap().replace(&[], Others::Erase).unwrap();
    assert_eq!(disk.list().unwrap(), ["manifest", "reserve"]);
}

#[test]
fn opening_during_a_compaction_is_no_error() {
    let disk = Memory::default();
    let journal = open(&disk);
    let _compacting = journal.write().unwrap();
    disk.remove("reserve").unwrap();
    open(&disk).finish_interrupted_sweep().unwrap();
}

#[test]
fn padding_is_no_torn_tail_but_a_flipped_or_wiped_part_of_it_is() {
    let disk = Memory::default();
    let journal = open(&disk);
    commit(&journal, &["one"]);
    let name = journal_name(&disk);
    let read = || journal.read(|view| view.read("style", &Cursor::default())).unwrap().cursor;
    let (end, padded) = (read().length(), disk.read(&name, 0).unwrap());
    assert_eq!((padded.len(), read().torn()), (4096, None));
    for at in end as usize..padded.len() {
        let mut bytes = padded.clone();
        bytes[at] ^= 1 << (at % 8);
        put(&disk, &name, &bytes);
        assert_eq!(read().torn().map(|torn| torn.offset + torn.bytes), Some(at as u64 + 1));
        assert_eq!(journal.audit().unwrap().torn.first(), read().torn());
    }
    disk.open(&name).unwrap().write_at(68, &[0; 4096 - 68]).unwrap();
    assert_eq!(read().torn().map(|torn| torn.offset), Some(68));
}
