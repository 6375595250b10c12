//! Listing events, and the ranges that are gone.

use std::collections::BTreeSet;

use liltloom_journal::View;
use serde_json::Value;

use super::{Filter, Gap, GapKind, Log, LoggedEvent};
use crate::engine::{Actor, Entry, Event, History, State, Visitor, history_of, time};
use crate::error::Result;

struct Reader<'a> {
    view: &'a View<'a>,
    with_text: bool,
    layer: &'a str,
    log: Log,
}

/// `layer` is the start of the names of those to read.
pub(super) fn read(view: &View<'_>, layer: &str, with_text: bool) -> Result<Log> {
    let mut reader =
        Reader { view, with_text, layer, log: Log { events: Vec::new(), gaps: Vec::new() } };
    crate::journals::each(&mut reader).map(|()| reader.log)
}

impl Visitor for Reader<'_> {
    fn visit<L: State>(&mut self) -> Result<()> {
        match L::NAME.starts_with(self.layer) {
            true => add::<L>(&mut self.log, self.view, self.with_text),
            false => Ok(()),
        }
    }
}

pub(super) fn filtered(view: &View<'_>, filter: &Filter) -> Result<Log> {
    let mut log = read(
        view,
        &filter.layer.clone().unwrap_or_default().to_lowercase(),
        filter.text == Some(true),
    )?;
    let starts = |wanted: &Option<String>, own: &str| {
        wanted.as_ref().is_none_or(|wanted| own.to_lowercase().starts_with(&wanted.to_lowercase()))
    };
    log.events.retain(|event| {
        starts(&filter.kind, &event.kind)
            && starts(&filter.actor, &event.actor)
            && starts(&filter.subject, &event.subject)
            && filter.since.is_none_or(|since| event.time >= since)
            && filter.until.is_none_or(|until| event.time <= until)
    });
    log.events.sort_by_key(|event| event.time);
    log.events.drain(..log.events.len().saturating_sub(filter.limit.unwrap_or(usize::MAX)));
    Ok(log)
}

pub(super) fn check_layer(name: &str) -> Result<()> {
    if crate::journals::names().contains(&name.to_lowercase().as_str()) {
        return Ok(());
    }
    let names = crate::journals::names().join(", ");
    Err(
        refusal!(InvalidRequest, "没有名为 {name:.80} 的层", "no layer is named {name:.80}"; "有这些层：{names}", "The layers are: {names}"),
    )
}

/// A mistyped kind must not pass for one that never happened.
pub(super) fn check_kind(start: &str) -> Result<()> {
    let mut kinds = Kinds::default();
    crate::journals::each(&mut kinds)?;
    if kinds.0.iter().any(|kind| kind.starts_with(&start.to_lowercase())) {
        return Ok(());
    }
    let words: BTreeSet<&str> = kinds.0.iter().filter_map(|kind| kind.split('-').next()).collect();
    let words = Vec::from_iter(words).join(", ");
    Err(
        refusal!(InvalidRequest, "没有以 {start:.80} 开头的事件类型", "no kind of event starts with {start:.80}";
        "类型以这些词开头：{words}", "Kinds start with: {words}"),
    )
}

#[derive(Default)]
struct Kinds(Vec<&'static str>);

impl Visitor for Kinds {
    fn visit<L: State>(&mut self) -> Result<()> {
        // Every kind begins at version 1.
        self.0.extend((0..=u16::MAX).filter_map(|kind| L::Event::name(kind, 1)));
        Ok(())
    }
}

fn add<L: State>(log: &mut Log, view: &View<'_>, with_text: bool) -> Result<()> {
    let history = history_of::<L>(view)?;
    log.gaps.extend(gaps::<L>(&history));
    log.events.extend(history.into_iter().map(|Entry { record, event }| LoggedEvent {
        layer: L::NAME.to_owned(),
        seq: record.seq,
        time: time(record.time),
        kind: L::Event::name(record.kind, record.version).unwrap_or_default().to_owned(),
        actor: Actor::name(record.actor).to_owned(),
        subject: record.subject.into_owned(),
        erased: record.erased,
        detail: match event.map(|event| L::describe(&event, with_text)) {
            Some(Value::Object(detail)) => detail,
            _ => Default::default(),
        },
    }));
    Ok(())
}

pub(super) fn gaps<L: State>(history: &History<L>) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = Vec::new();
    let mut note = |from: u64, to: u64, kind| match gaps.last_mut() {
        Some(last) if (last.kind, last.to + 1) == (kind, from) => last.to = to,
        _ => gaps.push(Gap { layer: L::NAME.to_owned(), from, to, kind }),
    };
    let mut next = 1;
    for Entry { record, event } in history {
        if record.seq > next {
            let is_erased = event.as_ref().is_some_and(L::restarts_at);
            note(next, record.seq - 1, if is_erased { GapKind::Erased } else { GapKind::Folded });
        }
        if record.erased {
            note(record.seq, record.seq, GapKind::Erased);
        }
        next = record.seq.saturating_add(1);
    }
    gaps
}
