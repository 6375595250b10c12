//! The style layer's projection.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    StoredDescription, StoredDismissal, StoredExemplar, StoredRule, StyleEvent, Survey, retain,
};
use crate::engine::{Cause, History, Millis, Profile, Provenance, Stamp, State};
use crate::{Register, Writing};

/// Each map is by id.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Style {
    /// The sequence number of the last change.
    pub(crate) revision: u64,
    pub(crate) survey: Survey,
    /// Boxed, so that a large map is quick to build.
    #[serde(deserialize_with = "crate::engine::codec::sorted_map")]
    pub(crate) rules: BTreeMap<String, Box<StoredRule>>,
    /// The last revision of each rule that has retired.
    pub(crate) retired: BTreeMap<String, u64>,
    pub(crate) dismissals: BTreeMap<String, StoredDismissal>,
    pub(crate) exemplars: BTreeMap<String, StoredExemplar>,
    /// The record that kept each exemplar. Other layers name it by this, since an imported id may
    /// be a hash of the text.
    pub(crate) exemplar_serials: BTreeMap<String, u64>,
    /// Of the excerpts and the stated rules.
    pub(crate) provenance: BTreeMap<String, Vec<Provenance>>,
    pub(crate) has_kept_exemplars: bool,
    /// The rules and excerpts that were deleted, so that no merge restores them.
    pub(crate) erased: std::collections::BTreeSet<String>,
    /// When the self description was deleted, if it was not written again.
    pub(crate) self_erased: Option<Millis>,
    pub(crate) description: Option<StoredDescription>,
}

impl Profile {
    pub(crate) fn style(&self) -> &Style {
        self.state()
    }
}

impl Style {
    /// The language written most, or with no evidence that of the user's own rules.
    pub(crate) fn known_writing(&self) -> Option<Writing> {
        self.survey
            .writing
            .or_else(|| self.survey.established.first().map(|it| it.writing))
            .or_else(|| self.rules.values().find_map(|rule| Writing::of(&rule.statement)))
    }

    pub(crate) fn rule(&self, id: &str) -> Option<&StoredRule> {
        self.rules.get(id).map(Box::as_ref)
    }

    /// With their ids, in that order.
    pub(crate) fn all_rules(&self) -> impl Iterator<Item = (&String, &StoredRule)> + Clone {
        self.rules.iter().map(|(id, rule)| (id, rule.as_ref()))
    }

    pub(crate) fn main_writing(&self) -> Writing {
        self.known_writing().unwrap_or(Writing::Zh)
    }

    pub(crate) fn describes(&self, writing: Writing) -> bool {
        self.rules.values().any(|rule| rule.writing() == Some(writing))
    }

    /// Whether a kind of text has enough evidence, in this folder or everywhere, to borrow none.
    pub(crate) fn is_established(
        &self,
        register: Register,
        writing: Writing,
        place: Option<&str>,
    ) -> bool {
        self.voice_knows(place, Register::Default, writing)
            || self.survey.established.iter().any(|slice| {
                (slice.register, slice.writing) == (register, writing)
                    && crate::workspace::covers(slice.workspace.as_deref(), place)
            })
    }

    /// Whether a kind of text is in traditional characters, or with none, what carries over.
    pub(crate) fn is_traditional(&self, register: Option<Register>) -> bool {
        let rule = self.rule(&super::infer::learned_id(
            None,
            Register::Default,
            liltloom_voice::TRADITIONAL,
        ));
        rule.is_some_and(|rule| rule.variant(register).is_some())
    }

    /// An expired one is hidden at once, and erased by the next write.
    pub(crate) fn live_exemplars(
        &self,
        now: Millis,
    ) -> impl Iterator<Item = (&String, &StoredExemplar)> + Clone {
        self.exemplars.iter().filter(move |(_, exemplar)| !exemplar.has_expired(now))
    }

    fn change_rule(&mut self, stamp: Stamp<'_>, change: impl FnOnce(&mut StoredRule)) {
        if let Some(rule) = self.rules.get_mut(stamp.subject) {
            change(rule);
            rule.revision = rule.revision.saturating_add(1);
            rule.last_seen = rule.last_seen.max(stamp.time);
            rule.touched |= stamp.by_user;
        }
    }

    fn set_expiry(&mut self, id: &str, expires: Option<Millis>) {
        if let Some(exemplar) = self.exemplars.get_mut(id) {
            (exemplar.locked, exemplar.expires) = (expires.is_none(), expires);
            exemplar.revision = exemplar.revision.saturating_add(1);
        }
    }
}

impl State for Style {
    const NAME: &'static str = "style";
    const FOLD_AFTER_BYTES: u64 = 256 << 10;
    /// After the evidence, so that an interrupted commit leaves no rule ahead of it.
    const COMMIT_ORDER: u8 = 1;
    type Event = StyleEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: StyleEvent) {
        let id = stamp.subject;
        self.revision = stamp.seq;
        if crate::engine::Event::erases(&event) {
            self.provenance.remove(id);
        }
        match event {
            // A longer id is a hash of the text.
            StyleEvent::RuleDeleted(None)
            | StyleEvent::ExemplarErased(Cause::Deleted | Cause::Unlearned)
                if id.len() <= 64 && !id.starts_with("erased-") =>
            {
                self.erased.extend(
                    (id.len() <= 16 || matches!(event, StyleEvent::RuleDeleted(_)))
                        .then(|| id.to_owned()),
                );
            }
            StyleEvent::SelfErased(()) => self.self_erased = Some(stamp.time),
            StyleEvent::SelfWritten(_) => self.self_erased = None,
            _ => drop(self.erased.remove(id)),
        }
        match event {
            StyleEvent::Compacted(revision) => self.revision = revision,
            StyleEvent::Cleared(()) | StyleEvent::ReplacedByImport(()) => {}
            StyleEvent::Surveyed(survey) => self.survey = survey,
            StyleEvent::RuleProposed(rule)
            | StyleEvent::RuleInferred(rule)
            | StyleEvent::RuleAdded(rule)
            | StyleEvent::RuleEdited(rule)
            | StyleEvent::RuleImported(rule) => {
                self.retired.remove(id);
                self.dismissals.remove(id);
                self.rules.insert(id.to_owned(), Box::new(rule));
            }
            StyleEvent::RuleLocked(()) => self.change_rule(stamp, |rule| rule.locked = true),
            StyleEvent::RuleUnlocked(()) => self.change_rule(stamp, |rule| rule.locked = false),
            StyleEvent::RuleStatusSet(status) => {
                self.change_rule(stamp, |rule| rule.status = status)
            }
            StyleEvent::RuleRetired(revision) => {
                self.rules.remove(id);
                self.retired.insert(id.to_owned(), revision);
            }
            StyleEvent::RuleDeleted(dismissal) => {
                self.rules.remove(id);
                self.retired.remove(id);
                self.dismissals.extend(dismissal.map(|dismissal| (id.to_owned(), dismissal)));
            }
            StyleEvent::RuleRestored(()) => drop(self.dismissals.remove(id)),
            StyleEvent::ExemplarKept(exemplar) => {
                self.has_kept_exemplars = true;
                self.exemplar_serials.insert(id.to_owned(), stamp.seq);
                self.exemplars.insert(id.to_owned(), exemplar);
            }
            StyleEvent::ExemplarLocked(()) => self.set_expiry(id, None),
            StyleEvent::ExemplarExpirySet(expires) => self.set_expiry(id, Some(expires)),
            StyleEvent::ExemplarErased(_) => {
                self.has_kept_exemplars = true;
                self.exemplar_serials.remove(id);
                self.exemplars.remove(id);
            }
            StyleEvent::Sourced(provenance) => {
                drop(self.provenance.insert(id.to_owned(), provenance))
            }
            StyleEvent::SelfWritten(description) => self.description = Some(description),
            StyleEvent::SelfErased(()) => self.description = None,
        }
    }

    fn retain(self, history: &mut History<Self>, now: Millis) -> Vec<(String, StyleEvent)> {
        retain::erase(history);
        retain::fold(history, now);
        vec![(String::new(), StyleEvent::Compacted(self.revision))]
    }

    fn describe(event: &StyleEvent, with_text: bool) -> Value {
        use StyleEvent::*;
        let prose = |text: &str, is_shown: bool| match is_shown {
            true => json!({ "text": text }),
            false => json!({ "characters": text.chars().count() }),
        };
        match event {
            RuleProposed(rule) | RuleInferred(rule) | RuleAdded(rule) | RuleEdited(rule)
            | RuleImported(rule) => {
                let is_our_wording = rule.basis.as_ref().is_some_and(|it| !it.claims.is_empty());
                let mut detail = prose(&rule.statement, with_text || is_our_wording);
                detail["revision"] = rule.revision.into();
                detail["register"] = json!(rule.register);
                detail
            }
            RuleStatusSet(status) => json!({ "status": status }),
            RuleDeleted(Some(dismissal)) => json!({ "habit": dismissal.key }),
            ExemplarKept(exemplar) => prose(&exemplar.text, with_text),
            ExemplarExpirySet(expires) => json!({ "expiresAt": crate::engine::time(*expires) }),
            ExemplarErased(cause) => json!({ "cause": format!("{cause:?}").to_lowercase() }),
            SelfWritten(description) => prose(&description.text, with_text),
            Surveyed(survey) => json!({ "writing": survey.writing }),
            _ => json!({}),
        }
    }

    fn restarts_at(event: &StyleEvent) -> bool {
        matches!(event, StyleEvent::Cleared(()) | StyleEvent::ReplacedByImport(()))
    }
}
