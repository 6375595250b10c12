//! The context layer's operations.

use super::types::*;
use super::{blocks, erase, handoff, pressure, search, trim};
use crate::types::*;

request! {
    /// Gives the context layer at a glance.
    ReadContext {;
        /// Only this conversation's blocks.
        session_id: String,
        /// Its history, to be told what can be folded.
        messages: Vec<Entry>,
    }

    /// Folds all but the last 3 messages into a block.
    Compress {
        /// The conversation.
        session_id: String,
        /// At most 85% of their characters.
        summary: String,
        /// The history, oldest first.
        messages: Vec<Entry>;
        /// The folder that the user is working in.
        workspace: String,
    }

    /// Gives a block's messages back.
    Decompress {
        /// The block.
        id: String;
    }

    /// Searches summaries and originals.
    SearchContext {
        /// What to look for.
        query: String;
        /// Only this conversation's.
        session_id: String,
        /// At most so many hits: 8 unless given.
        limit: usize,
    }

    /// Erases a block.
    DeleteBlock {
        /// The block.
        id: String;
    }

    /// Sums a conversation up for a new one. It calls no model.
    Handoff {;
        /// Unless given, the one that was archived last.
        session_id: String,
        /// Its messages that are in no block yet.
        messages: Vec<Entry>,
        /// 800 unless given.
        budget_tokens: usize,
    }

    /// Archives what a host is about to compact.
    ArchiveHistory {
        /// The conversation.
        session_id: String,
        /// Its messages since `archivedTo`.
        messages: Vec<Entry>;
        /// How far its transcript has now been read.
        archived_to: u64,
        /// The folder that the user is working in.
        workspace: String,
    }

    /// Says how full a conversation's window is. Its next turn gets any hint.
    ReportPressure {
        /// The conversation.
        session_id: String,
        /// The tokens in use.
        tokens: u64;
        /// As the host reports it.
        window: u64,
    }

    /// Decides what to prune and trim, for a host that lets its history be replaced.
    TrimHistory {
        /// The conversation.
        session_id: String,
        /// How many steps it has had.
        step: u64,
        /// What the model is about to be sent.
        messages: Vec<Entry>;
        /// What is sent besides: the system prompt and the tools.
        preamble: String,
        /// As the host reports it.
        window: u64,
        /// Another plugin owns compression, so nothing is changed.
        yields: bool,
        /// The folder that the user is working in.
        workspace: String,
    }

    /// Says whether a conversation is archived, and how far its transcript has been.
    ReadArchiving {
        /// The conversation.
        session_id: String;
        /// The folder that the user is working in.
        workspace: String,
    }
}

operations! {
    "context/status"          User  ReadContext       -> ContextStatus           = pressure::status;
    "context/compress"        User  Compress          -> Block                   = blocks::compress;
    "context/decompress"      User  Decompress        -> Unfolded                = blocks::decompress;
    "context/search"          User  SearchContext     -> ContextHits             = search::search;
    "context/delete"          User  DeleteBlock       -> Deleted                 = erase::delete;
    "context/handoff"         User  Handoff           -> HandoffText             = handoff::handoff;
    "context/archiving"       User  ReadArchiving     -> Option<u64>             = blocks::archiving;
    "context/archive"         User  ArchiveHistory    -> Option<Block>           = blocks::archive;
    "context/pressure"        User  ReportPressure    -> Pressure                = pressure::report;
    "context/trim"            User  TrimHistory       -> Trimming                = trim::trim;
}
