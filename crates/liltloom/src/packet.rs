//! The Style Context Packet. Compiling reads and changes nothing else, and only this module spends
//! the token budget.

mod render;
mod select;
mod spec;
mod wording;

pub(crate) use select::rules_in_force;
pub(crate) use wording::countermand;

use crate::control::PacketSpec;
use crate::engine::Profile;
use crate::error::Result;
use crate::locale::Phrase;
use crate::requests::{Compile, ExplainPacket};
use crate::style::Applied;
use crate::{
    ActivationScope, CompileRequest, LeftOut, Omission, Packet, Part, Preview, Store, Writing,
};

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
    let spec = PacketSpec::checked(profile, request.unwrap_or_else(CompileRequest::new))?;
    let writing = spec.language(profile);
    let selection = select::for_packet(profile.style(), &spec, writing);
    let preview = render::render(profile, &spec, &selection, writing, None);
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
        self.writing.unwrap_or_else(|| profile.style().main_writing())
    }

    /// What would help, if this kind of text has not been seen.
    pub(crate) fn hint(&self, profile: &Profile) -> Option<Phrase> {
        profile.style().hint(self.register, self.language(profile))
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
            let packet = render::render(profile, &spec, &selection, writing, scope).packet;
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
