//! The real journal on a simulated disk, against a plain model.

mod model;
mod store;
mod trial;

use std::io::ErrorKind;

use liltloom_journal::disk::{Call, Disk, Simulated, SyncClass};
use liltloom_journal::{Cursor, Error, Others, Record};

use model::Step;
use store::{contents, open, run};
use trial::{Mishap, Trial};

/// Plays one script after another until it has caused that many mishaps.
fn survive(mishap: Mishap, wanted: usize) {
    let (mut scripts, mut first, mut second) = (0, 0, 0);
    while first < wanted {
        let trial = Trial::play(scripts, mishap, None).unwrap_or_else(|why| panic!("{why}"));
        (first, second) = (first + trial.first_mishaps, second + trial.second_crashes);
        scripts += 1;
    }
    println!("{mishap:?}: {first} in {scripts} scripts, and {second} power cuts during recovery");
}

fn append(text: &str) -> Step {
    Step::Append("style", vec![text.to_owned()])
}

#[test]
fn power_cuts_lose_nothing_acknowledged() {
    survive(Mishap::PowerCut, 6000);
}

#[test]
fn killed_processes_lose_nothing_acknowledged() {
    survive(Mishap::Kill, 4000);
}

#[test]
fn failed_calls_lose_nothing_acknowledged() {
    survive(Mishap::FailedCall, 3000);
}

#[test]
fn each_class_of_sync_is_needed() {
    for class in [SyncClass::Append, SyncClass::Generation, SyncClass::Manifest, SyncClass::Names] {
        let caught = (0..3).any(|seed| Trial::play(seed, Mishap::PowerCut, Some(class)).is_err());
        assert!(caught, "nothing broke without {class:?}");
    }
}

#[test]
fn a_full_disk_refuses_writes_but_not_erasing_everything() {
    for free in [0, 30, 100] {
        let disk = Simulated::new(free as u64);
        let (journal, long) = (open(&disk), "private ".repeat(10_000));
        for step in [append("first"), append(&long)] {
            run(&journal, &step).unwrap();
        }
        // The reserve is not synced, and the next writer must make it whole.
        disk.power_cut();
        run(&open(&disk), &append("last")).unwrap();
        let before = contents(&journal, false).unwrap();
        for step in [append(&long), Step::Snapshot("style"), Step::EraseOldest(&["style"])] {
            disk.limit_space(Some(free));
            let refused = run(&journal, &step);
            assert!(
                matches!(refused, Err(Error::Io { source, .. }) if source.kind() == ErrorKind::StorageFull)
            );
            assert_eq!(contents(&journal, true).unwrap(), before);
        }
        disk.limit_space(Some(0));
        run(&journal, &Step::EraseAll(Some("cleared".into()))).unwrap();
        assert_eq!(disk.files_holding("private"), [""; 0]);
    }
}

#[test]
fn after_a_failed_sync_a_handle_can_only_erase_everything() {
    let disk = Simulated::new(1);
    let journal = open(&disk);
    run(&journal, &append("private")).unwrap();
    let mut writer = journal.write().unwrap();
    let mut cursor = writer.view().read("style", &Cursor::default()).unwrap().cursor;
    let records = [Record { seq: 2, kind: 1, ..Record::default() }];
    disk.fail_at_call(Call::Sync, 0);
    let mut attempt = || writer.append("style", &mut cursor, &records);
    assert!(matches!(attempt(), Err(Error::Io { .. })));
    assert!(matches!(attempt(), Err(Error::Poisoned)));
    assert!(matches!(writer.replace(&[], Others::Keep), Err(Error::Poisoned)));
    drop(writer);
    run(&journal, &Step::EraseAll(None)).unwrap();
    assert_eq!(disk.files_holding("private"), [""; 0]);
}

#[test]
fn a_long_lived_handle_sweeps_after_a_rival_dies_in_a_compaction() {
    let disk = Simulated::new(1);
    let journal = open(&disk);
    run(&journal, &append("one")).unwrap();
    disk.crash_at_call(Call::SyncNames, 1);
    assert!(run(&open(&disk), &Step::EraseOldest(&["style"])).is_err());
    disk.restart();
    assert_eq!(journal.audit().unwrap().leftovers, ["manifest.new", "style.3.journal"]);
    run(&journal, &append("two")).unwrap();
    assert_eq!(disk.list().unwrap(), ["manifest", "reserve", "style.2.journal"]);
}
