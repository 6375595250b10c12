//! The `companion` tool.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ops::{AddFollowup, FinishFollowup, SetMood, SilenceFollowups};
use super::{CompanionEvent, followups, persona};
use crate::engine::{Actor, Millis, Transaction};
use crate::error::Result;
use crate::layer::{ToolCall, TurnPermit, listed, needed};
use crate::{Followup, Valve, ids};

pub(super) const ABOUT: &str = "Your side of this relationship. follow: note something to ask about later. \
    followups: list them. done, silence: end one, or stop its reminders (all, with no id) when asked. \
    mood: set your own, with one first-person line of 20 to 60 characters. raise, lower: move one of \
    your valves a little. narrate: propose who you are becoming, for the user to accept. Mood and \
    valves change once a turn at most. Whatever your persona: if the user may be in danger, however \
    indirectly they say so, ask gently about their safety and point to real help (12356 in mainland \
    China, 988 in the US, findahelpline.com).";
/// Stands for a turn where no hook counts them.
const UNWATCHED_TURN: Millis = 60_000;

/// As many as "don't keep that" can reach back, and more.
const TURNS_NOTED: usize = 16;

annex!(
    /// The turns in which the mood and a valve last changed.
    ChangedIn([u64; 2]), "changed-in", true
);

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Action {
    Follow,
    Followups,
    Done,
    Silence,
    Mood,
    Raise,
    Lower,
    Narrate,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Arguments {
    action: Action,
    /// The follow-up, the mood's line, or the narrative.
    text: Option<String>,
    /// The follow-up.
    id: Option<String>,
    /// When it is due, or until when to be silent.
    date: Option<String>,
    /// A follow-up's, from 1 to 5.
    weight: Option<u8>,
    /// From -1 to 1.
    valence: Option<f64>,
    /// From -1 to 1.
    energy: Option<f64>,
    /// Higher means: attention, to the person; interpretation, between the lines; emotional-threshold, steadier; goal-priority, getting things done.
    valve: Option<Valve>,
}

pub(super) fn run(call: &ToolCall<'_>, arguments: Arguments) -> Result<String> {
    let Arguments { action, text, id, date, weight, valence, energy, valve } = arguments;
    let partner = persona::partner_named(call.conversation.partner.as_deref())?;
    let own = |id: String| {
        call.store.read(|profile| {
            let own = followups::of(profile, &partner, false).followups;
            ids::find(&id, own.iter().map(|it| &it.id), "companion followups")
        })
    };
    let subject = format!("partner:{partner}");
    match action {
        Action::Follow => {
            let request = AddFollowup {
                text: needed("text", text)?,
                due: date,
                weight,
                partner: Some(partner.clone()),
            };
            let added = call.write(|transaction, permit| {
                followups::add_as(transaction, Actor::Model, request)
                    .inspect(|it| note_turn(transaction, &it.id, permit))
            })?;
            return Ok(format!("Noted as {}, due {}.", ids::short(&added.id), call.day(added.due)));
        }
        Action::Followups => {
            let all = call.store.read(|profile| Ok(followups::of(profile, &partner, false)))?;
            let line = |it: &Followup| {
                format!("[{}] due {}: {}", ids::short(&it.id), call.day(it.due), it.text)
            };
            return Ok(listed(
                "companion",
                "Follow-ups.",
                all.followups.iter().filter(|it| !it.silenced).take(20).map(line),
            ));
        }
        Action::Done => {
            drop(followups::finish(call.store, FinishFollowup::new(own(needed("id", id)?)?))?)
        }
        Action::Silence => {
            let request = SilenceFollowups {
                id: id.map(own).transpose()?,
                until: date,
                resume: None,
                partner: Some(partner.clone()),
            };
            followups::silence(call.store, request)?;
        }
        Action::Mood => call.write(|transaction, permit| {
            once(
                call,
                transaction,
                0,
                transaction.companions().partner(&partner).mood.map(|it| it.at.0),
            )?;
            note_turn(transaction, &subject, permit);
            let request = SetMood {
                line: text,
                ..SetMood::new(needed("valence", valence)?, needed("energy", energy)?)
            };
            persona::feel(transaction, Actor::Model, &partner, &request).map(drop)
        })?,
        Action::Raise | Action::Lower => call.write(|transaction, _| {
            let last = transaction.companions().character(&partner);
            once(call, transaction, 1, last.by_model.then_some(last.at.0))?;
            persona::nudge(transaction, &partner, needed("valve", valve)?, action == Action::Raise)
                .map(drop)
        })?,
        Action::Narrate => call.write(|transaction, permit| {
            note_turn(transaction, &subject, permit);
            persona::propose(transaction, &partner, &needed("text", text)?)
        })?,
    }
    Ok("Done.".to_owned())
}

/// `which` is the place in `ChangedIn`, and `last` the time of the last change.
fn once(
    call: &ToolCall<'_>,
    transaction: &mut Transaction<'_>,
    which: usize,
    last: Option<Millis>,
) -> Result<()> {
    let turn = call.conversation.turn;
    let is_again = match call.session.as_deref().filter(|_| call.is_watched()) {
        Some(session) => {
            transaction.change_annex(session, |it: &mut ChangedIn| {
                std::mem::replace(&mut it.0[which], turn)
            }) == turn
        }
        None => last.is_some_and(|at| transaction.now - at < UNWATCHED_TURN),
    };
    if is_again {
        return Err(refusal!(
            ResourceLimitReached,
            "这一轮已经改过了",
            "that has changed once in this turn already"
        ));
    }
    Ok(())
}

fn note_turn(transaction: &mut Transaction<'_>, subject: &str, permit: TurnPermit) {
    let Some(provenance) = permit.provenance else { return };
    let earlier = transaction.companions().provenance.get(subject).into_iter().flatten().copied();
    let turns = [provenance].into_iter().chain(earlier).take(TURNS_NOTED).collect();
    transaction.emit(Actor::Model, subject, CompanionEvent::Sourced(turns));
}
