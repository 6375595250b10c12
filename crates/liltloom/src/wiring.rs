//! Opening a store, with every layer wired in.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use liltloom_journal::disk::{Disk, Folder, Memory};

use crate::engine::{Options, Profile, Selector, Store, Transaction, Wiring};
use crate::error::Result;
use crate::{authorization, capture, layers, migration, style};

impl Store {
    /// The store in a folder, which the first write creates.
    pub fn open(folder: impl Into<PathBuf>, options: Options) -> Self {
        let folder = folder.into();
        let place = std::path::absolute(&folder).unwrap_or_default().to_string_lossy().into_owned();
        let mut store = Self::on(Arc::new(Folder::new(folder)), options);
        store.place = place;
        store
    }

    /// A store that touches no file, and ends with its handle.
    pub fn in_memory(options: Options) -> Self {
        Self::on(Arc::new(Memory::default()), options)
    }

    /// For Liltloom's own tests, which simulate a disk.
    #[doc(hidden)]
    pub fn on(disk: Arc<dyn Disk>, options: Options) -> Self {
        Self::wired(disk, options, &Everything)
    }
}

struct Everything;

impl Wiring for Everything {
    fn migrate(&self, transaction: &mut Transaction<'_>) -> Result<()> {
        migration::run(transaction)
    }

    fn read_inbox(&self, transaction: &mut Transaction<'_>) {
        capture::privacy::read_inbox(transaction);
    }

    fn upkeep(&self, transaction: &mut Transaction<'_>) {
        style::exemplars::enforce_retention(transaction);
        authorization::turn::end_abandoned(transaction);
        layers::ALL.iter().for_each(|layer| layer.upkeep(transaction, false));
    }

    fn erase(&self, transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize {
        let in_layers: usize =
            layers::ALL.iter().map(|layer| layer.erase(transaction, selector)).sum();
        in_layers + style::erase(transaction, selector)
    }

    fn rebind(&self, transaction: &mut Transaction<'_>, session: &str, partner: &str) {
        layers::ALL.iter().for_each(|layer| layer.rebind(transaction, session, partner));
    }

    fn veil<'a>(&self, profile: &Profile, text: &'a str) -> Cow<'a, str> {
        layers::ALL.iter().fold(text.into(), |text, layer| layer.veil(profile, text))
    }
}
