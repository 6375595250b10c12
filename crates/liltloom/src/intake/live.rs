//! Following a conversation as it goes on.

use super::Batch;
use crate::capture::{Gate, Way};
use crate::engine::{Actor, Profile, Store, Transaction};
use crate::error::{Result, check_range};
use crate::evidence::EvidenceEvent;
use crate::learning::{self, LIVE_SOURCE};
use crate::requests::{Message, ObserveTranscript, ReadCursor};
use crate::style::sources;
use crate::{Learned, Observation, Reason};

const MOST_CURSOR_BYTES: usize = 256;

pub(crate) fn observe(store: &Store, message: Message) -> Result<Observation> {
    let mut batch = Batch::of(vec![message.into_prompt()], false)?;
    if batch.messages[0].asks_for_privacy() {
        crate::capture::privacy::hear(store, &batch.messages[0])?;
    }
    if !batch.samples.is_empty() || store.read(|profile| Ok(profile.control().keeps_words()))? {
        store.append(|transaction| take_in(transaction, &mut batch))?;
    }
    let reason = batch.reasons().next().unwrap_or(Reason::Empty);
    Ok(Observation { eligible: reason.is_eligible(), reason })
}

pub(crate) fn observe_transcript(store: &Store, request: ObserveTranscript) -> Result<Learned> {
    check_range("cursor.length", request.cursor.len(), 0..=MOST_CURSOR_BYTES)?;
    let mut batch =
        Batch::of(request.messages.into_iter().map(Message::into_prompt).collect(), false)?;
    store.append(|transaction| {
        // An unlearn takes cursors and markers with it, so a transcript is then read from its start.
        if let Some(unlearned) = transaction.evidence().unlearned {
            let earlier = batch
                .samples
                .iter_mut()
                .filter(|it| it.at.is_some_and(|at| transaction.precedes(at, unlearned)));
            earlier.for_each(|sample| sample.refuse(Reason::BeforeClear));
        }
        take_in(transaction, &mut batch)?;
        // The cursor moves during a pause too, so that what was typed then is never read again.
        sources::ensure_key(transaction)?;
        let live = sources::open(transaction, LIVE_SOURCE)?;
        if let Some(marker) = marker(transaction, &request.transcript) {
            transaction.emit(
                Actor::Learning,
                &live,
                EvidenceEvent::Bookmarked((marker, request.cursor)),
            );
        }
        Ok(())
    })?;
    let mut learned = Learned::default();
    batch.tally(&mut learned);
    Ok(learned)
}

fn take_in(transaction: &mut Transaction<'_>, batch: &mut Batch) -> Result<()> {
    batch.take_in(transaction, &mut Gate::new(Way::Live), LIVE_SOURCE)?;
    learning::derive_after(transaction, &batch.samples);
    Ok(())
}

pub(crate) fn cursor(store: &Store, request: ReadCursor) -> Result<Option<Vec<u8>>> {
    store.read(|profile| {
        let found =
            profile.evidence().own_source(LIVE_SOURCE).zip(marker(profile, &request.transcript));
        Ok(found.and_then(|((_, live), marker)| live.bookmarks.get(&marker).cloned()))
    })
}

fn marker(profile: &Profile, transcript: &str) -> Option<u64> {
    profile.evidence().marker(transcript.as_bytes()).map(u64::from_le_bytes)
}
