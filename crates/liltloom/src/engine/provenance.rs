//! Where a stored text came from, and the ways of choosing what to erase.

use serde::{Deserialize, Serialize};

/// Each part is a keyed marker, so it names nothing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Provenance {
    pub(crate) message: u64,
    pub(crate) conversation: Option<u64>,
    /// The path or host that it was learned from.
    pub(crate) source: Option<u64>,
}

/// Format 1 kept only the message.
impl From<u64> for Provenance {
    fn from(message: u64) -> Self {
        Self { message, conversation: None, source: None }
    }
}

pub(crate) enum Selector<'a> {
    /// All that came from a message.
    Message(u64),
    /// The predictions and wishes that were caught in a message.
    Signals(u64),
    /// What was kept from a conversation, less what the user asked for or confirmed.
    Conversation { session: &'a str, marker: u64 },
    /// The same for a source.
    Source(u64),
    /// All that was kept for a conversation partner.
    Partner(&'a str),
    /// The copies of a record that has just been erased.
    Echo(&'a Echo),
}

#[derive(Default)]
pub(crate) struct Echo {
    pub(crate) texts: Vec<String>,
    /// The messages that the record came from.
    pub(crate) messages: Vec<u64>,
    /// Also what was caught unasked in the very same words.
    pub(crate) takes_twins: bool,
}

impl Selector<'_> {
    /// Whether it takes a text of this provenance.
    pub(crate) fn takes(&self, provenance: &Provenance, is_confirmed: bool) -> bool {
        match *self {
            Self::Message(message) => provenance.message == message,
            Self::Conversation { marker, .. } => {
                !is_confirmed && provenance.conversation == Some(marker)
            }
            Self::Source(marker) => !is_confirmed && provenance.source == Some(marker),
            Self::Signals(_) | Self::Partner(_) | Self::Echo(_) => false,
        }
    }

    /// The same for a prediction or a wish.
    pub(crate) fn takes_signal(&self, provenance: &Provenance, is_confirmed: bool) -> bool {
        matches!(*self, Self::Signals(message) if message == provenance.message)
            || self.takes(provenance, is_confirmed)
    }
}

impl Echo {
    /// The record's words, the longest first. Away from where they were said, only those that no
    /// other text would hold by chance.
    pub(crate) fn words(&self, is_their_message: bool) -> Vec<&str> {
        let bare =
            self.texts.iter().map(|text| text.trim_end_matches(|c: char| !c.is_alphanumeric()));
        let is_distinctive = |words: &str| liltloom_sense::search::content_units(words).len() >= 3;
        let mut words = Vec::from_iter(
            bare.filter(|it| !it.is_empty() && (is_their_message || is_distinctive(it))),
        );
        words.sort_by_key(|it| std::cmp::Reverse(it.len()));
        words
    }

    pub(crate) fn is_twin(&self, text: &str) -> bool {
        self.takes_twins
            && self.words(true).contains(&text.trim_end_matches(|c: char| !c.is_alphanumeric()))
    }
}

/// Why an excerpt or an archived block went.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cause {
    Deleted,
    Expired,
    Evicted,
    Unlearned,
    Replaced,
}
