//! Preferences that the user stated in passing, which wait in review for them to accept.

use liltloom_draft::Preference;

use super::habit::STATED_PREFIX;
use super::infer::category_of;
use super::{StoredRule, StyleEvent};
use crate::engine::{Actor, Transaction};
use crate::error::Result;
use crate::{SourceClass, Status, ids};

/// Years of history must not bury the list.
const MOST_IN_REVIEW: usize = 50;

pub(crate) fn propose(
    transaction: &mut Transaction<'_>,
    source: &str,
    preference: &Preference,
) -> Result<()> {
    let mut rules = transaction.style.rules.values();
    let waiting = rules.clone().filter(|rule| rule.status == Status::Review).count();
    if waiting >= MOST_IN_REVIEW
        || rules.any(|rule| !rule.is_observed() && rule.statement == preference.statement)
    {
        return Ok(());
    }
    let id = ids::random()?;
    let (key, statement) = (format!("{STATED_PREFIX}{source}:{id}"), preference.statement.clone());
    let rule = StoredRule {
        category: category_of(preference.category),
        confidence: 0.8,
        status: Status::Review,
        ..StoredRule::new(key, statement, SourceClass::UserExplicit, transaction.now)
    };
    transaction.emit_style(Actor::Learning, &id, StyleEvent::RuleProposed(rule));
    Ok(())
}

/// Erases what a source proposed, unless the user has acted on it.
pub(crate) fn withdraw(transaction: &mut Transaction<'_>, source: &str) {
    let prefix = format!("{STATED_PREFIX}{source}:");
    super::rules::erase_where(transaction, |rule, _| {
        rule.status == Status::Review && !rule.locked && rule.key.starts_with(&prefix)
    });
}
