//! Bringing a store of journal format 1 up to date. It runs once, as one commit.

use crate::Register;
use crate::control::Control;
use crate::engine::{Actor, Cause, Transaction};
use crate::error::Result;
use crate::evidence::EvidenceEvent;
use crate::style::{StoredExemplar, StyleEvent, infer, rules};

/// Files the prompts apart by their source, and derives the learned rules afresh. What the user
/// wrote, edited, locked, suppressed or deleted stays as it is.
pub(crate) fn run(transaction: &mut Transaction<'_>) -> Result<()> {
    let mut typed = Vec::new();
    for (id, before) in transaction.evidence().sources.clone() {
        let mut after = before.clone();
        after.refile_prompts();
        typed.extend((after != before).then(|| id.clone()));
        after.marker_key = transaction.evidence().key.filter(|_| !after.markers.is_empty());
        transaction.emit(Actor::Upkeep, &id, EvidenceEvent::Aggregated(after));
    }
    let mut excerpts = transaction.style().exemplars.clone();
    excerpts.retain(|_, it| {
        !it.locked && it.source.as_ref().is_some_and(|source| typed.contains(source))
    });
    for (id, excerpt) in excerpts {
        transaction.emit(Actor::Upkeep, &id, StyleEvent::ExemplarErased(Cause::Replaced));
        let excerpt = StoredExemplar { register: Register::Prompt, ..excerpt };
        transaction.emit(Actor::Upkeep, &id, StyleEvent::ExemplarKept(excerpt));
    }
    // A catchphrase cannot be derived again, so it keeps its rule unless only prompts had it.
    rules::erase_where(transaction, |rule, profile| {
        let mut holders =
            profile.evidence().sources.iter().filter(|(_, it)| it.tallies.contains_key(&rule.key));
        rule.follows_evidence()
            && holders.clone().next().is_some()
            && holders.all(|(id, _)| typed.contains(id))
    });
    infer::afresh(transaction);
    // Whatever else has changed, the manifest does.
    transaction.compact::<Control>();
    transaction.ensure_key()?;
    Ok(())
}
