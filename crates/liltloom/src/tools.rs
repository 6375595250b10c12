//! The tools that a model may be offered, the same in every host: two for the style, and one for each
//! layer that is on.

mod style;

use serde_json::Value;

use crate::engine::Store;
use crate::error::Result;
use crate::layer::{ToolCall, tool};
use crate::requests::{CallTool, ListTools};
use crate::{Tool, ToolReply, authorization, json, layers};

pub(crate) fn list(store: &Store, _: ListTools) -> Result<Vec<Tool>> {
    store.read(|profile| {
        let mut tools = Vec::new();
        if authorization::tool::check_tools(profile).is_ok() {
            tools.push(tool::<style::ContextArguments>("style_context", style::CONTEXT, true));
            tools.push(tool::<style::CheckArguments>("style_check", style::CHECK, true));
        }
        tools.extend(layers::that_are_on(profile.control()).iter().map(|layer| layer.tool()));
        Ok(tools)
    })
}

pub(crate) fn call(store: &Store, request: CallTool) -> Result<ToolReply> {
    if let Some(layer) =
        layers::ALL.iter().find(|layer| layer.feature().to_string() == request.name)
    {
        let reply = layer.call(&ToolCall::admitted(store, layer.feature(), request)?)?;
        let text = store.read(|profile| Ok(profile.veiled(&reply.text).into_owned()))?;
        return Ok(ToolReply { text, ..reply });
    }
    let CallTool { name, arguments, session_id, workspace, .. } = request;
    let arguments = Value::from(arguments.unwrap_or_default()).to_string();
    match name.as_str() {
        "style_context" => style::context(store, json::parse(&arguments)?, session_id, workspace),
        "style_check" => {
            style::check_draft(store, json::parse(&arguments)?, session_id.as_deref(), workspace)
        }
        _ => Err(refusal!(
            UnknownOperation,
            "没有名为 {name:.80} 的工具",
            "no tool is named {name:.80}"
        )),
    }
    .map(ToolReply::plain)
}
