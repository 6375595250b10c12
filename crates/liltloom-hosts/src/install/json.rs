//! Our entries in JSON settings. The rest keeps its order, spacing and comments.

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, json};

use super::shell::{Runs, Shell, hook_command, what_runs};
use super::{Action, Launch, NAME};
use crate::Host;
use crate::hook::{Hooks, Layout, Subscription};

const SERVERS: &str = "mcpServers";

pub(super) fn with_server(
    action: Action,
    host: Host,
    text: &str,
    launch: &Launch,
) -> Result<String, String> {
    edited(action, host, text, SERVERS, |_, servers| {
        match action {
            Action::Install => add_server(servers, host, launch),
            Action::Uninstall => servers.get(NAME).into_iter().for_each(|ours| ours.remove()),
        }
        Ok(())
    })
}

pub(super) fn with_hooks(
    action: Action,
    host: Host,
    hooks: &Hooks,
    text: &str,
    launch: &Launch,
) -> Result<String, String> {
    edited(action, host, text, "hooks", |settings, events| {
        if action == Action::Uninstall {
            remove_hooks(events, host, launch);
            return Ok(());
        }
        if hooks.layout == Layout::Flat && settings.get("version").is_none() {
            settings.insert(0, "version", 1.into());
        }
        add_hooks(events, host, hooks, launch)
    })
}

/// `change` is given the settings, and the object under `key`.
fn edited(
    action: Action,
    host: Host,
    text: &str,
    key: &str,
    change: impl FnOnce(&CstObject, &CstObject) -> Result<(), String>,
) -> Result<String, String> {
    let root = parse(text, host.allows_comments)?;
    if root.value().is_none() && action == Action::Uninstall {
        return Ok(text.to_owned());
    }
    let settings = root.object_value_or_create().ok_or("expected an object")?;

    let section = match action {
        Action::Install => {
            Some(settings.object_value_or_create(key).ok_or(format!("`{key}` is not an object"))?)
        }
        Action::Uninstall => settings.object_value(key),
    };
    let Some(section) = section else { return Ok(text.to_owned()) };
    let had_entries = !section.properties().is_empty();
    change(&settings, &section)?;
    if had_entries && section.properties().is_empty() {
        settings.get(key).into_iter().for_each(|emptied| emptied.remove());
    }
    Ok(root.to_string())
}

/// For a host that is set up by hand.
pub fn mcp_snippet(launch: &Launch) -> String {
    with_server(Action::Install, &crate::host::cursor::HOST, "", launch)
        .expect("an empty file parses")
}

/// Null for what cannot be parsed.
pub(super) fn value(text: &str) -> serde_json::Value {
    let root = parse(text.trim_start_matches('\u{FEFF}'), true).ok();
    root.and_then(|root| root.to_serde_value()).unwrap_or_default()
}

pub(super) fn has_hooks_off(settings: &serde_json::Value) -> bool {
    settings["disableAllHooks"] == true || settings["hooksConfig"]["enabled"] == false
}

/// As strictly as the host does, or we would report success in a file that it ignores.
fn parse(text: &str, allow_comments: bool) -> Result<CstRootNode, String> {
    let options = ParseOptions {
        allow_comments,
        allow_loose_object_property_names: false,
        allow_trailing_commas: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let root = CstRootNode::parse(text, &options).map_err(|error| error.to_string())?;
    // That parser lets a comment pass even when it is told not to.
    if !allow_comments && !text.trim().is_empty() {
        serde_json::from_str::<serde::de::IgnoredAny>(text).map_err(|error| error.to_string())?;
    }
    // A host reads the last of two such keys, and the editor would change the first.
    let names = root.object_value().map(|it| it.properties()).unwrap_or_default();
    let count =
        |key: &str| names.iter().filter(|it| it.decoded_name().as_deref() == Some(key)).count();
    match ["hooks", SERVERS].into_iter().find(|key| count(key) > 1) {
        Some(key) => Err(format!("`{key}` appears twice")),
        None => Ok(root),
    }
}

/// What the user has added to our entry stays.
fn add_server(servers: &CstObject, host: Host, launch: &Launch) {
    let server = servers.object_value_or_set(NAME);
    set(&server, "command", &launch.program);
    if server.get("args").is_none() {
        server.append("args", json!(["mcp"]));
    }
    let variables = server.object_value_or_set("env");
    launch.server_variables(host).for_each(|(name, text)| set(&variables, name, text));
}

fn set(object: &CstObject, key: &str, text: &str) {
    match object.get(key) {
        Some(old)
            if old.value().and_then(|it| it.to_serde_value()).is_some_and(|it| it == text) => {}
        Some(old) => old.set_value(text.into()),
        None => drop(object.append(key, text.into())),
    }
}

fn add_hooks(events: &CstObject, host: Host, hooks: &Hooks, launch: &Launch) -> Result<(), String> {
    let command = hook_command(host, hooks, launch);
    for &Subscription { event, matcher, timeout } in hooks.subscriptions {
        let groups =
            events.array_value_or_create(event).ok_or(format!("`hooks.{event}` is not a list"))?;
        let ours: Vec<CstObject> =
            groups.elements().iter().flat_map(|group| ours_in(group, host, launch)).collect();
        ours.iter().for_each(|handler| set(handler, "command", &command));
        if groups
            .elements()
            .iter()
            .flat_map(handlers_in)
            .all(|it| runs(&it, host, launch).is_none())
        {
            let mut handler = vec![
                ("type".to_owned(), "command".into()),
                ("command".to_owned(), command.as_str().into()),
                ("timeout".to_owned(), timeout.into()),
            ];
            // Its shell is named only where it is not the usual one.
            let fields = hooks
                .fields
                .iter()
                .filter(|it| it.0 != "shell" || Shell::of(hooks) != Shell::Posix);
            handler.extend(fields.map(|&(name, text)| (name.to_owned(), text.into())));
            if hooks.layout == Layout::Flat {
                groups.append(CstInputValue::Object(handler));
                continue;
            }
            let matcher = matcher.map(|matcher| ("matcher".to_owned(), matcher.into()));
            let handlers =
                ("hooks".to_owned(), CstInputValue::Array(vec![CstInputValue::Object(handler)]));
            groups.append(CstInputValue::Object(matcher.into_iter().chain([handlers]).collect()));
        }
    }
    Ok(())
}

/// A group or an event goes only if it held nothing but ours.
fn remove_hooks(hooks: &CstObject, host: Host, launch: &Launch) {
    for event in hooks.properties() {
        let Some(groups) = event.array_value() else { continue };
        let had_groups = !groups.elements().is_empty();
        for group in groups.elements() {
            let ours = ours_in(&group, host, launch);
            if !ours.is_empty() && ours.len() == handlers_in(&group).len() {
                group.remove();
            } else {
                ours.into_iter().for_each(CstObject::remove);
            }
        }
        if had_groups && groups.elements().is_empty() {
            event.remove();
        }
    }
}

/// In the flat layout, a handler is its own group.
fn handlers_in(group: &CstNode) -> Vec<CstNode> {
    let handlers = group.as_object().and_then(|group| group.array_value("hooks"));
    handlers.map_or_else(|| vec![group.clone()], |handlers| handlers.elements())
}

fn ours_in(group: &CstNode, host: Host, launch: &Launch) -> Vec<CstObject> {
    let is_ours = |handler: &&CstNode| runs(handler, host, launch) == Some(Runs::OnlyUs);
    handlers_in(group).iter().filter(is_ours).filter_map(CstNode::as_object).collect()
}

fn runs(handler: &CstNode, host: Host, launch: &Launch) -> Option<Runs> {
    what_runs(handler.to_serde_value()?["command"].as_str()?, host, launch)
}
