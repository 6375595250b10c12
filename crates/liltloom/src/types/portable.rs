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

    /// Why a file in the sync folder changed nothing.
    Ignored {
        /// It is half copied, or damaged.
        Incomplete,
        /// A later one of that machine's has been read.
        Old,
        /// It is no sync file.
        Foreign,
        /// A later release wrote it.
        Newer,
        /// It has another passphrase.
        WrongKey,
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
        /// Things that went, since the file says that the user deleted them.
        #[serde(default)]
        deleted: usize,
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
        /// The layers that the file holds something for, and that would take none of it.
        layers_off: Vec<Feature>,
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
        /// Rules.
        rules: usize,
        /// Notes, judgments, blocks and so on, by layer.
        layers: BTreeMap<Feature, usize>,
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

    /// What an exchange with the other machines did.
    Synced {
        /// Rules, notes and so on that were added or changed here.
        received: usize,
        /// Those that were erased here.
        erased: usize,
        /// Messages' worth of counts added.
        messages: u64,
        /// Those that were not taken, since their layer or Deep Style is off here.
        left_out: usize,
        /// The files that changed nothing, each with why.
        ignored: BTreeMap<String, Ignored>,
        /// As it stands now.
        status: SyncStatus,
    }

    /// The folder through which the user's machines exchange changes.
    SyncStatus {
        /// Its path.
        folder: String,
        /// Those that have been heard of.
        machines: Vec<Machine>,
    }

    /// One of the user's machines.
    Machine {
        /// That of its file.
        name: String,
        /// Its last exchange, as far as is known here.
        exchanged_at: crate::Time,
        /// Whether it is this one.
        this: bool,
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
