//! A sync of a year's store, beside an export and an import of it.

use std::cell::Cell;
use std::fs;

use liltloom_benches::{learned, liltloom, message, race, run, target};
use serde_json::json;

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (year, notes) = (learned(folder.path(), 20_000), folder.path().join("notes.jsonl"));
    run(&mut liltloom(&year, &["memory", "on", "--yes"]));
    let add =
        |nth| json!({ "op": "memory/add", "params": { "text": message(nth) } }).to_string() + "\n";
    fs::write(&notes, String::from_iter((0..10_000).map(add))).unwrap();
    run(liltloom(&year, &["rpc"]).stdin(fs::File::open(notes).unwrap()));

    let runs = Cell::new(0);
    let fresh = || folder.path().join(format!("run-{}", runs.replace(runs.get() + 1)));
    let machine = || {
        let home = fresh();
        run(&mut liltloom(&home, &["memory", "on", "--yes"]));
        home
    };
    let sync = |from: &std::path::Path| {
        let shared = fresh();
        for home in [from, &machine()] {
            run(liltloom(home, &["sync", shared.to_str().unwrap(), "--yes"])
                .env("LILTLOOM_SYNC_PASSPHRASE", "a fake passphrase"));
        }
    };
    let [moved, empty, synced] = race(
        "20,000 messages and 10,000 notes, to a second machine",
        3,
        1,
        [
            ("export and import", &mut || {
                let file = fresh();
                run(&mut liltloom(&year, &["export", file.to_str().unwrap()]));
                run(&mut liltloom(&machine(), &["import", file.to_str().unwrap()]));
            }),
            ("two syncs of an empty store", &mut || sync(&fresh())),
            ("two syncs", &mut || sync(&year)),
        ],
    );
    // An empty store's time is that of deriving the key.
    target("sync less the key / export and import", synced.saturating_sub(empty), moved, 2.0);
}
