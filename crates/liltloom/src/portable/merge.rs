//! Which side wins for each thing in an import. Merging a file twice equals merging it once.

use liltloom_text::secret::redact_contacts;
use liltloom_text::sentence::whole_graphemes;

use crate::control::choices::MAX_EXCERPT_CHARS;
use crate::engine::{Actor, Cause, Transaction};
use crate::error::{holds_secret, name_holds_secret};
use crate::evidence::{Aggregate, merge};
use crate::style::{StoredDescription, StoredDismissal, StoredExemplar, StoredRule, StyleEvent};
use crate::style::{description, exemplars, habits_of, rules};
use crate::{Exclusion, Imported};

pub(super) struct Merge<'a, 'b> {
    pub(super) transaction: &'a mut Transaction<'b>,
    pub(super) report: Imported,
}

impl Merge<'_, '_> {
    pub(super) fn aggregates(&mut self, aggregates: Vec<(String, Aggregate)>) {
        let before = self.transaction.evidence().messages();
        for (id, aggregate) in aggregates {
            match self.transaction.evidence().erased.contains(merge::root(&id)) {
                true => self.leave_out(Exclusion::Deleted),
                false => merge::join(self.transaction, &id, aggregate),
            }
        }
        merge::settle(self.transaction);
        self.report.messages = self.transaction.evidence().messages().saturating_sub(before);
    }

    pub(super) fn dismissals(&mut self, dismissals: Vec<(String, StoredDismissal)>) {
        for (id, dismissal) in dismissals {
            let style = self.transaction.style();
            if style.rule(&id).is_some_and(|local| {
                !local.follows_evidence() || local.first_seen > dismissal.deleted && local.touched
            }) {
                self.leave_out(Exclusion::LocalEdit);
            } else if !style.dismissals.contains_key(&id) {
                rules::dismiss(self.transaction, Actor::Import, &id, dismissal);
            }
        }
    }

    pub(super) fn rules(&mut self, rules: Vec<(String, StoredRule)>) {
        for (id, mut rule) in rules {
            let style = self.transaction.style();
            let local = style.rule(&id);
            let exclusion = match local {
                _ if name_holds_secret(&rule.key)
                    || [&rule.statement]
                        .into_iter()
                        .chain(rule.variants.iter().map(|it| &it.statement))
                        .any(|text| holds_secret(text)) =>
                {
                    Some(Exclusion::Secret)
                }
                Some(local) if says_the_same(local, &rule) => continue,
                Some(local) => is_kept_over(local, &rule).then_some(if local.touched {
                    Exclusion::LocalEdit
                } else {
                    Exclusion::Superseded
                }),
                None if style.dismissals.contains_key(&id)
                    || style.erased.contains(&id)
                        && (rule.stands_alone() || crate::style::phrases::is_phrase(&rule)) =>
                {
                    Some(Exclusion::Deleted)
                }
                None if !rule.follows_evidence() => None,
                None if style
                    .dismissed_habits(rule.workspace.as_deref())
                    .any(|it| habits_of(&rule.key).any(|key| key == it)) =>
                {
                    Some(Exclusion::Deleted)
                }
                None => style.retired.contains_key(&id).then_some(Exclusion::Superseded),
            };
            if let Some(exclusion) = exclusion {
                self.leave_out(exclusion);
                continue;
            }
            rule.revision =
                rule.revision.max(local.map_or(0, |local| local.revision.saturating_add(1)));
            self.report.preferences += 1;
            self.transaction.emit(Actor::Import, &id, StyleEvent::RuleImported(rule));
        }
    }

    pub(super) fn exemplars(&mut self, exemplars: Vec<(String, StoredExemplar)>) {
        let mut newcomers = Vec::new();
        for (id, mut exemplar) in exemplars {
            let (profile, has_secret) = (&*self.transaction, holds_secret(&exemplar.text));
            let (text, redactions) = redact_contacts(&exemplar.text);
            exemplar.text = whole_graphemes(&text, MAX_EXCERPT_CHARS as usize).to_owned();
            exemplar.redactions = exemplar.redactions.saturating_add(redactions);
            if !exemplar.locked {
                let latest = profile.control().choices.expiry_from(profile.now);
                exemplar.expires =
                    Some(exemplar.expires.map_or(latest, |expires| expires.min(latest)));
            }
            match profile.style().exemplars.get(&id) {
                _ if has_secret => self.leave_out(Exclusion::Secret),
                _ if profile.style().erased.contains(&id) => self.leave_out(Exclusion::Deleted),
                _ if profile.style().rules.contains_key(&id) => {
                    self.leave_out(Exclusion::LocalEdit)
                }
                Some(local)
                    if (&local.text, local.locked, local.status)
                        == (&exemplar.text, exemplar.locked, exemplar.status) => {}
                Some(local) if local.locked || local.revision > exemplar.revision => {
                    self.leave_out(Exclusion::LocalEdit)
                }
                _ if exemplar.has_expired(profile.now) => self.leave_out(Exclusion::Expired),
                _ => newcomers.push((id, exemplar)),
            }
        }
        let unfit = exemplars::over_quota(self.transaction, &newcomers);
        for (id, exemplar) in newcomers {
            if unfit.contains(&id) {
                self.leave_out(Exclusion::Quota);
                continue;
            }
            if self.transaction.style().exemplars.contains_key(&id) {
                self.transaction.emit(
                    Actor::Import,
                    &id,
                    StyleEvent::ExemplarErased(Cause::Replaced),
                );
            }
            self.report.exemplars += 1;
            self.transaction.emit(Actor::Import, &id, StyleEvent::ExemplarKept(exemplar));
        }
    }

    pub(super) fn description(&mut self, incoming: Option<StoredDescription>) {
        let Some(mut incoming) = incoming else { return };
        match &self.transaction.style().description {
            _ if holds_secret(&incoming.text) => self.leave_out(Exclusion::Secret),
            Some(local) if local.text == incoming.text => {}
            None if self.transaction.style().self_erased >= Some(incoming.updated) => {
                self.leave_out(Exclusion::Deleted)
            }
            Some(local)
                if (local.updated, local.revision) > (incoming.updated, incoming.revision) =>
            {
                self.leave_out(Exclusion::LocalEdit)
            }
            local => {
                incoming.revision = incoming
                    .revision
                    .max(local.as_ref().map_or(0, |local| local.revision.saturating_add(1)));
                self.report.self_description = true;
                description::replace(self.transaction, Actor::Import, Some(incoming));
            }
        }
    }

    fn leave_out(&mut self, exclusion: Exclusion) {
        *self.report.left_out.entry(exclusion).or_default() += 1;
    }
}

pub(super) fn says_the_same(a: &StoredRule, b: &StoredRule) -> bool {
    (&a.statement, a.source, a.category, a.status, a.locked, a.register, &a.workspace)
        == (&b.statement, b.source, b.category, b.status, b.locked, b.register, &b.workspace)
}

/// What the user did beats what learning did. Otherwise the newer wins.
fn is_kept_over(local: &StoredRule, incoming: &StoredRule) -> bool {
    let is_newer = (local.last_seen, local.revision) > (incoming.last_seen, incoming.revision);
    match (local.follows_evidence(), incoming.follows_evidence()) {
        _ if local.locked => true,
        (false, true) => true,
        (true, false) => local.touched && is_newer,
        _ => is_newer,
    }
}
