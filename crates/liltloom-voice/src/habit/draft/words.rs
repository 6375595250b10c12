//! Favourite and avoided words within one group.

use std::cmp::Reverse;

use super::{EARLY, FEWEST, Finding, Judge, Lean};
use crate::count::shape::Shape;
use crate::habit::catalogue::{Group, Kind};
use crate::reading::Reading;

impl Judge<'_> {
    pub(super) fn words(&self, group: &Group) -> Vec<Finding> {
        // The words of one or two texts say more of their subjects than of their writer.
        if self.voice.counts.documents() < FEWEST {
            return Vec::new();
        }
        let readings: Vec<Reading> =
            group.members.iter().map(|&word| self.voice.reading(word)).collect();

        let favoured = readings.iter().filter_map(|&reading| self.more(reading));
        let mut findings =
            self.best(favoured.collect(), 4 + usize::from(group.kind == Kind::Flavour));
        if group.kind == Kind::Flavour && findings.len() < 2 {
            findings = self.pooled(&readings).unwrap_or(findings);
        }
        findings.sort_by(|a, b| b.reading.seen.total_cmp(&a.reading.seen));
        if group.kind != Kind::Flavour {
            let favourite =
                findings.first().filter(|_| group.kind == Kind::Choice).map(|f| f.reading);
            let shunned = |&reading: &Reading| {
                self.less(reading).or_else(|| self.passed_over(reading, favourite?))
            };
            findings.extend(self.best(readings.iter().filter_map(shunned).collect(), 2));
        }
        // One rare word that is only mildly favoured tells a model nothing.
        if let [only] = &findings[..]
            && only.lean == Lean::More
            && only.reading.seen * 400.0 < self.voice.counts.seen(Shape::Units)
            && only.strength < self.bar(only.reading.counter, 0.3, 0.1)
        {
            findings.clear();
        }
        findings
    }

    /// Words that are each too rare for a rule, but make one together: tbh, imo, fwiw.
    fn pooled(&self, readings: &[Reading]) -> Option<Vec<Finding>> {
        let fewest = if self.voice.counts.messages() < EARLY { 1 } else { FEWEST };
        let stands_out = |reading: &&Reading| {
            reading.documents >= self.bar(reading.counter, fewest, 1)
                && reading.ratio() >= self.bar(reading.counter, 5.0, 2.0)
        };
        let mut words: Vec<Reading> = readings.iter().filter(stands_out).copied().collect();
        words.sort_by_key(|word| Reverse((self.stands(word.counter), word.messages)));
        words.truncate(4);
        let messages = words.iter().fold(0, |sum: u64, word| sum.saturating_add(word.messages));
        let spread_out =
            words.len() > 1 && messages >= 5 && words.iter().any(|word| word.documents > 1);
        spread_out
            .then(|| words.into_iter().map(|word| Finding::new(word, Lean::More, 0.45)).collect())
    }

    /// A word that others would often have used where this person used their favourite.
    fn passed_over(&self, reading: Reading, favourite: Reading) -> Option<Finding> {
        let odds = (reading.expected() / favourite.expected().max(1e-9)).min(1.0);
        let missed = favourite.seen / favourite.clumping * odds;
        let passes = missed >= self.bar(reading.counter, 10.0, 4.0)
            && reading.expected() >= 1.5
            && reading.ratio() <= self.bar(reading.counter, 0.0, 0.4);
        passes.then(|| Finding::new(reading, Lean::Less, 0.3))
    }
}
