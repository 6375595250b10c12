//! A reader written from `journal-format.md`, which uses nothing of ours.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

#[derive(Debug, PartialEq)]
pub(crate) struct Event {
    pub(crate) seq: u64,
    pub(crate) time: i64,
    pub(crate) kind: u16,
    pub(crate) version: u8,
    pub(crate) actor: u8,
    pub(crate) erased: bool,
    pub(crate) subject: String,
    pub(crate) body: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Ending {
    Clean,
    TornAt(usize),
    CorruptAt(usize),
}

pub(crate) fn read_store(dir: &Path) -> BTreeMap<String, (Vec<Event>, Ending)> {
    let manifest = fs::read_to_string(dir.join("manifest")).unwrap();
    let (lines, checksum) = manifest.split_at(manifest.len() - 74);
    assert_eq!(checksum, format!("checksum {}\n", blake3::hash(lines.as_bytes())));
    assert!(
        ["liltloom 1\ngeneration ", "liltloom 2\ngeneration "]
            .iter()
            .any(|it| lines.starts_with(it))
    );
    let read_layer = |line: &str| {
        let ["layer", name, generation, seed, settled] = line.split(' ').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let bytes = fs::read(dir.join(format!("{name}.{generation}.journal"))).unwrap();
        let seed = blake3::Hash::from_hex(seed).unwrap().into();
        let layer =
            read_journal(&bytes, generation.parse().unwrap(), &seed, settled.parse().unwrap());
        (name.to_owned(), layer)
    };
    lines.lines().skip(2).map(read_layer).collect()
}

fn read_journal(
    bytes: &[u8],
    generation: u64,
    seed: &[u8; 32],
    settled: usize,
) -> (Vec<Event>, Ending) {
    let header = [&b"LILTLOOM\x01\0\0\0"[..], &generation.to_le_bytes(), seed].concat();
    if !bytes.starts_with(&header) || bytes.get(52..68) != Some(&h(seed, &header)) {
        return (Vec::new(), Ending::CorruptAt(0));
    }
    let (mut events, mut commit, mut at, mut committed) = (Vec::new(), Vec::new(), 68, 68);
    while let Some(record) = whole(&bytes[at..], seed) {
        if record[28..36] != bytes[at - 16..at - 8] {
            break;
        }
        at += record.len();
        commit.extend(Some(event(record)).filter(|event| event.kind != 0));
        if record[24] & 1 != 0 {
            events.append(&mut commit);
            committed = at;
        }
    }
    let next = events.last().map_or(1, |last| last.seq + 1);
    let vouches = |at| {
        whole(&bytes[at..], seed).is_some_and(|record| {
            event(record).kind == 0 || record[24] & 4 == 0 && event(record).seq > next
        })
    };
    let is_padding = bytes[committed..].iter().all(|&byte| byte == 0xa5);
    if committed < settled || (!is_padding && (at..bytes.len()).any(vouches)) {
        return (Vec::new(), Ending::CorruptAt(at));
    }
    (events, if is_padding { Ending::Clean } else { Ending::TornAt(committed) })
}

fn whole<'a>(bytes: &'a [u8], seed: &[u8; 32]) -> Option<&'a [u8]> {
    let header = bytes.get(..40).filter(|header| header[36..] == h(seed, &header[..36])[..4])?;
    let (body, subject) = (number(&header[..4]) as usize, number(&header[26..28]) as usize);
    let record = bytes.get(..40 + subject + body + 16)?;
    let (content, digest) = record.split_at(record.len() - 16);
    let is_text = str::from_utf8(&record[40..40 + subject]).is_ok();
    (body <= 64 << 20 && digest == h(seed, content) && is_text).then_some(record)
}

fn event(record: &[u8]) -> Event {
    let (subject, body) = record[40..record.len() - 16].split_at(number(&record[26..28]) as usize);
    Event {
        seq: number(&record[4..12]),
        time: number(&record[12..20]) as i64,
        kind: number(&record[20..22]) as u16,
        version: record[22],
        actor: record[23],
        erased: record[24] & 2 != 0,
        subject: String::from_utf8(subject.to_vec()).unwrap(),
        body: body.to_vec(),
    }
}

fn number(little_endian: &[u8]) -> u64 {
    little_endian.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn h(seed: &[u8; 32], bytes: &[u8]) -> [u8; 16] {
    blake3::keyed_hash(seed, bytes).as_bytes()[..16].try_into().unwrap()
}
