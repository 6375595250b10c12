//! The profile at a past moment, and the difference between two.

use std::collections::{BTreeMap, BTreeSet};

use liltloom_journal::View;
use serde_json::{Value, json};

use super::log::gaps;
use super::{Diff, Difference, Moment, State};

use crate::control::Control;
use crate::engine::{self, History, Millis, Stamp, Visitor, history_of, redacted};
use crate::error::Result;
use crate::evidence::{Evidence, EvidenceEvent};

use crate::style::Style;

pub(super) fn at(view: &View<'_>, moment: Moment, with_text: bool) -> Result<State> {
    let mut styles = history_of::<Style>(view)?;
    let (mut gaps, last) = (gaps::<Style>(&styles), styles.last().map_or(0, |it| it.record.seq));
    let (until, next) = match moment {
        Moment::Latest => (Millis::MAX, styles.len()),
        Moment::Time(time) => {
            (time.timestamp_millis(), count_until::<Style>(&styles, time.timestamp_millis()))
        }
        Moment::Seq(seq) if seq > last => {
            return Err(refusal!(InvalidRequest,
                "风格日志只到第 {last} 条，没有第 {seq} 条", "the style journal ends at {last}, and has no event {seq}";
                "运行 `liltloom-replay log --layer style` 查看序号", "Run `liltloom-replay log --layer style` to see the numbers"));
        }
        Moment::Seq(seq) => {
            let next = styles.partition_point(|entry| entry.record.seq <= seq);
            (styles[..next].last().map_or(Millis::MIN, |entry| entry.record.time), next)
        }
    };
    let before = styles.get(next).map_or(0, |entry| entry.record.seq);
    gaps.retain(|gap| gap.from < before);
    styles.truncate(next);

    let (mut controls, mut evidence) =
        (history_of::<Control>(view)?, history_of::<Evidence>(view)?);
    controls.truncate(count_until::<Control>(&controls, until));
    let later = evidence.split_off(count_until::<Evidence>(&evidence, until));
    let is_folded = later.iter().any(|it| matches!(it.event, Some(EvidenceEvent::Compacted(()))));

    let style = replayed::<Style>(styles);
    let mut state = State {
        profile_revision: style.revision,
        preferences: style.all_rules().map(|(id, rule)| rule.shown(id)).collect(),
        exemplars: style.exemplars.iter().map(|(id, exemplar)| exemplar.shown(id)).collect(),
        self_description: style.description.as_ref().map(|description| description.shown()),
        settings: replayed::<Control>(controls).choices.shown(),
        observed_messages: (!is_folded).then(|| replayed::<Evidence>(evidence).messages()),
        layers: {
            let mut then = Layers { view, until, with_text, records: BTreeMap::new() };
            crate::layers::each_journal(&mut then)?;
            then.records
        },
        gaps,
    };
    if !with_text {
        state.exemplars.iter_mut().for_each(|exemplar| exemplar.text.clear());
        state.self_description.iter_mut().for_each(|description| description.text.clear());
    }
    Ok(state)
}

/// What the opt-in layers held, as far as it has not been erased or folded since.
struct Layers<'a> {
    view: &'a View<'a>,
    until: Millis,
    with_text: bool,
    records: BTreeMap<String, BTreeMap<String, Value>>,
}

impl Visitor for Layers<'_> {
    fn visit<L: engine::State>(&mut self) -> Result<()> {
        let mut history = history_of::<L>(self.view)?;
        history.truncate(count_until::<L>(&history, self.until));
        for (kind, id, body) in replayed::<L>(history).records() {
            self.records
                .entry(kind.to_owned())
                .or_default()
                .insert(id.clone(), redacted(body, self.with_text));
        }
        Ok(())
    }
}

pub(super) fn diff(from: State, to: State) -> Diff {
    let gaps = std::cmp::max_by_key(&from.gaps, &to.gaps, |gaps| gaps.len()).clone();
    let [mut before, mut after] = [&from, &to].map(things);
    let names: BTreeSet<_> = before.keys().chain(after.keys()).cloned().collect();
    let changes = names.into_iter().map(|name| Difference {
        before: before.remove(&name).unwrap_or_default(),
        after: after.remove(&name).unwrap_or_default(),
        what: name.0.to_owned(),
        id: name.1,
    });
    Diff {
        from: from.profile_revision,
        to: to.profile_revision,
        changes: changes.filter(|change| change.before != change.after).collect(),
        gaps,
    }
}

/// By what each is, and its id.
fn things(state: &State) -> BTreeMap<(&str, String), Value> {
    let rules = state.preferences.iter().map(|it| (("rule", it.id.clone()), json!(it)));
    let exemplars = state.exemplars.iter().map(|it| (("exemplar", it.id.clone()), json!(it)));
    let single = [("self", json!(state.self_description)), ("settings", json!(state.settings))];
    let layers = state.layers.iter().flat_map(|(what, things)| {
        things.iter().map(|(id, it)| ((what.as_str(), id.clone()), it.clone()))
    });
    rules
        .chain(exemplars)
        .chain(single.map(|(what, it)| ((what, String::new()), it)))
        .chain(layers)
        .collect()
}

/// A clock may have been set back, so this is the run of events before the first later one.
fn count_until<L: engine::State>(history: &History<L>, until: Millis) -> usize {
    history.iter().take_while(|entry| entry.record.time <= until).count()
}

pub(super) fn replayed<L: engine::State>(history: History<L>) -> L {
    let mut state = L::default();
    for entry in history {
        entry.event.into_iter().for_each(|event| state.apply(Stamp::of(&entry.record), event));
    }
    state
}
