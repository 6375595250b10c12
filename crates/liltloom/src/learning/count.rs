//! Turning samples into epochs of counts.

use std::collections::{BTreeMap, BTreeSet};

use liltloom_draft::{cue_name, cues_in};
use liltloom_voice::{EXTRACTOR_VERSION, Tally};

use super::{Sample, map_many};
use crate::Register;
use crate::engine::{DAY, Millis};
use crate::evidence::{Cell, Epoch, Marker, Observed, Tallied, Tallies};

/// A day with more messages than this is counted on several cores.
const MESSAGES_PER_TASK: usize = 512;

/// Samples that were written together, and so are one piece of evidence.
type Document<'a> = Vec<&'a Sample>;

pub(super) fn observed(samples: &[&Sample], markers: Vec<Marker>, now: Millis) -> Observed {
    // What has no date is taken to be of the day on which it is learned.
    let mut days: BTreeMap<(Cell, i32), Vec<&Sample>> = BTreeMap::new();
    for &sample in samples {
        let day = sample.at.map_or(now, |at| at.min(now)).div_euclid(DAY) as i32;
        days.entry((sample.cell.clone().counted(), day)).or_default().push(sample);
    }
    let days = Vec::from_iter(days.into_iter().map(|(place, samples)| (place, documents(samples))));
    let tasks = days
        .iter()
        .flat_map(|(place, all)| all.chunks(MESSAGES_PER_TASK).map(move |part| (place, part)));
    let counted = map_many(tasks.collect(), samples.len() > 256, |((cell, day), documents)| {
        let mut tally = Tally::new(cell.writing.into());
        for document in documents {
            tally.add_document(document.iter().map(|sample| sample.prose.as_str()));
        }
        (cell, Epoch::on(*day, tally.counts()))
    });
    let mut cells: BTreeMap<&Cell, Vec<Epoch>> = BTreeMap::new();
    counted.into_iter().for_each(|(cell, epoch)| epoch.join(cells.entry(cell).or_default()));
    let epochs = cells
        .into_iter()
        .flat_map(|(cell, epochs)| epochs.into_iter().map(|it| (cell.clone(), it)));
    Observed {
        extractor: EXTRACTOR_VERSION,
        epochs: epochs.collect(),
        tallies: cliches(samples),
        markers: markers.concat(),
    }
}

/// A file's passages are one document, and so are one day's dated messages to people. Any other
/// message stands alone.
fn documents(day: Vec<&Sample>) -> Vec<Document<'_>> {
    let (mut together, mut alone) = (BTreeMap::<Option<usize>, Document<'_>>::new(), Vec::new());
    for sample in day {
        match sample.file.is_some()
            || sample.at.is_some() && sample.cell.register != Register::Prompt
        {
            true => together.entry(sample.file).or_default().push(sample),
            false => alone.push(vec![sample]),
        }
    }
    alone.extend(together.into_values());
    alone
}

/// The messages that hold each cliché, so that a draft is not told off for the user's own words.
fn cliches(samples: &[&Sample]) -> Tallies {
    let cues = |sample: &Sample| cues_in(&sample.prose).collect::<BTreeSet<u16>>();
    let own = samples.iter().copied().filter(|sample| !sample.cell.machine_like);
    let mut tallies = Tallies::new();
    for cue in map_many(own.collect(), samples.len() > 256, cues).into_iter().flatten() {
        *tallies.entry(Tallied::Cliche(cue_name(cue).unwrap_or_default()).name()).or_default() += 1;
    }
    tallies
}
