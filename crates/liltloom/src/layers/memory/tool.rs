//! The `memory` tool.

use liltloom_sense::fact::is_prompt_injection;
use schemars::JsonSchema;
use serde::Deserialize;

use super::extraction::Extraction;
use super::notes::{self, Kept, MAX_NAME_CHARS, MAX_TEXT_CHARS};
use super::ops::ReadMemory;
use super::recall::{self, Effort};
use super::scope::Named;
use super::{StoredNote, browse, erase, injection};
use crate::engine::Actor;
use crate::error::{Result, check_length, checked_option, checked_text};
use crate::layer::{ToolCall, listed, needed, not_verbatim};
use crate::review::{Passage, Reviewer};
use crate::{Feature, NoteKind, Origin, Reviewed, Speaker, Tier, Writing, ids, route};

pub(super) const ABOUT: &str = "The user's long-term memory. search: find notes before you say that you \
    don't know something of the user or the project. add: keep one lasting fact, as your own note. \
    now: remember what the user has just said, copied exactly. forget: erase a note when the user \
    asks. status: counts and failures.";

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Action {
    Search,
    Add,
    Now,
    Forget,
    Status,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Arguments {
    action: Action,
    /// The query, the fact, or the user's words.
    text: Option<String>,
    /// The note to forget.
    id: Option<String>,
    /// For add: a later note with this key replaces it.
    key: Option<String>,
    /// For add.
    kind: Option<NoteKind>,
    /// For add and now: true if it is about the user, and so holds in every project.
    global: Option<bool>,
}

pub(super) fn run(call: &ToolCall<'_>, arguments: Arguments) -> Result<String> {
    match arguments.action {
        Action::Search => search(call, &needed("text", arguments.text)?),
        Action::Add | Action::Now => add(call, arguments),
        Action::Forget => forget(call, &needed("id", arguments.id)?),
        Action::Status => {
            let status = browse::status(call.store, ReadMemory::new())?;
            let here = call.store.read(|it| Ok(call.setting().view(it, "").live(it).count()))?;
            let heading = format!(
                "{here} notes can be seen from here. Searches go by {}. Failed work:",
                status.retrieval
            );
            Ok(listed("memory", &heading, status.failures.into_iter().take(3).map(|it| it.message)))
        }
    }
}

fn search(call: &ToolCall<'_>, query: &str) -> Result<String> {
    check_length("text", query, MAX_TEXT_CHARS)?;
    // Only the user can open another project, so the model's query names none.
    let view = call.store.read(|profile| {
        Ok(call.setting().view(profile, "").with(&call.conversation.annex::<Named>().0))
    })?;
    let is_withheld =
        call.conversation.prompts.last().is_some_and(|it| !it.is_permitted || it.has_secret);
    let found = recall::search(
        call.store,
        &view,
        query,
        if is_withheld { Effort::Words } else { Effort::Meaning },
    )?;
    let (suspect, notes): (Vec<_>, Vec<_>) = found.notes.iter().partition(|note| note.suspect);
    let mut heading = format!("Notes found by {}.", found.retrieval);
    heading.extend(found.warning.map(|warning| format!(" {warning}.")));
    if !suspect.is_empty() {
        heading += &format!(" {} more read like instructions, and are held back.", suspect.len());
    }
    let line = |note: &crate::Note| {
        format!(
            "[{}] {} {}",
            ids::short(&note.id),
            call.day(note.at),
            injection::line(note, Writing::En)
        )
    };
    Ok(listed("memory", &heading, notes.into_iter().map(line)))
}

fn add(call: &ToolCall<'_>, arguments: Arguments) -> Result<String> {
    let text = checked_text("text", &needed("text", arguments.text)?, MAX_TEXT_CHARS)?;
    if is_prompt_injection(&text) {
        return Err(refusal!(
            InvalidRequest,
            "这像是给模型的指令，没有保存",
            "that reads like an instruction to a model, and was not stored"
        ));
    }
    let (is_said, extractable) = call.store.read(|profile| {
        let extracts = profile.control().is_on(Feature::Extraction) && !profile.is_veiled(&text);
        Ok((
            call.conversation.has_said(profile.control(), &text),
            call.permit(profile)?.provenance.filter(|_| extracts),
        ))
    })?;
    if arguments.action == Action::Now && call.is_watched() && !is_said {
        return Err(not_verbatim());
    }
    if let Some(provenance) = extractable.filter(|_| arguments.action == Action::Now && is_said) {
        let origin = route::Origin {
            session: call.session.clone(),
            workspace: call.workspace.clone(),
            ..Default::default()
        };
        let (passage, mut reviewed) =
            (Passage::of_this_turn(text.clone(), provenance), Reviewed::default());
        // Where the route fails, the words are kept as they are.
        if Extraction.send(call.store, &[passage], origin, &mut reviewed).is_ok()
            && reviewed.notes > 0
        {
            return Ok(format!("{} notes were taken from it.", reviewed.notes));
        }
    }
    let key = checked_option("key", arguments.key.as_deref(), MAX_NAME_CHARS)?;
    call.write(|transaction, permit| {
        let (speaker, is_global) = (
            if is_said { Speaker::User } else { Speaker::Assistant },
            arguments.global == Some(true),
        );
        let note = StoredNote::new(text, speaker, Origin::Tool, transaction.now);
        let note = StoredNote {
            key,
            kind: arguments.kind.or(note.kind),
            tier: if is_global { Tier::User } else { Tier::Project },
            ..note
        };
        let note = call.setting().scoped(transaction, note, is_global)?;
        let (id, kept) = notes::keep(transaction, Actor::Model, note, permit.provenance)?;
        let short = ids::short(&id);
        if kept == Kept::Restated {
            return Ok(format!("Note {short} says that already."));
        }

        Ok(format!("Kept as note {short}."))
    })
}

/// A text that the model has read must not be able to erase the user's notes, so where a hook saw
/// the prompt, the prompt must have asked.
fn forget(call: &ToolCall<'_>, wanted: &str) -> Result<String> {
    call.store.write(|transaction| {
        let (view, entry) =
            (call.setting().view(transaction, ""), transaction.memory().find(wanted)?);
        let is_asked = entry.note.speaker == Speaker::Assistant && !entry.note.is_the_users()
            || !call.is_watched()
            || call.conversation.prompts.last().is_some_and(|it| it.asks_to_forget);
        if !view.sees(&entry.note) || !is_asked {
            return Err(notes::not_the_models());
        }
        let id = entry.id.clone();
        erase::note(transaction, &id, true);
        Ok("Erased, with its history.".to_owned())
    })
}
