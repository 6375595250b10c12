//! The journal beside a plain file, SQLite and redb. Files go under `target/`, since the system's
//! temporary folder may lie in memory, where a sync costs nothing.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use liltloom_benches::{is_selected, race, target};
use liltloom_journal::disk::Folder;
use liltloom_journal::{Cursor, Journal, Others, Record};

const PAYLOAD: [u8; 200] = [0x5a; 200];
const LAYER: &str = "style";
/// Bytes of journal that an opener replays before it saves a snapshot.
const SNAPSHOT_AFTER: u64 = 64 << 10;

type Group = (&'static str, fn(&Path));

fn main() {
    let groups: [Group; 4] =
        [("durable", durable), ("reopen", reopen), ("replay", replay), ("compaction", compaction)];
    for (_, run) in groups.into_iter().filter(|(name, _)| is_selected(name)) {
        run(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().path());
    }
}

fn durable(dir: &Path) {
    let (mut raw, mut ours) = (Raw::open(dir), Ours::open(dir));
    let (sqlite, mut redb) = (Sqlite::open(dir), Redb::open(dir));
    let [raw, ours, sqlite, redb] = race(
        "Durable 200-byte append",
        101,
        20,
        [
            ("write and sync", &mut || raw.append(&PAYLOAD)),
            ("journal", &mut || ours.append()),
            ("SQLite (WAL, FULL)", &mut || sqlite.append()),
            ("redb", &mut || redb.append()),
        ],
    );
    target("journal / raw", ours, raw, 1.3);
    target("journal / SQLite", ours, sqlite, 1.0);
    target("journal / redb", ours, redb, 1.0);
}

fn reopen(dir: &Path) {
    let [_, ours, sqlite, redb] = race(
        "Open, durable append, close",
        101,
        10,
        [
            ("write and sync", &mut || Raw::open(dir).append(&PAYLOAD)),
            ("journal", &mut || Ours::open(dir).append_and_close()),
            ("SQLite (WAL, FULL)", &mut || Sqlite::open(dir).append()),
            ("redb", &mut || Redb::open(dir).append()),
        ],
    );
    target("journal / SQLite", ours, sqlite, 1.0);
    target("journal / redb", ours, redb, 1.0);
}

fn replay(dir: &Path) {
    const EVENTS: u64 = 1_000_000;
    let journal = Ours::open(dir).journal;
    let records: Vec<_> = (1..=EVENTS).map(|seq| record(seq, &PAYLOAD[..48])).collect();
    journal.write().unwrap().replace(&[(LAYER, &records)], Others::Keep).unwrap();
    let read = || journal.read(|view| view.read(LAYER, &Cursor::default())).unwrap();
    let file = dir.join("journal").join(read().file);
    let [_, ours] = race(
        "Replay of 1,000,000 events of 48 bytes, from the page cache",
        9,
        1,
        [
            ("read the file", &mut || drop(black_box(fs::read(&file).unwrap()))),
            ("verify and visit", &mut || {
                assert_eq!(read().records().map(black_box).count() as u64, EVENTS);
            }),
        ],
    );
    target("seconds per million events", ours, Duration::from_secs(1), 1.0);
}

fn compaction(dir: &Path) {
    let journal = Ours::open(dir).journal;
    let records: Vec<_> = (1..=10_000).map(|seq| record(seq, &PAYLOAD)).collect();
    journal.write().unwrap().replace(&[(LAYER, &records)], Others::Keep).unwrap();
    let payloads = PAYLOAD.repeat(records.len());
    race(
        "Compaction of 10,000 events of 200 bytes",
        21,
        1,
        [
            ("write, sync and rename", &mut || {
                Raw::open(dir).append(&payloads);
                fs::rename(dir.join("raw"), dir.join("replaced")).unwrap();
                File::open(dir).unwrap().sync_all().unwrap();
            }),
            ("journal", &mut || {
                let mut writer = journal.write().unwrap();
                let tail = writer.view().read(LAYER, &Cursor::default()).unwrap();
                let kept: Vec<_> = tail.records().map(|(_, record)| record).collect();
                writer.replace(&[(LAYER, &kept)], Others::Keep).unwrap();
            }),
        ],
    );
}

fn record(seq: u64, body: &[u8]) -> Record<'_> {
    Record { seq, kind: 1, closes_commit: true, body: body.into(), ..Record::default() }
}

struct Raw(File);

impl Raw {
    fn open(dir: &Path) -> Self {
        Self(File::options().append(true).create(true).open(dir.join("raw")).unwrap())
    }

    fn append(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).unwrap();
        self.0.sync_data().unwrap();
    }
}

struct Ours {
    journal: Journal,
    opened_at: u64,
    cursor: Cursor,
}

impl Ours {
    fn open(dir: &Path) -> Self {
        let journal = Journal::new(Arc::new(Folder::new(dir.join("journal"))), Duration::ZERO);
        journal.finish_interrupted_sweep().unwrap();
        let saved = journal.read(|view| liltloom_journal::Result::Ok(view.snapshot(LAYER)));
        let (cursor, _) = saved.unwrap().unwrap_or_default();
        Self { journal, opened_at: cursor.length(), cursor }
    }

    /// Locks, catches up, appends and unlocks.
    fn append(&mut self) {
        let mut writer = self.journal.write().unwrap();
        self.cursor = writer.view().read(LAYER, &self.cursor).unwrap().cursor;
        let records = [record(self.cursor.seq() + 1, &PAYLOAD)];
        writer.append(LAYER, &mut self.cursor, &records).unwrap();
    }

    fn append_and_close(mut self) {
        self.append();
        if self.cursor.length() - self.opened_at > SNAPSHOT_AFTER {
            self.journal.write().unwrap().save_snapshot(LAYER, &self.cursor, &[0; 4096]).unwrap();
        }
    }
}

struct Sqlite(rusqlite::Connection);

impl Sqlite {
    fn open(dir: &Path) -> Self {
        let path = dir.join("sqlite");
        let is_new = !path.exists();
        let connection = rusqlite::Connection::open(path).unwrap();
        if is_new {
            let setup = "PRAGMA journal_mode = WAL; CREATE TABLE events (body BLOB)";
            connection.execute_batch(setup).unwrap();
        }
        connection.execute_batch("PRAGMA synchronous = FULL").unwrap();
        Self(connection)
    }

    fn append(&self) {
        let mut insert = self.0.prepare_cached("INSERT INTO events VALUES (?1)").unwrap();
        insert.execute([PAYLOAD.as_slice()]).unwrap();
    }
}

struct Redb(redb::Database);

impl Redb {
    const EVENTS: redb::TableDefinition<'static, u64, &'static [u8]> =
        redb::TableDefinition::new("events");

    fn open(dir: &Path) -> Self {
        Self(redb::Database::create(dir.join("redb")).unwrap())
    }

    fn append(&mut self) {
        let transaction = self.0.begin_write().unwrap();
        let mut table = transaction.open_table(Self::EVENTS).unwrap();
        let seq = redb::ReadableTableMetadata::len(&table).unwrap();
        table.insert(seq, PAYLOAD.as_slice()).unwrap();
        drop(table);
        transaction.commit().unwrap();
    }
}
