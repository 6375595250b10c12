//! The values that the companion layer's operations take and give.

use crate::{Time, Writing};

choice! {
    /// One of the four leanings of the assistant's persona.
    Valve {
        /// From the task (0) to the person (1).
        Attention,
        /// From the letter of what is said (0) to what lies behind it (1).
        Interpretation,
        /// From easily moved (0) to steady (1).
        EmotionalThreshold,
        /// From keeping company (0) to getting things done (1).
        GoalPriority,
    }
}

reply! {
    /// Something to come back to.
    Followup {
        /// Its id.
        id: String,
        /// Whose it is.
        partner: String,
        /// What to ask about.
        text: String,
        /// From when. Unless given, a day after it was added.
        due: Time,
        /// From 1 to 5. The weightiest is raised first.
        weight: u8,
        /// It is over.
        done: bool,
        /// It is not raised.
        silenced: bool,
        /// How often it has been raised: at most 3 times, 3 days apart.
        reminders: usize,
    }

    /// One partner's follow-ups.
    Followups {
        /// The soonest first.
        followups: Vec<Followup>,
        /// No reminder of any kind is given to this partner for now.
        silent: bool,
    }

    /// The assistant's mood.
    Mood {
        /// From -1, low, to 1, glad.
        valence: f64,
        /// From -1, calm, to 1, lively.
        energy: f64,
        /// Its own line, which is shown and never given to a model.
        line: Option<String>,
        /// When it was set.
        at: Time,
    }

    /// One version of the assistant's persona. It is never the user's.
    Character {
        /// From 1; 0 before there is any.
        version: u64,
        /// Who it is.
        narrative: Option<String>,
        /// How it reacts.
        reactions: Vec<String>,
        /// How it reasons.
        reasoning: Vec<String>,
        /// Each from 0 to 1.
        valves: std::collections::BTreeMap<Valve, f64>,
        /// The model made it, by moving a valve.
        by_model: bool,
        /// When it was made.
        at: Time,
    }

    /// A voice that was distilled from a corpus. It holds counts, and no sentence.
    VoicePack {
        /// Its name.
        name: String,
        /// Its language.
        writing: Writing,
        /// The messages that it was fed.
        messages: u64,
        /// The scene in which it is used.
        scene: Option<String>,
        /// Its habits, the most telling first.
        habits: Vec<String>,
    }

    /// Whom a conversation is with, and where.
    Binding {
        /// The partner.
        partner: String,
        /// The scene.
        scene: Option<String>,
    }

    /// The companion layer, for one partner.
    CompanionStatus {
        /// Whether it is on.
        on: bool,
        /// This partner.
        partner: String,
        /// All partners.
        partners: Vec<String>,
        /// The assistant's mood.
        mood: Option<Mood>,
        /// Its persona.
        persona: Character,
        /// The earlier versions that are kept, the newest first.
        versions: Vec<Character>,
        /// Nothing may change the persona.
        frozen: bool,
        /// A narrative that the model proposed, which waits to be promoted.
        draft: Option<String>,
        /// The pack in use, unless a scene has its own.
        voice: Option<String>,
        /// All packs.
        voices: Vec<VoicePack>,
        /// Follow-ups that are not done.
        followups: usize,
    }
}
