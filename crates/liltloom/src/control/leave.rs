//! What the user has allowed a model to be given.

use liltloom_text::intent::{intent_of, wanted};

use super::events::{Basis, Grant};
use crate::engine::Profile;
use crate::packet::Order;
use crate::{ActivationScope, Authorization, Intent, Mode, Purpose, workspace};

/// A prompt, reduced to what bears on the packet.
pub(super) struct Prompt<'a> {
    text: &'a str,
    pub(super) place: Option<String>,
    pub(super) intent: Intent,
}

pub(super) struct Leave {
    pub(super) order: Order,
    pub(super) basis: Basis,
    pub(super) scope: ActivationScope,
}

impl Leave {
    /// For what a prompt called for, with no `use` behind it.
    pub(super) fn prompted(order: Order, scope: ActivationScope) -> Self {
        Self { basis: Basis::Prompt(order.clone()), order, scope }
    }
}

impl<'a> Prompt<'a> {
    pub(super) fn new(text: &'a str, place: Option<String>) -> Self {
        Self { text, place, intent: intent_of(text).into() }
    }

    /// The packet that it calls for.
    pub(super) fn order(&self) -> Order {
        let wanted = wanted(self.text);
        Order {
            purpose: if wanted.rewrite { Purpose::Adapt } else { Purpose::Imitate },
            register: wanted.register.map(Into::into).unwrap_or_default(),
            writing: wanted.writing.map(Into::into),
            ..Order::new(self.place.clone())
        }
    }

    /// Whether it is about a piece of writing, as "继续" and "fix the test" are not.
    pub(super) fn is_about_writing(&self) -> bool {
        self.intent == Intent::Request || wanted(self.text).register.is_some()
    }

    /// `grant` is the activation that covers this turn.
    pub(super) fn leave(&self, profile: &Profile, grant: Option<&Grant>) -> Option<Leave> {
        if self.intent == Intent::OptOut || profile.control.choices.mode == Mode::Disabled {
            return None;
        }
        if let Some(grant) = grant.filter(|it| it.authorization == Authorization::UserAction) {
            // The rules that `use` pinned describe one language.
            let asked = (self.intent == Intent::Request).then(|| self.order());
            let is_other = |order: &Order| {
                order.writing.is_some_and(|it| {
                    Some(it) != grant.order.writing && profile.style.describes(it)
                })
            };
            if let Some(order) = asked.filter(is_other) {
                return Some(Leave::prompted(order, ActivationScope::NextResponse));
            }
            let basis = Basis::Grant(grant.id.clone());
            return Some(Leave { order: grant.order.clone(), basis, scope: grant.scope });
        }
        let scope = match is_automatic(profile, self.place.as_deref()) {
            true => ActivationScope::Session,
            false if self.intent == Intent::Request => ActivationScope::NextResponse,
            false => return None,
        };
        let mut order = self.order();
        if scope == ActivationScope::Session {
            // "Rewrite the draft" would be wrong for the turns that follow.
            order.purpose = Purpose::Imitate;
        }
        Some(Leave::prompted(order, scope))
    }
}

pub(super) fn is_automatic(profile: &Profile, place: Option<&str>) -> bool {
    let choices = &profile.control.choices;
    choices.mode == Mode::ConfiguredAuto
        && place.is_some_and(|place| workspace::is_listed(&choices.auto_workspaces, place))
}
