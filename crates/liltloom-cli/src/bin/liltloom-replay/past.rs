//! Printing events, states and differences.

use std::collections::BTreeMap;

use liltloom::audit::{Diff, Difference, Gap, GapKind, Log, State};
use liltloom::short_id;
use liltloom_terminal::locale::t;
use liltloom_terminal::table::{Cell, table};
use liltloom_terminal::terminal::{ACCENT, BOLD, DIM, paint};
use serde_json::Value;

/// Of each layer and kind; `--json` has them all.
const MOST_RANGES: usize = 8;

pub(crate) fn log(log: &Log) -> String {
    let rows = log.events.iter().map(|event| {
        let detail = event.detail.iter().map(|(key, value)| format!("{key}={}", plain(value)));
        let detail = match event.erased {
            true => t("（已抹去）", "(erased)").to_owned(),
            false => detail.collect::<Vec<_>>().join(" "),
        };
        [
            Cell::text(event.time.with_timezone(&chrono::Local).format("%F %T").to_string()).dim(),
            Cell::text(&event.layer),
            Cell::number(event.seq),
            Cell::text(&event.kind),
            Cell::text(&event.actor).dim(),
            Cell::text(name(&event.subject)).styled(ACCENT),
            Cell::text(detail),
        ]
    });
    let none = if log.events.is_empty() {
        t("没有这样的事件。\n", "There are no such events.\n")
    } else {
        ""
    };
    table(rows) + none + &gaps(&log.gaps)
}

pub(crate) fn state(state: &State) -> String {
    let (revision, mode) = (state.profile_revision, state.settings.invocation_mode);
    let messages = state.observed_messages.map_or(
        t("未知（更早的记录已合并）", "unknown (earlier records are merged)").to_owned(),
        |it| it.to_string(),
    );
    let title = say!(
        "第 {revision} 版；学过的消息：{messages}；模式：{mode}",
        "Revision {revision}; messages learned: {messages}; mode: {mode}"
    );
    let row = |id: &str, about: String, text: &str| {
        let text = if text.is_empty() {
            t("（加 --text 显示）", "(add --text to show it)")
        } else {
            text
        };
        [Cell::text(name(id)).styled(ACCENT), Cell::text(about).dim(), Cell::text(text)]
    };
    let rules = state.preferences.iter().map(|rule| {
        let locked = if rule.locked { " locked" } else { "" };
        row(&rule.id, format!("{} {}{locked}", rule.register, rule.status), &rule.statement)
    });
    let exemplars = state.exemplars.iter().map(|it| row(&it.id, "exemplar".to_owned(), &it.text));
    let description = state.self_description.iter().map(|it| row("self", String::new(), &it.text));
    let rows = table(rules.chain(exemplars).chain(description));
    format!("{}\n{rows}{}", paint(BOLD, &title), incomplete(&state.gaps))
}

pub(crate) fn diff(diff: &Diff) -> String {
    let (from, to, count) = (diff.from, diff.to, diff.changes.len());
    let title = say!(
        "第 {from} 版 → 第 {to} 版：{count} 处不同",
        "Revision {from} to {to}: {count} changed"
    );
    let rows = diff.changes.iter().map(|Difference { what, id, before, after, .. }| {
        let words =
            |it: &Value| it.get("statement").or(it.get("text")).map(plain).unwrap_or_default();
        let (sign, text) = match (before.as_object(), after.as_object()) {
            (Some(before), Some(after)) => {
                let changed = after.iter().filter(|(key, value)| before.get(*key) != Some(value));
                let changed = changed.filter(|(key, _)| !key.ends_with("At"));
                let fields = changed
                    .map(|(key, new)| format!("{key}: {} → {}", plain(&before[key]), plain(new)));
                ("~", fields.collect::<Vec<_>>().join("; "))
            }
            (Some(_), None) => ("-", words(before)),
            _ => ("+", words(after)),
        };
        [
            Cell::text(sign),
            Cell::text(what).dim(),
            Cell::text(name(id)).styled(ACCENT),
            Cell::text(text),
        ]
    });
    format!("{}\n{}{}", paint(BOLD, &title), table(rows), incomplete(&diff.gaps))
}

pub(crate) fn gaps(gaps: &[Gap]) -> String {
    let mut groups: BTreeMap<(&str, GapKind), Vec<String>> = BTreeMap::new();
    for gap in gaps {
        groups.entry((&gap.layer, gap.kind)).or_default().push(range(gap.from, gap.to));
    }
    let line = |((layer, kind), ranges): ((&str, GapKind), Vec<String>)| {
        let more = if ranges.len() > MOST_RANGES { "…, " } else { "" };
        let ranges = ranges[ranges.len().saturating_sub(MOST_RANGES)..].join(", ");
        let fate = if kind == GapKind::Erased {
            t("已抹去", "erased")
        } else {
            t("已合并", "merged")
        };
        paint(DIM, &format!("{layer} {fate}: {more}{ranges}")) + "\n"
    };
    groups.into_iter().map(line).collect()
}

pub(crate) fn range(from: u64, to: u64) -> String {
    if from == to { from.to_string() } else { format!("{from}–{to}") }
}

fn incomplete(missing: &[Gap]) -> String {
    match missing {
        [] => String::new(),
        _ => {
            say!(
                "当时可能还有别的，但这些记录已不在：\n",
                "There may have been more then, in records that are gone:\n"
            ) + &gaps(missing)
        }
    }
}

/// Names such as `self` and `settings` are short already.
fn name(subject: &str) -> String {
    if subject.len() < 16 { subject.to_owned() } else { short_id(subject) }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
