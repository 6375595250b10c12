//! Applying an export, as one commit.

use super::check::check;
use super::merge::Merge;
use crate::engine::{Actor, Needs, Transaction};
use crate::error::Result;
use crate::evidence::{Aggregate, EvidenceEvent, Marker};
use crate::ops::ImportData;
use crate::style::{StyleEvent, infer};
use crate::{ImportMode, Imported, Store};

const IMPORT_SOURCE: &str = "import";

pub(crate) fn import(store: &Store, request: ImportData) -> Result<Imported> {
    let mut file = check(request.data.as_json())?;
    store.write(Needs::Everything, |transaction| {
        for (id, aggregate) in &mut file.aggregates {
            take_over_local(transaction, id, aggregate);
        }
        if request.mode == Some(ImportMode::Replace) {
            let key = transaction.evidence().key;
            transaction.restart_content();
            transaction.emit_style(Actor::User, "", StyleEvent::ReplacedByImport(()));
            if let Some(key) = key {
                transaction.emit_evidence(Actor::Import, "", EvidenceEvent::Keyed(key));
            }
        }

        let own_messages = transaction.evidence().messages();
        let mut merge =
            Merge { transaction, report: Imported { imported: true, ..Imported::default() } };
        merge.aggregates(file.aggregates);
        merge.dismissals(file.dismissals);
        merge.rules(file.rules);
        merge.exemplars(file.exemplars);
        merge.description(file.description);
        let report = merge.report;

        // With no other evidence, the file's rules are already the right ones for its counts.
        if own_messages > 0 && (report.messages > 0 || report.preferences > 0) {
            infer::everywhere(transaction);
        } else {
            infer::survey(transaction);
        }
        Ok(report)
    })
}

/// An export holds neither a source's name nor its markers. Where it came from this store, the
/// markers of the messages that it counts go on keeping them from being counted again.
fn take_over_local(transaction: &Transaction<'_>, id: &str, aggregate: &mut Aggregate) {
    let Some(local) = transaction.evidence().sources.get(id) else {
        (aggregate.name, aggregate.opened) = (IMPORT_SOURCE.to_owned(), transaction.now);
        return;
    };
    let counted = usize::try_from(aggregate.revision())
        .unwrap_or(usize::MAX)
        .saturating_mul(size_of::<Marker>());
    aggregate.markers = local.markers[..counted.min(local.markers.len())].to_vec();
    (aggregate.name, aggregate.opened) = (local.name.clone(), local.opened);
}
