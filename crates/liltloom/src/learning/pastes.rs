//! Deciding, by the user's voice, which runs with a model's tone are the user's own after all.

use liltloom_voice::Tally;

use super::{Sample, map_many};
use crate::engine::Profile;
use crate::evidence::Slice;
use crate::{Register, Writing};

/// Of the batch's own unsuspected messages, which speak for a voice that is new or has changed.
const MOST_WITNESSES: usize = 400;

pub(super) fn settle(profile: &Profile, samples: &mut [Sample]) {
    for writing in [Writing::Zh, Writing::En] {
        let (suspected, clear): (Vec<&mut Sample>, Vec<&mut Sample>) = samples
            .iter_mut()
            .filter(|sample| sample.cell.writing == writing)
            .partition(|sample| !sample.suspects.is_empty());
        if suspected.is_empty() {
            continue;
        }
        let mut tally = Tally::new(writing.into());
        let witnesses = clear.iter().step_by(clear.len().div_ceil(MOST_WITNESSES).max(1));
        witnesses.for_each(|sample| tally.add(&sample.prose));
        let whole = Slice::global(Register::Default, writing);
        let mut counts = profile.evidence().counts(&whole);
        counts.merge(&tally.counts());

        let (voice, is_much) = (whole.voice(&counts), suspected.len() > 32);
        map_many(suspected, is_much, |sample| {
            sample.settle(|run| voice.likeness(&voice.count(run)))
        });
    }
}
