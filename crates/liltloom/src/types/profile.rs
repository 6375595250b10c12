use super::{Register, Scope, Time, Writing};
use crate::ids;

choice! {
    /// What a rule is about.
    Category {
        /// Warmth, emphasis and mood.
        Tone,
        /// How much is said.
        Verbosity,
        /// How a text is arranged.
        Structure,
        /// The length and pace of sentences.
        SentenceRhythm,
        /// Choice of words.
        Vocabulary,
        /// Marks, spacing and layout.
        Formatting,
        /// What the user doesn't do.
        Avoidance,
        /// Written by the user.
        ExplicitRule,
    }

    /// Where a rule comes from, weightiest first.
    SourceClass {
        /// The user wrote or stated it.
        UserExplicit,
        /// The user keeps making this change to drafts.
        UserRevision,
        /// Learned from much evidence.
        StrongObservation,
        /// Learned from little evidence.
        WeakObservation,
    }

    /// Whether a rule or an exemplar may enter a packet.
    Status {
        /// It may.
        Active,
        /// Kept, and left out until restored.
        Suppressed,
        /// Proposed, and left out until accepted.
        Review,
    }

    /// Where an exemplar comes from.
    SourceKind {
        /// A message or a file of the user's.
        UserAuthoredMessage,
        /// An import.
        UserApprovedImport,
        /// A draft after the user's edit.
        RevisionAfter,
    }

    /// How well a kind of text is known.
    Known {
        /// Not at all. A packet for it holds the user's own rules, and what carries over.
        Unseen,
        /// From too little text, or too few documents, to depend on.
        Little,
        /// Dependably.
        Well,
    }

    /// Where a self description comes from.
    Authorship {
        /// The user wrote it. It is never inferred.
        UserAuthored,
    }
}

reply! {
    /// One statement about how the user writes.
    #[serde(deny_unknown_fields)]
    Rule {
        /// For a learned rule, the same in every store.
        id: String,
        /// Raised by every change.
        revision: u64,
        /// Where it applies.
        profile_scope: Scope,
        /// The habit that it is about.
        feature_key: String,
        /// What it is about.
        category: Category,
        /// The manner of writing that it describes.
        register: Register,
        /// The rule, in at most 1,000 characters.
        statement: String,
        /// Where it comes from.
        source_class: SourceClass,
        /// From 0 to 1.
        confidence: f64,
        /// The messages behind it when it was last worded.
        evidence_count: u64,
        /// Whether it may enter a packet.
        status: Status,
        /// Learning never changes a locked rule.
        locked: bool,
        /// When it arose.
        first_seen_at: Time,
        /// When it last changed.
        last_seen_at: Time,
    }

    /// How a rule reads in some kinds of text.
    Wording {
        /// What their packets say.
        statement: String,
        /// The kinds. For a rule that the user added, `default` stands for every kind.
        registers: Vec<Register>,
        /// It also goes to kinds of text with little evidence of their own.
        carries_over: bool,
    }

    /// One habit, or one rule of the user's, with where it holds.
    RuleRow {
        /// The rule.
        rule: Rule,
        /// The first is the rule's own statement.
        wordings: Vec<Wording>,
        /// The named voice that it belongs to.
        voice: Option<String>,
        /// It is a guide to the user's manner.
        is_guide: bool,
        /// It is no rule of style, but another name of its voice.
        is_alias: bool,
    }

    /// How the user writes to someone, or somewhere.
    NamedVoice {
        /// In lower case.
        name: String,
        /// Its other names.
        aliases: Vec<String>,
        /// The messages that it was learned from.
        messages: u64,
        /// How many rules it has.
        rules: usize,
        /// How many excerpts.
        exemplars: usize,
    }

    /// How well one kind of text is known in one language.
    Familiarity {
        /// The kind.
        register: Register,
        /// The language.
        writing: Writing,
        /// How well.
        known: Known,
        /// The messages and passages behind it.
        messages: u64,
        /// The independent documents, days of chat and lone messages that they make.
        documents: u64,
    }

    /// A learned rule that the user deleted. Its habit stays out until they restore it.
    #[serde(deny_unknown_fields)]
    Dismissal {
        /// The rule's id.
        id: String,
        /// The habit. It holds a marker in place of any phrase.
        feature_key: String,
        /// The rule's scope.
        profile_scope: Scope,
        /// The rule's register.
        register: Register,
        /// When it was deleted.
        deleted_at: Time,
        /// What the habit is about, in words. An export leaves it out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        subject: Option<String>,
    }

    /// An excerpt of the user's writing, kept by Deep Style.
    #[serde(deny_unknown_fields)]
    Exemplar {
        /// Its id.
        id: String,
        /// Raised by every change.
        revision: u64,
        /// Where it applies.
        profile_scope: Scope,
        /// Its manner of writing.
        register: Register,
        /// At most 1,200 characters.
        text: String,
        /// Where it comes from.
        source_kind: SourceKind,
        /// Random in ours, so that it confirms no guess about the text.
        source_fingerprint: String,
        /// How sure it is that the user wrote it, from 0 to 1.
        classification_confidence: f64,
        /// Phone numbers and e-mail addresses taken out.
        redaction_count: u32,
        /// How typical of the user it is, from 0 to 1.
        quality: f64,
        /// Whether it may enter a packet.
        status: Status,
        /// A locked exemplar neither expires nor is evicted.
        locked: bool,
        /// The disclosure under which it was kept.
        consent_version: u32,
        /// When it was kept.
        created_at: Time,
        /// When it will be erased.
        expires_at: Option<Time>,
    }

    /// What the user says about themselves.
    #[serde(deny_unknown_fields)]
    SelfDescription {
        /// Raised by every change.
        revision: u64,
        /// At most 50,000 characters.
        text: String,
        /// Always the user.
        source: Authorship,
        /// When it was first written.
        created_at: Time,
        /// When it last changed.
        updated_at: Time,
    }

    /// One figure about the user, beside the usual one.
    Measure {
        /// What was counted.
        what: String,
        /// The unit of both rates.
        unit: String,
        /// The user's rate.
        rate: f64,
        /// Other people's rate.
        usual: f64,
        /// The messages in which it was seen.
        messages: u64,
        /// It is in none of the user's writing of this kind, however old.
        never: bool,
    }

    /// A rule and the evidence about it.
    Explanation {
        /// The rule.
        rule: Rule,
        /// Its wordings in the kinds of text where it holds.
        wordings: Vec<Wording>,
        /// The named voice that it belongs to.
        voice: Option<String>,
        /// The figures as they are now.
        evidence: Vec<Measure>,
        /// The kind of text that they describe.
        register: Register,
        /// The messages that they rest on.
        messages: u64,
        /// The independent documents, days of chat and lone messages that those make.
        documents: u64,
        /// The first day of that writing, if older writing was left out.
        since: Option<chrono::NaiveDate>,
        /// The messages of this kind, with those that are too old or read like a model's.
        all_messages: u64,
        /// Learning may not change this rule, and the user's writing says otherwise.
        contradicted: bool,
    }

    /// What sets the user's writing apart.
    Portrait {
        /// The language described.
        writing: Writing,
        /// The manner of writing described.
        register: Register,
        /// The messages behind it.
        messages: u64,
        /// Their characters.
        characters: u64,
        /// About how many more messages it takes to be dependable.
        messages_needed: u64,
        /// Lengths first, then the most telling figures.
        measures: Vec<Measure>,
    }

    /// Whether something was there to delete.
    Deleted {
        /// False when there was nothing.
        deleted: bool,
    }

    /// How many things were deleted.
    DeletedAll {
        /// Their number.
        deleted: usize,
    }
}

request! {
    /// Filters for rules. All that are given must hold.
    RuleQuery {;
        /// Words that the statement or the feature key holds, in any letter case.
        text: String,
        /// Only rules of this category.
        category: Category,
        /// Only rules of this register.
        register: Register,
        /// Only rules that apply in this folder, global ones included.
        workspace: String,
        /// Only the rules of this named voice.
        as_voice: String,
        /// Only rules with this status.
        status: Status,
        /// Only locked, or only unlocked, rules.
        locked: bool,
        /// At most this many, from 1 to 1,000.
        limit: u32,
        /// Passes over so many first.
        offset: usize,
    }
}

/// The eight characters by which people name a rule, an exemplar or a source. Operations take
/// them, or any unique prefix, in place of the id.
pub fn short_id(id: &str) -> String {
    ids::short(id)
}
