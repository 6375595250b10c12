use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Access, Disk, File, Lock, guard, poll, write_into};

type Content = Arc<Mutex<Vec<u8>>>;

/// A folder that lives in memory alone. Clones share it.
#[derive(Debug, Clone, Default)]
pub struct Memory {
    files: Arc<Mutex<BTreeMap<String, Content>>>,
    locked: Arc<AtomicBool>,
}

impl Memory {
    fn content(&self, name: &str) -> io::Result<Content> {
        guard(&self.files).get(name).cloned().ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl Disk for Memory {
    fn read(&self, name: &str, offset: u64) -> io::Result<Vec<u8>> {
        Ok(guard(&*self.content(name)?).get(offset as usize..).unwrap_or_default().to_vec())
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn File>> {
        Ok(Box::new(self.content(name)?))
    }

    fn create(&self, name: &str) -> io::Result<Box<dyn File>> {
        guard(&self.files).insert(name.to_owned(), Content::default());
        self.open(name)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut files = guard(&self.files);
        let content = files.remove(from).ok_or(ErrorKind::NotFound)?;
        files.insert(to.to_owned(), content);
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        guard(&self.files).remove(name).map(drop).ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn list(&self) -> io::Result<Vec<String>> {
        Ok(guard(&self.files).keys().cloned().collect())
    }

    fn sync_names(&self) -> io::Result<()> {
        Ok(())
    }

    fn lock(&self, _: Access, wait: Duration) -> io::Result<Option<Lock>> {
        let taken = poll(wait, || Ok(!self.locked.swap(true, Ordering::Acquire)))?;
        Ok(taken.then(|| Box::new(HeldLock(Arc::clone(&self.locked))) as Lock))
    }
}

struct HeldLock(Arc<AtomicBool>);

impl Drop for HeldLock {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Release);
    }
}

impl File for Content {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        write_into(&mut guard(self), offset as usize, bytes);
        Ok(())
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        guard(self).resize(length as usize, 0);
        Ok(())
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}
