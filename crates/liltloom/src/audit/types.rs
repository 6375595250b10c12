use std::collections::BTreeMap;

use crate::{Exemplar, Rule, SelfDescription, Settings, Time};

/// A point in a store's past.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// After the last event.
    Latest,
    /// After this event of the style journal. A profile's revision is such a number.
    Seq(u64),
    /// After the last event up to this time.
    Time(Time),
}

choice! {
    /// Why a journal no longer tells a stretch of its past.
    GapKind {
        /// Summed up into later records, or outdated by them.
        Folded,
        /// Deleted, expired, evicted or cleared.
        Erased,
    }
}

request! {
    /// Which events to list. All that is given must hold.
    Filter {;
        /// The start of a layer's name, such as `style` or `memory`.
        layer: String,
        /// The start of a kind, such as `rule` or `exemplar-erased`.
        kind: String,
        /// `user`, `learning`, `upkeep`, `host`, `import` or `model`.
        actor: String,
        /// The start of an id.
        subject: String,
        /// From this time on.
        since: Time,
        /// Up to this time.
        until: Time,
        /// Only the newest so many.
        limit: usize,
        /// Shows the user's stored prose.
        text: bool,
    }
}

reply! {
    /// The result of checking a store.
    Verification {
        /// False when it is damaged. A torn tail or a bad cache is no damage.
        whole: bool,
        /// Each journal that was read.
        journals: Vec<JournalFile>,
        /// Each damaged place.
        damage: Vec<Damaged>,
        /// Unfinished writes, which the next writer trims.
        torn: Vec<TornTail>,
        /// Caches that cannot be read, or that differ from the journal.
        bad_caches: Vec<String>,
        /// Files from an interrupted compaction, which the next writer removes.
        leftovers: Vec<String>,
        /// Copies of the store's files under other names, which only clearing erases.
        copies: Vec<String>,
        /// What the journals no longer tell.
        gaps: Vec<Gap>,
    }

    /// One layer's journal.
    JournalFile {
        /// The layer.
        layer: String,
        /// Its name in the store.
        file: String,
        /// Its size.
        bytes: u64,
        /// Its whole records.
        records: u64,
    }

    /// Where a file stops being what was written.
    Damaged {
        /// Its name in the store.
        file: String,
        /// The byte at which the damaged record or header starts.
        offset: u64,
        /// The sequence number after the last whole record's; 0 outside a journal's records.
        seq: u64,
        /// The place and the cause, for people.
        message: String,
    }

    /// The bytes of an unfinished write.
    TornTail {
        /// The journal.
        file: String,
        /// Where they begin.
        offset: u64,
        /// How many there are.
        bytes: u64,
    }

    /// Sequence numbers whose content is gone.
    Gap {
        /// The layer.
        layer: String,
        /// The first.
        from: u64,
        /// The last.
        to: u64,
        /// Why.
        kind: GapKind,
    }

    /// Events, and what is missing among them.
    Log {
        /// Oldest first.
        events: Vec<LoggedEvent>,
        /// In the layers that were asked for.
        gaps: Vec<Gap>,
    }

    /// One record.
    LoggedEvent {
        /// Its layer.
        layer: String,
        /// Its number within the layer.
        seq: u64,
        /// When it was written.
        time: Time,
        /// As `journal-format.md` names it.
        kind: String,
        /// Who caused it.
        actor: String,
        /// The id of what it is about, if anything.
        subject: String,
        /// Only its header is left.
        erased: bool,
        /// A summary of its body, for people. Its keys may change.
        detail: serde_json::Map<String, serde_json::Value>,
    }

    /// The profile at one moment.
    State {
        /// The last change to rules, exemplars or the self description.
        profile_revision: u64,
        /// The rules, by id.
        preferences: Vec<Rule>,
        /// The excerpts, by id.
        exemplars: Vec<Exemplar>,
        /// The self description.
        self_description: Option<SelfDescription>,
        /// The user's choices.
        settings: Settings,
        /// Null for a moment whose observations have been folded.
        observed_messages: Option<u64>,
        /// Each `note`, `judgment`, `block`, `followup`, `persona` and `voice`, by id. Their keys may change.
        layers: BTreeMap<String, BTreeMap<String, serde_json::Value>>,
        /// Ranges of the style journal that came before, and may have held more. Empty for the
        /// latest state, which is always complete.
        gaps: Vec<Gap>,
    }

    /// What changed between two moments.
    Diff {
        /// The first one's revision.
        from: u64,
        /// The second one's revision.
        to: u64,
        /// Rules, exemplars, the self description and settings that differ.
        changes: Vec<Difference>,
        /// Ranges of the style journal that may have held more.
        gaps: Vec<Gap>,
    }

    /// One thing that differs.
    Difference {
        /// `rule`, `exemplar`, `self`, `settings`, or a kind of thing in the opt-in layers.
        what: String,
        /// Its id, if it has one.
        id: String,
        /// Null if it was not there.
        before: serde_json::Value,
        /// Null if it has gone.
        after: serde_json::Value,
    }

    /// What a salvage recovered.
    Salvaged {
        /// The records written to the new store.
        recovered: u64,
        /// What could not be.
        lost: Vec<Lost>,
        /// Commits of which only some records were whole. Those were kept.
        partial_commits: u64,
        /// A lost record may have withdrawn a consent, so the new store has none and is paused.
        consents_withdrawn: bool,
    }

    /// Bytes that held no usable record.
    Lost {
        /// The file.
        file: String,
        /// Where they begin.
        offset: u64,
        /// How many there are; 0 where the file is missing or cut.
        bytes: u64,
        /// Any record lost here had at least this sequence number,
        from_seq: u64,
        /// and less than this one, unless none follows.
        before_seq: Option<u64>,
    }
}
