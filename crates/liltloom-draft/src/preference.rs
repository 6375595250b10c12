//! Preferences in our own fixed wording. The topics are in `data/topics.txt`.

use liltloom_text::script::Writing;
use liltloom_voice::{Category, habits_named};

use crate::ban::Place;
use crate::fold::{folded, is_traditional, length};

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preference {
    /// The voice model's key where one fits. A word's key is a hash of it, in simplified script.
    pub key: String,
    pub category: Category,
    /// In the language and script of the user's text.
    pub statement: String,
    /// Whether the thing that the key names is asked for. For a length, `true` means long.
    pub wanted: bool,
}

pub(crate) struct Topic {
    pub(crate) key: &'static str,
    category: Category,
    /// For and against, in each [`Tongue`].
    wording: &'static str,
}

pub(crate) static TOPICS: &[Topic] = include!(concat!(env!("OUT_DIR"), "/topics.rs"));

impl Topic {
    pub(crate) fn keyed(key: &str) -> Option<&'static Topic> {
        TOPICS.iter().find(|topic| topic.key == key)
    }

    /// Something that a text holds, as against a way of writing it.
    pub(crate) fn is_thing(&self) -> bool {
        let manners = ["length:", "tone:formal", "tone:direct", "conclusion-first"];
        !manners.iter().any(|manner| self.key.contains(manner))
    }

    pub(crate) fn preference(&self, wanted: bool, tongue: Tongue) -> Option<Preference> {
        let statement =
            self.wording.split(" / ").nth(tongue as usize * 2 + usize::from(!wanted))?;
        let has_language = self.key.starts_with("zh:") || self.key.starts_with("en:");
        let key = format!("{}{}", if has_language { "" } else { tongue.prefix() }, self.key);
        let category = self.category;
        (statement != "-").then(|| Preference {
            key,
            category,
            statement: statement.into(),
            wanted,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tongue {
    Simplified,
    Traditional,
    English,
}

impl Tongue {
    pub(crate) fn of(text: &str, writing: Writing) -> Tongue {
        match writing {
            Writing::En => Tongue::English,
            Writing::Zh if is_traditional(text) => Tongue::Traditional,
            Writing::Zh => Tongue::Simplified,
        }
    }

    fn prefix(self) -> &'static str {
        if self == Tongue::English { "en:" } else { "zh:" }
    }

    pub(crate) fn avoid(self, word: &str, instead: Option<&str>, place: Place) -> Preference {
        let [simplified, traditional, english] = match place {
            Place::Anywhere => ["不用", "不用", "use"],
            Place::Opening => ["开头不用", "開頭不用", "open with"],
            Place::Ending => ["结尾不用", "結尾不用", "end with"],
        };
        let never = if self == Tongue::Traditional { traditional } else { simplified };
        let statement = match (self, instead) {
            (Tongue::English, None) => format!("Don't {english} “{word}”."),
            (Tongue::English, Some(other)) => format!("Don't {english} “{word}”; say “{other}”."),
            (_, None) => format!("{never}「{word}」。"),
            (_, Some(other)) => format!("{never}「{word}」，用「{other}」。"),
        };
        Preference { key: self.key(word), category: Category::Avoidance, statement, wanted: false }
    }

    pub(crate) fn favour(self, word: &str) -> Preference {
        let statement = match self {
            Tongue::English => format!("Say “{word}” where it fits."),
            Tongue::Simplified => format!("合适时用「{word}」。"),
            Tongue::Traditional => format!("合適時用「{word}」。"),
        };
        Preference { key: self.key(word), category: Category::Vocabulary, statement, wanted: true }
    }

    fn key(self, word: &str) -> String {
        let hash = blake3::hash(folded(word).as_bytes()).to_hex();
        format!("{}word:{}", self.prefix(), &hash[..16])
    }
}

/// The most of a user's words that a rule may hold: 12 characters, or 3 English words.
pub(crate) fn may_keep(word: &str) -> bool {
    let is_plain = |c: char| c.is_alphabetic() || " -'’…".contains(c);
    let is_latin = word.chars().all(|c| c < '\u{2E80}');
    let fits =
        if is_latin { length(word) <= 3 && word.len() <= 40 } else { word.chars().count() <= 12 };
    fits && word.chars().all(is_plain) && word.chars().any(char::is_alphabetic)
}

/// The habit of vocabulary under which the voice model counts a word.
pub(crate) fn word_group(word: &str) -> Option<String> {
    let mentions = may_keep(word).then(|| habits_named(&format!("「{word}」")))?;
    let is_whole = !word.contains('…');
    mentions.into_iter().find(|mention| is_whole && mention.word.is_some()).map(|it| it.key)
}

/// Keeps the first preference of each key.
pub(crate) fn distinct(preferences: impl IntoIterator<Item = Preference>) -> Vec<Preference> {
    let mut keys = std::collections::HashSet::new();
    preferences.into_iter().filter(|preference| keys.insert(preference.key.clone())).collect()
}
