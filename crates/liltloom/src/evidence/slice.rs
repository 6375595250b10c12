//! The part of the evidence that one set of learned rules rests on.

use std::collections::BTreeSet;

use liltloom_voice::{Counts, Voice, recent};
use serde::{Deserialize, Serialize};

use super::{Cell, Epoch, Evidence};
use crate::{Register, Writing, workspace};

/// The default register takes in every register, and a workspace the folders below it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Slice {
    pub(crate) workspace: Option<String>,
    pub(crate) register: Register,
    pub(crate) writing: Writing,
}

impl Slice {
    pub(crate) fn global(register: Register, writing: Writing) -> Self {
        Self { workspace: None, register, writing }
    }

    pub(crate) fn takes_in(&self, cell: &Cell) -> bool {
        self.writing == cell.writing
            && (self.register == Register::Default || self.register == cell.register)
            && workspace::covers(self.workspace.as_deref(), cell.workspace.as_deref())
    }

    pub(crate) fn voice<'a>(&self, counts: &'a Counts) -> Voice<'a> {
        Voice::new(counts, self.writing.into(), self.register.into())
    }
}

impl Evidence {
    /// Every slice that has any evidence of its own.
    pub(crate) fn slices(&self) -> BTreeSet<Slice> {
        let cells: BTreeSet<&Cell> = self.cells().map(|(cell, _)| cell).collect();
        let mut slices = BTreeSet::new();
        for Cell { workspace, register, writing } in cells {
            for register in [Register::Default, *register] {
                slices.insert(Slice::global(register, *writing));
                slices.insert(Slice { workspace: workspace.clone(), register, writing: *writing });
            }
        }
        slices
    }

    /// Older writing fades once the voice has changed.
    pub(crate) fn counts(&self, slice: &Slice) -> Counts {
        let epochs = self.oldest_first(slice);
        let counts: Vec<&Counts> = epochs.iter().map(|epoch| &epoch.counts).collect();
        recent(&counts, slice.writing.into())
    }

    /// The newest hundred or so messages, or the newer half of fewer, apart from the rest.
    pub(crate) fn earlier_and_recent(&self, slice: &Slice) -> Option<[Counts; 2]> {
        let epochs = self.oldest_first(slice);
        let wanted = (self.size(slice).0 / 2).min(100);
        let mut halves = [Counts::default(), Counts::default()];
        for epoch in epochs.into_iter().rev() {
            let is_recent = halves[0].messages() == 0
                && halves[1].messages().saturating_add(epoch.messages() / 2) < wanted;
            halves[usize::from(is_recent)].merge(&epoch.counts);
        }
        halves.iter().all(|half| half.messages() >= 20).then_some(halves)
    }

    /// Messages and characters, whatever their age.
    pub(crate) fn size(&self, slice: &Slice) -> (u64, u64) {
        self.epochs(slice).fold((0, 0), |(messages, characters), epoch| {
            (
                messages.saturating_add(epoch.messages()),
                characters.saturating_add(epoch.counts.characters()),
            )
        })
    }

    /// Whether a slice has enough evidence to borrow none.
    pub(crate) fn is_established(&self, slice: &Slice) -> bool {
        let (messages, characters) = self.size(slice);
        messages >= 20 || (messages >= 5 && characters >= 1000)
    }

    fn oldest_first(&self, slice: &Slice) -> Vec<&Epoch> {
        let mut epochs: Vec<&Epoch> = self.epochs(slice).collect();
        epochs.sort_by_key(|epoch| epoch.age_order());
        epochs
    }

    fn epochs(&self, slice: &Slice) -> impl Iterator<Item = &Epoch> {
        self.cells().filter(|(cell, _)| slice.takes_in(cell)).flat_map(|(_, epochs)| epochs)
    }
}
