//! The figures behind a rule or a portrait, labelled for people.

use liltloom_text::script::Writing;

use crate::count::counter::{Meaning, Place};
use crate::count::form::Stop;
use crate::count::shape::{Shape, Span};
use crate::habit::catalogue::{self, Entry, Measure};
use crate::habit::draft::{Draft, draft};
use crate::habit::length::Lengths;
use crate::{Claim, Counter, Voice};

/// The language of labels. Statements are always in the language of the writing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Locale {
    Zh,
    En,
}

impl Locale {
    pub(crate) fn pick<T>(self, [zh, en]: [T; 2]) -> T {
        if self == Locale::Zh { zh } else { en }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Evidence {
    pub what: String,
    /// Of both `rate` and `usual`.
    pub unit: String,
    pub rate: f64,
    pub usual: f64,
    /// The messages in which it was seen.
    pub messages: u64,
    /// It is in none of the person's writing of this kind, however old.
    pub never: bool,
}

const PORTRAIT_ROWS: usize = 12;

impl Voice<'_> {
    /// A row for each claim, or without claims, for the habit's main measures.
    pub fn evidence(&self, key: &str, claims: &[Claim], locale: Locale) -> Vec<Evidence> {
        let Some(entry) = catalogue::find(self.writing, key) else { return Vec::new() };
        let counters = match &entry.measure {
            Measure::Length(span) => return vec![self.length_row(self.span(*span), locale)],
            _ if !claims.is_empty() => claims.iter().map(|claim| claim.counter).collect(),
            Measure::Mark(mark) => vec![mark.shape.into()],
            Measure::Choice(choice) => vec![choice.counter],
            Measure::Words(group) => {
                let mut words = group.members.to_vec();
                let weight = |word| self.reading(word).seen * 1e3 + self.reading(word).usual;
                words.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
                words.truncate(4);
                words
            }
        };
        counters.into_iter().filter_map(|counter| self.row(counter, locale)).collect()
    }

    /// The lengths, then what most sets this person apart. Empty without any messages.
    pub fn portrait(&self, locale: Locale) -> Vec<Evidence> {
        if self.counts.messages() == 0 {
            return Vec::new();
        }
        let spans = [self.span(Span::Message), Span::Sentence, Span::Clause];
        let mut rows = Vec::from(spans.map(|span| self.length_row(span, locale)));
        let mut counters = self.distinctive();
        // While little stands out, the plain marks fill the table.
        for shape in
            [Shape::Commas, Shape::Periods, Shape::Questions, Shape::Exclamations, Shape::Emoji]
        {
            if !counters.contains(&shape.into()) {
                counters.push(shape.into());
            }
        }
        rows.extend(counters.into_iter().filter_map(|counter| self.row(counter, locale)));
        rows.truncate(PORTRAIT_ROWS);
        rows
    }

    /// The main counter of each habit, the most telling first.
    pub(crate) fn distinctive(&self) -> Vec<Counter> {
        let is_length = |entry: &&Entry| matches!(entry.measure, Measure::Length(_));
        let others = catalogue::entries(self.writing).filter(|entry| !is_length(entry));
        let mut drafts: Vec<Draft> = others.filter_map(|entry| draft(self, entry, &[])).collect();
        // Not doing what nobody does sets no one apart.
        drafts.retain(|draft| {
            let main = draft.findings[0].reading;
            main.seen + main.expected() >= 3.0
        });
        drafts.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        drafts.iter().map(|draft| draft.findings[0].reading.counter).collect()
    }

    pub(crate) fn length_row(&self, span: Span, locale: Locale) -> Evidence {
        let what = match span {
            Span::Message => ["消息长度", "message length"],
            Span::Paragraph => ["段落长度", "paragraph length"],
            Span::Sentence => ["句子长度", "sentence length"],
            _ => ["分句长度", "clause length"],
        };
        let unit = match self.writing {
            Writing::Zh => ["字（中位数）", "characters (median)"],
            Writing::En => ["词（中位数）", "words (median)"],
        };
        let messages = self.counts.get(span.base()).messages;
        Evidence {
            what: locale.pick(what).to_owned(),
            unit: locale.pick(unit).to_owned(),
            rate: if messages == 0 { 0.0 } else { Lengths::own(self, span).median() },
            usual: Lengths::usual(self, span).median(),
            messages,
            never: false,
        }
    }

    pub(crate) fn row(&self, counter: Counter, locale: Locale) -> Option<Evidence> {
        let reading = self.reading(counter);
        let (scale, unit) = match (counter.base(), self.writing) {
            (Shape::Units, Writing::Zh) => (1000.0, ["每千字", "per 1,000 characters"]),
            (Shape::Units, Writing::En) => (1000.0, ["每千词", "per 1,000 words"]),
            (Shape::Sentences, _) => (100.0, ["每百句", "per 100 sentences"]),
            _ => (100.0, ["%", "%"]),
        };
        Some(Evidence {
            what: label(counter, locale)?,
            unit: locale.pick(unit).to_owned(),
            rate: reading.rate() * scale,
            usual: reading.usual * scale,
            messages: reading.messages,
            never: reading.never,
        })
    }
}

pub(crate) fn label(counter: Counter, locale: Locale) -> Option<String> {
    let family = locale.pick(counter.base().labels());
    let written = |glyph: &str| {
        locale.pick([format!("{family}写作 {glyph}"), format!("{family} written {glyph}")])
    };
    Some(match counter.meaning()? {
        Meaning::Shape(shape) => locale.pick(shape.labels()).to_owned(),
        Meaning::Form(form) => written(form.glyph().trim()),
        Meaning::Emoji(emoji) => written(&emoji.to_string()),
        Meaning::Stop { stop, .. } if stop == Stop::Bare as usize => {
            locale.pick(["结尾不加标点", "no final punctuation"]).to_owned()
        }
        Meaning::Stop { .. } => locale.pick(["用它收尾", "as the ending"]).to_owned(),
        Meaning::Word { word, place, .. } => {
            let quoted = locale.pick([format!("「{word}」"), format!("“{word}”")]);
            let place = match place {
                Place::Anywhere => ["", ""],
                Place::EndsClause | Place::EndsSentence => ["句末", "closing "],
                _ => ["句首", "opening "],
            };
            format!("{}{quoted}", locale.pick(place))
        }
        Meaning::Length { .. } | Meaning::Sequence { .. } | Meaning::Pair { .. } => return None,
    })
}
