//! What the evidence journal holds. These bodies are frozen. The subject is a source's id.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Epoch, Tallied, Tallies};
use crate::engine::Millis;
use crate::{Register, Writing};

events! {
    EvidenceEvent of super::Evidence {
        (1, 1) "compacted" Compacted(()),
        /// The key of the hashes of paths and of edited words.
        (2, 1) "keyed" Keyed([u8; 32]),
        /// A new source, an imported one, or the fold of all that came before about one.
        (3, 2) "aggregated" Aggregated(Aggregate),
        (4, 2) "observed" Observed(Observed),
        (5, 1) "bookmarked" Bookmarked((u64, Vec<u8>)),
        (6, 1) "unlearned" Unlearned(()),
        /// How many of its messages another source holds too.
        (7, 1) "overlapped" Overlapped(u64),
    } erasing EvidenceEvent::Unlearned(()),
    earlier {
        (3, 1) "aggregated" Aggregated(super::format_1::OldAggregate),
        (4, 1) "observed" Observed(super::format_1::OldObserved),
    }
}

/// Messages that are counted together.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Cell {
    pub(crate) workspace: Option<String>,
    pub(crate) register: Register,
    pub(crate) writing: Writing,
    /// Documents that read like a model's. They are set aside, unless that is the user's manner.
    pub(crate) machine_like: bool,
}

impl Cell {
    /// Where its messages are counted: how someone prompts is not kept for each folder.
    pub(crate) fn counted(self) -> Self {
        Self { workspace: self.workspace.filter(|_| self.register != Register::Prompt), ..self }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Observed {
    pub(crate) extractor: u16,
    pub(crate) epochs: Vec<(Cell, Epoch)>,
    pub(crate) tallies: Tallies,
    /// Eight bytes for each message or edit.
    #[serde(with = "serde_bytes")]
    pub(crate) markers: Vec<u8>,
}

/// All that was learned from one source.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aggregate {
    pub(crate) name: String,
    /// Another store may be adding to it under the same id, so this one must not.
    pub(crate) imported: bool,
    pub(crate) opened: Millis,
    pub(crate) extractor: u16,
    /// Oldest first.
    pub(crate) cells: BTreeMap<Cell, Vec<Epoch>>,
    pub(crate) tallies: Tallies,
    /// In the order learned.
    #[serde(with = "serde_bytes")]
    pub(crate) markers: Vec<u8>,
    /// Format 1 made its markers with this key.
    pub(crate) marker_key: Option<[u8; 32]>,
    /// Its counts weigh that much less, since so many of its messages are counted elsewhere.
    pub(crate) repeats: u64,
    /// How far each file was read, by the marker of its path.
    pub(crate) bookmarks: BTreeMap<u64, Vec<u8>>,
}

impl Aggregate {
    pub(crate) fn messages(&self) -> u64 {
        self.cells.values().flatten().map(Epoch::messages).fold(0, u64::saturating_add)
    }

    pub(crate) fn edits(&self) -> u64 {
        self.tallies.get(&Tallied::Edits.name()).copied().unwrap_or(0)
    }

    /// Rises with all that is learned, and equals its number of markers.
    pub(crate) fn revision(&self) -> u64 {
        self.messages().saturating_add(self.edits())
    }
}
