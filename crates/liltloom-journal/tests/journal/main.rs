mod commits;
mod damage;
mod format;
mod processes;
mod rivals;
mod simulated;
mod snapshots;
#[path = "../../../../tests/stranger.rs"]
mod stranger;

use std::sync::Arc;
use std::time::Duration;

use liltloom_journal::disk::Disk;
use liltloom_journal::{Cursor, Error, Journal, Others, Record};

fn open(disk: &(impl Disk + Clone + 'static)) -> Journal {
    Journal::new(Arc::new(disk.clone()), Duration::from_millis(20))
}

fn record(seq: u64, text: &str) -> Record<'_> {
    Record { seq, kind: 1, body: text.as_bytes().into(), ..Record::default() }
}

fn commit(journal: &Journal, texts: &[&str]) {
    let mut writer = journal.write().unwrap();
    let mut cursor = writer.view().read("style", &Cursor::default()).unwrap().cursor;
    let records: Vec<_> =
        texts.iter().zip(cursor.seq() + 1..).map(|(text, seq)| record(seq, text)).collect();
    writer.append("style", &mut cursor, &records).unwrap();
}

fn compact(journal: &Journal) {
    let mut writer = journal.write().unwrap();
    let tail = writer.view().read("style", &Cursor::default()).unwrap();
    let records: Vec<_> = tail.records().map(|(_, record)| record).collect();
    writer.replace(&[("style", &records)], Others::Keep).unwrap();
}

fn texts(journal: &Journal) -> Result<Vec<String>, Error> {
    let tail = journal.read(|view| view.read("style", &Cursor::default()))?;
    Ok(tail
        .records()
        .map(|(_, record)| String::from_utf8(record.body.into_owned()).unwrap())
        .collect())
}

fn journal_name(disk: &impl Disk) -> String {
    disk.list().unwrap().into_iter().find(|name| name.ends_with(".journal")).unwrap()
}

fn put(disk: &impl Disk, name: &str, bytes: &[u8]) {
    disk.create(name).unwrap().write_at(0, bytes).unwrap();
}
