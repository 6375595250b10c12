//! The values that the context layer's operations take and give.

use crate::{Replacement, Time};

reply! {
    /// Messages that were folded away.
    Block {
        /// Its id.
        id: String,
        /// The conversation.
        session_id: String,
        /// The model's summary, if it wrote one.
        summary: Option<String>,
        /// How many messages it holds.
        messages: usize,
        /// Their tokens.
        tokens: u64,
        /// Those, less the tokens of what took their place. 0 where the host did the compacting.
        saved_tokens: u64,
        /// When it was made.
        created_at: Time,
        /// When it is erased.
        expires_at: Time,
    }

    /// A message as it was archived.
    Archived {
        /// Who said it.
        role: String,
        /// What they said, with secrets masked.
        text: String,
    }

    /// A block's messages.
    Unfolded {
        /// In their order.
        messages: Vec<Archived>,
    }

    /// What a search of the archive found.
    ContextHits {
        /// Best first.
        hits: Vec<ContextHit>,
        /// Those beyond the limit too.
        #[serde(default)]
        total: usize,
    }

    /// One place in the archive.
    ContextHit {
        /// The block.
        block_id: String,
        /// The message's place in it, from 0; null for its summary.
        message: Option<usize>,
        /// Who said it.
        role: String,
        /// The passage that matches best.
        text: String,
    }

    /// How full a conversation's window is.
    Pressure {
        /// The conversation.
        session_id: String,
        /// The tokens in use.
        tokens: u64,
        /// The user's setting, or else the host's word, or else 30,000.
        window: u64,
        /// Neither of them gave one.
        assumed: bool,
        /// The highest of 45, 75 and 95 percent that it has reached, or 0.
        level: u8,
    }

    /// The context layer at a glance.
    ContextStatus {
        /// Whether it is on.
        on: bool,
        /// The conversation's, or else the latest one's.
        pressure: Option<Pressure>,
        /// How many of the given messages could be folded.
        foldable: usize,
        /// Their tokens.
        foldable_tokens: u64,
        /// The newest first.
        blocks: Vec<Block>,
        /// Their size.
        bytes: u64,
        /// What they saved.
        saved_tokens: u64,
    }

    /// What a new conversation needs to know of an old one.
    HandoffText {
        /// Its decisions, constraints and open items, within the budget.
        text: String,
        /// Where it stands, in one line.
        state: String,
    }

    /// What a host is to do to a history before its next step.
    #[derive(Default)]
    Trimming {
        /// They do not overlap. After one that does not just prune, the host calls `history/restore`.
        replacements: Vec<Replacement>,
        /// A text to add at the end.
        hint: Option<String>,
    }
}
