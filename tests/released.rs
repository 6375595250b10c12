//! Each file of `tests/released/` is a snapshot of one surface, so that a change to it shows in a diff.

use std::collections::BTreeSet;
use std::fs;

use crate::common::in_repository;

pub(crate) fn assert_recorded(surface: &str, present: &BTreeSet<String>) {
    let path = in_repository(&format!("tests/released/{surface}.txt"));
    if std::env::var_os("LILTLOOM_RECORD").is_some() {
        fs::write(&path, String::from_iter(present.iter().flat_map(|it| [it, "\n"]))).unwrap();
    }
    let recorded =
        BTreeSet::from_iter(fs::read_to_string(path).unwrap().lines().map(str::to_owned));
    let [gone, new] =
        [(&recorded, present), (present, &recorded)].map(|(a, b)| Vec::from_iter(a.difference(b)));
    assert!(
        gone.is_empty() && new.is_empty(),
        "gone: {gone:#?}\nnew: {new:#?}\nRun this test with LILTLOOM_RECORD=1 to accept that. \
         What is gone and was in the docs needs an upgrade step in CHANGELOG.md."
    );
}
