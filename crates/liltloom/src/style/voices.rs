//! Named voices, such as 老板 or 公众号: finding, listing and erasing them.
//!
//! A voice exists for as long as anything belongs to it. Its aliases are kept as rules of its scope,
//! so that they are exported, synced and deleted as rules are.

use std::collections::BTreeSet;

use itertools::Itertools;
use liltloom_text::intent::recipient;

use super::habit::{ALIAS_SOURCE, STATED_PREFIX};
use super::{StoredRule, Style, StyleEvent, exemplars, infer, rules, sources};
use crate::engine::{Actor, Cause, Profile};
use crate::error::Result;
use crate::requests::{AliasNamedVoice, DeleteNamedVoice, ListNamedVoices};
use crate::{
    Deleted, NamedVoice, Register, SourceClass, Status, Store, Writing, ids, voice_scope, workspace,
};

impl Style {
    /// Each name and alias, with the name that it stands for.
    fn voice_names(&self) -> BTreeSet<(&str, &str)> {
        let scopes = self.rules.values().map(|it| &it.workspace);
        let scopes = scopes.chain(self.exemplars.values().map(|it| &it.workspace));
        let scopes = scopes.chain(self.survey.established.iter().map(|it| &it.workspace));
        let names = scopes.filter_map(|it| voice_scope::name_in(it.as_deref()));
        let aliases = self.rules.values().filter(|it| it.is_alias() && it.status == Status::Active);
        let aliases = aliases.filter_map(|it| Some((it.statement.as_str(), it.voice()?)));
        names.map(|name| (name, name)).chain(aliases).collect()
    }

    /// The voice that a prompt wants a text for.
    pub(crate) fn voice_asked_for(&self, prompt: &str) -> Option<&str> {
        let names = self.voice_names();
        let spellings = Vec::from_iter(names.iter().map(|it| it.0));
        let said = (!names.is_empty()).then(|| recipient(prompt, &spellings))??;
        names.iter().find(|it| it.0 == said).map(|it| it.1)
    }

    /// The name that is meant by a name or an alias. It need not exist yet.
    pub(crate) fn voice_named(&self, given: &str) -> Result<String> {
        let given = voice_scope::checked_name(given)?;
        let known = self.voice_names().into_iter().find(|it| it.0 == given);
        Ok(known.map(|it| it.1.to_owned()).unwrap_or(given))
    }

    /// Whether a voice has enough writing of its own to borrow no habit.
    pub(crate) fn voice_knows(
        &self,
        scope: Option<&str>,
        register: Register,
        writing: Writing,
    ) -> bool {
        let is_it = |it: &crate::evidence::Slice| {
            (it.workspace.as_deref(), it.register, it.writing) == (scope, register, writing)
        };
        voice_scope::only(scope).is_some() && self.survey.established.iter().any(is_it)
    }

    /// Where something new belongs. A voice comes before a folder, and this may create it.
    pub(crate) fn new_scope(
        &self,
        voice: Option<&str>,
        folder: Option<&str>,
    ) -> Result<Option<String>> {
        match voice {
            Some(voice) => Ok(Some(voice_scope::of(&self.voice_named(voice)?))),
            None => workspace::checked(folder),
        }
    }
}

impl Profile {
    /// The same for reading: a voice must exist.
    pub(crate) fn scope(
        &self,
        voice: Option<&str>,
        folder: Option<&str>,
    ) -> Result<Option<String>> {
        let scope = self.style().new_scope(voice, folder)?;
        let Some(name) = voice.and(voice_scope::name_in(scope.as_deref())) else {
            return Ok(scope);
        };
        if self.style().voice_names().iter().any(|it| it.1 == name) || names(self).contains(name) {
            return Ok(scope);
        }
        let known = names(self).iter().join(", ");
        let known = if known.is_empty() { "-" } else { &known };
        Err(
            refusal!(NotFound, "没有叫 {name} 的声音（现有：{known}）", "no voice is named {name} (there are: {known})";
            "用 `liltloom learn --as {name} 文件` 建立", "Make it with `liltloom learn --as {name} FILES`"),
        )
    }
}

fn names(profile: &Profile) -> BTreeSet<&str> {
    let counted = profile.evidence().cells().map(|(cell, _)| cell.workspace.as_deref());
    let counted = counted.filter_map(voice_scope::name_in);
    profile.style().voice_names().into_iter().map(|it| it.1).chain(counted).collect()
}

fn shown(profile: &Profile, name: &str) -> NamedVoice {
    let (style, scope) = (profile.style(), Some(voice_scope::of(name)));
    let (aliases, rules): (Vec<_>, Vec<_>) =
        style.rules.values().filter(|it| it.workspace == scope).partition(|it| it.is_alias());
    let cells = profile.evidence().cells().filter(|(cell, _)| cell.workspace == scope);
    NamedVoice {
        name: name.to_owned(),
        aliases: aliases.iter().map(|it| it.statement.clone()).sorted().collect(),
        messages: cells.flat_map(|it| it.1).map(|it| it.messages()).fold(0, u64::saturating_add),
        rules: rules.len(),
        exemplars: style.live_exemplars(profile.now).filter(|it| it.1.workspace == scope).count(),
    }
}

pub(crate) fn list(store: &Store, _: ListNamedVoices) -> Result<Vec<NamedVoice>> {
    store.read(|profile| Ok(names(profile).iter().map(|name| shown(profile, name)).collect()))
}

pub(crate) fn alias(store: &Store, request: AliasNamedVoice) -> Result<NamedVoice> {
    let alias = voice_scope::checked_name(&request.alias)?;
    store.write(|transaction| {
        let scope = transaction.scope(Some(&request.name), None)?;
        let name = transaction.style().voice_named(&request.name)?;
        let meant = transaction.style().voice_named(&alias)?;
        if meant != name && names(transaction).contains(meant.as_str()) {
            return Err(refusal!(
                InvalidRequest,
                "{alias} 已经指声音 {meant}",
                "{alias} already means the voice {meant}"
            ));
        } else if meant != name {
            let id = ids::random()?;
            let key = format!("{STATED_PREFIX}{ALIAS_SOURCE}:{id}");
            let rule = StoredRule::new(key, alias, SourceClass::UserExplicit, transaction.now);
            let rule = StoredRule { workspace: scope, locked: true, touched: true, ..rule };
            transaction.emit(Actor::User, &id, StyleEvent::RuleAdded(rule));
        }
        Ok(shown(transaction, &name))
    })
}

pub(crate) fn delete(store: &Store, request: DeleteNamedVoice) -> Result<Deleted> {
    store.write(|transaction| {
        let scope = transaction.scope(Some(&request.name), None)?;
        let is_its = |name: &str| {
            voice_scope::source_parts(name).1 == voice_scope::name_in(scope.as_deref())
        };
        let its_sources = transaction.evidence().sources.iter().filter(|it| is_its(&it.1.name));
        for id in Vec::from_iter(its_sources.map(|it| it.0.clone())) {
            sources::take_back(transaction, &id);
        }
        crate::evidence::merge::settle(transaction);
        exemplars::erase_where(transaction, Actor::User, Cause::Deleted, |_, it| {
            it.workspace == scope
        });
        let style = transaction.style();
        let dismissed = style.dismissals.iter().filter(|it| it.1.workspace == scope);
        for id in Vec::from_iter(dismissed.map(|it| it.0.clone())) {
            transaction.emit(Actor::User, &id, StyleEvent::RuleRestored(()));
        }
        rules::erase_where(transaction, |rule, _| rule.workspace == scope);
        infer::survey(transaction);
        Ok(Deleted { deleted: true })
    })
}
