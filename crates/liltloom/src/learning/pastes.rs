//! Deciding, by the user's voice, which runs with a model's tone are the user's own after all.

use std::collections::BTreeSet;

use liltloom_voice::Tally;

use super::{Sample, map_many};
use crate::engine::Profile;
use crate::evidence::Slice;

/// Of the batch's own unsuspected messages, which speak for a voice that is new or has changed.
const MOST_WITNESSES: usize = 400;

pub(super) fn settle(profile: &Profile, samples: &mut [Sample]) {
    let suspects = samples.iter().filter(|sample| sample.is_suspect);
    for slice in suspects.map(Sample::expected_voice).collect::<BTreeSet<Slice>>() {
        let clear = samples.iter().filter(|it| !it.is_suspect && slice.takes_in(&it.cell));
        let step = clear.clone().count().div_ceil(MOST_WITNESSES).max(1);
        let mut tally = Tally::new(slice.writing.into());
        clear.step_by(step).for_each(|sample| tally.add(&sample.prose));
        let mut counts = profile.evidence().counts(&slice);
        counts.merge(&tally.counts());

        let suspects =
            samples.iter_mut().filter(|it| it.is_suspect && it.expected_voice() == slice);
        let (suspects, voice) = (Vec::from_iter(suspects), slice.voice(&counts));
        let is_much = suspects.len() > 32;
        map_many(suspects, is_much, |it| it.settle(|run| voice.likeness(&voice.count(run))));
    }
}
