//! The fixed list of habits. Each owns its marks or words: no other may mention them.

use liltloom_text::script::Writing;

use super::draft::Lean;
use super::{Category, en, zh};
use crate::Counter;
use crate::count::counter::{After, Place};
use crate::count::form::{Form, MOODS, Stop};
use crate::count::shape::{Shape, Span};

pub(crate) struct Entry {
    pub(crate) key: &'static str,
    pub(crate) category: Category,
    pub(crate) measure: Measure,
}

pub(crate) enum Measure {
    /// `Span::Message` stands for the paragraph in prose.
    Length(Span),
    Mark(Mark),
    Choice(Choice),
    Words(Group),
}

/// Something done more or less often. An empty phrase means that there is no such rule.
pub(crate) struct Mark {
    pub(crate) shape: Shape,
    /// A verb phrase, to be said of someone who does it often.
    pub(crate) often: &'static str,
    /// A verb phrase, to be denied.
    pub(crate) never: &'static str,
    /// Leads up to the way it is written.
    pub(crate) written: &'static str,
    /// Names the mark when only the way it is written stands out.
    pub(crate) subject: &'static str,
    /// The ways in which it may close a paragraph.
    pub(crate) closes: &'static [Stop],
    /// Models do it unasked, so its absence is worth a rule even where that is usual.
    pub(crate) tempting: bool,
    /// A model would not keep the person's rate untold, so it is worth a rule even where usual.
    pub(crate) neglected: bool,
}

impl Mark {
    pub(super) const fn new(shape: Shape, often: &'static str, never: &'static str) -> Mark {
        Mark {
            shape,
            often,
            never,
            written: "",
            subject: "",
            closes: &[],
            tempting: false,
            neglected: false,
        }
    }

    pub(super) const fn written(self, subject: &'static str, written: &'static str) -> Mark {
        Mark { subject, written, ..self }
    }

    pub(super) const fn closes(self, closes: &'static [Stop]) -> Mark {
        Mark { closes, ..self }
    }

    pub(super) const fn tempting(self) -> Mark {
        Mark { tempting: true, ..self }
    }

    pub(super) const fn neglected(self) -> Mark {
        Mark { neglected: true, ..self }
    }

    /// The verb phrase that takes no side on how often.
    pub(super) fn plainly(&self) -> &'static str {
        if self.never.is_empty() { self.often } else { self.never }
    }

    /// The ways in which it can be written.
    pub(crate) fn forms(&self) -> Vec<Counter> {
        if self.shape == Shape::Emoji {
            return (0..MOODS.len()).map(Counter::emoji).collect();
        }
        let own = Form::ALL.iter().filter(|form| form.family() == self.shape);
        own.map(|&form| Counter::form(form)).collect()
    }

    pub(super) const fn entry(self, key: &'static str, category: Category) -> Entry {
        Entry { key, category, measure: Measure::Mark(self) }
    }
}

/// One of two ways, taken at each chance. An empty statement means that there is no such rule.
pub(crate) struct Choice {
    pub(crate) counter: Counter,
    /// For someone who nearly always takes it, who mixes the two, and who hardly ever.
    statements: [&'static str; 3],
}

impl Choice {
    pub(super) fn statement(&self, lean: Lean) -> &'static str {
        let [high, mixed, low] = self.statements;
        match lean {
            Lean::More => high,
            Lean::Less => low,
            _ => mixed,
        }
    }
}

pub(super) const BARE_ENDING: Counter = Counter::stop(After::Paragraph, Stop::Bare);

pub(super) const fn choice(
    key: &'static str,
    shape: Shape,
    statements: [&'static str; 3],
) -> Entry {
    choice_of(key, Counter::shape(shape), statements)
}

pub(super) const fn choice_of(
    key: &'static str,
    counter: Counter,
    statements: [&'static str; 3],
) -> Entry {
    let measure = Measure::Choice(Choice { counter, statements });
    Entry { key, category: Category::Formatting, measure }
}

pub(super) const fn length(key: &'static str, category: Category, span: Span) -> Entry {
    Entry { key, category, measure: Measure::Length(span) }
}

/// Words with one job; `data/zh-groups.txt` explains the fields.
pub(crate) struct Group {
    pub(crate) kind: Kind,
    pub(crate) leads: [&'static str; 2],
    pub(crate) members: &'static [Counter],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Choice,
    Usual,
    Flavour,
}

static ZH_GROUPS: &[Entry] = include!(concat!(env!("OUT_DIR"), "/zh-groups.rs"));
static EN_GROUPS: &[Entry] = include!(concat!(env!("OUT_DIR"), "/en-groups.rs"));

pub(crate) fn entries(writing: Writing) -> impl Iterator<Item = &'static Entry> {
    match writing {
        Writing::Zh => zh::ENTRIES.iter().chain(ZH_GROUPS),
        Writing::En => en::ENTRIES.iter().chain(EN_GROUPS),
    }
}

/// The counters that the habits' main claims are made of.
pub(crate) fn counters(writing: Writing) -> impl Iterator<Item = Counter> {
    entries(writing).flat_map(|entry| {
        let (single, members) = match &entry.measure {
            Measure::Length(span) => (Some(span.base().into()), &[][..]),
            Measure::Mark(mark) => (Some(mark.shape.into()), &[][..]),
            Measure::Choice(choice) => (Some(choice.counter), &[][..]),
            Measure::Words(group) => (None, group.members),
        };
        single.into_iter().chain(members.iter().copied())
    })
}

pub(crate) fn find(writing: Writing, key: &str) -> Option<&'static Entry> {
    entries(writing).find(|entry| entry.key == key)
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;
    use crate::count::counter::Meaning;

    #[test]
    fn keys_are_unique_and_no_word_has_two_owners() {
        for (writing, prefix) in [(Writing::Zh, "zh:"), (Writing::En, "en:")] {
            let (mut keys, mut owners) = (HashSet::new(), HashMap::new());
            for entry in entries(writing) {
                assert!(entry.key.is_ascii() && entry.key.starts_with(prefix));
                assert!(keys.insert(entry.key), "{}", entry.key);
                let Measure::Words(group) = &entry.measure else { continue };
                for member in group.members {
                    let Some(Meaning::Word { word, .. }) = member.meaning() else {
                        panic!("{member:?}")
                    };
                    assert_eq!(*owners.entry(word).or_insert(entry.key), entry.key, "{word}");
                }
            }
        }
    }
}
