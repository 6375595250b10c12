//! The tools that a model may be offered, the same in every host.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::control::unseen;
use crate::engine::Needs;
use crate::error::Result;
use crate::ops::{CallTool, CheckDraft, ListTools, StyleContext};
use crate::{
    FindingKind, Purpose, Register, Store, Tool, ToolReply, Writing, check, json, workspace,
};

const STYLE_CONTEXT: &str = "style_context";
const STYLE_CHECK: &str = "style_check";
/// More would crowd the model's window, and be the same few faults.
const MOST_FINDINGS: usize = 30;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ContextArguments {
    /// Write anew, rewrite a draft, or point out where a draft departs.
    purpose: Option<Purpose>,
    /// The kind of text.
    register: Option<Register>,
    /// The language of the text.
    writing: Option<Writing>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CheckArguments {
    /// The draft.
    text: String,
    /// The kind of text.
    register: Option<Register>,
}

pub(crate) fn list(store: &Store, _: ListTools) -> Result<Vec<Tool>> {
    if !store.read(Needs::Rules, |profile| Ok(unseen::check_tools(profile).is_ok()))? {
        return Ok(Vec::new());
    }
    Ok(vec![
        tool::<ContextArguments>(
            STYLE_CONTEXT,
            "Gives the user's writing habits. Call it only when the user asks for text in their own \
             style (按我的风格) and this turn holds no writing style reference yet.",
        ),
        tool::<CheckArguments>(
            STYLE_CHECK,
            "Checks a draft that should sound like the user. Gives `voice` (0 to 1, higher is more \
             like them), `machine` (0 to 1, higher is more like a model) and what to change.",
        ),
    ])
}

pub(crate) fn call(store: &Store, request: CallTool) -> Result<ToolReply> {
    let CallTool { name, arguments, session_id, workspace } = request;
    let text = match name.as_str() {
        STYLE_CONTEXT => {
            let ContextArguments { purpose, register, writing } = read(arguments)?;
            let request = StyleContext { session_id, workspace, purpose, register, writing };
            unseen::style_context(store, request)?.rendered_context
        }
        STYLE_CHECK => check_draft(store, read(arguments)?, session_id.as_deref(), workspace)?,
        _ => {
            return Err(refusal!(
                UnknownOperation,
                "没有名为 {name:.80} 的工具",
                "no tool is named {name:.80}"
            ));
        }
    };
    Ok(ToolReply { text })
}

fn check_draft(
    store: &Store,
    CheckArguments { text, register }: CheckArguments,
    session: Option<&str>,
    place: Option<String>,
) -> Result<String> {
    let place = workspace::checked(place.as_deref())?;
    let may_know_rules = store.read(Needs::Rules, |profile| {
        unseen::check_tools(profile)?;
        Ok(unseen::may_know_rules(profile, session, place.as_deref()))
    })?;
    let draft: Vec<char> = text.chars().take(crate::MAX_DRAFT_CHARS).collect();
    let checked = check::check(store, CheckDraft { text, register, workspace: place })?;
    // Findings word the user's rules, so without leave they would be a packet by another door.
    let findings = checked.findings.iter();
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
    }
    Ok(reply.to_string())
}

fn read<A: DeserializeOwned>(arguments: Option<Map<String, Value>>) -> Result<A> {
    json::parse(&Value::from(arguments.unwrap_or_default()).to_string())
}

fn tool<A: JsonSchema>(name: &str, description: &str) -> Tool {
    let settings = SchemaSettings::default().with(|it| it.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<A>().to_value();
    let properties = schema["properties"].as_object().into_iter().flatten();
    let properties: Map<String, Value> =
        properties.map(|(name, it)| (name.clone(), flat(it))).collect();
    let mut input_schema = Map::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties.into()),
    ]);
    input_schema.extend(schema.get("required").map(|names| ("required".to_owned(), names.clone())));
    Tool { name: name.to_owned(), description: description.to_owned(), input_schema }
}

/// Some providers refuse `anyOf`, `const` and null, so a choice of names becomes a plain `enum`.
fn flat(property: &Value) -> Value {
    let mut flat = json!({ "type": "string", "description": property["description"] });
    if let Some(choices) = property["anyOf"][0]["oneOf"].as_array() {
        flat["enum"] = choices.iter().map(|choice| choice["const"].clone()).collect();
    }
    flat
}
