//! Projects, their aliases, and which notes can be seen from where.

use std::collections::BTreeSet;
use std::path::Path;

use liltloom_sense::words::{Cues, folded};

use super::notes::MAX_NAME_CHARS;
use super::ops::SetAlias;
use super::{Entry, Memory, MemoryEvent, StoredNote, browse};
use crate::engine::{Actor, Profile, Transaction};
use crate::error::{Result, check_room, checked_option, checked_text};
use crate::layer::Prompt;
use crate::{Feature, MemoryStatus, Store, workspace};

/// A folder called `test` or `blog` is named only beside one of these.
const PROJECT_WORDS: Cues = Cues("项目|仓库|工程|project|repo|repository|codebase");
const MOST_ALIASES: usize = 1000;

/// The notes that a conversation may be told of.
#[derive(Debug, Clone)]
pub(crate) struct View {
    projects: BTreeSet<String>,
    partner: Option<String>,
}

annex!(
    /// The projects that the last prompt named, which a model's search may then see.
    Named(Vec<String>), "named-projects", true
);

pub(super) fn note_named(transaction: &mut Transaction<'_>, prompt: Prompt<'_>) {
    let named = transaction.memory().named_in(prompt.permit.map_or("", |it| it.parsed().words()));
    let named =
        named.into_iter().filter(|it| !transaction.is_private(None, Some(it))).cloned().collect();
    transaction.change_annex(prompt.session, |it| *it = Named(named));
}

fn is_folder(project: &str) -> bool {
    project.contains(['/', '\\'])
}

fn short_name(project: &str) -> String {
    folded(&Path::new(project).file_name().unwrap_or_default().to_string_lossy())
}

/// The project that a folder, a name or an alias stands for. A name that fits several is refused.
pub(crate) fn project(profile: &Profile, typed: Option<&str>) -> Result<Option<String>> {
    let Some(name) = checked_option("project", typed, workspace::MAX_CHARS)? else {
        return Ok(None);
    };
    let (memory, name) = (profile.memory(), workspace::clean(&name));
    if let Some(project) = memory.aliases.get(&alias_key(&name)) {
        return Ok(Some(project.clone()));
    } else if is_folder(&name) || memory.projects.contains_key(&name) {
        return Ok(Some(workspace::in_main_checkout(&name).unwrap_or(name)));
    }
    match memory.called(&folded(&name)).as_slice() {
        [] => Ok(Some(name)),
        [only] => Ok(Some((*only).clone())),
        several => {
            let count = several.len();
            Err(
                refusal!(AmbiguousId, "有 {count} 个项目叫这个名字", "{count} projects have that name";
                "写出完整路径，或用 `liltloom memory alias` 起个别名", "Give its whole path, or an alias with `liltloom memory alias`"),
            )
        }
    }
}

fn alias_key(alias: &str) -> String {
    if is_folder(alias) { workspace::clean(alias) } else { folded(alias) }
}

impl Memory {
    fn called(&self, name: &str) -> Vec<&String> {
        self.projects.keys().filter(|project| short_name(project) == name).collect()
    }

    /// The projects that a text names beyond doubt.
    pub(crate) fn named_in(&self, text: &str) -> Vec<&String> {
        let text = folded(text);
        let is_named = |name: &str| {
            let is_letter = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
            name.chars().nth(1).is_some()
                && text.match_indices(name).any(|(at, _)| {
                    !text[..at].ends_with(is_letter)
                        && !text[at + name.len()..].starts_with(is_letter)
                })
        };
        let is_beside_a_word = |name: &str| {
            PROJECT_WORDS.all(&text).any(|word| {
                let is_filler = |c: char| " \"'`“”「」的".contains(c);
                let before = text[..word.start].trim_end_matches(is_filler);
                before.trim_end_matches("那个").trim_end().ends_with(name)
                    || text[word.end..].trim_start_matches(is_filler).starts_with(name)
            })
        };
        let by_name = self.projects.keys().filter(|project| {
            let name = short_name(project);
            is_named(&name) && is_beside_a_word(&name) && self.called(&name).len() == 1
        });
        let by_alias =
            self.aliases.iter().filter(|(alias, _)| !is_folder(alias) && is_named(alias));
        by_name.chain(by_alias.map(|(_, project)| project)).collect()
    }
}

impl View {
    /// `place` is the current project or folder, and `text` may name others.
    pub(crate) fn from(
        profile: &Profile,
        place: Option<&str>,
        partner: Option<&str>,
        text: &str,
    ) -> Self {
        let memory = profile.memory();
        let elsewhere = profile.control().same_projects(place);
        let main = place.and_then(workspace::in_main_checkout);
        let is_here = |project: &&String| match is_folder(project) {
            true => {
                workspace::covers(Some(project), place)
                    || workspace::covers(Some(project), main.as_deref())
                    || elsewhere.contains(&project.as_str())
            }
            false => place.is_some_and(|place| short_name(place) == folded(project)),
        };
        let aliased = memory.aliases.iter().filter(|(alias, _)| is_folder(alias) && is_here(alias));
        let here =
            memory.projects.keys().filter(is_here).chain(aliased.map(|(_, project)| project));
        let open =
            here.chain(memory.named_in(text)).filter(|it| !profile.is_private(None, Some(it)));
        Self { projects: open.cloned().collect(), partner: partner.map(str::to_owned) }
    }

    /// Also the projects that the user named.
    pub(crate) fn with(mut self, named: &[String]) -> Self {
        self.projects.extend(named.iter().cloned());
        self
    }

    pub(crate) fn sees(&self, note: &StoredNote) -> bool {
        note.project.as_ref().is_none_or(|project| self.projects.contains(project))
            && (note.partner.is_none() || note.partner == self.partner)
    }

    pub(crate) fn live<'a>(&'a self, profile: &'a Profile) -> impl Iterator<Item = &'a Entry> {
        let entries = profile.memory().entries.iter();
        entries.filter(|entry| self.sees(&entry.note) && !entry.note.has_expired(profile.now))
    }
}

pub(crate) fn set_alias(store: &Store, request: SetAlias) -> Result<MemoryStatus> {
    let most = if is_folder(&request.alias) { 1000 } else { MAX_NAME_CHARS };
    let alias = alias_key(&checked_text("alias", &request.alias, most)?);
    store.write(|transaction| {
        transaction.control().check_on(Feature::Memory)?;
        let project = project(transaction, request.project.as_deref())?;
        match &project {
            Some(_) => check_room("aliases", transaction.memory().aliases.len(), MOST_ALIASES)?,
            None if transaction.memory().aliases.contains_key(&alias) => {}
            None => return Err(refusal!(NotFound, "没有这个别名", "there is no such alias")),
        }
        transaction.emit(Actor::User, &alias, MemoryEvent::AliasSet(project));
        Ok(browse::glance(store, transaction))
    })
}
