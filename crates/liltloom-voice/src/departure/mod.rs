//! Where a draft departs from a person's rules, or overdoes them.

mod advice;
mod chance;
mod fix;
mod message;
mod named;
mod traced;

use std::ops::Range;

pub use fix::Fix;
pub use named::{fixes, occurrences, omissions};
use traced::Traced;

use crate::count::counter::Meaning;
use crate::count::shape::{Shape, Span};
use crate::count::trail::Sighting;
use crate::habit::catalogue::{self, Group, Kind, Mark, Measure};
use crate::habit::draft::{Lean, side};
use crate::habit::length::Lengths;
use crate::{Claim, Counter, Locale, Standing, Voice};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Departure {
    /// Of the rule.
    pub key: String,
    /// In bytes. A habit that the whole draft lacks is reported at its first sentence.
    pub span: Range<usize>,
    /// What is wrong and how to mend it. The places of one fault share a message.
    pub message: String,
    /// The first place of a fault holds the safe fixes for all of them.
    pub fixes: Vec<Fix>,
}

/// The places shown for one fault; its message says how many there are.
const MOST_PLACES: usize = 5;
/// The person's own writing would show a fault about this seldom.
const UNLIKELY: f64 = 0.004;

enum Fault {
    /// Something that the person seldom or never does.
    Unwonted {
        counter: Counter,
        never: bool,
        instead: Option<Counter>,
    },
    Overdone {
        counter: Counter,
        usual: usize,
    },
    Missing {
        counter: Counter,
        usual: usize,
    },
    /// A mark typed in another way than the person's.
    Mistyped {
        instead: Counter,
    },
    /// The other side of a choice, which the person takes or doesn't.
    OtherWay {
        counter: Counter,
        takes: bool,
    },
    TooLong {
        span: Span,
        size: usize,
        typical: usize,
    },
    /// The draft's median is far from the person's.
    OffPace {
        span: Span,
        median: usize,
        typical: usize,
    },
}

impl Fault {
    fn fixes(&self, draft: &str, place: &Range<usize>) -> Vec<Fix> {
        match *self {
            Self::OtherWay { counter, takes } => {
                Vec::from_iter(fix::choice(draft, place, counter, takes))
            }
            Self::Mistyped { instead } => match instead.meaning() {
                Some(Meaning::Form(form)) => fix::form(draft, place, form),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }
}

type Found = (Fault, Vec<Range<usize>>);

impl Voice<'_> {
    /// In the order of the draft. U+FFFC stands for something that is not to be judged.
    pub fn departures(&self, draft: &str, rules: &[Standing], locale: Locale) -> Vec<Departure> {
        let text = Traced::new(self.writing, draft, &self.cut(draft));
        let mut departures = Vec::new();
        for rule in rules {
            let Some(entry) = catalogue::find(self.writing, rule.key) else { continue };
            let Some(main) = rule.claims.first() else { continue };
            let found = match &entry.measure {
                Measure::Length(span) => self.length_faults(self.span(*span), &text),
                Measure::Mark(mark) => self.mark_faults(mark, rule.claims, &text),
                Measure::Choice(_) => self.choice_fault(main, &text).into_iter().collect(),
                Measure::Words(group) => self.word_faults(group, rule.claims, &text),
            };
            for (fault, spans) in found {
                let message = message::of(&fault, spans.len(), self.writing, locale);
                // The first uses of an overdone habit are the ones to keep.
                let kept = if let Fault::Overdone { usual, .. } = fault { usual } else { 0 };
                let mut fixes = Vec::from_iter(spans.iter().flat_map(|it| fault.fixes(draft, it)));
                if matches!(fault, Fault::OtherWay { counter, takes: false } if counter == Shape::NarrowStops.into())
                {
                    fixes.extend(fix::stops_after_closers(draft));
                }
                for span in spans.into_iter().skip(kept).take(MOST_PLACES) {
                    let (key, fixes) = (entry.key.to_owned(), std::mem::take(&mut fixes));
                    departures.push(Departure { key, span, message: message.clone(), fixes });
                }
            }
        }
        departures.sort_by_key(|departure| (departure.span.start, departure.span.end));
        departures
    }

    fn length_faults(&self, span: Span, text: &Traced) -> Vec<Found> {
        let own = Lengths::own(self, span);
        if self.counts.seen(span.base()) < 8.0 {
            return Vec::new();
        }
        let buckets = 0..Span::EDGES.len();
        let mut all: Vec<&Sighting> =
            buckets.flat_map(|bucket| text.of(Counter::length(span, bucket))).collect();
        all.sort_by_key(|seen| std::cmp::Reverse(seen.size));
        let typical = own.median().round() as usize;
        let limit = (1.4 * own.quantile(0.99)).max(3.0 * own.median());
        let too_long = |seen: &&Sighting| {
            (Fault::TooLong { span, size: seen.size, typical }, vec![seen.span.clone()])
        };
        let outliers = all.iter().take(MOST_PLACES).filter(|seen| seen.size as f64 > limit);
        let mut found: Vec<Found> = outliers.map(too_long).collect();
        if found.is_empty() && all.len() >= 6 {
            let median = all[all.len() / 2].size;
            let factor = (0.45 + 1.2 / (all.len() as f64).sqrt()).exp();
            let ratio = median as f64 / own.median();
            if !(1.0 / factor..factor).contains(&ratio) {
                let worst = if ratio > 1.0 { all[0] } else { all[all.len() - 1] };
                found.push((Fault::OffPace { span, median, typical }, vec![worst.span.clone()]));
            }
        }
        found
    }

    fn mark_faults(&self, mark: &Mark, claims: &[Claim], text: &Traced) -> Vec<Found> {
        let counter = Counter::from(mark.shape);
        let of_rate = claims.iter().find(|claim| claim.counter == counter);
        let mut found =
            Vec::from_iter(of_rate.and_then(|claim| self.rate_fault(claim, None, text)));
        let is_form = |claim: &&Claim| matches!(claim.counter.meaning(), Some(Meaning::Form(_)));
        // Faces and repeated marks differ in meaning, not merely in how they are typed.
        if let Some(form) = claims.iter().find(is_form).filter(|_| !mark.subject.is_empty()) {
            let foreign = |other: &Counter| self.reading(*other).rate() < 0.03;
            let mut spans: Vec<_> = mark
                .forms()
                .into_iter()
                .filter(foreign)
                .flat_map(|other| text.spans(other))
                .collect();
            spans.sort_by_key(|span| span.start);
            if !spans.is_empty() && self.counts.get(counter).messages >= 8 {
                found.push((Fault::Mistyped { instead: form.counter }, spans));
            }
        }
        found
    }

    fn word_faults(&self, group: &Group, claims: &[Claim], text: &Traced) -> Vec<Found> {
        let favoured = |claim: &&Claim| claim.rate() > self.reading(claim.counter).usual;
        let favourite = claims.iter().find(favoured).filter(|_| group.kind == Kind::Choice);
        let fault = |claim| self.rate_fault(claim, favourite.map(|claim| claim.counter), text);
        claims.iter().filter_map(fault).collect()
    }

    fn rate_fault(&self, claim: &Claim, instead: Option<Counter>, text: &Traced) -> Option<Found> {
        let (counter, reading) = (claim.counter, self.reading(claim.counter));
        let spans = text.spans(counter);
        let rate = (reading.seen + 0.3) / reading.chances.max(1.0);
        let expected = text.total(counter.base()) * rate;
        let odds = chance::Sightings::new(expected, &reading);
        let usual = (expected.round() as usize).max(1);
        if spans.is_empty() {
            let missing = claim.rate() > reading.usual && odds.of_none() < UNLIKELY;
            let first = text.of(Shape::Sentences.into()).first().filter(|_| missing)?;
            return Some((Fault::Missing { counter, usual }, vec![first.span.clone()]));
        }
        let surplus = odds.of_at_least(spans.len());
        if claim.per_million == 0 || claim.rate() <= 0.25 * reading.usual {
            // The rule says not to, so less of a surprise will do.
            let fault = Fault::Unwonted { counter, never: reading.never, instead };
            (reading.seen == 0.0 || surplus < 5.0 * UNLIKELY).then_some((fault, spans))
        } else {
            let overdone = surplus < UNLIKELY && spans.len() >= (2 * usual).max(3);
            overdone.then_some((Fault::Overdone { counter, usual }, spans))
        }
    }

    fn choice_fault(&self, claim: &Claim, text: &Traced) -> Option<Found> {
        let (counter, reading) = (claim.counter, self.reading(claim.counter));
        let takes = match side(claim.rate()) {
            Lean::More => true,
            Lean::Less => false,
            _ => return None,
        };
        let spans = text.side(counter, !takes);
        let lapses = if takes { 1.0 - reading.rate() } else { reading.rate() };
        let share = spans.len() as f64 / text.total(counter.base()).max(1.0);
        // Someone who lapses now and then is told only when most of a draft does.
        let departs = lapses < 0.02 && !spans.is_empty()
            || share > 0.5 + lapses && spans.len() as f64 >= 1.0 + 20.0 * lapses;
        departs.then_some((Fault::OtherWay { counter, takes }, spans))
    }
}
