//! The companion layer: follow-ups, the assistant's mood and persona, and voice packs. All but the
//! packs are kept for each conversation partner.

pub(crate) mod ops;
pub(crate) mod types;

mod erase;
mod export;
mod followups;
mod injection;
mod persona;
mod replica;
mod state;
mod tool;
mod voices;
mod wording;

pub(crate) use export::CompanionSection as Exported;
use state::{
    CompanionEvent, Companions, StoredCharacter, StoredFollowup, StoredMood, StoredPartner,
    StoredVoice,
};

use crate::capture::Parsed;
use crate::control::Control;
use crate::engine::{Profile, Selector, Store, Transaction, Visitor};
use crate::error::Result;
use crate::layer::{self, Contribution, Injection, Layer, Prompt, Reply, ToolCall};
use crate::locale::Phrase;
use crate::operation::Listed;
use crate::{Feature, ReplyObserved, Tool, ToolReply, Writing};

pub(super) const LAYER: CompanionLayer = CompanionLayer;

pub(super) struct CompanionLayer;

pub(super) fn each_journal(visitor: &mut impl Visitor) -> Result<()> {
    visitor.visit::<Companions>()
}

impl Profile {
    fn companions(&self) -> &Companions {
        self.state()
    }
}

impl Layer for CompanionLayer {
    fn feature(&self) -> Feature {
        Feature::Companion
    }

    fn disclosure(&self, _: Feature, _: &Control) -> Phrase {
        phrase!(
            "陪伴层让助手有稳定的性格和语气，并记得回头问你。\n\
             - 保存什么：待跟进的事，助手的心情、性格及其版本，语气包的计数。你的情绪不保存。\n\
             - 去向：以明文存在本机。性格、语气卡和每天至多一条提醒会随提问交给模型。\n\
             - 你的话里若有痛苦的迹象，它会请模型放缓语气并指向真实的求助渠道。这不是诊断，也代替不了专业帮助。",
            "The companion layer gives the assistant a steady character and voice, and has it follow things up.\n\
             - What: follow-ups, the assistant's mood and persona with its versions, and the counts of voice packs. Your own feelings are not stored.\n\
             - Where: in plain text on this machine. The persona, a voice card and at most one reminder a day go with your prompts.\n\
             - If your words show distress, it asks the model to be gentle and to point to real help. That is no diagnosis, and no substitute for such help."
        )
    }

    fn operations(&self) -> &'static [Listed] {
        ops::OPERATIONS
    }

    fn tool(&self) -> Tool {
        layer::tool::<tool::Arguments>("companion", tool::ABOUT, false)
    }

    fn call(&self, call: &ToolCall<'_>) -> Result<ToolReply> {
        tool::run(call, call.arguments()?).map(ToolReply::plain)
    }

    fn erase(&self, transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize {
        erase::selected(transaction, selector)
    }

    fn empty(&self, transaction: &mut Transaction<'_>) {
        transaction.empty::<Companions>();
    }

    fn read_reply(
        &self,
        transaction: &mut Transaction<'_>,
        reply: &Reply<'_>,
        observed: &mut ReplyObserved,
    ) -> Result<()> {
        observed.corrected = injection::check_tone(transaction, reply);
        Ok(())
    }

    fn urgent(
        &self,
        profile: &Profile,
        parsed: &Parsed,
        writing: Writing,
    ) -> Option<(String, bool)> {
        injection::care(profile, parsed, writing)
    }

    fn open(&self, transaction: &mut Transaction<'_>, injection: &mut Injection<'_>) {
        injection::character(transaction, injection);
    }

    fn contribute(&self, _: &Store, _: Prompt<'_>) -> Result<Option<Contribution>> {
        Ok(Some(Box::new(injection::correct_tone)))
    }

    fn reminder(&self, profile: &Profile, prompt: Prompt<'_>) -> Option<(u8, Contribution)> {
        injection::reminder(profile, prompt)
    }

    fn voice(&self, profile: &Profile, name: &str) -> Option<(liltloom_voice::Counts, Writing)> {
        profile.companions().voices.get(name).map(|voice| (voice.counts(), voice.writing))
    }
}
