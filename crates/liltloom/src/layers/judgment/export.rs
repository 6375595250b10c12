//! The judgment layer in an export.

use std::collections::BTreeMap;

use super::records::{IDENTITY, MAX_CHARS, MAX_JUDGMENTS};
use super::{JudgmentEvent, StoredIdentity, StoredJudgment, StoredOutcome};
use crate::engine::{Actor, At, Profile, Transaction};
use crate::error::{Result, check_range, checked_option, checked_text};
use crate::layer::section::{Section, Tally, check_id};
use crate::{Exclusion, Feature};

stored! {
    JudgmentSection {
        identity: Option<StoredIdentity>,
        judgments: Vec<CaseJson>,
        /// When each rule was stated, by its id.
        wishes: BTreeMap<String, Vec<At>>,
    }

    CaseJson {
        id: String,
        judgment: StoredJudgment,
        asked: bool,
        outcomes: Vec<StoredOutcome>,
    }
}

impl Section for JudgmentSection {
    const LAYER: Feature = Feature::Judgment;

    fn of(profile: &Profile) -> Self {
        let layer = profile.judgments();
        let cases = layer.cases.iter().map(|(id, case)| CaseJson {
            id: id.clone(),
            judgment: case.judgment.clone(),
            asked: case.asked.is_some(),
            outcomes: case.outcomes.clone(),
        });
        Self {
            identity: Some(layer.identity.clone()).filter(|it| *it != StoredIdentity::default()),
            judgments: cases.collect(),
            wishes: layer
                .wishes
                .clone()
                .into_iter()
                .filter(|(id, _)| profile.style().rules.contains_key(id))
                .collect(),
        }
    }

    fn count(&self) -> usize {
        self.identity.iter().count() + self.judgments.len() + self.wishes.len()
    }

    fn merge(self, transaction: &mut Transaction<'_>, tally: &mut Tally<'_>) -> Result<()> {
        if let Some(identity) =
            self.identity.map(|it| tally.admit("identity", 0, it.checked())).transpose()?.flatten()
        {
            match &transaction.judgments().identity {
                local if *local == identity => {}
                local if *local != StoredIdentity::default() => {
                    tally.leave_out(Exclusion::LocalEdit)
                }
                _ => {
                    transaction.emit(
                        Actor::Import,
                        IDENTITY,
                        JudgmentEvent::IdentityWritten(identity),
                    );
                    tally.take();
                }
            }
        }
        for (index, case) in self.judgments.into_iter().enumerate() {
            let Some(CaseJson { id, judgment, asked, mut outcomes }) =
                tally.admit("judgments", index, case.checked())?
            else {
                continue;
            };
            let layer = transaction.judgments();
            match layer.cases.get(&id) {
                // History is only added to.
                Some(local) => outcomes.retain(|it| {
                    !local.outcomes.contains(it)
                        && local.outcome().is_none_or(|last| last.at <= it.at)
                }),
                None if layer.erased.contains(&id) || layer.cases.len() >= MAX_JUDGMENTS => {
                    tally.leave_out(if layer.erased.contains(&id) {
                        Exclusion::Deleted
                    } else {
                        Exclusion::Quota
                    });
                    continue;
                }
                None => {
                    transaction.emit(Actor::Import, &id, JudgmentEvent::Made(judgment));
                    asked.then(|| transaction.emit(Actor::Import, &id, JudgmentEvent::Asked(())));
                    outcomes.is_empty().then(|| tally.take());
                }
            }
            (!outcomes.is_empty()).then(|| tally.take());
            outcomes
                .into_iter()
                .for_each(|it| transaction.emit(Actor::Import, &id, JudgmentEvent::Resolved(it)));
        }
        for (id, times) in self.wishes {
            if transaction.style().rules.contains_key(&id)
                && !transaction.judgments().wishes.contains_key(&id)
            {
                times
                    .into_iter()
                    .for_each(|at| transaction.emit(Actor::Import, &id, JudgmentEvent::Said(at)));
            }
        }
        Ok(())
    }
}

impl CaseJson {
    fn checked(self) -> Result<Self> {
        check_id(&self.id)?;
        check_range("outcomes.length", self.outcomes.len(), 0..=100)?;
        checked_text("quote", &self.judgment.quote, MAX_CHARS)?;
        checked_text("category", &self.judgment.category, 40)?;
        checked_option("basis", self.judgment.basis.as_deref(), MAX_CHARS)?;
        checked_option("expectation", self.judgment.expectation.as_deref(), MAX_CHARS)?;
        Ok(Self {
            outcomes: self
                .outcomes
                .into_iter()
                .map(StoredOutcome::checked)
                .collect::<Result<_>>()?,
            ..self
        })
    }
}
