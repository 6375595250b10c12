//! A disk for tests, which loses whatever a real one is allowed to lose.

mod chance;
mod device;
mod machine;
mod storage;

use std::sync::{Arc, Mutex, MutexGuard};

use super::guard;
pub use chance::Chance;
use machine::{Machine, Mishap};

/// What a call to the disk does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Call {
    Read,
    Open,
    List,
    Lock,
    Create,
    Write,
    Truncate,
    Sync,
    Rename,
    Remove,
    SyncNames,
}

impl Call {
    /// A crash at any other call is the same as one just before the next of these.
    pub fn changes_disk(self) -> bool {
        !matches!(self, Self::Read | Self::Open | Self::List | Self::Lock)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SyncClass {
    /// Of a file that was opened, not created.
    Append,
    /// Of a new journal.
    Generation,
    /// Of any other new file.
    Manifest,
    /// Of the folder.
    Names,
}

/// A seeded folder in memory that tells written from synced. Clones share it; forks do not.
///
/// ```
/// use liltloom_journal::disk::{Disk, Simulated};
///
/// let save = |disk: &Simulated| {
///     let mut file = disk.create("new")?;
///     file.write_at(0, b"whole")?;
///     file.sync()?;
///     disk.rename("new", "saved")
/// };
/// let disk = Simulated::new(1);
/// for point in disk.crash_points(|trial| drop(save(trial))) {
///     let trial = disk.fork(point as u64);
///     trial.crash_at(point);
///     assert!(save(&trial).is_err());
///     trial.power_cut();
///     assert!(trial.read("saved", 0).ok().is_none_or(|bytes| bytes == b"whole"));
/// }
/// ```
#[derive(Clone)]
pub struct Simulated(Arc<Mutex<Machine>>);

impl Simulated {
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(Machine::new(seed))))
    }

    /// A copy with the same synced and unsynced content, capacity and ignored sync, on which no
    /// process has run yet. Bytes are shared until one side changes them.
    pub fn fork(&self, seed: u64) -> Self {
        Self(Arc::new(Mutex::new(self.machine().fork(seed))))
    }

    /// Every call that `action` makes, tried on a fork.
    pub fn rehearse(&self, action: impl FnOnce(&Self)) -> Vec<Call> {
        let trial = self.fork(0);
        action(&trial);
        std::mem::take(&mut trial.machine().calls)
    }

    /// The numbers of the calls by which `action` changes the disk, for [`Self::crash_at`].
    pub fn crash_points(&self, action: impl FnOnce(&Self)) -> Vec<usize> {
        let calls = self.rehearse(action);
        (0..calls.len()).filter(|&nth| calls[nth].changes_disk()).collect()
    }

    /// The process dies in the `nth` call from now, counted from 0. That call is done wholly, in
    /// part or not at all, and every call fails until [`Self::restart`] or [`Self::power_cut`].
    pub fn crash_at(&self, nth: usize) {
        self.machine().plan(Mishap::Crash, None, nth);
    }

    /// The `nth` call from now reports an error, though it may have been done. As on Linux, a
    /// failed sync drops writes, which stay readable and which no later sync makes durable.
    pub fn fail_at(&self, nth: usize) {
        self.machine().plan(Mishap::Failure, None, nth);
    }

    /// As [`Self::crash_at`], counting only calls of one kind.
    pub fn crash_at_call(&self, kind: Call, nth: usize) {
        self.machine().plan(Mishap::Crash, Some(kind), nth);
    }

    /// As [`Self::fail_at`], counting only calls of one kind.
    pub fn fail_at_call(&self, kind: Call, nth: usize) {
        self.machine().plan(Mishap::Failure, Some(kind), nth);
    }

    /// Ends open files, locks and planned mishaps. What was written stays, synced or not.
    pub fn restart(&self) {
        self.machine().restart();
    }

    /// Restarts, and keeps, drops or tears each unsynced write and change of name, whatever
    /// their order. No handle on a store should outlive this.
    pub fn power_cut(&self) {
        let machine = &mut *self.machine();
        machine.restart();
        machine.storage.lose_unsynced(&mut machine.chance);
    }

    /// Leaves room for `free` more bytes, and for whatever is removed; `None` lifts the limit.
    pub fn limit_space(&self, free: Option<usize>) {
        let mut machine = self.machine();
        machine.capacity = free.map(|free| machine.storage.used() + free);
    }

    /// Makes these syncs succeed and do nothing, so that a test can show that it needs them.
    pub fn ignore_syncs(&self, class: SyncClass) {
        self.machine().ignored = Some(class);
    }

    /// The files that hold `bytes`, or that a power cut could bring back with them.
    pub fn files_holding(&self, bytes: impl AsRef<[u8]>) -> Vec<String> {
        self.machine().storage.files_holding(bytes.as_ref())
    }

    fn machine(&self) -> MutexGuard<'_, Machine> {
        guard(&self.0)
    }
}
