//! Listing events, and the ranges that are gone.

use liltloom_journal::View;
use serde_json::Value;

use super::detail::Detail;
use super::{Filter, Gap, GapKind, Log, LoggedEvent};
use crate::control::Control;
use crate::engine::{Actor, Entry, Event, History, Layer, history_of, time};
use crate::error::Result;
use crate::evidence::Evidence;
use crate::style::Style;

pub(super) fn read(view: &View<'_>, with_text: bool) -> Result<Log> {
    let mut log = Log { events: Vec::new(), gaps: Vec::new() };
    add::<Control>(&mut log, view, with_text)?;
    add::<Evidence>(&mut log, view, with_text)?;
    add::<Style>(&mut log, view, with_text)?;
    Ok(log)
}

pub(super) fn filtered(view: &View<'_>, filter: &Filter) -> Result<Log> {
    let mut log = read(view, filter.text == Some(true))?;
    let starts = |wanted: &Option<String>, own: &str| {
        wanted.as_ref().is_none_or(|wanted| own.to_lowercase().starts_with(&wanted.to_lowercase()))
    };
    log.events.retain(|event| {
        starts(&filter.layer, &event.layer)
            && starts(&filter.kind, &event.kind)
            && starts(&filter.actor, &event.actor)
            && starts(&filter.subject, &event.subject)
            && filter.since.is_none_or(|since| event.time >= since)
            && filter.until.is_none_or(|until| event.time <= until)
    });
    log.gaps.retain(|gap| starts(&filter.layer, &gap.layer));
    log.events.sort_by_key(|event| event.time);
    log.events.drain(..log.events.len().saturating_sub(filter.limit.unwrap_or(usize::MAX)));
    Ok(log)
}

fn add<L: Layer<Event: Detail>>(log: &mut Log, view: &View<'_>, with_text: bool) -> Result<()> {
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
        detail: match event.map(|event| event.detail(with_text)) {
            Some(Value::Object(detail)) => detail,
            _ => Default::default(),
        },
    }));
    Ok(())
}

pub(super) fn gaps<L: Layer<Event: Detail>>(history: &History<L>) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = Vec::new();
    let mut note = |from: u64, to: u64, kind| match gaps.last_mut() {
        Some(last) if (last.kind, last.to + 1) == (kind, from) => last.to = to,
        _ => gaps.push(Gap { layer: L::NAME.to_owned(), from, to, kind }),
    };
    let mut next = 1;
    for Entry { record, event } in history {
        if record.seq > next {
            let is_erased = event.as_ref().is_some_and(Detail::restarts);
            note(next, record.seq - 1, if is_erased { GapKind::Erased } else { GapKind::Folded });
        }
        if record.erased {
            note(record.seq, record.seq, GapKind::Erased);
        }
        next = record.seq.saturating_add(1);
    }
    gaps
}
