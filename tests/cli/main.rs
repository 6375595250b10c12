//! The `liltloom` binary, as people and scripts use it.

#[path = "../common.rs"]
mod common;
#[path = "../program.rs"]
mod program;
#[path = "../released.rs"]
mod released;

mod chat;
mod commands;
mod dialects;
#[cfg(unix)]
mod disks;
mod first_run;
mod fixes;
mod histories;
mod hooks;
#[cfg(unix)]
mod installs;
mod judgment;
mod layers;
#[cfg(unix)]
mod limits;
mod losses;
mod memory;
mod mock;
mod notes;
#[cfg(unix)]
mod pitfalls;
mod privacy;
mod processes;
mod real_models;
mod route;
mod slash;
mod speakers;
mod surface;
mod voices;

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use program::Ran;
use serde_json::{Value, json};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_liltloom");

/// With variables for every command that is run in it.
struct Home(TempDir, Mutex<Vec<(&'static str, String)>>);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), Mutex::default())
    }

    fn set(&self, variable: &'static str, value: &str) {
        self.1.lock().unwrap().push((variable, value.to_owned()));
    }

    fn having(texts: impl IntoIterator<Item = String>) -> Self {
        let home = Self::new();
        home.feed("learn -", &lines(texts)).ok();
        home
    }

    fn store(&self) -> PathBuf {
        self.0.path().join("store")
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Flips a bit near the start of every journal.
    fn damage(&self) {
        for (path, mut bytes) in common::files(&self.store()) {
            if path.extension().is_some_and(|it| it == "journal") {
                bytes[20] ^= 1;
                fs::write(self.store().join(path), bytes).unwrap();
            }
        }
    }

    fn command(&self, line: &str) -> Command {
        let mut command = program::command(BINARY, self.0.path());
        command.args(line.split(' ')).envs(self.1.lock().unwrap().clone());
        command
    }

    fn feed(&self, line: &str, input: &str) -> Ran {
        program::run(&mut self.command(line), input)
    }

    fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    fn json(&self, line: &str) -> Value {
        self.run(&format!("--json {line}")).json()
    }

    fn with(layers: &[&str]) -> Self {
        let home = Self::new();
        layers.iter().for_each(|layer| drop(home.run(&format!("{layer} on --yes")).ok()));
        home
    }

    fn holds(&self, text: &str) -> bool {
        common::holds(&self.store(), text)
    }

    /// The reply to one `rpc` request.
    fn answer(&self, op: &str, params: Value) -> Value {
        self.feed("rpc", &json!({ "op": op, "params": params }).to_string()).json()
    }

    /// What `learn` would take from a file.
    fn own_words(&self, arguments: &str) -> Vec<String> {
        let screened = self.json(&format!("learn --dry-run {arguments}"));
        let eligible = screened["messages"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|it| it["eligible"] == true);
        eligible.map(|it| it["ownText"].as_str().unwrap().to_owned()).collect()
    }

    fn messages(&self) -> Value {
        self.json("status")["observedMessages"].take()
    }
}

fn lines(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().map(|text| json!({ "text": text }).to_string() + "\n").collect()
}
