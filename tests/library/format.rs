//! The frozen store opens whole, and `journal-format.md` is enough to read it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use liltloom::Options;
use liltloom::audit::{Auditor, Filter};
use serde_json::{Value, json};

use crate::World;
use crate::common::{copy, in_repository};
use crate::stranger::{Ending, read_store};

fn frozen() -> World {
    let folder = tempfile::tempdir().unwrap();
    copy(&in_repository("tests/stores/format-1"), folder.path());
    World::in_folder(folder)
}

fn frozen_export() -> Value {
    serde_json::from_slice(&fs::read(in_repository("tests/stores/format-1.json")).unwrap()).unwrap()
}

#[test]
fn the_frozen_store_and_its_export_open_whole() {
    let (world, export) = (frozen(), frozen_export());
    assert!(Auditor::open(world.path(), Options::default()).unwrap().verify().unwrap().whole);
    assert_eq!(world.call("data/export", json!({})), export);
    world.call("data/compact", json!({}));
    assert_eq!(world.call("data/export", json!({})), export);

    let imported = World::new();
    imported.call("data/import", json!({ "data": export }));
    assert_eq!(imported.packet(), world.packet());
}

#[test]
fn the_format_page_lists_each_kind_as_it_is_stored() {
    let (world, page) = (frozen(), fs::read_to_string(in_repository("journal-format.md")).unwrap());
    let log = Auditor::open(world.path(), Options::default()).unwrap().log(&Filter::new()).unwrap();
    let (store, mut kinds) = (read_store(world.path()), BTreeSet::new());
    for event in &log.events {
        let kind = store[&event.layer].0.iter().find(|it| it.seq == event.seq).unwrap().kind;
        let row = format!("| {} | {kind} | `{}` |", event.layer, event.kind);
        assert!(page.contains(&row), "{row}");
        kinds.insert(row);
    }
    assert!(kinds.len() >= 25, "{kinds:#?}");
}

/// A body, read as the format page says.
struct Body<'a>(&'a [u8]);

impl Body<'_> {
    fn take(&mut self, bytes: usize) -> &[u8] {
        self.0.split_off(..bytes).unwrap()
    }

    fn number(&mut self) -> u64 {
        match self.take(1)[0] {
            width @ 251.. => self
                .take(2 << (width - 251))
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | u64::from(byte)),
            small => small.into(),
        }
    }

    fn text(&mut self) -> String {
        let length = self.number() as usize;
        String::from_utf8(self.take(length).to_vec()).unwrap()
    }

    /// The statement, and whether it is locked.
    fn rule(&mut self) -> (String, bool) {
        let (_revision, _workspace) = (self.number(), (self.number() == 1).then(|| self.text()));
        let (_register, _key, _category) = (self.number(), self.text(), self.number());
        let (statement, _source, _confidence) = (self.text(), self.number(), self.take(8).len());
        let (_evidence, _status) = (self.number(), self.number());
        (statement, self.number() == 1)
    }
}

#[test]
fn an_independent_reader_rebuilds_the_rules() {
    let (events, ending) = read_store(frozen().path()).remove("style").unwrap();
    assert_eq!(ending, Ending::Clean);
    let mut rules = BTreeMap::new();
    for event in events.into_iter().filter(|event| !event.erased) {
        match event.kind {
            9..=13 => rules.extend([(event.subject, Body(&event.body).rule())]),
            14 | 15 => rules.get_mut(&event.subject).unwrap().1 = event.kind == 14,
            17 | 18 => rules.retain(|id, _| *id != event.subject),
            _ => {}
        }
    }
    let export = frozen_export();
    let expected = export["preferences"].as_array().unwrap().iter();
    let expected =
        expected.map(|it| (it["id"].as_str().unwrap(), [&it["statement"], &it["locked"]]));
    assert_eq!(json!(rules), json!(BTreeMap::from_iter(expected)));
}
