//! Claude Code's transcripts. Most records in the user's role were not typed.

use std::borrow::Cow;

use serde::Deserialize;

use super::Reader;
use super::words::{self, Content};
use crate::read::json::{Any, Lazy};
use crate::read::output::Output;
use crate::read::{Skip, Typed};

/// Cut out, with the words around them kept.
const ELEMENTS: [(&str, Skip); 6] = [
    ("pasted_content", Skip::Attachment),
    ("system-reminder", Skip::Injected),
    ("ide_opened_file", Skip::Injected),
    ("ide_selection", Skip::Injected),
    ("ide_diagnostics", Skip::Injected),
    ("user-prompt-submit-hook", Skip::Injected),
];

const OPENINGS: [(&str, Skip); 14] = [
    ("<scheduled-task", Skip::Scripted),
    ("This session is being continued", Skip::Summary),
    ("[Request interrupted", Skip::Injected),
    ("Stop hook feedback:", Skip::Injected),
    ("Caveat: The messages below", Skip::Injected),
    ("[SYSTEM NOTIFICATION", Skip::Injected),
    ("<task-notification>", Skip::Injected),
    ("Base directory for this skill:", Skip::Injected),
    ("<local-command-", Skip::Command),
    ("<bash-", Skip::Command),
    ("Another Claude session sent a message:", Skip::Subagent),
    ("<teammate-message", Skip::Subagent),
    ("<agent-message", Skip::Subagent),
    ("<cross-session-message", Skip::Subagent),
];

const BOOKKEEPING: [&str; 21] = [
    "system",
    "progress",
    "queue-operation",
    "file-history-snapshot",
    "custom-title",
    "ai-title",
    "last-prompt",
    "tag",
    "mode",
    "permission-mode",
    "agent-name",
    "agent-color",
    "agent-setting",
    "pr-link",
    "worktree-state",
    "api-request",
    "api-request-blob",
    "api-request-route",
    "api-request-shape",
    "atis-latch",
    "cost-state",
];

pub(super) struct Transcript;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
pub(super) struct Record<'a> {
    r#type: Lazy<'a>,
    uuid: Lazy<'a>,
    session_id: Lazy<'a>,
    timestamp: Lazy<'a>,
    cwd: Lazy<'a>,
    is_meta: Lazy<'a>,
    is_sidechain: Lazy<'a>,
    is_compact_summary: Lazy<'a>,
    prompt_source: Lazy<'a>,
    entrypoint: Lazy<'a>,
    origin: Any<'a, Provenance<'a>>,
    message: Any<'a, Message<'a>>,
    attachment: Any<'a, Attachment<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Provenance<'a> {
    kind: Lazy<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    content: Content<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Attachment<'a> {
    r#type: Lazy<'a>,
    command_mode: Lazy<'a>,
    is_meta: Lazy<'a>,
    origin: Any<'a, Provenance<'a>>,
    prompt: Content<'a>,
}

impl Reader for Transcript {
    type Record<'a> = Record<'a>;

    fn record(&mut self, record: Record, output: &mut Output) {
        output.found(typed(&record).map(|text| Typed {
            id: record.uuid.string(),
            session: record.session_id.string(),
            at: record.timestamp.date(),
            workspace: record.cwd.string(),
            ..Typed::live(text)
        }));
    }
}

pub(super) fn typed(record: &Record) -> Result<String, Skip> {
    if record.is_sidechain.is_true() {
        return Err(Skip::Subagent);
    }
    let content = match record.r#type.word() {
        "user" => &record.message.object().ok_or(Skip::Unknown)?.content,
        "attachment" => queued_prompt(record.attachment.object().ok_or(Skip::Unknown)?)?,
        "assistant" => return Err(Skip::Assistant),
        "summary" => return Err(Skip::Summary),
        kind if BOOKKEEPING.contains(&kind) => return Err(Skip::Bookkeeping),
        _ => return Err(Skip::Unknown),
    };
    // The editor and the desktop app send what is typed through the SDK.
    let source = match (record.prompt_source.word(), record.entrypoint.word()) {
        ("sdk", "claude-vscode" | "claude-desktop") => "typed",
        (source, _) => source,
    };
    if matches!(content, Any::Absent | Any::Other) {
        Err(Skip::Unknown)
    } else if content.objects().any(|block| block.r#type.word() == "tool_result") {
        Err(Skip::Tool)
    } else if record.is_compact_summary.is_true() {
        Err(Skip::Summary)
    } else if record.entrypoint.word() == "sdk-cli" || source == "sdk" {
        Err(Skip::Scripted)
    } else if record.is_meta.is_true()
        || !matches!(source, "" | "typed" | "queued")
        || !is_human(&record.origin)
    {
        Err(Skip::Injected)
    } else {
        words::join(words::texts(content, "text").map(typed_part))
    }
}

fn is_human(origin: &Any<Provenance>) -> bool {
    origin.objects().all(|origin| matches!(origin.kind.word(), "" | "human"))
}

/// Text typed in the middle of a turn. Notifications use the same queue.
fn queued_prompt<'r, 'a>(attachment: &'r Attachment<'a>) -> Result<&'r Content<'a>, Skip> {
    let is_typed = !attachment.is_meta.is_true() && is_human(&attachment.origin);
    match (attachment.r#type.word(), attachment.command_mode.word()) {
        ("queued_command", "" | "prompt") if is_typed => Ok(&attachment.prompt),
        ("queued_command", "bash") => Err(Skip::Command),
        _ => Err(Skip::Injected),
    }
}

pub(super) fn typed_part(part: Cow<'_, str>) -> Result<Cow<'_, str>, Skip> {
    let mut text = ELEMENTS
        .iter()
        .try_fold(part, |text, &(name, reason)| words::without_element(text, name, reason))?;
    words::check_opening(&text, &OPENINGS)?;
    if text.trim_start().starts_with("<command-") {
        let arguments = text
            .split_once("<command-args>")
            .and_then(|(_, rest)| rest.rsplit_once("</command-args>"));
        let arguments =
            arguments.map(|(arguments, _)| arguments.trim()).filter(|text| !text.is_empty());
        text = arguments.ok_or(Skip::Command)?.to_owned().into();
    }
    words::without_placeholders(text)
}
