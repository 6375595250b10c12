//! What a model did to a note can be taken back, since text that it had read may have put it up to it.
//!
//! A note that it drops gets a last version that has expired. So it is out of use at once, and an
//! export, a sync or an erasure treats it as any other note.

use super::ops::UndoNote;
use super::{Entry, MemoryEvent, StoredNote, erase, notes};
use crate::control::ControlEvent;
use crate::engine::{Actor, At, DAY, Millis, Profile, Transaction};
use crate::error::Result;
use crate::layer::receipts::glimpse;
use crate::locale::Phrase;
use crate::{Note, Origin, Speaker, Store, ids};

pub(super) const DAYS: Millis = 3;

impl StoredNote {
    pub(super) fn erased_at(&self) -> Option<Millis> {
        (self.origin == Origin::Dropped).then(|| self.at.0.saturating_add(DAYS * DAY))
    }
}

pub(super) fn drop_note(transaction: &mut Transaction<'_>, id: &str, note: StoredNote) {
    let now = transaction.now;
    // Long past, so that no clock which runs behind takes it for current.
    let note =
        StoredNote { origin: Origin::Dropped, valid_until: Some(At(0)), at: At(now), ..note };
    schedule(transaction, &note);
    transaction.emit(Actor::Model, id, MemoryEvent::Revised(note));
}

pub(super) fn schedule(transaction: &mut Transaction<'_>, note: &StoredNote) {
    let is_sooner = |&due: &Millis| transaction.control().drop_expiry.is_none_or(|next| due < next);
    if let Some(due) = note.erased_at().filter(is_sooner) {
        transaction.emit(Actor::Upkeep, "", ControlEvent::DropExpirySet(Some(due)));
    }
}

pub(super) fn is_due(profile: &Profile) -> bool {
    profile.control().drop_expiry.is_some_and(|due| due <= profile.now)
}

/// For reads: any synced write will do it.
pub(super) fn sweep(store: &Store) -> Result<()> {
    if store.read(|profile| Ok(is_due(profile)))? { store.write(|_| Ok(())) } else { Ok(()) }
}

pub(super) fn erase_what_is_due(transaction: &mut Transaction<'_>) {
    let dropped = transaction
        .memory()
        .entries
        .iter()
        .filter_map(|it| Some((it.note.erased_at()?, it.id.clone())));
    let (due, waiting): (Vec<_>, Vec<_>) = dropped.partition(|it| it.0 <= transaction.now);
    due.iter().for_each(|(_, id)| erase::note(transaction, id, true));
    let next = waiting.into_iter().map(|it| it.0).min();
    transaction.emit(Actor::Upkeep, "", ControlEvent::DropExpirySet(next));
}

pub(super) fn is_a_models_change(entry: &Entry) -> bool {
    entry.note.origin == Origin::Dropped
        || entry.note.speaker == Speaker::Assistant && !entry.past.is_empty()
}

pub(super) fn undo(store: &Store, request: UndoNote) -> Result<Vec<Note>> {
    store.write(|transaction| {
        let memory = transaction.memory();
        let entries = match &request.id {
            Some(id) => vec![memory.find(id)?],
            None => memory.entries.iter().filter(|it| it.note.origin == Origin::Dropped).collect(),
        };
        if entries.is_empty() || !entries.iter().all(|it| is_a_models_change(it)) {
            return Err(refusal!(NotFound, "没有可以撤销的改动", "there is no change of a model's to undo"; "`liltloom memory history 编号` 列出各个版本", "`liltloom memory history ID` lists a note's versions"));
        }
        let before = Vec::from_iter(entries.into_iter().map(|entry| {
            let sources = entry.sources.iter().filter(|it| it.version != Some(entry.version()));
            (entry.id.clone(), entry.past.clone(), sources.copied().collect())
        }));
        let restored = before.into_iter().filter(|it| !it.1.is_empty()).map(|(id, versions, sources)| {
            erase::rewrite(transaction, &id, versions, sources);
            notes::shown(transaction, &id)
        });
        Ok(restored.collect())
    })
}

pub(super) fn receipt(profile: &Profile, id: &str) -> Phrase {
    let short = ids::short(id);
    let Some(entry) = profile.memory().get(id) else {
        return phrase!("语织：笔记 {short} 已抹去", "Liltloom: note {short} is erased");
    };
    let text = glimpse(&entry.note.text);
    match entry.note.origin {
        Origin::Dropped => phrase!(
            "语织：已忘掉「{text}」。{DAYS} 天内可撤销：liltloom memory undo {short}",
            "Liltloom forgot “{text}”. For {DAYS} days, this undoes it: liltloom memory undo {short}"
        ),
        _ if is_a_models_change(entry) => phrase!(
            "语织：已改为「{text}」。撤销：liltloom memory undo {short}",
            "Liltloom changed a note to “{text}”. To undo: liltloom memory undo {short}"
        ),
        _ => phrase!("语织：已记住「{text}」（{short}）", "Liltloom remembered “{text}” ({short})"),
    }
}
