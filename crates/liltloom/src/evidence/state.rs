//! The evidence layer's projection, and its fold.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::OnceLock;

use liltloom_journal::Record;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Aggregate, Cell, Epoch, EvidenceEvent};
use crate::engine::{Event, History, Millis, Profile, Stamp, State};

/// Says that a text was seen, to someone who has the text.
pub(crate) type Marker = [u8; 8];

type Cells = BTreeMap<Cell, Vec<Epoch>>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Evidence {
    pub(crate) key: Option<[u8; 32]>,
    /// By id.
    pub(crate) sources: BTreeMap<String, Aggregate>,
    /// Those of the sources whose markers began in format 1.
    old_keys: BTreeSet<[u8; 32]>,
    /// When a source was last taken back.
    pub(crate) unlearned: Option<Millis>,
    /// The sources that were taken back, so that no merge restores them.
    pub(crate) erased: BTreeSet<String>,
    /// Each source's id, the earliest first, with its counts if repeats have cut them.
    #[serde(skip)]
    weighed: OnceLock<Vec<(String, Option<Cells>)>>,
    /// Built only for bulk learning: for one message, a scan is quicker.
    #[serde(skip)]
    index: OnceLock<HashSet<Marker>>,
}

impl Profile {
    pub(crate) fn evidence(&self) -> &Evidence {
        self.state()
    }
}

impl Evidence {
    /// `None` until the first message makes a key.
    pub(crate) fn marker(&self, text: &[u8]) -> Option<Marker> {
        blake3::keyed_hash(self.key.as_ref()?, text).as_bytes().first_chunk().copied()
    }

    pub(crate) fn prepare_for_many_lookups(&self) {
        self.index.get_or_init(|| self.markers().copied().collect());
    }

    /// The marker of a message or an edit, unless it has been counted. It is the same in every store.
    pub(crate) fn if_new(&self, digest: &[u8]) -> Option<Marker> {
        let cut = |hash: blake3::Hash| crate::ids::number(hash).to_le_bytes();
        let old_keys = self.old_keys.iter().map(|key| cut(blake3::keyed_hash(key, digest)));
        let marker = cut(blake3::hash(digest));
        (!old_keys.chain([marker]).any(|it| self.has_seen(&it))).then_some(marker)
    }

    /// Each source's counts, as much as they weigh, in the order in which they were first learned.
    pub(super) fn counts(&self) -> impl Iterator<Item = &Cells> {
        let weighed = self.weighed.get_or_init(|| {
            let sources =
                itertools::Itertools::sorted_by_key(self.sources.iter(), |it| it.1.opened);
            sources.map(|(id, it)| (id.clone(), (it.repeats > 0).then(|| it.weighed()))).collect()
        });
        weighed.iter().map(|(id, cut)| cut.as_ref().unwrap_or_else(|| &self.sources[id].cells))
    }

    fn has_seen(&self, marker: &Marker) -> bool {
        match self.index.get() {
            Some(index) => index.contains(marker),
            None => self.markers().any(|seen| seen == marker),
        }
    }

    /// The source that this store counts under a name, with its id. An imported one is another store's.
    pub(crate) fn own_source(&self, name: &str) -> Option<(&String, &Aggregate)> {
        self.sources.iter().find(|(_, source)| source.name == name && !source.imported)
    }

    pub(crate) fn messages(&self) -> u64 {
        self.sources.values().map(Aggregate::new_messages).fold(0, u64::saturating_add)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (&Cell, &Vec<Epoch>)> {
        self.counts().flatten()
    }

    fn markers(&self) -> impl Iterator<Item = &Marker> {
        self.sources.values().flat_map(|source| source.markers.as_chunks().0)
    }
}

impl State for Evidence {
    const NAME: &'static str = "evidence";
    const FOLD_AFTER_BYTES: u64 = 48 << 10;
    const SNAPSHOTS: bool = false;
    type Event = EvidenceEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: EvidenceEvent) {
        // Salvage may have lost the record that opened a source.
        if matches!(event, EvidenceEvent::Observed(_)) && !self.sources.contains_key(stamp.subject)
        {
            let salvaged = Aggregate {
                name: "salvaged".to_owned(),
                opened: stamp.time,
                ..Aggregate::default()
            };
            self.sources.insert(stamp.subject.to_owned(), salvaged);
        }
        self.weighed.take();
        let source = self.sources.get_mut(stamp.subject);
        match (event, source) {
            (EvidenceEvent::Keyed(key), _) => self.key = Some(key),
            (EvidenceEvent::Aggregated(aggregate), source) => {
                if source.is_some() || !aggregate.markers.is_empty() {
                    self.index.take();
                }
                self.old_keys.extend(aggregate.marker_key);
                self.erased.remove(super::merge::root(stamp.subject));
                self.sources.insert(stamp.subject.to_owned(), aggregate);
            }
            (EvidenceEvent::Overlapped(repeats), Some(source)) => source.repeats = repeats,
            (EvidenceEvent::Observed(observed), Some(source)) => {
                if let Some(index) = self.index.get_mut() {
                    index.extend(observed.markers.as_chunks::<8>().0);
                }
                source.extractor = observed.extractor;
                source.markers.extend(observed.markers);
                for (name, count) in observed.tallies {
                    let tally = source.tallies.entry(name).or_default();
                    *tally = tally.saturating_add(count);
                }
                for (cell, epoch) in observed.epochs {
                    epoch.join(source.cells.entry(cell).or_default());
                }
            }
            (EvidenceEvent::Bookmarked((file, place)), Some(source)) => {
                drop(source.bookmarks.insert(file, place))
            }
            (EvidenceEvent::Unlearned(()), _) => {
                self.index.take();
                self.sources.remove(stamp.subject);
                self.unlearned = Some(stamp.time);
                self.erased.insert(super::merge::root(stamp.subject).to_owned());
                self.old_keys = self.sources.values().filter_map(|it| it.marker_key).collect();
            }
            (EvidenceEvent::Compacted(()), _) | (_, None) => {}
        }
    }

    fn may_retain(record: &Record<'_>) -> bool {
        EvidenceEvent::name(record.kind, record.version) == Some("unlearned")
    }

    fn describe(event: &EvidenceEvent, _: bool) -> Value {
        match event {
            EvidenceEvent::Aggregated(source) => {
                json!({ "source": source.name, "messages": source.messages() })
            }
            EvidenceEvent::Observed(observed) => {
                let messages = observed.epochs.iter().map(|(_, epoch)| epoch.messages());
                json!({ "messages": messages.fold(0, u64::saturating_add) })
            }
            _ => json!({}),
        }
    }

    /// One record for each source takes the place of its observations, and of their times.
    fn retain(self, history: &mut History<Self>, _: Millis) -> Vec<(String, EvidenceEvent)> {
        history.retain(|entry| matches!(entry.event, Some(EvidenceEvent::Unlearned(()))));
        let key = self.key.map(|key| (String::new(), EvidenceEvent::Keyed(key)));
        let sources = self.sources.into_iter().map(|(id, it)| (id, EvidenceEvent::Aggregated(it)));
        key.into_iter()
            .chain(sources)
            .chain([(String::new(), EvidenceEvent::Compacted(()))])
            .collect()
    }
}
