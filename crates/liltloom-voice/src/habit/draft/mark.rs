//! Marks and layout: how often, how typed, and whether they close paragraphs.

use liltloom_text::Register;

use super::{FEWEST, Finding, Judge, Lean};
use crate::Counter;
use crate::count::counter::After;
use crate::count::shape::Shape;
use crate::habit::catalogue::Mark;
use crate::reading::Reading;

impl Judge<'_> {
    pub(super) fn mark(&self, mark: &Mark) -> Vec<Finding> {
        let reading = self.voice.reading(mark.shape);
        let more = self.more(reading).filter(|_| !mark.often.is_empty() && self.may_ask_for(mark));
        // Someone who asks somewhat fewer questions than others still asks more than a model.
        let marked = |less: &Finding| !mark.neglected || less.reading.ratio() < 0.5;
        let less = || self.less(reading).filter(marked).or_else(|| self.resisted(mark, reading));
        let mut main = more.or_else(|| less().filter(|_| !mark.never.is_empty()));
        if let Some(main) = &mut main {
            // A reader sees marks before words.
            main.strength *= 1.3;
            if main.lean == Lean::Less {
                main.strength = main.strength.max(if mark.tempting { 0.7 } else { 0.0 });
                return vec![*main];
            }
        }
        let forms = if mark.written.is_empty() { Vec::new() } else { self.forms(mark) };
        let Some(main) = main else {
            if let Some(steady) = self.steady(mark, reading) {
                return [steady].into_iter().chain(forms).collect();
            }
            return Vec::from_iter(self.settled_form(mark));
        };
        let closing = mark.closes.iter().find_map(|&stop| {
            let reading = self.voice.reading(Counter::stop(After::Paragraph, stop));
            let often = reading.rate() >= self.bar(reading.counter, 0.2, 0.12);
            (often && reading.messages >= FEWEST).then(|| Finding::new(reading, Lean::Detail, 0.3))
        });
        [main].into_iter().chain(forms).chain(closing).collect()
    }

    /// A technical text may be a manual or a commit message, so its layout is left to the task. In
    /// chat, asterisks blank out names, and are shown as typed.
    fn may_ask_for(&self, mark: &Mark) -> bool {
        let is_technical = self.voice.register == Register::Technical;
        match mark.shape {
            Shape::Bold => !is_technical && !self.voice.is_chat(),
            Shape::Headings | Shape::Lists => !is_technical,
            _ => true,
        }
    }

    /// The one way in which this person writes a mark, unless nearly everyone writes it so.
    pub(super) fn settled_form(&self, mark: &Mark) -> Option<Finding> {
        let form = *self.forms(mark).first().filter(|_| !mark.subject.is_empty())?;
        let is_settled = form.rate >= self.bar(form.reading.counter, 0.7, 0.55);
        (is_settled && form.reading.usual < 0.8 && self.is_spread(&form.reading)).then_some(form)
    }

    /// A mark that the person does use, though not surely more than others.
    fn steady(&self, mark: &Mark, reading: Reading) -> Option<Finding> {
        let fewest = (self.voice.counts.messages() / 11).clamp(FEWEST, 12);
        let passes = reading.messages >= self.bar(reading.counter, fewest, FEWEST)
            && reading.ratio() >= self.bar(reading.counter, 0.5, 0.4);
        (mark.neglected && passes && self.is_spread(&reading))
            .then(|| Finding::new(reading, Lean::Half, 0.4))
    }

    /// The absence of something that people seldom do, but models do.
    fn resisted(&self, mark: &Mark, reading: Reading) -> Option<Finding> {
        let all = self.voice.counts.messages();
        let absent = reading.messages.saturating_mul(self.bar(reading.counter, 200, 50)) <= all;
        (mark.tempting && all >= 20 && absent && reading.ratio() < 1.0)
            .then(|| Finding::new(reading, Lean::Less, 0.0))
    }

    /// The commonest ways in which this person writes a mark.
    fn forms(&self, mark: &Mark) -> Vec<Finding> {
        let faces = matches!(mark.shape, Shape::Emoji | Shape::Emoticons);
        let (share, most) = if faces { (0.12, 3) } else { (0.3, 2) };
        let finding = |counter| {
            let reading = self.voice.reading(counter);
            let common = reading.rate() >= share * self.bar(counter, 1.0, 0.6);
            let sure = reading.messages as f64 / (reading.messages as f64 + 4.0);
            let strength = sure * (0.3 + 3.0 * (reading.rate().min(1.0) - reading.usual).max(0.0));
            (common && reading.messages >= FEWEST - u64::from(faces))
                .then(|| Finding::new(reading, Lean::Detail, strength))
        };
        let mut found: Vec<Finding> = mark.forms().into_iter().filter_map(finding).collect();
        found.sort_by(|a, b| b.rate.total_cmp(&a.rate));
        found.truncate(most);
        found
    }
}
