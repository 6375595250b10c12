//! `style_context` and `style_check`.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::authorization::tool;
use crate::error::Result;
use crate::requests::{CheckDraft, StyleContext};
use crate::{FindingKind, Purpose, Register, Store, Writing, check, workspace};

pub(super) const CONTEXT: &str = "Gives the user's writing habits. Call it only when the user asks for \
    text in their own style (按我的风格) and this turn holds no writing style reference yet.";
pub(super) const CHECK: &str = "Checks a draft that should sound like the user. Gives `voice` (0 to 1, \
    higher is more like them), `machine` (0 to 1, higher is more like a model) and what to change.";
/// More would crowd the model's window, and be the same few faults.
const MOST_FINDINGS: usize = 30;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ContextArguments {
    /// Write anew, rewrite a draft, or point out where a draft departs.
    purpose: Option<Purpose>,
    /// The kind of text.
    register: Option<Register>,
    /// The language of the text.
    writing: Option<Writing>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CheckArguments {
    /// The draft.
    text: String,
    /// The kind of text.
    register: Option<Register>,
}

pub(super) fn context(
    store: &Store,
    ContextArguments { purpose, register, writing }: ContextArguments,
    session_id: Option<String>,
    workspace: Option<String>,
) -> Result<String> {
    let request = StyleContext { session_id, workspace, purpose, register, writing };
    Ok(tool::style_context(store, request)?.rendered_context)
}

pub(super) fn check_draft(
    store: &Store,
    CheckArguments { text, register }: CheckArguments,
    session: Option<&str>,
    place: Option<String>,
) -> Result<String> {
    let place = workspace::checked(place.as_deref())?;
    let (may_know_rules, as_voice) = store.read(|profile| {
        tool::check_tools(profile)?;
        let place = place.as_deref();
        Ok((
            tool::may_know_rules(profile, session, place),
            tool::voice_in_use(profile, session, place),
        ))
    })?;
    let draft: Vec<char> = text.chars().take(crate::MAX_DRAFT_CHARS).collect();
    let checked = check::check(
        store,
        CheckDraft { register, workspace: place, as_voice, ..CheckDraft::new(text) },
    )?;
    // Findings word the user's rules, so without permission they would be a packet by another door.
    let findings = checked.findings.iter().filter(|it| !it.repeats);
    let findings = findings.filter(|it| may_know_rules || it.kind == FindingKind::Cliche);
    let findings = findings.take(MOST_FINDINGS).map(|it| {
        let words: String = draft[it.start..it.end].iter().take(40).collect();
        json!({ "start": it.start, "end": it.end, "text": words, "message": it.message })
    });
    let mut reply = json!({
        "voice": checked.voice,
        "machine": checked.machine,
        "reliable": checked.reliable,
        "findings": findings.collect::<Vec<Value>>(),
    });
    if !may_know_rules {
        reply["note"] = "The user has not authorised their style for this turn, so findings about \
                         their habits are left out."
            .into();
    } else if let Some(hint) = checked.hint {
        reply["note"] = hint.into();
    }
    Ok(reply.to_string())
}
