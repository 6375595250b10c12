//! What the judgment journal holds, and its projection. The bodies are frozen.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use liltloom_sense::words::sentences;
use serde::{Deserialize, Serialize};

use crate::engine::{At, History, Millis, Provenance, Stamp, State, entomb};
use crate::{Judgment, JudgmentSource, Outcome, Verdict};

events! {
    JudgmentEvent of Judgments {
        /// Carries how many judgments were ever made, by which every tenth is held out.
        (1, 1) "compacted" Compacted(u64),
        (2, 1) "identity-written" IdentityWritten(StoredIdentity),
        (3, 1) "identity-erased" IdentityErased(()),
        /// The subject is the judgment.
        (4, 1) "judgment-made" Made(StoredJudgment),
        /// Its category and its date.
        (5, 1) "judgment-confirmed" Confirmed((String, At)),
        (6, 1) "judgment-asked" Asked(()),
        (7, 1) "judgment-resolved" Resolved(StoredOutcome),
        (8, 1) "judgment-erased" Erased(()),
        /// The marker of a message that was read for signals. In format 1, the subject may be a judgment.
        (9, 1) "signal-heard" Heard(u64),
        /// The subject is a style rule. Its words are there alone.
        (10, 1) "wish-said" Said(At),
        (11, 1) "forged" Forged(()),
        /// Whether the portrait as it then stood was adopted.
        (12, 1) "backtested" Backtested(bool),
        (13, 1) "judgment-sourced" Sourced((Provenance, Part)),
    } erasing JudgmentEvent::IdentityErased(()) | JudgmentEvent::Erased(())
}

stored! {
    #[derive(Default)]
    StoredIdentity {
        role: Option<String>,
        goals: Vec<String>,
        constraints: Vec<String>,
    }

    StoredJudgment {
        quote: String,
        basis: Option<String>,
        expectation: Option<String>,
        category: String,
        source: JudgmentSource,
        confirmed: bool,
        held_out: bool,
        made_at: At,
        outcome_due: At,
    }

    StoredOutcome {
        verdict: Verdict,
        actual: String,
        why: Option<String>,
        at: At,
    }
}

/// What a message gave a judgment.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Part {
    Words,
    /// The model was told to ask about it in that turn.
    Question,
    /// By its position.
    Outcome(u32),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Case {
    pub(crate) judgment: StoredJudgment,
    pub(crate) asked: Option<At>,
    /// The user confirmed or resolved it, and not a model.
    pub(crate) is_adopted: bool,
    pub(crate) outcomes: Vec<StoredOutcome>,
    pub(crate) sources: Vec<(Provenance, Part)>,
    /// The record of its last outcome, which orders it among forges and backtests.
    pub(crate) resolved_in: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Judgments {
    pub(crate) identity: StoredIdentity,
    pub(crate) cases: BTreeMap<String, Case>,
    pub(crate) made: u64,
    pub(crate) erased: BTreeSet<String>,
    pub(crate) heard: BTreeSet<u64>,
    /// When each wish was said, by its rule.
    pub(crate) wishes: BTreeMap<String, Vec<At>>,
    /// The last forge's record and time.
    pub(crate) forged: Option<(u64, Millis)>,
    /// Once there has been a backtest: the record up to which outcomes are adopted.
    pub(crate) adopted: Option<u64>,
}

impl Case {
    pub(crate) fn outcome(&self) -> Option<&StoredOutcome> {
        self.outcomes.last()
    }

    /// Old histories and files would bury the user in questions, so theirs wait to be confirmed.
    pub(crate) fn is_due(&self, now: Millis) -> bool {
        let StoredJudgment { confirmed, source, outcome_due, .. } = self.judgment;
        self.outcomes.is_empty()
            && outcome_due.0 <= now
            && (confirmed || source == JudgmentSource::Message)
    }

    pub(crate) fn shown(&self, id: &str) -> Judgment {
        let StoredJudgment {
            quote,
            basis,
            expectation,
            category,
            source,
            confirmed,
            held_out,
            made_at,
            outcome_due,
        } = self.judgment.clone();
        let outcome = |StoredOutcome { verdict, actual, why, at }| Outcome {
            verdict,
            actual,
            why,
            at: at.shown(),
        };
        Judgment {
            id: id.to_owned(),
            made_at: made_at.shown(),
            outcome_due: outcome_due.shown(),
            asked_at: self.asked.map(At::shown),
            verdict: self.outcome().map(|it| it.verdict),
            outcomes: self.outcomes.iter().cloned().map(outcome).collect(),
            quote,
            basis,
            expectation,
            category,
            source,
            confirmed,
            held_out,
        }
    }
}

impl Judgments {
    /// The sentences of held-out judgments, which no model may be shown.
    fn held_out_words(&self) -> impl Iterator<Item = &str> {
        let held = self.cases.values().filter(|case| case.judgment.held_out);
        let words = held.flat_map(|case| sentences(&case.judgment.quote));
        words
            .map(|it| it.trim_end_matches(|c: char| !c.is_alphanumeric()))
            .filter(|it| it.len() >= 9)
    }

    pub(super) fn veiled<'a>(&self, text: Cow<'a, str>) -> Cow<'a, str> {
        self.held_out_words().fold(text, |text, words| {
            if text.contains(words) { text.replace(words, "[…]").into() } else { text }
        })
    }
}

impl State for Judgments {
    const NAME: &'static str = "judgment";
    const FOLD_AFTER_BYTES: u64 = u64::MAX;
    type Event = JudgmentEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: JudgmentEvent) {
        let id = stamp.subject;
        match (event, self.cases.get_mut(id)) {
            (JudgmentEvent::Compacted(made), _) => self.made = made,
            (JudgmentEvent::IdentityWritten(identity), _) => self.identity = identity,
            (JudgmentEvent::IdentityErased(()), _) => self.identity = StoredIdentity::default(),
            (JudgmentEvent::Made(judgment), _) => {
                self.made += u64::from(!self.erased.remove(id));
                let case = Case {
                    judgment,
                    asked: None,
                    is_adopted: stamp.by_user,
                    outcomes: Vec::new(),
                    sources: Vec::new(),
                    resolved_in: 0,
                };
                self.cases.insert(id.to_owned(), case);
            }
            (JudgmentEvent::Confirmed((category, due)), Some(case)) => {
                case.is_adopted |= stamp.by_user;
                case.asked = case.asked.filter(|_| due == case.judgment.outcome_due);
                let judgment = &mut case.judgment;
                (judgment.confirmed, judgment.category, judgment.outcome_due) =
                    (true, category, due);
            }
            (JudgmentEvent::Asked(()), Some(case)) => case.asked = Some(At(stamp.time)),
            (JudgmentEvent::Resolved(outcome), Some(case)) => {
                (case.judgment.confirmed, case.resolved_in) = (true, stamp.seq);
                case.is_adopted |= stamp.by_user;
                case.outcomes.push(outcome);
            }
            (JudgmentEvent::Erased(()), _) => {
                self.cases.remove(id);
                self.erased.insert(id.to_owned());
            }
            (JudgmentEvent::Heard(marker), case) => {
                self.heard.insert(marker);
                case.into_iter().for_each(|case| case.sources.push((marker.into(), Part::Words)));
            }
            (JudgmentEvent::Sourced(source), Some(case)) => case.sources.push(source),
            (JudgmentEvent::Said(at), _) => self.wishes.entry(id.to_owned()).or_default().push(at),
            (JudgmentEvent::Forged(()), _) => self.forged = Some((stamp.seq, stamp.time)),
            (JudgmentEvent::Backtested(is_adopted), _) => {
                self.adopted = Some(if is_adopted { stamp.seq } else { self.adopted.unwrap_or(0) });
            }
            (
                JudgmentEvent::Confirmed(_)
                | JudgmentEvent::Sourced(_)
                | JudgmentEvent::Asked(())
                | JudgmentEvent::Resolved(_),
                None,
            ) => {}
        }
    }

    fn records(&self) -> Vec<(&'static str, &String, serde_json::Value)> {
        let shown = |case: &Case| serde_json::json!({ "judgment": case.judgment, "outcomes": case.outcomes });
        self.cases.iter().map(|(id, case)| ("judgment", id, shown(case))).collect()
    }

    fn retain(self, history: &mut History<Self>, _: Millis) -> Vec<(String, JudgmentEvent)> {
        entomb(history);
        history.retain(|entry| !matches!(entry.event, Some(JudgmentEvent::Compacted(_))));
        vec![(String::new(), JudgmentEvent::Compacted(self.made))]
    }
}
