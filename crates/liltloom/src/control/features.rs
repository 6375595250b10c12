//! The opt-in layers and the uses of the route: what is on, and what each needs.

use super::{Choices, Control, ControlEvent};
use crate::engine::{Actor, Transaction};
use crate::error::{Error, Result};
use crate::locale::Phrase;
use crate::{Feature, Route, Switch, Work, ids};

/// Raised whenever a feature would keep or send more than its disclosure said.
pub(crate) const CONSENT_VERSION: u32 = 1;

impl Feature {
    pub(crate) const LAYERS: [Self; 4] =
        [Self::Memory, Self::Judgment, Self::Context, Self::Companion];

    /// The layer that must be on for it to work.
    pub(crate) fn layer(self) -> Option<Self> {
        match self {
            Self::Tags | Self::Extraction | Self::Relevance | Self::Embedding => Some(Self::Memory),
            Self::Backtest => Some(Self::Judgment),
            _ => None,
        }
    }

    pub(crate) fn uses_route(self) -> bool {
        self != Self::Tags && !Self::LAYERS.contains(&self)
    }

    fn command(self) -> String {
        let layer = self.layer().map(|layer| format!("{layer} allow {self}"));
        format!("liltloom {}", layer.unwrap_or_else(|| format!("{self} on")))
    }
}

impl Control {
    pub(crate) fn is_on(&self, feature: Feature) -> bool {
        self.features.contains_key(&feature) && feature.layer().is_none_or(|it| self.is_on(it))
    }

    pub(crate) fn has_a_layer(&self) -> bool {
        Feature::LAYERS.into_iter().any(|layer| self.is_on(layer))
    }

    /// Whether each prompt is noted in its conversation as it is sent.
    pub(crate) fn follows_turns(&self) -> bool {
        self.has_a_layer() || self.is_on(Feature::Analysis)
    }

    /// Whether a message's own words may be stored or sent.
    pub(crate) fn keeps_words(&self) -> bool {
        self.follows_turns() || self.choices.deep
    }

    pub(crate) fn check_on(&self, feature: Feature) -> Result<()> {
        feature.layer().map(|layer| self.check_on(layer)).transpose()?;
        if self.is_on(feature) {
            return Ok(());
        }
        let command = feature.command();
        Err(refusal!(FeatureDisabled, "{feature} 没有开启", "{feature} is off";
            "用户可以运行 `{command}`，读完说明后开启", "The user can run `{command}` to read about it and turn it on"))
    }

    pub(crate) fn route(&self) -> Result<Route> {
        let none = || {
            refusal!(AnalysisProviderUnavailable, "还没有设置模型通道", "no model route is set";
                "运行 `liltloom route set 地址 模型`", "Run `liltloom route set URL MODEL`")
        };
        crate::json::parse(self.route.as_deref().ok_or_else(none)?)
    }

    /// The disclosure of a use of the route, given what it sends.
    pub(crate) fn disclose_sending(&self, work: Work, [zh, en]: Phrase) -> Phrase {
        let route = self.route().map(|it| it.to_string()).unwrap_or_default();
        let calls = self.quota(work).calls;
        phrase!(
            "{zh}\n- 去向：{route}，不会改用别的模型。含密钥的消息、私密的对话不发送。\n- 用量：每天至多 {calls} 次调用，失败的也算；费用由该服务收取。",
            "{en}\n- Where: {route}, and never another model. No message with a secret is sent, nor a private conversation.\n- Cost: at most {calls} calls a day, failed ones included, billed by that service."
        )
    }
}

pub(crate) fn needs_consent(feature: Feature) -> Error {
    let command = feature.command();
    refusal!(ConsentRequired, "开启 {feature} 前，用户须阅读说明（feature/disclosure）并同意第 {CONSENT_VERSION} 版", "before {feature} is on, the user must read feature/disclosure and agree to version {CONSENT_VERSION}";
        "运行 `{command}`", "Run `{command}`")
}

pub(crate) fn switch(transaction: &mut Transaction<'_>, feature: Feature, on: bool) -> Switch {
    if transaction.control().features.contains_key(&feature) == on {
        return Switch { feature, on };
    }
    if feature == Feature::Analysis {
        let (before, analysis_consent) =
            (transaction.control().choices.clone(), on.then_some(CONSENT_VERSION));
        transaction.choose(Choices { analysis: on, analysis_consent, ..before });
    } else {
        transaction.emit(Actor::User, &feature.to_string(), ControlEvent::Switched((feature, on)));
    }
    Switch { feature, on }
}

impl Transaction<'_> {
    pub(crate) fn choose(&mut self, mut choices: Choices) {
        if choices != self.control().choices {
            // Two changes in one millisecond must still be told apart.
            choices.updated = self.now.max(choices.updated + 1);
            self.emit(Actor::User, "settings", ControlEvent::SettingsChanged(choices));
        }
    }

    pub(crate) fn ensure_key(&mut self) -> Result<()> {
        if self.control().key.is_none() {
            self.emit(Actor::Upkeep, "", ControlEvent::Keyed(ids::random_bytes()?));
        }
        Ok(())
    }

    /// Nothing is taken from these messages again.
    pub(crate) fn withhold(&mut self, mut markers: Vec<u64>) {
        markers.retain(|marker| {
            self.control().withheld.get(marker).is_none_or(|&since| since < self.now)
        });
        if !markers.is_empty() {
            self.emit(Actor::User, "", ControlEvent::Withheld(markers));
        }
    }

    pub(crate) fn set_private(&mut self, session: &str, is_private: bool) {
        if self.control().private_sessions.contains(session) != is_private {
            self.emit(Actor::User, session, ControlEvent::PrivacySet(is_private));
        }
    }
}
