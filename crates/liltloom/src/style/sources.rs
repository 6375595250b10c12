//! What was learned from where, and taking it back.

use super::{edits, exemplars, infer, stated};
use crate::engine::{Actor, Selector, Transaction, time};
use crate::error::Result;
use crate::evidence::{Aggregate, EvidenceEvent};
use crate::requests::{ListSources, Unlearn};

use crate::voice_scope::source_parts;
use crate::{Source, Store, Unlearned, ids, workspace};

pub(crate) fn list(store: &Store, _: ListSources) -> Result<Vec<Source>> {
    store.read(|profile| {
        let shown = |(id, source): (&String, &Aggregate)| Source {
            id: id.clone(),
            name: source_parts(&source.name).0.to_owned(),
            voice: source_parts(&source.name).1.map(str::to_owned),
            registers: Vec::from_iter(std::collections::BTreeSet::from_iter(
                source.cells.keys().map(|it| it.register),
            )),
            messages: source.new_messages(),
            edits: source.edits(),
            first_learned_at: time(source.opened),
        };
        let mut sources: Vec<Source> = profile
            .evidence()
            .sources
            .iter()
            .map(shown)
            .filter(|source| source.messages > 0 || source.edits > 0)
            .collect();
        sources.sort_by(|a, b| (a.first_learned_at, &a.name).cmp(&(b.first_learned_at, &b.name)));
        // Each machine has counted its own part of a source.
        let mut named: Vec<Source> = Vec::new();
        let mut places = std::collections::HashMap::new();
        for source in sources {
            let place =
                *places.entry((source.name.clone(), source.voice.clone())).or_insert(named.len());
            match named.get_mut(place) {
                Some(first) => {
                    (first.messages, first.edits) =
                        (first.messages + source.messages, first.edits + source.edits)
                }
                None => named.push(source),
            }
        }
        Ok(named)
    })
}

pub(crate) fn unlearn(store: &Store, request: Unlearn) -> Result<Unlearned> {
    store.write(|transaction| {
        let sources = &transaction.evidence().sources;
        let name = workspace::clean(&request.source);
        let is_called = |source: &Aggregate, name: &str| {
            source.name == name || source_parts(&source.name).0 == name
        };
        let is_named = sources.values().any(|source| is_called(source, &name));
        let roots = sources.keys().filter(|id| !id.contains('~') && !is_named);
        let by_id = ids::resolve(&request.source, roots)?.map(|id| &sources[id].name);
        let goes =
            |it: &Aggregate| by_id.map_or_else(|| is_called(it, &name), |name| it.name == *name);
        let taken =
            Vec::from_iter(sources.iter().filter(|it| goes(it.1)).map(|(id, _)| id.clone()));
        if taken.is_empty() {
            return Err(refusal!(SourceNotFound, "没有这个来源", "there is no such source";
                "运行 `liltloom sources` 查看", "Run `liltloom sources` to see them"));
        }
        let messages =
            taken.iter().map(|id| sources[id].new_messages()).fold(0, u64::saturating_add);
        let erased = taken.iter().map(|id| take_back(transaction, id)).sum();
        crate::evidence::merge::settle(transaction);
        edits::withdraw_unfounded(transaction);
        infer::afresh(transaction);
        Ok(Unlearned { messages, exemplars: erased })
    })
}

/// Erases a source with all that came from it, and gives how many excerpts that was.
pub(crate) fn take_back(transaction: &mut Transaction<'_>, id: &str) -> usize {
    let marker = transaction.control().marker(&transaction.evidence().sources[id].name);
    transaction.emit(Actor::User, id, EvidenceEvent::Unlearned(()));
    let excerpts = exemplars::erase_from_source(transaction, id);
    stated::withdraw(transaction, id);
    transaction.erase(&Selector::Source(marker));
    excerpts
}

/// Makes the key of all markers, if this is the first thing learned.
pub(crate) fn ensure_key(transaction: &mut Transaction<'_>) -> Result<()> {
    if transaction.evidence().key.is_none() {
        transaction.emit(Actor::Learning, "", EvidenceEvent::Keyed(ids::random_bytes()?));
    }
    Ok(())
}

/// The id under which messages from `name` are counted.
pub(crate) fn open(transaction: &mut Transaction<'_>, name: &str) -> Result<String> {
    if let Some((id, _)) = transaction.evidence().own_source(name) {
        return Ok(id.clone());
    }
    let (id, source) = (
        ids::random()?,
        Aggregate { name: name.to_owned(), opened: transaction.now, ..Aggregate::default() },
    );
    transaction.emit(Actor::Learning, &id, EvidenceEvent::Aggregated(source));
    Ok(id)
}
