//! The user's changes to rules.

use std::collections::HashSet;

use super::habit::MANUAL_PREFIX;
use super::{StoredDismissal, StoredRule, Style, StyleEvent, habits_of, infer};
use crate::engine::{Actor, Profile, Transaction};
use crate::error::{Error, Result, check_length, check_no_secret, check_revision};
use crate::requests::{AddRule, DeleteRule, EditRule, RestoreRule, SetRuleState};
use crate::{Deleted, Rule, SourceClass, Status, Store, ids, voice_scope};

pub(crate) const MAX_STATEMENT_CHARS: usize = 1000;

pub(crate) fn add(store: &Store, request: AddRule) -> Result<Rule> {
    let statement = checked_statement(&request.statement)?;

    let register = request.register.unwrap_or_default();
    store.write(|transaction| {
        let workspace = transaction
            .style()
            .new_scope(request.as_voice.as_deref(), request.workspace.as_deref())?;
        let is_same = |(_, rule): &(&String, &StoredRule)| {
            rule.source == SourceClass::UserExplicit
                && (&rule.statement, &rule.workspace, rule.register)
                    == (&statement, &workspace, register)
        };
        let same = transaction.style().all_rules().find(is_same).map(|(id, _)| id.clone());
        if let Some(id) = same {
            return change_state(transaction, &id, Some(true), Some(Status::Active));
        }
        let id = ids::random()?;
        let key = format!("{MANUAL_PREFIX}{id}");
        let rule = StoredRule {
            workspace,
            register,
            locked: true,
            touched: true,
            ..StoredRule::new(key, statement, SourceClass::UserExplicit, transaction.now)
        };
        transaction.emit(Actor::User, &id, StyleEvent::RuleAdded(rule));
        Ok(transaction.style().rules[&id].shown(&id))
    })
}

pub(crate) fn edit(store: &Store, request: EditRule) -> Result<Rule> {
    let statement = checked_statement(&request.statement)?;
    store.write(|transaction| {
        let (id, old) = transaction.style().find_rule(&request.id)?;
        check_revision(request.expected_revision, old.revision)?;
        let rule = StoredRule {
            revision: old.revision.saturating_add(1),
            status: if old.status == Status::Review { Status::Active } else { old.status },
            last_seen: transaction.now.max(old.last_seen),
            ..old.reworded(statement)
        };
        transaction.emit(Actor::User, &id, StyleEvent::RuleEdited(rule));
        retire_twins(transaction, &id);
        Ok(transaction.style().rules[&id].shown(&id))
    })
}

pub(crate) fn set_state(store: &Store, request: SetRuleState) -> Result<Rule> {
    store.write(|transaction| {
        let (id, rule) = transaction.style().find_rule(&request.id)?;
        check_revision(request.expected_revision, rule.revision)?;
        change_state(transaction, &id, request.locked, request.status)
    })
}

pub(crate) fn restore(store: &Store, request: RestoreRule) -> Result<Option<Rule>> {
    store.write(|transaction| {
        let style = transaction.style();
        let id = ids::resolve(&request.id, style.rules.keys().chain(style.dismissals.keys()))?
            .ok_or_else(not_found)?
            .clone();
        let Some(dismissal) = style.dismissals.get(&id) else {
            return change_state(transaction, &id, None, Some(Status::Active)).map(Some);
        };
        // Deleting acted on the habit, and so does this.
        let twins = style.dismissals.iter().filter(|(_, other)| {
            other.key == dismissal.key
                && voice_scope::binds(dismissal.workspace.as_deref(), other.workspace.as_deref())
        });
        for twin in twins.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            transaction.emit(Actor::User, &twin, StyleEvent::RuleRestored(()));
        }
        infer::everywhere(transaction);
        Ok(transaction.style().rule(&id).map(|rule| rule.shown(&id)))
    })
}

pub(crate) fn delete(store: &Store, request: DeleteRule) -> Result<Deleted> {
    store.write(|transaction| {
        let (id, rule) = transaction.style().find_rule(&request.id)?;
        check_revision(request.expected_revision, rule.revision)?;
        if rule.stands_alone() {
            transaction.emit(Actor::User, &id, StyleEvent::RuleDeleted(None));
        } else {
            let StoredRule { workspace, register, key, .. } = rule.clone();
            dismiss(
                transaction,
                Actor::User,
                &id,
                StoredDismissal { workspace, register, key, deleted: transaction.now },
            );
        }
        Ok(Deleted { deleted: true })
    })
}

/// Erases a learned rule with its twins, past and present, and keeps their habit out.
pub(crate) fn dismiss(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    id: &str,
    dismissal: StoredDismissal,
) {
    let habits: HashSet<&str> = habits_of(&dismissal.key).collect();
    let style = transaction.style();
    let binds = |other: &Option<String>| {
        voice_scope::binds(dismissal.workspace.as_deref(), other.as_deref())
    };
    let is_twin = |rule: &StoredRule| {
        rule.is_observed()
            && binds(&rule.workspace)
            && !rule.locked
            && habits_of(&rule.key).any(|key| habits.contains(key))
    };
    let standing = style.all_rules().filter(|(_, rule)| is_twin(rule)).map(|(id, _)| id.clone());
    let slices = transaction.evidence().slices();
    let retired = slices
        .iter()
        .filter(|slice| binds(&slice.workspace))
        .map(|slice| infer::learned_id(slice.workspace.as_deref(), slice.register, &dismissal.key))
        .filter(|id| style.retired.contains_key(id));
    let mut twins: Vec<String> = standing.chain(retired).filter(|twin| twin != id).collect();
    twins.sort();
    twins.dedup();

    transaction.emit(actor, id, StyleEvent::RuleDeleted(Some(dismissal)));
    for twin in twins {
        transaction.emit(actor, &twin, StyleEvent::RuleDeleted(None));
    }
}

/// Erases rules whose evidence has gone. They may return with new evidence.
pub(crate) fn erase_where(
    transaction: &mut Transaction<'_>,
    goes: impl Fn(&StoredRule, &Profile) -> bool,
) {
    let going = transaction.style().all_rules().filter(|(_, rule)| goes(rule, transaction));
    for id in going.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
        transaction.emit(Actor::Learning, &id, StyleEvent::RuleDeleted(None));
    }
}

fn change_state(
    transaction: &mut Transaction<'_>,
    id: &str,
    locked: Option<bool>,
    status: Option<Status>,
) -> Result<Rule> {
    let rule = &transaction.style().rules[id];
    let returns =
        rule.is_observed() && rule.status == Status::Suppressed && status == Some(Status::Active);
    let lock = locked.filter(|&locked| locked != rule.locked).map(|locked| match locked {
        true => StyleEvent::RuleLocked(()),
        false => StyleEvent::RuleUnlocked(()),
    });
    let status = status.filter(|&status| status != rule.status).map(StyleEvent::RuleStatusSet);
    for event in lock.into_iter().chain(status) {
        transaction.emit(Actor::User, id, event);
    }
    let shown = transaction.style().rules[id].shown(id);
    if shown.status == Status::Suppressed {
        retire_twins(transaction, id);
    } else if returns
        && transaction.style().survey.established.iter().any(|it| it.workspace.is_some())
    {
        infer::everywhere(transaction);
    }
    Ok(shown)
}

/// What the user does to a habit holds in every workspace, so no other rule of it may look active.
fn retire_twins(transaction: &mut Transaction<'_>, id: &str) {
    let StoredRule { key, workspace, .. } = &*transaction.style().rules[id];
    let twins = transaction
        .style()
        .all_rules()
        .filter(|(_, rule)| voice_scope::binds(workspace.as_deref(), rule.workspace.as_deref()))
        .filter(|(_, rule)| rule.key == *key && rule.follows_evidence() && rule.basis.is_some());
    for (twin, event) in
        Vec::from_iter(twins.map(|(twin, rule)| (twin.clone(), infer::retirement(rule))))
    {
        transaction.emit(Actor::Learning, &twin, event);
    }
}

fn checked_statement(statement: &str) -> Result<String> {
    let statement = statement.trim();
    check_length("statement", statement, MAX_STATEMENT_CHARS)?;
    check_no_secret(statement)?;
    Ok(statement.to_owned())
}

fn not_found() -> Error {
    refusal!(PreferenceNotFound, "没有这个编号的规则", "no rule has that id";
        "运行 `liltloom list` 查看编号", "Run `liltloom list` to see the ids")
}

impl Style {
    /// By its id, or a unique prefix of it.
    pub(crate) fn find_rule(&self, wanted: &str) -> Result<(String, &StoredRule)> {
        let id = ids::resolve(wanted, self.rules.keys())?.ok_or_else(not_found)?;
        Ok((id.clone(), &self.rules[id]))
    }
}
