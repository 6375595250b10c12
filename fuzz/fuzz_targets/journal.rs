//! Forges a store from `journal-format.md` alone, with true checksums around arbitrary fields, and
//! then damages it. Reading, auditing and salvaging must not panic, and must agree.
#![no_main]

use std::sync::Arc;
use std::time::Duration;

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;
use liltloom_journal::disk::{Disk, Memory};
use liltloom_journal::{Cursor, Error, Journal, Others, Record, Result, Tail};

const SEED: [u8; 32] = [7; 32];
const LAYER: &str = "style";
const FILE: &str = "style.2.journal";

#[derive(Debug, Arbitrary)]
struct Store {
    settled: Option<u16>,
    manifest: Manifest,
    /// An offset and a sequence number.
    snapshot: Option<(u16, u64)>,
    flips: Vec<(u16, u8)>,
    pieces: Vec<Piece>,
}

#[derive(Debug, Arbitrary)]
enum Manifest {
    Whole,
    Missing,
    Flipped(u8, u8),
    /// Replaces the byte at this place, under a true checksum.
    Edited(u8, Vec<u8>),
}

#[derive(Debug, Arbitrary)]
enum Piece {
    Record {
        seq: u64,
        kind: u8,
        flags: u16,
        subject: Vec<u8>,
        body: Vec<u8>,
        false_length: Option<u32>,
        false_link: Option<[u8; 8]>,
    },
    Noise(Vec<u8>),
    Padding(u8),
    Repeat(u16, u8),
    Cut(u8),
}

fuzz_target!(|store: Store| {
    let disk = forge(&store);
    let journal = Journal::new(Arc::new(disk), Duration::ZERO);
    let salvage = match journal.salvage() {
        Err(Error::NewerFormat(_)) => return,
        salvage => salvage.unwrap(),
    };
    let _ = journal
        .read(|view| view.read(LAYER, &view.snapshot(LAYER).unwrap_or_default().0))
        .map(|tail| (tail.records().count(), tail.cursor.appended()));

    let audit = &salvage.audit;
    match read(&journal) {
        Err(Error::Corrupt(damage)) => {
            assert!(audit.damage.contains(&damage), "{damage:?} {audit:?}")
        }
        Err(error) => panic!("{error}"),
        Ok(tail) if tail.file != FILE => {}
        Ok(mut tail) => {
            assert!(audit.damage.iter().all(|damage| damage.file != FILE), "{audit:?}");
            assert_eq!(audit.torn.first(), tail.cursor.torn());
            let mut expected = identities(&tail);
            let salvaged: Vec<_> = salvage.layers[0].records().iter().map(identity).collect();
            assert!(salvaged.starts_with(&expected));

            // What reads as sound takes a commit.
            let added = [Record { seq: 1, kind: 1, ..Record::default() }];
            let mut writer = journal.write().unwrap();
            writer.append(LAYER, &mut tail.cursor, &added).unwrap();
            expected.push(identity(&added[0]));
            assert_eq!(identities(&read(&journal).unwrap()), expected);
        }
    }

    for layer in &salvage.layers {
        let (records, fresh) =
            (layer.records(), Journal::new(Arc::new(Memory::default()), Duration::ZERO));
        fresh.write().unwrap().replace(&[(LAYER, &records)], Others::Keep).unwrap();
        assert!(read(&fresh).unwrap().records().map(|(_, record)| record).eq(records));
    }
});

fn read(journal: &Journal) -> Result<Tail> {
    journal.read(|view| view.read(LAYER, &Cursor::default()))
}

fn identity(record: &Record<'_>) -> (u64, u16, Vec<u8>) {
    (record.seq, record.kind, record.body.to_vec())
}

fn identities(tail: &Tail) -> Vec<(u64, u16, Vec<u8>)> {
    tail.records().map(|(_, record)| identity(&record)).collect()
}

fn forge(store: &Store) -> Memory {
    let disk = Memory::default();
    let put = |name, bytes: &[u8]| disk.create(name).unwrap().write_at(0, bytes).unwrap();
    let mut journal = forge_journal(&store.pieces);
    for &(at, mask) in &store.flips {
        flip(&mut journal, at.into(), mask);
    }
    put(FILE, &journal);
    if let Some(manifest) = forge_manifest(&store.manifest, store.settled.unwrap_or(68)) {
        put("manifest", &manifest);
    }
    if let Some((offset, seq)) = store.snapshot {
        let end = usize::from(offset);
        let digest = journal.get(end.wrapping_sub(16)..end).unwrap_or(&[0; 16]);
        let (offset, seq) = (u64::from(offset).to_le_bytes(), seq.to_le_bytes());
        put("cache/style.2.snapshot", &signed([b"LILTSNAP", &offset, &seq, digest].concat(), 16));
    }
    disk
}

fn forge_journal(pieces: &[Piece]) -> Vec<u8> {
    let header = [b"LILTLOOM".as_slice(), &1u32.to_le_bytes(), &2u64.to_le_bytes(), &SEED];
    let mut bytes = signed(header.concat(), 16);
    let mut link = bytes[52..60].to_vec();
    for piece in pieces {
        match piece {
            Piece::Record { seq, kind, flags, subject, body, false_length, false_link } => {
                let header = [
                    false_length.unwrap_or(body.len() as u32).to_le_bytes().as_slice(),
                    &seq.to_le_bytes(),
                    &[0; 8],
                    &[*kind, 0, 0, 0],
                    &flags.to_le_bytes(),
                    &(subject.len() as u16).to_le_bytes(),
                    false_link.as_ref().map_or(&link, |link| link.as_slice()),
                ]
                .concat();
                bytes.extend(signed([signed(header, 4).as_slice(), subject, body].concat(), 16));
                link = bytes[bytes.len() - 16..][..8].to_vec();
            }
            Piece::Noise(noise) => bytes.extend(noise),
            Piece::Padding(length) => bytes.extend(vec![0xa5; usize::from(*length)]),
            Piece::Repeat(from, length) => {
                let from = usize::from(*from).min(bytes.len());
                bytes.extend_from_within(from..bytes.len().min(from + usize::from(*length)));
            }
            Piece::Cut(length) => bytes.truncate(bytes.len().saturating_sub(usize::from(*length))),
        }
    }
    bytes
}

fn forge_manifest(manifest: &Manifest, settled: u16) -> Option<Vec<u8>> {
    let seed = blake3::Hash::from(SEED);
    let mut bytes =
        format!("liltloom 1\ngeneration 2\nlayer style 2 {seed} {settled}\n").into_bytes();
    if let Manifest::Edited(at, new) = manifest {
        let at = usize::from(*at) % bytes.len();
        bytes.splice(at..=at, new.iter().copied());
    }
    bytes.extend(format!("checksum {}\n", blake3::hash(&bytes)).bytes());
    match manifest {
        Manifest::Missing => return None,
        Manifest::Flipped(at, mask) => flip(&mut bytes, usize::from(*at), *mask),
        Manifest::Whole | Manifest::Edited(..) => {}
    }
    Some(bytes)
}

fn flip(bytes: &mut [u8], at: usize, mask: u8) {
    if let Some(byte) = bytes.get_mut(at) {
        *byte ^= mask;
    }
}

/// `bytes`, and the first `length` bytes of their checksum.
fn signed(mut bytes: Vec<u8>, length: usize) -> Vec<u8> {
    let checksum = blake3::keyed_hash(&SEED, &bytes);
    bytes.extend(&checksum.as_bytes()[..length]);
    bytes
}
