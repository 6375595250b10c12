//! Whether a packet may reach the model in this turn.

use liltloom_text::intent::{intent_of, wanted};

use super::ControlEvent;
use super::activation::{self, check_enabled, check_session, empty_profile};
use super::events::Grant;
use crate::engine::{Actor, Millis, Needs, Profile, Transaction};
use crate::error::Result;
use crate::ops::{BeginTurn, EndTurn, StyleContext};
use crate::packet::Order;
use crate::{
    ActivationScope, Authorization, Intent, Mode, NEXT_SESSION, Packet, Purpose, Store, Turn,
    TurnEnded, workspace,
};

/// A turn that never reported its end is over after this long.
const LONGEST_TURN: Millis = 24 * 3_600_000;
const MANAGEMENT_COMMANDS: [&str; 2] = ["/liltloom", "/style-memory"];

pub(crate) fn begin(store: &Store, request: BeginTurn) -> Result<Turn> {
    let (session, text) = (request.session_id.as_str(), request.text.as_str());
    check_session(session)?;
    let place = workspace::checked(request.workspace.as_deref())?;
    if text.split_whitespace().next().is_some_and(|first| MANAGEMENT_COMMANDS.contains(&first)) {
        return Ok(Turn { intent: Intent::None, context: None });
    }
    let intent = Intent::from(intent_of(text));
    let answer = |profile: &Profile| {
        let order = match profile.control.grants.get(session) {
            _ if intent == Intent::OptOut || profile.control.choices.mode == Mode::Disabled => None,
            Some(grant) => Some(grant.order.clone()),
            None => is_automatic(profile, place.as_deref()).then(|| order_in(text, place.clone())),
        };
        let packet = order.map(|order| order.packet(profile)).filter(|packet| !packet.is_empty());
        Turn { intent, context: packet.map(|packet| packet.rendered_context) }
    };

    // Most turns change nothing, and so take no lock.
    let unchanged = store.read(Needs::Rules, |profile| {
        let control = &profile.control;
        let changes = intent != Intent::None
            || control.opted_out.contains_key(session)
            || control.grants.contains_key(NEXT_SESSION)
            || control
                .grants
                .get(session)
                .is_some_and(|grant| grant.scope == ActivationScope::NextResponse);
        Ok((!changes || control.choices.mode == Mode::Disabled).then(|| answer(profile)))
    })?;
    if let Some(turn) = unchanged {
        return Ok(turn);
    }
    store.write(Needs::Rules, |transaction| {
        transaction.skip_sync();
        // A new prompt means that the turn before it ended or failed.
        finish(transaction, Actor::Host, session);
        take_grant(transaction, session);
        match intent {
            Intent::OptOut => {
                transaction.emit_control(Actor::Host, session, ControlEvent::OptedOut(()))
            }
            Intent::Request if !transaction.control.grants.contains_key(session) => {
                let grant = Grant::for_request(order_in(text, place.clone()), transaction)?;
                transaction.emit_control(Actor::Host, session, ControlEvent::Activated(grant));
            }
            _ => {}
        }
        Ok(answer(transaction))
    })
}

pub(crate) fn end(store: &Store, request: EndTurn) -> Result<TurnEnded> {
    let session = &request.session_id;
    check_session(session)?;
    let is_open = store.read(Needs::Rules, |profile| {
        Ok(is_spent_by_turn(profile, session) || profile.control.opted_out.contains_key(session))
    })?;
    if !is_open {
        return Ok(TurnEnded { spent: false });
    }
    // Synced, or a power cut could make a spent activation new again.
    store.write(Needs::Rules, |transaction| {
        Ok(TurnEnded { spent: finish(transaction, Actor::Host, session) })
    })
}

pub(crate) fn style_context(store: &Store, request: StyleContext) -> Result<Packet> {
    let session = &request.session_id;
    check_session(session)?;
    let place = workspace::checked(request.workspace.as_deref())?;
    store.read(Needs::Rules, |profile| {
        check_enabled(profile)?;
        if !profile.control.choices.model_tool {
            return Err(refusal!(
                StyleDisabled,
                "用户没有开启风格工具",
                "the user has not turned the style tool on"
            ));
        }
        let authorised = match profile.control.grants.get(session) {
            _ if profile.control.opted_out.contains_key(session) => None,
            Some(grant) => Some(grant.order.clone()),
            None => is_automatic(profile, place.as_deref()).then(|| Order::new(place)),
        };
        let mut order = authorised.ok_or_else(|| {
            refusal!(
                StyleNotExplicitlyRequested,
                "用户这一轮没有要求使用自己的风格",
                "the user has not asked for their style in this turn"
            )
        })?;
        order.purpose = request.purpose.unwrap_or(order.purpose);
        if !order.is_pinned() {
            order.register = request.register.unwrap_or(order.register);
            order.writing = request.writing.or(order.writing);
        }
        Some(order.packet(profile)).filter(|packet| !packet.is_empty()).ok_or_else(empty_profile)
    })
}

/// Ends the turns of conversations that were closed in the middle of one.
pub(crate) fn end_abandoned(transaction: &mut Transaction<'_>) {
    let control = &transaction.control;
    let asked = control
        .grants
        .iter()
        .filter(|(_, grant)| grant.authorization == Authorization::ExplicitRequest);
    let turns = asked.map(|(session, grant)| (session, &grant.created)).chain(&control.opted_out);
    let abandoned: Vec<String> = turns
        .filter(|&(_, began)| transaction.now - began > LONGEST_TURN)
        .map(|(session, _)| session.clone())
        .collect();
    for session in abandoned {
        finish(transaction, Actor::Upkeep, &session);
    }
}

/// Ends the session's turn, and says whether that spent an activation.
fn finish(transaction: &mut Transaction<'_>, actor: Actor, session: &str) -> bool {
    if transaction.control.opted_out.contains_key(session) {
        transaction.emit_control(actor, session, ControlEvent::OptOutEnded(()));
    }
    let spent = is_spent_by_turn(transaction, session);
    if spent {
        activation::end(transaction, actor, session);
    }
    spent
}

fn is_spent_by_turn(profile: &Profile, session: &str) -> bool {
    profile
        .control
        .grants
        .get(session)
        .is_some_and(|grant| grant.begun && grant.scope == ActivationScope::NextResponse)
}

/// Begins the activation that waits for this turn: an unclaimed one, or the session's own.
fn take_grant(transaction: &mut Transaction<'_>, session: &str) {
    let grants = &transaction.control.grants;
    let waiting = [NEXT_SESSION, session].into_iter().filter_map(|session| grants.get(session));
    if let Some(grant) =
        waiting.filter(|grant| !grant.begun).max_by_key(|grant| grant.created).cloned()
    {
        if grants.get(NEXT_SESSION).is_some_and(|unclaimed| unclaimed.id == grant.id) {
            activation::end(transaction, Actor::Host, NEXT_SESSION);
        }
        transaction.emit_control(
            Actor::Host,
            session,
            ControlEvent::Activated(Grant { begun: true, ..grant }),
        );
    }
}

fn is_automatic(profile: &Profile, place: Option<&str>) -> bool {
    let choices = &profile.control.choices;
    choices.mode == Mode::ConfiguredAuto
        && place.is_some_and(|place| workspace::is_listed(&choices.auto_workspaces, place))
}

/// The packet that a prompt calls for.
fn order_in(prompt: &str, place: Option<String>) -> Order {
    let wanted = wanted(prompt);
    Order {
        purpose: if wanted.rewrite { Purpose::Adapt } else { Purpose::Imitate },
        register: wanted.register.map(Into::into).unwrap_or_default(),
        writing: wanted.writing.map(Into::into),
        ..Order::new(place)
    }
}
