//! `use` and `off`.

use super::ControlEvent;
use super::events::Grant;
use crate::engine::{Actor, Needs, Profile, Transaction, time};
use crate::error::{Error, Result, check_length};
use crate::ops::{Activate, Deactivate, ReadActivation};
use crate::packet::{self, Order};
use crate::{
    Activation, ActivationStatus, Authorization, Deactivated, Mode, NEXT_SESSION, Packet, Store,
    ids,
};

pub(crate) fn check_session(session: &str) -> Result<()> {
    check_length("sessionId", session, 512)
}

pub(super) fn check_enabled(profile: &Profile) -> Result<()> {
    if profile.control.choices.mode == Mode::Disabled {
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
    store.write(Needs::RULES, |transaction| {
        check_enabled(transaction)?;
        let (order, preview, _) = packet::compile_request(transaction, request.request)?;
        if !preview.packet.is_worth_giving(transaction) {
            return Err(empty_profile());
        }
        let grant = Grant {
            id: ids::random()?,
            scope: request.scope.unwrap_or_default(),
            authorization: Authorization::UserAction,
            created: transaction.now,
            begun: false,
            order: order.pinned_to(&preview, transaction),
        };
        let activation = grant.shown(session, preview.packet, transaction, store.locale());
        transaction.emit(Actor::User, session, ControlEvent::Activated(grant));
        Ok(activation)
    })
}

pub(crate) fn read(store: &Store, request: ReadActivation) -> Result<Option<Activation>> {
    let session = &request.session_id;
    check_session(session)?;
    store.read(Needs::RULES, |profile| {
        let grant = profile.control.grants.get(session);
        Ok(grant.map(|grant| {
            grant.shown(session, grant.order.packet(profile), profile, store.locale())
        }))
    })
}

pub(crate) fn deactivate(store: &Store, request: Deactivate) -> Result<Deactivated> {
    request.session_id.as_deref().map(check_session).transpose()?;
    store.write(Needs::RULES, |transaction| {
        let before = transaction.control.grants.len();
        match request.session_id.as_deref() {
            // An unclaimed one would otherwise start in this very conversation.
            Some(session) => [session, NEXT_SESSION]
                .into_iter()
                .for_each(|session| end(transaction, Actor::User, session)),
            None => end_all(transaction),
        }
        Ok(Deactivated { deactivated: transaction.control.grants.len() < before })
    })
}

pub(super) fn end(transaction: &mut Transaction<'_>, actor: Actor, session: &str) {
    if transaction.control.grants.contains_key(session) {
        transaction.emit(actor, session, ControlEvent::Deactivated(()));
    }
}

pub(super) fn end_all(transaction: &mut Transaction<'_>) {
    let sessions: Vec<String> = transaction.control.grants.keys().cloned().collect();
    sessions.iter().for_each(|session| end(transaction, Actor::User, session));
}

impl Grant {
    /// For the current turn alone, because its message asked.
    pub(super) fn for_request(order: Order, profile: &Profile) -> Result<Self> {
        let (scope, authorization) =
            (crate::ActivationScope::NextResponse, Authorization::ExplicitRequest);
        Ok(Self {
            id: ids::random()?,
            scope,
            authorization,
            created: profile.now,
            begun: true,
            order,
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
            hint: self.order.hint(profile).map(|hint| locale.pick(hint)),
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
