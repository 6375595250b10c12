//! The bodies of journal format 1, which knew neither documents nor an epoch's first day.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::epoch::unpacked;
use super::{Aggregate, Cell, Epoch, Observed, Tallies};
use crate::engine::Millis;
use crate::{Register, Writing};

#[derive(Deserialize)]
struct OldCell(Option<String>, Register, Writing);

/// Its last day, its place in the order of arrival, and its counts.
#[derive(Deserialize)]
struct OldEpoch(
    i32,
    #[expect(dead_code, reason = "days have taken its place")] u64,
    Vec<(u32, u64, u64)>,
);

#[derive(Deserialize)]
pub(super) struct OldObserved {
    extractor: u16,
    epochs: Vec<(OldCell, OldEpoch)>,
    tallies: Tallies,
    #[serde(with = "serde_bytes")]
    markers: Vec<u8>,
}

#[derive(Deserialize)]
pub(super) struct OldAggregate {
    name: String,
    imported: bool,
    opened: Millis,
    extractor: u16,
    cells: Vec<(OldCell, Vec<OldEpoch>)>,
    tallies: Tallies,
    #[serde(with = "serde_bytes")]
    markers: Vec<u8>,
    bookmarks: BTreeMap<u64, Vec<u8>>,
}

impl From<OldCell> for Cell {
    fn from(OldCell(workspace, register, writing): OldCell) -> Self {
        Self { workspace, register, writing, machine_like: false }
    }
}

/// Each message stands for a document.
impl From<OldEpoch> for Epoch {
    fn from(OldEpoch(day, _, counts): OldEpoch) -> Self {
        let counts =
            counts.into_iter().map(|(step, seen, messages)| (step, seen, messages, messages));
        Self::on(day, unpacked(counts.collect()))
    }
}

impl From<OldObserved> for Observed {
    fn from(OldObserved { extractor, epochs, tallies, markers }: OldObserved) -> Self {
        let epochs = epochs.into_iter().map(|(cell, epoch)| (cell.into(), epoch.into())).collect();
        Self { extractor, epochs, tallies, markers }
    }
}

impl From<OldAggregate> for Aggregate {
    fn from(old: OldAggregate) -> Self {
        let OldAggregate { name, imported, opened, extractor, cells, tallies, markers, bookmarks } =
            old;
        let cells = cells
            .into_iter()
            .map(|(cell, epochs)| (cell.into(), epochs.into_iter().map(Epoch::from).collect()));
        Self {
            name,
            imported,
            opened,
            extractor,
            cells: cells.collect(),
            tallies,
            markers,
            bookmarks,
            marker_key: None,
            repeats: 0,
        }
    }
}

/// The sources that held what was typed to a tool.
const TYPED: [&str; 5] = ["live", "claude-code", "codex", "gemini", "dsh"];

impl Aggregate {
    /// Format 1 and export version 2 filed each prompt under the register that it sounded like.
    pub(crate) fn refile_prompts(&mut self) {
        if self.held_prompts() {
            for (cell, epochs) in std::mem::take(&mut self.cells) {
                let prompts = self
                    .cells
                    .entry(Cell { register: Register::Prompt, ..cell }.counted())
                    .or_default();
                epochs.into_iter().for_each(|epoch| epoch.join(prompts));
            }
        }
    }

    /// Only histories have bookmarks. Where the name is lost, a tool's folder shows beside messages
    /// of no clear register, which no document gave.
    fn held_prompts(&self) -> bool {
        let is_telegram =
            ["Telegram", "ChatExport", "result.json"].iter().any(|it| self.name.contains(it));
        let is_from_a_folder =
            |cell: &Cell| cell.workspace.is_some() && cell.register == Register::Default;
        TYPED.contains(&self.name.as_str())
            || !self.bookmarks.is_empty() && !is_telegram
            || self.imported && self.cells.keys().any(is_from_a_folder)
    }
}
