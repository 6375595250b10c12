//! The judgment layer: what the user expected, what came of it, and where they tend to be right.

pub(crate) mod ops;
pub(crate) mod types;

mod backtest;
mod erase;
mod export;
mod forge;
mod persona;
mod portrait;
mod question;
mod records;
mod recurring;
mod replica;
mod state;
mod tool;
mod wishes;

use std::borrow::Cow;

pub(crate) use export::JudgmentSection as Exported;
use liltloom_sense::signal::{Signal, signals};
use state::{Case, JudgmentEvent, Judgments, Part, StoredIdentity, StoredJudgment, StoredOutcome};

use crate::capture::Permit;
use crate::control::Control;
use crate::engine::{Profile, Selector, Transaction, Visitor};
use crate::error::Result;
use crate::layer::{self, Contribution, Layer, Prompt, Setting, ToolCall};
use crate::locale::Phrase;
use crate::operation::Listed;
use crate::{Feature, Tool, ToolReply, Work};

pub(super) const LAYER: JudgmentLayer = JudgmentLayer;

pub(super) struct JudgmentLayer;

pub(super) fn each_journal(visitor: &mut impl Visitor) -> Result<()> {
    visitor.visit::<Judgments>()
}

impl Profile {
    fn judgments(&self) -> &Judgments {
        self.state()
    }
}

impl Layer for JudgmentLayer {
    fn feature(&self) -> Feature {
        Feature::Judgment
    }

    fn disclosure(&self, feature: Feature, control: &Control) -> Phrase {
        match feature {
            Feature::Backtest => control.disclose_sending(Work::Backtest, phrase!(
                "在你要求时，让一个模型检验判断画像是否有用，或改写失误的原因。\n- 发送什么：判断画像，和留出的那些判断。",
                "When you ask, a model tests whether the judgment portrait helps, or rewords the reasons for misses.\n- What is sent: the portrait, and the judgments that were held out."
            )),
            _ => phrase!(
            "判断层记下你的判断和后来的结果，看你在哪里靠谱。\n\
             - 保存什么：你做出预测、说出偏好或不满的那句原话（待你确认），结果和原因，以及你写的身份。含密钥的不存。\n\
             - 去向：以明文存在本机。到期的判断会随提问交给模型，让它问你一次，每天至多一条；模型也能用工具读写。\n\
             - 说一句「这个别记」，立刻抹去。",
            "The judgment layer keeps your judgments with their outcomes, to show where you tend to be right.\n\
             - What: the very sentence in which you predict something or state a preference or an objection (for you to confirm), outcomes and their reasons, and the identity that you write. Nothing with a secret.\n\
             - Where: in plain text on this machine. A due judgment goes with a prompt so that the model asks you once, at most one a day. A model can also read and add them with a tool.\n\
             - Say “don't record that”, and it is erased at once."
        ),
        }
    }

    fn operations(&self) -> &'static [Listed] {
        ops::OPERATIONS
    }

    fn tool(&self) -> Tool {
        layer::tool::<tool::Arguments>("judgment", tool::ABOUT, false)
    }

    fn call(&self, call: &ToolCall<'_>) -> Result<ToolReply> {
        tool::run(call, call.arguments()?).map(ToolReply::plain)
    }

    fn erase(&self, transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize {
        erase::selected(transaction, selector)
    }

    fn empty(&self, transaction: &mut Transaction<'_>) {
        erase::everything(transaction);
    }

    fn capture(
        &self,
        transaction: &mut Transaction<'_>,
        permit: Permit<'_>,
        setting: Setting<'_>,
    ) -> Result<Vec<Phrase>> {
        // Judgments and wishes are the user's own.
        setting.partner.is_none().then(|| wishes::capture(transaction, permit)).transpose()?;
        Ok(Vec::new())
    }

    fn receipt(&self, profile: &Profile, id: &str) -> Option<Phrase> {
        let short = crate::ids::short(id);
        let Some(case) = profile.judgments().cases.get(id) else {
            let text = layer::receipts::glimpse(&profile.style().rules.get(id)?.statement);
            return Some(phrase!(
                "语织：「{text}」成了一条待确认的规则（{short}）",
                "Liltloom made “{text}” a rule for you to review ({short})"
            ));
        };
        // A host may show this to its model too, from which a judgment's words may be held out.
        Some(match case.outcomes.is_empty() {
            true => phrase!(
                "语织：已记下你的这个判断（{short}）",
                "Liltloom recorded that judgment of yours ({short})"
            ),
            false => phrase!(
                "语织：已记下判断 {short} 的结果",
                "Liltloom recorded the outcome of judgment {short}"
            ),
        })
    }

    fn reads_histories(&self) -> bool {
        true
    }

    fn keeps_preference(&self, prose: &str) -> bool {
        signals(prose).iter().any(|it| !matches!(it, Signal::Judgment(_)))
    }

    fn reminder(&self, profile: &Profile, prompt: Prompt<'_>) -> Option<(u8, Contribution)> {
        question::due(profile, prompt)
    }

    fn upkeep(&self, transaction: &mut Transaction<'_>, _: bool) {
        persona::refresh(transaction);
    }

    fn veil<'a>(&self, profile: &Profile, text: Cow<'a, str>) -> Cow<'a, str> {
        if profile.control().is_on(Feature::Judgment) {
            profile.judgments().veiled(text)
        } else {
            text
        }
    }
}
