//! Whether a packet may reach the model in this turn.

use super::permission::{Permission, Prompt};
use super::{activation, delivery};
use crate::control::{ControlEvent, Grant, PacketSpec};
use crate::error::check_session;

use crate::engine::{Actor, Millis, Profile, Transaction};
use crate::error::Result;
use crate::locale::Phrase;
use crate::requests::BeginTurn;

use crate::{
    ActivationScope, Authorization, Code, Intent, Mode, NEXT_SESSION, Store, Turn, workspace,
};

/// A turn that never reported its end is over after this long.
const LONGEST_TURN: Millis = 24 * 3_600_000;
const MANAGEMENT_COMMANDS: [&str; 2] = ["/liltloom", "/style-memory"];

pub(crate) fn begin(store: &Store, request: &BeginTurn) -> Result<Turn> {
    let (session, text) = (request.session_id.as_str(), request.text.as_str());
    check_session(session)?;
    let place = workspace::checked(request.workspace.as_deref())?;
    if is_command(text) {
        return Ok(Turn::plain(Intent::None, None));
    }
    let prompt = Prompt::new(text, place);
    let answer = |profile: &Profile, permission: Option<Permission>| {
        if request.keeps_history == Some(true) {
            return delivery::answer(profile, session, &prompt, permission, request.max_bytes);
        }
        let packet =
            permission.map(|permission| permission.spec.within(profile, None, request.max_bytes));
        let context = packet.filter(|it| it.is_worth_giving(profile)).map(|it| it.rendered_context);
        (Turn::plain(prompt.intent, context), None)
    };

    // Most turns change nothing, and so take no lock.
    let unchanged = store.read(|profile| {
        if changes_grants(profile, session, prompt.intent) {
            return Ok(None);
        }
        let permission = prompt.permission(profile, profile.control().grants.get(session));
        let (turn, event) = answer(profile, permission);
        Ok(event.is_none().then_some(turn))
    })?;
    if let Some(turn) = unchanged {
        return Ok(turn);
    }
    let recorded = store.append(|transaction| {
        open(transaction, session, &prompt)?;
        let permission = prompt.permission(transaction, transaction.control().grants.get(session));
        let notice =
            permission.as_ref().and_then(|permission| hint_once(transaction, &permission.spec));
        let (turn, event) = answer(transaction, permission);
        event.into_iter().for_each(|event| transaction.emit(Actor::Host, session, event));
        Ok(Turn { notice: notice.map(|it| store.locale().pick(it)), ..turn })
    });
    match recorded {
        // What can be neither spent nor countermanded is not given, or for this response alone.
        Err(error) if matches!(error.code(), Code::StoreBusy | Code::StoreUnavailable) => store
            .read(|profile| {
                let grant = profile.control().grants.get(session);
                let grant = grant.filter(|grant| grant.scope == ActivationScope::Session);
                let once =
                    |permission| Permission { scope: ActivationScope::NextResponse, ..permission };
                let (turn, _) = answer(profile, prompt.permission(profile, grant).map(once));
                Ok(Turn { unrecorded: true, ..turn })
            }),
        recorded => recorded,
    }
}

/// What would help, the first time that a kind of text is asked for and has not been seen.
fn hint_once(transaction: &mut Transaction<'_>, spec: &PacketSpec) -> Option<Phrase> {
    let control = transaction.control();
    if control.choices.deep && !control.choices.gives_excerpts() && !control.is_consent_asked {
        transaction.emit(Actor::Host, "", ControlEvent::ConsentAsked(()));
        return Some(phrase!(
            "带上你的原文片段会写得更像。想让每个风格包都带，运行一次 `liltloom deep on`。",
            "Your excerpts make the writing more like you. To have them in every packet, run `liltloom deep on` once more."
        ));
    }
    let kind = (spec.register, spec.language(transaction));
    let hint = spec.hint(transaction).filter(|_| !transaction.control().hinted.contains(&kind))?;
    transaction.emit(Actor::Host, "", ControlEvent::Hinted(kind));
    Some(hint)
}

pub(crate) fn is_command(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|first| MANAGEMENT_COMMANDS.contains(&first))
}

fn changes_grants(profile: &Profile, session: &str, intent: Intent) -> bool {
    let control = profile.control();
    let is_unsettled = |grant: &Grant| !grant.begun || grant.scope == ActivationScope::NextResponse;
    control.choices.mode != Mode::Disabled
        && (intent != Intent::None
            || control.opted_out.contains_key(session)
            || control.grants.contains_key(NEXT_SESSION)
            || control.grants.get(session).is_some_and(is_unsettled))
}

fn open(transaction: &mut Transaction<'_>, session: &str, prompt: &Prompt<'_>) -> Result<()> {
    if !changes_grants(transaction, session, prompt.intent) {
        return Ok(());
    }
    // A new prompt means that the turn before it ended or failed.
    finish(transaction, Actor::Host, session);
    take_grant(transaction, session);
    match prompt.intent {
        Intent::OptOut => transaction.emit(Actor::Host, session, ControlEvent::OptedOut(())),
        Intent::Request if !transaction.control().grants.contains_key(session) => {
            let grant = Grant::for_request(prompt.spec(transaction), transaction)?;
            transaction.emit(Actor::Host, session, ControlEvent::Activated(grant));
        }
        _ => {}
    }
    Ok(())
}

/// Whether the turn used up an activation.
pub(crate) fn end(store: &Store, session: &str) -> Result<bool> {
    check_session(session)?;
    let is_open = store.read(|profile| {
        Ok(is_spent_by_turn(profile, session) || profile.control().opted_out.contains_key(session))
    })?;
    if !is_open {
        return Ok(false);
    }

    store.write(|transaction| Ok(finish(transaction, Actor::Host, session)))
}

/// Ends the turns of conversations that were closed in the middle of one.
pub(crate) fn end_abandoned(transaction: &mut Transaction<'_>) {
    let control = transaction.control();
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
    if transaction.control().opted_out.contains_key(session) {
        transaction.emit(actor, session, ControlEvent::OptOutEnded(()));
    }
    let spent = is_spent_by_turn(transaction, session);
    if spent {
        activation::end(transaction, actor, session);
    }
    spent
}

fn is_spent_by_turn(profile: &Profile, session: &str) -> bool {
    profile
        .control()
        .grants
        .get(session)
        .is_some_and(|grant| grant.begun && grant.scope == ActivationScope::NextResponse)
}

/// Begins the activation that waits for this turn: an unclaimed one, or the session's own.
fn take_grant(transaction: &mut Transaction<'_>, session: &str) {
    let grants = &transaction.control().grants;
    let waiting = [NEXT_SESSION, session].into_iter().filter_map(|session| grants.get(session));
    if let Some(grant) =
        waiting.filter(|grant| !grant.begun).max_by_key(|grant| grant.created).cloned()
    {
        if grants.get(NEXT_SESSION).is_some_and(|unclaimed| unclaimed.id == grant.id) {
            activation::end(transaction, Actor::Host, NEXT_SESSION);
        }
        transaction.emit(
            Actor::Host,
            session,
            ControlEvent::Activated(Grant { begun: true, ..grant }),
        );
    }
}
