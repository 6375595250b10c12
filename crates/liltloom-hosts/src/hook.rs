//! The hosts' hook protocols, reduced to four events.

use std::path::PathBuf;

use liltloom_text::escape::mend_surrogates;

use serde_json::{Map, Value, json};

use crate::install::Shell;
use crate::read::{Format, Skip, typed_prompt};

/// Under Claude Code's 10,000 characters, and Codex's 2,500 tokens of 4 bytes each.
pub const MAX_CONTEXT_BYTES: usize = 9000;
pub const MAX_INPUT_BYTES: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    /// The user sent a prompt. It is empty if they typed no words, as with a bare slash command.
    Prompt(String),
    /// Gemini CLI repeats the prompt here.
    TurnEnd(Option<String>),
    /// The history has been compacted, and the host takes context now.
    Restarted,
    /// The history is being compacted, and the host takes no context until the next prompt.
    Compacting,
}

pub struct Call {
    pub event: Event,
    pub session: String,
    pub workspace: Option<String>,
    /// Only one that we can read.
    pub transcript: Option<(PathBuf, Format)>,
    /// What the model has just answered, at the end of a turn.
    pub reply: Option<String>,
    pub hooks: &'static Hooks,
    event_name: String,
}

#[derive(Debug)]
pub struct Malformed;

/// How a host is told of a hook, what it sends, and what it takes back.
pub struct Hooks {
    pub(crate) file: &'static str,
    pub(crate) layout: Layout,
    pub(crate) subscriptions: &'static [Subscription],
    /// More fields for each entry.
    pub(crate) fields: &'static [(&'static str, &'static str)],
    pub(crate) windows_shell: Shell,
    /// It refuses the prompt when a hook fails, as a removed binary would.
    pub(crate) blocks_on_failure: bool,
    /// Where its settings say that our plugin is on, which brings all that `install` would.
    pub(crate) plugin_switch: Option<&'static str>,
    /// JSON pointers into a call.
    pub(crate) session: &'static str,
    pub(crate) workspace: &'static str,
    pub(crate) prompt: &'static str,
    pub(crate) is_anothers: fn(&Value) -> bool,
    /// With none, prompts are learned as they are sent.
    pub transcript: Option<Format>,
    /// From the event's name, the context for the model, and the notice for the user.
    pub(crate) reply: fn(&str, Option<&str>, Option<&str>) -> Value,
    pub injects: bool,
    /// Whether the user sees a notice that is given when a turn ends.
    pub shows_at_turn_end: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// JSON: each event has groups, and each group its `hooks`.
    Grouped,
    /// JSON: each event has its commands.
    Flat,
    /// TOML: one `[[hooks]]` for each event.
    Tables,
}

/// One of our entries in a host's settings.
pub(crate) struct Subscription {
    pub(crate) event: &'static str,
    pub(crate) matcher: Option<&'static str>,
    /// In the host's own unit.
    pub(crate) timeout: u32,
}

pub(crate) const fn on(
    event: &'static str,
    matcher: Option<&'static str>,
    timeout: u32,
) -> Subscription {
    Subscription { event, matcher, timeout }
}

impl Hooks {
    /// Claude Code's, which the others follow for the most part.
    pub(crate) const COMMON: Self = Self {
        file: "settings.json",
        layout: Layout::Grouped,
        subscriptions: &[
            on("UserPromptSubmit", None, 5),
            on("Stop", None, 5),
            on("PreCompact", None, 5),
            on("SessionStart", Some("compact"), 5),
            on("SessionEnd", None, 3),
        ],
        fields: &[],
        windows_shell: Shell::Posix,
        blocks_on_failure: false,
        plugin_switch: None,
        session: "/session_id",
        workspace: "/cwd",
        prompt: "/prompt",
        is_anothers: |_| false,
        transcript: None,
        reply: |event, context, notice| {
            let output = |context| json!({ "hookEventName": event, "additionalContext": context });
            let fields = [
                ("hookSpecificOutput", context.map(output)),
                ("systemMessage", notice.map(Value::from)),
            ];
            Map::from_iter(fields.into_iter().filter_map(|(name, it)| Some((name.to_owned(), it?))))
                .into()
        },
        injects: true,
        shows_at_turn_end: true,
    };

    /// `None` for a call that comes from another host, or from no one at the keyboard.
    pub fn read(&self, input: &[u8]) -> Result<Option<Value>, Malformed> {
        let json = encoding_rs::UTF_8.decode(input).0;
        let wire: Value = serde_json::from_str(&mend_surrogates(&json)).map_err(|_| Malformed)?;
        Ok(Some(wire).filter(|wire| !(self.is_anothers)(wire)))
    }
}

/// A string, or a list of parts.
fn text_of(prompt: &Value) -> Option<String> {
    let joined = |parts: &Vec<Value>| {
        Vec::from_iter(parts.iter().filter_map(|it| it["text"].as_str())).join("\n")
    };
    prompt.as_str().map(str::to_owned).or_else(|| prompt.as_array().map(joined))
}

impl Call {
    /// `None` for an event that is none of our business, or that the user did not cause.
    pub fn parse(hooks: &'static Hooks, wire: &Value) -> Result<Option<Self>, Malformed> {
        let text = |pointer: &str| wire.pointer(pointer)?.as_str();
        let given = |pointer: &str| text(pointer).filter(|it| !it.is_empty());
        let (event_name, session) =
            text("/hook_event_name").zip(text(hooks.session)).ok_or(Malformed)?;
        let markup = hooks.transcript.unwrap_or(Format::ClaudeCode);
        let typed =
            wire.pointer(hooks.prompt).and_then(text_of).map(|it| typed_prompt(markup, &it));
        let event = match event_name {
            _ if given("/agent_id").is_some() => return Ok(None),
            "UserPromptSubmit" | "BeforeAgent" | "beforeSubmitPrompt" => {
                match typed.ok_or(Malformed)? {
                    Ok(text) => Event::Prompt(text),
                    Err(Skip::Command | Skip::Attachment) => Event::Prompt(String::new()),
                    Err(_) => return Ok(None),
                }
            }
            "Stop" | "stop" | "StopFailure" | "AfterAgent" | "SessionEnd" => {
                // When another hook has made the model go on, its words are the prompt.
                Event::TurnEnd(
                    typed.and_then(Result::ok).filter(|_| wire["stop_hook_active"] != true),
                )
            }
            "SessionStart" if wire["source"] == "compact" => Event::Restarted,
            "SessionStart" if wire["source"] == "clear" => Event::Compacting,
            "PreCompact" | "PreCompress" => Event::Compacting,
            _ => return Ok(None),
        };
        Ok(Some(Self {
            event,
            session: session.to_owned(),
            workspace: given(hooks.workspace).map(str::to_owned),
            transcript: given("/transcript_path").map(PathBuf::from).zip(hooks.transcript),
            reply: text("/last_assistant_message").or(text("/prompt_response")).map(str::to_owned),
            hooks,
            event_name: event_name.to_owned(),
        }))
    }

    /// Then the transcript may have gained only bookkeeping, of which every release has new kinds.
    pub fn ends_session(&self) -> bool {
        self.event_name == "SessionEnd"
    }

    /// Then a summary in the transcript is the only sign of one.
    pub fn reports_no_compaction(&self) -> bool {
        self.hooks.transcript == Some(Format::Gemini)
    }

    /// What to print so that the model is given `context`, and the user is shown `notice`.
    pub fn reply(&self, context: Option<&str>, notice: Option<&str>) -> Option<String> {
        context
            .or(notice)
            .map(|_| (self.hooks.reply)(&self.event_name, context, notice).to_string())
    }
}
