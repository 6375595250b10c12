//! Packets in a history that the host keeps: each is given once, given again after a compaction,
//! and countermanded when the user's permission ends.

use super::permission::{Permission, Prompt, is_automatic};
use crate::control::{Basis, ControlEvent, Delivery, Fate, Held, PacketSpec, veiled};
use crate::error::check_session;

use crate::engine::{Actor, Profile};
use crate::error::Result;
use crate::packet;
use crate::requests::{NoteCompaction, RestorePacket};
use crate::{ActivationScope, Authorization, Effect, Intent, Mode, Packet, Status, Store, Turn};

/// What to tell the host, and what to record if it is told.
pub(super) fn answer(
    profile: &Profile,
    session: &str,
    prompt: &Prompt<'_>,
    permission: Option<Permission>,
    most_bytes: Option<usize>,
) -> (Turn, Option<ControlEvent>) {
    let turn = |effect, context| Turn { effect, ..Turn::plain(prompt.intent, context) };
    let held = profile.control().held_in(session).filter(|held| held.fate != Fate::Countermanded);
    let packet = permission.as_ref().map(|it| it.spec.scoped(profile, it.scope, most_bytes));
    let Some((permission, packet)) =
        permission.zip(packet).filter(|(_, packet)| packet.is_worth_giving(profile))
    else {
        // A packet for one response said so itself, and needs no more unless the user objects.
        if !held.is_some_and(|held| held.lasts() || prompt.intent == Intent::OptOut) {
            return (turn(None, None), None);
        }
        let notice = Some(packet::countermand(profile.style().main_writing()));
        return (turn(Some(Effect::Countermand), notice), Some(ControlEvent::Countermanded(())));
    };
    let delivery = Delivery::of(permission, &packet, prompt.place.clone(), profile);
    if held.is_some_and(|held| held.serves_for(&delivery, prompt)) {
        return (turn(Some(Effect::Standing), None), None);
    }
    let context = Some(packet.rendered_context);
    (turn(Some(Effect::Packet), context), Some(ControlEvent::Delivered(delivery)))
}

pub(crate) fn note_compaction(store: &Store, request: NoteCompaction) -> Result<()> {
    let session = &request.session_id;
    check_session(session)?;
    let is_intact = |profile: &Profile| {
        profile.control().held.get(session).is_some_and(|held| held.fate == Fate::Intact)
    };
    if !store.read(|profile| Ok(is_intact(profile)))? {
        return Ok(());
    }
    store.append(|transaction| {
        if is_intact(transaction) {
            transaction.emit(Actor::Host, session, ControlEvent::Summarised(()));
        }
        Ok(())
    })
}

pub(crate) fn restore(store: &Store, request: &RestorePacket) -> Result<Option<String>> {
    let session = &request.session_id;
    check_session(session)?;
    let due = store.read(|profile| {
        Ok(still_allowed(profile, session).map(|(held, spec)| {
            let packet = spec.scoped(profile, held.delivery.scope, request.max_bytes);
            (Delivery { edition: edition(profile, spec, &packet), ..held.delivery.clone() }, packet)
        }))
    })?;
    let Some((delivery, packet)) = due.filter(|(_, packet)| !packet.is_empty()) else {
        note_compaction(store, NoteCompaction::new(session))?;
        return Ok(None);
    };
    // Unrecorded, the packet is at worst given once more.
    let _ = store.append(|transaction| {
        transaction.emit(Actor::Host, session, ControlEvent::Delivered(delivery));
        Ok(())
    });
    Ok(Some(packet.rendered_context))
}

/// For clearing: all that must stay for each lasting packet to be countermanded.
pub(crate) fn owed_countermands(profile: &Profile) -> Vec<(String, ControlEvent)> {
    let owed = profile
        .control()
        .held
        .iter()
        .filter(|(_, held)| held.lasts() && held.fate != Fate::Countermanded);
    let bare = Delivery {
        basis: Basis::Grant(String::new()),
        scope: ActivationScope::Session,
        workspace: None,
        edition: 0,
    };
    let subject = |session: &String, held: &Held| {
        if held.is_from_before_clear() { session.clone() } else { veiled(session) }
    };
    owed.map(|(session, held)| (subject(session, held), ControlEvent::Delivered(bare.clone())))
        .collect()
}

/// The session's last packet, if the permission for it has not ended.
fn still_allowed<'a>(profile: &'a Profile, session: &str) -> Option<(&'a Held, &'a PacketSpec)> {
    let control = profile.control();
    let held = control.held.get(session).filter(|held| held.fate != Fate::Countermanded)?;
    if control.choices.mode == Mode::Disabled || control.opted_out.contains_key(session) {
        return None;
    }
    let grant = control.grants.get(session);
    let spec = match &held.delivery.basis {
        Basis::Grant(id) => &grant.filter(|grant| grant.id == *id)?.spec,
        Basis::Prompt(spec) if held.lasts() => {
            is_automatic(profile, held.delivery.workspace.as_deref()).then_some(spec)?
        }
        Basis::Prompt(spec) => {
            grant.filter(|it| it.authorization == Authorization::ExplicitRequest).and(Some(spec))?
        }
    };
    Some((held, spec))
}

impl Delivery {
    pub(super) fn of(
        permission: Permission,
        packet: &Packet,
        workspace: Option<String>,
        profile: &Profile,
    ) -> Self {
        Self {
            basis: permission.basis,
            scope: permission.scope,
            workspace,
            edition: edition(profile, &permission.spec, packet),
        }
    }
}

impl Held {
    pub(crate) fn is_from_before_clear(&self) -> bool {
        matches!(&self.delivery.basis, Basis::Grant(id) if id.is_empty())
    }

    fn lasts(&self) -> bool {
        self.delivery.scope == ActivationScope::Session
    }

    fn serves_for(&self, next: &Delivery, prompt: &Prompt<'_>) -> bool {
        let last = &self.delivery;
        let is_alike = match (&last.basis, &next.basis) {
            (Basis::Prompt(last), Basis::Prompt(next)) => {
                last == next || !prompt.is_about_writing()
            }
            (last, next) => last == next,
        };
        self.fate == Fate::Intact
            && self.lasts()
            && (last.scope, last.edition) == (next.scope, next.edition)
            && is_alike
    }
}

/// Made of ids and revisions: a hash of the text would confirm a guess at a deleted rule.
fn edition(profile: &Profile, spec: &PacketSpec, packet: &Packet) -> u64 {
    let style = profile.style();
    let is_offered = |id: &String| spec.rules.as_ref().is_none_or(|pinned| pinned.contains(id));
    let chosen = style.all_rules().filter(|(id, _)| is_offered(id));
    let chosen =
        chosen.filter(|(_, rule)| !rule.follows_evidence() && rule.status != Status::Review);
    let chosen = chosen.map(|(id, rule)| (id.as_str(), rule.revision));
    let deleted = style.dismissals.keys().map(|id| (id.as_str(), 0));
    let prose = [
        ("exemplars", packet.exemplars.len() as u64),
        ("self", packet.self_context.as_ref().map_or(0, |it| it.source_revision)),
    ];
    let mut hasher = blake3::Hasher::new();
    for (id, revision) in chosen.chain(deleted).chain(prose) {
        hasher.update(id.as_bytes()).update(&revision.to_le_bytes());
    }
    let mut edition = [0; 8];
    hasher.finalize_xof().fill(&mut edition);
    u64::from_le_bytes(edition)
}
