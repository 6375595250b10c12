//! The self description.

use super::{StoredDescription, StyleEvent};
use crate::engine::{Actor, Transaction, time};
use crate::error::{Result, check_length, check_no_secret, check_revision};
use crate::requests::{DeleteSelf, ReadSelf, UpdateSelf};
use crate::{Authorship, Deleted, SelfDescription, Store};

/// The longest description.
pub const MAX_SELF_CHARS: usize = 50_000;
pub(crate) const SUBJECT: &str = "self";

pub(crate) fn read(store: &Store, _: ReadSelf) -> Result<Option<SelfDescription>> {
    store.read(|profile| Ok(profile.style().description.as_ref().map(StoredDescription::shown)))
}

pub(crate) fn update(store: &Store, request: UpdateSelf) -> Result<SelfDescription> {
    let text = request.text.trim();
    check_length("text", text, MAX_SELF_CHARS)?;
    check_no_secret(text)?;
    store.write(|transaction| {
        let (old, now) = (transaction.style().description.as_ref(), transaction.now);
        let revision = old.map_or(0, |old| old.revision);
        check_revision(request.expected_revision, revision)?;
        let created = old.map_or(now, |old| old.created);
        let new = StoredDescription {
            revision: revision.saturating_add(1),
            text: text.to_owned(),
            created,
            updated: now,
        };
        let shown = new.shown();
        replace(transaction, Actor::User, Some(new));
        Ok(shown)
    })
}

pub(crate) fn delete(store: &Store, request: DeleteSelf) -> Result<Deleted> {
    store.write(|transaction| {
        let Some(old) = &transaction.style().description else {
            return Ok(Deleted { deleted: false });
        };
        check_revision(request.expected_revision, old.revision)?;
        replace(transaction, Actor::User, None);
        Ok(Deleted { deleted: true })
    })
}

/// What someone takes out of their description should not linger in its history.
pub(crate) fn replace(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    new: Option<StoredDescription>,
) {
    if transaction.style().description.is_some() {
        transaction.emit(actor, SUBJECT, StyleEvent::SelfErased(()));
    }
    if let Some(new) = new {
        transaction.emit(actor, SUBJECT, StyleEvent::SelfWritten(new));
    }
}

impl StoredDescription {
    pub(crate) fn shown(&self) -> SelfDescription {
        SelfDescription {
            revision: self.revision,
            text: self.text.clone(),
            source: Authorship::UserAuthored,
            created_at: time(self.created),
            updated_at: time(self.updated),
        }
    }
}
