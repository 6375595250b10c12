//! Deciding, by the user's voice, which runs with a model's tone are the user's own after all.

use std::collections::BTreeSet;

use liltloom_voice::{Counts, Tally};

use super::{Sample, map_many};
use crate::Register;
use crate::engine::Profile;
use crate::evidence::Slice;

const MOST_WITNESSES: usize = 400;
const FEWEST_TO_TELL: usize = 8;

pub(super) fn settle(profile: &Profile, samples: &mut [Sample]) {
    let suspects = samples.iter().filter(|sample| sample.suspect.is_some());
    let slices: BTreeSet<Slice> = suspects.map(Sample::expected_voice).collect();
    let with_witnesses = |slice: Slice| {
        let mut counts = profile.evidence().sampled(&slice).counts;
        let is_chat = profile.evidence().is_established(&slice) && slice.voice(&counts).is_chat();
        counts.merge(&witnesses(samples, &slice, is_chat));
        (slice, counts)
    };
    for (slice, counts) in Vec::from_iter(slices.into_iter().map(with_witnesses)) {
        let suspects =
            samples.iter_mut().filter(|it| it.suspect.is_some() && it.expected_voice() == slice);
        let (suspects, voice) = (Vec::from_iter(suspects), slice.voice(&counts));
        let is_in_chat = voice.is_chat()
            && match slice.register {
                Register::Social => true,
                Register::Default => are_mostly_answers(&suspects),
                _ => false,
            };
        let is_much = suspects.len() > 32;
        map_many(suspects, is_much, |it| it.settle(|run| voice.likeness(run), is_in_chat));
    }
}

/// Where many long messages are plainly a model's, the doubtful ones are not the user's essays.
fn are_mostly_answers(suspects: &[&mut Sample]) -> bool {
    let sampled = suspects.iter().step_by(suspects.len().div_ceil(MOST_WITNESSES / 10).max(1));
    let plain = sampled.clone().filter(|sample| is_plainly_pasted(sample));
    suspects.len() >= FEWEST_TO_TELL && plain.count() * 3 > sampled.count()
}

fn is_plainly_pasted(sample: &Sample) -> bool {
    sample.suspect.as_ref().is_some_and(|it| !it.pasted(&sample.prose, &|_| None).is_empty())
}

/// The batch's own unsuspected messages, which speak for a voice that is new or has changed.
fn witnesses(samples: &[Sample], slice: &Slice, is_known_as_chat: bool) -> Counts {
    let all: Vec<&Sample> =
        samples.iter().filter(|it| it.reason.is_eligible() && slice.takes_in(&it.cell)).collect();
    // Where nearly all are suspected, the user's own manner is formal, and tone alone must choose.
    let suspects = all.iter().filter(|sample| sample.suspect.is_some()).count();
    let is_formal = !is_known_as_chat && suspects >= FEWEST_TO_TELL && suspects * 3 > all.len() * 2;
    let speaks =
        |sample: &&&Sample| sample.suspect.is_none() || is_formal && !is_plainly_pasted(sample);
    let mut tally = Tally::new(slice.writing.into());
    let spread = all.iter().step_by(all.len().div_ceil(MOST_WITNESSES).max(1));
    spread.filter(speaks).for_each(|sample| tally.add(&sample.prose));
    tally.counts()
}
