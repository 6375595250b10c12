//! What the memory journal holds. These bodies are frozen. The subject is a note's id, or an alias.

use liltloom_sense::fact;

use crate::engine::{At, Millis, Provenance};
use crate::{Note, NoteKind, Origin, Speaker, Tier};

events! {
    MemoryEvent of super::Memory {
        (1, 1) "compacted" Compacted(()),
        (2, 1) "note-added" Added(StoredNote),
        (3, 1) "note-revised" Revised(StoredNote),
        (4, 2) "note-sourced" Sourced(NoteSource),
        (5, 1) "note-forgotten" Forgotten(()),
        (6, 1) "alias-set" AliasSet(Option<String>),
    } erasing MemoryEvent::Forgotten(()) | MemoryEvent::AliasSet(None),
    earlier { (4, 1) "note-sourced" Sourced(u64), }
}

stored! {
    /// One version of a note.
    StoredNote {
        text: String,
        quote: Option<String>,
        speaker: Speaker,
        origin: Origin,
        source: Option<String>,
        key: Option<String>,
        tier: Tier,
        kind: Option<NoteKind>,
        project: Option<String>,
        partner: Option<String>,
        pinned: bool,
        valid_until: Option<At>,
        at: At,
    }
}

/// A message or an imported line that said a note.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct NoteSource {
    pub(super) provenance: Provenance,
    /// The version that it made, unless it only said the same again.
    pub(super) version: Option<u64>,
}

impl From<u64> for NoteSource {
    fn from(message: u64) -> Self {
        Self { provenance: message.into(), version: None }
    }
}

impl StoredNote {
    /// Global, and a plain fact unless it reads as a passing state.
    pub(crate) fn new(text: String, speaker: Speaker, origin: Origin, now: Millis) -> Self {
        let (quote, source, key, tier, project, partner, pinned, valid_until) = Default::default();
        let kind = fact::is_status(&text).then_some(NoteKind::Status);
        Self {
            text,
            quote,
            speaker,
            origin,
            source,
            key,
            tier,
            kind,
            project,
            partner,
            pinned,
            valid_until,
            at: At(now),
        }
    }

    pub(super) fn has_expired(&self, now: Millis) -> bool {
        self.valid_until.is_some_and(|until| until.0 < now)
    }

    pub(super) fn is_suspect(&self) -> bool {
        fact::is_prompt_injection(&self.text)
    }

    /// The user wrote, asked for or classified it, so no model may change it.
    pub(crate) fn is_the_users(&self) -> bool {
        matches!(self.origin, Origin::Manual | Origin::Request | Origin::Import | Origin::Dropped)
    }

    pub(super) fn shares_scope(&self, other: &Self) -> bool {
        (&self.project, &self.partner) == (&other.project, &other.partner)
    }

    pub(super) fn shown(&self, id: &str, version: u64, now: Millis) -> Note {
        let Self {
            text,
            quote,
            speaker,
            origin,
            source,
            key,
            tier,
            kind,
            project,
            partner,
            pinned,
            ..
        } = self.clone();
        Note {
            id: id.to_owned(),
            valid_until: self.valid_until.filter(|_| origin != Origin::Dropped).map(At::shown),
            expired: self.has_expired(now),
            erased_at: self.erased_at().map(|it| At(it).shown()),
            suspect: self.is_suspect(),
            at: self.at.shown(),
            version,
            text,
            quote,
            speaker,
            origin,
            source,
            key,
            tier,
            kind,
            project,
            partner,
            pinned,
        }
    }
}
