//! How much a draft sounds like a person: the odds that they wrote it, against an unknown author.

use crate::background::Usual;
use crate::count::counter::{After, Meaning, Place};
use crate::count::counts::Cursor;
use crate::count::shape::{Shape, Span};
use crate::{Counter, Counts, Voice};

/// Below this, a profile says too little to judge a draft by.
const FEWEST_MESSAGES: u64 = 8;
const FEWEST_UNITS: f64 = 120.0;
/// The log-odds up to which a lead counts about in full.
const SOFTNESS: f64 = 2.5;

impl Voice<'_> {
    /// From 0 to 1, with 0.5 at even odds. `None` if the profile is too thin or the draft has no
    /// words. Count the draft with [`Voice::count`].
    pub fn likeness(&self, draft: &Counts) -> Option<f32> {
        let enough = self.counts.messages() >= FEWEST_MESSAGES
            && self.counts.seen(Shape::Units) >= FEWEST_UNITS;
        if !enough || draft.seen(Shape::Units) == 0.0 {
            return None;
        }
        // Counters overlap, so a great lead is worth less than it adds up to. This also keeps a
        // long draft from rounding to 0 or 1.
        let log_odds = SOFTNESS * (self.lead(draft) / SOFTNESS).asinh();
        Some((1.0 / (1.0 + (-log_odds).exp())) as f32)
    }

    /// The weighted sum of each counter's log-odds.
    fn lead(&self, draft: &Counts) -> f64 {
        let (shapes, mut drafted) = (draft.shapes(), Cursor::new(draft));
        let odds = |term: &Term| {
            let (seen, chances) = (drafted.seen(term.counter), shapes[term.base]);
            let passed =
                term.passed.as_ref().map(|it| it.log_odds((chances - seen).max(0.0), chances));
            term.weight * (term.taken.log_odds(seen, chances) + passed.unwrap_or(0.0))
        };
        let terms = self.terms.get_or_init(|| self.work_out_terms());
        terms.iter().filter(|term| shapes[term.base] > 0.0).map(odds).sum()
    }

    fn work_out_terms(&self) -> Vec<Term> {
        let (shapes, mut own, mut terms) =
            (self.counts.shapes(), Cursor::new(self.counts), Vec::new());
        self.each_usual(|counter, usual| {
            let (base, weight) = (counter.base() as usize, weight(counter));
            let (seen, chances) = (own.seen(counter), shapes[base]);
            if weight > 0.0 && chances > 0.0 {
                // Doing it every time and nine times in ten differ only in the chances not taken.
                let passed = || Rates::new(usual.opposite(), (chances - seen).max(0.0), chances);
                let (taken, passed) =
                    (Rates::new(usual, seen, chances), is_choice(counter).then(passed));
                terms.push(Term { counter, base, weight, taken, passed });
            }
        });
        terms
    }
}

/// What one counter adds, as far as that is known before any draft.
pub(crate) struct Term {
    counter: Counter,
    base: usize,
    weight: f64,
    taken: Rates,
    passed: Option<Rates>,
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

    /// Of a draft's sightings under the person's rate, against any author's.
    fn log_odds(&self, seen: f64, chances: f64) -> f64 {
        let (drafted, expected) = (seen * self.discount, chances * self.usual);
        if drafted == 0.0 && expected * self.ratio.max(1.0) < 0.01 {
            // Most counters are this rare, and here the first-order term saves two logarithms.
            return expected * (1.0 - self.ratio);
        }
        let log_chance = |mean: f64, shape: f64| {
            let none = -shape * (mean / shape).ln_1p();
            if drafted == 0.0 {
                return none;
            }
            none + ln_gamma(shape + drafted) - ln_gamma(shape) - drafted * (shape / mean).ln_1p()
        };
        log_chance(expected * self.ratio, self.own_shape) - log_chance(expected, self.usual_shape)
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
