//! `use` and `off`.

use crate::control::{ControlEvent, Grant, PacketSpec};
use crate::engine::{Actor, Profile, Transaction, time};
use crate::error::{Error, Result, check_session};
use crate::packet;
use crate::requests::{Activate, Deactivate, ReadActivation};
use crate::{
    Activation, ActivationStatus, Authorization, Deactivated, Mode, NEXT_SESSION, Packet, Store,
    ids,
};

pub(super) fn check_enabled(profile: &Profile) -> Result<()> {
    if profile.control().choices.mode == Mode::Disabled {
        return Err(refusal!(StyleDisabled, "风格调用已关闭", "use of the style is disabled";
            "运行 `liltloom mode explicit` 重新开启", "Run `liltloom mode explicit` to allow it again"));
    }
    Ok(())
}

pub(super) fn empty_profile() -> Error {
    refusal!(StyleProfileEmpty, "还没有可用的规则", "there is no rule to use yet";
        "先运行 `liltloom learn 文件`，或用 `liltloom add` 写一条", "Run `liltloom learn FILE`, or write one with `liltloom add`")
}

pub(crate) fn activate(store: &Store, request: Activate) -> Result<Activation> {
    let session = request.session_id.as_deref().unwrap_or(NEXT_SESSION);
    check_session(session)?;
    store.write(|transaction| {
        check_enabled(transaction)?;
        let (spec, preview, _) = packet::compile_request(transaction, request.request)?;
        if !preview.packet.is_worth_giving(transaction) {
            return Err(empty_profile());
        }
        let grant = Grant {
            id: ids::random()?,
            scope: request.scope.unwrap_or_default(),
            authorization: Authorization::UserAction,
            created: transaction.now,
            begun: false,
            spec: spec.pinned_to(&preview, transaction),
        };
        let activation = grant.shown(session, preview.packet, transaction, store.locale());
        transaction.emit(Actor::User, session, ControlEvent::Activated(grant));
        Ok(activation)
    })
}

pub(crate) fn read(store: &Store, request: ReadActivation) -> Result<Option<Activation>> {
    let session = &request.session_id;
    check_session(session)?;
    store.read(|profile| {
        let grant = profile.control().grants.get(session);
        Ok(grant
            .map(|grant| grant.shown(session, grant.spec.packet(profile), profile, store.locale())))
    })
}

pub(crate) fn deactivate(store: &Store, request: Deactivate) -> Result<Deactivated> {
    request.session_id.as_deref().map(check_session).transpose()?;
    store.write(|transaction| {
        let before = transaction.control().grants.len();
        match request.session_id.as_deref() {
            // An unclaimed one would otherwise start in this very conversation.
            Some(session) => [session, NEXT_SESSION]
                .into_iter()
                .for_each(|session| end(transaction, Actor::User, session)),
            None => end_all(transaction),
        }
        Ok(Deactivated { deactivated: transaction.control().grants.len() < before })
    })
}

pub(super) fn end(transaction: &mut Transaction<'_>, actor: Actor, session: &str) {
    if transaction.control().grants.contains_key(session) {
        transaction.emit(actor, session, ControlEvent::Deactivated(()));
    }
}

pub(crate) fn end_all(transaction: &mut Transaction<'_>) {
    let sessions: Vec<String> = transaction.control().grants.keys().cloned().collect();
    sessions.iter().for_each(|session| end(transaction, Actor::User, session));
}

impl Grant {
    /// For the current turn alone, because its message asked.
    pub(super) fn for_request(spec: PacketSpec, profile: &Profile) -> Result<Self> {
        let (scope, authorization) =
            (crate::ActivationScope::NextResponse, Authorization::ExplicitRequest);
        Ok(Self {
            id: ids::random()?,
            scope,
            authorization,
            created: profile.now,
            begun: true,
            spec,
        })
    }

    fn shown(
        &self,
        session: &str,
        packet: Packet,
        profile: &Profile,
        locale: crate::Locale,
    ) -> Activation {
        Activation {
            hint: self.spec.hint(profile).map(|hint| locale.pick(hint)),
            id: self.id.clone(),
            session_id: session.to_owned(),
            packet,
            scope: self.scope,
            authorization: self.authorization,
            created_at: time(self.created),
            status: ActivationStatus::Active,
        }
    }
}
