//! Habits with two sides, such as a space between Han and Latin or none.

use liltloom_text::script::Writing;

use super::{EARLY, FEWEST, Finding, Judge, Lean};
use crate::Counter;
use crate::count::counter::Place;
use crate::count::lexicon::{Class, Lexicon};
use crate::count::shape::Shape;
use crate::habit::catalogue::Choice;

const HIGH: f64 = 0.68;
const LOW: f64 = 0.18;

/// The side of a choice that a share was stated for.
pub(crate) fn side(share: f64) -> Lean {
    match share {
        HIGH.. => Lean::More,
        ..=LOW => Lean::Less,
        _ => Lean::Half,
    }
}

impl Judge<'_> {
    pub(super) fn choice(&self, choice: &Choice) -> Option<Finding> {
        let reading = self.voice.reading(choice.counter);
        let share = reading.rate();
        let claimed = self.standing.first().map(|claim| side(claim.rate()));
        let slack = |lean| if claimed == Some(lean) { 0.1 } else { 0.0 };
        let lean = match share {
            _ if claimed == Some(Lean::Half) && (0.14..0.8).contains(&share) => Lean::Half,
            _ if share >= HIGH - slack(Lean::More) => Lean::More,
            _ if share <= LOW + slack(Lean::Less) => Lean::Less,
            _ if share >= 0.3 || reading.usual < 0.15 => Lean::Half,
            _ => return None,
        };
        // At first three messages that agree make a habit. A mixture takes many more to tell.
        let unanimous = share <= 0.0 || share >= 1.0;
        let fewest = match lean {
            _ if claimed == Some(lean) => FEWEST,
            Lean::Half => 15,
            _ if self.voice.counts.messages() >= EARLY => 8,
            _ if unanimous => FEWEST,
            _ => 5,
        };
        if reading.occasions < fewest || choice.statement(lean).is_empty() {
            return None;
        }
        let sure = reading.occasions as f64 / (reading.occasions as f64 + 4.0);
        let departure = (share.min(1.0) - reading.usual).abs();
        Some(Finding::new(reading, lean, sure * (0.2 + 4.5 * departure)))
    }

    /// A habit of contracting, or of not doing so, shows in the person's favourite forms.
    pub(super) fn with_examples(&self, main: Finding) -> Vec<Finding> {
        if main.reading.counter != Shape::Contracted.into() {
            return vec![main];
        }
        let fits = |&(_, class): &(usize, &Class)| match class {
            Class::Contracted => main.lean != Lean::Less,
            Class::Uncontracted => main.lean != Lean::More,
            _ => false,
        };
        let forms = Lexicon::of(Writing::En).classes.iter().enumerate().filter(fits);
        let readings = forms.map(|(index, _)| {
            self.voice.reading(Counter::word(Writing::En, index, Place::Anywhere))
        });
        let mut findings =
            self.best(readings.filter_map(|reading| self.more(reading)).collect(), 4);
        findings.iter_mut().for_each(|finding| finding.lean = Lean::Detail);
        findings.insert(0, main);
        findings
    }
}
