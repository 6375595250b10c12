//! Events, and their bytes. `journal-format.md` lists every kind.

use std::borrow::Cow;

use liltloom_journal::{Damage, Fault, Record};

use crate::Time;
use crate::error::{Result, corrupt, upgrade};

/// Milliseconds since the Unix epoch.
pub(crate) type Millis = i64;

pub(crate) const HOUR: Millis = 3_600_000;
pub(crate) const DAY: Millis = 24 * HOUR;

pub(crate) fn time(millis: Millis) -> Time {
    Time::from_timestamp_millis(millis).unwrap_or_default()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Actor {
    User = 1,
    Learning = 2,
    /// Retention and folding, which run unasked.
    Upkeep = 3,
    Host = 4,
    Import = 5,
    /// A model, through a tool or a proposal that code has checked.
    Model = 6,
}

impl Actor {
    pub(crate) fn name(number: u8) -> &'static str {
        let names = ["user", "learning", "upkeep", "host", "import", "model"];
        names.get(usize::from(number).wrapping_sub(1)).unwrap_or(&"unknown")
    }
}

/// What a record's header says about its event.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stamp<'a> {
    pub(crate) seq: u64,
    pub(crate) time: Millis,
    pub(crate) subject: &'a str,
    pub(crate) by_user: bool,
}

impl<'a> Stamp<'a> {
    pub(crate) fn of(record: &'a Record<'_>) -> Self {
        let by_user = record.actor == Actor::User as u8;
        Self { seq: record.seq, time: record.time, subject: &record.subject, by_user }
    }
}

/// The events of one journal.
pub(crate) trait Event: Sized {
    type State: super::State<Event = Self>;

    /// The name of a kind and version, if this release knows it.
    fn name(kind: u16, version: u8) -> Option<&'static str>;
    fn encode(&self) -> (u16, u8, Vec<u8>);
    fn decode(kind: u16, version: u8, body: &[u8]) -> Option<Self>;
    /// Whether it erases all that came before it about its subject.
    fn erases(&self) -> bool;
    fn body(&self) -> serde_json::Value;

    /// The event in a record, or `None` for a tombstone.
    fn read(record: &Record<'_>, file: &str, offset: u64) -> Result<Option<Self>> {
        let Record { seq, kind, version, .. } = *record;
        if Self::name(kind, version).is_none() {
            return Err(upgrade(phrase!(
                "{file} 的第 {seq} 条记录（类型 {kind}，版本 {version}）",
                "record {seq} of {file} (kind {kind}, version {version})"
            )));
        }
        if record.erased {
            return Ok(None);
        }
        let malformed =
            || corrupt(&Damage { file: file.to_owned(), offset, seq, fault: Fault::Malformed });
        Self::decode(kind, version, &record.body).map(Some).ok_or_else(malformed)
    }

    fn record(&self, seq: u64, time: Millis, actor: Actor, subject: &str) -> Record<'static> {
        let (kind, version, body) = self.encode();
        let (subject, body) = (Cow::Owned(subject.to_owned()), Cow::Owned(body));
        Record { seq, time, kind, version, actor: actor as u8, subject, body, ..Record::default() }
    }
}

/// A record beside its event, as a compaction sees it.
pub(crate) struct Entry<E> {
    pub(crate) record: Record<'static>,
    /// `None` for a tombstone.
    pub(crate) event: Option<E>,
}

/// Declares a journal's events as `kind.version name Variant(Body)`. A released line never changes,
/// nor does its body: a new shape takes a new version, and the old one moves to `earlier`, where
/// it is read and converted.
macro_rules! events {
    ($enum:ident of $state:ty { $($(#[$doc:meta])* ($kind:literal, $version:literal) $name:literal $variant:ident($body:ty),)*
    } $(erasing $erasing:pat)? $(, earlier {
        $(($old_kind:literal, $old_version:literal) $old_name:literal $old_variant:ident($old_body:ty),)*
    })?) => {
        #[derive(Debug, Clone, PartialEq)]
        pub(crate) enum $enum {
            $($(#[$doc])* $variant($body),)*
        }

        impl $crate::engine::Event for $enum {
            type State = $state;

            fn name(kind: u16, version: u8) -> Option<&'static str> {
                match (kind, version) {
                    $(($kind, $version) => Some($name),)*
                    $($(($old_kind, $old_version) => Some($old_name),)*)?
                    _ => None,
                }
            }

            fn encode(&self) -> (u16, u8, Vec<u8>) {
                match self {
                    $(Self::$variant(body) => ($kind, $version, $crate::engine::codec::encode(body)),)*
                }
            }

            fn decode(kind: u16, version: u8, body: &[u8]) -> Option<Self> {
                match (kind, version) {
                    $(($kind, $version) => $crate::engine::codec::decode(body).map(Self::$variant),)*
                    $($(($old_kind, $old_version) => {
                        $crate::engine::codec::decode::<$old_body>(body).map(|old| Self::$old_variant(old.into()))
                    })*)?
                    _ => None,
                }
            }

            fn erases(&self) -> bool {
                false $(|| matches!(self, $erasing))?
            }

            fn body(&self) -> serde_json::Value {
                match self {
                    $(Self::$variant(body) => serde_json::to_value(body).unwrap_or_default(),)*
                }
            }
        }
    };
}

/// The only place that knows bincode.
pub(crate) mod codec {
    use std::collections::BTreeMap;

    use bincode::config::{Config, standard};
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize};

    /// Without a limit, a bad length aborts the process. It counts decoded bytes.
    fn config() -> impl Config {
        standard().with_limit::<{ 8 * liltloom_journal::MAX_BODY_BYTES }>()
    }

    pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
        bincode::serde::encode_to_vec(value, config()).expect("stored types have known lengths")
    }

    pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
        let (value, read) = bincode::serde::borrow_decode_from_slice(bytes, config()).ok()?;
        (read == bytes.len()).then_some(value)
    }

    /// A map has the bytes of a list of pairs, and one that is in order is built without a search.
    pub(crate) fn sorted_map<'de, D: Deserializer<'de>, V: Deserialize<'de>>(
        deserializer: D,
    ) -> Result<BTreeMap<String, V>, D::Error> {
        Vec::deserialize(deserializer).map(|pairs: Vec<(String, V)>| pairs.into_iter().collect())
    }
}
