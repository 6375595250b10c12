//! The bodies of journal format 1, which kept a rule for each register of a habit.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::{Basis, StoredRule, Survey};
use crate::engine::Millis;
use crate::evidence::Slice;
use crate::{Category, Register, SourceClass, Status, Writing};

#[derive(Deserialize)]
pub(super) struct OldSurvey(Option<Writing>, BTreeSet<Slice>);

#[derive(Deserialize)]
pub(super) struct OldRule {
    revision: u64,
    workspace: Option<String>,
    register: Register,
    key: String,
    category: Category,
    statement: String,
    source: SourceClass,
    confidence: f64,
    evidence: u64,
    status: Status,
    locked: bool,
    first_seen: Millis,
    last_seen: Millis,
    touched: bool,
    basis: Option<Basis>,
}

impl From<OldSurvey> for Survey {
    fn from(OldSurvey(writing, established): OldSurvey) -> Self {
        Self { writing, established }
    }
}

impl From<OldRule> for StoredRule {
    fn from(old: OldRule) -> Self {
        Self {
            revision: old.revision,
            workspace: old.workspace,
            register: old.register,
            category: old.category,
            confidence: old.confidence,
            evidence: old.evidence,
            status: old.status,
            locked: old.locked,
            last_seen: old.last_seen,
            touched: old.touched,
            basis: old.basis,
            ..Self::new(old.key, old.statement, old.source, old.first_seen)
        }
    }
}
