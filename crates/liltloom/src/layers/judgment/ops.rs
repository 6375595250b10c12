//! The judgment layer's operations.

use super::types::*;
use super::{backtest, erase, forge, persona, records, wishes};
use crate::types::*;

request! {
    /// Gives the judgment layer at a glance.
    ReadJudgments {;}

    /// Writes the parts of the identity that are given, and erases what they replace.
    SetIdentity {;
        /// What the user does; blank for nothing.
        role: String,
        /// At most 20.
        goals: Vec<String>,
        /// At most 20.
        constraints: Vec<String>,
    }

    /// Records a judgment.
    AddJudgment {
        /// The user's exact words, at most 1,000 characters.
        quote: String;
        /// What it rests on.
        basis: String,
        /// What they expect.
        expectation: String,
        /// `unclassified` unless given.
        category: String,
        /// A date or a time. Unless given, the one that the words name, or 30 days from now.
        outcome_due: String,
    }

    /// Confirms a candidate, or files a judgment anew. Its words never change.
    ConfirmJudgment {
        /// The judgment.
        id: String;
        /// Another category.
        category: String,
        /// Another date, on which it is asked about again.
        outcome_due: String,
    }

    /// Adds an outcome to a judgment.
    ResolveJudgment {
        /// The judgment.
        id: String,
        /// Right or wrong.
        verdict: Verdict,
        /// What happened.
        actual: String;
        /// Why it was wrong. A miss needs it.
        why: String,
    }

    /// Erases a judgment with its outcomes.
    DeleteJudgment {
        /// The judgment.
        id: String;
    }

    /// Lists judgments, the newest first.
    ListJudgments {;
        /// Only these.
        standing: Standing,
        /// At most so many.
        limit: usize,
    }

    /// Lists the style rules that were caught as preferences or rejections.
    ListWishes {;}

    /// Looks for signals in a memory file. Its words are never quoted as the user's.
    ScanNotes {
        /// What it holds.
        notes: Vec<ForeignNote>;
    }

    /// Works out where the user tends to be right.
    RunForge {;
        /// Has the route word the recurring reasons.
        reword: bool,
    }

    /// The same, without counting as a forge.
    ReadForge {;}

    /// Has the route foresee the held-out outcomes with the portrait and without, and adopts the
    /// portrait if it lifts the share by a tenth.
    RunBacktest {;}

    /// Compiles identity, rules and a self-check.
    CompilePersona {;
        /// `lean` unless given.
        mode: PersonaMode,
        /// Keeps to one subject, and adds the record on it.
        topic: String,
        /// Adds the learned style, in at most 200 tokens.
        with_style: bool,
    }

    /// Keeps `PERSONA_CONTEXT.md` in the store's folder level with its sources.
    KeepPersona {;
        /// Its form. Unless given, the file goes.
        persona: CompilePersona,
    }
}

operations! {
    "judgment/status"         User  ReadJudgments     -> JudgmentStatus          = records::status;
    "judgment/identity"       User  SetIdentity       -> Identity                = records::set_identity;
    "judgment/add"            User  AddJudgment       -> Judgment                = records::add;
    "judgment/confirm"        User  ConfirmJudgment   -> Judgment                = records::confirm;
    "judgment/resolve"        User  ResolveJudgment   -> Judgment                = records::resolve;
    "judgment/delete"         User  DeleteJudgment    -> Deleted                 = erase::delete;
    "judgment/list"           User  ListJudgments     -> Vec<Judgment>           = records::list;
    "judgment/wishes"         User  ListWishes        -> Vec<Wish>               = wishes::list;
    "judgment/scan"           User  ScanNotes         -> Caught                  = wishes::scan_notes;
    "judgment/forge"          User  RunForge          -> Forge                   = forge::run;
    "judgment/portrait"       User  ReadForge         -> Forge                   = forge::read;
    "judgment/backtest"       User  RunBacktest       -> Backtest                = backtest::run;
    "persona/compile"         User  CompilePersona    -> PersonaText             = persona::compile;
    "persona/keep"            User  KeepPersona       -> PersonaText             = persona::keep;
}
