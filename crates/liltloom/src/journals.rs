//! Every journal that this release knows.

use crate::control::Control;
use crate::conversation::Conversations;
use crate::engine::{State, Store, Visitor};
use crate::error::{Result, upgrade};
use crate::evidence::Evidence;
use crate::layers;
use crate::route::Ledger;
use crate::style::Style;

pub(crate) fn each(visitor: &mut impl Visitor) -> Result<()> {
    visitor.visit::<Control>()?;
    visitor.visit::<Evidence>()?;
    layers::each_journal(visitor)?;
    visitor.visit::<Conversations>()?;
    visitor.visit::<Ledger>()?;
    visitor.visit::<crate::sync::Stamps>()?;
    visitor.visit::<Style>()
}

impl Visitor for Vec<&'static str> {
    fn visit<S: State>(&mut self) -> Result<()> {
        self.push(S::NAME);
        Ok(())
    }
}

pub(crate) fn names() -> Vec<&'static str> {
    let mut names = Vec::new();
    each(&mut names).expect("listing cannot fail");
    names
}

/// For what would otherwise leave out a later release's journal without a word.
pub(crate) fn check_all_known(store: &Store) -> Result<()> {
    store.journal.read(|view| match view.layers().find(|name| !names().contains(name)) {
        Some(name) => Err(upgrade(phrase!("数据层 {name}", "the layer {name}"))),
        None => Ok(()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Event;

    struct Specified;

    impl Visitor for Specified {
        fn visit<S: State>(&mut self) -> Result<()> {
            let page = include_str!("../../../journal-format.md");
            for (kind, name) in (0..100).filter_map(|kind| Some((kind, S::Event::name(kind, 1)?))) {
                assert!(page.contains(&format!("| {} | {kind} | `{name}` |", S::NAME)), "{name}");
            }
            Ok(())
        }
    }

    #[test]
    fn the_format_page_lists_every_event() {
        each(&mut Specified).unwrap();
    }
}
