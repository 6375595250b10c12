//! The bytes are as `journal-format.md` says, and what a later release writes is never dropped.

use std::fs;

use liltloom_journal::disk::{Disk, Folder, Memory};
use liltloom_journal::{Cursor, Error, Journal, Others, Record};

use crate::stranger::{self, Ending, Event};
use crate::{commit, compact, journal_name, open, put, texts};

fn unusual(seq: u64) -> Record<'static> {
    Record {
        seq,
        time: -1_234_567_890_123,
        kind: 0xfedc,
        version: 200,
        actor: 9,
        closes_commit: true,
        erased: false,
        subject: "规则".into(),
        body: vec![0, 0xa5, 0xff].into(),
    }
}

fn our_reading(journal: &Journal) -> (Vec<Event>, Ending) {
    let tail = match journal.read(|view| view.read("style", &Cursor::default())) {
        Err(Error::Corrupt(damage)) => return (vec![], Ending::CorruptAt(damage.offset as usize)),
        tail => tail.unwrap(),
    };
    let events = tail.records().map(|(_, record)| {
        let Record { seq, time, kind, version, actor, erased, .. } = record;
        let (subject, body) = (record.subject.into_owned(), record.body.into_owned());
        Event { seq, time, kind, version, actor, erased, subject, body }
    });
    let torn = tail.cursor.torn().map(|torn| Ending::TornAt(torn.offset as usize));
    (events.collect(), torn.unwrap_or(Ending::Clean))
}

#[test]
fn an_independent_reader_agrees_on_a_sound_store_and_on_damage_to_any_byte() {
    let dir = tempfile::tempdir().unwrap();
    let disk = Folder::new(dir.path());
    let (journal, mut tombstone) = (open(&disk), unusual(7));
    tombstone.erase();
    journal.write().unwrap().replace(&[("style", &[unusual(3), tombstone])], Others::Keep).unwrap();
    commit(&journal, &["先给结论。", "two"]);
    commit(&journal, &["three", "four"]);
    let theirs = || stranger::read_store(dir.path()).remove("style").unwrap();
    assert_eq!(theirs(), our_reading(&journal));
    assert_eq!((theirs().0.len(), theirs().1), (6, Ending::Clean));

    let name = journal_name(&disk);
    let (sound, mut file) = (fs::read(dir.path().join(&name)).unwrap(), disk.open(&name).unwrap());
    let end = journal.read(|view| view.read("style", &Cursor::default())).unwrap().cursor.length();
    let sound = &sound[..end as usize + 8];
    for at in (0..sound.len()).rev() {
        file.truncate(at as u64).unwrap();
        assert_eq!(theirs(), our_reading(&journal), "cut at {at}");
        file.write_at(0, sound).unwrap();
        file.write_at(at as u64, &[sound[at] ^ 1 << (at % 8)]).unwrap();
        assert_eq!(theirs(), our_reading(&journal), "flipped at {at}");
        assert_ne!(theirs().1, Ending::Clean, "flipped at {at}");
    }
}

#[test]
fn unknown_kinds_and_layers_outlive_appends_and_compactions() {
    let journal = open(&Memory::default());
    let mut writer = journal.write().unwrap();
    for layer in ["style", "later"] {
        writer.append(layer, &mut Cursor::default(), &[unusual(1)]).unwrap();
    }
    drop(writer);
    commit(&journal, &["two"]);
    compact(&journal);
    let salvage = journal.salvage().unwrap();
    assert_eq!((salvage.audit.damage.len(), salvage.audit.torn.len()), (0, 0));
    let firsts: Vec<_> = salvage.layers.iter().map(|layer| layer.records().remove(0)).collect();
    assert_eq!(firsts, [unusual(1), unusual(1)]);
}

#[test]
fn a_newer_format_is_refused_by_every_call_and_left_as_it_is() {
    let disk = Memory::default();
    let journal = open(&disk);
    commit(&journal, &["one"]);
    let lines = "liltloom 3\nwhatever comes later\n";
    let manifest = format!("{lines}checksum {}\n", blake3::hash(lines.as_bytes()));
    put(&disk, "manifest", manifest.as_bytes());
    let files = || -> Vec<_> {
        disk.list().unwrap().into_iter().map(|name| (disk.read(&name, 0).unwrap(), name)).collect()
    };
    let before = files();
    for refused in [
        texts(&journal).err(),
        journal.write().err(),
        journal.write_over_damage().err(),
        journal.finish_interrupted_sweep().err(),
        journal.audit().err(),
        journal.salvage().err(),
    ] {
        assert!(matches!(refused, Some(Error::NewerFormat(3))), "{refused:?}");
    }
    assert_eq!(files(), before);
}

#[test]
fn without_a_manifest_the_file_header_tells_of_a_newer_format() {
    let (disk, seed) = (Memory::default(), [7; 32]);
    let header = [&b"LILTLOOM\x03\0\0\0"[..], &1u64.to_le_bytes(), &seed].concat();
    let digest = blake3::keyed_hash(&seed, &header);
    put(&disk, "style.1.journal", &[&header, &digest.as_bytes()[..16]].concat());
    assert!(matches!(open(&disk).salvage(), Err(Error::NewerFormat(3))));
}
