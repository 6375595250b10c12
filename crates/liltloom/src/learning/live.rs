//! Following a host's transcript as it grows.

use super::{LIVE_SOURCE, Sample, record_live};
use crate::engine::{Actor, Needs, Profile};
use crate::error::{Result, check_range};
use crate::evidence::{EvidenceEvent, sources};
use crate::ops::{ObserveTranscript, ReadCursor};
use crate::{Learned, Store};

const MOST_CURSOR_BYTES: usize = 256;

pub(crate) fn cursor(store: &Store, request: ReadCursor) -> Result<Option<Vec<u8>>> {
    store.read(Needs::EVIDENCE, |profile| {
        let live = profile.evidence().own_source(LIVE_SOURCE);
        let found = live.zip(marker(profile, &request.transcript));
        Ok(found.and_then(|((_, live), marker)| live.bookmarks.get(&marker).cloned()))
    })
}

pub(crate) fn observe_transcript(store: &Store, request: ObserveTranscript) -> Result<Learned> {
    check_range("cursor.length", request.cursor.len(), 0..=MOST_CURSOR_BYTES)?;
    let (mut learned, mut samples) = (Learned::default(), Vec::new());
    for message in request.messages {
        match Sample::of(message.into_prompt())? {
            Ok(sample) => samples.push(sample),
            Err(reason) => learned.tally(reason),
        }
    }
    store.write(Needs::EVIDENCE, |transaction| {
        // An unlearn takes cursors and markers with it, so a transcript is then read from its start.
        let unlearned = transaction.evidence().unlearned;
        samples.iter_mut().for_each(|sample| sample.rule_out_if_before(unlearned));
        record_live(transaction, &mut samples)?;
        // The cursor moves during a pause too, so that what was typed then is never read again.
        sources::ensure_key(transaction)?;
        let live = sources::open(transaction, LIVE_SOURCE)?;
        if let Some(marker) = marker(transaction, &request.transcript) {
            let event = EvidenceEvent::Bookmarked((marker, request.cursor));
            transaction.emit(Actor::Learning, &live, event);
        }
        Ok(())
    })?;
    samples.iter().for_each(|sample| learned.tally(sample.reason));
    Ok(learned)
}

fn marker(profile: &Profile, transcript: &str) -> Option<u64> {
    profile.evidence().marker(transcript.as_bytes()).map(u64::from_le_bytes)
}
