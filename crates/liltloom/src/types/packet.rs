use super::{Exemplar, Register, Time, Writing};

/// The most tokens in a packet, and in one that carries excerpts by the user's standing consent.
pub(crate) const MAX_BUDGET: usize = 1200;
pub(crate) const MAX_DEEP_BUDGET: usize = 2000;

choice! {
    /// What the model is to do with the style.
    #[derive(Default)]
    Purpose {
        /// Write anew.
        #[default]
        Imitate,
        /// Rewrite a draft and keep its meaning.
        Adapt,
        /// Point out where a draft departs from the style.
        Review,
    }

    /// Whether a packet holds excerpts.
    #[derive(Default)]
    Depth {
        /// Rules alone.
        #[default]
        Basic,
        /// Rules and at most three excerpts.
        Deep,
    }

    /// A part of a packet.
    Part {
        /// A rule.
        Rule,
        /// An excerpt.
        Exemplar,
        /// The self description.
        SelfDescription,
    }

    /// Why a packet lacks something.
    Omission {
        /// It did not fit.
        Budget,
        /// Only its first sentences fit.
        Cut,
        /// A rule of the user's own speaks to the same habit.
        Displaced,
    }
}

request! {
    /// Which packet to compile.
    CompileRequest {;
        /// `imitate` unless given.
        purpose: Purpose,
        /// `default` unless given.
        register: Register,
        /// The language to describe. Unless given, the one that the user writes most.
        writing: Writing,
        /// The folder whose rules apply too.
        workspace: String,
        /// The named voice to write in. It takes the place of a folder.
        as_voice: String,
        /// For a web chat's custom instructions: at most 1,500 characters, with no excerpts. It says
        /// that it holds only when the user asks.
        short: bool,
        /// Unless given, `deep` while Deep Style is on under its present consent, and otherwise `basic`.
        depth: Depth,
        /// From 1 to 100,000. A packet never takes more than 1,200, or 2,000 with excerpts.
        budget_tokens: i64,
        /// Whether to add the self description.
        include_self_context: bool,
        /// Only these rules: at most 200.
        selected_preference_ids: Vec<String>,
    }
}

reply! {
    /// A Style Context Packet. No field holds text that `renderedContext` lacks.
    Packet {
        /// Always 1.
        schema_version: u32,
        /// The profile that it was compiled from.
        profile_revision: u64,
        /// The manner of writing.
        register: Register,
        /// What the model is to do.
        purpose: Purpose,
        /// The rules' ids, in the order rendered.
        selected_preference_ids: Vec<String>,
        /// What the user does.
        rules: Vec<String>,
        /// What the user doesn't do.
        avoid: Vec<String>,
        /// The excerpts, as far as they were rendered.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        exemplars: Vec<Exemplar>,
        /// The start of the self description.
        #[serde(skip_serializing_if = "Option::is_none")]
        self_context: Option<SelfContext>,
        /// The mean of the rules' confidence.
        confidence: f64,
        /// The budget that applied.
        token_budget: usize,
        /// The o200k tokens of `renderedContext`.
        estimated_tokens: usize,
        /// The text for the model.
        rendered_context: String,
    }

    /// The self description in a packet.
    SelfContext {
        /// The description's revision.
        source_revision: u64,
        /// Always empty: no traits are guessed.
        traits: Vec<String>,
        /// The description's first sentences.
        communication_preferences: Vec<String>,
        /// Always empty.
        values: Vec<String>,
        /// When the description last changed.
        derived_at: Time,
    }

    /// Something that a packet lacks, wholly or in part.
    LeftOut {
        /// What it is.
        part: Part,
        /// Its id, unless it is the self description.
        id: Option<String>,
        /// Why.
        reason: Omission,
    }

    /// A packet and what it lacks.
    Preview {
        /// The packet.
        packet: Packet,
        /// The language that it describes.
        writing: Writing,
        /// What was cut or left out.
        left_out: Vec<LeftOut>,
        /// What would help, if this kind of text has not been seen.
        hint: Option<String>,
    }
}

impl Packet {
    /// Whether it says nothing about the user.
    pub fn is_empty(&self) -> bool {
        self.selected_preference_ids.is_empty()
            && self.exemplars.is_empty()
            && self.self_context.is_none()
    }
}
