//! Adding, revising and erasing notes. Every way of capture ends here.

use liltloom_sense::fact::restates;

use super::ops::{AddNote, EditNote};
use super::{MemoryEvent, NoteSource, StoredNote, scope};
use crate::conversation::another_partner;
use crate::engine::{Actor, At, Profile, Provenance, Transaction};
use crate::error::{Result, check_revision, check_room, checked_option, checked_text};
use crate::{Feature, Note, Origin, Speaker, Store, ids};

pub(crate) const MAX_TEXT_CHARS: usize = 2000;
pub(crate) const MAX_NAME_CHARS: usize = 200;
pub(super) const MAX_NOTES: usize = 200_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kept {
    New,
    Superseding,
    Restated,
}

pub(crate) fn add(store: &Store, request: AddNote) -> Result<Note> {
    let text = checked_text("text", &request.text, MAX_TEXT_CHARS)?;
    let key = checked_option("key", request.key.as_deref(), MAX_NAME_CHARS)?;
    let partner = another_partner(request.partner.as_deref())?;
    store.write(|transaction| {
        transaction.control().check_on(Feature::Memory)?;
        let project = scope::project(transaction, request.project.as_deref())?;
        let plain = StoredNote {
            key,
            project,
            partner,
            ..StoredNote::new(text, Speaker::User, Origin::Manual, transaction.now)
        };
        let old = transaction
            .memory()
            .keyed_like(&plain)
            .or_else(|| transaction.memory().restated_by(&plain));
        let old = old.map_or(&plain, |entry| &entry.note);
        let note = StoredNote {
            tier: request.tier.unwrap_or(old.tier),
            kind: request.kind.or(plain.kind).or(old.kind),
            pinned: request.pinned.unwrap_or(old.pinned),
            valid_until: expiry(transaction, request.valid_until.as_deref())?,
            ..plain
        };
        let (id, _) = keep(transaction, Actor::User, note, None)?;
        Ok(shown(transaction, &id))
    })
}

pub(crate) fn edit(store: &Store, request: EditNote) -> Result<Note> {
    let text =
        request.text.as_deref().map(|it| checked_text("text", it, MAX_TEXT_CHARS)).transpose()?;
    store.write(|transaction| {
        transaction.control().check_on(Feature::Memory)?;
        let entry = transaction.memory().find(&request.id)?;
        check_revision(request.expected_revision, entry.version())?;
        let (id, mut note) = (entry.id.clone(), entry.note.clone());
        if note.origin == Origin::Dropped {
            note.valid_until = entry.past.last().and_then(|it| it.valid_until);
        }
        if let Some(text) = text.filter(|text| *text != note.text) {
            note = StoredNote { text, quote: None, source: None, speaker: Speaker::User, ..note };
        }
        if let Some(project) = &request.project {
            note.project = scope::project(transaction, Some(project))?;
        }
        if let Some(until) = &request.valid_until {
            note.valid_until = expiry(transaction, Some(until))?;
        }
        note.tier = request.tier.unwrap_or(note.tier);
        note.kind = request.kind.or(note.kind);
        note.pinned = request.pinned.unwrap_or(note.pinned);
        if note != entry.note {
            let note = StoredNote { origin: Origin::Manual, at: At(transaction.now), ..note };
            transaction.emit(Actor::User, &id, MemoryEvent::Revised(note));
        }
        Ok(shown(transaction, &id))
    })
}

/// Stores a note as a new one, as the next version of the one with its key, or not at all if it
/// says what is known.
pub(crate) fn keep(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    note: StoredNote,
    source: Option<Provenance>,
) -> Result<(String, Kept)> {
    let memory = transaction.memory();
    let Some(old) = memory.keyed_like(&note).or_else(|| memory.restated_by(&note)) else {
        check_room("memory", memory.entries.len(), MAX_NOTES)?;
        let id = ids::random()?;
        transaction.emit(actor, &id, MemoryEvent::Added(note));
        note_source(transaction, actor, &id, source, true);
        return Ok((id, Kept::New));
    };
    let id = old.id.clone();
    let kept = replace(transaction, actor, &id, note, source)?;
    Ok((id, kept))
}

/// Makes `new` the note's next version, unless it adds nothing.
pub(super) fn replace(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    id: &str,
    new: StoredNote,
    source: Option<Provenance>,
) -> Result<Kept> {
    let old = &transaction.memory().get(id).expect("the caller found it").note;
    let is_same = restates(&old.text, &new.text);
    if !new.is_the_users() && old.is_the_users() {
        is_same
            .then(|| note_source(transaction, actor, id, source, false))
            .ok_or_else(not_the_models)?;
        return Ok(Kept::Restated);
    }
    let marks = |it: &StoredNote| (it.tier, it.kind, it.pinned, it.valid_until, it.key.is_some());
    // Saying a thing again does not make it last longer.
    let valid_until = new
        .valid_until
        .or(old.valid_until.filter(|_| is_same && !old.has_expired(transaction.now)));
    let new = StoredNote { key: new.key.or(old.key.clone()), valid_until, ..new };
    let adds_something = !is_same
        || old.has_expired(transaction.now)
        || new.speaker == Speaker::User && old.speaker != Speaker::User
        || new.origin == Origin::Manual && marks(&new) != marks(old);
    if adds_something {
        let (tier, pinned) = if new.origin == Origin::Manual {
            (new.tier, new.pinned)
        } else {
            (old.tier, old.pinned)
        };
        transaction.emit(actor, id, MemoryEvent::Revised(StoredNote { tier, pinned, ..new }));
    }
    note_source(transaction, actor, id, source, adds_something);
    Ok(if is_same { Kept::Restated } else { Kept::Superseding })
}

pub(super) fn note_source(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    id: &str,
    provenance: Option<Provenance>,
    made_a_version: bool,
) {
    let (Some(entry), Some(provenance)) = (transaction.memory().get(id), provenance) else {
        return;
    };
    if made_a_version || entry.sources.iter().all(|it| it.provenance.message != provenance.message)
    {
        let version = made_a_version.then(|| entry.version());
        transaction.emit(actor, id, MemoryEvent::Sourced(NoteSource { provenance, version }));
    }
}

/// Stores a note with its history, oldest first.
pub(crate) fn put_versions(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    id: &str,
    versions: Vec<StoredNote>,
) {
    versions.last().into_iter().for_each(|last| super::undo::schedule(transaction, last));
    for (at, note) in versions.into_iter().enumerate() {
        let event = if at == 0 { MemoryEvent::Added(note) } else { MemoryEvent::Revised(note) };
        transaction.emit(actor, id, event);
    }
}

pub(crate) fn not_the_models() -> crate::Error {
    refusal!(CallerNotAllowed, "这条笔记是用户写的，模型不能改动", "the user wrote that note, so a model may not change it";
        "用户要求更改时，用 correct 并引用原话", "If the user asks for the change, use correct and quote them")
}

pub(crate) fn shown(profile: &Profile, id: &str) -> Note {
    profile.memory().get(id).expect("it was just written").shown(profile.now)
}

pub(crate) fn expiry(profile: &Profile, typed: Option<&str>) -> Result<Option<At>> {
    typed
        .filter(|it| !it.trim().is_empty())
        .map(|it| profile.last_moment("validUntil", it))
        .transpose()
}
