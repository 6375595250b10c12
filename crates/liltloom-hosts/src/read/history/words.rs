//! What the readers share: content blocks, and cutting a host's markup out of a prompt.

use std::borrow::Cow;

use serde::Deserialize;

use crate::read::Skip;
use crate::read::json::{Any, Lazy};

const PLACEHOLDERS: [&str; 4] =
    ["[Pasted text #", "[Pasted Content ", "[Image #", "[...Truncated text #"];
const MAX_PLACEHOLDER_BYTES: usize = 64;

/// A string, a block, or a list of either.
pub(super) type Content<'a> = Any<'a, Block<'a>>;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Block<'a> {
    pub(super) r#type: Lazy<'a>,
    pub(super) text: Lazy<'a>,
}

/// The strings of some content, and the text of its blocks of one type.
pub(super) fn texts<'a>(content: &'a Content, kind: &'a str) -> impl Iterator<Item = Cow<'a, str>> {
    content.items().iter().filter_map(move |item| match item {
        Any::Text(text) => Some(Cow::Borrowed(&**text)),
        Any::Object(block) if block.r#type.word() == kind => block.text.text(),
        _ => None,
    })
}

/// Joins the parts that were typed. With none, the first reason for leaving a part out stands.
pub(super) fn join<T: AsRef<str>>(
    parts: impl IntoIterator<Item = Result<T, Skip>>,
) -> Result<String, Skip> {
    let (mut typed, mut reason) = (String::new(), None);
    for part in parts {
        match part {
            Ok(part) if part.as_ref().trim().is_empty() => {}
            Ok(part) => typed.extend([if typed.is_empty() { "" } else { "\n" }, part.as_ref()]),
            Err(skip) => reason = reason.or(Some(skip)),
        }
    }
    if typed.is_empty() { Err(reason.unwrap_or(Skip::Attachment)) } else { Ok(typed) }
}

/// Refuses a text by how it begins.
pub(super) fn check_opening(text: &str, openings: &[(&str, Skip)]) -> Result<(), Skip> {
    let text = text.trim_start();
    openings
        .iter()
        .find(|(opening, _)| text.starts_with(opening))
        .map_or(Ok(()), |(_, skip)| Err(*skip))
}

/// The text without the elements of one name. `reason` stands for a text that was nothing else.
pub(super) fn without_element<'a>(
    text: Cow<'a, str>,
    name: &str,
    reason: Skip,
) -> Result<Cow<'a, str>, Skip> {
    if !text.contains('<') {
        return Ok(text);
    }
    let (open, close) = (format!("<{name}"), format!("</{name}"));
    let (mut kept, mut rest) = (String::new(), &*text);
    let mut may_close = true;
    while let Some((before, tag)) = rest.split_once(&open) {
        kept.push_str(before);
        let is_tag = tag.starts_with(['>', ' ']);
        let after = if is_tag && may_close { after_element(tag, &close) } else { None };
        may_close &= !is_tag || after.is_some();
        rest = match after {
            Some(after) => after,
            // Cut off. In the middle of a line, the user is only talking about the tag.
            None if is_tag && (kept.is_empty() || kept.ends_with('\n')) => "",
            None => {
                kept.push_str(&open);
                tag
            }
        };
    }
    kept.push_str(rest);
    remainder(text, kept, reason)
}

/// A paste's closing tag repeats its id, since the paste may hold such a tag itself.
fn after_element<'a>(tag: &'a str, close: &str) -> Option<&'a str> {
    let (attributes, inner) = tag.split_once('>')?;
    let same_id = inner.split_once(&format!("{close}{attributes}>"));
    let (_, after) = same_id.or_else(|| inner.rsplit_once(close)?.1.split_once('>'))?;
    Some(after)
}

/// The text without marks such as `[Pasted text #1 +47 lines]`.
pub(super) fn without_placeholders(text: Cow<'_, str>) -> Result<Cow<'_, str>, Skip> {
    let (mut kept, mut copied) = (String::new(), 0);
    for (at, _) in text.match_indices('[') {
        let rest = &text[at..];
        if at >= copied
            && PLACEHOLDERS.iter().any(|opening| rest.starts_with(opening))
            && let Some(end) =
                rest.bytes().take(MAX_PLACEHOLDER_BYTES).position(|byte| byte == b']')
        {
            kept.push_str(&text[copied..at]);
            copied = at + end + 1;
        }
    }
    if copied == 0 {
        return Ok(text);
    }
    kept.push_str(&text[copied..]);
    remainder(text, kept, Skip::Attachment)
}

fn remainder(text: Cow<'_, str>, kept: String, reason: Skip) -> Result<Cow<'_, str>, Skip> {
    match kept.trim() {
        _ if kept.len() == text.len() => Ok(text),
        "" => Err(reason),
        kept => Ok(kept.to_owned().into()),
    }
}

/// A line of a terminal's prompt history: of a slash command only the arguments count, and
/// nothing of a shell command.
pub(super) fn prompt_line(line: &str) -> Result<String, Skip> {
    let mut typed = line;
    if let Some(command) = line.trim_start().strip_prefix('/') {
        let (name, arguments) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
        if !name.contains('/') {
            typed = arguments.trim();
        }
    }
    if typed.is_empty() || line.starts_with('!') {
        return Err(Skip::Command);
    }
    join([without_placeholders(typed.into())])
}
