//! Counter ids, their names, and what each one's rate is measured against.

use std::collections::HashMap;
use std::sync::LazyLock;

use liltloom_text::script::Writing;

use super::form::{Form, MOODS, Stop};
use super::lexicon::Lexicon;
use super::role::Role;
use super::shape::{Shape, Span};

/// One countable thing. Journals keep these ids for ever, so an id never changes its meaning; one
/// from a later version is carried along and otherwise ignored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counter(pub u32);

// Each block leaves room for its list to grow.
const FORMS: u32 = 192;
const EMOJI: u32 = 352;
const LENGTHS: u32 = 448;
const STOPS: u32 = 688;
const SEQUENCES: u32 = 768;
pub(crate) const WORDS: u32 = 1024;
pub(crate) const PAIRS: u32 = 60_000;
pub(crate) const END: u32 = PAIRS + 32 * 32;

const BUCKETS: u32 = Span::EDGES.len() as u32;
pub(crate) const PLACES: u32 = Place::ALL.len() as u32;

/// Where a word stands. A word that opens a message also opens a sentence and a clause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Anywhere,
    OpensClause,
    OpensSentence,
    OpensMessage,
    EndsClause,
    EndsSentence,
}

impl Place {
    pub(crate) const ALL: [(Place, &str); 6] = [
        (Place::Anywhere, "word"),
        (Place::OpensClause, "opens-clause"),
        (Place::OpensSentence, "opens-sentence"),
        (Place::OpensMessage, "opens-message"),
        (Place::EndsClause, "ends-clause"),
        (Place::EndsSentence, "ends-sentence"),
    ];
}

/// Where the choice of a stop is counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum After {
    Paragraph,
    Particle,
    LoneWord,
}

impl After {
    const ALL: [(&str, Shape); 3] = [
        ("ending", Shape::Endings),
        ("after-particle", Shape::ParticleStops),
        ("after-lone-word", Shape::LoneWordStops),
    ];
}

/// A counter, decoded. The numbers are positions in the lists that define them.
#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Shape(Shape),
    Form(Form),
    Emoji(char),
    Length { span: usize, bucket: usize },
    Stop { after: usize, stop: usize },
    Sequence { from: usize, to: usize },
    Word { writing: Writing, word: &'static str, place: Place },
    Pair { first: usize, second: usize },
}

impl Counter {
    pub(crate) const fn shape(shape: Shape) -> Counter {
        Counter(shape as u32)
    }

    pub(crate) const fn form(form: Form) -> Counter {
        Counter(FORMS + form as u32)
    }

    pub(crate) const fn emoji(index: usize) -> Counter {
        Counter(EMOJI + index as u32)
    }

    pub(crate) const fn length(span: Span, bucket: usize) -> Counter {
        Counter(LENGTHS + span as u32 * BUCKETS + bucket as u32)
    }

    pub(crate) const fn stop(after: After, stop: Stop) -> Counter {
        Counter(STOPS + after as u32 * 16 + stop as u32)
    }

    pub(crate) const fn sequence(from: Stop, to: Stop) -> Counter {
        Counter(SEQUENCES + from as u32 * 16 + to as u32)
    }

    /// The two languages alternate, so that either list can grow.
    pub(crate) const fn word(writing: Writing, index: usize, place: Place) -> Counter {
        let language = matches!(writing, Writing::En) as u32;
        Counter(WORDS + (index as u32 * 2 + language) * PLACES + place as u32)
    }

    pub(crate) const fn pair(first: Role, second: Role) -> Counter {
        Counter(PAIRS + first as u32 * 32 + second as u32)
    }

    /// Every counter that this version knows, in order.
    pub(crate) fn all() -> impl Iterator<Item = Counter> {
        let words = Lexicon::of(Writing::Zh).words.len().max(Lexicon::of(Writing::En).words.len());
        let end = Counter::word(Writing::Zh, words, Place::Anywhere);
        (0..end.0).chain(PAIRS..END).map(Counter).filter(|counter| counter.meaning().is_some())
    }

    pub(crate) fn meaning(self) -> Option<Meaning> {
        let split = |start: u32, width: u32| {
            (((self.0 - start) / width) as usize, ((self.0 - start) % width) as usize)
        };
        match self.0 {
            id @ ..FORMS => Shape::ALL.get(id as usize).copied().map(Meaning::Shape),
            id @ FORMS..EMOJI => Form::ALL.get((id - FORMS) as usize).copied().map(Meaning::Form),
            id @ EMOJI..LENGTHS => MOODS.get((id - EMOJI) as usize).copied().map(Meaning::Emoji),
            LENGTHS..STOPS => {
                let (span, bucket) = split(LENGTHS, BUCKETS);
                (span < Span::ALL.len()).then_some(Meaning::Length { span, bucket })
            }
            STOPS..SEQUENCES => {
                let (after, stop) = split(STOPS, 16);
                (after < After::ALL.len()).then_some(Meaning::Stop { after, stop })
            }
            SEQUENCES..WORDS => {
                let (from, to) = split(SEQUENCES, 16);
                Some(Meaning::Sequence { from, to })
            }
            PAIRS.. => {
                let (first, second) = split(PAIRS, 32);
                (first.max(second) < Role::NAMES.len()).then_some(Meaning::Pair { first, second })
            }
            WORDS..PAIRS => {
                let (slot, place) = split(WORDS, PLACES);
                let writing = if slot % 2 == 0 { Writing::Zh } else { Writing::En };
                let word = Lexicon::of(writing).words.get(slot / 2)?;
                Some(Meaning::Word { writing, word, place: Place::ALL[place].0 })
            }
        }
    }

    /// For a word in one place, the same word in any.
    pub(crate) fn anywhere(self) -> Counter {
        match self.meaning() {
            Some(Meaning::Word { place, .. }) => Counter(self.0 - place as u32),
            _ => self,
        }
    }

    /// For a Chinese word, the counted words of which it is a part.
    pub(crate) fn longer_words(self) -> &'static [Counter] {
        static LONGER: LazyLock<HashMap<&str, Vec<Counter>>> = LazyLock::new(|| {
            let mut longer: HashMap<&str, Vec<Counter>> = HashMap::new();
            for (index, word) in Lexicon::of(Writing::Zh).words.iter().enumerate() {
                let cuts = Vec::from_iter(word.char_indices().map(|it| it.0).chain([word.len()]));
                let parts = cuts
                    .iter()
                    .flat_map(|&from| cuts.iter().filter_map(move |&to| word.get(from..to)));
                for part in parts.filter(|part| !part.is_empty() && part != word) {
                    longer.entry(part).or_default().push(Counter::word(
                        Writing::Zh,
                        index,
                        Place::Anywhere,
                    ));
                }
            }
            longer
        });
        match self.meaning() {
            Some(Meaning::Word { writing: Writing::Zh, word, .. }) => {
                LONGER.get(word).map_or(&[], Vec::as_slice)
            }
            _ => &[],
        }
    }

    /// The counter that this one's rate is a share of.
    pub(crate) fn base(self) -> Shape {
        match self.meaning() {
            Some(Meaning::Shape(shape)) => shape.base(),
            Some(Meaning::Form(form)) => form.family(),
            Some(Meaning::Emoji(_)) => Shape::Emoji,
            Some(Meaning::Length { span, .. }) => Span::ALL[span].0.base(),
            Some(Meaning::Stop { after, .. }) => After::ALL[after].1,
            Some(Meaning::Sequence { .. }) => Shape::Clauses,
            Some(Meaning::Word { place: Place::OpensSentence, .. }) => Shape::Sentences,
            Some(Meaning::Word { place: Place::OpensMessage, .. }) => Shape::Messages,
            Some(Meaning::Word { .. } | Meaning::Pair { .. }) | None => Shape::Units,
        }
    }

    /// A unique, readable name such as `zh.word.其实`, unless the id is unknown.
    pub fn name(self) -> Option<String> {
        Some(match self.meaning()? {
            Meaning::Shape(shape) => shape.name().to_owned(),
            Meaning::Form(form) => format!("{}.{}", form.family().name(), form.glyph()),
            Meaning::Emoji(emoji) => format!("{}.{emoji}", Shape::Emoji.name()),
            Meaning::Length { span, bucket } => {
                format!("length.{}.from-{}", Span::ALL[span].1, Span::EDGES[bucket])
            }
            Meaning::Stop { after, stop } => {
                format!("{}.{}", After::ALL[after].0, Stop::NAMES[stop])
            }
            Meaning::Sequence { from, to } => {
                format!("sequence.{}.{}", Stop::NAMES[from], Stop::NAMES[to])
            }
            Meaning::Word { writing, word, place } => {
                let language = if writing == Writing::Zh { "zh" } else { "en" };
                format!("{language}.{}.{word}", Place::ALL[place as usize].1)
            }
            Meaning::Pair { first, second } => {
                format!("pair.{}.{}", Role::NAMES[first], Role::NAMES[second])
            }
        })
    }

    /// The inverse of [`Counter::name`].
    pub fn named(name: &str) -> Option<Counter> {
        // Only an import asks, so no hook pays for the map.
        static BY_NAME: LazyLock<HashMap<String, Counter>> = LazyLock::new(|| {
            Counter::all().filter_map(|counter| Some((counter.name()?, counter))).collect()
        });
        BY_NAME.get(name).copied()
    }
}

impl From<Shape> for Counter {
    fn from(shape: Shape) -> Counter {
        Counter::shape(shape)
    }
}
