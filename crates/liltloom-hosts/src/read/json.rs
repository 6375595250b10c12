//! Tolerant pieces for the types that records are parsed into.

use std::borrow::Cow;

use liltloom_text::escape::mend_surrogates;
use serde::Deserialize;
use serde_json::value::RawValue;

/// A value of any type, or none, that is decoded only when asked for.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Lazy<'a>(#[serde(borrow)] Option<&'a RawValue>);

impl<'a> Lazy<'a> {
    pub(super) fn is_present(self) -> bool {
        self.0.is_some()
    }

    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        let json = self.0?.get();
        let inner = json.strip_prefix('"')?.strip_suffix('"')?;
        if !inner.contains('\\') {
            return Some(inner.into());
        }
        let decoded = serde_json::from_str(json);
        decoded.or_else(|_| serde_json::from_str(&mend_surrogates(json))).ok().map(Cow::Owned)
    }

    /// A string, or a number as it was written.
    pub(super) fn scalar(self) -> Option<Cow<'a, str>> {
        let json = self.0?.get();
        let is_number = json.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if is_number { Some(json.into()) } else { self.text() }
    }
}
