//! Permission for a model's tool call, and for a prompt that the user picks from a host's menu. Neither
//! shows us the user's message, and over MCP neither names its conversation.

use super::activation::{self, check_enabled, empty_profile};
use super::permission::{Permission, Prompt, is_automatic};
use crate::control::{ControlEvent, Delivery, Grant, PacketSpec};
use crate::engine::{Actor, Millis, Profile, Transaction};
use crate::error::{Error, Result, check_session};
use crate::requests::{RequestStyle, StyleContext};

use crate::{ActivationScope, Intent, NEXT_SESSION, Packet, Store, workspace};

/// Stands for every conversation that has no name.
const UNNAMED: &str = "(unnamed)";
/// How long a response is taken to last where no hook reports its end.
const RESPONSE: Millis = 10 * 60_000;

pub(crate) fn style_context(store: &Store, request: StyleContext) -> Result<Packet> {
    let session = request.session_id.as_deref();
    session.map(check_session).transpose()?;
    let place = workspace::checked(request.workspace.as_deref())?;
    let allowed = |profile: &Profile| -> Result<PacketSpec> {
        check_tools(profile)?;
        let mut spec = allowed_spec(profile, session, place.as_deref()).ok_or_else(not_asked)?;
        spec.purpose = request.purpose.unwrap_or(spec.purpose);
        if !spec.is_pinned() {
            spec.register = request.register.unwrap_or(spec.register);
            spec.writing = request.writing.or(spec.writing);
        }
        Ok(spec)
    };
    // A refusal takes no lock, and nor does a turn that its host has already reported.
    let reported = store.read(|profile| {
        let spec = allowed(profile)?;
        let is_reported = session.is_some() || begun_in(profile, place.as_deref()).is_some();
        is_reported.then(|| for_one_response(profile, &spec)).transpose()
    })?;
    let take = |transaction: &mut Transaction<'_>| {
        let spec = allowed(transaction)?;
        give(transaction, spec, place.clone())
    };
    reported.map_or_else(|| store.write(take), Ok)
}

pub(crate) fn request_style(store: &Store, request: RequestStyle) -> Result<Packet> {
    let place = workspace::checked(request.workspace.as_deref())?;
    let prompt = Prompt::new(request.text.as_deref().unwrap_or_default(), place.clone());
    store.write(|transaction| {
        check_enabled(transaction)?;
        if prompt.intent == Intent::OptOut {
            return Err(not_asked());
        }
        let waiting = transaction.control().grants.get(NEXT_SESSION);
        let spec = waiting.map_or_else(|| prompt.spec(transaction), |grant| grant.spec.clone());
        give(transaction, spec, place)
    })
}

pub(crate) fn check_tools(profile: &Profile) -> Result<()> {
    check_enabled(profile)?;
    if !profile.control().choices.model_tool {
        return Err(
            refusal!(StyleDisabled, "用户没有开启风格工具", "the user has not turned the style tools on";
            "用户可以运行 `liltloom tool on`", "The user can run `liltloom tool on`"),
        );
    }
    Ok(())
}

/// Whether the model may hear of the user's rules: it may have the packet, or has just had it.
pub(crate) fn may_know_rules(
    profile: &Profile,
    session: Option<&str>,
    place: Option<&str>,
) -> bool {
    let last = profile.control().held.get(UNNAMED).filter(|_| session.is_none());
    let is_answering = last.is_some_and(|held| {
        profile.now - held.at < RESPONSE && held.delivery.workspace.as_deref() == place
    });
    allowed_spec(profile, session, place).is_some()
        || is_answering && !is_declined(profile, session)
}

/// The named voice that this turn's packet is in.
pub(crate) fn voice_in_use(
    profile: &Profile,
    session: Option<&str>,
    place: Option<&str>,
) -> Option<String> {
    let spec = allowed_spec(profile, session, place)?;
    crate::voice_scope::name_in(spec.workspace.as_deref()).map(str::to_owned)
}

fn allowed_spec(
    profile: &Profile,
    session: Option<&str>,
    place: Option<&str>,
) -> Option<PacketSpec> {
    let grants = &profile.control().grants;
    let grant = match session {
        _ if is_declined(profile, session) => return None,
        Some(session) => grants.get(session),
        None => begun_in(profile, place).or(grants.get(NEXT_SESSION)),
    };
    let automatic =
        || is_automatic(profile, place).then(|| PacketSpec::new(place.map(str::to_owned)));
    grant.map(|grant| grant.spec.clone()).or_else(automatic)
}

/// With no name to go by, any conversation's opt-out may be this one's.
fn is_declined(profile: &Profile, session: Option<&str>) -> bool {
    let opted_out = &profile.control().opted_out;
    match session {
        Some(session) => opted_out.contains_key(session),
        None => opted_out.values().any(|since| profile.now - since < 6 * RESPONSE),
    }
}

/// A host starts its hooks and its MCP servers in one folder, which is all that links them.
fn begun_in<'a>(profile: &'a Profile, place: Option<&str>) -> Option<&'a Grant> {
    let control = profile.control();
    let is_here = |(session, grant): &(&String, &Grant)| {
        let seen = control.held.get(*session).map(|held| &held.delivery.workspace);
        grant.begun && seen.unwrap_or(&grant.spec.workspace).as_deref() == place
    };
    control.grants.iter().filter(is_here).map(|(_, grant)| grant).max_by_key(|grant| grant.created)
}

/// Nothing could countermand a longer scope.
fn for_one_response(profile: &Profile, spec: &PacketSpec) -> Result<Packet> {
    let packet = spec.scoped(profile, ActivationScope::NextResponse, None);
    Some(packet).filter(|packet| packet.is_worth_giving(profile)).ok_or_else(empty_profile)
}

/// Spends a waiting `use`, as a turn's end would.
fn give(
    transaction: &mut Transaction<'_>,
    spec: PacketSpec,
    place: Option<String>,
) -> Result<Packet> {
    let (packet, scope) = (for_one_response(transaction, &spec)?, ActivationScope::NextResponse);
    if transaction.control().grants.get(NEXT_SESSION).is_some_and(|grant| grant.scope == scope) {
        activation::end(transaction, Actor::Host, NEXT_SESSION);
    }
    let delivery = Delivery::of(Permission::prompted(spec, scope), &packet, place, transaction);
    transaction.emit(Actor::Host, UNNAMED, ControlEvent::Delivered(delivery));
    Ok(packet)
}

fn not_asked() -> Error {
    refusal!(StyleNotExplicitlyRequested,
        "用户这一轮没有授权使用自己的风格", "the user has not authorised their style for this turn";
        "用户可以选用 write_like_me 提示，或自己运行 `liltloom use`",
        "The user can pick the write_like_me prompt, or run `liltloom use` themselves")
}
