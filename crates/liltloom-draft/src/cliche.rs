//! Words, frames, openers and closers that models overuse. The list is `data/cliches.txt`.

use std::ops::Range;

use liltloom_voice::Locale;

use crate::fold::{is_stop, is_traditional, phrase_after};
use crate::phrases::Phrases;

static ENTRIES: &[Entry] = include!(concat!(env!("OUT_DIR"), "/cliches.rs"));
static PHRASES: Phrases = include!(concat!(env!("OUT_DIR"), "/cliche-phrases.rs"));

/// Every cue's id. Journals store names instead, so a name never changes.
pub const CUES: Range<u16> = 0..ENTRIES.len() as u16;

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cliche {
    pub id: u16,
    /// Fixed ASCII, such as `zh.funeng` or `en.delve`.
    pub name: &'static str,
    /// The bare word, in simplified script.
    pub cue: &'static str,
    pub span: Range<usize>,
    /// What is wrong, and a fix.
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A plainer word says the same.
    Swap,
    Filler,
    /// It stands in for a fact.
    Vague,
    Frame,
    Opener,
    Closer,
}

impl Kind {
    pub(crate) fn of(id: u16) -> Kind {
        ENTRIES[usize::from(id)].kind
    }
}

struct Entry {
    kind: Kind,
    /// Joined by tabs, since each pointer in a static table is relocated at start-up.
    fields: &'static str,
}

#[derive(Clone, Copy)]
enum Field {
    Name,
    Cue,
    Plain,
    TraditionalCue,
    TraditionalPlain,
    Sequels,
}

fn field(id: u16, field: Field) -> &'static str {
    ENTRIES[usize::from(id)].fields.split('\t').nth(field as usize).unwrap_or_default()
}

pub(crate) fn cue(id: u16, traditional: bool) -> &'static str {
    field(id, if traditional { Field::TraditionalCue } else { Field::Cue })
}

pub(crate) fn plain(id: u16) -> &'static str {
    field(id, Field::Plain)
}

pub fn cue_name(id: u16) -> Option<&'static str> {
    CUES.contains(&id).then(|| field(id, Field::Name))
}

/// An id for each sighting, in order. It finds what [`cliches`] finds, and allocates nothing.
pub fn cues_in(text: &str) -> impl Iterator<Item = u16> {
    sightings(text).map(|(_, id)| id)
}

/// The clichés of either language, ordered by their starts. One may lie inside a frame.
pub fn cliches(text: &str, locale: Locale) -> Vec<Cliche> {
    let traditional = is_traditional(text);
    let cliche = |(span, id): (Range<usize>, u16)| {
        let quoted = match field(id, Field::Sequels) {
            "" => &text[span.clone()],
            _ => cue(id, traditional),
        };
        let plain = field(id, if traditional { Field::TraditionalPlain } else { Field::Plain });
        let message = advice(Kind::of(id), quoted, plain, locale);
        Cliche { id, name: field(id, Field::Name), cue: cue(id, false), span, message }
    };
    sightings(text).map(cliche).collect()
}

pub(crate) fn sightings(text: &str) -> impl Iterator<Item = (Range<usize>, u16)> {
    PHRASES.find(text).filter_map(|(span, id)| {
        if Kind::of(id) == Kind::Opener && !opens_sentence(&text[..span.start]) {
            return None;
        }
        let end = match field(id, Field::Sequels) {
            "" => span.end,
            all => all.split('|').filter_map(|next| phrase_after(text, span.end, next)).min()?,
        };
        Some((span.start..end, id))
    })
}

/// Where a cliché in one piece ends, if it starts here.
pub(crate) fn cliche_end(text: &str, start: usize) -> Option<usize> {
    let (end, id) = PHRASES.at(text, start)?;
    field(id, Field::Sequels).is_empty().then_some(end)
}

fn opens_sentence(before: &str) -> bool {
    let last = before.chars().rev().find(|c| !matches!(c, ' ' | '*' | '#' | '>'));
    last.is_none_or(|c| is_stop(c) || matches!(c, ',' | '，' | ':' | '：' | '—'))
}

fn advice(kind: Kind, found: &str, plain: &str, locale: Locale) -> String {
    match (locale, kind) {
        (Locale::Zh, Kind::Swap) => format!("「{found}」是模型爱用的说法：换成「{plain}」。"),
        (Locale::Zh, Kind::Filler) => format!("「{found}」是套话：删掉，直接说后面的内容。"),
        (Locale::Zh, Kind::Vague) => format!("「{found}」很空：换成具体的事实、数字或例子。"),
        (Locale::Zh, Kind::Frame) => format!("「{found}」是模型爱用的句式：改成「{plain}」。"),
        (Locale::Zh, Kind::Opener) => format!("「{found}」是模型的开场白：删掉，从正事说起。"),
        (Locale::Zh, Kind::Closer) => format!("「{found}」是模型的结束语：删掉这句，说完就停。"),
        (Locale::En, Kind::Swap) => format!("Models overuse “{found}”: try “{plain}”."),
        (Locale::En, Kind::Filler) => format!("“{found}” is filler: cut it and make the point."),
        (Locale::En, Kind::Vague) => {
            format!("“{found}” says little: give a fact, a number or an example.")
        }
        (Locale::En, Kind::Frame) => format!("“{found}” is a stock frame: write “{plain}”."),
        (Locale::En, Kind::Opener) => {
            format!("“{found}” is a model's opener: cut it and start with the point.")
        }
        (Locale::En, Kind::Closer) => {
            format!("“{found}” is a model's closer: cut the sentence and stop earlier.")
        }
    }
}
