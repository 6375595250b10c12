//! The keys near the top of a JSON value, of which only the beginning may be at hand.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

const MAX_DEPTH: usize = 4;
const MAX_WORD_BYTES: usize = 64;

/// Paths such as `payload.type`, each with its first short string. An array is `[]`, and the ids
/// that key a conversation's `mapping` are `*`.
#[derive(Default)]
pub(super) struct Outline(BTreeMap<String, String>);

impl Outline {
    pub(super) fn of(json: &str) -> Self {
        let mut outline = Self::default();
        let walk = Walk { outline: &mut outline, path: String::new(), depth: 0 };
        // What came before a fault or the cut is outline enough.
        walk.deserialize(&mut serde_json::Deserializer::from_str(json)).ok();
        outline
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    /// The paths that begin so, each without that beginning.
    pub(super) fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        self.0.keys().filter_map(move |path| path.strip_prefix(prefix))
    }

    pub(super) fn word(&self, path: &str) -> &str {
        self.0.get(path).map_or("", String::as_str)
    }
}

struct Walk<'a> {
    outline: &'a mut Outline,
    path: String,
    depth: usize,
}

impl Walk<'_> {
    fn step(&mut self, name: &str) -> Walk<'_> {
        let path = match (self.path.as_str(), name) {
            // A list of records has the outline of its records.
            ("", "[]") => {
                return Walk { outline: self.outline, path: String::new(), depth: self.depth };
            }
            ("", _) | (_, "[]") => format!("{}{name}", self.path),
            (path, _) if path.ends_with("mapping") => format!("{path}.*"),
            (path, _) => format!("{path}.{name}"),
        };
        self.outline.0.entry(path.clone()).or_default();
        let wraps = matches!(path.as_str(), "conversations" | "conversations[]");
        Walk { outline: self.outline, path, depth: self.depth + usize::from(!wraps) }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.depth >= MAX_DEPTH || self.path.len() > 2 * MAX_WORD_BYTES {
            deserializer.deserialize_ignored_any(IgnoredAny).map(drop)
        } else {
            deserializer.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            map.next_value_seed(self.step(&key))?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self.step("[]"))?.is_some() {}
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        let word = self.outline.0.entry(self.path).or_default();
        if word.is_empty() && text.len() <= MAX_WORD_BYTES {
            word.push_str(text);
        }
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }
}
