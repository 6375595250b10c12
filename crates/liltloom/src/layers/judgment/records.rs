//! Recording an identity, judgments and their outcomes.

use liltloom_sense::signal;
use liltloom_sense::when::deadline;
use liltloom_text::secret::MASK;

use super::Part;
use super::ops::{
    AddJudgment, ConfirmJudgment, ListJudgments, ReadJudgments, ResolveJudgment, SetIdentity,
};
use super::{Case, JudgmentEvent, StoredIdentity, StoredJudgment, StoredOutcome, forge};
use crate::engine::{Actor, At, DAY, Millis, Profile, Provenance, Transaction};
use crate::error::{Result, check_room, checked_list, checked_option, checked_text};
use crate::{
    Feature, Identity, Judgment, JudgmentSource, JudgmentStatus, Standing, Store, Verdict, ids,
};

pub(super) const MAX_CHARS: usize = 1000;
pub(super) const MAX_JUDGMENTS: usize = 50_000;
pub(super) const IDENTITY: &str = "identity";
const UNCLASSIFIED: &str = "unclassified";
const DUE_UNLESS_SAID: Millis = 30 * DAY;
const HELD_OUT_EVERY: u64 = 10;

pub(crate) fn status(store: &Store, _: ReadJudgments) -> Result<JudgmentStatus> {
    store.read(|profile| {
        let (control, judgments) = (profile.control(), profile.judgments());
        let count = |standing| {
            judgments.cases.values().filter(|it| stands(it, standing, profile.now)).count()
        };
        Ok(JudgmentStatus {
            on: control.is_on(Feature::Judgment),
            backtest_allowed: control.is_on(Feature::Backtest),
            identity: judgments.identity.shown(),
            open: count(Standing::Open),
            due: count(Standing::Due),
            candidates: count(Standing::Candidate),
            resolved: count(Standing::Resolved),
            forge_suggested: forge::is_suggested(profile),
            persona_file: control.persona_file.as_ref().map(|file| file.mode),
        })
    })
}

pub(crate) fn list(store: &Store, request: ListJudgments) -> Result<Vec<Judgment>> {
    store.read(|profile| {
        let mut cases = Vec::from_iter(&profile.judgments().cases);
        cases.retain(|(_, case)| request.standing.is_none_or(|it| stands(case, it, profile.now)));
        cases.sort_by_key(|(_, case)| std::cmp::Reverse(case.judgment.made_at));
        Ok(cases
            .iter()
            .take(request.limit.unwrap_or(usize::MAX))
            .map(|(id, case)| case.shown(id))
            .collect())
    })
}

fn stands(case: &Case, standing: Standing, now: Millis) -> bool {
    match standing {
        Standing::Due => case.is_due(now),
        Standing::Open => case.outcomes.is_empty(),
        Standing::Candidate => !case.judgment.confirmed,
        Standing::Resolved => !case.outcomes.is_empty(),
    }
}

pub(crate) fn set_identity(store: &Store, request: SetIdentity) -> Result<Identity> {
    store.write(|transaction| {
        transaction.control().check_on(Feature::Judgment)?;
        let old = transaction.judgments().identity.clone();
        let new = StoredIdentity {
            role: request.role.or(old.role.clone()),
            goals: request.goals.unwrap_or(old.goals.clone()),
            constraints: request.constraints.unwrap_or(old.constraints.clone()),
        };
        let new = new.checked()?;
        if new != old {
            transaction.emit(Actor::User, IDENTITY, JudgmentEvent::IdentityErased(()));
            transaction.emit(Actor::User, IDENTITY, JudgmentEvent::IdentityWritten(new.clone()));
        }
        Ok(new.shown())
    })
}

impl StoredIdentity {
    pub(super) fn checked(self) -> Result<Self> {
        Ok(Self {
            role: checked_option("role", self.role.as_deref(), 300)?,
            goals: checked_list("goals", &self.goals, 20, 300)?,
            constraints: checked_list("constraints", &self.constraints, 20, 300)?,
        })
    }

    fn shown(&self) -> Identity {
        let Self { role, goals, constraints } = self.clone();
        Identity { role, goals, constraints }
    }
}

pub(crate) fn add(store: &Store, request: AddJudgment) -> Result<Judgment> {
    store.write(|transaction| {
        let id = record(transaction, Actor::User, &request, JudgmentSource::User, transaction.now)?;
        Ok(shown(transaction, &id))
    })
}

pub(crate) fn record(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    request: &AddJudgment,
    source: JudgmentSource,
    made: Millis,
) -> Result<String> {
    transaction.control().check_on(Feature::Judgment)?;
    let judgments = transaction.judgments();
    check_room("judgments", judgments.cases.len(), MAX_JUDGMENTS)?;
    let quote = checked_text("quote", &request.quote, MAX_CHARS)?;
    // It can be told once the day that it names is over.
    let named =
        deadline(&quote, transaction.date_at(made)).map(|date| At(transaction.end_of(date)));
    let due = request
        .outcome_due
        .as_deref()
        .map(|it| transaction.moment("outcomeDue", it))
        .transpose()?;
    let judgment = StoredJudgment {
        basis: checked_option("basis", request.basis.as_deref(), MAX_CHARS)?,
        expectation: checked_option("expectation", request.expectation.as_deref(), MAX_CHARS)?,
        category: category(request.category.as_deref())?.unwrap_or(UNCLASSIFIED.to_owned()),
        confirmed: source == JudgmentSource::User,
        held_out: (judgments.made + 1).is_multiple_of(HELD_OUT_EVERY),
        made_at: At(made),
        outcome_due: due.or(named).unwrap_or(At(made + DUE_UNLESS_SAID)),
        quote,
        source,
    };
    let id = ids::random()?;
    transaction.emit(actor, &id, JudgmentEvent::Made(judgment));
    Ok(id)
}

/// Takes a signal as a candidate, unless it is one already.
pub(crate) fn catch(
    transaction: &mut Transaction<'_>,
    signal: &signal::Judgment,
    source: JudgmentSource,
    (made, provenance): (Millis, Provenance),
) -> Result<Option<String>> {
    let is_full = transaction.judgments().cases.len() >= MAX_JUDGMENTS;
    if is_full || signal.quote.contains(MASK) || open_with(transaction, &signal.quote).is_some() {
        return Ok(None);
    }
    let signal::Judgment { quote, basis, expectation, category } = signal.clone();
    let request = AddJudgment { basis, expectation, ..AddJudgment::new(quote).category(category) };
    let id = record(transaction, Actor::Learning, &request, source, made)?;
    note_source(transaction, &id, Some(provenance), Part::Words);
    Ok(Some(id))
}

pub(super) fn note_source(
    transaction: &mut Transaction<'_>,
    id: &str,
    provenance: Option<Provenance>,
    part: Part,
) {
    provenance
        .into_iter()
        .for_each(|it| transaction.emit(Actor::Learning, id, JudgmentEvent::Sourced((it, part))));
}

/// The open judgment that holds these words, give or take a closing mark or a lead-in.
pub(crate) fn open_with(profile: &Profile, quote: &str) -> Option<String> {
    let words = quote.trim().trim_end_matches(|c: char| !c.is_alphanumeric());
    let holds = |case: &Case| {
        case.judgment.quote.contains(words) && words.len() * 2 > case.judgment.quote.len()
    };
    let mut cases = profile.judgments().cases.iter();
    cases.find(|(_, case)| case.outcomes.is_empty() && holds(case)).map(|(id, _)| id.clone())
}

pub(crate) fn confirm(store: &Store, request: ConfirmJudgment) -> Result<Judgment> {
    store.write(|transaction| refile(transaction, Actor::User, &request))
}

pub(crate) fn refile(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    request: &ConfirmJudgment,
) -> Result<Judgment> {
    transaction.control().check_on(Feature::Judgment)?;
    let id = find(transaction, &request.id)?;
    let old = &transaction.judgments().cases[&id].judgment;
    let due = request
        .outcome_due
        .as_deref()
        .map(|it| transaction.moment("outcomeDue", it))
        .transpose()?;
    let filed = (
        category(request.category.as_deref())?.unwrap_or(old.category.clone()),
        due.unwrap_or(old.outcome_due),
    );
    transaction.emit(actor, &id, JudgmentEvent::Confirmed(filed));
    Ok(shown(transaction, &id))
}

pub(crate) fn resolve(store: &Store, request: ResolveJudgment) -> Result<Judgment> {
    store.write(|transaction| add_outcome(transaction, Actor::User, request))
}

pub(crate) fn add_outcome(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    request: ResolveJudgment,
) -> Result<Judgment> {
    transaction.control().check_on(Feature::Judgment)?;
    let ResolveJudgment { id, verdict, actual, why } = request;
    let id = find(transaction, &id)?;
    check_room("outcomes", transaction.judgments().cases[&id].outcomes.len(), 100)?;
    let outcome = StoredOutcome { verdict, actual, why, at: At(transaction.now) }.checked()?;
    transaction.emit(actor, &id, JudgmentEvent::Resolved(outcome));
    Ok(shown(transaction, &id))
}

impl StoredOutcome {
    pub(super) fn checked(self) -> Result<Self> {
        let why = checked_option("why", self.why.as_deref(), MAX_CHARS)?;
        if self.verdict == Verdict::Miss && why.is_none() {
            return Err(
                refusal!(InvalidRequest, "判断错了，就要写下原因（why）", "a miss needs its why";
                "当时漏看了什么？", "What was overlooked at the time?"),
            );
        }
        Ok(Self { actual: checked_text("actual", &self.actual, MAX_CHARS)?, why, ..self })
    }
}

/// The one that has waited longest to be asked about.
pub(crate) fn next_due(profile: &Profile) -> Option<Judgment> {
    let cases = profile.judgments().cases.iter();
    let waiting = cases.filter(|(_, case)| case.is_due(profile.now) && case.asked.is_none());
    waiting.min_by_key(|(_, case)| case.judgment.outcome_due).map(|(id, case)| case.shown(id))
}

pub(crate) fn find(profile: &Profile, wanted: &str) -> Result<String> {
    ids::find(wanted, profile.judgments().cases.keys(), "judgment list")
}

pub(crate) fn shown(profile: &Profile, id: &str) -> Judgment {
    profile.judgments().cases[id].shown(id)
}

fn category(typed: Option<&str>) -> Result<Option<String>> {
    Ok(checked_option("category", typed, 40)?.map(|name| name.to_lowercase()))
}
