//! Listing and searching rules.

use liltloom_text::script::simplified;

use super::infer::learned_id;
use super::{Applied, StoredRule};
use crate::error::{Result, check_length, check_range};
use crate::requests::{ListDeletedRules, ListRows, ListRules};
use crate::{Dismissal, Register, Rule, RuleQuery, RuleRow, Store, workspace};

pub(crate) fn list(store: &Store, request: ListRules) -> Result<Vec<Rule>> {
    find(store, request.query, true, shown)
}

pub(crate) fn rows(store: &Store, request: ListRows) -> Result<Vec<RuleRow>> {
    let is_placed = request
        .query
        .as_ref()
        .is_some_and(|query| query.workspace.is_some() || query.as_voice.is_some());
    find(store, request.query, is_placed || request.all == Some(true), |it, register| {
        let rule = shown(it, register);
        let mut wordings = it.rule.wordings();
        wordings.sort_by_key(|wording| wording.statement != rule.statement);
        RuleRow {
            rule,
            wordings,
            is_alias: it.rule.is_alias(),
            is_guide: it.rule.is_guide(),
            voice: it.rule.voice().map(str::to_owned),
        }
    })
}

/// As it reads in the register that was asked for.
fn shown(Applied { id, rule, .. }: Applied<'_>, register: Option<Register>) -> Rule {
    match register.and_then(|register| Some((register, rule.variant(Some(register))?))) {
        Some((register, variant)) => Rule { register, ..rule.reading_as(variant).shown(id) },
        None => rule.shown(id),
    }
}

/// A twin is a workspace's learned rule of a habit that the user has everywhere too.
fn find<T>(
    store: &Store,
    query: Option<RuleQuery>,
    with_twins: bool,
    show: impl Fn(Applied<'_>, Option<Register>) -> T,
) -> Result<Vec<T>> {
    let query = query.unwrap_or_else(RuleQuery::new);
    query.text.as_deref().map(|text| check_length("text", text, 2000)).transpose()?;
    query.limit.map(|limit| check_range("limit", limit, 1..=1000)).transpose()?;
    let place = workspace::checked(query.workspace.as_deref())?;
    let words = query.text.as_deref().map(folded).unwrap_or_default();
    let fits = |it: &Applied<'_>| {
        let rule = it.rule;
        let holds_in =
            |register| register == rule.register || rule.variant(Some(register)).is_some();
        query.category.is_none_or(|category| category == it.category())
            && query.register.is_none_or(holds_in)
            && query.status.is_none_or(|status| status == rule.status)
            && query.locked.is_none_or(|locked| locked == rule.locked)
            && (place.is_none() || workspace::covers(rule.workspace.as_deref(), place.as_deref()))
            && (words.is_empty() || holds_all(rule, &words))
    };
    store.read(|profile| {
        let is_twin = |Applied { rule, .. }: &Applied<'_>| {
            let global = || learned_id(None, Register::Default, &rule.key);
            rule.workspace.is_some()
                && rule.voice().is_none()
                && rule.follows_evidence()
                && profile.style().rules.contains_key(&global())
        };
        let voice = profile.scope(query.as_voice.as_deref(), None)?;
        let all = profile
            .style()
            .all_rules()
            .filter(|it| voice.is_none() || it.1.workspace == voice)
            .map(|(id, rule)| {
                Applied::new(id, rule, query.register.and_then(|it| rule.variant(Some(it))))
            });
        let mut rules = Vec::from_iter(all.filter(|it| fits(it) && (with_twins || !is_twin(it))));
        rules.sort_by(|&a, &b| Applied::by_weight(a, b));
        let rules = rules.into_iter().skip(query.offset.unwrap_or(0));
        let rules = rules.take(query.limit.map_or(usize::MAX, |limit| limit as usize));
        Ok(rules.map(|it| show(it, query.register)).collect())
    })
}

pub(crate) fn list_deleted(store: &Store, _: ListDeletedRules) -> Result<Vec<Dismissal>> {
    store.read(|profile| {
        let shown = profile.style().dismissals.iter().map(|(id, dismissal)| {
            let subject = liltloom_voice::subject_of(&dismissal.key).unwrap_or(phrase!(
                "一个口头禅或改稿的习惯",
                "A catchphrase, or a habit from your edits"
            ));
            Dismissal { subject: Some(store.locale().pick(subject)), ..dismissal.shown(id) }
        });
        Ok(shown.collect())
    })
}

/// By substring, so that a two-character Chinese word is found.
fn holds_all(rule: &StoredRule, words: &str) -> bool {
    let wordings = rule.variants.iter().skip(1).map(|variant| variant.statement.as_str());
    let statement = folded(&wordings.fold(rule.statement.clone(), |all, next| all + "\n" + next));
    words
        .split_whitespace()
        .all(|word| statement.contains(word) || (rule.is_observed() && rule.key.contains(word)))
}

fn folded(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).map(simplified).collect()
}
