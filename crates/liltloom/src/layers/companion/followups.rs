//! Things to come back to.

use super::ops::{AddFollowup, FinishFollowup, ListFollowups, ReopenFollowup, SilenceFollowups};
use super::persona::{partner_named, put_partner};
use super::{CompanionEvent, StoredFollowup, StoredPartner};
use crate::engine::{Actor, At, DAY, Millis, Profile, Transaction};
use crate::error::{Result, check_range, check_room, checked_text};
use crate::{Feature, Followup, Followups, Store, ids};

pub(super) const MAX_FOLLOWUPS: usize = 2000;
const MOST_REMINDERS: usize = 3;
const REMINDERS_APART: Millis = 3 * DAY;
/// The last day of the year 9999.
const FOR_GOOD: At = At(253_402_214_400_000);

pub(crate) fn add(store: &Store, request: AddFollowup) -> Result<Followup> {
    store.write(|transaction| add_as(transaction, Actor::User, request))
}

pub(crate) fn add_as(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    request: AddFollowup,
) -> Result<Followup> {
    transaction.control().check_on(Feature::Companion)?;
    check_room("followups", transaction.companions().followups.len(), MAX_FOLLOWUPS)?;
    let due = request.due.map(|due| transaction.moment("due", &due)).transpose()?;
    let followup = StoredFollowup {
        partner: request.partner.unwrap_or_default(),
        text: request.text,
        due: due.unwrap_or(At(transaction.now + DAY)),
        weight: request.weight.unwrap_or(3),
        done: false,
        silent_until: None,
        reminded: Vec::new(),
    };
    Ok(put(transaction, actor, &ids::random()?, followup.checked()?))
}

pub(crate) fn list(store: &Store, request: ListFollowups) -> Result<Followups> {
    let partner = partner_named(request.partner.as_deref())?;
    store.read(|profile| Ok(of(profile, &partner, request.all == Some(true))))
}

pub(crate) fn of(profile: &Profile, partner: &str, with_done: bool) -> Followups {
    let own = profile
        .companions()
        .followups
        .iter()
        .filter(|(_, it)| it.partner == partner && (with_done || !it.done));
    let mut followups: Vec<Followup> = own.map(|(id, it)| it.shown(id, profile.now)).collect();
    followups.sort_by_key(|it| it.due);
    Followups { followups, silent: is_silent(profile, partner) }
}

pub(crate) fn finish(store: &Store, request: FinishFollowup) -> Result<Followup> {
    store.write(|transaction| {
        let (id, old) = find(transaction, &request.id)?;
        Ok(put(transaction, Actor::User, &id, StoredFollowup { done: true, ..old }))
    })
}

pub(crate) fn reopen(store: &Store, request: ReopenFollowup) -> Result<Followup> {
    store.write(|transaction| {
        let (id, old) = find(transaction, &request.id)?;
        let due = request.due.map_or(Ok(old.due), |due| transaction.moment("due", &due))?;
        Ok(put(
            transaction,
            Actor::User,
            &id,
            StoredFollowup { due, done: false, reminded: Vec::new(), ..old },
        ))
    })
}

pub(crate) fn silence(store: &Store, request: SilenceFollowups) -> Result<Followups> {
    store.write(|transaction| {
        transaction.control().check_on(Feature::Companion)?;
        let until =
            request.until.map(|until| transaction.last_moment("until", &until)).transpose()?;
        let silent_until = (request.resume != Some(true)).then_some(until.unwrap_or(FOR_GOOD));
        let mut partner = partner_named(request.partner.as_deref())?;
        if let Some(id) = request.id {
            let (id, old) = find(transaction, &id)?;
            partner =
                put(transaction, Actor::User, &id, StoredFollowup { silent_until, ..old }).partner;
        } else {
            let new = StoredPartner { silent_until, ..transaction.companions().partner(&partner) };
            put_partner(transaction, Actor::User, &partner, new)?;
        }
        Ok(of(transaction, &partner, false))
    })
}

pub(crate) fn is_silent(profile: &Profile, partner: &str) -> bool {
    profile
        .companions()
        .partners
        .get(partner)
        .is_some_and(|it| it.silent_until > Some(At(profile.now)))
}

/// The weightiest of those that may be raised now.
pub(crate) fn next_due(profile: &Profile, partner: &str) -> Option<Followup> {
    let now = profile.now;
    let due = profile.companions().followups.iter().filter(|(_, it)| {
        let is_rested = it.reminded.last().is_none_or(|last| now - last.0 >= REMINDERS_APART);
        it.partner == partner
            && !it.done
            && it.due.0 <= now
            && it.silent_until <= Some(At(now))
            && it.reminded.len() < MOST_REMINDERS
            && is_rested
    });
    due.min_by_key(|(_, it)| (std::cmp::Reverse(it.weight), it.reminded.len(), it.due))
        .map(|(id, it)| it.shown(id, now))
}

pub(crate) fn note_reminder(transaction: &mut Transaction<'_>, id: &str) {
    let mut followup = transaction.companions().followups[id].clone();
    followup.reminded.push(At(transaction.now));
    put(transaction, Actor::Host, id, followup);
}

pub(crate) fn find(profile: &Profile, wanted: &str) -> Result<(String, StoredFollowup)> {
    let followups = &profile.companions().followups;
    let id = ids::find(wanted, followups.keys(), "companion followups")?;
    Ok((id.clone(), followups[&id].clone()))
}

fn put(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    id: &str,
    followup: StoredFollowup,
) -> Followup {
    let shown = followup.shown(id, transaction.now);
    transaction.emit(actor, id, CompanionEvent::FollowupSet(followup));
    shown
}

impl StoredFollowup {
    pub(super) fn checked(self) -> Result<Self> {
        check_range("weight", self.weight, 1..=5)?;
        check_range("reminded.length", self.reminded.len(), 0..=MOST_REMINDERS)?;
        Ok(Self {
            partner: partner_named(Some(&self.partner))?,
            text: checked_text("text", &self.text, 300)?,
            ..self
        })
    }

    fn shown(&self, id: &str, now: Millis) -> Followup {
        Followup {
            id: id.to_owned(),
            partner: self.partner.clone(),
            text: self.text.clone(),
            due: self.due.shown(),
            weight: self.weight,
            done: self.done,
            silenced: self.silent_until > Some(At(now)),
            reminders: self.reminded.len(),
        }
    }
}
