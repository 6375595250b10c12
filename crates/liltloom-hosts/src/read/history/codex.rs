//! Codex's rollouts. A prompt may be there three times: as a completed item, as a user message
//! event, and as the model's input, where injected context has the user's role too.

use std::borrow::Cow;

use serde::Deserialize;

use super::Reader;
use super::words::{self, Content};
use crate::read::json::{Any, Lazy};
use crate::read::output::Output;
use crate::read::{Problem, Skip, Typed};

/// An editor or the desktop app puts its context above one of these.
const REQUEST_HEADINGS: [&str; 2] = ["## My request for Codex:", "## My request:"];
const CONTEXT_OPENINGS: [(&str, Skip); 3] = [
    ("# Files mentioned by the user:", Skip::Attachment),
    ("# Response annotations:", Skip::Injected),
    ("<in-app-browser-context", Skip::Injected),
];

/// Twins lie close together.
const MAX_UNPAIRED: usize = 8;

const OPENINGS: [(&str, Skip); 17] = [
    ("# AGENTS.md", Skip::Injected),
    ("<user_instructions>", Skip::Injected),
    ("<INSTRUCTIONS>", Skip::Injected),
    ("<environment_context>", Skip::Injected),
    ("<recommended_plugins>", Skip::Injected),
    ("<skill>", Skip::Injected),
    ("<turn_aborted>", Skip::Injected),
    ("<goal_context>", Skip::Injected),
    ("<codex_internal_context", Skip::Injected),
    ("<hook_prompt", Skip::Injected),
    ("<user_action>", Skip::Injected),
    ("<subagent_notification>", Skip::Subagent),
    ("<user_shell_command>", Skip::Command),
    ("<image>", Skip::Attachment),
    ("<image name=", Skip::Attachment),
    ("</image>", Skip::Attachment),
    ("Another language model started to solve this problem", Skip::Summary),
];

#[derive(Default)]
pub(super) struct Rollout {
    /// Forks repeat their parent's header after their own.
    has_header: bool,
    /// Why nothing in this file was typed.
    untyped: Option<Skip>,
    session: Option<String>,
    workspace: Option<String>,
    turn: Option<String>,
    prompts_in_turn: usize,
    /// Prompts of this turn whose twin in the other event form has not come.
    unpaired: Vec<(Form, String)>,
    has_events: bool,
    /// The model's inputs, which count only if the file has no prompt events.
    held: Vec<Typed>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Item,
    Event,
}

/// The oldest files have no payload: their lines are the model's items.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Line<'a> {
    r#type: Lazy<'a>,
    timestamp: Lazy<'a>,
    role: Lazy<'a>,
    content: Content<'a>,
    payload: Any<'a, Payload<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Payload<'a> {
    r#type: Lazy<'a>,
    id: Lazy<'a>,
    cwd: Lazy<'a>,
    source: Any<'a, Source<'a>>,
    turn_id: Lazy<'a>,
    kind: Lazy<'a>,
    message: Lazy<'a>,
    role: Lazy<'a>,
    content: Content<'a>,
    item: Any<'a, Item<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Source<'a> {
    subagent: Lazy<'a>,
    internal: Lazy<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Item<'a> {
    r#type: Lazy<'a>,
    content: Content<'a>,
}

impl Reader for Rollout {
    type Record<'a> = Line<'a>;

    fn record(&mut self, line: Line, output: &mut Output) {
        if let Err(skip) = self.line(&line, output) {
            output.skip(skip);
        }
    }

    fn resume(&mut self, first: Line, state: u8) {
        first.payload.objects().for_each(|header| self.header(header));
        self.has_events = state == 1;
    }

    fn state(&self) -> Option<u8> {
        self.held.is_empty().then_some(self.has_events.into())
    }

    fn finish(&mut self, output: &mut Output) -> Result<(), Problem> {
        self.held.drain(..).for_each(|typed| output.found(Ok(typed)));
        Ok(())
    }
}

impl Rollout {
    fn line(&mut self, line: &Line, output: &mut Output) -> Result<(), Skip> {
        self.untyped.map_or(Ok(()), Err)?;
        let kind = line.r#type.word();
        let Some(payload) = line.payload.object() else {
            return if kind.is_empty() {
                Err(Skip::Bookkeeping)
            } else {
                self.model_item(kind, line.role, &line.content, line)
            };
        };
        if let Some(turn) = payload.turn_id.text().filter(|turn| self.turn.as_deref() != Some(turn))
        {
            if self.turn.replace(turn.into_owned()).is_some() {
                self.unpaired.clear();
            }
            self.prompts_in_turn = 0;
        }
        match (kind, payload.r#type.word()) {
            ("session_meta", _) => self.header(payload),
            ("turn_context", _) => self.workspace = payload.cwd.string().or(self.workspace.take()),
            ("compacted", _) => return Err(Skip::Summary),
            ("response_item", kind) => {
                return self.model_item(kind, payload.role, &payload.content, line);
            }
            ("event_msg", "user_message") if matches!(payload.kind.word(), "" | "plain") => {
                return self.event(
                    Form::Event,
                    payload.message.text().ok_or(Skip::Unknown)?,
                    line,
                    output,
                );
            }
            ("event_msg", "user_message") => return Err(Skip::Injected),
            ("event_msg", "item_completed") => {
                let item = payload.item.object().ok_or(Skip::Unknown)?;
                return match item.r#type.word() {
                    "UserMessage" => self.event(
                        Form::Item,
                        words::texts(&item.content, "text").collect::<String>().into(),
                        line,
                        output,
                    ),
                    "AgentMessage" | "Reasoning" | "Plan" => Err(Skip::Assistant),
                    _ => Err(Skip::Tool),
                };
            }
            ("event_msg", "task_complete" | "turn_complete" | "turn_aborted") => {
                self.unpaired.clear()
            }
            ("event_msg", kind) if kind.starts_with("agent_") => return Err(Skip::Assistant),
            ("event_msg", kind) if is_bookkeeping(kind) => {}
            _ => return Err(Skip::Unknown),
        }
        Err(Skip::Bookkeeping)
    }

    fn header(&mut self, header: &Payload) {
        if std::mem::replace(&mut self.has_header, true) {
            return;
        }
        (self.session, self.workspace) = (header.id.string(), header.cwd.string());
        self.untyped = match &header.source {
            Any::Text(source) if matches!(&**source, "exec" | "mcp") => Some(Skip::Scripted),
            Any::Object(source) if source.subagent.is_present() || source.internal.is_present() => {
                Some(Skip::Subagent)
            }
            _ => None,
        };
    }

    fn event(
        &mut self,
        form: Form,
        text: Cow<str>,
        line: &Line,
        output: &mut Output,
    ) -> Result<(), Skip> {
        self.has_events = true;
        self.prompts_in_turn -= self.prompts_in_turn.min(self.held.len());
        self.held.drain(..).for_each(|_| output.skip(Skip::Repeat));
        let text = words::join([typed_part(text)])?;
        // One form may join a prompt's parts with line breaks.
        let bare: String = text.split_whitespace().collect();
        if let Some(twin) =
            self.unpaired.iter().position(|(seen, words)| *seen != form && *words == bare)
        {
            self.unpaired.remove(twin);
            return Err(Skip::Repeat);
        }
        self.unpaired.truncate(MAX_UNPAIRED - 1);
        self.unpaired.insert(0, (form, bare));
        output.found(Ok(self.typed(text, line)));
        Ok(())
    }

    fn model_item(
        &mut self,
        kind: &str,
        role: Lazy,
        content: &Content,
        line: &Line,
    ) -> Result<(), Skip> {
        match (kind, role.word()) {
            ("message", "user") => {
                let text = words::join(words::texts(content, "input_text").map(typed_part))?;
                if self.has_events {
                    return Err(Skip::Repeat);
                }
                let typed = self.typed(text, line);
                self.held.push(typed);
                Ok(())
            }
            ("message", "assistant") | ("reasoning", _) => Err(Skip::Assistant),
            ("message", "developer" | "system") => Err(Skip::Injected),
            ("compaction", _) => Err(Skip::Summary),
            ("ghost_snapshot", _) => Err(Skip::Bookkeeping),
            _ if kind.ends_with("_call") || kind.ends_with("_output") => Err(Skip::Tool),
            _ => Err(Skip::Unknown),
        }
    }

    /// A fork replays its parent's turns under their ids, with fresh dates.
    fn typed(&mut self, text: String, line: &Line) -> Typed {
        self.prompts_in_turn += 1;
        Typed {
            id: self.turn.as_ref().map(|turn| format!("{turn}/{}", self.prompts_in_turn)),
            session: self.session.clone(),
            at: line.timestamp.date(),
            workspace: self.workspace.clone(),
            ..Typed::live(text)
        }
    }
}

fn is_bookkeeping(event: &str) -> bool {
    ["task_", "turn_", "thread_", "token_", "context_", "undo_"]
        .iter()
        .any(|start| event.starts_with(start))
        || ["_begin", "_end", "_review_mode", "error"].iter().any(|end| event.ends_with(end))
}

pub(super) fn typed_part(text: Cow<'_, str>) -> Result<Cow<'_, str>, Skip> {
    words::check_opening(&text, &OPENINGS)?;
    let ends = REQUEST_HEADINGS.iter().filter_map(|it| Some(text.rfind(it)? + it.len()));
    words::without_placeholders(match ends.max() {
        Some(end) => text[end..].trim().to_owned().into(),
        None => words::check_opening(&text, &CONTEXT_OPENINGS).map(|()| text)?,
    })
}

/// The folder of the session that a rollout's first line describes.
pub(super) fn workspace(first_line: &[u8]) -> Option<String> {
    serde_json::from_slice::<Line>(first_line).ok()?.payload.object()?.cwd.string()
}
