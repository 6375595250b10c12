//! The simulated disk as the journal sees it.

use std::io::{self, ErrorKind};
use std::sync::MutexGuard;
use std::time::Duration;

use super::machine::{Machine, Mishap, fault};
use super::storage::{Change, FileId};
use super::{Call, Simulated, SyncClass};
use crate::disk::{Access, Disk, File, Lock, poll};

impl Simulated {
    fn handle(&self, id: FileId, class: SyncClass) -> Box<dyn File> {
        Box::new(OpenFile { disk: self.clone(), boot: self.machine().boot, id, class })
    }
}

impl Disk for Simulated {
    fn read(&self, name: &str, offset: u64) -> io::Result<Vec<u8>> {
        self.machine().call(Call::Read, |Machine { storage, .. }| {
            let bytes = &storage.content(storage.find(name)?).seen;
            Ok(bytes.get(offset as usize..).unwrap_or_default().to_vec())
        })
    }

    fn length(&self, name: &str) -> io::Result<u64> {
        self.machine().call(Call::Read, |Machine { storage, .. }| {
            Ok(storage.content(storage.find(name)?).seen.len() as u64)
        })
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn File>> {
        let id = self.machine().call(Call::Open, |machine| machine.storage.find(name))?;
        Ok(self.handle(id, SyncClass::Append))
    }

    fn create(&self, name: &str) -> io::Result<Box<dyn File>> {
        let id = self.machine().call(Call::Create, |machine| Ok(machine.storage.create(name)))?;
        let is_journal = name.ends_with(".journal");
        Ok(self.handle(id, if is_journal { SyncClass::Generation } else { SyncClass::Manifest }))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.machine().call(Call::Rename, |machine| machine.storage.unlink(from, Some(to)))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.machine().call(Call::Remove, |machine| machine.storage.unlink(name, None))
    }

    fn list(&self) -> io::Result<Vec<String>> {
        self.machine().call(Call::List, |machine| Ok(machine.storage.names()))
    }

    fn sync_names(&self) -> io::Result<()> {
        self.machine().call(Call::SyncNames, |machine| {
            if machine.ignored != Some(SyncClass::Names) {
                machine.storage.sync_names();
            }
            Ok(())
        })
    }

    fn lock(&self, access: Access, wait: Duration) -> io::Result<Option<Lock>> {
        let boot = self.machine().call(Call::Lock, |machine| Ok(machine.boot))?;
        let taken = poll(wait, || {
            let (mut machine, shares) = (self.machine(), access == Access::Read);
            let is_free = machine.lock_holders == 0 || (shares && machine.is_lock_shared);
            if is_free {
                machine.lock_holders += 1;
                machine.is_lock_shared = shares;
            }
            Ok(is_free)
        })?;
        Ok(taken.then(|| Box::new(HeldLock { disk: self.clone(), boot }) as Lock))
    }
}

struct HeldLock {
    disk: Simulated,
    boot: u64,
}

impl Drop for HeldLock {
    fn drop(&mut self) {
        let mut machine = self.disk.machine();
        if machine.boot == self.boot {
            machine.lock_holders -= 1;
        }
    }
}

struct OpenFile {
    disk: Simulated,
    boot: u64,
    id: FileId,
    class: SyncClass,
}

impl OpenFile {
    fn machine(&self) -> io::Result<MutexGuard<'_, Machine>> {
        Some(self.disk.machine()).filter(|machine| machine.boot == self.boot).ok_or_else(fault)
    }
}

impl File for OpenFile {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut machine = self.machine()?;
        let (mut length, mut outcome) = (bytes.len(), Ok(()));
        if machine.begin(Call::Write)?.is_some() {
            let part = machine.chance.below(length + 1);
            (length, outcome) = ([0, part, length][machine.chance.below(3)], Err(fault()));
        }
        if let Some(capacity) = machine.capacity {
            let free = capacity.saturating_sub(machine.storage.used());
            let furthest = machine.storage.content(self.id).seen.len() + free;
            let room = furthest.saturating_sub(offset as usize);
            if room < length {
                (length, outcome) = (room, Err(ErrorKind::StorageFull.into()));
            }
        }
        if length > 0 {
            let change = Change::Write(offset as usize, bytes[..length].into());
            machine.storage.content(self.id).change(change);
        }
        outcome
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.machine()?.call(Call::Truncate, |machine| {
            machine.storage.content(self.id).change(Change::Truncate(length as usize));
            Ok(())
        })
    }

    fn sync(&mut self) -> io::Result<()> {
        let machine = &mut *self.machine()?;
        let mishap = machine.begin(Call::Sync)?;
        let content = machine.storage.content(self.id);
        match mishap {
            _ if machine.ignored == Some(self.class) => {}
            Some(Mishap::Failure) => content.drop_unsynced(&mut machine.chance),
            Some(Mishap::Crash) if machine.chance.coin() => {}
            Some(Mishap::Crash) | None => content.sync(),
        }
        mishap.map_or(Ok(()), |_| Err(fault()))
    }
}
