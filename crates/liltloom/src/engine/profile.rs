//! All layers' state at one moment.

use liltloom_journal::View;

use super::projection::Pending;
use super::{Layer, Millis, Projection};
use crate::control::Control;
use crate::error::{Result, upgrade};
use crate::evidence::Evidence;
use crate::style::Style;

/// How much of the store an operation reads. Evidence grows with use, so a prompt never loads it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Needs {
    #[default]
    Rules,
    Evidence,
    /// Refuses a store with a layer that this release doesn't know.
    Everything,
}

#[derive(Default)]
pub(crate) struct Profile {
    pub(crate) control: Projection<Control>,
    pub(crate) style: Projection<Style>,
    pub(super) evidence: Projection<Evidence>,
    pub(super) loaded: Needs,
    pub(crate) now: Millis,
}

impl Profile {
    pub(crate) const LAYERS: [&str; 3] = [Control::NAME, Style::NAME, Evidence::NAME];

    pub(crate) fn catch_up(&mut self, view: &View<'_>, needs: Needs, now: Millis) -> Result<()> {
        (self.loaded, self.now) = (needs, now);
        if needs == Needs::Everything
            && let Some(layer) = view.layers().find(|layer| !Self::LAYERS.contains(layer))
        {
            return Err(upgrade(phrase!("数据层 {layer}", "the layer {layer}")));
        }
        self.control.catch_up(view)?;
        self.style.catch_up(view)?;
        if needs == Needs::Rules { Ok(()) } else { self.evidence.catch_up(view) }
    }

    /// For erasing everything: a layer that can't be read counts as empty.
    pub(crate) fn catch_up_where_whole(&mut self, view: &View<'_>, now: Millis) {
        (self.loaded, self.now) = (Needs::Everything, now);
        drop((
            self.control.catch_up(view),
            self.style.catch_up(view),
            self.evidence.catch_up(view),
        ));
    }

    pub(crate) fn evidence(&self) -> &Evidence {
        assert_ne!(self.loaded, Needs::Rules, "the operation did not ask for evidence");
        &self.evidence
    }

    pub(crate) fn journal_bytes(&self) -> u64 {
        self.control.length() + self.style.length() + self.evidence.length()
    }

    /// Evidence first, so that an interrupted commit leaves no rule ahead of its evidence.
    pub(super) fn layers(&mut self) -> [&mut dyn Pending; 3] {
        [&mut self.evidence, &mut self.style, &mut self.control]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Event;

    fn assert_specified<L: Layer>() {
        let page = include_str!("../../../../journal-format.md");
        for (kind, name) in (0..100).filter_map(|kind| Some((kind, L::Event::name(kind, 1)?))) {
            assert!(page.contains(&format!("| {} | {kind} | `{name}` |", L::NAME)), "{name}");
        }
    }

    #[test]
    fn the_format_page_lists_every_event() {
        assert_specified::<Control>();
        assert_specified::<Style>();
        assert_specified::<Evidence>();
    }
}
