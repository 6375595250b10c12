//! Telling JSON formats apart by their keys. Three vendors ship a `conversations.json`.

use super::Format;
use super::chat::{names_a_speaker, names_a_text};
use super::history::Framing;
use super::outline::Outline;
use super::problem::Cause;
use super::shape::{LINES_JUDGED, Shape};

/// The shape of the first record that has a known one.
pub(super) fn of(head: &str) -> Option<Shape> {
    let one_line_records = head.lines().filter(|line| line.starts_with('{') && line.len() > 2);
    let mut whole_lines = one_line_records.clone().filter(|line| line.trim_end().ends_with('}'));
    let is_lines = !head.starts_with('[') && (whole_lines.next().is_some() || !head.contains('\n'));
    let framing = if is_lines { Framing::Lines } else { Framing::Values };
    // A list may begin with the same records as a line.
    let records = [head].into_iter().chain(one_line_records.take(LINES_JUDGED));
    records.map(Outline::of).find_map(|outline| record(&outline, framing)).or_else(|| {
        let links_to_archives = head.contains("conversations-") && head.contains(".zip");
        links_to_archives.then_some(Shape::Refused(Cause::ClaudeManifest))
    })
}

fn record(outline: &Outline, framing: Framing) -> Option<Shape> {
    let all = |paths: &[&str]| paths.iter().all(|path| outline.has(path));
    let any = |paths: &[&str]| paths.iter().any(|path| outline.has(path));
    if all(&["from_id", "date", "type"]) {
        return Some(Shape::History(Format::Telegram, framing));
    }
    if outline.has("ts")
        && (outline.word("type") == "message" || all(&["user", "text"]))
        && !outline.has("at")
    {
        return Some(Shape::History(Format::Slack, framing));
    }
    if any(&["text", "Text", "TEXT"]) {
        let is_codex = all(&["session_id", "ts"]) && !any(&["id", "at", "register", "workspace"]);
        return Some(if is_codex {
            Shape::History(Format::CodexPrompts, framing)
        } else {
            Shape::Messages
        });
    }
    if matches!(outline.word("product"), "liltloom" | "dsh-liltloom" | "dsh-style-memory")
        || (outline.has("exportedAt") && any(&["preferences", "exemplars"]))
    {
        return Some(Shape::Refused(Cause::LiltloomExport));
    }
    if any(&[
        "messages[].from_id",
        "messages[].actor_id",
        "personal_information.user_id",
        "chats.list",
    ]) {
        return Some(Shape::History(Format::Telegram, Framing::Wrapped));
    }
    if let Some(format) = web_export(outline, "conversations[].") {
        return Some(Shape::History(format, Framing::Wrapped));
    }
    if any(&["history.messages", "chat.history.messages"]) {
        return Some(Shape::History(Format::OpenWebUi, framing));
    } else if all(&["user", "weibo"]) {
        return Some(Shape::History(Format::Weibo, Framing::Wrapped));
    } else if outline.has("_type") && any(&["chatlab", "sender"]) {
        return Some(Shape::History(Format::ChatRecords, framing));
    }
    let is_chat = |prefix: &str| {
        outline.under(prefix).any(names_a_speaker) && outline.under(prefix).any(names_a_text)
    };
    let lists = ["messages[].", "conversations[].", "records[].", "items[].", "data.messages[]."];
    // An avatar may fill the head before the first message comes.
    if any(&[
        "chatlab",
        "weflow",
        "session.wxid",
        "chatInfo",
        "topics[].messages",
        "chats[].messages",
    ]) || lists.into_iter().any(is_chat)
    {
        return Some(Shape::History(Format::ChatRecords, Framing::Wrapped));
    }
    let known = web_export(outline, "").or_else(|| host_log(outline));
    let format = known.or_else(|| is_chat("").then_some(Format::ChatRecords))?;
    Some(Shape::History(format, framing))
}

fn web_export(outline: &Outline, prefix: &str) -> Option<Format> {
    let has = |path: &str| outline.has(&format!("{prefix}{path}"));
    if has("chat_messages") {
        Some(Format::ClaudeAi)
    } else if has("mapping.*.message.fragments") || (has("mapping") && has("inserted_at")) {
        Some(Format::DeepSeek)
    } else {
        let has_nodes = has("mapping.*.parent") || has("mapping.*.message");
        (has_nodes || has("current_node")).then_some(Format::ChatGpt)
    }
}

fn host_log(outline: &Outline) -> Option<Format> {
    let all = |paths: &[&str]| paths.iter().all(|path| outline.has(path));
    let any = |paths: &[&str]| paths.iter().any(|path| outline.has(path));
    let kind = outline.word("type");
    if outline.has("display") && any(&["pastedContents", "project", "timestamp"]) {
        Some(Format::ClaudeCodePrompts)
    } else if all(&["type", "payload"])
        || all(&["id", "timestamp", "instructions"])
        || outline.has("record_type")
    {
        Some(Format::Codex)
    } else if kind == "user/message"
        || (kind == "session" && any(&["delegationDepth", "createdAt"]))
        || all(&["type", "seq", "data"])
    {
        Some(Format::Dsh)
    } else if all(&["sessionId", "messageId", "message"]) && !outline.has("message.content") {
        Some(Format::GeminiPrompts)
    } else if any(&["projectHash", "$set", "$rewindTo"])
        || all(&["sessionId", "startTime"])
        || all(&["messages[].type", "messages[].timestamp", "messages[].content", "messages[].id"])
        || (matches!(kind, "user" | "gemini") && all(&["id", "timestamp", "content"]))
    {
        Some(Format::Gemini)
    } else {
        let is_claude_code = any(&["parentUuid", "leafUuid", "isSidechain", "isSnapshotUpdate"])
            || (outline.has("type") && any(&["message.content", "attachment.type", "sessionId"]));
        is_claude_code.then_some(Format::ClaudeCode)
    }
}
