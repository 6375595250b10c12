//! Our entries in TOML settings. The rest keeps its order, spacing and comments.

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, value};

use super::shell::{Runs, hook_command, what_runs};
use super::{Action, Launch, NAME};
use crate::Host;
use crate::hook::Hooks;

const SERVERS: &str = "mcp_servers";

pub(super) fn with_server(
    action: Action,
    host: Host,
    text: &str,
    launch: &Launch,
) -> Result<String, String> {
    edited(text, |settings| {
        if action == Action::Uninstall {
            settings.get_mut(SERVERS).and_then(Item::as_table_like_mut).map(|it| it.remove(NAME));
            return Ok(());
        }
        let server = table_in(table_in(settings, SERVERS)?, NAME)?;
        set(server, "command", &launch.program);
        server.entry("args").or_insert(value(Array::from_iter(["mcp"])));
        let variables = table_in(server, "env")?;
        launch.server_variables(host).for_each(|(name, text)| set(variables, name, text));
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
    let runs = |table: &Table| what_runs(table.get("command")?.as_str()?, host, launch);
    edited(text, |settings| {
        if action == Action::Uninstall {
            let tables = settings.get_mut("hooks").and_then(Item::as_array_of_tables_mut);
            tables.into_iter().for_each(|it| it.retain(|table| runs(table) != Some(Runs::OnlyUs)));
            return Ok(());
        }
        if settings.get("hooks").and_then(Item::as_array).is_some_and(Array::is_empty) {
            settings.remove("hooks");
        }
        let tables = settings.entry("hooks").or_insert(ArrayOfTables::new().into());
        let tables =
            tables.as_array_of_tables_mut().ok_or("`hooks` is not written as [[hooks]]")?;
        let command = hook_command(host, hooks, launch);
        tables
            .iter_mut()
            .filter(|it| runs(it) == Some(Runs::OnlyUs))
            .for_each(|it| set(it, "command", &command));
        for wanted in hooks.subscriptions {
            let is_it =
                |table: &Table| table.get("event").and_then(Item::as_str) == Some(wanted.event);
            if !tables.iter().any(|table| is_it(table) && runs(table).is_some()) {
                let mut table = Table::from_iter([("event", wanted.event), ("command", &command)]);
                table["timeout"] = value(i64::from(wanted.timeout));
                tables.push(table);
            }
        }
        Ok(())
    })
}

fn edited(
    text: &str,
    change: impl FnOnce(&mut Table) -> Result<(), String>,
) -> Result<String, String> {
    // The whole error quotes the line, which may hold a key.
    let mut settings: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let line = error.span().map_or(0, |at| text[..at.start].matches('\n').count()) + 1;
        format!("{} on line {line}", error.message())
    })?;
    let before = settings.to_string();
    change(&mut settings)?;
    Ok(match settings.to_string() {
        after if after == before => text.to_owned(),
        after if text.contains("\r\n") => after.replace("\r\n", "\n").replace('\n', "\r\n"),
        after => after,
    })
}

fn table_in<'a>(parent: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike, String> {
    if !parent.contains_key(key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(key, table.into());
    }
    parent.get_mut(key).and_then(Item::as_table_like_mut).ok_or(format!("`{key}` is not a table"))
}

fn set(table: &mut dyn TableLike, key: &str, text: &str) {
    if table.get(key).and_then(Item::as_str) != Some(text) {
        table.insert(key, value(text));
    }
}
