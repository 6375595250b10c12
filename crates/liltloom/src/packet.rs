//! The Style Context Packet. Compiling reads and changes nothing else, and only this module spends
//! the token budget.

mod render;
mod select;
mod spec;
mod wording;

pub(crate) use select::rules_in_force;
pub(crate) use spec::usual_register;
use wording::Lifetime;
pub(crate) use wording::countermand;

use crate::control::PacketSpec;
use crate::engine::Profile;
use crate::error::Result;
use crate::locale::Phrase;
use crate::requests::{Compile, ExplainPacket};
use crate::style::Applied;
use crate::{
    ActivationScope, CompileRequest, LeftOut, Omission, Packet, Part, Preview, Register, Store,
    Writing, voice_scope,
};

/// What ChatGPT's custom instructions hold, the least among the web chats.
const MOST_SHORT_CHARS: usize = 1500;

pub(crate) fn packet(store: &Store, request: Compile) -> Result<Packet> {
    store.read(|profile| Ok(compile_request(profile, request.request)?.1.packet))
}

pub(crate) fn preview(store: &Store, request: ExplainPacket) -> Result<Preview> {
    store.read(|profile| {
        let (spec, mut preview, unread) = compile_request(profile, request.request)?;
        preview.hint = spec.hint(profile).map(|hint| store.locale().pick(hint));
        let unread = unread.into_iter().filter(|it| !it.rule.follows_evidence());
        preview.left_out.extend(unread.map(|it| LeftOut {
            part: Part::Rule,
            id: Some(it.id.to_owned()),
            reason: Omission::Budget,
        }));
        Ok(preview)
    })
}

/// For the user, who is told why a request cannot be met. Also gives the rules that missed the
/// shortlist.
pub(crate) fn compile_request(
    profile: &Profile,
    request: Option<CompileRequest>,
) -> Result<(PacketSpec, Preview, Vec<Applied<'_>>)> {
    let request = request.unwrap_or_else(CompileRequest::new);
    let lifetime =
        if request.short == Some(true) { Lifetime::WhenAsked } else { Lifetime::Unstated };
    let mut spec = PacketSpec::checked(profile, request)?;
    let writing = spec.language(profile);
    let selection = select::for_packet(profile.style(), &spec, writing);
    let mut preview = render::render(profile, &spec, &selection, writing, lifetime);
    let is_too_long = |it: &Preview| it.packet.rendered_context.chars().count() > MOST_SHORT_CHARS;
    while lifetime == Lifetime::WhenAsked && is_too_long(&preview) {
        spec.budget = preview.packet.estimated_tokens * 19 / 20;
        preview = render::render(profile, &spec, &selection, writing, lifetime);
    }
    let (packet, budget) = (&preview.packet, spec.budget);
    let nothing_fits =
        packet.is_empty() && preview.left_out.iter().any(|part| part.reason == Omission::Budget);
    if nothing_fits || packet.estimated_tokens > budget {
        return Err(
            refusal!(TokenBudgetInvalid, "{budget} token 的预算放不下任何一条规则", "a budget of {budget} tokens is too small for any rule";
            "150 总能放下一条学到的规则", "150 is always enough for a learned rule"),
        );
    }
    Ok((spec, preview, selection.unread))
}

impl PacketSpec {
    pub(crate) fn language(&self, profile: &Profile) -> Writing {
        let (style, scope) = (profile.style(), self.workspace.as_deref());
        let of_voice = [style.main_writing(), Writing::Zh, Writing::En].into_iter();
        let mut of_voice = of_voice.filter(|&it| style.voice_knows(scope, Register::Default, it));
        self.writing.or_else(|| of_voice.next()).unwrap_or_else(|| style.main_writing())
    }

    /// What would help, if this kind of text has not been seen.
    pub(crate) fn hint(&self, profile: &Profile) -> Option<Phrase> {
        let (style, scope, writing) =
            (profile.style(), self.workspace.as_deref(), self.language(profile));
        match voice_scope::name_in(scope) {
            None => style.hint(self.register, writing),
            Some(_) if style.voice_knows(scope, Register::Default, writing) => None,
            Some(name) => Some(phrase!(
                "声音 {name} 的文字还太少：给我二十来条消息或几篇文章（liltloom learn --as {name} 文件）。",
                "The voice {name} has too little writing yet: give it some twenty messages or a few posts (liltloom learn --as {name} FILES)."
            )),
        }
    }

    /// For a turn, which takes what there is.
    pub(crate) fn packet(&self, profile: &Profile) -> Packet {
        self.within(profile, None, None)
    }

    /// For a history that the host keeps, where it must say how long it holds.
    pub(crate) fn scoped(
        &self,
        profile: &Profile,
        scope: ActivationScope,
        most_bytes: Option<usize>,
    ) -> Packet {
        self.within(profile, Some(scope), most_bytes)
    }

    pub(crate) fn within(
        &self,
        profile: &Profile,
        scope: Option<ActivationScope>,
        most_bytes: Option<usize>,
    ) -> Packet {
        let (mut spec, writing) = (self.clone(), self.language(profile));
        if !spec.is_pinned() && profile.control().choices.gives_excerpts() {
            (spec.depth, spec.budget) = (crate::Depth::Deep, crate::MAX_DEEP_BUDGET);
        }
        let selection = select::for_packet(profile.style(), self, writing);
        loop {
            let packet = render::render(
                profile,
                &spec,
                &selection,
                writing,
                scope.map_or(Lifetime::Unstated, Lifetime::Scoped),
            )
            .packet;
            if packet.is_empty()
                || most_bytes.is_none_or(|most| packet.rendered_context.len() <= most)
            {
                return packet;
            }
            spec.budget = packet.estimated_tokens * 9 / 10;
        }
    }
}

impl Packet {
    /// With no rule that fits, a packet still keeps a model from guessing at a voice, so it is
    /// given once anything has been learned.
    pub(crate) fn is_worth_giving(&self, profile: &Profile) -> bool {
        !self.is_empty() || profile.style().rules.values().any(|rule| rule.follows_evidence())
    }
}
