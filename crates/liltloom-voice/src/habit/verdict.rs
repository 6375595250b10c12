//! Whether a rule, ours or the user's, still agrees with the counts.

use super::catalogue::{self, Entry, Measure};
use super::draft::{FEWEST, Finding, Lean, draft, side};
use super::length::Lengths;
use super::{Claim, Verdict};
use crate::{Counter, Mention, Voice};

impl Voice<'_> {
    /// How the claims of a stored rule fare against the counts as they are now.
    pub fn verdict(&self, key: &str, claims: &[Claim]) -> Verdict {
        let (Some(entry), Some(main)) = (catalogue::find(self.writing, key), claims.first()) else {
            return Verdict::Unknown;
        };
        let is_choice = matches!(entry.measure, Measure::Choice(_));
        let findings = draft(self, entry, claims).map(|draft| draft.findings).unwrap_or_default();
        let upholding =
            |claim: &Claim| findings.iter().find(|found| self.upholds(entry, found, claim));
        let Some(best) = claims.iter().filter_map(upholding).map(|f| f.strength).reduce(f64::max)
        else {
            // A mixed or a lopsided choice can pass into the other without being reversed.
            let shifted = is_choice
                && findings.first().is_some_and(|found| (found.rate - main.rate()).abs() < 0.35);
            return match (shifted, self.could_refute(main)) {
                (true, _) => Verdict::Drifted,
                (_, true) => Verdict::Contradicted,
                _ => Verdict::Unknown,
            };
        };
        // What was often done and now seldom is may still be more than others do.
        let has_waned = self.reading(main.counter).rate() < 0.25 * main.rate();
        if has_waned && matches!(entry.measure, Measure::Mark(_)) && self.could_refute(main) {
            return Verdict::Contradicted;
        }
        let all_hold =
            claims.iter().all(|claim| upholding(claim).is_some_and(|f| is_near(entry, f, claim)));
        let lacks_much = findings.iter().any(|found| {
            let claimed = claims.iter().any(|claim| claim.counter == found.reading.counter);
            !claimed && found.strength > (0.7 * best).clamp(0.7, 1.2)
        });
        if all_hold && !lacks_much { Verdict::Holds } else { Verdict::Drifted }
    }

    fn upholds(&self, entry: &Entry, found: &Finding, claim: &Claim) -> bool {
        found.reading.counter == claim.counter
            && match (&entry.measure, found.lean) {
                (_, Lean::Detail) => true,
                (Measure::Choice(_), lean) => lean == side(claim.rate()),
                (Measure::Mark(_), Lean::More | Lean::Half) => {
                    claim.rate() > 0.4 * found.reading.usual
                }
                (_, Lean::More) => claim.rate() > found.reading.usual,
                (_, Lean::Less) => claim.rate() < found.reading.usual,
                _ => true,
            }
    }

    fn could_refute(&self, claim: &Claim) -> bool {
        let reading = self.reading(claim.counter);
        let telling =
            (reading.chances * claim.rate().max(reading.usual)).max(reading.messages as f64);
        claim.counter.meaning().is_some() && reading.occasions >= 8 && telling >= FEWEST as f64
    }

    /// `Some(true)` if the person clearly does it, or for a length, writes long; `Some(false)` if
    /// they clearly don't. A habit of vocabulary has many words, so ask [`Voice::contradicts`].
    pub fn leaning(&self, key: &str) -> Option<bool> {
        match &catalogue::find(self.writing, key)?.measure {
            Measure::Length(span) => {
                let span = self.span(*span);
                let ratio = Lengths::own(self, span).median() / Lengths::usual(self, span).median();
                (self.counts.messages() >= 8 && !(0.8..1.25).contains(&ratio))
                    .then_some(ratio > 1.0)
            }
            Measure::Choice(choice) => {
                let reading = self.reading(choice.counter);
                let lean = side(reading.rate());
                (reading.occasions >= 8 && lean != Lean::Half).then_some(lean == Lean::More)
            }
            Measure::Mark(mark) => self.uses(mark.shape.into()),
            Measure::Words(group) => {
                group.members.iter().all(|&word| self.uses(word) == Some(false)).then_some(false)
            }
        }
    }

    /// Whether the person clearly does the opposite of what their own rule asks for.
    pub fn contradicts(&self, mention: &Mention) -> bool {
        let does = match mention.word {
            Some(word) => catalogue::find(self.writing, &mention.key).and_then(|_| self.uses(word)),
            None => self.leaning(&mention.key),
        };
        does.zip(mention.wanted).is_some_and(|(does, wanted)| does != wanted)
    }

    fn uses(&self, counter: Counter) -> Option<bool> {
        let (reading, all) = (self.reading(counter), self.counts.messages());
        let share = reading.messages as f64 / all.max(1) as f64;
        if reading.messages >= FEWEST && (share >= 0.1 || share >= 0.02 && reading.ratio() >= 1.0) {
            Some(true)
        } else {
            (all >= 20 && share < 0.01 && reading.ratio() < 0.5).then_some(false)
        }
    }
}

/// Whether the old wording is still fair.
fn is_near(entry: &Entry, found: &Finding, claim: &Claim) -> bool {
    if let Measure::Choice(_) = entry.measure {
        return found.lean != Lean::Half || (found.rate - claim.rate()).abs() <= 0.18;
    }
    let factor = (found.rate / claim.rate().max(1e-9)).max(claim.rate() / found.rate.max(1e-9));
    match found.lean {
        Lean::Length => factor <= 1.3,
        Lean::More | Lean::Half => factor <= 1.4,
        Lean::Less if found.reading.never != (claim.per_million == 0) => false,
        // Only from a quarter of the usual rate up does the wording give a figure.
        Lean::Less => factor <= 1.4 || found.rate.max(claim.rate()) <= 0.25 * found.reading.usual,
        Lean::Detail => true,
    }
}
