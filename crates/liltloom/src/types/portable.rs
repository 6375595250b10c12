use std::collections::BTreeMap;

use crate::{Feature, Rule};

choice! {
    /// What an import does with what is there.
    #[derive(Default)]
    ImportMode {
        /// Merges by id, and never overwrites a newer or locked local edit.
        #[default]
        Merge,
        /// Erases the profile first. Settings stay.
        Replace,
    }

    /// Why an import left something out.
    Exclusion {
        /// It holds a likely secret.
        Secret,
        /// The local one is newer or locked.
        LocalEdit,
        /// The user deleted that habit.
        Deleted,
        /// The store's own evidence speaks to that habit.
        Superseded,
        /// The excerpt has expired.
        Expired,
        /// The excerpts' quota is full.
        Quota,
        /// Its layer is off.
        LayerOff,
    }
}

reply! {
    /// What an import changed.
    #[derive(Default)]
    Imported {
        /// Always true: a file that cannot be imported is refused.
        imported: bool,
        /// Rules added or changed.
        preferences: usize,
        /// Excerpts added or changed.
        exemplars: usize,
        /// Whether the self description was taken.
        self_description: bool,
        /// Messages' worth of counts added.
        messages: u64,
        /// Notes, judgments, blocks and so on that each layer took.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        layers: BTreeMap<Feature, usize>,
        /// How many things were left out, by reason.
        left_out: BTreeMap<Exclusion, usize>,
    }

    /// What an import would change.
    ImportPreview {
        /// What it would report.
        outcome: Imported,
        /// What a replacing import would first erase, besides the rules.
        erased: Option<Erased>,
        /// How many rules would be added, changed or removed.
        changed_rules: usize,
        /// The first 200 of them: the removed, the changed, then the added.
        changes: Vec<RuleChange>,
    }

    /// What the store holds before it is replaced.
    Erased {
        /// Messages' worth of counts.
        messages: u64,
        /// Excerpts.
        exemplars: usize,
        /// Whether there is a self description.
        self_description: bool,
    }

    /// One rule around an import.
    RuleChange {
        /// Null if it is new.
        before: Option<Rule>,
        /// Null if it goes.
        after: Option<Rule>,
    }

    /// The store is empty.
    Cleared {
        /// Always true.
        cleared: bool,
    }

    /// The size of the journals around a compaction.
    Compacted {
        /// Before it.
        bytes_before: u64,
        /// After it.
        bytes_after: u64,
    }
}

/// The compiled persona's file, in the store's folder.
pub const PERSONA_FILE: &str = "PERSONA_CONTEXT.md";
