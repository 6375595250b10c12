//! The values that the judgment layer's operations take and give.

use crate::{PersonaMode, Status, Time};

choice! {
    /// How a judgment turned out.
    Verdict {
        /// Right.
        Hit,
        /// Wrong. It needs its why.
        Miss,
        /// Partly right, which counts as half.
        Partial,
    }

    /// Where a judgment came from.
    JudgmentSource {
        /// The user added it.
        User,
        /// It was caught in a message as they typed it, or checked against one.
        Message,
        /// It was caught in a past history.
        History,
        /// A model reported it, and no hook saw the message.
        Model,
        /// A memory file, whose words are not taken for the user's.
        File,
    }

    /// Which judgments to list.
    Standing {
        /// Open, and past its date.
        Due,
        /// With no outcome yet.
        Open,
        /// Not confirmed yet.
        Candidate,
        /// With an outcome.
        Resolved,
    }
}

reply! {
    /// Who the user says they are.
    #[derive(Default)]
    Identity {
        /// What they do.
        role: Option<String>,
        /// What they are after.
        goals: Vec<String>,
        /// What binds them.
        constraints: Vec<String>,
    }

    /// Something that the user judged would be so.
    Judgment {
        /// Its id.
        id: String,
        /// Their exact words.
        quote: String,
        /// What it rested on.
        basis: Option<String>,
        /// What they expected.
        expectation: Option<String>,
        /// `unclassified` when unsure.
        category: String,
        /// Where it came from.
        source: JudgmentSource,
        /// False for a candidate. An outcome confirms it.
        confirmed: bool,
        /// Every tenth is kept from all models, for the backtest.
        held_out: bool,
        /// When it was made.
        made_at: Time,
        /// When its outcome should be known.
        outcome_due: Time,
        /// When a model was told to ask about it.
        asked_at: Option<Time>,
        /// That of the last outcome.
        verdict: Option<Verdict>,
        /// Oldest first. They are added to, and never edited.
        outcomes: Vec<Outcome>,
    }

    /// What came of a judgment.
    Outcome {
        /// Right or wrong.
        verdict: Verdict,
        /// What happened.
        actual: String,
        /// Why it was wrong.
        why: Option<String>,
        /// When it was recorded.
        at: Time,
    }

    /// The judgment layer at a glance.
    JudgmentStatus {
        /// Whether it is on.
        on: bool,
        /// Whether the route may run a backtest.
        backtest_allowed: bool,
        /// Who the user is.
        identity: Identity,
        /// Judgments with no outcome.
        open: usize,
        /// Those of them that are past their date.
        due: usize,
        /// Those not confirmed.
        candidates: usize,
        /// Judgments with an outcome.
        resolved: usize,
        /// A month has passed since the last forge, or 20 outcomes have come.
        forge_suggested: bool,
        /// The form that `PERSONA_CONTEXT.md` is kept in, if it is.
        persona_file: Option<PersonaMode>,
    }

    /// A style rule that the user stated in passing, with how often they did.
    Wish {
        /// The rule's id.
        id: String,
        /// The rule.
        statement: String,
        /// The rule's status: `review` until it is confirmed or said again.
        status: Status,
        /// Whether it objects to something.
        rejection: bool,
        /// When it applies.
        trigger: Option<String>,
        /// What to do.
        wanted: Option<String>,
        /// How often it was said. A memory file's does not count.
        times: usize,
        /// It was said twice or more.
        must: bool,
        /// It was said again a month or more later, so it is not being followed.
        not_followed: bool,
        /// It was never confirmed, and has not been said for 180 days.
        deprecated: bool,
    }

    /// What a scan found.
    #[derive(Default)]
    Caught {
        /// New candidates for judgments.
        judgments: usize,
        /// New rules in review.
        wishes: usize,
    }

    /// Where the user tends to be right. Held-out and open judgments are no part of it.
    Forge {
        /// The most resolved first.
        categories: Vec<CategoryRecord>,
        /// Whether a full persona holds all of it. After a backtest, only a later one can adopt more.
        adopted: bool,
    }

    /// The record in one category. Below 20 outcomes it claims nothing.
    CategoryRecord {
        /// The category.
        category: String,
        /// Its outcomes.
        resolved: usize,
        /// From 0 to 1.
        hit_rate: Option<f64>,
        /// The rate's 95% Wilson interval.
        interval: Option<[f64; 2]>,
        /// Even the top of the interval is under a half.
        blind_spot: bool,
        /// Its further outcomes, which are kept for the backtest and not counted.
        #[serde(default)]
        held_out: usize,
        /// Reasons that three or more misses share, the commonest first.
        reasons: Vec<Recurring>,
        /// The commonest basis in the earlier half and in the later, if they differ.
        basis_shift: Option<[Recurring; 2]>,
        /// The record as it stood at the end of each month, from its twentieth outcome on.
        timeline: Vec<Milestone>,
    }

    /// Something that the user wrote several times, in one of their wordings.
    Recurring {
        /// The most typical wording.
        text: String,
        /// How many say the same.
        times: usize,
        /// The route's wording, if it was asked. It is not stored.
        wording: Option<String>,
    }

    /// A hit rate at one time.
    Milestone {
        /// As `2027-03`.
        month: String,
        /// The outcomes until then.
        resolved: usize,
        /// From 0 to 1.
        hit_rate: f64,
        /// Its 95% interval.
        interval: [f64; 2],
    }

    /// Whether the portrait helps a model to foresee the held-out outcomes.
    Backtest {
        /// Held-out judgments that were hits or misses.
        cases: usize,
        /// The share foreseen without the portrait. Null with too few cases.
        without: Option<f64>,
        /// The share foreseen with it.
        with: Option<f64>,
        /// The difference.
        lift: Option<f64>,
        /// Whether the forge was adopted.
        adopted: bool,
        /// The result, for people.
        message: String,
    }

    /// A compiled persona.
    PersonaText {
        /// Markdown.
        text: String,
    }
}
