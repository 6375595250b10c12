//! Our entries in JSON settings. The rest keeps its order, spacing and comments.

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, json};

use super::{Action, Launch};
use crate::Host;
use crate::hook::Subscription;

const SERVERS: &str = "mcpServers";
const NAME: &str = "liltloom";

pub(super) fn edited(
    action: Action,
    host: Host,
    text: &str,
    launch: &Launch,
) -> Result<String, String> {
    let root = parse(text, matches!(host, Host::Gemini | Host::Cursor))?;
    if root.value().is_none() && action == Action::Uninstall {
        return Ok(text.to_owned());
    }
    let settings = root.object_value_or_create().ok_or("expected an object")?;
    let key = if host.hook_format().is_some() { "hooks" } else { SERVERS };
    let section = match action {
        Action::Install => {
            Some(settings.object_value_or_create(key).ok_or(format!("`{key}` is not an object"))?)
        }
        Action::Uninstall => settings.object_value(key),
    };
    let Some(section) = section else { return Ok(text.to_owned()) };
    let had_entries = !section.properties().is_empty();
    match (action, key) {
        (Action::Install, SERVERS) => add_server(&section, launch),
        (Action::Uninstall, SERVERS) => {
            section.get(NAME).into_iter().for_each(|ours| ours.remove())
        }
        (Action::Install, _) => add_hooks(&section, host, launch)?,
        (Action::Uninstall, _) => remove_hooks(&section, host, launch),
    }
    if had_entries && section.properties().is_empty() {
        settings.get(key).into_iter().for_each(|emptied| emptied.remove());
    }
    Ok(root.to_string())
}

/// For a host that is set up by hand.
pub fn mcp_snippet(launch: &Launch) -> String {
    edited(Action::Install, Host::Cursor, "", launch).expect("an empty file parses")
}

pub(super) fn has_hooks_off(text: &str) -> bool {
    let root = parse(text.trim_start_matches('\u{FEFF}'), true).ok();
    let settings = root.and_then(|root| root.to_serde_value()).unwrap_or_default();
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
fn add_server(servers: &CstObject, launch: &Launch) {
    let server = servers.object_value_or_set(NAME);
    set(&server, "command", &launch.program);
    if server.get("args").is_none() {
        server.append("args", json!(["mcp"]));
    }
    set(&server.object_value_or_set("env"), "LILTLOOM_HOME", &launch.store);
}

fn set(object: &CstObject, key: &str, text: &str) {
    match object.get(key) {
        Some(old)
            if old.value().and_then(|it| it.to_serde_value()).is_some_and(|it| it == text) => {}
        Some(old) => old.set_value(text.into()),
        None => drop(object.append(key, text.into())),
    }
}

fn add_hooks(hooks: &CstObject, host: Host, launch: &Launch) -> Result<(), String> {
    let command = command(host, launch);
    for Subscription { event, matcher, timeout } in host.subscriptions() {
        let groups =
            hooks.array_value_or_create(event).ok_or(format!("`hooks.{event}` is not a list"))?;
        let ours: Vec<CstObject> =
            groups.elements().iter().flat_map(|group| ours_in(group, host, launch)).collect();
        ours.iter().for_each(|handler| set(handler, "command", &command));
        if groups
            .elements()
            .iter()
            .flat_map(handlers_in)
            .all(|it| arguments(&it, host, launch).is_none())
        {
            let mut handler = vec![
                ("type".to_owned(), "command".into()),
                ("command".to_owned(), command.as_str().into()),
                ("timeout".to_owned(), timeout.into()),
            ];
            // Gemini CLI shows a running hook by its name, or else by its whole command.
            handler.extend((host == Host::Gemini).then(|| ("name".to_owned(), NAME.into())));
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

fn handlers_in(group: &CstNode) -> Vec<CstNode> {
    let handlers = group.as_object().and_then(|group| group.array_value("hooks"));
    handlers.map(|handlers| handlers.elements()).unwrap_or_default()
}

/// The handlers that run us and nothing else.
fn ours_in(group: &CstNode, host: Host, launch: &Launch) -> Vec<CstObject> {
    let is_ours = |handler: &CstNode| {
        arguments(handler, host, launch).is_some_and(|words| {
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            matches!(words.strip_suffix(&["||", "true"]).unwrap_or(&words), [] | ["--home", _])
        })
    };
    handlers_in(group).iter().filter(|it| is_ours(it)).filter_map(CstNode::as_object).collect()
}

/// What follows `hook HOST`, in a handler that runs us.
fn arguments(handler: &CstNode, host: Host, launch: &Launch) -> Option<Vec<String>> {
    let words = shlex::split(handler.to_serde_value()?["command"].as_str()?)?;
    let [program, hook, name, rest @ ..] = words.as_slice() else { return None };
    // A download may have been installed as `liltloom-linux-x64`, and renamed since.
    let file = std::path::Path::new(program).file_name()?.to_str()?;
    let is_us = *program == launch.program || file.starts_with(NAME);
    (is_us && hook == "hook" && name == host.name()).then(|| rest.to_vec())
}

fn command(host: Host, launch: &Launch) -> String {
    let words = [launch.program.as_str(), "hook", host.name(), "--home", launch.store.as_str()];
    let command = shlex::try_join(words).expect("a path holds no NUL");
    // Gemini CLI refuses the prompt on status 127, which a removed binary would give.
    if host == Host::Gemini && cfg!(unix) { command + " || true" } else { command }
}
