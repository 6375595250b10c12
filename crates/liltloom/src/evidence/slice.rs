//! The part of the evidence that describes one kind of text in one language.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;
use liltloom_voice::{Counts, Voice, current_from};
use serde::{Deserialize, Serialize};

use super::{Cell, Epoch, Evidence};
use crate::{Register, Writing, voice_scope};

/// The default register takes in every other but prompts, and a workspace the folders below it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Slice {
    pub(crate) workspace: Option<String>,
    pub(crate) register: Register,
    pub(crate) writing: Writing,
}

/// How much writing there is.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Size {
    pub(crate) messages: u64,
    pub(crate) characters: u64,
    pub(crate) documents: u64,
}

/// A slice's counts, as they are used.
pub(crate) struct Sampled {
    /// Of the writing that shows how the user writes now.
    pub(crate) counts: Counts,
    /// Also what is older, or was set aside.
    pub(crate) ever: Counts,
    /// The first day of `counts`, if older writing was left out.
    pub(crate) since: Option<i32>,
    writing: Writing,
    /// The default register reads as the only kind that it holds.
    manner: Register,
}

impl Sampled {
    pub(crate) fn voice(&self) -> Voice<'_> {
        Voice::new(&self.counts, self.writing.into(), self.manner.into()).out_of(&self.ever)
    }
}

impl Size {
    fn of<'a>(epochs: impl IntoIterator<Item = &'a Epoch>) -> Self {
        epochs.into_iter().fold(Self::default(), |sum, Epoch { counts, .. }| Self {
            messages: sum.messages.saturating_add(counts.messages()),
            characters: sum.characters.saturating_add(counts.characters()),
            documents: sum.documents.saturating_add(counts.documents()),
        })
    }

    /// Enough to describe a kind of text with no help from another.
    pub(crate) fn is_established(self) -> bool {
        self.messages >= 20 || (self.messages >= 5 && self.characters >= 1000)
    }
}

impl Slice {
    pub(crate) fn global(register: Register, writing: Writing) -> Self {
        Self { workspace: None, register, writing }
    }

    pub(crate) fn takes_in(&self, cell: &Cell) -> bool {
        self.writing == cell.writing
            && cell.register.counts_for().any(|register| register == self.register)
            && voice_scope::counts_for(cell.workspace.as_deref(), self.workspace.as_deref())
    }

    pub(crate) fn voice<'a>(&self, counts: &'a Counts) -> Voice<'a> {
        Voice::new(counts, self.writing.into(), self.register.into())
    }
}

impl Cell {
    /// The widest slice of its kind of text that takes it in: its voice's, or the global one.
    pub(crate) fn home(&self) -> Slice {
        let workspace = voice_scope::only(self.workspace.as_deref()).map(str::to_owned);
        Slice { workspace, register: self.register, writing: self.writing }
    }
}

impl Register {
    /// The registers that a text of this kind is evidence for.
    pub(crate) fn counts_for(self) -> impl Iterator<Item = Self> {
        let is_part = !matches!(self, Self::Default | Self::Prompt);
        is_part.then_some(Self::Default).into_iter().chain([self])
    }
}

impl Evidence {
    /// Each global slice that has evidence, and each workspace's that is established.
    pub(crate) fn slices(&self) -> BTreeSet<Slice> {
        let places: BTreeSet<&str> =
            self.cells().filter_map(|(cell, _)| cell.workspace.as_deref()).collect();
        let mut parts: BTreeMap<(Option<&str>, Register, Writing), Size> = BTreeMap::new();
        for (cell, epochs) in self.cells() {
            let size = Size::of(epochs);
            let above = cell.workspace.iter().flat_map(|place| Path::new(place).ancestors());
            let above = above.filter_map(|folder| places.get(folder.to_str()?).copied());
            for (place, register) in above
                .map(Some)
                .chain(cell.home().workspace.is_none().then_some(None))
                .cartesian_product(cell.register.counts_for().collect_vec())
            {
                let sum = parts.entry((place, register, cell.writing)).or_default();
                (sum.messages, sum.characters) = (
                    sum.messages.saturating_add(size.messages),
                    sum.characters.saturating_add(size.characters),
                );
            }
        }
        let wanted = parts
            .into_iter()
            .filter(|((place, ..), size)| place.is_none() || size.is_established());
        wanted
            .map(|((place, register, writing), _)| Slice {
                workspace: place.map(str::to_owned),
                register,
                writing,
            })
            .collect()
    }

    pub(crate) fn sampled(&self, slice: &Slice) -> Sampled {
        let epochs = self.oldest_first(slice);
        let periods = Vec::from_iter(epochs.iter().map(|epoch| epoch.period()));
        let (old, current) = periods.split_at(current_from(&periods, slice.writing.into()));
        let registers = self.cells_in(slice).map(|(cell, _)| cell.register);
        Sampled {
            counts: Counts::sum(current.iter().map(|period| period.counts)),
            ever: Counts::sum(
                self.cells_in(slice).flat_map(|(_, epochs)| epochs).map(|it| &it.counts),
            ),
            since: current.iter().map(|period| period.first_day).min().filter(|_| !old.is_empty()),
            writing: slice.writing,
            manner: registers.dedup().exactly_one().unwrap_or(slice.register),
        }
    }

    /// The newest hundred or so messages, or the newer half of fewer, apart from the rest.
    pub(crate) fn earlier_and_recent(&self, slice: &Slice) -> Option<[Counts; 2]> {
        let wanted = (self.size(slice).messages / 2).min(100);
        let mut halves = [Counts::default(), Counts::default()];
        for epoch in self.oldest_first(slice).into_iter().rev() {
            let is_recent = halves[0].messages() == 0
                && halves[1].messages().saturating_add(epoch.messages() / 2) < wanted.max(1)
                || halves[1].messages() == 0;
            halves[usize::from(is_recent)].merge(&epoch.counts);
        }
        halves.iter().all(|half| half.messages() >= 20).then_some(halves)
    }

    /// Whatever its age, and less what was set aside.
    pub(crate) fn size(&self, slice: &Slice) -> Size {
        Size::of(self.own_epochs(slice))
    }

    pub(crate) fn is_established(&self, slice: &Slice) -> bool {
        self.size(slice).is_established()
    }

    /// Whether messages of no clear register are enough to compare any draft with.
    pub(crate) fn has_unsorted(&self, writing: Writing) -> bool {
        let whole = Slice::global(Register::Default, writing);
        let unsorted = self.cells_in(&whole).filter(|(cell, _)| cell.register == Register::Default);
        Size::of(unsorted.flat_map(|(_, epochs)| epochs)).messages * 4 > self.size(&whole).messages
    }

    fn oldest_first(&self, slice: &Slice) -> Vec<&Epoch> {
        let mut epochs = self.own_epochs(slice);
        epochs.sort_by_key(|epoch| epoch.age_order());
        epochs
    }

    /// What reads like a model counts only for someone who mostly writes so: in several documents,
    /// or in all that they have shown.
    fn own_epochs(&self, slice: &Slice) -> Vec<&Epoch> {
        let mut sides: [Vec<&Epoch>; 2] = Default::default();
        self.cells_in(slice)
            .for_each(|(cell, epochs)| sides[usize::from(cell.machine_like)].extend(epochs));
        let [plain, formal] = sides.each_ref().map(|side| Size::of(side.iter().copied()).documents);
        let whole = Slice {
            workspace: voice_scope::only(slice.workspace.as_deref()).map(str::to_owned),
            ..Slice::global(Register::Default, slice.writing)
        };
        let is_all = || self.cells_in(&whole).all(|(cell, _)| cell.machine_like);
        let [mut own, machine_like] = sides;
        if formal / 2 >= plain && (formal >= 3 || formal > 0 && is_all()) {
            own.extend(machine_like);
        }
        own
    }

    /// A workspace's cells lie together, so that many workspaces do not cost their square.
    fn cells_in<'a>(&'a self, slice: &Slice) -> impl Iterator<Item = (&'a Cell, &'a Vec<Epoch>)> {
        let first = Cell {
            workspace: slice.workspace.clone(),
            register: Register::Default,
            writing: Writing::Zh,
            machine_like: false,
        };
        let may_be_below = |(cell, _): &(&Cell, _)| {
            slice.workspace.iter().zip(&cell.workspace).all(|(top, place)| place.starts_with(top))
        };
        let near = self
            .counts()
            .flat_map(move |cells| cells.range(first.clone()..).take_while(may_be_below));
        near.filter(|(cell, _)| slice.takes_in(cell))
    }
}
