use crate::Register;

request! {
    /// Scores a draft, and finds where it departs from the user's way of writing. Nothing is stored.
    CheckDraft {
        /// The draft, of at most 500,000 characters.
        text: String;
        /// Unless given, it follows from the draft's manner.
        register: Register,
        /// Also applies this folder's rules.
        workspace: String,
        /// Holds it against this voice pack, and not against the user.
        voice: String,
    }

    /// Learns from the user's edit of a draft. Neither text is stored.
    Revise {
        /// The draft as it was.
        before: String,
        /// The draft as the user left it.
        after: String;
    }
}
