//! What the counts show about one habit, before it is put into words.

mod choice;
mod mark;
mod words;

use liltloom_text::script::Writing;

pub(crate) use choice::side;

use super::catalogue::{Entry, Mark, Measure};
use super::length::Lengths;
use crate::count::shape::{Shape, Span};
use crate::reading::Reading;
use crate::{Claim, Counter, Voice};

/// No rule rests on fewer messages, nor on fewer documents once there are so many.
pub(crate) const FEWEST: u64 = 3;
/// Below this many messages, a rough portrait is better than none.
const EARLY: u64 = 50;
/// What is packed this much more tightly than chance would have it belongs to a few subjects.
const MOST_CONCENTRATION: f64 = 3.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lean {
    More,
    /// The middle of a choice, or a mark at about the usual rate.
    Half,
    Less,
    /// How a mark is written, or that it closes paragraphs.
    Detail,
    Length,
}

/// One thing that a statement will assert.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub(crate) reading: Reading,
    pub(crate) lean: Lean,
    pub(crate) rate: f64,
    /// Roughly the log of how many times more, or less, than usual it surely is.
    pub(crate) strength: f64,
}

impl Finding {
    fn new(reading: Reading, lean: Lean, strength: f64) -> Finding {
        Finding { reading, lean, rate: reading.rate(), strength }
    }

    pub(crate) fn claim(&self) -> Claim {
        // Only "never" is claimed as zero.
        let per_million = ((self.rate * 1e6).round() as u32).max(u32::from(!self.reading.never));
        Claim { counter: self.reading.counter, per_million }
    }
}

pub(crate) struct Draft {
    pub(crate) entry: &'static Entry,
    /// Never empty; the main one is first.
    pub(crate) findings: Vec<Finding>,
    pub(crate) strength: f64,
}

/// Tests one habit. What a standing rule already claims has a lower bar to clear.
pub(crate) fn draft(voice: &Voice, entry: &'static Entry, standing: &[Claim]) -> Option<Draft> {
    if voice.counts.messages() < FEWEST {
        return None;
    }
    let judge = Judge { voice, standing };
    let findings = match &entry.measure {
        Measure::Length(span) => judge.length(voice.span(*span)).into_iter().collect(),
        Measure::Mark(mark) => judge.mark(mark),
        Measure::Choice(choice) => {
            judge.choice(choice).map_or_else(Vec::new, |main| judge.with_examples(main))
        }
        Measure::Words(group) => judge.words(group),
    };
    let best = findings.iter().map(|finding| finding.strength).reduce(f64::max)?;
    let rest = findings.iter().map(|finding| finding.strength).sum::<f64>() - best;
    Some(Draft { entry, findings, strength: best + 0.4 * rest })
}

/// How a mark is typed, whether it comes often or not.
pub(crate) fn typed_form(
    voice: &Voice,
    entry: &'static Entry,
    mark: &Mark,
    standing: &[Claim],
) -> Option<Draft> {
    let form = Judge { voice, standing }.settled_form(mark)?;
    Some(Draft { entry, findings: vec![form], strength: form.strength })
}

struct Judge<'a> {
    voice: &'a Voice<'a>,
    standing: &'a [Claim],
}

impl Judge<'_> {
    fn stands(&self, counter: Counter) -> bool {
        self.standing.iter().any(|claim| claim.counter == counter)
    }

    /// The first for a new claim, the second for a standing one.
    fn bar<T>(&self, counter: Counter, new: T, standing: T) -> T {
        if self.stands(counter) { standing } else { new }
    }

    /// Whether several documents show it, so that it is the writer's and not a subject's.
    fn is_spread(&self, reading: &Reading) -> bool {
        let most = MOST_CONCENTRATION * self.bar(reading.counter, 1.0, 1.3);
        reading.documents >= FEWEST.min(self.voice.counts.documents())
            && reading.concentration <= most
    }

    /// The strength of a departure from the usual rate.
    fn weigh(&self, reading: &Reading, log_ratio: f64) -> f64 {
        // What is met often shapes a text more, and is measured better.
        let sightings = reading.seen.max(reading.expected()) / reading.clumping;
        let weight = sightings / (sightings + 14.0);
        log_ratio.max(0.01) * weight * 1.6 / reading.spread.powf(0.15)
    }

    fn more(&self, reading: Reading) -> Option<Finding> {
        let counter = reading.counter;
        // Early rules are weak and soon retested. Later, a conversation keeps to its words even
        // more than an essay does. English essays differ so little that a bar as high as the
        // Chinese one would leave most of them without a portrait.
        let errors = match self.voice.counts.messages() {
            ..EARLY => 1.0,
            _ if self.voice.is_chat() => 2.0,
            _ if self.voice.writing == Writing::Zh => 1.7,
            _ => 0.9,
        };
        // Something that is met all the time stands out at a smaller ratio.
        let least = if reading.seen >= 40.0 { 0.2 } else { 0.5 };
        let passes = reading.messages >= FEWEST
            && self.is_spread(&reading)
            && reading.ratio() >= 1.0 + least * self.bar(counter, 1.0, 0.5)
            && reading.bound(-self.bar(counter, errors, 0.0)) >= self.bar(counter, 1.12, 1.1);
        passes.then(|| {
            Finding::new(reading, Lean::More, self.weigh(&reading, reading.bound(-0.67).ln()))
        })
    }

    fn less(&self, reading: Reading) -> Option<Finding> {
        let counter = reading.counter;
        let expected = reading.expected() / reading.clumping;
        let most = if expected >= 30.0 {
            0.8
        } else if expected >= 10.0 {
            0.45
        } else {
            0.2
        };
        let passes = reading.occasions >= 8
            && expected >= self.bar(counter, 4.0, 2.5)
            && reading.ratio() <= most + self.bar(counter, 0.0, 0.15)
            && reading.bound(1.0) <= self.bar(counter, 0.9, 0.95);
        let strength = || 0.6 * self.weigh(&reading, -reading.bound(1.0).max(0.1).ln());
        passes.then(|| Finding::new(reading, Lean::Less, strength()))
    }

    fn length(&self, span: Span) -> Option<Finding> {
        let (voice, counter) = (self.voice, Counter::shape(span.base()));
        let reading = voice.reading(counter);
        // Where most messages are one sentence, the sentence's length has been said already.
        let whole = match span {
            Span::Sentence => voice.counts.seen(voice.span(Span::Message).base()),
            Span::Clause => voice.counts.seen(Shape::Sentences),
            _ => 0.0,
        };
        if reading.messages < FEWEST || reading.seen < whole * self.bar(counter, 1.35, 1.2) {
            return None;
        }
        let median = Lengths::own(voice, span).median();
        let departure = (median / Lengths::usual(voice, span).median()).ln().abs();
        let floor = match span {
            Span::Sentence => 1.8,
            Span::Clause => 1.2,
            _ => 4.0,
        };
        Some(Finding {
            reading,
            lean: Lean::Length,
            rate: 1.0 / median,
            strength: floor + 2.0 * departure,
        })
    }

    fn best(&self, mut found: Vec<Finding>, most: usize) -> Vec<Finding> {
        let rank = |f: &Finding| f.strength * self.bar(f.reading.counter, 1.0, 1.5);
        found.retain(|f| f.strength >= self.bar(f.reading.counter, 0.12, 0.0));
        found.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        found.truncate(most);
        found
    }
}
