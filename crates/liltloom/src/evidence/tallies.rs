//! Counts outside the voice model's vocabulary. Their names hold none of the user's words.

use std::collections::BTreeMap;

use super::Evidence;

/// By [`Tallied::name`].
pub(crate) type Tallies = BTreeMap<String, u64>;

const STRUCK: &str = "struck:";

#[derive(Clone, Copy)]
pub(crate) enum Tallied<'a> {
    /// Messages with one of the clichés that ship with Liltloom.
    Cliche(&'a str),
    /// Messages with a catchphrase, by the key of its rule.
    Phrase(&'a str),
    Edits,
    /// Edits that moved a draft towards a habit, or away from it.
    Change {
        key: &'a str,
        wanted: bool,
    },
    /// Edits that took out an unlisted word. Two bytes of its marker fit many words.
    Struck([u8; 2]),
}

impl Tallied<'_> {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Cliche(name) => format!("cliche:{name}"),
            Self::Phrase(key) => key.to_owned(),
            Self::Edits => "edits".to_owned(),
            Self::Change { key, wanted: true } => format!("more:{key}"),
            Self::Change { key, wanted: false } => format!("less:{key}"),
            Self::Struck(marker) => format!("{STRUCK}{:04x}", u16::from_be_bytes(marker)),
        }
    }

    /// What is made with the store's key means nothing in another store.
    pub(crate) fn is_portable(name: &str) -> bool {
        !name.starts_with(STRUCK)
    }
}

impl Evidence {
    pub(crate) fn tally(&self, what: Tallied<'_>) -> u64 {
        let name = what.name();
        let counts = self.sources.values().filter_map(|source| source.tallies.get(&name));
        counts.copied().fold(0, u64::saturating_add)
    }
}
