//! The few things that the journal asks of a disk, so that tests can break each of them.

mod folder;
mod memory;
#[cfg(feature = "simulation")]
mod simulated;

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub use folder::Folder;
pub use memory::Memory;
#[cfg(feature = "simulation")]
pub use simulated::{Call, Chance, Simulated, SyncClass};

/// One folder. Names are relative to it, and may lie in `cache/`.
pub trait Disk: Send + Sync {
    /// The file's bytes from `offset` on; empty when it is shorter than that.
    fn read(&self, name: &str, offset: u64) -> io::Result<Vec<u8>>;
    fn length(&self, name: &str) -> io::Result<u64> {
        Ok(self.read(name, 0)?.len() as u64)
    }
    /// Opens an existing file for writing.
    fn open(&self, name: &str) -> io::Result<Box<dyn File>>;
    /// Makes an empty file, in place of any of that name.
    fn create(&self, name: &str) -> io::Result<Box<dyn File>>;
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    fn remove(&self, name: &str) -> io::Result<()>;
    /// Every file's name; none when the folder does not exist.
    fn list(&self) -> io::Result<Vec<String>>;
    /// Makes earlier creations, renames and removals durable.
    fn sync_names(&self) -> io::Result<()>;
    /// Takes the one lock, or gives `None` when it stays taken for `wait`.
    fn lock(&self, access: Access, wait: Duration) -> io::Result<Option<Lock>>;
}

pub trait File {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()>;
    fn truncate(&mut self, length: u64) -> io::Result<()>;
    fn sync(&mut self) -> io::Result<()>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Keeps writers out, and creates nothing.
    Read,
    /// Keeps everyone out, and creates the folder and the lock file when they are absent.
    Write,
}

/// Releases the lock when dropped.
pub type Lock = Box<dyn Send>;

/// Tries until `attempt` succeeds or `wait` has passed.
fn poll(wait: Duration, mut attempt: impl FnMut() -> io::Result<bool>) -> io::Result<bool> {
    let start = Instant::now();
    let mut pause = Duration::from_micros(50);
    while !attempt()? {
        if start.elapsed() >= wait {
            return Ok(false);
        }
        std::thread::sleep(pause);
        pause = (pause * 2).min(Duration::from_millis(2));
    }
    Ok(true)
}

fn guard<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes as to a file: a gap reads as zeros.
fn write_into(content: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    let (overwritten, added) =
        bytes.split_at(content.len().saturating_sub(offset).min(bytes.len()));
    content.resize(content.len().max(offset), 0);
    content[offset..][..overwritten.len()].copy_from_slice(overwritten);
    content.extend_from_slice(added);
}
