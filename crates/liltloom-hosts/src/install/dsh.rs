//! The DSH plugin: a package where every profile resolves it, and a row in the user's patch file.
//! This needs neither `dsh` nor pnpm, and covers the profiles that are made later.

use std::path::Path;

use serde_json::{Value, json};
use yaml_rust2::{Yaml, YamlLoader};

use super::change::read;
use super::{Action, Change, Launch, Obstacle};

const PACKAGE: &str = "liltloom-dsh";
const ORIGINAL_PACKAGES: [&str; 3] = ["liltloom", "dsh-liltloom", "dsh-style-memory"];

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../dsh-plugin/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &embedded![
    "package.json",
    "index.js",
    "bridge.js",
    "browser.js",
    "child.js",
    "dialect.js",
    "history.js",
    "injection.js",
    "messages.js",
    "service.js",
    "tools.js",
    "client.js"
];

pub(super) fn plugin(action: Action, root: &Path) -> Result<Vec<Change>, Obstacle> {
    if action == Action::Install {
        check_for_original(root)?;
    }
    let change = |(name, text): &(&str, &str)| {
        let path = root.join("node_modules").join(PACKAGE).join(name);
        let after = (action == Action::Install).then(|| (*text).to_owned());
        Ok(Change { before: read(&path)?, path, after, is_ours: true, is_reversible: false })
    };
    FILES.iter().map(change).collect()
}

fn check_for_original(root: &Path) -> Result<(), Obstacle> {
    for profile in root.join("profiles").read_dir().into_iter().flatten().flatten() {
        let manifest =
            read(&profile.path().join("package.json")).ok().flatten().unwrap_or_default();
        let manifest: Value = serde_json::from_str(&manifest).unwrap_or_default();
        let is_listed = |package: &&str| manifest["dependencies"].get(package).is_some();
        if let Some(package) = ORIGINAL_PACKAGES.into_iter().find(is_listed) {
            let profile = profile.file_name().to_string_lossy().into_owned();
            return Err(Obstacle::OriginalPlugin { profile, package });
        }
    }
    Ok(())
}

/// Our row is one line, so that it can be added and removed without rewriting the others.
pub(super) fn edited(action: Action, text: &str, launch: &Launch) -> Result<String, String> {
    let others: Vec<Yaml> = patches(text)?.into_iter().filter(|patch| !is_ours(patch)).collect();
    let is_our_line = |line: &str| patches(line).is_ok_and(|it| it.first().is_some_and(is_ours));
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines: Vec<String> = text.split_inclusive('\n').map(str::to_owned).collect();
    let place = lines.iter().position(|line| is_our_line(line));
    let first = lines.iter().find(|line| line.trim_start().starts_with("- "));
    let indent = first.map_or("", |line| &line[..line.len() - line.trim_start().len()]);
    let (program, store) = (json!(launch.program), json!(launch.store));
    let row = format!(
        "{indent}- insert: [{{ id: {PACKAGE}, name: {PACKAGE}, config: {{ program: {program}, home: {store} }} }}]{newline}"
    );
    match (action, place) {
        (Action::Install, Some(place)) => lines[place] = row,
        (Action::Install, None) => {
            lines.retain(|line| !(others.is_empty() && line.trim_start().starts_with("[]")));
            let is_open = lines.last().is_some_and(|line| !line.ends_with('\n'));
            lines.push(if is_open { format!("{newline}{row}") } else { row });
        }
        // DSH refuses a file with no list in it.
        (Action::Uninstall, Some(place)) if others.is_empty() => {
            lines[place] = format!("[]{newline}")
        }
        (Action::Uninstall, Some(place)) => drop(lines.remove(place)),
        (Action::Uninstall, None) => {}
    }
    let edited = lines.concat();
    let (ours, kept): (Vec<Yaml>, Vec<Yaml>) =
        patches(&edited).unwrap_or_default().into_iter().partition(is_ours);
    match kept == others && ours.len() == usize::from(action == Action::Install) {
        true => Ok(edited),
        false => {
            Err(format!("expected a list of `- ` items, with any row for {PACKAGE} on one line"))
        }
    }
}

fn patches(text: &str) -> Result<Vec<Yaml>, String> {
    match YamlLoader::load_from_str(text).map_err(|error| error.to_string())?.as_slice() {
        [] | [Yaml::Null | Yaml::BadValue] => Ok(Vec::new()),
        [Yaml::Array(patches)] => Ok(patches.clone()),
        _ => Err("expected one list".to_owned()),
    }
}

fn is_ours(patch: &Yaml) -> bool {
    patch["insert"]
        .as_vec()
        .is_some_and(|rows| rows.iter().any(|row| row["name"].as_str() == Some(PACKAGE)))
}
