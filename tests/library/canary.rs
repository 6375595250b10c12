//! Seeded random sequences of all that can happen to a user's words. Each message holds a canary
//! word. After every step, none that must stay out is in a file or has reached the route, and all
//! the others that were stored still are.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use liltloom::models::{Attempt, Chat, Embedder, Models};
use liltloom::ops::Message;
use liltloom::{Caller, Fault, Options, Route, Store, Time};
use liltloom_journal::Journal;
use liltloom_journal::disk::{Chance, Disk, Memory};
use serde_json::{Value, json};

const STEPS: usize = 16;
const FEATURES: [&str; 9] = [
    "memory",
    "judgment",
    "context",
    "companion",
    "analysis",
    "tags",
    "extraction",
    "relevance",
    "embedding",
];
const PRIVATE_FOLDER: &str = "/work/diary";

/// `LILTLOOM_SEQUENCES` sets how many are run, and `LILTLOOM_FIRST_SEQUENCE` where they start.
#[test]
fn no_canary_is_kept_or_sent_and_nothing_else_is_erased() {
    let sequences = std::env::var("LILTLOOM_SEQUENCES").map_or(400, |it| it.parse().unwrap());
    let first = std::env::var("LILTLOOM_FIRST_SEQUENCE").map_or(0, |it| it.parse().unwrap());
    let (mut kept, mut refused, mut sent) = (0, 0, 0);
    let mut run = |seed| {
        let mut trial = Trial::new(seed);
        for _ in 0..STEPS {
            trial.step();
            sent += trial.check();
        }
        (kept, refused) =
            (kept + trial.stored.len() as u64, refused + trial.forbidden.len() as u64);
    };
    let fails =
        |&seed: &u64| std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(seed))).is_err();
    assert_eq!(
        Vec::from_iter((first..sequences).filter(fails).take(12)),
        [0; 0],
        "these seeds failed"
    );
    println!("{sequences} sequences: {kept} canaries kept, {refused} kept out, {sent} sent");
    assert!([kept, refused, sent as u64].iter().all(|&count| count > (sequences - first) / 4));
}

#[test]
fn a_note_taken_while_its_prompt_waits_for_the_lock_is_erased_with_that_prompt() {
    let mut trial = Trial::new(0);
    ["memory", "extraction"].into_iter().for_each(|feature| trial.switch(feature, true));
    let say = |trial: &mut Trial, text: &str| {
        trial.call("turn/begin", json!({ "sessionId": "s", "text": text }));
    };
    say(&mut trial, &crate::common::bookish(1));
    let canary = trial.canary();
    let prompt = format!("My neighbour {canary} keeps bees on the roof");
    let rival = Journal::new(trial.disk.clone(), Duration::ZERO);
    let lock = rival.write().unwrap();
    say(&mut trial, &prompt);
    drop(lock);
    let arguments = json!({ "action": "now", "text": prompt });
    trial.call("tools/call", json!({ "name": "memory", "arguments": arguments, "sessionId": "s" }));
    assert_eq!(trial.check(), 1, "the route took the note");
    assert!(trial.stored.contains(&canary));

    say(&mut trial, "don't record that");
    trial.forbidden.insert(canary);
    trial.check();
}

#[derive(Clone)]
struct Turn {
    canary: Option<String>,
    prompt: String,
    reply: String,
    at: Time,
}

#[derive(Clone)]
struct Conversation {
    id: String,
    folder: &'static str,
    /// Without hooks, the store hears of it only through its history.
    has_hooks: bool,
    turns: Vec<Turn>,
    is_private: bool,
    /// What was taken back in a history that the store has yet to read.
    unread: Vec<String>,
}

struct Trial {
    store: Store,
    disk: Arc<Memory>,
    route: Arc<Spy>,
    minutes: Arc<AtomicI64>,
    chance: Chance,
    conversations: Vec<Conversation>,
    canaries: Vec<String>,
    forbidden: BTreeSet<String>,
    /// Forbidden until the user has their histories learned again.
    cleared: BTreeSet<String>,
    /// These may stay or go.
    open: BTreeSet<String>,
    stored: BTreeSet<String>,
    is_paused: bool,
    has_private_folder: bool,
    log: Vec<String>,
}

fn time(minutes: &AtomicI64) -> Time {
    crate::common::NOW.parse::<Time>().unwrap()
        + chrono::TimeDelta::minutes(minutes.load(Ordering::Relaxed))
}

impl Trial {
    fn new(seed: u64) -> Self {
        let (disk, route, minutes) =
            (Arc::new(Memory::default()), Arc::new(Spy::default()), Arc::new(AtomicI64::new(0)));
        let clock = minutes.clone();
        let options = Options::default()
            .clock(move || time(&clock))
            .lock_wait(Duration::ZERO)
            .models(route.clone());
        let (conversations, canaries, forbidden, cleared, open, stored) = Default::default();
        let (store, chance, log) =
            (Store::on(disk.clone(), options), Chance::new(seed), vec![format!("seed {seed}")]);
        let mut trial = Self {
            store,
            disk,
            route,
            minutes,
            chance,
            conversations,
            canaries,
            forbidden,
            cleared,
            open,
            stored,
            is_paused: false,
            has_private_folder: false,
            log,
        };
        let route =
            json!({ "url": "http://127.0.0.1:1/v1", "model": "mock", "embeddingModel": "mock" });
        assert_eq!(trial.call("route/set", json!({ "route": route }))["ok"], true);
        let share = trial.chance.below(5);
        for feature in FEATURES.into_iter().chain(["deep"]) {
            (trial.chance.below(4) < share).then(|| trial.switch(feature, true));
        }
        trial.begin_conversation();
        trial
    }

    /// A refusal is the store's right, so only what it holds afterwards is judged.
    fn call(&mut self, op: &str, params: Value) -> Value {
        let answer =
            self.store.answer(Caller::User, json!({ "op": op, "params": params }).to_string());
        self.log.push(format!(
            "{op} {:.90} {} -> {answer:.90}",
            params.to_string().replace("2026-12-", ""),
            params["sessionId"]
        ));
        let answer: Value = serde_json::from_str(&answer).unwrap();
        assert!(
            !["UNKNOWN_OPERATION", "STORE_CORRUPT"]
                .map(Value::from)
                .contains(&answer["error"]["code"]),
            "{answer}"
        );
        answer
    }

    fn switch(&mut self, feature: &str, on: bool) {
        match (feature, on) {
            ("deep", _) => self.call("settings/update", json!({ "patch": { "deepStyleEnabled": on, "deepStyleConsentVersion": crate::common::DEEP_CONSENT } })),
            (_, true) => self.call("feature/on", json!({ "feature": feature, "consentVersion": 1 })),
            (_, false) => self.call("feature/off", json!({ "feature": feature })),
        };
    }

    fn pass(&self, minutes: i64) -> Time {
        self.minutes.fetch_add(minutes, Ordering::Relaxed);
        time(&self.minutes)
    }

    fn begin_conversation(&mut self) {
        let folder = [PRIVATE_FOLDER, "/work/shop", "/work/shop"][self.chance.below(3)];
        let (id, has_hooks) =
            (format!("session-{}", self.conversations.len()), self.chance.below(4) > 0);
        self.conversations.push(Conversation {
            id,
            folder,
            has_hooks,
            turns: Vec::new(),
            is_private: false,
            unread: Vec::new(),
        });
    }

    fn step(&mut self) {
        self.pass(1);
        let at = self.chance.below(self.conversations.len());
        let mut it = self.conversations[at].clone();
        match self.chance.below(32) {
            0..12 => self.say_something(&mut it),
            12..15 => self.take_back(&mut it),
            15 | 16 => self.go_private(&mut it),
            17..20 => self.archive(&it),
            20..23 => self.learn(&mut it),
            23 => self.begin_conversation(),
            24 | 25 => self.fork(&it),
            26 | 27 => {
                let (feature, on) = (
                    *FEATURES.get(self.chance.below(10)).unwrap_or(&"deep"),
                    self.chance.below(4) > 0,
                );
                self.switch(feature, on);
            }
            28 => {
                self.toggle_pause();
                if self.chance.coin() {
                    self.say_something(&mut it);
                    self.pass(1);
                    self.toggle_pause();
                }
            }
            29 => {
                self.has_private_folder = true;
                self.call("privacy/set", json!({ "workspace": PRIVATE_FOLDER, "private": true }));
            }
            30 => {
                // The archive's own time runs out meanwhile.
                self.pass(45 * 24 * 60);
                self.open.extend(self.canaries.clone());
            }
            _ => {
                self.call("data/clear", json!({ "confirmation": "DELETE" }));
                self.cleared.extend(self.canaries.clone());
            }
        }
        self.conversations[at] = it;
    }

    fn toggle_pause(&mut self) {
        self.is_paused ^= true;
        let state = if self.is_paused { "paused" } else { "learning" };
        self.call("settings/update", json!({ "patch": { "observationState": state } }));
    }

    fn canary(&mut self) -> String {
        let letters: String =
            (0..7).map(|_| char::from(b'a' + self.chance.below(26) as u8)).collect();
        self.canaries.push(format!("Q{letters}"));
        format!("Q{letters}")
    }

    fn say_something(&mut self, it: &mut Conversation) {
        let canary = self.canary();
        let (prompt, is_forbidden) = match self.chance.below(7) {
            0 => (format!("remember that {canary} is a friend from school"), false),
            1 => (format!("我觉得 {canary} 这个项目下个月肯定会延期"), false),
            2 => (format!("以后别用“{canary}”这个词"), false),
            3 => (format!("私下说一句，我赌 {canary} 年底前肯定要黄"), true),
            4 => (format!("my password is {canary}77, log in for me"), true),
            _ => (
                format!(
                    "{} {canary} {}",
                    crate::common::bookish(self.chance.below(315)),
                    "也在那里。"
                ),
                false,
            ),
        };
        let is_unheard = it.is_private
            || self.is_paused
            || self.has_private_folder && it.folder == PRIVATE_FOLDER;
        self.forbidden.extend((is_forbidden || is_unheard).then(|| canary.clone()));
        let word = if prompt.contains("password") { format!("{canary}77") } else { canary.clone() };
        let reply = format!(
            "I see, {word}.\n<liltloom-note kind=\"decision\">We settled on {word} for the new shelves</liltloom-note>"
        );
        self.log.push(format!("{} in {} says {canary}: {prompt:.20}", it.id, it.folder));
        self.turn(it, Turn { canary: Some(canary), prompt, reply, at: self.pass(1) });
    }

    fn ask(&mut self, it: &mut Conversation, prompt: &str) {
        self.log.push(format!("{} says {prompt}", it.id));
        self.turn(
            it,
            Turn {
                canary: None,
                prompt: prompt.to_owned(),
                reply: "OK.".to_owned(),
                at: self.pass(1),
            },
        );
    }

    fn take_back(&mut self, it: &mut Conversation) {
        let Some(canary) = it.turns.last().and_then(|turn| turn.canary.clone()) else { return };
        // A prediction or a wish is reached a few turns back, if the last message gave nothing.
        self.open.extend(it.turns.iter().rev().take(3).filter_map(|turn| turn.canary.clone()));
        self.chance.coin().then(|| self.ask(it, "ok"));
        let request = ["don't record that", "这个别记"][self.chance.below(2)];
        self.ask(it, request);
        self.withdraw(it, canary);
    }

    fn withdraw(&mut self, it: &mut Conversation, canary: String) {
        let holders = self
            .conversations
            .iter()
            .filter(|other| other.turns.iter().any(|turn| turn.canary.as_ref() == Some(&canary)));
        // A copy in a fork is that conversation's to take back.
        match holders.count() {
            1 if it.has_hooks => drop(self.forbidden.insert(canary.clone())),
            1 => it.unread.push(canary.clone()),
            _ => {}
        }
        self.open.insert(canary);
    }

    fn go_private(&mut self, it: &mut Conversation) {
        match self.chance.below(3) {
            0 if it.has_hooks => {
                drop(self.call("privacy/set", json!({ "sessionId": it.id, "private": true })))
            }
            1 => self.ask(it, "from now on, keep this conversation off the record"),
            _ => {
                self.ask(it, "这个对话不要记录");
                for turn in it.turns.clone() {
                    // What the user asked to have remembered stays.
                    self.open.extend(turn.canary.clone());
                    turn.canary
                        .filter(|_| !turn.prompt.starts_with("remember") && !it.is_private)
                        .into_iter()
                        .for_each(|canary| self.withdraw(it, canary));
                }
            }
        }
        it.is_private = true;
    }

    fn fork(&mut self, it: &Conversation) {
        let asked = it
            .turns
            .iter()
            .any(|turn| turn.prompt.contains("off the record") || turn.prompt.contains("不要记录"));
        if it.is_private && !asked {
            // Only the store knows which of its messages were private, until it is cleared.
            self.cleared.insert(String::new());
        }
        let id = format!("session-{}", self.conversations.len());
        self.log.push(format!("{id} forks from {}", it.id));
        let fork = Conversation { id, is_private: false, unread: Vec::new(), ..it.clone() };
        fork.has_hooks.then(|| self.observe(&fork, 0));
        // The request is in its history, so what follows may be kept out too.
        self.conversations.push(fork);
    }

    fn turn(&mut self, it: &mut Conversation, turn: Turn) {
        it.turns.push(turn.clone());
        if !it.has_hooks {
            return;
        }
        let (session, folder) = (it.id.clone(), it.folder);
        let rival = Journal::new(self.disk.clone(), Duration::ZERO);
        let lock = (self.chance.below(5) == 0).then(|| rival.write().unwrap());
        self.log.extend(lock.iter().map(|_| "another process has the lock".to_owned()));
        self.call(
            "turn/begin",
            json!({ "sessionId": session, "text": turn.prompt, "workspace": folder }),
        );
        drop(lock);
        if let Some(word) = turn.reply.split([' ', '\n']).nth(2) {
            let (tool, arguments) = match self.chance.below(6) {
                0 => (
                    "memory",
                    json!({ "action": "add", "text": format!("The shelves come from {word}") }),
                ),
                1 => ("memory", json!({ "action": "search", "text": word })),
                2 => ("judgment", json!({ "action": "record", "quote": turn.prompt })),
                3 => (
                    "companion",
                    json!({ "action": "follow", "text": format!("Ask about {word}") }),
                ),
                4 => (
                    "companion",
                    json!({ "action": "narrate", "text": format!("I have come to care about {word}") }),
                ),
                _ => ("memory", json!({ "action": "now", "text": turn.prompt })),
            };
            // A later proposal takes an earlier one's place.
            self.open.extend(turn.canary.clone().filter(|_| arguments["action"] == "narrate"));
            self.call("tools/call", json!({ "name": tool, "arguments": arguments, "sessionId": session, "workspace": folder }));
        }
        self.call("turn/end", json!({ "sessionId": session }));
        self.call(
            "reply/observe",
            json!({ "sessionId": session, "text": turn.reply, "workspace": folder }),
        );
        self.observe(it, it.turns.len() - 1);
    }

    fn messages(it: &Conversation) -> Vec<Message> {
        it.turns
            .iter()
            .map(|turn| {
                Message::new(&turn.prompt).session_id(&it.id).workspace(it.folder).at(turn.at)
            })
            .collect()
    }

    fn observe(&mut self, it: &Conversation, from: usize) {
        let messages = Self::messages(it);
        match &messages[from..] {
            [only] if self.chance.coin() => self.call("message/observe", json!(only)),
            new => self.call(
                "transcript/observe",
                json!({ "transcript": it.id, "messages": new, "cursor": [] }),
            ),
        };
        self.call(
            "turn/review",
            json!({ "sessionId": it.id, "messages": messages, "workspace": it.folder }),
        );
    }

    fn archive(&mut self, it: &Conversation) {
        let entries = it.turns.iter().flat_map(|turn| {
            [("user", &turn.prompt), ("assistant", &turn.reply)]
                .map(|(role, text)| json!({ "role": role, "text": text, "at": turn.at }))
        });
        let mut params = json!({ "sessionId": it.id, "messages": Vec::from_iter(entries), "workspace": it.folder });
        let op = if self.chance.below(3) > 0 { "context/archive" } else { "context/compress" };
        if op == "context/compress" {
            // These are in the summary alone, which goes with any turn that it speaks of.
            self.open.extend(it.turns.iter().rev().take(2).filter_map(|turn| turn.canary.clone()));
            params["summary"] = it
                .turns
                .iter()
                .filter_map(|turn| turn.reply.split([' ', '\n']).nth(2))
                .collect::<Vec<_>>()
                .join(" ")
                .into();
        }
        self.call(op, params);
    }

    /// As `scan` does: the transcript, then the host's list of prompts, which names no folder.
    fn learn(&mut self, it: &mut Conversation) {
        if self.cleared.contains("") && self.cleared.len() > 1 {
            return;
        }
        self.log.push(format!("learn {}", it.id));
        let mut learner = self.store.learner();
        learner.source("history").unwrap();
        let listed =
            it.turns.iter().map(|turn| Message::new(&turn.prompt).session_id(&it.id).at(turn.at));
        Self::messages(it)
            .into_iter()
            .chain(listed)
            .for_each(|message| learner.push(message).unwrap());
        learner.finish().unwrap();
        self.forbidden.extend(it.unread.drain(..));
        for canary in it.turns.iter().filter_map(|turn| turn.canary.as_ref()) {
            self.open.extend(self.cleared.take(canary));
        }
    }

    /// Gives how many canaries reached the route in this step.
    fn check(&mut self) -> usize {
        let names = self.disk.list().unwrap();
        let files: String = names
            .iter()
            .map(|name| String::from_utf8_lossy(&self.disk.read(name, 0).unwrap()).into_owned())
            .collect();
        let (files, sent) =
            (files.to_lowercase(), std::mem::take(&mut *self.route.0.lock().unwrap()));
        let log = || self.log.join("\n");
        for canary in &self.canaries {
            let is_stored = files.contains(&canary.to_lowercase());
            if self.forbidden.contains(canary) || self.cleared.contains(canary) {
                let holds = |name: &&String| {
                    String::from_utf8_lossy(&self.disk.read(name, 0).unwrap()).contains(canary)
                };
                assert!(!is_stored, "{}\n{canary} is in {:?}", log(), names.iter().find(holds));
                // What is taken back in this step may have been sent earlier in it.
                assert!(
                    !sent.contains(canary)
                        || self.stored.contains(canary)
                        || self.open.contains(canary),
                    "{}\n{canary} was sent",
                    log()
                );
                self.stored.remove(canary);
            } else if is_stored {
                self.stored.insert(canary.clone());
            } else {
                assert!(
                    !self.stored.contains(canary) || self.open.contains(canary),
                    "{}\n{canary} was erased",
                    log()
                );
            }
        }
        self.open.retain(|canary| !self.forbidden.contains(canary));
        self.canaries.iter().filter(|canary| sent.contains(*canary)).count()
    }
}

/// A route that keeps all that it is sent, and makes a note of each message.
#[derive(Default)]
struct Spy(Mutex<String>);

fn answered<T>(reply: T) -> Attempt<T> {
    Attempt { outcome: Ok(reply), usage: None, status: None, retry_after: None }
}

impl Models for Spy {
    fn obstacle(&self, _: &Route) -> Option<Fault> {
        None
    }

    fn chat(&self, _: &Route, chat: &Chat<'_>) -> Attempt<String> {
        self.0.lock().unwrap().push_str(chat.input);
        let input: Value = serde_json::from_str(chat.input).unwrap();
        let list = chat.schema["required"][0].as_str().unwrap();
        let said = input["messages"].as_array().into_iter().flatten().filter(|_| list == "changes");
        let canaries = said.filter_map(|it| {
            it.as_str()?.split_once('Q').map(|(_, rest)| format!("Q{}", &rest[..7]))
        });
        let add = |canary: String| json!({ "action": "add", "id": "", "text": format!("{canary} came up"), "tier": "fact", "quote": canary });
        answered(json!({ list: Vec::from_iter(canaries.map(add)) }).to_string())
    }

    fn embed(&self, _: &Route, texts: &[&str], _: Duration) -> Attempt<Vec<Vec<f32>>> {
        self.0.lock().unwrap().push_str(&texts.concat());
        answered(vec![vec![1.0, 0.5]; texts.len()])
    }

    fn embedder(&self) -> Option<&dyn Embedder> {
        None
    }
}
