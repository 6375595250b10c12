//! `scan` and `learn`, for a page: it has the bytes of a file, and not its path.

use std::io;
use std::path::Path;

use base64::engine::general_purpose::STANDARD;
use base64::read::DecoderReader;
use liltloom::{Learned, Locale, Register, Result, Store};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::args::{self, Decoding, Reading};
use crate::params;
use crate::reading::{self, Outcome};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chosen {
    hosts: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Dropped {
    source: String,
    files: Vec<Upload>,
    register: Option<Register>,
    encoding: Option<String>,
    #[serde(alias = "telegramUser")]
    me: Option<String>,
    with: Option<String>,
    as_voice: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Upload {
    name: String,
    base64: String,
}

pub(super) fn run(store: &Store, locale: Locale, op: &str, json: &str) -> Option<Result<Value>> {
    let learned = match op {
        "histories/find" => return Some(Ok(find())),
        "files/excerpt" => {
            let kept =
                reading::learned_files(store).and_then(|it| reading::take_excerpts(store, &it));
            return Some(kept.map(Value::from));
        }
        "histories/learn" => params::read(json).and_then(|it| learn_histories(store, it)),
        "files/learn" => params::read(json).and_then(|it| learn_files(store, it)),
        _ => return None,
    };
    Some(learned.and_then(|(learned, mut outcome)| {
        // The page asks which of them the user is.
        let speakers = outcome.unowned.speakers();
        outcome.check_quietly().or_else(|error| if speakers.is_empty() { Err(error) } else { Ok(()) })?;
        let speakers = speakers.iter().map(|it| json!({ "id": it.id, "label": it.label(), "messages": it.messages }));
        let lines = outcome.lines(locale);
        let skipped = learned
            .skipped
            .iter()
            .map(|(why, count)| json!({ "reason": why.label(locale), "count": count }));
        let warnings = outcome.problems.into_iter().map(|it| it.in_locale(locale).to_string());
        Ok(json!({
            "read": learned.read,
            "learned": learned.learned,
            "skipped": Value::from_iter(skipped),
            "warnings": Value::from_iter(warnings), "lines": lines, "speakers": Value::from_iter(speakers),
        }))
    }))
}

fn find() -> Value {
    let listed = reading::histories().into_iter().map(|found| {
        let (files, root) = (found.files.len(), found.root.to_string_lossy());
        json!({ "host": found.host, "title": found.title, "root": root, "files": files, "bytes": found.bytes() })
    });
    listed.collect()
}

fn learn_histories(store: &Store, Chosen { hosts }: Chosen) -> Result<(Learned, Outcome)> {
    let chosen =
        reading::histories().into_iter().filter(|it| hosts.iter().any(|host| host == it.host));
    reading::learn_histories(store, chosen)
}

fn learn_files(store: &Store, dropped: Dropped) -> Result<(Learned, Outcome)> {
    let encoding = encoding(dropped.encoding)?;
    let reading = Reading {
        register: dropped.register,
        decoding: Decoding { encoding },
        me: Vec::from_iter(dropped.me),
        party: dropped.with,
    };
    let (mut outcome, mut learner) = (Outcome::of(store)?, store.learner());
    learner.as_voice(dropped.as_voice.as_deref())?;
    learner.source(&dropped.source)?;
    let open = |Upload { name, base64 }| {
        spooled(name.as_ref(), DecoderReader::new(base64.as_bytes(), &STANDARD))
            .map(|file| (name.into(), file))
    };
    let opened = dropped.files.into_iter().map(open).collect::<Result<Vec<_>>>()?;
    outcome.read_opened(&dropped.source, &opened, &reading, &mut learner)?;
    let learned = learner.finish()?;
    outcome.remember_names(store);
    Ok((learned, outcome))
}

pub(super) fn encoding(label: Option<String>) -> Result<Option<&'static encoding_rs::Encoding>> {
    let encoding = label.as_deref().map(args::encoding).transpose();
    encoding.map_err(|_| refusal!(InvalidRequest, "不认识这种编码", "that encoding is unknown"))
}

/// An archive needs seeking. This file has no name, so nothing is left of it after a crash.
pub(super) fn spooled(name: &Path, mut bytes: impl io::Read) -> Result<std::fs::File> {
    let (file, name) = (
        tempfile::tempfile().and_then(|mut file| io::copy(&mut bytes, &mut file).map(|_| file)),
        name.display(),
    );
    file.map_err(|error| {
        refusal!(InvalidInput, "无法接收 {name}：{error}", "cannot take {name}: {error}")
    })
}
