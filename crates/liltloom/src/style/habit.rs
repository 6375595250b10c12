//! What a stored rule is about, and whose it is.

use liltloom_voice::legacy_habits;

use super::{StoredDismissal, StoredRule, Style};
use crate::engine::{Millis, time};
use crate::evidence::Slice;
use crate::{
    Category, Dismissal, Register, Rule, Scope, SourceClass, Status, Writing, voice_scope,
};

pub(super) const MANUAL_PREFIX: &str = "manual:";
pub(super) const STATED_PREFIX: &str = "stated:";

/// These stand for the source in the key of a guide, and of a voice's alias.
pub(crate) const GUIDE_SOURCE: &str = "guide";
pub(super) const ALIAS_SOURCE: &str = "alias";

/// The habits that a feature key stands for. One of the original's may stand for two of ours.
pub(crate) fn habits_of(key: &str) -> impl Iterator<Item = &str> {
    std::iter::once(key).chain(legacy_habits(key).iter().copied())
}

impl StoredRule {
    /// Global, in the default register, active and unlocked.
    pub(crate) fn new(key: String, statement: String, source: SourceClass, now: Millis) -> Self {
        Self {
            revision: 1,
            workspace: None,
            register: Register::Default,
            key,
            category: Category::ExplicitRule,
            statement,
            source,
            confidence: 1.0,
            evidence: 1,
            status: Status::Active,
            locked: false,
            first_seen: now,
            last_seen: now,
            touched: false,
            basis: None,
            variants: Vec::new(),
        }
    }

    /// The user wrote or stated it, so its key names no habit.
    pub(crate) fn stands_alone(&self) -> bool {
        [MANUAL_PREFIX, STATED_PREFIX].iter().any(|prefix| self.key.starts_with(prefix))
    }

    /// It was caught in something that the user said, or proposed by a model.
    pub(super) fn is_stated(&self) -> bool {
        self.key.starts_with(STATED_PREFIX)
    }

    pub(crate) fn is_guide(&self) -> bool {
        super::stated::is_from(self, GUIDE_SOURCE)
    }

    pub(crate) fn is_alias(&self) -> bool {
        super::stated::is_from(self, ALIAS_SOURCE)
    }

    /// The named voice that it belongs to.
    pub(crate) fn voice(&self) -> Option<&str> {
        voice_scope::name_in(self.workspace.as_deref())
    }

    /// `None` for a rule that holds in any language.
    pub(crate) fn writing(&self) -> Option<Writing> {
        match self.key.split_once(':')?.0 {
            "zh" => Some(Writing::Zh),
            "en" => Some(Writing::En),
            _ => None,
        }
    }

    pub(crate) fn slice(&self, writing: Writing) -> Slice {
        Slice {
            workspace: self.workspace.clone(),
            register: self.register,
            writing: self.writing().unwrap_or(writing),
        }
    }

    pub(crate) fn is_observed(&self) -> bool {
        matches!(self.source, SourceClass::StrongObservation | SourceClass::WeakObservation)
    }

    /// Whether learning may reword or retire it.
    pub(crate) fn follows_evidence(&self) -> bool {
        self.is_observed() && !self.locked && self.status == Status::Active
    }

    pub(crate) fn shown(&self, id: &str) -> Rule {
        Rule {
            id: id.to_owned(),
            revision: self.revision,
            profile_scope: Scope::of(self.workspace.as_deref()),
            feature_key: self.key.clone(),
            category: self.category,
            register: self.register,
            statement: self.statement.clone(),
            source_class: self.source,
            confidence: self.confidence,
            evidence_count: self.evidence,
            status: self.status,
            locked: self.locked,
            first_seen_at: time(self.first_seen),
            last_seen_at: time(self.last_seen),
        }
    }
}

impl StoredDismissal {
    pub(crate) fn shown(&self, id: &str) -> Dismissal {
        Dismissal {
            id: id.to_owned(),
            feature_key: self.key.clone(),
            profile_scope: Scope::of(self.workspace.as_deref()),
            register: self.register,
            deleted_at: time(self.deleted),
            subject: None,
        }
    }
}

impl Style {
    /// Those that were deleted in this scope, or for all.
    pub(crate) fn dismissed_habits(&self, scope: Option<&str>) -> impl Iterator<Item = &str> {
        let binding = self
            .dismissals
            .values()
            .filter(move |it| voice_scope::binds(it.workspace.as_deref(), scope));
        binding.flat_map(|dismissal| habits_of(&dismissal.key))
    }

    /// The habits that the user deleted, suppressed or reworded. No learned rule about one enters
    /// a packet, from any register or workspace.
    pub(crate) fn overruled_habits(&self, scope: Option<&str>) -> impl Iterator<Item = &str> {
        let overrules = |rule: &&StoredRule| match rule.status {
            Status::Suppressed => true,
            Status::Active => rule.source == SourceClass::UserExplicit,
            Status::Review => false,
        };
        self.all_rules()
            .map(|(_, rule)| rule)
            .filter(overrules)
            .filter(move |rule| voice_scope::binds(rule.workspace.as_deref(), scope))
            .flat_map(|rule| habits_of(&rule.key))
            .chain(self.dismissed_habits(scope))
    }
}
