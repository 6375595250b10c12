//! Adding up epochs so that a changed voice takes over, and a steady one keeps its evidence.

use liltloom_text::Register;
use liltloom_text::script::Writing;

use crate::count::counter::END;
use crate::count::shape::Shape;
use crate::habit::catalogue;
use crate::{Count, Counter, Counts, Voice};

/// The newest messages, which always count in full. Each older band ends half as far back again.
const FRESH: f64 = 100.0;
const GROWTH: f64 = 1.5;
/// What a band keeps of the next newer one's weight, after a plain change. It is far below
/// `1 / GROWTH`, so that any amount of old writing adds up to a few messages.
const FADED: f64 = 0.1;
/// The surprise at which bands start to fade, and at which the change is plain.
const DOUBT: f64 = 25.0;
const CHANGE: f64 = 60.0;

/// The weighted sum of `epochs`, which come oldest first. No weight is above 1, or above that of
/// anything newer.
pub fn recent(epochs: &[&Counts], writing: Writing) -> Counts {
    let mut sum = Sum::new();
    epochs.iter().for_each(|epoch| sum.add(epoch, 1.0));
    let all = sum.counts();
    if all.messages() as f64 <= FRESH {
        return all;
    }
    let weights = weights(epochs, &Watch::new(&all, writing));
    if weights.iter().all(|&weight| weight == 1.0) {
        return all;
    }
    let mut sum = Sum::new();
    epochs.iter().zip(weights).for_each(|(epoch, weight)| sum.add(epoch, weight));
    sum.counts()
}

/// An epoch that straddles bands is shared between them, so weights move smoothly as it ages.
fn weights(epochs: &[&Counts], watch: &Watch) -> Vec<f64> {
    let mut bands = vec![watch.blank()];
    let mut shares = Vec::new();
    let (mut age, mut edge) = (0.0, FRESH);
    for (index, epoch) in epochs.iter().enumerate().rev() {
        let size = epoch.messages().max(1) as f64;
        let end = age + size;
        loop {
            let (band, share) = (bands.len() - 1, (end.min(edge) - age) / size);
            watch.add(&mut bands[band], epoch, share);
            shares.push((index, band, share));
            age = end.min(edge);
            if end <= edge {
                break;
            }
            edge *= GROWTH;
            bands.push(watch.blank());
        }
    }
    let band_weights = band_weights(&bands, watch);
    let mut weights = vec![1.0; epochs.len()];
    for (index, band, share) in shares {
        weights[index] -= share * (1.0 - band_weights[band]);
    }
    weights
}

fn band_weights(bands: &[Vec<f64>], watch: &Watch) -> Vec<f64> {
    let add = |sum: &mut [f64], band: &[f64], weight: f64| {
        sum.iter_mut().zip(band).for_each(|(sum, seen)| *sum = (*sum + weight * seen).max(0.0));
    };
    let (mut newer, mut older) = (bands[0].clone(), watch.blank());
    bands[1..].iter().for_each(|band| add(&mut older, band, 1.0));
    let mut weights = vec![1.0];
    let mut weight = 1.0;
    for band in &bands[1..] {
        // The band alone may be an odd spell, and all that is older may hide a band that agrees.
        let surprise = watch.surprise(&newer, band).min(watch.surprise(&newer, &older));
        weight *= FADED.powf(((surprise - DOUBT) / (CHANGE - DOUBT)).clamp(0.0, 1.0));
        weights.push(weight);
        add(&mut newer, band, weight);
        add(&mut older, band, -1.0);
    }
    weights
}

/// The counters that rules rest on, where they are frequent enough to show a change.
struct Watch {
    /// Where a band holds each counter. Shapes stay at their ids; position 0 takes the unwatched.
    positions: Vec<u16>,
    watched: Vec<Watched>,
}

struct Watched {
    at: usize,
    base: usize,
    clumping: f64,
}

impl Watch {
    fn new(all: &Counts, writing: Writing) -> Watch {
        let voice = Voice::new(all, writing, Register::Default);
        let mut positions = vec![0; END as usize];
        let mut watched = Vec::new();
        (0..Shape::ALL.len()).for_each(|id| positions[id] = id as u16 + 1);
        for counter in catalogue::counters(writing).filter(|&c| all.get(c).messages >= 10) {
            let at = &mut positions[counter.0 as usize];
            if *at == 0 {
                *at = (1 + Shape::ALL.len() + watched.len()) as u16;
            }
            let clumping = voice.usual(counter).clumping.into();
            watched.push(Watched { at: (*at).into(), base: counter.base() as usize + 1, clumping });
        }
        Watch { positions, watched }
    }

    fn blank(&self) -> Vec<f64> {
        vec![0.0; 1 + Shape::ALL.len() + self.watched.len()]
    }

    fn add(&self, band: &mut [f64], epoch: &Counts, share: f64) {
        for count in epoch.entries() {
            let at = self.positions.get(count.counter.0 as usize).copied().unwrap_or(0);
            band[usize::from(at)] += share * count.seen as f64;
        }
    }

    /// Adds up the squared errors that neither chance nor a change of subject explains. One habit
    /// reversed and many habits shifted both raise it.
    fn surprise(&self, a: &[f64], b: &[f64]) -> f64 {
        const DRIFT: f64 = 0.03;
        const ORDINARY: f64 = 3.0;
        let excess = |&Watched { at, base, clumping }: &Watched| {
            if a[base] < 1.0 || b[base] < 1.0 {
                return 0.0;
            }
            let (first, second) = (a[at] / a[base], b[at] / b[base]);
            let variance = clumping * (1.0 / a[base] + 1.0 / b[base]) + DRIFT * (first + second);
            (4.0 * (first.sqrt() - second.sqrt()).powi(2) / variance - ORDINARY).max(0.0)
        };
        self.watched.iter().map(excess).sum()
    }
}

/// A weighted sum that takes one step for each entry.
struct Sum {
    /// For each id, its position in `rows` plus one.
    positions: Vec<u16>,
    rows: Vec<(Counter, [f64; 2])>,
    /// Counters of a later version.
    unknown: Vec<(Counter, [f64; 2])>,
}

impl Sum {
    fn new() -> Sum {
        Sum { positions: vec![0; END as usize], rows: Vec::new(), unknown: Vec::new() }
    }

    fn add(&mut self, epoch: &Counts, weight: f64) {
        for &Count { counter, seen, messages } in epoch.entries() {
            let values = [seen, messages].map(|value| value as f64 * weight);
            match self.positions.get_mut(counter.0 as usize) {
                None => self.unknown.push((counter, values)),
                Some(position @ 0) => {
                    self.rows.push((counter, values));
                    *position = self.rows.len() as u16;
                }
                Some(position) => {
                    let row = &mut self.rows[usize::from(*position) - 1].1;
                    *row = [row[0] + values[0], row[1] + values[1]];
                }
            }
        }
    }

    fn counts(self) -> Counts {
        let count = |(counter, values): (Counter, [f64; 2])| {
            let [seen, messages] = values.map(|value| (value + 0.5) as u64);
            Count { counter, seen, messages }
        };
        Counts::from_entries(self.rows.into_iter().chain(self.unknown).map(count).collect())
    }
}
