//! Turning samples into epochs of counts.

use std::collections::{BTreeMap, BTreeSet};

use liltloom_draft::{cue_name, cues_in};
use liltloom_voice::{EXTRACTOR_VERSION, Tally};

use super::{Sample, map_many};
use crate::engine::{Millis, Profile};
use crate::evidence::{Cell, Epoch, Marker, Observed, Tallied, Tallies, epoch_size};

const DAY: Millis = 86_400_000;

/// A sample, and its place in the order of arrival.
type Arrived<'a> = (&'a Sample, u64);

pub(super) fn observed(samples: &[&Sample], markers: Vec<Marker>, profile: &Profile) -> Observed {
    // A message's age is its date, or else its order of arrival.
    let typed = |sample: &Sample| sample.at.map_or(profile.now, |at| at.min(profile.now));
    let mut by_age = samples.to_vec();
    by_age.sort_by_key(|sample| typed(sample));

    let mut cells: BTreeMap<&Cell, Vec<Arrived<'_>>> = BTreeMap::new();
    let before = profile.evidence().last_arrival();
    for (sample, nth) in by_age.into_iter().zip(1..) {
        cells.entry(&sample.cell).or_default().push((sample, before.saturating_add(nth)));
    }
    let groups = cells.values().flat_map(|samples| epochs_of(samples)).collect();
    let epochs = map_many(groups, samples.len() > 256, |group: &[Arrived<'_>]| {
        let (newest, arrival) = group[group.len() - 1];
        let mut tally = Tally::new(newest.cell.writing.into());
        group.iter().for_each(|(sample, _)| tally.add(&sample.prose));
        let day = typed(newest).div_euclid(DAY) as i32;
        (newest.cell.clone(), Epoch { day, arrival, counts: tally.counts() })
    });
    let (tallies, markers) = (cliches(samples), markers.concat());
    Observed { extractor: EXTRACTOR_VERSION, epochs, tallies, markers }
}

/// The messages that hold each cliché, so that a draft is not told off for the user's own words.
fn cliches(samples: &[&Sample]) -> Tallies {
    let cues = |sample: &Sample| cues_in(&sample.prose).collect::<BTreeSet<u16>>();
    let mut tallies = Tallies::new();
    for cue in map_many(samples.to_vec(), samples.len() > 256, cues).into_iter().flatten() {
        *tallies.entry(Tallied::Cliche(cue_name(cue).unwrap_or_default()).name()).or_default() += 1;
    }
    tallies
}

/// Cuts one cell's samples, which are oldest first, into groups of an epoch's size.
fn epochs_of<T>(mut samples: &[T]) -> Vec<&[T]> {
    let (mut groups, all) = (Vec::new(), samples.len());
    while !samples.is_empty() {
        let size = epoch_size((all - samples.len()) as u64).min(samples.len() as u64) as usize;
        let (older, group) = samples.split_at(samples.len() - size);
        groups.push(group);
        samples = older;
    }
    groups.reverse();
    groups
}
