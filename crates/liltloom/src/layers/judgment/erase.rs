//! Erasing judgments, and the outcomes that came from something erased.

use super::ops::DeleteJudgment;
use super::{Case, JudgmentEvent, Judgments, Part, StoredOutcome, records, wishes};
use crate::engine::{Actor, Echo, Provenance, Selector, Store, Transaction};
use crate::error::Result;
use crate::style::{rules, stated};
use crate::{Deleted, JudgmentSource, Status};

pub(super) fn delete(store: &Store, request: DeleteJudgment) -> Result<Deleted> {
    store.write(|transaction| {
        let id = records::find(transaction, &request.id)?;
        case(transaction, &id);
        Ok(Deleted { deleted: true })
    })
}

fn words(outcomes: &[StoredOutcome]) -> impl Iterator<Item = &String> {
    outcomes.iter().flat_map(|it| it.why.iter().chain([&it.actual]))
}

pub(super) fn case(transaction: &mut Transaction<'_>, id: &str) {
    let Some(case) = transaction.judgments().cases.get(id) else { return };
    let said = case.sources.iter().filter(|it| it.1 != Part::Question).map(|it| it.0.message);
    let texts = words(&case.outcomes).chain([&case.judgment.quote]).cloned().collect();
    let echo = Echo { texts, messages: said.collect(), takes_twins: false };
    transaction.withhold(echo.messages.clone());
    transaction.emit(Actor::User, id, JudgmentEvent::Erased(()));
    transaction.erase(&Selector::Echo(&echo));
}

pub(super) fn selected(transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize {
    let takes_words = |case: &Case| {
        let takes = |(provenance, part): &(Provenance, Part)| match part {
            Part::Words => selector.takes_signal(provenance, case.is_adopted),
            // "Don't keep that" answers the question, where the user never knew of the candidate.
            Part::Question => {
                !case.judgment.confirmed
                    && matches!(*selector, Selector::Signals(it) if it == provenance.message)
            }
            Part::Outcome(_) => false,
        };
        case.judgment.source != JudgmentSource::User
            && (case.sources.iter().any(takes)
                || matches!(selector, Selector::Echo(echo) if echo.is_twin(&case.judgment.quote)))
    };
    let first_outcome = |case: &Case| {
        case.sources.iter().find_map(|(provenance, part)| match *part {
            Part::Outcome(at) if selector.takes(provenance, false) => Some(at),
            _ => None,
        })
    };
    let touched = transaction
        .judgments()
        .cases
        .iter()
        .map(|(id, it)| (id, takes_words(it), first_outcome(it)));
    let touched = Vec::from_iter(
        touched.filter(|it| it.1 || it.2.is_some()).map(|it| (it.0.clone(), it.1, it.2)),
    );
    for (id, is_whole, outcome) in &touched {
        match outcome.filter(|_| !is_whole) {
            Some(at) => drop_outcome(transaction, id, at as usize),
            None => case(transaction, id),
        }
    }
    touched.len()
}

/// Writes the judgment again without that outcome.
fn drop_outcome(transaction: &mut Transaction<'_>, id: &str, at: usize) {
    let Some(Case { judgment, asked, mut outcomes, sources, is_adopted, .. }) =
        transaction.judgments().cases.get(id).cloned()
    else {
        return;
    };
    outcomes.remove(at);
    transaction.emit(Actor::User, id, JudgmentEvent::Erased(()));
    let actor = if is_adopted { Actor::User } else { Actor::Model };
    transaction.emit(actor, id, JudgmentEvent::Made(judgment));
    asked.into_iter().for_each(|_| transaction.emit(Actor::User, id, JudgmentEvent::Asked(())));
    outcomes.into_iter().for_each(|it| transaction.emit(actor, id, JudgmentEvent::Resolved(it)));
    for (provenance, part) in sources {
        let part = match part {
            Part::Outcome(other) if other as usize == at => continue,
            Part::Outcome(other) => Part::Outcome(other - u32::from(other as usize > at)),
            part => part,
        };
        records::note_source(transaction, id, Some(provenance), part);
    }
}

pub(super) fn everything(transaction: &mut Transaction<'_>) {
    transaction.empty::<Judgments>();
    rules::erase_where(transaction, |rule, _| {
        // An import counts as touching it.
        let is_adopted = rule.touched && rule.status != Status::Review;
        stated::is_from(rule, wishes::SOURCE) && !is_adopted
    });
}
