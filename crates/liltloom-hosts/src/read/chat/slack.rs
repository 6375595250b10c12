//! A Slack export: one file for each day of each channel, beside `users.json`.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::{Fields, Said};
use crate::read::Skip;
use crate::read::history::Reader;
use crate::read::output::Output;

pub(in crate::read) const MEMBERS: &str = "users.json";

pub(in crate::read) struct Day;

/// Each member's names and address, by id.
pub(in crate::read) fn members(json: &[u8]) -> HashMap<String, Vec<String>> {
    let member = |member: &Value| {
        let names = [
            "/real_name",
            "/profile/real_name",
            "/profile/display_name",
            "/name",
            "/profile/email",
        ];
        let names =
            names.iter().filter_map(|it| member.pointer(it)?.as_str()).filter(|it| !it.is_empty());
        Some((member["id"].as_str()?.to_owned(), names.map(str::to_owned).collect()))
    };
    serde_json::from_slice::<Vec<Value>>(json)
        .unwrap_or_default()
        .iter()
        .filter_map(member)
        .collect()
}

impl Reader for Day {
    type Record<'a> = Map<String, Value>;

    fn record(&mut self, record: Map<String, Value>, output: &mut Output) {
        let fields = Fields::of_object(&record);
        let is_typed =
            matches!(fields.get("subtype"), None | Some("thread_broadcast" | "me_message"));
        let said = fields.said();
        let text = said.text.and_then(|it| {
            if is_typed && fields.get("botid").is_none() {
                Ok(typed(&it))
            } else {
                Err(Skip::System)
            }
        });
        output.said(Said { text, ..said });
    }
}

/// Slack writes mentions and links in angle brackets, and escapes those that were typed.
fn typed(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut typed = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inside, after) = piece.split_once('>').unwrap_or(("", piece));
        let shown = inside.rsplit('|').next().filter(|_| !inside.starts_with(['@', '#', '!']));
        typed.extend([shown.unwrap_or_default(), after]);
    }
    crate::read::html::unescaped(typed.trim())
}
