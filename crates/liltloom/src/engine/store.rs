//! The handle through which every front end works.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use liltloom_journal::Journal;
use liltloom_journal::disk::Disk;

use super::{Profile, Transaction, Wiring};
use crate::error::Result;
use crate::models::Models;
use crate::{Locale, Time};

/// What a store takes from its surroundings.
#[derive(Clone)]
pub struct Options {
    pub(crate) locale: Locale,
    pub(crate) lock_wait: Duration,
    pub(crate) clock: Arc<dyn Fn() -> Time + Send + Sync>,
    pub(super) zone: Arc<dyn Fn(Time) -> i32 + Send + Sync>,
    models: Option<Arc<dyn Models>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            locale: Locale::default(),
            lock_wait: Duration::from_secs(30),
            clock: Arc::new(chrono::Utc::now),
            zone: Arc::new(|_| 0),
            models: None,
        }
    }
}

impl Options {
    /// The language of messages: Chinese unless set.
    #[must_use]
    pub fn locale(self, locale: Locale) -> Self {
        Self { locale, ..self }
    }

    /// How long to wait for another process's write: 30 seconds unless set.
    #[must_use]
    pub fn lock_wait(self, lock_wait: Duration) -> Self {
        Self { lock_wait, ..self }
    }

    /// The source of the time: the system's unless set.
    #[must_use]
    pub fn clock(self, clock: impl Fn() -> Time + Send + Sync + 'static) -> Self {
        Self { clock: Arc::new(clock), ..self }
    }

    /// How many seconds the user's clock is ahead of UTC, which says when their day begins.
    #[must_use]
    pub fn utc_offset(self, seconds: i32) -> Self {
        self.time_zone(move |_| seconds)
    }

    /// The same for a zone with summer time: the offset in seconds at any moment.
    #[must_use]
    pub fn time_zone(self, offset_at: impl Fn(Time) -> i32 + Send + Sync + 'static) -> Self {
        Self { zone: Arc::new(offset_at), ..self }
    }

    /// Lends the library a way to the model route. Without one, no model is ever called.
    #[must_use]
    pub fn models(self, models: Arc<dyn Models>) -> Self {
        Self { models: Some(models), ..self }
    }
}

/// Bytes of an unfinished write, left by a crash, that a later write removed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trimmed {
    /// The journal.
    pub file: String,
    /// Where they began.
    pub offset: u64,
    /// How many there were.
    pub bytes: u64,
}

/// One person's profile. Threads may share a handle, and processes a folder: each call first
/// catches up with what the others wrote, and no file stays open between calls.
pub struct Store {
    pub(crate) journal: Arc<Journal>,
    /// Its folder, if it has one.
    pub(crate) place: String,
    profile: Mutex<Profile>,
    trimmed: Mutex<Vec<Trimmed>>,
    options: Options,
}

impl Store {
    pub(crate) fn wired(
        disk: Arc<dyn Disk>,
        options: Options,
        wiring: &'static dyn Wiring,
    ) -> Self {
        let journal = Arc::new(Journal::new(disk, options.lock_wait));
        // A store that is read-only or damaged says so when it is used.
        let _ = journal.finish_interrupted_sweep();
        let profile = Mutex::new(Profile::new(journal.clone(), options.clone(), wiring));
        Self { journal, place: String::new(), profile, trimmed: Mutex::default(), options }
    }

    /// What this handle has trimmed since it was last asked, for the front end to report.
    pub fn take_trimmed(&self) -> Vec<Trimmed> {
        std::mem::take(&mut self.trimmed.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn locale(&self) -> Locale {
        self.options.locale
    }

    pub(crate) fn models(&self) -> Option<&dyn Models> {
        self.options.models.as_deref()
    }

    pub(crate) fn date_at(&self, time: Time) -> chrono::NaiveDate {
        (time + chrono::TimeDelta::seconds((self.options.zone)(time).into())).date_naive()
    }

    pub(crate) fn journal_bytes(&self) -> Result<u64> {
        self.journal.read(|view| Ok(view.bytes()))
    }

    pub(crate) fn localised<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.in_locale(self.options.locale))
    }

    pub(crate) fn read<T>(&self, query: impl FnOnce(&Profile) -> Result<T>) -> Result<T> {
        self.bring_up_to_date()?;
        self.read_as_it_is(query)
    }

    fn bring_up_to_date(&self) -> Result<()> {
        if self.journal.read(|view| Result::Ok(view.is_outdated()))? {
            // A store that cannot be written is read as it is.
            let _ = self.locked(|_| Ok(()));
        }
        Ok(())
    }

    /// Without bringing it up to date.
    pub(crate) fn read_as_it_is<T>(&self, query: impl FnOnce(&Profile) -> Result<T>) -> Result<T> {
        let mut profile = self.profile();
        profile.begin(false);
        profile.checked(query(&profile))
    }

    /// Runs `decide` under the lock and commits its events, with whatever upkeep is due.
    pub(crate) fn write<T>(
        &self,
        decide: impl FnOnce(&mut Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        let (mut decide, mut reply) = (Some(decide), None);
        self.write_any(&mut |transaction| {
            reply = decide.take().map(|decide| decide(transaction)).transpose()?;
            Ok(())
        })?;
        Ok(reply.expect("a write that succeeds has decided"))
    }

    /// Not generic, so that it is compiled once and not for each operation.
    fn write_any(&self, decide: &mut dyn FnMut(&mut Transaction<'_>) -> Result<()>) -> Result<()> {
        self.locked(|mut transaction| {
            let decided = decide(&mut transaction);
            self.commit(transaction, decided)
        })
    }

    /// The same for the frequent writes of a conversation, where each journal commits by itself.
    pub(crate) fn append<T>(
        &self,
        decide: impl FnOnce(&mut Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        self.write(|transaction| {
            transaction.commit_separately();
            decide(transaction)
        })
    }

    /// Decides as `write` does, and commits nothing.
    pub(crate) fn rehearse<T>(
        &self,
        decide: impl FnOnce(&mut Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        self.locked(|mut transaction| {
            let reply = decide(&mut transaction);
            transaction.checked(reply)
        })
    }

    /// Like `write`, for replacing everything: damage is no obstacle.
    pub(crate) fn overwrite<T>(
        &self,
        decide: impl FnOnce(&mut Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut profile = self.profile();
        let mut transaction = Transaction::new(&mut profile, self.journal.write_over_damage()?);
        let reply = decide(&mut transaction)?;
        transaction.commit().map(|_| reply)
    }

    /// Lends a transaction on a store that is up to date. Unless it is committed, its events are dropped.
    fn locked<T>(&self, act: impl FnOnce(Transaction<'_>) -> Result<T>) -> Result<T> {
        let (mut profile, mut has_read_inbox) = (self.profile(), false);
        loop {
            let mut transaction = Transaction::new(&mut profile, self.journal.write()?);
            if transaction.is_outdated() {
                let migrated = transaction.wiring.migrate(&mut transaction);
                self.commit(transaction, migrated)?;
            } else if !has_read_inbox && !transaction.inbox().is_empty() {
                has_read_inbox = true;
                let names =
                    Vec::from_iter(transaction.inbox().iter().map(|(name, _)| name.clone()));
                transaction.commit_separately();
                transaction.wiring.read_inbox(&mut transaction);
                // A request that cannot be carried out stays, and holds from where it is.
                if self.commit(transaction, Ok(())).is_ok() {
                    names.iter().try_for_each(|name| self.journal.discard_from_inbox(name))?;
                }
            } else {
                return act(transaction);
            }
        }
    }

    fn commit(&self, mut transaction: Transaction<'_>, decided: Result<()>) -> Result<()> {
        if decided.is_ok() {
            transaction.wiring.upkeep(&mut transaction);
        }
        transaction.checked(decided)?;
        let torn = transaction.commit()?.into_iter();
        let trimmed =
            torn.map(|torn| Trimmed { file: torn.file, offset: torn.offset, bytes: torn.bytes });
        self.trimmed.lock().unwrap_or_else(PoisonError::into_inner).extend(trimmed);
        Ok(())
    }

    fn profile(&self) -> MutexGuard<'_, Profile> {
        self.profile.lock().unwrap_or_else(|poisoned| {
            // A panic may have left it half changed, and the journal can rebuild it.
            let mut profile = poisoned.into_inner();
            *profile = Profile::new(self.journal.clone(), self.options.clone(), profile.wiring);
            self.profile.clear_poison();
            profile
        })
    }
}
