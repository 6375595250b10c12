//! `install`, for a page.

use liltloom::{Locale, Result};
use liltloom_hosts::install::{Action, Launch, Standing, plan, standing};
use liltloom_hosts::{Host, HostSpec};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::commands::install::{on_this_machine, refusal};
use crate::params;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chosen {
    host: String,
}

pub(super) fn run(launch: &Launch, locale: Locale, op: &str, json: &str) -> Option<Result<Value>> {
    match op {
        "hosts/list" => Some(Ok(HostSpec::ALL
            .iter()
            .filter_map(|host| described(host, launch, locale).ok())
            .collect())),
        "hosts/install" => Some(params::read(json).and_then(|it| install(it, launch))),
        _ => None,
    }
}

fn described(host: Host, launch: &Launch, locale: Locale) -> Result<Value> {
    on_this_machine(|machine| {
        let (standing, changes) =
            (standing(host, machine, launch)?, plan(Action::Install, host, machine, launch)?);
        Ok(json!({
            "host": host.name,
            "title": host.title,
            "found": standing != Standing::Absent,
            "files": Value::from_iter(changes.iter().map(|it| it.path.to_string_lossy())),
            "teaches": host.teaches(),
            "nextStep": host.next_step[usize::from(locale == Locale::En)],
        }))
    })
}

fn install(Chosen { host }: Chosen, launch: &Launch) -> Result<Value> {
    let host = HostSpec::named(&host)
        .ok_or_else(|| refusal!(InvalidRequest, "不认识这个工具", "that tool is not known"))?;
    let changes = on_this_machine(|machine| plan(Action::Install, host, machine, launch))?;
    changes.iter().try_for_each(|change| change.apply(Action::Install)).map_err(refusal)?;
    Ok(Value::Null)
}
