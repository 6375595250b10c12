//! The `judgment` tool.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ops::{AddJudgment, ConfirmJudgment, ListJudgments, ResolveJudgment};
use super::{Part, portrait, records, wishes};
use crate::engine::Actor;
use crate::error::{Result, checked_text};
use crate::layer::{ToolCall, listed, needed};
use crate::{Feature, Judgment, JudgmentSource, Standing, Verdict, Writing, ids};

pub(super) const ABOUT: &str = "The user's own predictions and how they turned out. record: when the user \
    makes one that can be checked later, in their exact words, without interrupting. resolve: when \
    they tell how one turned out; a miss needs their why. wish: when they say how they always or never want you to write. open: those without an outcome. portrait: \
    where they tend to be right.";
const MOST_LISTED: usize = 20;
const MOST_WISH_CHARS: usize = 240;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Record,
    Resolve,
    Wish,
    Open,
    Portrait,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Arguments {
    action: Action,
    /// For record, resolve and wish: whole clauses of the user's last message, copied exactly.
    quote: Option<String>,
    /// For record: what it rests on.
    basis: Option<String>,
    /// For record: one word, such as technical, product, market, schedule, people, career or life. Leave it out if unsure.
    category: Option<String>,
    /// For record: the date by which the outcome will be known.
    due: Option<String>,
    /// For resolve.
    id: Option<String>,
    /// For resolve.
    verdict: Option<Verdict>,
    /// For resolve: what happened.
    actual: Option<String>,
    /// For resolve: why the user thinks it was wrong.
    why: Option<String>,
}

pub(super) fn run(call: &ToolCall<'_>, arguments: Arguments) -> Result<String> {
    if call.conversation.partner.is_some() {
        return Err(refusal!(
            CallerNotAllowed,
            "判断只属于用户本人，这个对话是和别人的",
            "judgments are the user's own, and this conversation is with someone else"
        ));
    }
    let Arguments { action, quote, basis, category, due, id, verdict, actual, why } = arguments;
    match action {
        Action::Record => record(
            call,
            AddJudgment {
                basis,
                category,
                outcome_due: due,
                ..AddJudgment::new(needed("quote", quote)?)
            },
        ),
        Action::Resolve => {
            let request = ResolveJudgment {
                why,
                ..ResolveJudgment::new(
                    needed("id", id)?,
                    needed("verdict", verdict)?,
                    needed("actual", actual)?,
                )
            };
            call.write(|transaction, permit| {
                call.check_quote(transaction, quote.as_deref().or(Some(&request.actual)))?;
                let Judgment { id, outcomes, .. } =
                    records::add_outcome(transaction, Actor::Model, request)?;
                records::note_source(
                    transaction,
                    &id,
                    permit.provenance,
                    Part::Outcome(outcomes.len() as u32 - 1),
                );
                transaction.owe_receipt(call.session.as_deref(), Feature::Judgment, &id);
                Ok(format!("The outcome of {} is recorded.", ids::short(&id)))
            })
        }
        Action::Wish => call.write(|transaction, permit| {
            let quote = checked_text("quote", &needed("quote", quote)?, MOST_WISH_CHARS)?;
            let provenance =
                call.check_quote(transaction, Some(&quote))?.then_some(permit.provenance).flatten();
            let id = wishes::quoted(transaction, quote, provenance)?;
            id.iter().for_each(|id| {
                transaction.owe_receipt(call.session.as_deref(), Feature::Judgment, id)
            });
            Ok("It is among the user's rules, for them to review.".to_owned())
        }),
        Action::Open => {
            let mut open =
                records::list(call.store, ListJudgments::new().standing(Standing::Open))?;
            open.retain(|it| {
                !it.held_out && (it.confirmed || it.source == JudgmentSource::Message)
            });
            open.sort_by_key(|it| it.outcome_due);
            let line = |it: &Judgment| {
                format!("[{}] due {}: {}", ids::short(&it.id), call.day(it.outcome_due), it.quote)
            };
            Ok(listed(
                "judgment",
                "The user's open judgments.",
                open.iter().take(MOST_LISTED).map(line),
            ))
        }
        Action::Portrait => {
            let lines =
                call.store.read(|profile| Ok(portrait::adopted(profile, None, Writing::En)))?;
            Ok(listed(
                "judgment",
                "The user's record, in categories with 20 outcomes or more.",
                lines,
            ))
        }
    }
}

fn record(call: &ToolCall<'_>, request: AddJudgment) -> Result<String> {
    call.write(|transaction, permit| {
        call.check_quote(transaction, Some(&request.quote))?;
        let source =
            if call.is_watched() { JudgmentSource::Message } else { JudgmentSource::Model };
        // The prompt's own signals may have caught it already.
        let id = match records::open_with(transaction, &request.quote) {
            Some(id) => id,
            None => records::record(transaction, Actor::Model, &request, source, transaction.now)?,
        };
        if call.is_watched() {
            let filing = ConfirmJudgment {
                id: id.clone(),
                category: request.category,
                outcome_due: request.outcome_due,
            };
            records::refile(transaction, Actor::Model, &filing)?;
        }
        records::note_source(transaction, &id, permit.provenance, Part::Words);
        transaction.owe_receipt(call.session.as_deref(), Feature::Judgment, &id);
        let (short, due) =
            (ids::short(&id), call.day(records::shown(transaction, &id).outcome_due));

        let waits = if call.is_watched() {
            ""
        } else {
            " No hook saw the message, so it waits for the user to confirm it."
        };
        Ok(format!("Recorded as {short}, due {due}.{waits}"))
    })
}
