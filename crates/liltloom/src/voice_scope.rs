//! A named voice is a scope, as a workspace is: rules, excerpts and counts that name it belong to
//! it. Where a workspace has its path, a voice has `voice:` and its name.

use crate::error::{Result, checked_text};
use crate::workspace;

const PREFIX: &str = "voice:";
const MOST_CHARS: usize = 40;
/// Between a source's own name and that of its voice.
const SOURCE_MARK: &str = " → ";

pub(crate) fn checked_name(name: &str) -> Result<String> {
    let name = checked_text("asVoice", name, MOST_CHARS)?.to_lowercase();
    if name.contains(|c: char| c.is_control() || "/\\→".contains(c)) {
        return Err(refusal!(
            InvalidRequest,
            "声音的名字里不能有斜线、箭头或换行",
            "a voice's name cannot hold a slash, an arrow or a line break"
        ));
    }
    Ok(name)
}

pub(crate) fn of(name: &str) -> String {
    format!("{PREFIX}{name}")
}

/// The voice, if the scope is one.
pub(crate) fn name_in(scope: Option<&str>) -> Option<&str> {
    scope?.strip_prefix(PREFIX)
}

/// The scope, if it is a voice.
pub(crate) fn only(scope: Option<&str>) -> Option<&str> {
    scope.filter(|it| it.starts_with(PREFIX))
}

/// Whether what the user decides about a habit in one scope binds another. A decision about a voice
/// stays with it, and any other holds everywhere.
pub(crate) fn binds(decided: Option<&str>, other: Option<&str>) -> bool {
    only(decided).is_none() || decided == other
}

/// Whether writing done in one scope is evidence for another. A voice's is its own.
pub(crate) fn counts_for(written: Option<&str>, other: Option<&str>) -> bool {
    workspace::covers(other, written) && binds(written, other)
}

/// One file may be learned for several voices, and is then a source of each.
pub(crate) fn source_name(source: &str, voice: Option<&str>) -> String {
    voice.map_or_else(|| source.to_owned(), |voice| format!("{source}{SOURCE_MARK}{voice}"))
}

pub(crate) fn source_parts(name: &str) -> (&str, Option<&str>) {
    let parts = name.rsplit_once(SOURCE_MARK).filter(|it| !it.1.contains(['/', '\\']));
    parts.map_or((name, None), |(source, voice)| (source, Some(voice)))
}
