//! Changes of marks, layout, spacing and length, from the voice model's counts of both versions.

use std::collections::HashMap;

use liltloom_text::script::Writing;
use liltloom_voice::Tally;

use crate::fold::length;

/// A topic and its counter.
const THINGS: &[(&str, &str)] = &[
    ("mark:exclamation", "mark.exclamation"),
    ("mark:semicolon", "mark.semicolon"),
    ("mark:dash", "mark.dash"),
    ("mark:ellipsis", "mark.ellipsis"),
    ("mark:tilde", "mark.tilde"),
    ("mark:parenthesis", "mark.parenthesis"),
    ("mark:quote", "mark.quote"),
    ("mark:emoji", "mark.emoji"),
    ("mark:emoticon", "mark.emoticon"),
    ("mark:bold", "mark.bold"),
    ("mark:italics", "mark.italics"),
    ("layout:lists", "layout.list-items"),
    ("layout:headings", "layout.headings"),
];

/// A topic, the counter of taking it, and that of the chances to.
const CHOICES: &[(&str, &str, &str)] = &[
    ("zh:spacing:latin", "spacing.latin.spaced", "spacing.latin"),
    ("zh:spacing:digit", "spacing.digit.spaced", "spacing.digit"),
    ("zh:mark:width", "width.narrow", "width.after-han"),
    ("zh:script:traditional", "script.traditional", "script.variants"),
    ("en:case:initial", "case.initials.lower", "case.initials"),
    ("en:spacing:double", "spacing.stop.double", "spacing.stop"),
    ("en:spelling:contractions", "spelling.contracted", "spelling.contractible"),
    ("en:spelling:british", "spelling.british", "spelling.regional"),
    ("en:mark:serial-comma", "series.comma", "series"),
];

struct Seen(HashMap<String, f32>);

impl Seen {
    fn in_text(text: &str, writing: Writing) -> Seen {
        let mut tally = Tally::new(writing);
        tally.add(text);
        let counts = tally.counts();
        let named =
            counts.entries().iter().filter_map(|it| Some((it.counter.name()?, it.seen as f32)));
        Seen(named.collect())
    }

    fn of(&self, counter: &str) -> f32 {
        self.0.get(counter).copied().unwrap_or(0.0)
    }

    /// NaN, which fails every comparison, where there was no chance.
    fn rate(&self, counter: &str, chances: &str) -> f32 {
        self.of(counter) / self.of(chances)
    }
}

/// Topics, each with whether the edit moved towards it.
pub(super) fn changes(before: &str, after: &str, writing: Writing) -> Vec<(&'static str, bool)> {
    let [old, new] = [before, after].map(|text| Seen::in_text(text, writing));
    let mut changes = Vec::new();
    let mut judge = |topic, gained: &dyn Fn(&Seen, &Seen) -> bool| {
        let sides = [(true, gained(&old, &new)), (false, gained(&new, &old))];
        changes.extend(sides.into_iter().find(|side| side.1).map(|side| (topic, side.0)));
    };
    for &(topic, counter) in THINGS {
        judge(topic, &|from, to| {
            from.of(counter) * 3.0 <= to.of(counter)
                && from.rate(counter, "units") * 2.0 < to.rate(counter, "units")
        });
    }
    for &(topic, taken, chances) in CHOICES {
        if topic.starts_with("zh:") == (writing == Writing::Zh) {
            judge(topic, &|from, to| to.rate(taken, chances) - from.rate(taken, chances) > 0.5);
        }
    }
    // A list's items and a heading pass for short sentences and paragraphs.
    let same = |counter| old.of(counter) == new.of(counter);
    if same("layout.list-items") && same("layout.headings") {
        judge("length:sentence", &|from, to| {
            let [short, long] = [from, to].map(|seen| seen.rate("units", "sentences"));
            to.of("sentences") <= from.of("sentences")
                && long >= short * 1.35
                && long >= short + 4.0
        });
        judge("length:paragraph", &|from, to| {
            from.of("paragraphs") >= to.of("paragraphs") * 1.5
                && to.rate("units", "paragraphs") >= from.rate("units", "paragraphs") * 1.5
        });
    }
    let stops = |seen: &Seen| seen.of("mark.period") + seen.of("mark.exclamation");
    if old.of("mark.period") > 0.0 && stops(&new) + new.of("mark.question") == 0.0 {
        changes.push(("mark:period", false));
    }
    // Sentences grow whenever facts are added; only joining them is a matter of style.
    changes.retain(|&change| change != ("length:sentence", true) || stops(&new) < stops(&old));
    changes
}

pub(super) fn is_cut_short(before: &str, after: &str) -> bool {
    let (old, new) = (length(before), length(after));
    new * 10 <= old * 7 && old - new >= 15
}
