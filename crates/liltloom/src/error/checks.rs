//! The checks that requests share.

use std::fmt;
use std::ops::RangeInclusive;

use super::Result;

/// The most characters in a draft that is checked, or whose edit is learned from.
pub const MAX_DRAFT_CHARS: usize = 500_000;
/// The largest export that is imported, and the longest line of `rpc`.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

pub(crate) fn check_draft_size(field: &str, text: &str) -> Result<()> {
    if text.len() > MAX_DRAFT_CHARS && text.chars().nth(MAX_DRAFT_CHARS).is_some() {
        return Err(refusal!(ResourceLimitReached, "{field} 超过了 {MAX_DRAFT_CHARS} 字的上限", "{field} is over the limit of {MAX_DRAFT_CHARS} characters";
            "分成几部分再试", "Try it in parts").about(field));
    }
    Ok(())
}

pub(crate) fn check_session(session: &str) -> Result<()> {
    check_length("sessionId", session, 512)
}

pub(crate) fn check_revision(expected: Option<u64>, current: u64) -> Result<()> {
    match expected {
        Some(expected) if expected != current => Err(refusal!(StaleProfileRevision,
            "它已被改动：现在是第 {current} 版，不是第 {expected} 版",
            "it has changed: the revision is {current}, not {expected}";
            "重新读取后再改", "Read it again, then make your change")),
        _ => Ok(()),
    }
}

/// Refuses a blank text, and one of more than `most` characters.
pub(crate) fn check_length(field: &str, text: &str, most: usize) -> Result<()> {
    if text.trim().is_empty() {
        return Err(refusal!(InvalidRequest, "{field} 不能为空", "{field} is empty").about(field));
    }
    if text.chars().nth(most).is_some() {
        return Err(refusal!(
            InvalidRequest,
            "{field} 超过了 {most} 字的上限",
            "{field} is over the limit of {most} characters"
        )
        .about(field));
    }
    Ok(())
}

pub(crate) fn check_range<T: PartialOrd + fmt::Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    let (least, most) = (range.start(), range.end());
    if range.contains(&value) {
        return Ok(());
    }
    Err(refusal!(
        InvalidRequest,
        "{field} 应在 {least} 到 {most} 之间，而不是 {value}",
        "{field} must be from {least} to {most}, not {value}"
    )
    .about(field))
}

pub(crate) fn holds_secret(text: &str) -> bool {
    liltloom_text::secret::mask_strictly(text).found > 0
}

/// For a path, a name or a key of ours, where letters and digits mix as they do in a password.
pub(crate) fn name_holds_secret(name: &str) -> bool {
    liltloom_text::secret::mask(name).found > 0
}

pub(crate) fn check_no_secret(text: &str) -> Result<()> {
    refuse_secret(holds_secret(text))
}

pub(crate) fn refuse_secret(is_found: bool) -> Result<()> {
    if is_found {
        return Err(refusal!(SecretRefused,
            "这段文字像是含有密钥、密码或证件号，没有保存",
            "the text seems to hold a key, a password or an ID number, and was not stored";
            "去掉那部分再试", "Take that part out and try again"));
    }
    Ok(())
}

/// A text to store: trimmed, neither blank nor too long, and with no secret.
pub(crate) fn checked_text(field: &str, text: &str, most: usize) -> Result<String> {
    check_length(field, text.trim(), most)?;
    let is_a_name =
        ["project", "source", "alias", "partner", "key", "name", "scene"].contains(&field);
    refuse_secret(if is_a_name { name_holds_secret(text) } else { holds_secret(text) })?;
    Ok(text.trim().to_owned())
}

/// The same for an optional one, where blank is absent.
pub(crate) fn checked_option(
    field: &str,
    text: Option<&str>,
    most: usize,
) -> Result<Option<String>> {
    text.filter(|it| !it.trim().is_empty()).map(|it| checked_text(field, it, most)).transpose()
}

/// Refuses one more of something that has reached its limit.
pub(crate) fn check_room(what: &str, count: usize, most: usize) -> Result<()> {
    if count < most {
        return Ok(());
    }
    Err(
        refusal!(ResourceLimitReached, "{what} 已达到 {most} 条的上限", "{what} is at its limit of {most}";
        "先删去一些", "Delete some first").about(what),
    )
}

/// The same for a list, whose blank items are dropped.
pub(crate) fn checked_list(
    field: &str,
    items: &[String],
    most: usize,
    most_chars: usize,
) -> Result<Vec<String>> {
    check_range(&format!("{field}.length"), items.len(), 0..=most)?;
    items
        .iter()
        .filter_map(|item| checked_option(field, Some(item), most_chars).transpose())
        .collect()
}
