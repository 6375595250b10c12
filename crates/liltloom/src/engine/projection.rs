//! One journal's state, kept level with its file.

use std::any::Any;
use std::ops::Deref;

use liltloom_journal::{Cursor, Record, Torn, View, Writer};
use serde::Serialize;
use serde::de::DeserializeOwned;

use serde_json::Value;

use super::{Actor, Entry, Event, Millis, Stamp, codec, redacted};
use crate::error::Result;

/// A snapshot is the state's own bytes, so only the release that wrote it may read it.
const SNAPSHOT_TAG: &str = concat!(env!("CARGO_PKG_VERSION"), "/9\n");
const RECORDS_BEFORE_SNAPSHOT: usize = 256;
/// A large journal waits longer, so that writing snapshots costs no more than appending does.
const JOURNAL_BYTES_PER_RECORD_OF_TAIL: u64 = 8192;

pub(crate) type History<L> = Vec<Entry<<L as State>::Event>>;

/// What a journal's events amount to.
pub(crate) trait State: Default + Serialize + DeserializeOwned + Send + 'static {
    const NAME: &'static str;
    /// The journal is folded once this much has been appended to it.
    const FOLD_AFTER_BYTES: u64;
    /// False where a folded journal is no longer than a snapshot would be.
    const SNAPSHOTS: bool = true;
    /// Where a commit appends to several journals, the lower go first.
    const COMMIT_ORDER: u8 = 0;
    type Event: Event<State = Self>;

    /// Cannot fail, and knows no clock.
    fn apply(&mut self, stamp: Stamp<'_>, event: Self::Event);

    /// False for a record that `retain` would drop unread, which then need not be held in memory.
    fn may_retain(_record: &Record<'_>) -> bool {
        true
    }

    /// Cuts `history` down to what a compaction keeps. Gives the events, with their subjects,
    /// that must follow it for a replay to arrive at this state.
    fn retain(self, history: &mut History<Self>, now: Millis) -> Vec<(String, Self::Event)>;

    /// An event's body as an audit shows it.
    fn describe(event: &Self::Event, with_text: bool) -> Value {
        redacted(event.body(), with_text)
    }

    /// Whether all that came before an event was erased.
    fn restarts_at(_event: &Self::Event) -> bool {
        false
    }

    /// For an audit of an opt-in layer: each record's kind, id and body.
    fn records(&self) -> Vec<(&'static str, &String, Value)> {
        Vec::new()
    }
}

/// All that a layer's journal holds.
pub(crate) fn history_of<L: State>(view: &View<'_>) -> Result<History<L>> {
    history_where::<L>(view, |_| true)
}

fn history_where<L: State>(view: &View<'_>, keep: fn(&Record<'_>) -> bool) -> Result<History<L>> {
    let tail = view.read(L::NAME, &Cursor::default())?;
    let entry = |(offset, record): (u64, Record<'_>)| {
        Ok(Entry {
            event: L::Event::read(&record, &tail.file, offset)?,
            record: record.into_owned(),
        })
    };
    tail.records().filter(|(_, record)| keep(record)).map(entry).collect()
}

/// How the pending events will be written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Plan {
    #[default]
    Append,
    Compact,
    /// A compaction that keeps nothing earlier.
    Restart,
}

#[derive(Default)]
pub(crate) struct Projection<L> {
    state: L,
    cursor: Cursor,
    /// Applied to the state and not yet written.
    pending: Vec<Record<'static>>,
    pub(super) plan: Plan,
    records_since_snapshot: usize,
}

impl<L> Deref for Projection<L> {
    type Target = L;

    fn deref(&self) -> &L {
        &self.state
    }
}

impl<L: State> Projection<L> {
    pub(crate) fn from_snapshot(view: &View<'_>) -> Option<Self> {
        let (cursor, bytes) = view.snapshot(L::NAME)?;
        let state = codec::decode(bytes.strip_prefix(SNAPSHOT_TAG.as_bytes())?)?;
        Some(Self { state, cursor, ..Self::default() })
    }

    /// Applies what the journal holds beyond the cursor.
    pub(crate) fn replay(&mut self, view: &View<'_>) -> Result<()> {
        let tail = view.read(L::NAME, &self.cursor)?;
        if tail.restarted {
            (L::SNAPSHOTS && tail.cursor.seq() < self.cursor.seq())
                .then(|| view.check_snapshot(L::NAME))
                .transpose()?;
            *self = Self::default();
        }
        for (offset, record) in tail.records() {
            if let Some(event) = L::Event::read(&record, &tail.file, offset)? {
                self.state.apply(Stamp::of(&record), event);
            }
            self.records_since_snapshot += 1;
        }
        self.cursor = tail.cursor;
        Ok(())
    }

    pub(crate) fn emit(&mut self, now: Millis, actor: Actor, subject: &str, event: L::Event) {
        let record = event.record(self.last_seq() + 1, now, actor, subject);
        if event.erases() {
            self.compact();
        }
        self.state.apply(Stamp::of(&record), event);
        self.pending.push(record);
    }

    /// Forgets everything. Sequence numbers go on, so that no revision is used twice.
    pub(crate) fn restart(&mut self) {
        (self.state, self.plan) = (L::default(), Plan::Restart);
        self.pending.clear();
    }

    fn last_seq(&self) -> u64 {
        self.pending.last().map_or(self.cursor.seq(), |record| record.seq)
    }
}

/// What a transaction does with a projection, whatever its journal.
pub(super) trait Pending: Any + Send {
    fn catch_up(&mut self, view: &View<'_>) -> Result<()>;
    fn commit_order(&self) -> u8;
    fn name(&self) -> &'static str;
    fn plan(&self) -> Plan;
    fn is_changed(&self) -> bool;
    fn compact(&mut self);
    fn is_due_to_fold(&self, is_patient: bool) -> bool;
    fn torn(&self) -> Option<&Torn>;
    fn append(&mut self, writer: &mut Writer<'_>) -> Result<()>;
    /// The whole of the layer's next generation. It uses up the state, so `forget` must follow.
    fn compacted(&mut self, view: &View<'_>, now: Millis) -> Result<Vec<Record<'static>>>;
    /// Drops the state, so that the next use reads it from the journal.
    fn forget(&mut self);
    fn snapshot_if_due(&mut self, writer: &mut Writer<'_>) -> Result<()>;
}

impl<L: State> Pending for Projection<L> {
    fn catch_up(&mut self, view: &View<'_>) -> Result<()> {
        if L::SNAPSHOTS && self.cursor == Cursor::default() {
            *self = Self::from_snapshot(view).unwrap_or_default();
        }
        self.replay(view).inspect_err(|_| *self = Self::default())
    }

    fn commit_order(&self) -> u8 {
        L::COMMIT_ORDER
    }

    fn name(&self) -> &'static str {
        L::NAME
    }

    fn plan(&self) -> Plan {
        self.plan
    }

    fn is_changed(&self) -> bool {
        !self.pending.is_empty() || self.plan != Plan::Append
    }

    fn compact(&mut self) {
        self.plan = self.plan.max(Plan::Compact);
    }

    fn is_due_to_fold(&self, is_patient: bool) -> bool {
        let appended = self.cursor.appended();
        appended > L::FOLD_AFTER_BYTES && !(is_patient && appended * 2 < self.cursor.length())
    }

    fn torn(&self) -> Option<&Torn> {
        self.cursor.torn()
    }

    fn append(&mut self, writer: &mut Writer<'_>) -> Result<()> {
        writer.append(L::NAME, &mut self.cursor, &self.pending)?;
        self.records_since_snapshot += self.pending.drain(..).len();
        Ok(())
    }

    fn compacted(&mut self, view: &View<'_>, now: Millis) -> Result<Vec<Record<'static>>> {
        let (mut history, last_seq) = (History::<L>::new(), self.last_seq());
        if self.plan != Plan::Restart {
            history = history_where::<L>(view, L::may_retain)?;
        }
        if let Some(last) = self.pending.last_mut() {
            last.closes_commit = true;
        }
        for record in self.pending.drain(..) {
            history.push(Entry { event: L::Event::read(&record, L::NAME, 0)?, record });
        }
        let closing = std::mem::take(&mut self.state)
            .retain(&mut history, now)
            .into_iter()
            .zip(last_seq + 1..);
        let closing =
            closing.map(|((subject, event), seq)| event.record(seq, now, Actor::Upkeep, &subject));
        Ok(history.into_iter().map(|entry| entry.record).chain(closing).collect())
    }

    fn forget(&mut self) {
        *self = Self::default();
    }

    fn snapshot_if_due(&mut self, writer: &mut Writer<'_>) -> Result<()> {
        if !L::SNAPSHOTS {
            return Ok(());
        }
        if self.cursor == Cursor::default() {
            self.catch_up(writer.view())?;
        }
        let tail = (self.cursor.length() / JOURNAL_BYTES_PER_RECORD_OF_TAIL) as usize;
        if self.records_since_snapshot >= RECORDS_BEFORE_SNAPSHOT.max(tail) {
            let bytes = [SNAPSHOT_TAG.as_bytes(), &codec::encode(&self.state)].concat();
            writer.save_snapshot(L::NAME, &self.cursor, &bytes)?;
            self.records_since_snapshot = 0;
        }
        Ok(())
    }
}
