//! What the style journal holds. These bodies are frozen. The subject is a rule's or an
//! exemplar's id, or `self`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::format_1::{OldRule, OldSurvey};
use crate::engine::{Cause, Millis, Provenance};
use crate::evidence::Slice;
use crate::{Category, Register, SourceClass, SourceKind, Status, Writing};

events! {
    StyleEvent of super::Style {
        /// Carries the profile's revision, which a compaction doesn't raise.
        (1, 1) "compacted" Compacted(u64),
        (2, 1) "cleared" Cleared(()),
        (3, 1) "replaced-by-import" ReplacedByImport(()),
        (4, 2) "surveyed" Surveyed(Survey),
        (9, 2) "rule-proposed" RuleProposed(StoredRule),
        (10, 2) "rule-inferred" RuleInferred(StoredRule),
        (11, 2) "rule-added" RuleAdded(StoredRule),
        (12, 2) "rule-edited" RuleEdited(StoredRule),
        (13, 2) "rule-imported" RuleImported(StoredRule),
        (14, 1) "rule-locked" RuleLocked(()),
        (15, 1) "rule-unlocked" RuleUnlocked(()),
        (16, 1) "rule-status-set" RuleStatusSet(Status),
        /// Carries the rule's last revision, from which a return would go on.
        (17, 1) "rule-retired" RuleRetired(u64),
        (18, 1) "rule-deleted" RuleDeleted(Option<StoredDismissal>),
        (19, 1) "rule-restored" RuleRestored(()),

        (20, 1) "exemplar-kept" ExemplarKept(StoredExemplar),
        (21, 1) "exemplar-locked" ExemplarLocked(()),
        (22, 1) "exemplar-expiry-set" ExemplarExpirySet(Millis),
        (23, 1) "exemplar-erased" ExemplarErased(Cause),

        /// The messages that a rule or an excerpt came from.
        (24, 1) "sourced" Sourced(Vec<Provenance>),
(30, 1) "self-written" SelfWritten(StoredDescription),
        /// Erases the text that the next event replaces, or that the user deleted.
        (31, 1) "self-erased" SelfErased(()),
    } erasing StyleEvent::RuleDeleted(_) | StyleEvent::ExemplarErased(_) | StyleEvent::SelfErased(()),
    earlier {
        (4, 1) "surveyed" Surveyed(OldSurvey),
        (9, 1) "rule-proposed" RuleProposed(OldRule),
        (10, 1) "rule-inferred" RuleInferred(OldRule),
        (11, 1) "rule-added" RuleAdded(OldRule),
        (12, 1) "rule-edited" RuleEdited(OldRule),
        (13, 1) "rule-imported" RuleImported(OldRule),
    }
}

/// What a packet must know of the evidence, so that compiling never loads it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Survey {
    /// The language written most.
    pub(crate) writing: Option<Writing>,
    pub(crate) established: BTreeSet<Slice>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredRule {
    pub(crate) revision: u64,
    pub(crate) workspace: Option<String>,
    pub(crate) register: Register,
    pub(crate) key: String,
    pub(crate) category: Category,
    pub(crate) statement: String,
    pub(crate) source: SourceClass,
    pub(crate) confidence: f64,
    pub(crate) evidence: u64,
    pub(crate) status: Status,
    pub(crate) locked: bool,
    pub(crate) first_seen: Millis,
    pub(crate) last_seen: Millis,
    /// The user has changed it in this store, at some time.
    pub(crate) touched: bool,
    /// `None` for the user's own rules, and for those from a version 1 export.
    pub(crate) basis: Option<Basis>,
    /// For a learned habit, the kinds of text where it holds; the fields above repeat the first.
    /// A rule with none applies by its `register`.
    pub(crate) variants: Vec<Variant>,
}

/// How a habit reads in one kind of text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Variant {
    /// `None` for the part that carries over to kinds of text with little evidence of their own.
    pub(crate) register: Option<Register>,
    pub(crate) category: Category,
    pub(crate) statement: String,
    pub(crate) source: SourceClass,
    pub(crate) confidence: f64,
    pub(crate) evidence: u64,
    pub(crate) basis: Option<Basis>,
}

/// What a learned rule asserts about the counts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Basis {
    pub(crate) salience: f64,
    /// Counter ids, each with its rate per million.
    pub(crate) claims: Vec<(u32, u32)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredDismissal {
    pub(crate) workspace: Option<String>,
    pub(crate) register: Register,
    pub(crate) key: String,
    pub(crate) deleted: Millis,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredExemplar {
    pub(crate) revision: u64,
    pub(crate) workspace: Option<String>,
    pub(crate) register: Register,
    pub(crate) text: String,
    pub(crate) kind: SourceKind,
    pub(crate) fingerprint: String,
    pub(crate) certainty: f64,
    pub(crate) redactions: u32,
    pub(crate) quality: f64,
    pub(crate) status: Status,
    pub(crate) locked: bool,
    pub(crate) consent: u32,
    pub(crate) created: Millis,
    pub(crate) expires: Option<Millis>,
    /// The source that it was learned from, unless it was imported.
    pub(crate) source: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredDescription {
    pub(crate) revision: u64,
    pub(crate) text: String,
    pub(crate) created: Millis,
    pub(crate) updated: Millis,
}
