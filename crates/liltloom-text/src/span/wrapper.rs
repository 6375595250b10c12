//! What hosts put into a prompt: tagged context, notices and attached files.

use std::borrow::Cow;

use super::lexicon::{Lexicon, find_byte, head};
use super::{Cuts, Origin, Reason};

/// A message that starts so was written by the host, all of it.
static HOST_MESSAGES: Lexicon = Lexicon::new(
    "This session is being continued|Stop hook feedback:|Caveat: The messages below|[SYSTEM NOTIFICATION|\
     Another Claude session sent a message:|# AGENTS.md|I ran the following shell command:|\
     Base directory for this skill:|[tool result|[tool_result|tool result:|tool output:",
);
/// Placeholders in square brackets, with the user's words around them.
static BRACKETED: Lexicon = Lexicon::new(
    "[Request interrupted|[Pasted text|[Pasted Content|[Image #|[Image:|[...Truncated text",
);
/// Names that are a host's wherever they stand. Any other name with `_` or `-` needs a closing tag.
static HOST_TAGS: Lexicon = Lexicon::new(
    "liltloom|system-reminder|system_reminder|pasted_content|hook_context|session_context|state_snapshot|\
     ide_|command-|local-command-|bash-|task-notification|agent-message|cross-session-message|\
     teammate-message|user_instructions|environment_context|recommended_plugins|turn_aborted|\
     subagent_notification|goal_context|codex_internal_context|tool_|user-prompt-submit-hook|function_results|\
     environment_details",
);
static ONE_WORD_TAGS: Lexicon = Lexicon::new(
    "instructions|skill|system|context|document|documents|attachment|attachments|file|thinking|think|article|\
     text|email|transcript|output|result|error|stdout|stderr|reminder",
);
/// These wrap what the user did type.
static TYPED_TAGS: Lexicon = Lexicon::new("user_query|user_message|user_input|user_request");

const REQUEST_HEADING: &str = "## My request for Codex:";
const ATTACHED_FILES: &str = "--- Content from referenced files ---";
/// Each tag that is never closed costs a search to the end.
const MAX_UNCLOSED: usize = 16;

pub(super) fn strip<'a>(text: &'a str, origin: Origin, cuts: &mut Cuts) -> Cow<'a, str> {
    let mut typed = text;
    if origin == Origin::Live {
        let start = text.trim_start();
        if HOST_MESSAGES.starts(start)
            || start.starts_with("System: ")
            || start.trim_end() == "Please continue."
        {
            typed = "";
        }
        if typed.contains(REQUEST_HEADING) {
            typed = typed.split_once(REQUEST_HEADING).map_or(typed, |(_, request)| request);
        }
        if typed.contains("--- ") {
            typed = typed.split_once(ATTACHED_FILES).map_or(typed, |(request, _)| request);
        }
        if typed.len() < text.len() {
            cuts.block(Reason::Tool, text.len() - typed.len());
        }
    }
    strip_tags(typed, cuts)
}

fn strip_tags<'a>(text: &'a str, cuts: &mut Cuts) -> Cow<'a, str> {
    let (mut kept, mut copied, mut unclosed) = (String::new(), 0, 0);
    let mut from = 0;
    while let Some(at) = find_byte(text, from.max(copied), |b| {
        (b == b'<') | (b == b'&') | (b == b'\\') | (b == b'[')
    }) {
        from = at + 1;
        let Some((len, reason)) = wrapped_len(text, at, &mut unclosed) else { continue };
        cuts.block(reason, len);
        kept.push_str(&text[copied..at]);
        copied = at + len;
        // A block on lines of its own leaves no empty line behind.
        if kept.is_empty() || kept.ends_with('\n') {
            let breaks = if kept.ends_with("\n\n") { 2 } else { 1 };
            copied += text[copied..].bytes().take(breaks).take_while(|&b| b == b'\n').count();
        }
    }
    if copied == 0 { text.into() } else { (kept + &text[copied..]).into() }
}

/// An angle bracket as typed, or as HTML or JSON escape it.
fn after_bracket<'a>(text: &'a str, forms: &[&str]) -> Option<&'a str> {
    forms.iter().find_map(|form| text.strip_prefix(form))
}
const OPEN: [&str; 6] = ["<", "&lt;", "&amp;lt;", "\\u003c", "\\u003C", "\\u0026lt;"];
const CLOSE: [&str; 6] = [">", "&gt;", "&amp;gt;", "\\u003e", "\\u003E", "\\u0026gt;"];

/// What follows the end of a tag, given what follows its name.
fn after_tag(attributes: &str) -> Option<&str> {
    head(attributes, 300)
        .char_indices()
        .take_while(|&(_, c)| c != '\n' && c != '<')
        .find_map(|(at, _)| after_bracket(&attributes[at..], &CLOSE))
}

fn wrapped_len(text: &str, at: usize, unclosed: &mut usize) -> Option<(usize, Reason)> {
    let rest = &text[at..];
    if rest.starts_with('[') {
        return BRACKETED
            .strip(rest)
            .and_then(|_| head(rest, 200).find(']'))
            .map(|end| (end + 1, Reason::Tool));
    }
    let tag = after_bracket(rest, &OPEN)?;
    let stray = tag.strip_prefix('/').or_else(|| tag.strip_prefix("\\/"));
    let tag = stray.unwrap_or(tag);
    let name = &tag[..tag
        .bytes()
        .take(64)
        .take_while(|b| b.is_ascii_alphanumeric() || b"_-".contains(b))
        .count()];
    let known = HOST_TAGS.starts(name)
        || name.split_inclusive(['_', '-']).next().is_some_and(|family| HOST_TAGS.has(family))
        || name.starts_with("local-command-");
    let starts_line = text[..at].trim_end_matches(' ').ends_with('\n')
        || text[..at].trim_end_matches(' ').is_empty();
    if !known
        && !(starts_line
            && name.len() > 1
            && (name.contains(['_', '-']) || ONE_WORD_TAGS.has(name)))
        && !TYPED_TAGS.has(name)
    {
        return None;
    }
    let inner = after_tag(&tag[name.len()..])?;
    let reason = if name == "pasted_content" { Reason::Pasted } else { Reason::Tool };
    let through = |after: &str| Some((rest.len() - after.len(), reason));
    if stray.is_some() || TYPED_TAGS.has(name) || rest[..rest.len() - inner.len()].ends_with("/>") {
        return through(inner);
    }
    if text[..at].ends_with('`') && inner.starts_with('`') {
        return None;
    }
    if *unclosed < MAX_UNCLOSED {
        let id = tag[name.len()..tag.len() - inner.len()]
            .split('"')
            .nth(1)
            .filter(|_| reason == Reason::Pasted);
        if let Some(after) = after_closing(inner, name, id) {
            return through(after);
        }
        *unclosed += 1;
    }
    // Cut off. In the middle of a sentence, the user is only talking about the tag.
    let opens_block = starts_line || inner.starts_with('\n') || inner.starts_with("\\n");
    match (known && opens_block, name.starts_with("liltloom")) {
        (false, _) => None,
        (true, true) => through(super::packet::after_unclosed(inner)),
        (true, false) => through(""),
    }
}

/// What follows the closing tag. A paste may hold such a tag itself, so one with another id is passed.
fn after_closing<'a>(inner: &'a str, name: &str, id: Option<&str>) -> Option<&'a str> {
    let mut without_id = None;
    for (at, _) in inner.match_indices(name) {
        let Some(before) =
            inner[..at].strip_suffix('/').map(|before| before.trim_end_matches('\\'))
        else {
            continue;
        };
        let attributes = &inner[at + name.len()..];
        if OPEN.iter().any(|form| before.ends_with(form))
            && let Some(after) = after_tag(attributes)
        {
            if id.is_none() || attributes[..attributes.len() - after.len()].split('"').nth(1) == id
            {
                return Some(after);
            }
            without_id = Some(after);
        }
    }
    without_id
}
