//! The `liltloom-replay` binary, on stores that the library wrote.

#[path = "../common.rs"]
mod common;
#[path = "../program.rs"]
mod program;

mod damage;
mod past;

use std::path::PathBuf;

use liltloom::{Options, Store, Time};
use serde_json::Value;
use tempfile::TempDir;

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("store")
    }

    /// The store, on a day of March 2026.
    fn on(&self, day: u32) -> Store {
        let now: Time = format!("2026-03-{day:02}T12:00:00Z").parse().unwrap();
        Store::open(self.path(), Options::default().clock(move || now))
    }

    fn journal(&self, layer: &str) -> PathBuf {
        let mut names = common::files(&self.path()).into_keys();
        self.path().join(names.find(|name| name.to_string_lossy().starts_with(layer)).unwrap())
    }

    /// Also checks that the command left the store as it was.
    fn run(&self, line: &str) -> program::Ran {
        let before = common::files(&self.path());
        let mut command = program::command(env!("CARGO_BIN_EXE_liltloom-replay"), self.0.path());
        let ran =
            program::run(command.env("TZ", "UTC").args(["--lang", "en"]).args(line.split(' ')), "");
        assert!(common::files(&self.path()) == before, "{line} wrote to the store");
        ran
    }

    fn json(&self, line: &str) -> Value {
        self.run(&format!("--json {line}")).json()
    }
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}
