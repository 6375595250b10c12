//! Preferences that the user stated in passing, which wait in review for them to accept.

use liltloom_draft::Preference;

use super::habit::STATED_PREFIX;
use super::infer::category_of;
use super::{StoredRule, StyleEvent};
use crate::engine::{Actor, Provenance, Transaction};
use crate::error::Result;
use crate::{SourceClass, Status, ids};

/// Years of history must not bury the list.
const MOST_IN_REVIEW: usize = 50;

pub(crate) fn propose(
    transaction: &mut Transaction<'_>,
    source: &str,
    preference: &Preference,
    provenance: Provenance,
) -> Result<()> {
    let rule = StoredRule {
        category: category_of(preference.category),
        confidence: 0.8,
        ..StoredRule::new(
            String::new(),
            preference.statement.clone(),
            SourceClass::UserExplicit,
            transaction.now,
        )
    };
    put_in_review(transaction, Actor::Learning, source, rule, Some(provenance)).map(drop)
}

/// Gives the new rule's id, unless it says what another does or too many are waiting.
pub(crate) fn put_in_review(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    source: &str,
    rule: StoredRule,
    provenance: Option<Provenance>,
) -> Result<Option<String>> {
    let mut rules = transaction.style().rules.values();
    let waiting = rules.clone().filter(|rule| rule.status == Status::Review).count();
    if waiting >= MOST_IN_REVIEW
        || rules.any(|other| {
            other.basis.is_none()
                && other.statement == rule.statement
                && other.workspace == rule.workspace
        })
    {
        return Ok(None);
    }
    let id = ids::random()?;
    let rule =
        StoredRule { key: format!("{STATED_PREFIX}{source}:{id}"), status: Status::Review, ..rule };
    transaction.emit(actor, &id, StyleEvent::RuleProposed(rule));
    provenance
        .into_iter()
        .for_each(|it| transaction.emit(actor, &id, StyleEvent::Sourced(vec![it])));
    Ok(Some(id))
}

/// Erases what a source proposed, unless the user has acted on it.
pub(crate) fn withdraw(transaction: &mut Transaction<'_>, source: &str) {
    super::rules::erase_where(transaction, |rule, _| {
        rule.status == Status::Review && !rule.locked && is_from(rule, source)
    });
}

pub(crate) fn is_from(rule: &StoredRule, source: &str) -> bool {
    rule.key
        .strip_prefix(STATED_PREFIX)
        .and_then(|rest| rest.split_once(':'))
        .is_some_and(|it| it.0 == source)
}
