//! The hook protocol that Claude Code, Codex and Gemini CLI share, reduced to four events.

use std::path::PathBuf;

use liltloom_text::escape::mend_surrogates;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::Host;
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

#[derive(Debug)]
pub struct Call {
    pub event: Event,
    pub session: String,
    pub workspace: Option<String>,
    pub transcript: Option<PathBuf>,
    /// What the model has just answered, at the end of a turn.
    pub reply: Option<String>,
    /// Of the transcript.
    pub format: Format,
    event_name: String,
}

#[derive(Debug)]
pub struct Malformed;

#[derive(Deserialize)]
struct Wire {
    hook_event_name: String,
    session_id: String,
    cwd: Option<String>,
    transcript_path: Option<PathBuf>,
    prompt: Option<String>,
    #[serde(alias = "prompt_response")]
    last_assistant_message: Option<serde_json::Value>,
    source: Option<String>,
    agent_id: Option<String>,
    #[serde(default)]
    stop_hook_active: bool,
}

/// One of our entries in a host's settings.
pub(crate) struct Subscription {
    pub(crate) event: &'static str,
    pub(crate) matcher: Option<&'static str>,
    /// In the host's own unit.
    pub(crate) timeout: u32,
}

impl Host {
    /// The format of its transcripts, if it has hooks.
    pub fn hook_format(self) -> Option<Format> {
        match self {
            Self::ClaudeCode => Some(Format::ClaudeCode),
            Self::Codex => Some(Format::Codex),
            Self::Gemini => Some(Format::Gemini),
            Self::Dsh | Self::ClaudeDesktop | Self::Cursor => None,
        }
    }

    pub(crate) fn subscriptions(self) -> Vec<Subscription> {
        let on = |event, matcher, timeout| Subscription { event, matcher, timeout };
        match self {
            // Its automatic PreCompress fires before every model call, compressing or not, so a
            // real one is found in the transcript.
            Self::Gemini => vec![
                on("BeforeAgent", None, 5000),
                on("AfterAgent", None, 5000),
                on("PreCompress", Some("manual"), 5000),
                on("SessionEnd", None, 5000),
            ],
            _ => vec![
                on("UserPromptSubmit", None, 5),
                on("Stop", None, 5),
                on("PreCompact", None, 5),
                on("SessionStart", Some("compact"), 5),
                on("SessionEnd", None, 3),
            ],
        }
    }
}

impl Call {
    /// `None` for an event that is none of our business, or that the user did not cause.
    pub fn parse(format: Format, input: &[u8]) -> Result<Option<Self>, Malformed> {
        let json = encoding_rs::UTF_8.decode(input).0;
        let wire: Wire = serde_json::from_str(&mend_surrogates(&json)).map_err(|_| Malformed)?;
        let typed = wire.prompt.as_deref().map(|prompt| typed_prompt(format, prompt));
        let event = match wire.hook_event_name.as_str() {
            _ if wire.agent_id.is_some_and(|id| !id.is_empty()) => return Ok(None),
            "UserPromptSubmit" | "BeforeAgent" => match typed.ok_or(Malformed)? {
                Ok(text) => Event::Prompt(text),
                Err(Skip::Command | Skip::Attachment) => Event::Prompt(String::new()),
                Err(_) => return Ok(None),
            },
            "Stop" | "StopFailure" | "AfterAgent" | "SessionEnd" => {
                // When another hook has made the model go on, its words are the prompt.
                Event::TurnEnd(typed.and_then(Result::ok).filter(|_| !wire.stop_hook_active))
            }
            "SessionStart" if wire.source.as_deref() == Some("compact") => Event::Restarted,
            "SessionStart" if wire.source.as_deref() == Some("clear") => Event::Compacting,
            "PreCompact" | "PreCompress" => Event::Compacting,
            _ => return Ok(None),
        };
        Ok(Some(Self {
            event,
            session: wire.session_id,
            workspace: wire.cwd.filter(|cwd| !cwd.is_empty()),
            transcript: wire.transcript_path.filter(|path| !path.as_os_str().is_empty()),
            reply: wire.last_assistant_message.and_then(|reply| reply.as_str().map(str::to_owned)),
            format,
            event_name: wire.hook_event_name,
        }))
    }

    /// Then the transcript may have gained only bookkeeping, of which every release has new kinds.
    pub fn ends_session(&self) -> bool {
        self.event_name == "SessionEnd"
    }

    /// Then a summary in the transcript is the only sign of one.
    pub fn reports_no_compaction(&self) -> bool {
        self.format == Format::Gemini
    }

    /// What to print so that the model is given `context`, and the user is shown `notice`.
    pub fn reply(&self, context: Option<&str>, notice: Option<&str>) -> Option<String> {
        let output =
            |context| json!({ "hookEventName": self.event_name, "additionalContext": context });
        let fields = [
            ("hookSpecificOutput", context.map(output)),
            ("systemMessage", notice.map(Value::from)),
        ];
        let reply = Map::from_iter(
            fields.into_iter().filter_map(|(name, it)| Some((name.to_owned(), it?))),
        );
        (!reply.is_empty()).then(|| Value::from(reply).to_string())
    }
}
