//! Copies of our files that a sync service or a person has left in the store under other names.

use crate::error::{InFile, Result};
use crate::journal::Journal;
use crate::name::Name;
use crate::sweep::remove_if_present;

impl Journal {
    /// They are never read, and no erasure but `remove_copies` reaches them. `derived` are the
    /// stems of the files that are made from the journals.
    pub fn copies(&self, derived: &[&str]) -> Result<Vec<String>> {
        let is_ours = |name: &String| {
            self.disk
                .read(name, 0)
                .is_ok_and(|it| it.starts_with(b"LILTLOOM") || it.starts_with(b"LILTSNAP"))
        };
        let is_copy = |name: &String| {
            let is_derived = |file: &&str| {
                name != file && file.split('.').next().is_some_and(|stem| name.starts_with(stem))
            };
            Name::parse(name).is_none()
                && (derived.iter().any(is_derived)
                    || (name.contains("journal") || name.contains("snapshot")) && is_ours(name))
        };
        Ok(self.disk.list().in_file(".")?.into_iter().filter(is_copy).collect())
    }

    pub fn remove_copies(&self, derived: &[&str]) -> Result<()> {
        let copies = self.copies(derived)?;
        copies.iter().try_for_each(|name| remove_if_present(&*self.disk, name))?;
        if copies.is_empty() { Ok(()) } else { self.disk.sync_names().in_file(".") }
    }
}
