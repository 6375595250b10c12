//! Audit and salvage of a small store, damaged in every place.

use std::ops::Range;

use liltloom_journal::disk::{Disk, Simulated};
use liltloom_journal::{Cursor, Error, Fault, Others, Record, Salvage};

use crate::{commit, open, put, record, texts};

const STYLE: &str = "style.2.journal";
const HEADER: usize = 68;
const SEAL: usize = 56;

/// A record of the sample store, with its place and the number of its commit.
struct Placed {
    file: String,
    bytes: Range<usize>,
    text: String,
    seq: u64,
    commit: usize,
}

/// Compacted and appended commits, the last without its seal, and a layer that this program never heard of.
fn sample() -> (Simulated, Vec<Placed>) {
    let disk = Simulated::new(0);
    let journal = open(&disk);
    let (known, unknown) = ([record(1, "a"), record(2, "b")], [record(1, "x")]);
    let layers = [("style", known.as_slice()), ("unknown", unknown.as_slice())];
    journal.write().unwrap().replace(&layers, Others::Keep).unwrap();
    commit(&journal, &["c"]);
    commit(&journal, &["d", "e", "f"]);
    commit(&journal, &["g"]);
    commit(&journal, &["h", "i"]);
    commit(&journal, &["j"]);
    // Padding has its own test.
    let end = journal.read(|view| view.read("style", &Cursor::default())).unwrap().cursor.length();
    disk.open(STYLE).unwrap().truncate(end - SEAL as u64).unwrap();
    let (mut placed, mut commit) = (Vec::new(), 0);
    for layer in ["style", "unknown"] {
        let tail = journal.read(|view| view.read(layer, &Cursor::default())).unwrap();
        for (offset, record) in tail.records() {
            let bytes = offset as usize..offset as usize + SEAL + 1;
            let (file, text) = (tail.file.clone(), text(&record));
            placed.push(Placed { file, bytes, text, seq: record.seq, commit });
            commit += usize::from(record.closes_commit);
        }
    }
    (disk, placed)
}

fn text(record: &Record<'_>) -> String {
    String::from_utf8(record.body.to_vec()).unwrap()
}

fn edit(disk: &Simulated, file: &str, change: impl FnOnce(&mut Vec<u8>)) -> Simulated {
    let (disk, mut bytes) = (disk.fork(0), disk.read(file, 0).unwrap());
    change(&mut bytes);
    put(&disk, file, &bytes);
    disk
}

/// Each recovered text, in capitals where its commit is incomplete.
fn recovered(salvage: &Salvage) -> String {
    let commits = salvage.layers.iter().flat_map(|layer| &layer.commits);
    let spell = |commit: &liltloom_journal::Commit<'_>| {
        let texts: String = commit.records.iter().map(text).collect();
        if commit.is_complete { texts } else { texts.to_uppercase() }
    };
    commits.map(spell).collect()
}

fn expected_without(placed: &[Placed], lost: Option<&Placed>) -> String {
    let spell = |kept: &Placed| match lost {
        Some(lost) if lost.text == kept.text => String::new(),
        Some(lost) if lost.commit == kept.commit => kept.text.to_uppercase(),
        _ => kept.text.clone(),
    };
    placed.iter().map(spell).collect()
}

#[test]
fn every_flipped_bit_of_a_journal_is_placed_and_costs_one_record_at_most() {
    let (disk, placed) = sample();
    let last_seal = placed.iter().find(|it| it.text == "i").unwrap().bytes.end;
    for (layer, file) in [("style", STYLE), ("unknown", "unknown.2.journal")] {
        for bit in 0..disk.read(file, 0).unwrap().len() * 8 {
            let at = bit / 8;
            let journal = open(&edit(&disk, file, |bytes| bytes[at] ^= 1 << (bit % 8)));
            let salvage = journal.salvage().unwrap();
            let before = placed.iter().rfind(|it| it.file == file && it.bytes.start <= at);
            let hit = before.filter(|it| it.bytes.contains(&at));
            assert_eq!(recovered(&salvage), expected_without(&placed, hit), "{file} {bit}");

            let (offset, seq) = match (hit, before) {
                (Some(record), _) => (record.bytes.start as u64, record.seq),
                (None, Some(sealed)) => (sealed.bytes.end as u64, sealed.seq + 1),
                (None, None) => (0, 0),
            };
            let (audit, read) =
                (&salvage.audit, journal.read(|it| it.read(layer, &Cursor::default())));
            if file == STYLE && at >= last_seal {
                assert_eq!(audit.damage, []);
                assert_eq!(audit.torn, [read.unwrap().cursor.torn().unwrap().clone()]);
                assert!((last_seal as u64..=offset).contains(&audit.torn[0].offset));
            } else {
                let Err(Error::Corrupt(damage)) = read else { panic!("{file} {bit}: {read:?}") };
                assert_eq!((damage.file.as_str(), damage.offset, damage.seq), (file, offset, seq));
                assert_eq!((&audit.damage, audit.torn.len()), (&vec![damage], 0));
            }

            let lost: Vec<_> = salvage.layers.iter().flat_map(|layer| &layer.lost).collect();
            assert_eq!(lost.len(), usize::from(at >= HEADER));
            for loss in lost {
                let records = u64::from(hit.is_some());
                assert_eq!(loss.bytes.start, offset);
                // At the end of the file, a digest's last bytes may pass for padding.
                let end = offset + SEAL as u64 + records;
                assert!(loss.before_seq.is_none() || loss.bytes.end == end);
                assert_eq!(loss.from_seq, seq);
                assert!(loss.before_seq.is_none_or(|before| before == seq + records));
            }
        }
    }
}

#[test]
fn every_flipped_bit_of_the_manifest_is_reported_and_costs_nothing() {
    let (disk, _) = sample();
    for bit in 0..disk.read("manifest", 0).unwrap().len() * 8 {
        let journal = open(&edit(&disk, "manifest", |bytes| bytes[bit / 8] ^= 1 << (bit % 8)));
        let Err(Error::Corrupt(damage)) = texts(&journal) else { panic!("bit {bit}") };
        assert_eq!(damage.file, "manifest");
        let salvage = journal.salvage().unwrap();
        assert_eq!(recovered(&salvage), "abcdefghijx");
        assert_eq!(salvage.audit.damage, [damage]);
    }
}

#[test]
fn either_copy_of_the_seed_will_do() {
    let (disk, _) = sample();
    let disk = edit(&disk, "manifest", |bytes| bytes[0] = 0);
    let salvage = open(&edit(&disk, STYLE, |bytes| bytes[..HEADER].fill(0))).salvage().unwrap();
    assert_eq!((recovered(&salvage).as_str(), salvage.audit.damage.len()), ("abcdefghijx", 2));

    let disk = edit(&disk, STYLE, |bytes| bytes[HEADER - 1] ^= 1);
    disk.remove("manifest").unwrap();
    assert_eq!(recovered(&open(&disk).salvage().unwrap()), "abcdefghijx");
}

#[test]
fn removed_inserted_and_repeated_bytes_are_all_reported() {
    let (disk, placed) = sample();
    let disk = edit(&disk, STYLE, |bytes| {
        let repeated = bytes[placed[2].bytes.clone()].to_vec();
        bytes.drain(placed[4].bytes.clone());
        bytes.splice(placed[2].bytes.end..placed[2].bytes.end, repeated);
        bytes.insert(placed[1].bytes.start, 7);
    });
    let salvage = open(&disk).salvage().unwrap();
    assert_eq!(recovered(&salvage), "abcDFghijx");
    let damage: Vec<_> = salvage.audit.damage.iter().map(|it| (it.seq, it.fault)).collect();
    assert_eq!(damage, [(2, Fault::Checksum), (4, Fault::Chain), (5, Fault::Chain)]);
}

#[test]
fn audit_and_reader_agree_on_noise_followed_by_repeated_records() {
    let (disk, _) = sample();
    let journal = open(&edit(&disk, STYLE, |bytes| bytes.extend_from_within(..)));
    let Err(Error::Corrupt(damage)) = texts(&journal) else { panic!("not reported") };
    assert_eq!(journal.audit().unwrap().damage, [damage]);
}

#[test]
fn a_cut_is_damage_in_what_a_compaction_wrote() {
    let (disk, placed) = sample();
    for cut in 0..placed[1].bytes.end {
        let audit = open(&edit(&disk, STYLE, |bytes| bytes.truncate(cut))).audit().unwrap();
        assert_eq!((audit.damage[0].file.as_str(), audit.damage[0].fault), (STYLE, Fault::Cut));
    }
}

#[test]
fn a_superseded_generation_is_not_salvaged_even_when_its_successor_is_gone() {
    let (disk, _) = sample();
    let (old, stale) = (disk.read(STYLE, 0).unwrap(), disk.read("manifest", 0).unwrap());
    open(&disk).write().unwrap().replace(&[("style", &[record(1, "z")])], Others::Keep).unwrap();
    let with_stale_manifest = edit(&disk, "manifest", |bytes| *bytes = stale);
    assert_eq!(recovered(&open(&with_stale_manifest).salvage().unwrap()), "zx");

    put(&disk, STYLE, &old);
    disk.remove("style.3.journal").unwrap();
    let salvage = open(&disk).salvage().unwrap();
    assert_eq!(recovered(&salvage), "x");
    assert_eq!(salvage.audit.leftovers, [STYLE]);
    assert_eq!(salvage.audit.damage[0].fault, Fault::Missing);
}

#[test]
fn salvage_changes_nothing_and_fills_a_sound_store() {
    let (disk, placed) = sample();
    let disk = edit(&disk, STYLE, |bytes| bytes[placed[5].bytes.start] ^= 1);
    assert_eq!(disk.crash_points(|disk| drop(open(disk).salvage())), []);

    let records = open(&disk).salvage().unwrap().layers[0].records();
    let fresh = open(&Simulated::new(0));
    fresh.write().unwrap().replace(&[("style", &records)], Others::Keep).unwrap();
    assert_eq!(texts(&fresh).unwrap().concat(), "abcdeghij");
    let audit = fresh.audit().unwrap();
    assert_eq!((audit.damage.len(), audit.journals[0].whole_records), (0, 9));
}
