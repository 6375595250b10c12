//! The sync journal: for each record that was ever exchanged, which version this store has. A key
//! is there only as a hash.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{History, Millis, Stamp, State};

events! {
    SyncEvent of Stamps {
        (1, 1) "stamped" Stamped(BTreeMap<u64, (Version, u64)>),
    }
}

/// The greater wins, so a deletion beats any edit that did not know of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Version {
    /// Odd while the record stands. It rises with each deletion and each return.
    pub(super) life: u64,
    pub(super) at: Millis,
    pub(super) machine: u64,
}

impl Version {
    pub(super) fn stands(self) -> bool {
        self.life % 2 == 1
    }
}

/// Each version with a digest of the body that it had here.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stamps(pub(super) BTreeMap<u64, (Version, u64)>);

impl Stamps {
    pub(crate) fn without_digests(&self) -> Option<SyncEvent> {
        (!self.0.is_empty())
            .then(|| SyncEvent::Stamped(self.0.iter().map(|(&key, it)| (key, (it.0, 0))).collect()))
    }
}

impl State for Stamps {
    const NAME: &'static str = "sync";
    const FOLD_AFTER_BYTES: u64 = u64::MAX;
    const SNAPSHOTS: bool = false;

    type Event = SyncEvent;

    fn apply(&mut self, _: Stamp<'_>, SyncEvent::Stamped(stamps): SyncEvent) {
        self.0 = stamps;
    }

    fn retain(self, history: &mut History<Self>, _: Millis) -> Vec<(String, SyncEvent)> {
        history.drain(..history.len().saturating_sub(1));
        Vec::new()
    }

    fn describe(SyncEvent::Stamped(stamps): &SyncEvent, _: bool) -> serde_json::Value {
        serde_json::json!({ "records": stamps.len() })
    }
}
