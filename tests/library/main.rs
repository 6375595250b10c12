//! The library, through its public operations.

#[path = "../common.rs"]
mod common;
#[path = "../released.rs"]
mod released;
#[path = "../stranger.rs"]
mod stranger;

mod authorising;
mod canary;
mod cases;
mod companion;
mod context;
mod crashes;
mod drafts;
mod erasure;
mod forgetting;
mod format;
mod judgment;
mod kinds;
mod layers;
mod learning;
mod memory;
mod packets;
mod portable;
mod properties;
mod rules;
mod schemas;
mod structure;
mod surface;
mod sync;

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use liltloom::SettingsPatch;
use liltloom::ops::{Compile, ListRules, Message, ReadStatus, UpdateSettings};
use liltloom::{Caller, Learned, Options, Register, Rule, Store, Time};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A store in a folder of its own, with a clock that moves only when told.
struct World {
    store: Store,
    folder: TempDir,
    days: Arc<AtomicI64>,
}

impl Deref for World {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl World {
    fn new() -> Self {
        Self::in_folder(tempfile::tempdir().unwrap())
    }

    fn in_folder(folder: TempDir) -> Self {
        let days = Arc::default();
        Self { store: Store::open(folder.path(), options(&days)), folder, days }
    }

    fn having(texts: impl IntoIterator<Item = String>) -> Self {
        let world = Self::new();
        world.learn("first", texts);
        world
    }

    fn with(layers: &[&str]) -> Self {
        let world = Self::new();
        for layer in layers {
            world.call("feature/on", json!({ "feature": layer, "consentVersion": 1 }));
        }
        world
    }

    /// What a prompt is given, or nothing.
    fn prompt(&self, session: &str, text: &str) -> String {
        self.prompt_with(json!({ "sessionId": session, "text": text }))
    }

    fn prompt_with(&self, params: Value) -> String {
        self.call("turn/begin", params)["context"].as_str().unwrap_or_default().to_owned()
    }

    /// A tool's text, or the code of its refusal.
    fn tool(&self, session: &str, name: &str, arguments: Value) -> String {
        let answer = self.answer(
            "tools/call",
            json!({ "name": name, "arguments": arguments, "sessionId": session }),
        );
        answer["value"]["text"].as_str().or(answer["error"]["code"].as_str()).unwrap().to_owned()
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn pass_days(&self, days: i64) {
        self.days.fetch_add(days, Ordering::Relaxed);
    }

    fn learn(&self, source: &str, texts: impl IntoIterator<Item = String>) -> Learned {
        let mut learner = self.learner();
        learner.source(source).unwrap();
        texts.into_iter().for_each(|text| learner.push(Message::new(text)).unwrap());
        learner.finish().unwrap()
    }

    /// So many messages a day, from today on.
    fn learn_daily(&self, source: &str, texts: impl Iterator<Item = String>, each_day: usize) {
        for day in Vec::from_iter(texts).chunks(each_day) {
            self.learn(source, day.to_vec());
            self.pass_days(1);
        }
    }

    fn answer(&self, op: &str, params: Value) -> Value {
        let request = json!({ "op": op, "params": params }).to_string();
        serde_json::from_str(&self.store.answer(Caller::User, request)).unwrap()
    }

    #[track_caller]
    fn call(&self, op: &str, params: Value) -> Value {
        let answer = self.answer(op, params);
        assert_eq!(answer["ok"], true, "{op}: {answer}");
        answer["value"].clone()
    }

    fn refusal(&self, op: &str, params: Value) -> Value {
        self.answer(op, params)["error"]["code"].clone()
    }

    fn set(&self, patch: SettingsPatch) {
        self.run(UpdateSettings::new(patch)).unwrap();
    }

    fn turn_deep_on(&self) {
        self.set(
            SettingsPatch::new()
                .deep_style_enabled(true)
                .deep_style_consent_version(common::DEEP_CONSENT),
        );
    }

    fn rules(&self) -> Vec<Rule> {
        self.run(ListRules::new()).unwrap()
    }

    fn rule(&self, key: &str) -> Option<Rule> {
        self.rules()
            .into_iter()
            .find(|it| it.feature_key == key && it.register == Register::Default)
    }

    fn packet(&self) -> String {
        self.run(Compile::new()).unwrap().rendered_context
    }

    fn messages(&self) -> u64 {
        self.run(ReadStatus::new()).unwrap().observed_messages
    }

    fn holds(&self, text: &str) -> bool {
        common::holds(self.path(), text)
    }
}

fn options(days: &Arc<AtomicI64>) -> Options {
    let (days, start) = (days.clone(), common::NOW.parse::<Time>().unwrap());
    Options::default().clock(move || start + chrono::TimeDelta::days(days.load(Ordering::Relaxed)))
}
