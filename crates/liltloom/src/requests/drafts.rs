use super::Message;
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
        /// Holds it against this named voice of the user's.
        as_voice: String,
        /// Also gives the draft with the safe fixes made: spacing, and the form of marks.
        fix: bool,
    }

    /// Gives a prompt, with samples of the user's writing, from which a model writes their guide.
    ReadGuidePrompt {;
        /// The kind of text. Unless given, all but prompts.
        register: Register,
        /// For this named voice.
        as_voice: String,
        /// Writing to take the samples from. Unless given, they are the kept excerpts.
        samples: Vec<Message>,
    }

    /// Sends that prompt to the route, and keeps its answer for review. Analysis must be on.
    WriteGuide {
        /// What to send.
        prompt: ReadGuidePrompt;
    }

    /// Keeps a guide to the user's manner as a rule, which awaits their review.
    ProposeGuide {
        /// At most 1,000 characters.
        text: String;
        /// The kind of text. Unless given, all but writing for work.
        register: Register,
        /// For this named voice.
        as_voice: String,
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
