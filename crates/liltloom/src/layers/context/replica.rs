//! An archive stays with the host whose conversations it holds. Only its deletions travel, to the
//! stores that imported it.

use super::{ArchiveEvent, ContextLayer};
use crate::Feature;
use crate::engine::{Actor, Cause, Profile, Transaction};
use crate::layer::replica::{Name, Record, Replica};

impl Replica for ContextLayer {
    fn name(&self) -> &'static str {
        "context"
    }

    fn records(&self, _: &Profile) -> Vec<Record> {
        Vec::new()
    }

    fn erased(&self, profile: &Profile) -> Vec<String> {
        profile.archive().deleted.iter().map(|id| format!("block:{id}")).collect()
    }

    fn takes(&self, profile: &Profile, _: &str) -> bool {
        profile.control().is_on(Feature::Context)
    }

    fn put(&self, _: &mut Transaction<'_>, _: Name<'_>, _: &[u8], _: bool) -> Option<()> {
        None
    }

    fn remove(&self, transaction: &mut Transaction<'_>, (kind, id): Name<'_>) {
        if kind == "block" {
            transaction.emit(Actor::Import, id, ArchiveEvent::Erased(Cause::Deleted));
        }
    }
}
