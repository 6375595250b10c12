//! The simulated disk must be as unkind as it claims, or the crash tests prove little.

use std::collections::BTreeSet;

use liltloom_journal::disk::{Call, Disk, Simulated};

use crate::put;

fn after_power_cuts<T: Ord>(disk: &Simulated, look: impl Fn(&Simulated) -> T) -> BTreeSet<T> {
    let cut = |seed| {
        let disk = disk.fork(seed);
        disk.power_cut();
        look(&disk)
    };
    (0..1000).map(cut).collect()
}

fn with_synced(bytes: &[u8]) -> Simulated {
    let disk = Simulated::new(0);
    put(&disk, "file", bytes);
    disk.open("file").unwrap().sync().unwrap();
    disk.sync_names().unwrap();
    disk
}

#[test]
fn unsynced_writes_are_kept_dropped_torn_and_reordered() {
    let disk = with_synced(b"s");
    let mut file = disk.open("file").unwrap();
    file.write_at(1, b"aa").unwrap();
    file.write_at(3, b"b").unwrap();
    let seen = after_power_cuts(&disk, |disk| disk.read("file", 0).unwrap());
    assert!(seen.iter().all(|bytes| bytes.starts_with(b"s")));
    for outcome in ["s", "saab", "sa", "s\0a", "s\0\0b", "s\0\0"] {
        assert!(seen.contains(outcome.as_bytes()), "{outcome:?}");
    }
}

#[test]
fn unsynced_names_survive_in_any_combination() {
    let disk = with_synced(b"");
    put(&disk, "other", b"");
    disk.rename("file", "moved").unwrap();
    let seen = after_power_cuts(&disk, |disk| disk.list().unwrap().join(" "));
    assert_eq!(Vec::from_iter(seen), ["file", "file other", "moved", "moved other"]);
}

#[test]
fn a_later_sync_does_not_mend_a_failed_one() {
    let disk = with_synced(b"old");
    let retried = after_power_cuts(&disk, |disk| {
        let mut file = disk.open("file").unwrap();
        file.write_at(0, b"new").unwrap();
        disk.fail_at_call(Call::Sync, 0);
        assert!(file.sync().is_err() && file.sync().is_ok());
        assert_eq!(disk.read("file", 0).unwrap(), b"new");
        disk.power_cut();
        disk.read("file", 0).unwrap()
    });
    assert!(retried.contains(b"old".as_slice()));
}

#[test]
fn bytes_are_found_until_their_removal_is_durable() {
    let disk = with_synced(b"secret");
    disk.open("file").unwrap().truncate(0).unwrap();
    disk.remove("file").unwrap();
    assert_eq!(disk.files_holding("secret"), ["file"]);
    disk.sync_names().unwrap();
    assert_eq!(disk.files_holding("secret"), [""; 0]);
}
