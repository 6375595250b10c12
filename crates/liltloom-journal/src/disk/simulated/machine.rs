//! What runs on the storage: locks, and the call at which something goes wrong.

use std::io;

use super::storage::Storage;
use super::{Call, Chance, SyncClass};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mishap {
    Crash,
    Failure,
}

struct Planned {
    mishap: Mishap,
    kind: Option<Call>,
    calls_left: usize,
}

pub(super) struct Machine {
    pub(super) storage: Storage,
    pub(super) chance: Chance,
    pub(super) capacity: Option<usize>,
    pub(super) ignored: Option<SyncClass>,
    pub(super) calls: Vec<Call>,
    /// Open files and locks belong to one boot.
    pub(super) boot: u64,
    pub(super) lock_holders: usize,
    pub(super) is_lock_shared: bool,
    planned: Vec<Planned>,
    has_crashed: bool,
}

impl Machine {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            storage: Storage::default(),
            chance: Chance::new(seed),
            capacity: None,
            ignored: None,
            calls: Vec::new(),
            boot: 0,
            lock_holders: 0,
            is_lock_shared: false,
            planned: Vec::new(),
            has_crashed: false,
        }
    }

    pub(super) fn fork(&self, seed: u64) -> Self {
        let (capacity, ignored) = (self.capacity, self.ignored);
        Self { storage: self.storage.clone(), capacity, ignored, ..Self::new(seed) }
    }

    pub(super) fn plan(&mut self, mishap: Mishap, kind: Option<Call>, nth: usize) {
        self.planned.push(Planned { mishap, kind, calls_left: nth });
    }

    pub(super) fn restart(&mut self) {
        self.planned.clear();
        (self.boot, self.lock_holders, self.has_crashed) = (self.boot + 1, 0, false);
    }

    /// Makes a call that is done wholly or not at all, even when it reports an error.
    pub(super) fn call<T>(
        &mut self,
        kind: Call,
        effect: impl FnOnce(&mut Self) -> io::Result<T>,
    ) -> io::Result<T> {
        if self.begin(kind)?.is_none() {
            return effect(self);
        }
        if kind.changes_disk() && self.chance.coin() {
            effect(self)?;
        }
        Err(fault())
    }

    /// Counts a call, and gives what befalls it.
    pub(super) fn begin(&mut self, kind: Call) -> io::Result<Option<Mishap>> {
        if self.has_crashed {
            return Err(fault());
        }
        self.calls.push(kind);
        let mut due = None;
        self.planned.retain_mut(|planned| {
            if planned.kind.is_some_and(|counted| counted != kind) {
                return true;
            }
            if planned.calls_left == 0 {
                due = Some(planned.mishap);
                return false;
            }
            planned.calls_left -= 1;
            true
        });
        self.has_crashed = due == Some(Mishap::Crash);
        Ok(due)
    }
}

pub(super) fn fault() -> io::Error {
    io::Error::other("simulated fault")
}
