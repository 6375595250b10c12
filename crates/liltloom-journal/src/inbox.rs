//! Small files that anyone may leave without the lock, for the next writer to act on.

use crate::error::{InFile, Result};
use crate::journal::Journal;
use crate::sweep::remove_if_present;

const SUFFIX: &str = ".inbox";

impl Journal {
    /// It is on the disk when this returns. `tag` must differ between writers.
    pub fn leave_in_inbox(&self, tag: &str, bytes: &[u8]) -> Result<()> {
        let last =
            self.inbox().pop().and_then(|(name, _)| name.split('-').next()?.parse::<u32>().ok());
        let name = format!("{:09}-{tag}{SUFFIX}", last.map_or(0, |last| last.saturating_add(1)));
        let draft = format!("{name}.new");
        let mut file = self.disk.create(&draft).in_file(&draft)?;
        file.write_at(0, bytes).and_then(|()| file.sync()).in_file(&draft)?;
        drop(file);
        self.disk.rename(&draft, &name).and_then(|()| self.disk.sync_names()).in_file(&name)
    }

    /// Each file's name and bytes, oldest first.
    pub fn inbox(&self) -> Vec<(String, Vec<u8>)> {
        let mut names = self.disk.list().unwrap_or_default();
        names.retain(|name| name.ends_with(SUFFIX));
        names.sort();
        names
            .into_iter()
            .filter_map(|name| self.disk.read(&name, 0).ok().map(|bytes| (name, bytes)))
            .collect()
    }

    pub fn discard_from_inbox(&self, name: &str) -> Result<()> {
        remove_if_present(&*self.disk, name)?;
        self.disk.sync_names().in_file(".")
    }
}
