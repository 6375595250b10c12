//! What the counts show about one habit, before it is put into words.

use super::catalogue::{Choice, Entry, Group, Kind, Mark, Measure};
use super::length::Lengths;
use crate::count::counter::After;
use crate::count::form::{Form, MOODS};
use crate::count::shape::{Shape, Span};
use crate::reading::Reading;
use crate::{Claim, Counter, Voice};

/// No rule rests on fewer messages.
pub(crate) const FEWEST: u64 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lean {
    More,
    /// The middle of a choice.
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
        Claim { counter: self.reading.counter, per_million: (self.rate * 1e6).round() as u32 }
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
        Measure::Choice(choice) => judge.choice(choice).into_iter().collect(),
        Measure::Words(group) => judge.words(group),
    };
    let best = findings.iter().map(|finding| finding.strength).reduce(f64::max)?;
    let rest = findings.iter().map(|finding| finding.strength).sum::<f64>() - best;
    Some(Draft { entry, findings, strength: best + 0.4 * rest })
}

/// The ways in which a mark can be written.
pub(crate) fn forms_of(shape: Shape) -> Vec<Counter> {
    if shape == Shape::Emoji {
        return (0..MOODS.len()).map(Counter::emoji).collect();
    }
    Form::ALL
        .iter()
        .filter(|form| form.family() == shape)
        .map(|&form| Counter::form(form))
        .collect()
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

    /// The strength of a departure whose ratio is `bound`, if that is still a departure.
    fn weigh(&self, reading: &Reading, log_ratio: f64) -> f64 {
        // What is met often shapes a text more, and is measured better.
        let sightings = reading.seen.max(reading.expected()) / reading.clumping;
        let weight = (sightings / (sightings + 8.0)).powf(1.0);
        log_ratio.max(0.01).powf(1.0) * weight * 1.6 / reading.spread.powf(0.15)
    }

    fn more(&self, reading: Reading, fewest: u64) -> Option<Finding> {
        let counter = reading.counter;
        let passes = reading.messages >= self.bar(counter, fewest, FEWEST)
            && reading.ratio() >= self.bar(counter, 1.5, 1.25)
            && reading.bound(-self.bar(counter, 1.0, 0.0)) >= self.bar(counter, 1.2, 1.15);
        passes.then(|| {
            Finding::new(reading, Lean::More, self.weigh(&reading, reading.bound(-1.0).ln()))
        })
    }

    fn less(&self, reading: Reading) -> Option<Finding> {
        let counter = reading.counter;
        let expected = reading.expected() / reading.clumping;
        // Something that is met all the time stands out already at half its rate.
        let most = if expected >= 25.0 { 0.5 } else { 0.2 };
        let passes = reading.occasions >= 8
            && expected >= self.bar(counter, 4.0, 2.5)
            && reading.ratio() <= most + self.bar(counter, 0.0, 0.2)
            && reading.bound(1.0) <= self.bar(counter, 0.65, 0.9);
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

    fn choice(&self, choice: &Choice) -> Option<Finding> {
        let reading = self.voice.reading(choice.counter);
        let share = reading.rate();
        let claimed = self.standing.first().map(|claim| side(claim.per_million as f64 / 1e6));
        let slack = |lean| if claimed == Some(lean) { 0.1 } else { 0.0 };
        let (lean, statement) = match share {
            _ if claimed == Some(Lean::Half) && (0.22..0.8).contains(&share) => (Lean::Half, 1),
            _ if share >= HIGH - slack(Lean::More) => (Lean::More, 0),
            _ if share <= LOW + slack(Lean::Less) => (Lean::Less, 2),
            0.3.. => (Lean::Half, 1),
            _ => return None,
        };
        // Three messages that agree make a habit; a mixture takes many more to tell from chance.
        let unanimous = share <= 0.0 || share >= 1.0;
        let fewest = if unanimous || claimed == Some(lean) {
            FEWEST
        } else if lean == Lean::Half {
            15
        } else {
            5
        };
        if reading.occasions < fewest || choice.statements[statement].is_empty() {
            return None;
        }
        let sure = reading.occasions as f64 / (reading.occasions as f64 + 4.0);
        let departure = (share.min(1.0) - reading.usual).abs();
        Some(Finding::new(reading, lean, sure * (0.3 + 4.5 * departure)))
    }

    fn mark(&self, mark: &Mark) -> Vec<Finding> {
        let reading = self.voice.reading(mark.shape);
        let more = self.more(reading, FEWEST).filter(|_| !mark.often.is_empty());
        let less = || self.less(reading).or_else(|| self.resisted(mark, reading));
        let mut main = more.or_else(|| less().filter(|_| !mark.never.is_empty()));
        if let Some(main) = &mut main {
            // A reader sees marks before words.
            main.strength *= 1.3;
            if main.lean == Lean::Less {
                main.strength = main.strength.max(if mark.tempting { 0.7 } else { 0.0 });
                return vec![*main];
            }
        }
        let mut forms = if mark.written.is_empty() { Vec::new() } else { self.forms(mark.shape) };
        let Some(main) = main else {
            forms.truncate(1);
            forms.retain(|form| {
                let bar = self.bar(form.reading.counter, 0.7, 0.55);
                !mark.subject.is_empty() && form.rate >= bar && form.reading.usual < 0.8
            });
            return forms;
        };
        let closing = mark.closes.iter().find_map(|&stop| {
            let reading = self.voice.reading(Counter::stop(After::Paragraph, stop));
            let often = reading.rate() >= self.bar(reading.counter, 0.2, 0.12);
            (often && reading.messages >= FEWEST).then(|| Finding::new(reading, Lean::Detail, 0.3))
        });
        [main].into_iter().chain(forms).chain(closing).collect()
    }

    /// The absence of something that people seldom do, but models do.
    fn resisted(&self, mark: &Mark, reading: Reading) -> Option<Finding> {
        let all = self.voice.counts.messages();
        let absent = reading.messages.saturating_mul(self.bar(reading.counter, 200, 50)) <= all;
        (mark.tempting && all >= 20 && absent && reading.ratio() < 1.0)
            .then(|| Finding::new(reading, Lean::Less, 0.0))
    }

    /// The commonest ways in which this person writes a mark.
    fn forms(&self, shape: Shape) -> Vec<Finding> {
        let faces = matches!(shape, Shape::Emoji | Shape::Emoticons);
        let (share, most) = if faces { (0.12, 3) } else { (0.3, 2) };
        let finding = |counter| {
            let reading = self.voice.reading(counter);
            let common = reading.rate() >= share * self.bar(counter, 1.0, 0.6);
            let sure = reading.messages as f64 / (reading.messages as f64 + 4.0);
            let strength = sure * (0.3 + 3.0 * (reading.rate().min(1.0) - reading.usual).max(0.0));
            (common && reading.messages >= FEWEST - u64::from(faces))
                .then(|| Finding::new(reading, Lean::Detail, strength))
        };
        let mut found: Vec<Finding> = forms_of(shape).into_iter().filter_map(finding).collect();
        found.sort_by(|a, b| b.rate.total_cmp(&a.rate));
        found.truncate(most);
        found
    }

    fn words(&self, group: &Group) -> Vec<Finding> {
        let readings: Vec<Reading> =
            group.members.iter().map(|&word| self.voice.reading(word)).collect();
        let best = |mut found: Vec<Finding>, most: usize| {
            let rank = |f: &Finding| f.strength * self.bar(f.reading.counter, 1.0, 1.5);
            found.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
            found.truncate(most);
            found.retain(|f| f.strength >= self.bar(f.reading.counter, 0.25, 0.0));
            found
        };
        // Among a few messages, three with the same word are a habit; among many, chance.
        let fewest = if self.voice.counts.messages() < 60 { FEWEST } else { 4 };
        let favoured = readings.iter().filter_map(|&reading| self.more(reading, fewest));
        let mut findings = best(favoured.collect(), 3 + usize::from(group.kind == Kind::Flavour));
        findings.sort_by(|a, b| b.reading.seen.total_cmp(&a.reading.seen));
        if group.kind != Kind::Flavour {
            let favourite =
                findings.first().filter(|_| group.kind == Kind::Choice).map(|f| f.reading);
            let shunned = |&reading: &Reading| {
                self.less(reading).or_else(|| self.passed_over(reading, favourite?))
            };
            findings.extend(best(readings.iter().filter_map(shunned).collect(), 2));
        }
        findings
    }

    /// A word that others would often have used where this person used their favourite.
    fn passed_over(&self, reading: Reading, favourite: Reading) -> Option<Finding> {
        let odds = (reading.expected() / favourite.expected().max(1e-9)).min(1.0);
        let missed = favourite.seen / favourite.clumping * odds;
        let passes = missed >= self.bar(reading.counter, 6.0, 4.0)
            && reading.expected() >= 1.5
            && reading.ratio() <= self.bar(reading.counter, 0.0, 0.4);
        passes.then(|| Finding::new(reading, Lean::Less, 0.3))
    }
}

const HIGH: f64 = 0.72;
const LOW: f64 = 0.18;

/// The side of a choice that a share was stated for.
pub(crate) fn side(share: f64) -> Lean {
    match share {
        HIGH.. => Lean::More,
        ..=LOW => Lean::Less,
        _ => Lean::Half,
    }
}
