//! The memory layer's operations.

use super::types::*;
use super::{browse, erase, import, notes, recall, scope, undo, vectors};
use crate::types::*;

request! {
    /// Gives the memory layer at a glance.
    ReadMemory {;}

    /// Remembers something. A restatement gives the note that it merged into.
    AddNote {
        /// At most 2,000 characters.
        text: String;
        /// It supersedes the note with this key in the same scope.
        key: String,
        /// A folder, a name or an alias. Unless given, the note is global.
        project: String,
        /// Only for this conversation partner.
        partner: String,
        /// `fact` unless given.
        tier: Tier,
        /// What sort of statement it is.
        kind: NoteKind,
        /// Whether each conversation in its scope starts with it.
        pinned: bool,
        /// A date or a time, after which it is not recalled.
        valid_until: String,
    }

    /// Writes a new version of a note, which makes it the user's.
    EditNote {
        /// The note.
        id: String;
        /// At most 2,000 characters.
        text: String,
        /// Another project; blank makes it global.
        project: String,
        /// What it is about.
        tier: Tier,
        /// What sort of statement it is.
        kind: NoteKind,
        /// Whether each conversation in its scope starts with it.
        pinned: bool,
        /// A date or a time; blank for never.
        valid_until: String,
        /// Refuses the change if the note's version differs.
        expected_revision: u64,
    }

    /// Erases a note with its history. It is not learned again from the same source.
    ForgetNote {
        /// The note.
        id: String;
    }

    /// Takes back a model's last change to a note, and gives the notes as they are then.
    UndoNote {;
        /// The note. Unless given, all that models have dropped come back.
        id: String,
    }

    /// Searches the global notes, the project's, and those of a project that the query names.
    Recall {
        /// What to look for.
        query: String;
        /// A folder, a name or an alias.
        project: String,
        /// Also this conversation partner's.
        partner: String,
        /// Has the route judge the candidates. If it cannot, the search is refused.
        judge: bool,
    }

    /// Lists notes of every scope, expired ones too.
    ListNotes {;
        /// Only those with these words.
        query: String,
        /// Only this project's own.
        project: String,
        /// Only this tier.
        tier: Tier,
        /// Only pinned ones, or only the others.
        pinned: bool,
        /// How many to pass over.
        offset: usize,
        /// 50 unless given.
        limit: usize,
    }

    /// Gives a note's versions, oldest first.
    ReadNoteHistory {
        /// The note.
        id: String;
    }

    /// Gives a project another name, or another folder.
    SetAlias {
        /// The name or the folder.
        alias: String;
        /// Unless given, the alias is dropped.
        project: String,
    }

    /// Takes in up to 500 new notes from another tool. Doing it twice equals doing it once.
    ImportNotes {
        /// The file's name.
        source: String,
        /// What it holds.
        notes: Vec<ForeignNote>;
        /// For those that name none. Unless given, they are global.
        project: String,
        /// Changes nothing.
        preview: bool,
    }

    /// Embeds up to 256 notes that have no vector. A search does the same for its own scope.
    IndexNotes {;}
}

operations! {
    "memory/status"           User  ReadMemory        -> MemoryStatus            = browse::status;
    "memory/add"              User  AddNote           -> Note                    = notes::add;
    "memory/edit"             User  EditNote          -> Note                    = notes::edit;
    "memory/forget"           User  ForgetNote        -> Deleted                 = erase::forget;
    "memory/undo"             User  UndoNote          -> Vec<Note>               = undo::undo;
    "memory/recall"           User  Recall            -> Recalled                = recall::recall;
    "memory/list"             User  ListNotes         -> Notes                   = browse::list;
    "memory/history"          User  ReadNoteHistory   -> Vec<Note>               = browse::history;
    "memory/alias"            User  SetAlias          -> MemoryStatus            = scope::set_alias;
    "memory/import"           User  ImportNotes       -> NotesImported           = import::import;
    "memory/index"            User  IndexNotes        -> Indexed                 = vectors::index;
}
