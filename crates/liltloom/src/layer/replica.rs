//! A journal's contents as records that another store can take or drop one by one.

use serde::Serialize;

use crate::engine::{Millis, Profile, Transaction, codec};

pub(crate) struct Record {
    /// Its kind, a colon and its id.
    pub(crate) key: String,
    /// A frozen body.
    pub(crate) body: Vec<u8>,
    /// Given where a key can be used again, so that a deletion takes nothing that is newer.
    pub(crate) written: Option<Millis>,
}

/// A record's kind and id.
pub(crate) type Name<'a> = (&'a str, &'a str);

pub(crate) fn name(key: &str) -> Name<'_> {
    key.split_once(':').unwrap_or((key, ""))
}

impl Record {
    pub(crate) fn new(kind: &str, id: &str, body: &impl Serialize) -> Self {
        Self { key: format!("{kind}:{id}"), body: codec::encode(body), written: None }
    }

    pub(crate) fn written(self, at: Millis) -> Self {
        Self { written: Some(at), ..self }
    }

    pub(crate) fn name(&self) -> Name<'_> {
        name(&self.key)
    }
}

pub(crate) trait Replica: Sync {
    fn name(&self) -> &'static str;

    /// The project folders that its records speak of.
    fn folders(&self, _: &Profile) -> Vec<String> {
        Vec::new()
    }

    fn records(&self, profile: &Profile) -> Vec<Record>;

    /// The keys of what the user deleted. They hold no text.
    fn erased(&self, profile: &Profile) -> Vec<String>;

    /// Whether the user has agreed, on this machine, to keep this kind.
    fn takes(&self, profile: &Profile, kind: &str) -> bool;

    /// `None` for a record that it cannot read.
    fn put(
        &self,
        transaction: &mut Transaction<'_>,
        name: Name<'_>,
        body: &[u8],
        is_new: bool,
    ) -> Option<()>;

    /// It passes over the kinds that are not its own.
    fn remove(&self, transaction: &mut Transaction<'_>, name: Name<'_>);
}
