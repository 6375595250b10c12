//! Which of a person's writing shows how they write now.
//!
//! It is that of their last three years, or what came since their voice plainly changed. Both go by
//! days and documents, so no amount of text from one sitting can stand for the person.

use liltloom_text::Register;
use liltloom_text::script::Writing;

use crate::count::counter::END;
use crate::count::shape::Shape;
use crate::habit::catalogue;
use crate::{Counts, Voice};

/// What was written between two days, which count from the Unix epoch.
#[derive(Clone, Copy)]
pub struct Period<'a> {
    pub counts: &'a Counts,
    pub first_day: i32,
    pub last_day: i32,
    /// On how many of those days.
    pub days: u32,
}

const WINDOW_DAYS: i32 = 3 * 365;
/// The window ends at the fifth newest day of writing, so that a few late texts do not move it.
const STRAY_DAYS: u64 = 5;
/// For someone who writes seldom, the window reaches further back.
const WINDOW: Extent = Extent { documents: 30, days: 20, span: 0 };
/// What a new voice must have lasted.
const NEW_VOICE: Extent = Extent { documents: 20, days: 8, span: 60 };
/// The mean excess of the watched counters from which two stretches are in different voices. One
/// author's documents differ by up to 0.3 in `measure recency`, and two authors' by about 1.
const CHANGE: f64 = 0.55;

#[derive(Clone, Copy)]
struct Extent {
    documents: u64,
    days: u64,
    span: i32,
}

impl Extent {
    fn is_reached_by(self, periods: &[Period<'_>]) -> bool {
        let documents = periods.iter().map(|it| it.counts.documents()).fold(0, u64::saturating_add);
        let first = periods.iter().map(|it| it.first_day).min();
        let span = first
            .zip(periods.last())
            .map_or(0, |(first, last)| last.last_day.saturating_sub(first));
        documents >= self.documents && days(periods) >= self.days && span >= self.span
    }

    /// The latest start from which the periods reach it.
    fn latest_start(self, periods: &[Period<'_>]) -> Option<usize> {
        let starts = Vec::from_iter(0..periods.len());
        starts.partition_point(|&start| self.is_reached_by(&periods[start..])).checked_sub(1)
    }
}

/// Periods of several sources may share days.
fn days(periods: &[Period<'_>]) -> u64 {
    let mut counted_from = i64::MAX;
    let new_days = |period: &Period<'_>| {
        let (first, last) = (i64::from(period.first_day), i64::from(period.last_day));
        let room = (counted_from.min(last + 1) - first).max(0) as u64;
        counted_from = counted_from.min(first);
        room.min(period.days.into())
    };
    periods.iter().rev().map(new_days).sum()
}

/// The position of the first period that counts. `periods` are in the order of their last days.
pub fn current_from(periods: &[Period<'_>], writing: Writing) -> usize {
    let Some(least) = WINDOW.latest_start(periods) else {
        return changed_at(periods, writing).unwrap_or(0);
    };
    let end = Extent { documents: 0, days: STRAY_DAYS, span: 0 }.latest_start(periods).unwrap_or(0);
    let opening = periods[end].last_day.saturating_sub(WINDOW_DAYS);
    let inside = periods.iter().position(|it| it.first_day.midpoint(it.last_day) >= opening);
    let start = inside.unwrap_or(0).min(least);
    start + changed_at(&periods[start..], writing).unwrap_or(0)
}

/// Where a new voice began. Each half of what follows must differ from what came before, or one
/// large batch would pass for a change.
fn changed_at(periods: &[Period<'_>], writing: Writing) -> Option<usize> {
    /// Many sources make many periods, and a change need not be placed more finely than this.
    const MOST_TRIED: usize = 40;
    let latest = NEW_VOICE.latest_start(periods).filter(|&latest| latest > 0)?;
    let watch = Watch::new(&Counts::sum(periods.iter().map(|it| it.counts)), writing);
    let running = watch.running_totals(periods);
    let between = |from: usize, to: usize| {
        Vec::from_iter(running[to].iter().zip(&running[from]).map(|(to, from)| to - from))
    };
    let difference = |start: usize| {
        let span = periods[periods.len() - 1].last_day.saturating_sub(periods[start].first_day) / 2;
        let half = Extent { documents: 0, days: days(&periods[start..]) / 2, span };
        let middle = half.latest_start(periods).filter(|&middle| middle > start)?;
        let before = between(0, start);
        let halves = [between(start, middle), between(middle, periods.len())];
        let [earlier, later] = halves.map(|half| watch.difference(&half, &before));
        Some((start, earlier.min(later)))
    };
    let tried = (1..=latest).rev().step_by(latest.div_ceil(MOST_TRIED)).filter_map(difference);
    let (start, difference) = tried.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (difference >= CHANGE).then_some(start)
}

/// The counters that rules rest on, where they are frequent enough to show a change.
struct Watch {
    /// Where a row holds each counter. Shapes follow their ids; position 0 takes the unwatched.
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
        for counter in catalogue::counters(writing).filter(|&c| all.get(c).documents >= 10) {
            let at = &mut positions[counter.0 as usize];
            if *at == 0 {
                *at = (1 + Shape::ALL.len() + watched.len()) as u16;
            }
            let clumping = voice.usual(counter).clumping.into();
            watched.push(Watched { at: (*at).into(), base: counter.base() as usize + 1, clumping });
        }
        Watch { positions, watched }
    }

    /// The sightings before each period, and then those of all.
    fn running_totals(&self, periods: &[Period<'_>]) -> Vec<Vec<f64>> {
        let mut totals = vec![vec![0.0; 1 + Shape::ALL.len() + self.watched.len()]];
        for period in periods {
            let mut row = totals[totals.len() - 1].clone();
            for count in period.counts.entries() {
                let at = self.positions.get(count.counter.0 as usize).copied().unwrap_or(0);
                row[usize::from(at)] += count.seen as f64;
            }
            totals.push(row);
        }
        totals
    }

    /// The mean of the squared errors that neither chance nor a change of subject explains. One
    /// habit reversed and many habits shifted both raise it.
    fn difference(&self, a: &[f64], b: &[f64]) -> f64 {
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
        self.watched.iter().map(excess).sum::<f64>() / self.watched.len().max(1) as f64
    }
}
