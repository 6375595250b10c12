//! How much a draft sounds like a person: the odds that they wrote it, against an unknown author.

use std::cell::RefCell;
use std::sync::OnceLock;

use liltloom_text::script::Writing;

use crate::background::Usual;
use crate::count::counter::{After, END, Meaning, Place};
use crate::count::counts::Cursor;
use crate::count::shape::{Shape, Span};
use crate::evidence::label;
use crate::{Counter, Locale, Tally, Voice};

/// Below this, a profile says too little to judge a draft by.
const FEWEST_MESSAGES: u64 = 8;
const FEWEST_UNITS: f64 = 120.0;
/// The log-odds up to which a lead counts about in full.
const SOFTNESS: f64 = 2.5;
/// See [`calibrated`].
const ALLOWANCE: f64 = 1.7;
const DAMPING: f64 = 0.35;
/// What a draft would score without any sighting is remembered for fewer chances than this.
const REMEMBERED_CHANCES: usize = 256;

thread_local! {
    /// A new tally would take longer to clear than a line takes to count.
    static TALLIES: RefCell<[Option<Tally>; 2]> = const { RefCell::new([None, None]) };
}

impl Voice<'_> {
    /// From 0 to 1, with 0.5 at even odds. `None` if the profile is too thin or the draft has no
    /// words.
    pub fn likeness(&self, draft: &str) -> Option<f32> {
        let terms = self.terms.get_or_init(|| self.work_out_terms()).as_ref()?;
        let (lead, units) = TALLIES.with_borrow_mut(|tallies| {
            let tally = &mut tallies[usize::from(self.writing == Writing::En)];
            let tally = tally.get_or_insert_with(|| Tally::new(self.writing));
            self.cut(draft).into_iter().for_each(|message| tally.add(message));
            let units = tally.seen(Shape::Units.into());
            let lead = (units > 0).then(|| (terms.lead(tally), units));
            tally.clear();
            lead
        })?;
        // Counters overlap, so a great lead is worth less than it adds up to.
        let log_odds = calibrated(SOFTNESS * (lead / SOFTNESS).asinh(), units, self.writing);
        Some((1.0 / (1.0 + (-log_odds).exp())) as f32)
    }

    /// The words and marks that tell most against a draft, because it has more of them than this
    /// person would. The most telling comes first.
    pub fn unlike(&self, draft: &str, locale: Locale) -> Vec<String> {
        let Some(terms) = self.terms.get_or_init(|| self.work_out_terms()) else {
            return Vec::new();
        };
        let mut tally = Tally::new(self.writing);
        self.cut(draft).into_iter().for_each(|message| tally.add(message));
        let is_plain = |counter: Counter| match counter.meaning() {
            Some(Meaning::Word { place, .. }) => place == Place::Anywhere,
            meaning => matches!(meaning, Some(Meaning::Form(_) | Meaning::Emoji(_))),
        };
        let cost = |(counter, seen): (Counter, u64)| {
            let (base, term) = terms.of(counter).filter(|_| is_plain(counter))?;
            let chances = tally.seen(base);
            let is_surplus = seen as f64 > 2.0 * chances as f64 * self.reading(counter).rate();
            let odds = term.unseen(chances as f64) + term.correction(seen, chances);
            (is_surplus && odds < 0.0).then_some((odds, counter))
        };
        let mut costs = Vec::from_iter(tally.sightings().filter_map(cost));
        costs.sort_by(|a, b| a.0.total_cmp(&b.0));
        costs.into_iter().filter_map(|(_, counter)| label(counter, locale)).collect()
    }

    fn work_out_terms(&self) -> Option<Terms> {
        if self.counts.messages() < FEWEST_MESSAGES || self.counts.seen(Shape::Units) < FEWEST_UNITS
        {
            return None;
        }
        let (shapes, mut own) = (self.counts.shapes(), Cursor::new(self.counts));
        let mut families = Vec::from_iter(Shape::ALL.iter().map(|_| Family::default()));
        let mut places = vec![(0, 0); END as usize];
        self.each_usual(|counter, usual| {
            let (base, weight) = (counter.base() as usize, weight(counter));
            let (seen, chances) = (own.seen(counter), shapes[base]);
            if weight > 0.0 && chances > 0.0 {
                // Doing it every time and nine times in ten differ only in the chances not taken.
                let passed = || Rates::new(usual.opposite(), (chances - seen).max(0.0), chances);
                let passed = is_choice(counter).then(|| Box::new(passed()));
                let (terms, taken) = (&mut families[base].terms, Rates::new(usual, seen, chances));
                terms.push(Term { weight, taken, passed, once: OnceLock::new() });
                places[counter.0 as usize] = (base as u16, terms.len() as u16);
            }
        });
        Some(Terms { families, places })
    }
}

/// A long text keeps to one subject, whose words tell against anyone's profile, the author's too.
/// So past the length of a passage the odds get an allowance, and are believed less.
fn calibrated(log_odds: f64, units: u64, writing: Writing) -> f64 {
    let passage = if writing == Writing::Zh { 200.0 } else { 400.0 };
    let excess = (units as f64 / passage).ln().max(0.0);
    (log_odds + ALLOWANCE * excess) / (1.0 + DAMPING * excess)
}

/// What each counter adds, as far as that is known before any draft.
///
/// A draft has sightings of a hundred among thousands. So its lead is what it would be with none,
/// which depends only on its numbers of chances, and then a correction for each that it has.
pub(crate) struct Terms {
    /// By the id of the shape that counts their chances.
    families: Vec<Family>,
    /// By counter: its family, and its place there counted from 1, or 0 if it has none.
    places: Vec<(u16, u16)>,
}

#[derive(Default)]
struct Family {
    terms: Vec<Term>,
    unseen: OnceLock<Box<[OnceLock<f64>]>>,
}

struct Term {
    weight: f64,
    taken: Rates,
    passed: Option<Box<Rates>>,
    /// `Rates::bunching` of a single sighting, which is the usual number.
    once: OnceLock<f64>,
}

impl Terms {
    /// The weighted sum of each counter's log-odds.
    fn lead(&self, draft: &Tally) -> f64 {
        let mut lead = 0.0;
        for (counter, seen) in draft.sightings() {
            lead += self.families.get(counter.0 as usize).map_or(0.0, |family| family.unseen(seen));
            if let Some((base, term)) = self.of(counter) {
                lead += term.correction(seen, draft.seen(base));
            }
        }
        lead
    }

    /// A counter's term, with the counter of its chances.
    fn of(&self, counter: Counter) -> Option<(Counter, &Term)> {
        let &(base, place) = self.places.get(counter.0 as usize)?;
        let term = &self.families[usize::from(base)].terms[usize::from(place.checked_sub(1)?)];
        Some((Counter(base.into()), term))
    }
}

impl Family {
    /// The lead of a draft that had so many chances, and took none.
    fn unseen(&self, chances: u64) -> f64 {
        if self.terms.is_empty() {
            return 0.0;
        }
        let sum = || self.terms.iter().map(|term| term.unseen(chances as f64)).sum();
        let known = self.unseen.get_or_init(|| vec![OnceLock::new(); REMEMBERED_CHANCES].into());
        known.get(chances as usize).map_or_else(sum, |known| *known.get_or_init(sum))
    }
}

impl Term {
    fn unseen(&self, chances: f64) -> f64 {
        let passed = self
            .passed
            .as_ref()
            .map_or(0.0, |rates| rates.unseen(chances) + rates.seen(chances, chances));
        self.weight * (self.taken.unseen(chances) + passed)
    }

    /// What so many sightings add to `unseen`.
    fn correction(&self, seen: u64, chances: u64) -> f64 {
        if chances == 0 {
            return 0.0;
        }
        let (is_once, seen, chances) = (seen == 1, seen as f64, chances as f64);
        let bunching = || self.taken.bunching(seen);
        let bunching = if is_once { *self.once.get_or_init(bunching) } else { bunching() };
        let passed = self.passed.as_ref().map_or(0.0, |rates| {
            rates.seen((chances - seen).max(0.0), chances) - rates.seen(chances, chances)
        });
        self.weight * (bunching + seen * self.taken.each(chances) + passed)
    }
}

/// The person's rate and any author's. Sightings under both are negative binomial: the rate is
/// uncertain, and it varies from one document to the next.
struct Rates {
    /// What one of a bunch of sightings counts for.
    discount: f64,
    usual: f64,
    /// Of the person's rate to the usual one.
    ratio: f64,
    own_shape: f64,
    usual_shape: f64,
}

impl Rates {
    fn new(usual: Usual, seen: f64, chances: f64) -> Rates {
        let [rate, spread, clumping] = [usual.rate, usual.spread, usual.clumping].map(f64::from);
        let (discount, prior) = (1.0 / clumping.sqrt().sqrt(), 0.45 / spread);
        let shape = |evidence: f64| 1.0 / (1.0 / evidence + 0.1 + 0.25 * (clumping - 1.0));
        let (usual, evidence) = (rate * discount, seen * discount + prior);
        let ratio = evidence / (chances * usual + prior);
        Rates { discount, usual, ratio, own_shape: shape(evidence), usual_shape: shape(prior) }
    }

    /// The log-odds of no sighting, under the person's rate against any author's.
    fn unseen(&self, chances: f64) -> f64 {
        let expected = chances * self.usual;
        if expected * self.ratio.max(1.0) < 0.01 {
            // Most counters are this rare, and here the first-order term saves two logarithms.
            return expected * (1.0 - self.ratio);
        }
        let none = |mean: f64, shape: f64| -shape * (mean / shape).ln_1p();
        none(expected * self.ratio, self.own_shape) - none(expected, self.usual_shape)
    }

    /// The part of what sightings add to those odds that does not depend on the chances.
    fn bunching(&self, seen: f64) -> f64 {
        let drafted = seen * self.discount;
        let rise = |shape: f64| ln_gamma(shape + drafted) - ln_gamma(shape);
        rise(self.own_shape) - rise(self.usual_shape)
    }

    /// The rest of what each sighting adds.
    fn each(&self, chances: f64) -> f64 {
        let (usual, own) = (chances * self.usual, chances * self.usual * self.ratio);
        self.discount * (self.ratio * (usual + self.usual_shape) / (own + self.own_shape)).ln()
    }

    /// What sightings add to the odds of none.
    fn seen(&self, seen: f64, chances: f64) -> f64 {
        self.bunching(seen) + seen * self.each(chances)
    }
}

/// Stirling's series, less its constant, after three steps up: good to five decimals.
fn ln_gamma(x: f64) -> f64 {
    let up = x + 3.0;
    (up - 0.5) * up.ln() - up + (1.0 - 1.0 / (30.0 * up * up)) / (12.0 * up)
        - (x * (x + 1.0) * (x + 2.0)).ln()
}

fn is_choice(counter: Counter) -> bool {
    use Shape::*;
    let Some(Meaning::Shape(shape)) = counter.meaning() else { return false };
    !matches!(shape.base(), Units | Messages | Paragraphs | Sentences | Clauses)
}

/// How far a family's log-odds are believed. One that repeats another's evidence gets less.
fn weight(counter: Counter) -> f64 {
    use Shape::*;
    match counter.meaning() {
        // These only count the chances of others.
        Some(Meaning::Shape(
            Messages | Characters | Units | Paragraphs | Sentences | Clauses | Endings | HanStops
            | CommaJoints | StopJoints | WideJoints | MarkJoints | Initials | PronounI | Variants,
        ))
        | None => 0.0,
        Some(Meaning::Shape(_)) if is_choice(counter) => 0.33,
        Some(Meaning::Shape(shape)) if shape.name().starts_with("mark.") => 0.23,
        Some(Meaning::Shape(_)) => 0.15,
        Some(Meaning::Form(_) | Meaning::Emoji(_)) => 0.27,
        Some(Meaning::Length { span, .. }) => match Span::ALL[span].0 {
            Span::Message | Span::Paragraph | Span::SentencesInParagraph => 0.1,
            _ => 0.21,
        },
        Some(Meaning::Stop { after, .. }) if after == After::Paragraph as usize => 0.22,
        Some(Meaning::Stop { .. }) => 0.17,
        Some(Meaning::Sequence { .. }) => 0.11,
        Some(Meaning::Word { place: Place::Anywhere, .. }) => 0.21,
        Some(Meaning::Word { place: Place::OpensClause | Place::EndsClause, .. }) => 0.12,
        Some(Meaning::Word { .. }) => 0.06,
        Some(Meaning::Pair { .. }) => 0.12,
    }
}
