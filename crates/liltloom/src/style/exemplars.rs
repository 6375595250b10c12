//! The excerpts that are kept: the user's control over them, their expiry and their quotas.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::{StoredExemplar, StyleEvent};
use crate::control::Choices;
use crate::engine::Cause;
use crate::engine::{Actor, Millis, Profile, Transaction, time};
use crate::error::{Result, check_revision};
use crate::requests::{DeleteExemplar, DeleteExemplars, ListExemplars, SetExemplarState};
use crate::{Deleted, DeletedAll, Exemplar, Scope, Store, ids, voice_scope};

pub(crate) const IN_A_PACKET: usize = 3;

pub(crate) fn list(store: &Store, request: ListExemplars) -> Result<Vec<Exemplar>> {
    store.read(|profile| {
        let live = profile.style().live_exemplars(profile.now);
        let mut listed: Vec<_> = live
            .filter(|(_, exemplar)| {
                request.register.is_none_or(|register| register == exemplar.register)
            })
            .collect();
        listed.sort_by(|a, b| a.1.by_worth(b.1));
        Ok(listed.into_iter().map(|(id, exemplar)| exemplar.shown(id)).collect())
    })
}

pub(crate) fn set_state(store: &Store, request: SetExemplarState) -> Result<Exemplar> {
    store.write(|transaction| {
        let id = find(transaction, &request.id, request.expected_revision)?;
        if request.locked != transaction.style().exemplars[&id].locked {
            // Counted from now, or unlocking an old excerpt would erase it on the spot.
            let expires = transaction.control().choices.expiry_from(transaction.now);
            let event = if request.locked {
                StyleEvent::ExemplarLocked(())
            } else {
                StyleEvent::ExemplarExpirySet(expires)
            };
            transaction.emit(Actor::User, &id, event);
        }
        Ok(transaction.style().exemplars[&id].shown(&id))
    })
}

pub(crate) fn delete(store: &Store, request: DeleteExemplar) -> Result<Deleted> {
    store.write(|transaction| {
        let id = find(transaction, &request.id, request.expected_revision)?;
        let origins = transaction.style().provenance.get(&id).into_iter().flatten();
        transaction.withhold(origins.map(|it| unquotable(it.message)).collect());
        transaction.emit(Actor::User, &id, StyleEvent::ExemplarErased(Cause::Deleted));
        Ok(Deleted { deleted: true })
    })
}

/// Marks a message whose excerpt the user deleted, so that none is taken from it again.
pub(crate) fn unquotable(message: u64) -> u64 {
    !message
}

pub(crate) fn delete_all(store: &Store, _: DeleteExemplars) -> Result<DeletedAll> {
    store.write(|transaction| Ok(DeletedAll { deleted: erase_all(transaction) }))
}

pub(crate) fn erase_all(transaction: &mut Transaction<'_>) -> usize {
    erase_where(transaction, Actor::User, Cause::Deleted, |_, _| true)
}

pub(crate) fn erase_from_source(transaction: &mut Transaction<'_>, source: &str) -> usize {
    erase_where(transaction, Actor::User, Cause::Unlearned, |_, exemplar| {
        !exemplar.locked && exemplar.source.as_deref() == Some(source)
    })
}

/// Runs at the end of every write.
pub(crate) fn enforce_retention(transaction: &mut Transaction<'_>) {
    let now = transaction.now;
    let earliest = transaction
        .style()
        .exemplars
        .values()
        .filter(|it| it.has_expired(now))
        .filter_map(|it| it.expires)
        .min();
    if earliest.is_some_and(|earliest| transaction.may_erase_expired(earliest)) {
        erase_where(transaction, Actor::Upkeep, Cause::Expired, |_, exemplar| {
            exemplar.has_expired(now)
        });
    }
    let evicted = over_quota(transaction, &[]);
    erase_where(transaction, Actor::Upkeep, Cause::Evicted, |id, _| {
        evicted.iter().any(|evicted| evicted == id)
    });
}

/// A shorter retention also holds for the excerpts that are already kept.
pub(crate) fn shorten_retention(transaction: &mut Transaction<'_>) {
    let sooner = transaction.style().exemplars.iter().filter_map(|(id, exemplar)| {
        let expires = transaction.control().choices.expiry_from(exemplar.created);
        (!exemplar.locked && exemplar.expires.is_none_or(|old| expires < old))
            .then(|| (id.clone(), expires))
    });
    for (id, expires) in sooner.collect::<Vec<_>>() {
        transaction.emit(Actor::User, &id, StyleEvent::ExemplarExpirySet(expires));
    }
}

/// The ids that must go for the kept excerpts and the newcomers to fit the quotas together.
pub(crate) fn over_quota(profile: &Profile, newcomers: &[(String, StoredExemplar)]) -> Vec<String> {
    let choices = &profile.control().choices;
    let kept = profile
        .style()
        .live_exemplars(profile.now)
        .filter(|(id, _)| newcomers.iter().all(|(new, _)| new != *id));
    let mut all: Vec<(&String, &StoredExemplar)> =
        kept.chain(newcomers.iter().map(|(id, new)| (id, new))).collect();
    // The user's locks hold whatever the quota, but a newcomer's lock gives it no such right.
    let is_safe = |id: &String| profile.style().exemplars.get(id).is_some_and(|kept| kept.locked);
    all.sort_by(|a, b| is_safe(b.0).cmp(&is_safe(a.0)).then(a.1.by_worth(b.1)).then(a.0.cmp(b.0)));
    // Each voice keeps enough for a packet, however well the others' score.
    let mut held: HashMap<Option<&str>, usize> = HashMap::new();
    let (first, rest): (Vec<_>, Vec<_>) = all.into_iter().partition(|(id, exemplar)| {
        let place = held.entry(voice_scope::only(exemplar.workspace.as_deref())).or_default();
        *place += 1;
        *place <= IN_A_PACKET || is_safe(id)
    });
    let mut all = [first, rest].concat();
    all.sort_by_key(|(id, _)| !is_safe(id));
    let mut characters = 0;
    let over = all.into_iter().enumerate().filter(|(index, (id, exemplar))| {
        characters += exemplar.text.chars().count();
        !is_safe(id)
            && (*index >= choices.max_excerpts as usize
                || characters > choices.max_total_chars as usize)
    });
    over.map(|(_, (id, _))| id.clone()).collect()
}

pub(super) fn erase_where(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    cause: Cause,
    goes: impl Fn(&str, &StoredExemplar) -> bool,
) -> usize {
    let going: Vec<String> = transaction
        .style()
        .exemplars
        .iter()
        .filter(|(id, exemplar)| goes(id, exemplar))
        .map(|(id, _)| id.clone())
        .collect();
    going.iter().for_each(|id| transaction.emit(actor, id, StyleEvent::ExemplarErased(cause)));
    going.len()
}

fn find(profile: &Profile, wanted: &str, expected_revision: Option<u64>) -> Result<String> {
    let id = ids::resolve(wanted, profile.style().live_exemplars(profile.now).map(|(id, _)| id))?
        .ok_or_else(|| {
        refusal!(ExemplarNotFound, "没有这个编号的片段", "no excerpt has that id";
            "运行 `liltloom exemplars` 查看编号", "Run `liltloom exemplars` to see the ids")
    })?;
    check_revision(expected_revision, profile.style().exemplars[id].revision)?;
    Ok(id.clone())
}

impl Choices {
    pub(crate) fn expiry_from(&self, start: Millis) -> Millis {
        start + Millis::from(self.retention_days) * 86_400_000
    }
}

impl StoredExemplar {
    pub(crate) fn has_expired(&self, now: Millis) -> bool {
        !self.locked && self.expires.is_some_and(|expires| expires <= now)
    }

    /// A few lines show little of how someone builds a passage.
    pub(crate) fn is_short(&self) -> bool {
        !self.locked && self.text.len() < 600
    }

    /// Locked first, then the most typical, then the newest.
    pub(crate) fn by_worth(&self, other: &Self) -> Ordering {
        other
            .locked
            .cmp(&self.locked)
            .then(other.quality.total_cmp(&self.quality))
            .then(other.created.cmp(&self.created))
    }

    pub(crate) fn shown(&self, id: &str) -> Exemplar {
        Exemplar {
            id: id.to_owned(),
            revision: self.revision,
            profile_scope: Scope::of(self.workspace.as_deref()),
            register: self.register,
            text: self.text.clone(),
            source_kind: self.kind,
            source_fingerprint: self.fingerprint.clone(),
            classification_confidence: self.certainty,
            redaction_count: self.redactions,
            quality: self.quality,
            status: self.status,
            locked: self.locked,
            consent_version: self.consent,
            created_at: time(self.created),
            expires_at: self.expires.map(time),
        }
    }
}
