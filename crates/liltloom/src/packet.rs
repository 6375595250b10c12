//! The Style Context Packet. Compiling reads and changes nothing else, and only this module spends
//! the token budget.

mod order;
mod render;
mod select;
mod wording;

pub(crate) use order::Order;
pub(crate) use select::{Listed, rules_in_force};

use crate::engine::{Needs, Profile};
use crate::error::Result;
use crate::ops::{Compile, ExplainPacket};
use crate::{CompileRequest, Omission, Packet, Preview, Store};

pub(crate) fn packet(store: &Store, request: Compile) -> Result<Packet> {
    preview(store, ExplainPacket { request: request.request }).map(|preview| preview.packet)
}

pub(crate) fn preview(store: &Store, request: ExplainPacket) -> Result<Preview> {
    store.read(Needs::Rules, |profile| Ok(compile_request(profile, request.request)?.1))
}

/// For the user, who is told why a request cannot be met.
pub(crate) fn compile_request(
    profile: &Profile,
    request: Option<CompileRequest>,
) -> Result<(Order, Preview)> {
    let order = Order::checked(profile, request.unwrap_or_else(CompileRequest::new))?;
    let preview = render::render(
        profile,
        &order,
        order.writing.unwrap_or(profile.style.survey.main_writing()),
    );
    let (packet, budget) = (&preview.packet, order.budget);
    let nothing_fits =
        packet.is_empty() && preview.left_out.iter().any(|part| part.reason == Omission::Budget);
    if nothing_fits || packet.estimated_tokens > budget {
        return Err(
            refusal!(TokenBudgetInvalid, "{budget} token 的预算放不下任何一条规则", "a budget of {budget} tokens is too small for any rule";
            "150 总能放下一条学到的规则", "150 is always enough for a learned rule"),
        );
    }
    Ok((order, preview))
}

impl Order {
    /// For a turn, which takes what there is.
    pub(crate) fn packet(&self, profile: &Profile) -> Packet {
        let is_known =
            |writing| profile.style.rules.values().any(|rule| rule.writing() == Some(writing));
        // Habits in the user's other language say more than none.
        let writing = self.writing.filter(|&writing| self.is_pinned() || is_known(writing));
        let fallback = profile.style.survey.writing.or(self.writing).unwrap_or(crate::Writing::Zh);
        render::render(profile, self, writing.unwrap_or(fallback)).packet
    }
}
