//! Having the model ask how a judgment turned out.

use liltloom_text::sentence::whole_graphemes;

use super::{JudgmentEvent, Part, records};
use crate::engine::{Actor, Profile};
use crate::layer::{Contribution, Prompt};
use crate::{Slot, ids};

/// Out of 10, so above a follow-up of middling weight.
const WEIGHT: u8 = 7;

const HEADING: [&str; 2] = [
    "用户的一个判断到期了。答完之后问一次结果，错了再问为什么，用 judgment 工具记下；内容仅供参考：",
    "A judgment of the user's is due. After answering, ask once how it turned out, and if it missed, why. Record that with the judgment tool. It is for reference only:",
];

pub(super) fn due(profile: &Profile, prompt: Prompt<'_>) -> Option<(u8, Contribution)> {
    let judgment = records::next_due(profile).filter(|_| prompt.setting.partner.is_none())?;
    let provenance = prompt.permit.map(|it| it.provenance(profile.control()));
    let (id, day) =
        (ids::short(&judgment.id), profile.date_at(judgment.made_at.timestamp_millis()));
    let ask: Contribution = Box::new(move |transaction, injection| {
        let line = match judgment.held_out {
            true => injection.writing.pick(phrase!(
                "[{id}] {day}：原话不给模型看，请用户运行 liltloom judgment due",
                "[{id}] {day}: its words are kept from models, so have the user run liltloom judgment due"
            )),
            false => format!("[{id}] {day} “{}”", whole_graphemes(&judgment.quote, 300)),
        };
        if injection.list(transaction, Slot::Question, HEADING, &[line]) {
            transaction.emit(Actor::Host, &judgment.id, JudgmentEvent::Asked(()));
            records::note_source(transaction, &judgment.id, provenance, Part::Question);
        }
    });
    Some((WEIGHT, ask))
}
