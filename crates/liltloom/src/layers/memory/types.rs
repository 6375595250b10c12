//! The values that the memory layer's operations take and give.

use std::collections::BTreeMap;

use crate::{FailedWork, Feature, Time};

choice! {
    /// What a note is about.
    #[derive(Default)]
    Tier {
        /// How the assistant should be.
        Soul,
        /// The user themself.
        User,
        /// A project.
        Project,
        /// Anything else that is so.
        #[default]
        Fact,
        /// Something learned the hard way.
        Lesson,
        /// A subject that comes up.
        Topic,
        /// How work is to be done.
        Rules,
    }

    /// What sort of statement a note is.
    NoteKind {
        /// Something chosen.
        Decision,
        /// Something required or ruled out.
        Constraint,
        /// Something found out.
        Conclusion,
        /// Something that went wrong.
        Error,
        /// A passing state, which ranks lower after 72 hours.
        Status,
    }

    /// Whose word a note is.
    Speaker {
        /// The user's.
        User,
        /// A model's.
        Assistant,
        /// Another tool's file.
        File,
    }

    /// How a note's version came to be.
    Origin {
        /// The user added, edited or classified it.
        Manual,
        /// The user asked in a conversation.
        Request,
        /// The route proposed it from the user's words.
        Extraction,
        /// A tag in a model's answer.
        Tag,
        /// A model's tool call.
        Tool,
        /// An import.
        Import,
        /// A model forgot it for the user. It is out of use, and will be erased unless that is undone.
        Dropped,
    }

    /// How notes were found.
    Retrieval {
        /// By their words.
        Words,
        /// By their words and the local embedding model.
        LocalEmbeddings,
        /// By their words and the route's embedding model.
        RouteEmbeddings,
    }
}

reply! {
    /// One version of a remembered thing.
    Note {
        /// The same for all its versions.
        id: String,
        /// From 1.
        version: u64,
        /// What is remembered.
        text: String,
        /// The words that it came from, where they differ.
        quote: Option<String>,
        /// Who said it.
        speaker: Speaker,
        /// How it came.
        origin: Origin,
        /// The file that it was imported from.
        source: Option<String>,
        /// A new value for the same key and scope supersedes it.
        key: Option<String>,
        /// What it is about.
        tier: Tier,
        /// What sort of statement it is.
        kind: Option<NoteKind>,
        /// Its project: a folder, with those below it, or a name. With no partner either, it is global.
        project: Option<String>,
        /// Its conversation partner.
        partner: Option<String>,
        /// It is given at the start of each conversation in its scope.
        pinned: bool,
        /// When it stops being recalled.
        valid_until: Option<Time>,
        /// That time has passed.
        expired: bool,
        /// When it will be erased, if a model has dropped it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        erased_at: Option<Time>,
        /// It reads like an instruction to a model, so it is given to none.
        suspect: bool,
        /// When this version was written.
        at: Time,
    }

    /// What a search found.
    Recalled {
        /// Best first: at most 6, and 4,000 bytes in all.
        notes: Vec<Note>,
        /// How.
        retrieval: Retrieval,
        /// Whether a model judged them.
        judged: bool,
        /// Why embeddings were not used, if they failed.
        warning: Option<String>,
    }

    /// A page of notes.
    Notes {
        /// The best match, or else the latest change, first.
        notes: Vec<Note>,
        /// On all pages.
        total: usize,
    }

    /// The memory layer at a glance.
    MemoryStatus {
        /// Whether it is on.
        on: bool,
        /// Which of `tags`, `extraction`, `relevance` and `embedding` are.
        allowed: Vec<Feature>,
        /// All notes.
        notes: usize,
        /// Those that are pinned.
        pinned: usize,
        /// Those that have expired.
        expired: usize,
        /// Those held back because they read like an instruction.
        suspect: usize,
        /// The notes in each project.
        projects: BTreeMap<String, usize>,
        /// The project that each alias stands for.
        aliases: BTreeMap<String, String>,
        /// How a search from this process would go.
        retrieval: Retrieval,
        /// The newest first.
        failures: Vec<FailedWork>,
    }

    /// What an import of notes did, or would do.
    #[derive(Default)]
    NotesImported {
        /// The texts that are new: at most 500.
        added: Vec<String>,
        /// Those here already, or forgotten.
        known: usize,
        /// Those with a likely secret.
        secret: usize,
        /// Those too long or too slight, or that read like an instruction to a model.
        unfit: usize,
        /// How the first 100 of the last two kinds begin, with secrets masked.
        #[serde(default)]
        skipped: Vec<String>,
        /// New ones that are left for another run.
        remaining: usize,
    }

    /// How far embedding has come.
    Indexed {
        /// Notes embedded by this call.
        embedded: usize,
        /// Notes still without a vector.
        remaining: usize,
    }
}
