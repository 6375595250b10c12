//! Whole commands, from start to exit, on stores of different ages.

use std::fs;
use std::path::Path;

use liltloom_benches::{learned, liltloom, message, race, run, target};

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [young, old] = [10_000, 100_000].map(|messages| learned(folder.path(), messages));
    let draft = folder.path().join("draft.txt");
    let text = (0..40).map(|nth| message(200_000 + nth) + "\n").collect::<String>();
    fs::write(&draft, text.chars().take(1000).collect::<String>()).unwrap();
    let check = ["check", draft.to_str().unwrap()];

    let [version, young_preview, old_preview, young_check, old_check] = race(
        "Commands",
        51,
        10,
        [
            ("--version", &mut || run(&mut liltloom(&young, &["--version"]))),
            ("preview, 10,000", &mut || run(&mut liltloom(&young, &["preview", "--json"]))),
            ("preview, 100,000", &mut || run(&mut liltloom(&old, &["preview", "--json"]))),
            ("check, 10,000", &mut || run(&mut liltloom(&young, &check))),
            ("check, 100,000", &mut || run(&mut liltloom(&old, &check))),
        ],
    );
    target("preview, 100,000 / 10,000", old_preview, young_preview, 1.5);
    target("check, 10,000 / --version", young_check, version, 5.0);
    target("check, 100,000 / --version", old_check, version, 5.0);
    println!("  the store of 100,000 messages takes {:.2} MB", bytes_in(&old) as f64 / 1e6);
}

fn bytes_in(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| bytes_in(&entry.path())).sum(),
        Err(_) => path.metadata().unwrap().len(),
    }
}
