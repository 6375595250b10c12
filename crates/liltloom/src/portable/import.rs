//! Applying an export, as one commit.

use super::check::{Checked, check};
use super::merge::{Merge, says_the_same};
use super::{ImportData, PreviewImport};
use crate::engine::{Actor, Transaction};
use crate::error::Result;
use crate::evidence::Evidence;
use crate::evidence::{Aggregate, EvidenceEvent, Marker};
use crate::style::Style;
use crate::style::{StyleEvent, infer};
use crate::{Erased, ImportMode, ImportPreview, Imported, RuleChange, Store};
use crate::{journals, layers};

const LISTED_CHANGES: usize = 200;

pub(crate) fn import(store: &Store, request: ImportData) -> Result<Imported> {
    let file = check(request.data.as_json())?;
    journals::check_all_known(store)?;
    store.write(|transaction| apply(transaction, file, request.mode))
}

pub(crate) fn preview(store: &Store, request: PreviewImport) -> Result<ImportPreview> {
    let file = check(request.data.as_json())?;
    journals::check_all_known(store)?;
    store.rehearse(|transaction| {
        let mut before = transaction.style().rules.clone();
        let (style, messages) = (transaction.style(), transaction.evidence().messages());
        let erased = (request.mode == Some(ImportMode::Replace)).then(|| Erased {
            messages,
            exemplars: style.exemplars.len(),
            self_description: style.description.is_some(),
            rules: style.rules.len(),
            layers: {
                let mut own = super::file::ExportFile::empty(1, crate::Time::default());
                own.add_sections(transaction);
                let mut counts = own.take_sections().counts();
                counts.retain(|&layer, _| {
                    transaction.control().is_on(layer) && !file.is_the_originals
                });
                counts
            },
        });
        let layers_off = file
            .sections
            .counts()
            .into_keys()
            .filter(|&layer| !transaction.control().is_on(layer))
            .collect();
        let outcome = apply(transaction, file, request.mode)?;
        let mut changes = Vec::new();
        for (id, after) in &transaction.style().rules {
            let before = before.remove(id);
            if !before.as_ref().is_some_and(|before| says_the_same(before, after)) {
                changes.push(RuleChange {
                    before: before.map(|it| it.shown(id)),
                    after: Some(after.shown(id)),
                });
            }
        }
        let gone =
            before.iter().map(|(id, it)| RuleChange { before: Some(it.shown(id)), after: None });
        changes.extend(gone);
        // What would be lost matters most.
        changes.sort_by_key(|change| (change.after.is_some(), change.before.is_none()));
        let changed_rules = changes.len();
        changes.truncate(LISTED_CHANGES);
        Ok(ImportPreview { outcome, erased, layers_off, changed_rules, changes })
    })
}

fn apply(
    transaction: &mut Transaction<'_>,
    mut file: Checked,
    mode: Option<ImportMode>,
) -> Result<Imported> {
    for (id, aggregate) in &mut file.aggregates {
        take_over_local(transaction, id, aggregate);
        if file.is_mixed {
            aggregate.refile_prompts();
        }
    }
    let has_old_habits = file.is_mixed && !file.aggregates.is_empty();
    if mode == Some(ImportMode::Replace) {
        let key = transaction.evidence().key;
        // A layer that is off takes nothing from the file, and so keeps what it has.
        layers::that_are_on(transaction.control())
            .iter()
            .filter(|_| !file.is_the_originals)
            .for_each(|layer| layer.empty(transaction));
        transaction.restart::<Style>();
        transaction.restart::<Evidence>();
        transaction.emit(Actor::User, "", StyleEvent::ReplacedByImport(()));
        if let Some(key) = key {
            transaction.emit(Actor::Import, "", EvidenceEvent::Keyed(key));
        }
    }

    let own_messages = transaction.evidence().messages();
    let mut deleted = crate::replica::erase(transaction, &file.erased);
    if transaction
        .style()
        .description
        .as_ref()
        .is_some_and(|it| Some(it.updated) < file.self_erased)
    {
        crate::style::description::replace(transaction, Actor::Import, None);
        deleted += 1;
    }
    let has_unlearned = !transaction.evidence().erased.is_empty();
    let mut merge =
        Merge { transaction, report: Imported { imported: true, deleted, ..Imported::default() } };
    merge.aggregates(file.aggregates);
    merge.dismissals(file.dismissals);
    merge.rules(file.rules);
    merge.exemplars(file.exemplars);
    merge.description(file.description);
    let mut report = merge.report;
    file.sections.import(transaction, &mut report)?;

    // With no other evidence, the file's rules are already the right ones for its counts.
    let has_changed = report.messages > 0 || report.preferences > 0 || deleted > 0;
    if (own_messages > 0
        || has_old_habits
        || has_unlearned && report.left_out.contains_key(&crate::Exclusion::Deleted))
        && has_changed
    {
        infer::everywhere(transaction);
    } else {
        infer::survey(transaction);
    }
    Ok(report)
}

/// Before version 3, an export holds neither a source's name nor its markers. Where it came from
/// this store, the
/// markers of the messages that it counts go on keeping them from being counted again.
fn take_over_local(transaction: &Transaction<'_>, id: &str, aggregate: &mut Aggregate) {
    let local = transaction.evidence().sources.get(id);
    aggregate.opened = local.map_or(transaction.now, |it| it.opened);
    let Some(local) = local.filter(|_| aggregate.markers.is_empty()) else { return };
    let counted = usize::try_from(aggregate.revision())
        .unwrap_or(usize::MAX)
        .saturating_mul(size_of::<Marker>());
    aggregate.markers = local.markers[..counted.min(local.markers.len())].to_vec();
    (aggregate.name, aggregate.marker_key) = (local.name.clone(), local.marker_key);
}
