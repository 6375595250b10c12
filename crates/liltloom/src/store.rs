//! The handle through which every front end works.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use liltloom_journal::Journal;
use liltloom_journal::disk::{Disk, Folder, Memory};

use crate::engine::{Millis, Needs, Profile, Transaction};
use crate::error::Result;
use crate::models::Models;
use crate::ops::Operation;
use crate::{Learner, Locale, Time, migration, upkeep};

/// What a store takes from its surroundings.
#[derive(Clone)]
pub struct Options {
    pub(crate) locale: Locale,
    pub(crate) lock_wait: Duration,
    pub(crate) clock: Arc<dyn Fn() -> Time + Send + Sync>,
    zone: Millis,
    models: Option<Arc<dyn Models>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            locale: Locale::default(),
            lock_wait: Duration::from_secs(30),
            clock: Arc::new(chrono::Utc::now),
            zone: 0,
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
        Self { zone: Millis::from(seconds) * 1000, ..self }
    }

    /// Without it, no model is ever called.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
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
    pub(crate) journal: Journal,
    profile: Mutex<Profile>,
    trimmed: Mutex<Vec<Trimmed>>,
    options: Options,
}

impl Store {
    /// The store in a folder, which the first write creates.
    pub fn open(folder: impl Into<PathBuf>, options: Options) -> Self {
        Self::on(Arc::new(Folder::new(folder)), options)
    }

    /// A store that touches no file, and ends with its handle.
    pub fn in_memory(options: Options) -> Self {
        Self::on(Arc::new(Memory::default()), options)
    }

    internal! {
        /// The store on any disk, such as the crash tests' simulated one.
        pub fn on(disk: Arc<dyn Disk>, options: Options) -> Self {
            let journal = Journal::new(disk, options.lock_wait);
            // A store that is read-only or damaged says so when it is used.
            let _ = journal.finish_interrupted_sweep();
            Self { journal, profile: Mutex::default(), trimmed: Mutex::default(), options }
        }
    }

    /// Runs an operation as the user.
    pub fn run<O: Operation>(&self, operation: O) -> Result<O::Reply> {
        self.localised(operation.execute(self))
    }

    /// Starts learning many messages, which is much faster than one operation for each.
    pub fn learner(&self) -> Learner<'_> {
        Learner::new(self)
    }

    /// What this handle has trimmed since it was last asked, for the front end to report.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn take_trimmed(&self) -> Vec<Trimmed> {
        std::mem::take(&mut self.trimmed.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn locale(&self) -> Locale {
        self.options.locale
    }

    pub(crate) fn models(&self) -> Option<&dyn Models> {
        self.options.models.as_deref()
    }

    pub(crate) fn journal_bytes(&self) -> Result<u64> {
        self.journal.read(|view| Ok(view.bytes()))
    }

    pub(crate) fn localised<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.in_locale(self.options.locale))
    }

    pub(crate) fn read<T>(
        &self,
        needs: Needs,
        query: impl FnOnce(&Profile) -> Result<T>,
    ) -> Result<T> {
        let mut profile = self.profile();
        self.journal.read(|view| profile.catch_up(view, needs))?;
        if profile.style.survey.is_mixed {
            drop(profile);
            // A store that cannot be written is read as it is.
            let _ = self.locked(Needs::RULES, |_| Ok(()));
            profile = self.profile();
            self.journal.read(|view| profile.catch_up(view, needs))?;
        }
        query(&profile)
    }

    /// Runs `decide` under the lock and commits its events, with whatever retention is due.
    pub(crate) fn write<T>(
        &self,
        needs: Needs,
        decide: impl FnOnce(&mut Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        self.locked(needs, |transaction| {
            self.commit(transaction, |transaction| {
                let reply = decide(transaction)?;
                upkeep::after_command(transaction)?;
                Ok(reply)
            })
        })
    }

    /// Changes what is known of conversations, which is cheap to lose.
    pub(crate) fn note<T>(&self, change: impl FnOnce(&mut Transaction<'_>) -> T) -> Result<T> {
        self.write(Needs::CONVERSATIONS, |transaction| {
            transaction.skip_sync();
            Ok(change(transaction))
        })
    }

    /// Lends a transaction that has caught up. Unless it is committed, its events are dropped.
    pub(crate) fn locked<T>(
        &self,
        needs: Needs,
        act: impl FnOnce(Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut profile = self.profile();
        let mut writer = self.journal.write()?;
        profile.now = self.now();
        profile.catch_up(writer.view(), needs)?;
        if profile.style.survey.is_mixed {
            self.commit(Transaction::new(&mut profile, writer), |transaction| {
                migration::run(transaction).and_then(|()| upkeep::after_command(transaction))
            })?;
            writer = self.journal.write()?;
            profile.catch_up(writer.view(), needs)?;
        }
        act(Transaction::new(&mut profile, writer))
    }

    /// Like `write`, for replacing everything: damage is no obstacle.
    pub(crate) fn overwrite<T>(
        &self,
        needs: Needs,
        decide: impl FnOnce(&mut Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut profile = self.profile();
        let writer = self.journal.write_over_damage()?;
        profile.now = self.now();
        profile.catch_up_where_whole(writer.view(), needs);
        self.commit(Transaction::new(&mut profile, writer), decide)
    }

    fn commit<T>(
        &self,
        mut transaction: Transaction<'_>,
        decide: impl FnOnce(&mut Transaction<'_>) -> Result<T>,
    ) -> Result<T> {
        let reply = decide(&mut transaction)?;
        let torn = transaction.commit()?.into_iter();
        let trimmed =
            torn.map(|torn| Trimmed { file: torn.file, offset: torn.offset, bytes: torn.bytes });
        self.trimmed.lock().unwrap_or_else(PoisonError::into_inner).extend(trimmed);
        Ok(reply)
    }

    fn now(&self) -> Millis {
        (self.options.clock)().timestamp_millis()
    }

    fn profile(&self) -> MutexGuard<'_, Profile> {
        let mut profile = self.profile.lock().unwrap_or_else(|poisoned| {
            // A panic may have left it half changed, and the journal can rebuild it.
            let mut profile = poisoned.into_inner();
            *profile = Profile::default();
            self.profile.clear_poison();
            profile
        });
        (profile.now, profile.zone) = (self.now(), self.options.zone);
        profile
    }
}
