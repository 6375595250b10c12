//! One conversation in a host: its hook calls, and the transcript that it writes meanwhile.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::Home;
use crate::common::NOW;
use crate::program::Ran;

pub(crate) const HOSTS: [&str; 3] = ["claude-code", "codex", "gemini"];
pub(crate) const REQUEST: &str = "按我的风格写一条通知";

#[derive(Debug, PartialEq)]
pub(crate) enum Given {
    Nothing,
    Packet,
    Countermand,
}

pub(crate) struct Chat<'a> {
    pub(crate) home: &'a Home,
    pub(crate) host: &'a str,
    pub(crate) session: String,
    folder: PathBuf,
}

impl Home {
    pub(crate) fn chat<'a>(&'a self, host: &'a str, session: &str) -> Chat<'a> {
        Chat { home: self, host, session: session.to_owned(), folder: self.0.path().to_owned() }
    }
}

impl Chat<'_> {
    pub(crate) fn within(self, project: &str) -> Self {
        Self { folder: self.folder.join(project), ..self }
    }

    pub(crate) fn transcript(&self) -> PathBuf {
        self.home.0.path().join(format!("{}.jsonl", self.session))
    }

    pub(crate) fn input(&self, event: &str, mut fields: Value) -> String {
        let event = match (self.host, event) {
            ("gemini", "UserPromptSubmit") => "BeforeAgent",
            ("gemini", "Stop") => "AfterAgent",
            _ => event,
        };
        let common = json!({
            "hook_event_name": event, "session_id": self.session,
            "cwd": self.folder, "transcript_path": self.transcript(),
        });
        for (name, value) in common.as_object().unwrap() {
            fields.as_object_mut().unwrap().entry(name).or_insert(value.clone());
        }
        fields.to_string()
    }

    /// The context that the hook gives, if any.
    pub(crate) fn fire(&self, event: &str, fields: Value) -> Option<String> {
        self.hear(event, fields).0
    }

    /// What the hook gives the model, and what it shows the user.
    pub(crate) fn hear(&self, event: &str, fields: Value) -> (Option<String>, Option<String>) {
        let input = self.input(event, fields);
        let output = quiet(self.home.feed(&format!("hook {}", self.host), &input));
        let mut output = output.map_or_else(Default::default, |it| it.as_object().unwrap().clone());
        let notice = output.remove("systemMessage").map(|it| it.as_str().unwrap().to_owned());
        let context = output.remove("hookSpecificOutput").map(|specific| {
            let event = serde_json::from_str::<Value>(&input).unwrap()["hook_event_name"].take();
            let context = specific["additionalContext"].as_str().unwrap();
            assert_eq!(specific, json!({ "hookEventName": event, "additionalContext": context }));
            context.to_owned()
        });
        assert!(output.is_empty(), "{output:?}");
        (context, notice)
    }

    pub(crate) fn prompt(&self, text: &str) -> Option<String> {
        self.fire("UserPromptSubmit", json!({ "prompt": text }))
    }

    pub(crate) fn append(&self, record: &Value) {
        let file = OpenOptions::new().append(true).create(true).open(self.transcript());
        file.unwrap().write_all((record.to_string() + "\n").as_bytes()).unwrap();
    }

    pub(crate) fn record(&self, text: &str) -> Value {
        match self.host {
            "claude-code" => json!({
                "type": "user", "uuid": text, "sessionId": self.session, "timestamp": NOW,
                "message": { "role": "user", "content": text },
            }),
            "codex" => json!({
                "timestamp": NOW, "type": "event_msg",
                "payload": { "type": "user_message", "message": text },
            }),
            _ => {
                json!({ "id": text, "timestamp": NOW, "type": "user", "content": [{ "text": text }] })
            }
        }
    }

    pub(crate) fn stop(&self) {
        assert_eq!(self.fire("Stop", json!({})), None);
    }

    pub(crate) fn turn(&self, text: &str) -> Option<String> {
        let context = self.prompt(text);
        self.append(&self.record(text));
        self.stop();
        context
    }

    pub(crate) fn given(&self, text: &str) -> Given {
        kind(self.turn(text))
    }
}

pub(crate) fn kind(context: Option<String>) -> Given {
    match context {
        None => Given::Nothing,
        Some(text) if text.starts_with("<liltloom-style>") => Given::Packet,
        Some(text) if text.starts_with("<liltloom-notice>") => Given::Countermand,
        Some(text) => panic!("{text}"),
    }
}

/// What every hook call owes its host: status 0, no complaint, and JSON or nothing.
#[track_caller]
pub(crate) fn quiet(ran: Ran) -> Option<Value> {
    assert!(ran.status == Some(0) && ran.stderr.is_empty(), "{ran:?}");
    (!ran.stdout.is_empty()).then(|| ran.json())
}

/// The kinds of failure in the hooks' log.
pub(crate) fn failures(home: &Home) -> Vec<String> {
    let log = std::fs::read_to_string(home.store().join("cache/hook-failures.log"));
    let kind = |line: &str| serde_json::from_str::<Value>(line).unwrap()["failure"].take();
    log.unwrap_or_default().lines().map(|line| kind(line).as_str().unwrap().to_owned()).collect()
}
