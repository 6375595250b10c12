//! Erasing partners, and what a model wrote in a turn that is taken back.

use super::ops::{DeleteFollowup, DeletePartner};
use super::{CompanionEvent, Companions, StoredMood, StoredPartner, followups, persona};
use crate::Deleted;
use crate::conversation::Conversations;
use crate::engine::{Actor, Echo, Selector, Store, Transaction};
use crate::error::Result;

pub(super) fn delete_followup(store: &Store, request: DeleteFollowup) -> Result<Deleted> {
    store.write(|transaction| {
        let (id, old) = followups::find(transaction, &request.id)?;
        transaction.emit(Actor::User, &id, CompanionEvent::FollowupErased(()));
        transaction.erase(&Selector::Echo(&Echo { texts: vec![old.text], ..Echo::default() }));
        Ok(Deleted { deleted: true })
    })
}

pub(super) fn delete_partner(store: &Store, request: DeletePartner) -> Result<Deleted> {
    let partner = persona::partner_named(Some(&request.partner))?;
    store.write(|transaction| {
        let bound = transaction
            .conversations()
            .iter()
            .filter(|(_, it)| it.partner.as_ref() == Some(&partner));
        let sessions = Vec::from_iter(bound.map(|(session, _)| session.clone()));
        if transaction.erase(&Selector::Partner(&partner)) == 0 && sessions.is_empty() {
            return Err(refusal!(NotFound, "没有这位对话者", "there is no such partner"));
        }
        for session in &sessions {
            transaction.bind(session, None, None);
            // The host's history still holds their words, and would be read again.
            transaction.set_private(session, true);
        }
        transaction.compact::<Conversations>();
        Ok(Deleted { deleted: true })
    })
}

pub(super) fn selected(transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize {
    if let Selector::Partner(partner) = selector {
        return usize::from(persona::erase(transaction, partner));
    }
    let sourced = transaction.companions().provenance.iter();
    let taken = sourced.filter(|(_, turns)| turns.iter().any(|it| selector.takes(it, false)));
    let subjects = Vec::from_iter(taken.map(|it| it.0.clone()));
    for subject in &subjects {
        let Some(partner) = subject.strip_prefix("partner:") else {
            transaction.emit(Actor::User, subject, CompanionEvent::FollowupErased(()));
            continue;
        };
        let old = transaction.companions().partner(partner);
        let new = StoredPartner {
            mood: old.mood.map(|it| StoredMood { line: None, ..it }),
            draft: None,
            ..old
        };
        transaction.emit(Actor::User, subject, CompanionEvent::PartnerSet(new));
        transaction.emit(Actor::User, subject, CompanionEvent::Sourced(Vec::new()));
        transaction.compact::<Companions>();
    }
    subjects.len()
}
