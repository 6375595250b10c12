use super::{Reason, Register};

choice! {
    /// What a finding goes against, weightiest first.
    FindingKind {
        /// A rule that the user wrote, stated, or showed in their edits.
        OwnRule,
        /// A learned habit, which the draft lacks or overdoes.
        Habit,
        /// Nothing of the user's: it is a phrase that models overuse.
        Cliche,
    }
}

reply! {
    /// How a draft compares with the user's writing. It is a writing aid, not proof of authorship.
    Checked {
        /// From 0 to 1, how much it reads like the user; 0.5 is even odds against a stranger.
        /// Null when too little of its kind of text is known, or the draft is too short.
        voice: Option<f64>,
        /// From 0 to 1, how much it reads like a model. It needs no profile.
        machine: f64,
        /// False for a draft that is too short to judge, or in neither Chinese nor English.
        reliable: bool,
        /// The kind of text that it was taken for, and compared with.
        register: Register,
        /// Why the score is low and what to do, or what would help if there was nothing to compare with.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hint: Option<String>,
        /// In the order of the draft, and at most 1,000.
        findings: Vec<Finding>,
        /// How many safe fixes there are.
        #[serde(default)]
        fixes: usize,
        /// Only under `fix`: the draft with those made.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        fixed: Option<String>,
    }

    /// One place in a draft.
    Finding {
        /// Where it starts, in Unicode scalars.
        start: usize,
        /// Where it ends, in Unicode scalars.
        end: usize,
        /// What it goes against.
        kind: FindingKind,
        /// A rule's id, or `cliche:` and a name.
        rule: String,
        /// What is wrong, and a fix.
        message: String,
        /// An earlier finding says the same of another place.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        repeats: bool,
    }

    /// What an edit of a draft showed.
    Revised {
        /// Its changes of style.
        changes: Vec<Change>,
        /// Why the edit was not counted, if it was not.
        skipped: Option<Reason>,
    }

    /// One change of style in an edit.
    Change {
        /// As a rule would say it.
        statement: String,
        /// The edits that made it, less those that made the opposite one.
        times: u64,
        /// The id of the rule that it has become.
        rule: Option<String>,
    }
}
