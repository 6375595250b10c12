//! Does the portrait help a model to foresee how the held-out judgments turned out?

use serde::Deserialize;
use serde_json::{Value, json};

use super::ops::RunBacktest;
use super::{JudgmentEvent, forge, portrait};
use crate::engine::Actor;
use crate::error::Result;
use crate::route::{Job, Origin, Question, list_of, object, one_of};
use crate::{Backtest, Fault, Feature, Store, Verdict, Work, Writing};

const LEAST_CASES: usize = 10;
const MOST_CASES: usize = 60;
const CASES_PER_CALL: usize = 10;
/// In hundredths. A single case more is never enough, whatever share it makes.
const LEAST_LIFT: usize = 10;
const LEAST_GAINED: usize = 2;
const INSTRUCTION: &str = "A person made each of these judgments. For each, in order, foresee whether \
    it turned out a hit or a miss. `record`, if there is one, tells how their other judgments fared.";

#[derive(Deserialize)]
struct Reply {
    verdicts: Vec<Verdict>,
}

pub(crate) fn run(store: &Store, _: RunBacktest) -> Result<Backtest> {
    let (record, cases) = store.read(|profile| {
        profile.control().check_on(Feature::Backtest)?;
        let record = portrait::lines(&forge::records(profile, &forge::resolved(profile, u64::MAX)), Writing::En);
        let mut held = Vec::from_iter(profile.judgments().cases.values().filter(|it| it.judgment.held_out));
        held.sort_by_key(|case| std::cmp::Reverse(case.resolved_in));
        let cases = held.iter().filter_map(|case| {
            let (judgment, verdict) = (&case.judgment, case.outcome()?.verdict);
            let question = json!({ "category": judgment.category, "words": judgment.quote, "basis": judgment.basis });
            (verdict != Verdict::Partial).then_some((question, verdict))
        });
        Ok((record, cases.take(MOST_CASES).collect::<Vec<_>>()))
    })?;
    let count = cases.len();
    if count < LEAST_CASES || record.is_empty() {
        let message = store.locale().pick(phrase!(
            "样本太少，无法回测：留出的判断里有 {count} 条已见分晓，至少要 {LEAST_CASES} 条，且要有一类满 20 条。",
            "Too few cases to test: {count} held-out judgments are hits or misses. It takes {LEAST_CASES}, and a category with 20 outcomes."
        ));
        return Ok(Backtest {
            cases: count,
            without: None,
            with: None,
            lift: None,
            adopted: false,
            message,
        });
    }

    let (without, with) = (foreseen(store, &cases, &[])?, foreseen(store, &cases, &record)?);
    let gained = with.saturating_sub(without);
    let adopted = gained >= LEAST_GAINED && gained * 100 >= LEAST_LIFT * count;
    store.write(|transaction| {
        transaction.emit(Actor::User, "", JudgmentEvent::Backtested(adopted));
        Ok(())
    })?;
    let [zh, en] = if adopted {
        ["已采用", "It is adopted."]
    } else {
        ["提升不够，没有采用", "That is too little lift, so it is not adopted."]
    };
    let message = store.locale().pick(phrase!(
        "{count} 条留出的判断，模型不看画像猜中 {without} 条，看了猜中 {with} 条：{zh}。",
        "Of {count} held-out judgments, the model foresaw {without} without the portrait and {with} with it. {en}"
    ));
    let [without, with] = [without, with].map(|right| right as f64 / count as f64);
    Ok(Backtest {
        cases: count,
        without: Some(without),
        with: Some(with),
        lift: Some(with - without),
        adopted,
        message,
    })
}

/// How many the model gets right.
fn foreseen(store: &Store, cases: &[(Value, Verdict)], record: &[String]) -> Result<usize> {
    let right = |batch: &[(Value, Verdict)]| {
        let question = Question {
            instruction: INSTRUCTION,
            input: json!({ "record": record, "judgments": Vec::from_iter(batch.iter().map(|case| &case.0)) }),
            schema: object([("verdicts", list_of(one_of(["hit", "miss"]), batch.len()))]),
            max_tokens: 200,
        };
        Job::new(Work::Backtest, Origin::default()).ask(store, &question, |Reply { verdicts }| {
            let right =
                verdicts.iter().zip(batch).filter(|(foreseen, case)| **foreseen == case.1).count();
            (verdicts.len() == batch.len()).then_some(right).ok_or(Fault::Malformed)
        })
    };
    cases.chunks(CASES_PER_CALL).map(right).sum()
}
