use std::sync::Arc;
use std::thread;
use std::time::Duration;

use liltloom_journal::disk::Folder;
use liltloom_journal::{Cursor, Journal};

use crate::{commit, compact, texts};

const WRITERS: usize = 16;
const COMMITS: usize = 12;

/// Each handle opens the lock file for itself, so threads contend as processes do.
#[test]
fn rival_writers_and_compactions_lose_and_double_nothing_for_a_following_reader() {
    let dir = tempfile::tempdir().unwrap();
    let open = || Journal::new(Arc::new(Folder::new(dir.path())), Duration::from_secs(60));
    let (reader, mut cursor, mut followed) = (open(), Cursor::default(), Vec::new());
    let mut follow = || {
        let tail = reader.read(|view| view.read("style", &cursor)).unwrap();
        assert!(tail.cursor.seq() >= cursor.seq());
        followed.retain(|_| !tail.restarted);
        followed.extend(tail.records().map(|(_, record)| record.seq));
        assert!(followed.iter().copied().eq(1..=tail.cursor.seq()));
        cursor = tail.cursor;
    };
    thread::scope(|scope| {
        let write = |writer: usize| {
            let journal = open();
            for turn in 0..COMMITS {
                commit(&journal, &[&format!("{writer}.{turn}")]);
                if turn == writer % COMMITS {
                    compact(&journal);
                }
            }
        };
        let writers: Vec<_> = (0..WRITERS).map(|it| scope.spawn(move || write(it))).collect();
        while !writers.iter().all(|writer| writer.is_finished()) {
            follow();
            thread::yield_now();
        }
    });
    follow();
    let written: std::collections::BTreeSet<_> = texts(&reader).unwrap().into_iter().collect();
    assert_eq!((written.len(), followed.len()), (WRITERS * COMMITS, WRITERS * COMMITS));
}
