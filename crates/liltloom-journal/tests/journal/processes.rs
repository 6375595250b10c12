//! Real processes on a real folder. Each writer is this test binary, run again.

use std::collections::BTreeSet;
use std::env;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use liltloom_journal::Journal;
use liltloom_journal::disk::Folder;

use crate::{commit, compact, texts};

const THIS_TEST: &str = "processes::killed_rivals_lose_and_double_nothing_acknowledged";
const STORE: &str = "LILTLOOM_TEST_STORE";
const WRITERS: usize = 16;
const COMMITS: usize = 12;

fn open(dir: impl AsRef<Path>) -> Journal {
    Journal::new(Arc::new(Folder::new(dir.as_ref())), Duration::from_secs(120))
}

fn write_and_acknowledge(journal: &Journal) {
    for turn in 0..COMMITS {
        let text = format!("{}.{turn}", std::process::id());
        commit(journal, &[&text, &format!("{text} again")]);
        eprintln!("{text}");
        if turn % 4 == 1 {
            compact(journal);
        }
    }
}

#[test]
fn killed_rivals_lose_and_double_nothing_acknowledged() {
    if let Some(dir) = env::var_os(STORE) {
        return write_and_acknowledge(&open(dir));
    }
    let dir = tempfile::tempdir().unwrap();
    let run_writer = |index: usize| {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["--exact", THIS_TEST, "--nocapture"])
            .env(STORE, dir.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // Half are killed, as they begin a compaction.
        let killed_after = index.is_multiple_of(2).then_some(2 + index % 3 * 4);
        let mut acknowledged = Vec::new();
        for line in BufReader::new(child.stderr.take().unwrap()).lines() {
            acknowledged.push(line.unwrap());
            if killed_after == Some(acknowledged.len()) {
                child.kill().unwrap();
            }
        }
        assert!(child.wait().unwrap().success() || killed_after.is_some(), "{acknowledged:?}");
        assert!(acknowledged.len() >= killed_after.unwrap_or(COMMITS));
        acknowledged
    };
    let acknowledged: Vec<_> = std::thread::scope(|scope| {
        let writers: Vec<_> = (0..WRITERS).map(|it| scope.spawn(move || run_writer(it))).collect();
        writers.into_iter().flat_map(|writer| writer.join().unwrap()).collect()
    });

    let journal = open(dir.path());
    let (written, mut commits) = (texts(&journal).unwrap(), BTreeSet::new());
    for commit in written.chunks(2) {
        assert_eq!(commit[1], format!("{} again", commit[0]));
        assert!(commits.insert(&commit[0]), "{} is doubled", commit[0]);
    }
    for text in &acknowledged {
        assert!(commits.contains(text), "{text} is lost");
    }
    commit(&journal, &["last"]);
    let audit = journal.audit().unwrap();
    assert_eq!((audit.damage, audit.torn, audit.leftovers), (vec![], vec![], vec![]));
}
