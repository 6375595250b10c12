//! Putting a draft into words. Figures are coarse, so that they stay true of other documents.

mod chinese;
mod english;

use liltloom_text::script::Writing;

pub use chinese::traditional;

use super::catalogue::{self, Group, Measure};
use super::draft::{Draft, Finding, Lean};
use super::length::Lengths;
use crate::count::counter::{Meaning, Place};
use crate::count::shape::{Shape, Span};
use crate::{Counter, Voice};

pub(super) fn statement(voice: &Voice, draft: &Draft) -> String {
    match voice.writing {
        Writing::Zh => chinese::statement(voice, draft),
        Writing::En => english::statement(voice, draft),
    }
}

/// What the habit with this key is about, whichever way a writer leans. Chinese, then English.
pub fn subject_of(key: &str) -> Option<[String; 2]> {
    let entry = [Writing::Zh, Writing::En].into_iter().find_map(|it| catalogue::find(it, key))?;
    let about = |text: &str| [format!("是否{text}"), format!("Whether to: {text}")];
    Some(match &entry.measure {
        Measure::Length(Span::Message) => {
            ["消息或段落的长短", "The length of a message or paragraph"].map(str::to_owned)
        }
        Measure::Length(Span::Sentence) => {
            ["句子的长短", "The length of a sentence"].map(str::to_owned)
        }
        Measure::Length(_) => ["停顿的间隔", "The length of a clause"].map(str::to_owned),
        Measure::Mark(mark) if mark.plainly().is_empty() => about(mark.subject),
        Measure::Mark(mark) => about(mark.plainly()),
        Measure::Choice(choice) => {
            let statement = [Lean::More, Lean::Less]
                .map(|it| choice.statement(it))
                .into_iter()
                .find(|it| !it.is_empty())?;
            about(
                &statement
                    .replace("{unit}", if key.starts_with("zh") { "段落" } else { "paragraph" }),
            )
        }
        Measure::Words(group) => {
            let words = Vec::from_iter(group.members.iter().take(4).map(|&it| word_of(it).0));
            [format!("用词：{}", words.join("、")), format!("Words: {}", words.join(", "))]
        }
    })
}

/// The step nearest to `value`, by ratio.
fn round(value: f64, steps: &[u32]) -> u32 {
    let distance = |step: &u32| (f64::from(*step) / value).ln().abs();
    steps.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1)
}

/// How often something happens, in the terms that are easiest to follow.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    /// Once in so many messages, or paragraphs.
    Messages(u32),
    Sentences(u32),
    Clauses(u32),
    Units(u32),
}

impl Pace {
    fn of(voice: &Voice, finding: &Finding) -> Pace {
        const FEW: &[u32] = &[1, 2, 3, 5, 10, 20, 50, 100, 200, 500];
        const MANY: &[u32] =
            &[5, 10, 15, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000, 20_000];
        let (reading, every) = (finding.reading, 1.0 / finding.rate);
        let all = voice.counts.messages() as f64;
        match reading.counter.base() {
            Shape::Paragraphs | Shape::Messages => Pace::Messages(round(every, FEW)),
            Shape::Clauses => Pace::Clauses(round(every, FEW)),
            _ if voice.is_chat() && reading.seen < 0.8 * all => {
                Pace::Messages(round(all / reading.messages as f64, FEW))
            }
            Shape::Sentences => Pace::Sentences(round(every, FEW)),
            _ => Pace::Units(round(every, MANY)),
        }
    }

    /// A model told of something this rare does it far too often, so it is called occasional.
    fn is_rare(self) -> bool {
        matches!(
            self,
            Pace::Messages(20..) | Pace::Sentences(50..) | Pace::Clauses(50..) | Pace::Units(500..)
        )
    }
}

/// A typical length, a length that is seldom passed, and how the first compares with the usual.
struct Size {
    typical: u32,
    long: u32,
    lean: Lean,
}

impl Size {
    fn of(voice: &Voice, span: Span) -> Size {
        const STEPS: &[u32] = &[
            2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 300, 500,
            800,
        ];
        const LIMITS: &[u32] = &[5, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500, 800, 1500];
        let own = Lengths::own(voice, span);
        // English sentences vary little, so a few words matter.
        let fine = voice.writing == Writing::En && span == Span::Sentence;
        let typical = round(
            own.median(),
            if fine { &[3, 4, 5, 6, 8, 10, 12, 14, 16, 18, 20, 25, 30, 40] } else { STEPS },
        );
        let long = own.quantile(0.88).max(f64::from(typical) + 1.0);
        let long = LIMITS.iter().copied().find(|&limit| f64::from(limit) >= long).unwrap_or(1500);
        // A chat message somewhat above the usual is still short by any other measure.
        let above = if voice.is_chat() { 2.0 } else { 1.15 };
        let lean = match own.median() / Lengths::usual(voice, span).median() {
            ratio if ratio < 0.87 => Lean::Less,
            ratio if ratio > above => Lean::More,
            _ => Lean::Half,
        };
        Size { typical, long, lean }
    }
}

fn leaning(draft: &Draft, lean: Lean) -> Vec<&Finding> {
    draft.findings.iter().filter(|finding| finding.lean == lean).collect()
}

fn lead(group: &Group, draft: &Draft) -> &'static str {
    let ([favours, avoids], main) = (group.leads, &draft.findings[0]);
    match main.lean {
        // Shunning "u" is not shunning the reader: that takes the group's first word.
        Lean::Less if favours != avoids && main.reading.counter != group.members[0] => "",
        Lean::Less => avoids,
        _ => favours,
    }
}

/// Which of a fifth, a third and a half a mixed share is nearest to.
fn fraction(share: f64) -> usize {
    usize::from(share > 0.27) + usize::from(share > 0.41)
}

fn word_of(counter: Counter) -> (&'static str, Place) {
    match counter.meaning() {
        Some(Meaning::Word { word, place, .. }) => (word, place),
        _ => ("", Place::Anywhere),
    }
}

/// The ways of writing a mark that the draft found.
fn glyphs(draft: &Draft) -> Vec<String> {
    let glyph = |finding: &Finding| match finding.reading.counter.meaning()? {
        Meaning::Form(form) => Some(form.glyph().to_owned()),
        Meaning::Emoji(emoji) => Some(emoji.to_string()),
        _ => None,
    };
    draft.findings.iter().filter_map(glyph).collect()
}

fn closes(draft: &Draft) -> bool {
    draft.findings.iter().any(|finding| finding.reading.counter.base() == Shape::Endings)
}
