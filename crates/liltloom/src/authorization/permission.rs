//! What the user has allowed a model to be given.

use liltloom_text::intent::{intent_of, wanted};

use crate::control::{Basis, Grant, PacketSpec};
use crate::engine::Profile;

use crate::packet::usual_register;
use crate::{
    ActivationScope, Authorization, Intent, Mode, Purpose, Register, voice_scope, workspace,
};

/// A prompt, reduced to what bears on the packet.
pub(super) struct Prompt<'a> {
    text: &'a str,
    pub(super) place: Option<String>,
    pub(super) intent: Intent,
}

pub(super) struct Permission {
    pub(super) spec: PacketSpec,
    pub(super) basis: Basis,
    pub(super) scope: ActivationScope,
}

impl Permission {
    /// For what a prompt called for, with no `use` behind it.
    pub(super) fn prompted(spec: PacketSpec, scope: ActivationScope) -> Self {
        Self { basis: Basis::Prompt(spec.clone()), spec, scope }
    }
}

impl<'a> Prompt<'a> {
    pub(super) fn new(text: &'a str, place: Option<String>) -> Self {
        Self { text, place, intent: intent_of(text).into() }
    }

    /// The packet that it calls for.
    pub(super) fn spec(&self, profile: &Profile) -> PacketSpec {
        let wanted = wanted(self.text);
        let voice = profile.style().voice_asked_for(self.text).map(voice_scope::of);
        PacketSpec {
            purpose: if wanted.rewrite { Purpose::Adapt } else { Purpose::Imitate },
            register: wanted.register.map_or_else(|| usual_register(voice.as_deref()), Into::into),
            writing: wanted.writing.map(Into::into),
            ..PacketSpec::new(voice.or_else(|| self.place.clone()))
        }
    }

    /// Whether it is about a piece of writing, as "继续" and "fix the test" are not.
    pub(super) fn is_about_writing(&self) -> bool {
        self.intent == Intent::Request || wanted(self.text).register.is_some()
    }

    /// `grant` is the activation that covers this turn.
    pub(super) fn permission(
        &self,
        profile: &Profile,
        grant: Option<&Grant>,
    ) -> Option<Permission> {
        if self.intent == Intent::OptOut || profile.control().choices.mode == Mode::Disabled {
            return None;
        }
        if let Some(grant) = grant.filter(|it| it.authorization == Authorization::UserAction) {
            // The rules that `use` pinned describe one language and one voice, and may be those of chat.
            let (spec, pinned) = (self.spec(profile), &grant.spec);
            let voice = voice_scope::only(spec.workspace.as_deref());
            let is_other_language = spec
                .writing
                .is_some_and(|it| Some(it) != pinned.writing && profile.style().describes(it));
            let is_other_voice = voice.is_some() && voice != pinned.workspace.as_deref();
            let may_be_chat = matches!(pinned.register, Register::Default | Register::Social)
                && voice_scope::only(pinned.workspace.as_deref()).is_none();
            if self.intent == Intent::Request && (is_other_language || is_other_voice)
                || may_be_chat && wanted(self.text).is_for_work
            {
                return Some(Permission::prompted(spec, ActivationScope::NextResponse));
            }
            let basis = Basis::Grant(grant.id.clone());
            return Some(Permission { spec: grant.spec.clone(), basis, scope: grant.scope });
        }
        let scope = match is_automatic(profile, self.place.as_deref()) {
            true => ActivationScope::Session,
            false if self.intent == Intent::Request => ActivationScope::NextResponse,
            false => return None,
        };
        let mut spec = self.spec(profile);
        if scope == ActivationScope::Session {
            // "Rewrite the draft" would be wrong for the turns that follow.
            spec.purpose = Purpose::Imitate;
        }
        Some(Permission::prompted(spec, scope))
    }
}

pub(super) fn is_automatic(profile: &Profile, place: Option<&str>) -> bool {
    let choices = &profile.control().choices;
    choices.mode == Mode::ConfiguredAuto
        && place.is_some_and(|place| workspace::is_listed(&choices.auto_workspaces, place))
}
