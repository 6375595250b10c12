use crate::{Register, Time, Writing};

request! {
    /// One text that the user wrote. As an operation, it learns from it.
    Message {
        /// The text as typed.
        text: String;
        /// The host's id for it. It is not stored: a repeat is known by its words.
        id: String,
        /// The conversation. It is not stored.
        session_id: String,
        /// The folder that the user was working in.
        workspace: String,
        /// When it was typed. Unless given, now.
        at: Time,
        /// Unless given, `prompt`. In a `Learner`, one with no conversation goes by its manner.
        register: Register,
        /// A passage of a file that the user vouches for: never too long, and never taken as pasted.
        document: bool,
    }

    /// Learns what a host's transcript has gained, and notes in the same commit how far it was read.
    ObserveTranscript {
        /// Its path, or any other name. Only a keyed marker of it is stored.
        transcript: String,
        /// The typed messages since the last cursor.
        messages: Vec<Message>,
        /// The reader's own note of its place: at most 256 bytes, and none of the user's text.
        cursor: Vec<u8>;
    }

    /// Gives the cursor that was last noted for a transcript.
    ReadCursor {
        /// Its name.
        transcript: String;
    }

    /// What sets the user's writing apart.
    ReadPortrait {;
        /// Unless given, `default`, or `prompt` while there is little else.
        register: Register,
        /// Unless given, the language that the user writes most.
        writing: Writing,
        /// Describes this named voice.
        as_voice: String,
    }

    /// The figures for drawing the portrait.
    DrawPortrait {;
        /// Unless given, `default`, or `prompt` while there is little else.
        register: Register,
        /// Unless given, the language that the user writes most.
        writing: Writing,
    }

    /// Lists what the user is called in chats and mail, by which their lines are found.
    ListOwnerNames {;}

    /// Remembers such names, or erases them. Gives those that are then kept.
    SetOwnerNames {;
        /// Names, ids or addresses to remember.
        remember: Vec<String>,
        /// Those to erase.
        remove: Vec<String>,
    }

    /// Lists the named voices.
    ListNamedVoices {;}

    /// Gives a voice another name, by which a request may pick it.
    AliasNamedVoice {
        /// The voice.
        name: String,
        /// The other name.
        alias: String;
    }

    /// Erases a voice with its sources, rules, guide and excerpts.
    DeleteNamedVoice {
        /// The voice.
        name: String;
    }

    /// Lists what was learned from where.
    ListSources {;}

    /// Takes back all that was learned from one source, and derives the rules afresh.
    Unlearn {
        /// Its id or its name.
        source: String;
    }
}
