//! Erasing notes, and the versions and quotations that came from something erased.

use liltloom_sense::request::Request;
use liltloom_sense::search::{Query, content_terms, content_units};

use super::ops::ForgetNote;
use super::{Entry, MemoryEvent, NoteSource, StoredNote, VectorEvent, notes, recall};
use crate::engine::{Actor, Echo, Profile, Selector, Store, Transaction};
use crate::error::Result;
use crate::layer::{Prompt, Setting};
use crate::locale::Phrase;
use crate::{Deleted, Origin, Speaker};

pub(super) fn forget(store: &Store, request: ForgetNote) -> Result<Deleted> {
    store.write(|transaction| {
        let id = transaction.memory().find(&request.id)?.id.clone();
        note(transaction, &id, true);
        Ok(Deleted { deleted: true })
    })
}

/// Erases a note and its copies. `takes_twins` is false for one that is only out of date, since a
/// judgment in the same words was still made.
pub(super) fn note(transaction: &mut Transaction<'_>, id: &str, takes_twins: bool) {
    let Some(entry) = transaction.memory().get(id) else { return };
    let is_said = entry.versions().any(|it| it.speaker != Speaker::Assistant || it.quote.is_some());
    let messages =
        Vec::from_iter(entry.sources.iter().filter(|_| is_said).map(|it| it.provenance.message));
    let tags = entry
        .versions()
        .filter(|it| it.origin == Origin::Tag)
        .map(|it| transaction.control().marker(&it.text));
    let withheld = tags.chain(messages.clone()).collect();
    let echo = Echo { texts: words(entry.versions()), messages, takes_twins };
    transaction.withhold(withheld);
    rewrite(transaction, id, Vec::new(), Vec::new());
    transaction.erase(&Selector::Echo(&echo));
}

fn words<'a>(versions: impl Iterator<Item = &'a StoredNote>) -> Vec<String> {
    versions.flat_map(|it| it.quote.iter().chain([&it.text]).cloned()).collect()
}

/// Erases a note's records, and writes it again with what is left of it.
pub(super) fn rewrite(
    transaction: &mut Transaction<'_>,
    id: &str,
    versions: Vec<StoredNote>,
    sources: Vec<NoteSource>,
) {
    transaction.emit(Actor::User, id, MemoryEvent::Forgotten(()));
    if transaction.vectors().by_note.contains_key(id) {
        transaction.emit(Actor::User, id, VectorEvent::Dropped(()));
    }
    if !versions.is_empty() {
        notes::put_versions(transaction, Actor::User, id, versions);
        sources
            .into_iter()
            .for_each(|it| transaction.emit(Actor::User, id, MemoryEvent::Sourced(it)));
    }
}

pub(super) fn selected(transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize {
    let is_touched = |entry: &&Entry| match selector {
        Selector::Partner(partner) => entry.note.partner.as_deref() == Some(partner),
        Selector::Echo(echo) => entry.versions().any(|it| quotes(entry, it, echo)),
        _ => entry.sources.iter().any(|it| takes(selector, entry, it)),
    };
    let touched = Vec::from_iter(
        transaction.memory().entries.iter().filter(is_touched).map(|it| it.id.clone()),
    );
    let erase = |id: &String| match selector {
        Selector::Partner(_) => {
            note(transaction, id, false);
            1
        }
        Selector::Echo(echo) => unquote(transaction, id, echo),
        _ => drop_versions(transaction, id, selector),
    };
    touched.iter().map(erase).sum()
}

fn takes(selector: &Selector<'_>, entry: &Entry, source: &NoteSource) -> bool {
    selector.takes(&source.provenance, entry.note.is_the_users())
}

/// One sentence may have given several notes, and each quotes all of it.
fn quotes(entry: &Entry, version: &StoredNote, echo: &Echo) -> bool {
    version.quote.as_ref().is_some_and(|quote| {
        let is_their_message =
            entry.sources.iter().any(|it| echo.messages.contains(&it.provenance.message));
        echo.words(is_their_message).iter().any(|words| quote.contains(words))
    })
}

fn unquote(transaction: &mut Transaction<'_>, id: &str, echo: &Echo) -> usize {
    let Some(entry) = transaction.memory().get(id) else { return 0 };
    let unquoted = |it: &StoredNote| StoredNote {
        quote: it.quote.clone().filter(|_| !quotes(entry, it, echo)),
        ..it.clone()
    };
    let (versions, sources) = (entry.versions().map(unquoted).collect(), entry.sources.clone());
    rewrite(transaction, id, versions, sources);
    0
}

/// A correction that is taken back leaves the note as it was before.
fn drop_versions(transaction: &mut Transaction<'_>, id: &str, selector: &Selector<'_>) -> usize {
    let Some(entry) = transaction.memory().get(id) else { return 0 };
    let (taken, mut sources): (Vec<NoteSource>, Vec<_>) =
        entry.sources.iter().partition(|it| takes(selector, entry, it));
    let made = Vec::from_iter(taken.iter().filter_map(|it| it.version));
    let (gone, kept): (Vec<_>, Vec<_>) =
        entry.versions().zip(1..).partition(|(_, version)| made.contains(version));
    for version in sources.iter_mut().filter_map(|it| it.version.as_mut()) {
        *version = kept.iter().filter(|it| it.1 <= *version).count() as u64;
    }
    let messages = taken.iter().map(|it| it.provenance.message).collect();
    let (count, echo) = (
        gone.len(),
        Echo { texts: words(gone.into_iter().map(|it| it.0)), messages, takes_twins: false },
    );
    let versions = kept.into_iter().map(|it| it.0.clone()).collect();
    rewrite(transaction, id, versions, sources);
    transaction.erase(&Selector::Echo(&echo));
    count
}

/// Acts on each "forget …" in a prompt.
pub(super) fn as_asked(transaction: &mut Transaction<'_>, prompt: Prompt<'_>) -> Vec<Phrase> {
    let forget = |request: &Request| {
        let Request::Forget { about } = request else { return None };
        Some(match meant(transaction, prompt.setting, about).as_slice() {
            [] => phrase!(
                "没有找到要忘掉的笔记，什么都没有删；可用 memory 工具搜索后再删。",
                "No note fits what is to be forgotten, so none was erased. The memory tool can search and forget."
            ),
            [id] => {
                note(transaction, id, true);
                phrase!("那条笔记已连同历史抹去。", "That note is erased, with its history.")
            }
            several => {
                let count = several.len();
                phrase!(
                    "有 {count} 条笔记都像，还没有删；请用 memory 工具搜索，问清是哪条。",
                    "{count} notes fit, so none is erased yet. Search with the memory tool, and ask which is meant."
                )
            }
        })
    };
    prompt.parsed.requests().iter().filter_map(forget).collect()
}

/// The notes that "forget …" may mean. Each holds all that it names: a son is no daughter.
fn meant(profile: &Profile, setting: Setting<'_>, about: &str) -> Vec<String> {
    let (view, named) = (setting.view(profile, ""), content_terms(about));
    let entries: Vec<&Entry> =
        profile.memory().entries.iter().filter(|it| view.sees(&it.note)).collect();
    let held = |entry: &Entry| content_terms(&entry.note.text).intersection(&named).count();
    let hits = recall::by_words(&Query::new(about), &entries);
    let best = hits.iter().take(recall::CANDIDATES).map(|hit| entries[hit.index]);
    let units = content_units(about);
    let fitting = best.filter(|entry| units.is_subset(&content_units(&entry.note.text)));
    let fitting = Vec::from_iter(fitting.map(|entry| (held(entry), &entry.id)));
    let most = fitting.iter().map(|it| it.0).max().filter(|&most| most > 0);
    fitting.into_iter().filter(|it| Some(it.0) == most).map(|it| it.1.clone()).collect()
}
