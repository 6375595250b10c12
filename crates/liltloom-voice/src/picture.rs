//! The figures that a portrait is drawn from.

use liltloom_text::script::Writing;

use crate::count::counter::{Meaning, Place};
use crate::count::form::Form;
use crate::count::shape::{Shape, Span};
use crate::habit::length::Lengths;
use crate::reading::Reading;
use crate::{Counter, Evidence, Locale, Voice};

/// How long this person's sentences, say, are.
pub struct Spread {
    pub median: Evidence,
    pub bands: Vec<Band>,
}

/// The lengths from `from` up to the next band's.
pub struct Band {
    pub from: u16,
    pub share: f64,
    pub usual: f64,
}

/// Some of `Span::EDGES`, each about half as long again as the last.
const BANDS: [u16; 12] = [1, 3, 5, 8, 12, 18, 27, 40, 65, 110, 220, 350];
const MARKS: [Shape; 12] = [
    Shape::Commas,
    Shape::Periods,
    Shape::Questions,
    Shape::Exclamations,
    Shape::Ellipses,
    Shape::Tildes,
    Shape::Dashes,
    Shape::Semicolons,
    Shape::Colons,
    Shape::Parentheses,
    Shape::Quotes,
    Shape::Emoji,
];
const GLYPHS: [[&str; 12]; 2] = [
    ["，", "。", "？", "！", "……", "～", "——", "；", "：", "（）", "“”", "☺"],
    [",", ".", "?", "!", "…", "~", "—", ";", ":", "( )", "“ ”", "☺"],
];
const TRAITS: usize = 8;
const WORDS: usize = 24;
const SHIFTS_EACH_WAY: usize = 3;
/// In standard errors. Hundreds of counters are looked at, so a few pass any lower bar by chance.
const PLAIN_SHIFT: f64 = 4.0;

impl Voice<'_> {
    pub fn traits(&self, locale: Locale) -> Vec<Evidence> {
        let rows = self.distinctive().into_iter().filter_map(|counter| self.row(counter, locale));
        rows.filter(|row| differ_by(1.3, row.rate, row.usual)).take(TRAITS).collect()
    }

    /// Of clauses, sentences, and messages or paragraphs.
    pub fn rhythm(&self, locale: Locale) -> Vec<Spread> {
        let spread = |span| {
            let (own, usual) = (Lengths::own(self, span), Lengths::usual(self, span));
            let band = |at: usize| {
                let share = |lengths: &Lengths| {
                    let longer = BANDS.get(at + 1).map_or(0.0, |&next| lengths.share_from(next));
                    lengths.share_from(BANDS[at]) - longer
                };
                Band { from: BANDS[at], share: share(&own), usual: share(&usual) }
            };
            Spread {
                median: self.length_row(span, locale),
                bands: (0..BANDS.len()).map(band).collect(),
            }
        };
        [Span::Clause, Span::Sentence, self.span(Span::Message)].map(spread).into()
    }

    /// Each mark as this person most often writes it.
    pub fn punctuation(&self, locale: Locale) -> Vec<(&'static str, Evidence)> {
        let marks = MARKS.into_iter().zip(GLYPHS[usize::from(self.writing == Writing::En)]);
        let drawn = |(shape, plain): (Shape, &'static str)| {
            let seen = |form: &&Form| self.counts.get(Counter::form(**form)).seen;
            let is_single = !matches!(shape, Shape::Parentheses | Shape::Quotes | Shape::Emoji);
            let forms = Form::ALL.iter().filter(|form| is_single && form.family() == shape);
            let own = forms.filter(|form| seen(form) > 0).max_by_key(seen);
            Some((own.map_or(plain, |form| form.glyph().trim()), self.row(shape.into(), locale)?))
        };
        marks.filter_map(drawn).collect()
    }

    /// The words that are both common in this writing and commoner than usual.
    pub fn favourites(&self, locale: Locale) -> Vec<(&'static str, Evidence)> {
        let fondness = |it: &Reading| (it.messages as f64).sqrt() * it.bound(-1.0).ln();
        let words = self.counts.entries().iter().filter(|count| count.messages >= 2);
        let words =
            words.filter_map(|count| Some((word(count.counter)?, self.reading(count.counter))));
        let mut words: Vec<_> = words.filter(|(_, reading)| fondness(reading) > 0.0).collect();
        words.sort_by(|a, b| fondness(&b.1).total_cmp(&fondness(&a.1)));
        let row = |(word, reading): (_, Reading)| Some((word, self.row(reading.counter, locale)?));
        words.into_iter().filter_map(row).take(WORDS).collect()
    }

    /// What plainly differs from earlier writing, whose rate stands in place of the usual one.
    pub fn shifts(&self, earlier: &Voice<'_>, locale: Locale) -> Vec<Evidence> {
        let mut both = self.counts.clone();
        both.merge(earlier.counts);
        let words =
            both.entries().iter().map(|count| count.counter).filter(|&it| word(it).is_some());
        let shift = |counter: Counter| {
            let (now, then) = (self.reading(counter), earlier.reading(counter));
            let errors =
                apart([now, then].map(|it| (it.seen, it.chances)), now.clumping.max(then.clumping));
            Some((errors, self.row(counter, locale)?, earlier.row(counter, locale)?.rate))
        };
        let lengths = [self, earlier].map(|voice| Lengths::own(voice, Span::Sentence));
        let middle = lengths[1].median();
        let long = lengths.map(|it| (it.share_from(middle as u16 + 1) * it.total(), it.total()));
        let length = (apart(long, 2.0), self.length_row(Span::Sentence, locale), middle);
        let forms = MARKS.map(Counter::from).into_iter().filter_map(shift).chain([length]);

        // Words come last, since they also shift with the subject.
        let mut shifts = Vec::new();
        for mut group in [forms.collect::<Vec<_>>(), words.filter_map(shift).collect()] {
            group.sort_by(|a, b| b.0.total_cmp(&a.0));
            shifts.extend(group.into_iter().filter(|(errors, now, then)| {
                *errors >= PLAIN_SHIFT && differ_by(1.5, now.rate, *then)
            }));
        }
        let rows = shifts.into_iter().map(|(_, now, usual)| Evidence { usual, ..now });
        let (risen, fallen): (Vec<_>, Vec<_>) = rows.partition(|row| row.rate > row.usual);
        [risen, fallen]
            .into_iter()
            .flat_map(|rows| rows.into_iter().take(SHIFTS_EACH_WAY))
            .collect()
    }
}

fn differ_by(factor: f64, a: f64, b: f64) -> bool {
    a.max(b) >= factor * a.min(b)
}

fn word(counter: Counter) -> Option<&'static str> {
    match counter.meaning()? {
        Meaning::Word { word, place: Place::Anywhere, .. } => Some(word),
        _ => None,
    }
}

/// By how many standard errors two rates differ, each as sightings and chances. The square root of
/// a count has a steady variance, even near zero.
fn apart([(a, of_a), (b, of_b)]: [(f64, f64); 2], clumping: f64) -> f64 {
    if of_a <= 0.0 || of_b <= 0.0 {
        return 0.0;
    }
    let root = |seen: f64, chances: f64| ((seen + 0.375 * clumping) / chances).sqrt();
    2.0 * (root(a, of_a) - root(b, of_b)).abs() / (clumping * (1.0 / of_a + 1.0 / of_b)).sqrt()
}
