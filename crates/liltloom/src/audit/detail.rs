//! Each event's body as an audit shows it: never a key or a marker, and prose only on request.

use serde_json::{Value, json};

use crate::control::ControlEvent;
use crate::engine::time;
use crate::evidence::EvidenceEvent;
use crate::style::StyleEvent;

pub(super) trait Detail {
    /// An object.
    fn detail(&self, with_text: bool) -> Value;

    /// Whether all that came before it in its layer was erased.
    fn restarts(&self) -> bool;
}

impl Detail for StyleEvent {
    fn detail(&self, with_text: bool) -> Value {
        let prose = |text: &str, is_shown: bool| match is_shown {
            true => json!({ "text": text }),
            false => json!({ "characters": text.chars().count() }),
        };
        match self {
            Self::RuleProposed(rule)
            | Self::RuleInferred(rule)
            | Self::RuleAdded(rule)
            | Self::RuleEdited(rule)
            | Self::RuleImported(rule) => {
                let is_our_wording = rule.basis.as_ref().is_some_and(|it| !it.claims.is_empty());
                let mut detail = prose(&rule.statement, with_text || is_our_wording);
                detail["revision"] = rule.revision.into();
                detail["register"] = json!(rule.register);
                detail
            }
            Self::RuleStatusSet(status) => json!({ "status": status }),
            Self::RuleDeleted(Some(dismissal)) => json!({ "habit": dismissal.key }),
            Self::ExemplarKept(exemplar) => prose(&exemplar.text, with_text),
            Self::ExemplarExpirySet(expires) => json!({ "expiresAt": time(*expires) }),
            Self::ExemplarErased(cause) => json!({ "cause": format!("{cause:?}").to_lowercase() }),
            Self::SelfWritten(description) => prose(&description.text, with_text),
            Self::Surveyed(survey) => json!({ "writing": survey.writing }),
            _ => json!({}),
        }
    }

    fn restarts(&self) -> bool {
        matches!(self, Self::Cleared(()) | Self::ReplacedByImport(()))
    }
}

impl Detail for ControlEvent {
    fn detail(&self, _: bool) -> Value {
        match self {
            Self::SettingsChanged(choices) => json!({
                "learning": choices.observation,
                "mode": choices.mode,
                "tool": choices.model_tool,
                "deep": choices.deep,
                "selfUse": choices.self_use,
            }),
            Self::Activated(grant) => {
                json!({ "scope": grant.scope, "authorization": grant.authorization })
            }
            Self::Delivered(delivery) => json!({ "scope": delivery.scope }),
            _ => json!({}),
        }
    }

    fn restarts(&self) -> bool {
        matches!(self, Self::Cleared(_))
    }
}

impl Detail for EvidenceEvent {
    fn detail(&self, _: bool) -> Value {
        match self {
            Self::Aggregated(source) => {
                json!({ "source": source.name, "messages": source.messages() })
            }
            Self::Observed(observed) => {
                let messages = observed.epochs.iter().map(|(_, epoch)| epoch.messages());
                json!({ "messages": messages.fold(0, u64::saturating_add) })
            }
            _ => json!({}),
        }
    }

    fn restarts(&self) -> bool {
        false
    }
}
