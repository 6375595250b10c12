//! One counter of one person, set against the background.

use crate::background::Usual;
use crate::{Counter, Counts};

#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub(crate) counter: Counter,
    pub(crate) seen: f64,
    /// Messages that hold a sighting.
    pub(crate) messages: u64,
    /// Documents that hold a sighting.
    pub(crate) documents: u64,
    /// How many times more documents would hold one, if sightings fell independently.
    pub(crate) concentration: f64,
    /// It is in none of the person's writing of this kind, however old.
    pub(crate) never: bool,
    /// Sightings of the counter's base.
    pub(crate) chances: f64,
    /// Messages that held a chance.
    pub(crate) occasions: u64,
    pub(crate) usual: f64,
    pub(crate) spread: f64,
    /// Sightings that are worth one independent one.
    pub(crate) clumping: f64,
}

impl Reading {
    pub(crate) fn new(counts: &Counts, counter: Counter, usual: Usual) -> Reading {
        let (own, base) = (counts.get(counter), counts.get(counter.base()));
        let seen = own.seen as f64;
        // Ten sightings in one message are weaker evidence than one in each of ten.
        let bunching = |holders: u64, all: u64| match all.max(holders) as f64 {
            all if own.seen > holders && holders > 0 => {
                -all * (-seen / all).exp_m1() / holders as f64
            }
            _ => 1.0,
        };
        let concentration = bunching(own.documents, base.documents);
        let bunching = bunching(own.messages, base.messages).max(concentration);
        Reading {
            counter,
            seen,
            messages: own.messages,
            documents: own.documents,
            concentration,
            never: own.seen == 0,
            chances: base.seen as f64,
            occasions: base.messages,
            usual: usual.rate.into(),
            spread: usual.spread.into(),
            clumping: f64::from(usual.clumping).max(bunching),
        }
    }

    pub(crate) fn rate(&self) -> f64 {
        if self.chances > 0.0 { self.seen / self.chances } else { 0.0 }
    }

    /// How many times the usual rate this person's is.
    pub(crate) fn ratio(&self) -> f64 {
        self.rate() / self.usual
    }

    /// Sightings that a usual author would have had.
    pub(crate) fn expected(&self) -> f64 {
        self.chances * self.usual
    }

    /// The ratio under a gamma prior as wide as authors differ, moved by `errors` standard errors.
    /// The square root of a gamma variable is close to normal, which gives the interval.
    pub(crate) fn bound(&self, errors: f64) -> f64 {
        // Authors have heavier tails than a gamma of their variance, so the prior is widened.
        let prior = 0.45 / self.spread;
        let seen = self.seen / self.clumping + prior;
        let expected = self.expected() / self.clumping + prior;
        (seen.sqrt() + errors / 2.0).max(1e-3).powi(2) / expected
    }
}
