use crate::{Register, RuleQuery, Status};

request! {
    /// Lists rules, in the order of their weight in a packet.
    ListRules {;
        /// The filters.
        query: RuleQuery,
    }

    /// The same, with the kinds of text where each holds. A workspace's rule of a habit that the user
    /// has everywhere is left out, unless the query names a workspace.
    ListRows {;
        /// The filters.
        query: RuleQuery,
        /// Leaves none out.
        all: bool,
    }

    /// Lists the learned rules that the user deleted.
    ListDeletedRules {;}

    /// Gives the ids of the locked and the user's own rules that their writing contradicts.
    ListContradicted {;}

    /// Gives a rule with its evidence.
    ExplainRule {
        /// The rule.
        id: String;
        /// For a habit that holds in several kinds of text, the one to explain.
        register: Register,
    }

    /// Adds a locked rule of the user's own. Adding one that exists gives that one.
    AddRule {
        /// At most 1,000 characters.
        statement: String;
        /// Unless given, it applies to all registers.
        register: Register,
        /// Unless given, it applies everywhere.
        workspace: String,
        /// It applies to this named voice alone, which is made if it is new.
        as_voice: String,
    }

    /// Rewords a rule, which makes it the user's and locks it.
    EditRule {
        /// The rule.
        id: String,
        /// At most 1,000 characters.
        statement: String;
        /// Refuses the change if the rule's revision differs.
        expected_revision: u64,
    }

    /// Locks, unlocks, suppresses or accepts a rule.
    SetRuleState {
        /// The rule.
        id: String;
        /// Whether learning must leave it alone.
        locked: bool,
        /// Whether it may enter a packet.
        status: Status,
        /// Refuses the change if the rule's revision differs.
        expected_revision: u64,
    }

    /// Makes a suppressed, proposed or deleted rule active. A deleted one is derived afresh, so
    /// the reply is null if the evidence no longer shows its habit.
    RestoreRule {
        /// The rule.
        id: String;
    }

    /// Erases a rule. A learned one stays out until it is restored.
    DeleteRule {
        /// The rule.
        id: String;
        /// Refuses the change if the rule's revision differs.
        expected_revision: u64,
    }

    /// Lists the excerpts, the most typical first.
    ListExemplars {;
        /// Only those of this register.
        register: Register,
    }

    /// Locks or unlocks an excerpt.
    SetExemplarState {
        /// The excerpt.
        id: String,
        /// Whether it is kept past expiry and quotas.
        locked: bool;
        /// Refuses the change if the excerpt's revision differs.
        expected_revision: u64,
    }

    /// Erases an excerpt.
    DeleteExemplar {
        /// The excerpt.
        id: String;
        /// Refuses the change if the excerpt's revision differs.
        expected_revision: u64,
    }

    /// Erases every excerpt, locked ones too.
    DeleteExemplars {;}

    /// Gives the self description.
    ReadSelf {;}

    /// Writes the self description, and erases the one before it.
    UpdateSelf {
        /// At most 50,000 characters.
        text: String;
        /// Refuses the change if the revision differs. It is 0 while there is no description.
        expected_revision: u64,
    }

    /// Erases the self description.
    DeleteSelf {;
        /// Refuses the change if the revision differs.
        expected_revision: u64,
    }
}
