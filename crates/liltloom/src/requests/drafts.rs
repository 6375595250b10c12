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

    /// Gives a prompt, with the user's excerpts, from which a model writes their guide.
    ReadGuidePrompt {;
        /// The kind of text. Unless given, all but prompts.
        register: Register,
    }

    /// Keeps a guide to the user's manner as a rule, which awaits their review.
    ProposeGuide {
        /// At most 1,000 characters.
        text: String;
        /// The kind of text. Unless given, all.
        register: Register,
        /// The user has read it, so it takes the place of any earlier one now.
        accept: bool,
    }

    /// Learns from the user's edit of a draft. Neither text is stored.
    Revise {
        /// The draft as it was.
        before: String,
        /// The draft as the user left it.
        after: String;
    }
}
