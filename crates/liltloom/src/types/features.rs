use super::Time;

choice! {
    /// Something that is off until the user has read its disclosure and agreed.
    Feature {
        /// The layer of notes.
        Memory,
        /// The layer of judgments and their outcomes.
        Judgment,
        /// The layer of archived messages.
        Context,
        /// The layer of follow-ups, care, the assistant's persona and its voice.
        Companion,
        /// The route proposes rules of style.
        Analysis,
        /// The host's model is asked to tag decisions, constraints and conclusions.
        Tags,
        /// The route proposes notes after each turn.
        Extraction,
        /// The route judges which notes bear on a prompt.
        Relevance,
        /// The route embeds notes and searches.
        Embedding,
        /// The route tests a forge, and rewords its reasons.
        Backtest,
    }

    /// A number that the user may change.
    Limit {
        /// Pinned notes, at the start of a conversation. They never pass 8,192 bytes.
        SnapshotTokens,
        /// Notes that bear on a prompt. They never pass 4,000 bytes.
        RecallTokens,
        /// How many of those.
        RecallNotes,
        /// The snapshot after a compaction.
        RestoreTokens,
        /// The card of a voice pack.
        CardTokens,
        /// The assistant's persona.
        PersonaTokens,
        /// Each reminder, hint, correction or other notice.
        NoticeTokens,
        /// The model's window; 0 takes the host's word, or else 30,000.
        WindowTokens,
        /// The share of the window at which old history is trimmed, or sooner along with a prune; 0 leaves history alone.
        TrimPercent,
        /// How long a block is kept.
        ArchiveDays,
        /// The size of all blocks together.
        ArchiveMegabytes,
        /// How long a prompt waits for the relevance judge.
        RelevanceMillis,
        /// How long any other model call may take.
        CallSeconds,
    }

    /// One of the things that a turn may be given unasked.
    Slot {
        /// The Style Context Packet.
        Style,
        /// Pinned notes.
        Pinned,
        /// Notes that bear on the prompt.
        Recall,
        /// What became of a request to remember or forget, or of a lookup that failed.
        Receipt,
        /// The request to tag decisions.
        Guidance,
        /// A judgment that is due.
        Question,
        /// The snapshot after a compaction.
        Restore,
        /// How full the window is.
        Pressure,
        /// A follow-up that is due.
        Reminder,
        /// The assistant's persona.
        Persona,
        /// The card of a voice pack.
        Card,
        /// What was wrong with the last reply's tone.
        Correction,
    }
}

reply! {
    /// Whether a feature is on.
    Switch {
        /// The feature.
        feature: Feature,
        /// Whether it is.
        on: bool,
    }

    /// A limit, and what it may be.
    LimitValue {
        /// Which.
        limit: Limit,
        /// What it is.
        value: u32,
        /// What it is unless set.
        default: u32,
        /// The least that it may be.
        least: u32,
        /// The most.
        most: u32,
    }

    /// What is left out of all capture and recall.
    Privacy {
        /// Conversations.
        sessions: Vec<String>,
        /// Folders and patterns.
        workspaces: Vec<String>,
    }

    /// What one slot has cost in the conversations of the last 30 days.
    Share {
        /// The layer that it belongs to; null for the style.
        layer: Option<Feature>,
        /// The slot.
        slot: Slot,
        /// The most tokens that it may take in one turn.
        budget: usize,
        /// How often it was injected.
        times: u64,
        /// Its tokens in all.
        tokens: u64,
    }

    /// What was taken from a reply of the host's model.
    ReplyObserved {
        /// The notes that its tags gave.
        notes: usize,
        /// Whether its tone earns a correction in the next turn.
        corrected: bool,
    }

    /// What the route made of a conversation's or a file's messages.
    #[derive(Default)]
    Reviewed {
        /// The messages that got an answer.
        reviewed: usize,
        /// Those that did not, because a call failed or the quota ran out.
        unreviewed: usize,
        /// Rules that now wait in review.
        rules: usize,
        /// Notes added, changed or erased.
        notes: usize,
        /// Proposals that code turned down, or that said nothing new.
        refused: usize,
        /// Why each call that failed did.
        failures: Vec<String>,
    }

    /// Model work that did not get done. It holds none of the text.
    FailedWork {
        /// Which kind.
        work: super::Work,
        /// Why.
        fault: super::Fault,
        /// The same, for people.
        message: String,
        /// When it last failed.
        at: Time,
        /// The conversation whose transcript holds the messages.
        session_id: Option<String>,
        /// That transcript, if the host named it.
        transcript: Option<String>,
        /// Its folder.
        workspace: Option<String>,
    }
}
