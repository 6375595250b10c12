//! The forge in words, for a model.

use liltloom_sense::search::Query;
use liltloom_text::sentence::whole_graphemes;

use super::forge::{self, Resolved};
use crate::engine::Profile;
use crate::{CategoryRecord, Writing};

const MOST_EXAMPLES: usize = 5;

/// What has been adopted, a line each. A topic keeps to what touches it, and adds examples.
pub(crate) fn adopted(profile: &Profile, topic: Option<&Query>, writing: Writing) -> Vec<String> {
    let resolved = forge::resolved(profile, forge::adopted(profile));
    let mut records = forge::records(profile, &resolved);
    let Some(topic) = topic else { return lines(&records, writing) };
    let touches = |(case, _): &&Resolved<'_>| {
        topic.touches(&format!("{} {}", case.judgment.category, case.judgment.quote))
    };
    let related: Vec<&Resolved<'_>> = resolved.iter().rev().filter(touches).collect();
    records
        .retain(|record| related.iter().any(|(case, _)| case.judgment.category == record.category));
    let example = |(case, outcome): &&Resolved<'_>| {
        let [quote, actual] =
            [&case.judgment.quote, &outcome.actual].map(|it| whole_graphemes(it, 120));
        let verdict = outcome.verdict;
        writing.pick(phrase!(
            "参考先例（{verdict}）：「{quote}」，结果：{actual}",
            "Weigh this precedent ({verdict}): “{quote}” What happened: {actual}"
        ))
    };
    lines(&records, writing)
        .into_iter()
        .chain(related.iter().take(MOST_EXAMPLES).map(example))
        .collect()
}

pub(super) fn lines(records: &[CategoryRecord], writing: Writing) -> Vec<String> {
    let line = |record: &CategoryRecord| {
        let CategoryRecord { category, resolved, .. } = record;
        let [rate, low, high] = [record.hit_rate?, record.interval?[0], record.interval?[1]]
            .map(|it| (it * 100.0).round());
        let mut line = writing.pick(phrase!(
            "{category}：{resolved} 次判断命中 {rate}%（{low}–{high}%）。",
            "{category}: right {rate}% of the time over {resolved} judgments ({low}–{high}%). "
        ));
        line += writing.pick(match record.blind_spot {
            true => [
                "这是盲区，先举反例再附和。",
                "This is a blind spot: raise the counter-case before agreeing. ",
            ],
            false if low > 50.0 => ["可以倚重。", "Give it weight. "],
            false => ["照常核对。", "Check it as usual. "],
        });
        for reason in &record.reasons {
            let (text, times) = (whole_graphemes(&reason.text, 120), reason.times);
            line += &writing.pick(phrase!(
                "提防：{text}（{times} 次）。",
                "Watch for: {text} ({times} times). "
            ));
        }
        if let Some([earlier, later]) = record
            .basis_shift
            .as_ref()
            .map(|it| it.each_ref().map(|it| whole_graphemes(&it.text, 60)))
        {
            line += &writing.pick(phrase!(
                "依据已从「{earlier}」转向「{later}」。",
                "The basis has moved from “{earlier}” to “{later}”."
            ));
        }
        Some(line)
    };
    records.iter().filter_map(line).collect()
}
