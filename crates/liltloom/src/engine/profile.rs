//! The store's state at one moment. A journal is read when it is first asked for.

use std::any::Any;
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use liltloom_journal::Journal;

use super::projection::Pending;
use super::{Millis, Options, Projection, Selector, State, Transaction};
use crate::error::{Error, Result};

const MOST_JOURNALS: usize = 16;

/// What lower modules need done by those that know every layer.
pub(crate) trait Wiring: Sync {
    /// Brings a store of an earlier format up to date.
    fn migrate(&self, transaction: &mut Transaction<'_>) -> Result<()>;
    /// Carries out the requests that were left in the inbox.
    fn read_inbox(&self, transaction: &mut Transaction<'_>);
    /// What every commit carries besides its command.
    fn upkeep(&self, transaction: &mut Transaction<'_>);
    /// Gives how many records went.
    fn erase(&self, transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize;
    /// A conversation has a new partner.
    fn rebind(&self, transaction: &mut Transaction<'_>, session: &str, partner: &str);
    /// A stored text, less what no model may be shown.
    fn veil<'a>(&self, profile: &Profile, text: &'a str) -> Cow<'a, str>;
}

/// Something done to each journal in turn.
pub(crate) trait Visitor {
    fn visit<S: State>(&mut self) -> Result<()>;
}

pub(crate) struct Profile {
    journal: Arc<Journal>,
    pub(super) options: Options,
    pub(crate) wiring: &'static dyn Wiring,
    /// The projections that this operation has brought level with their journals.
    level: [OnceCell<Box<dyn Pending>>; MOST_JOURNALS],
    /// Those that an earlier operation left.
    behind: RefCell<BTreeMap<&'static str, Box<dyn Pending>>>,
    /// A journal that cannot be read looks empty, and the operation then fails with its error.
    pub(super) failures: RefCell<BTreeMap<&'static str, Error>>,
    inbox: OnceCell<Vec<(String, Vec<u8>)>>,
    has_lock: bool,
    pub(crate) now: Millis,
}

impl Profile {
    pub(super) fn new(
        journal: Arc<Journal>,
        options: Options,
        wiring: &'static dyn Wiring,
    ) -> Self {
        let (level, behind, failures, inbox) = Default::default();
        Self { journal, options, wiring, level, behind, failures, inbox, has_lock: false, now: 0 }
    }

    /// Starts an operation, which must see what other processes have written since the last.
    pub(super) fn begin(&mut self, has_lock: bool) {
        let level = self.level.iter_mut().filter_map(OnceCell::take);
        self.behind.get_mut().extend(level.map(|projection| (projection.name(), projection)));
        self.failures.get_mut().clear();
        self.inbox.take();
        (self.has_lock, self.now) = (has_lock, (self.options.clock)().timestamp_millis());
    }

    pub(crate) fn state<S: State>(&self) -> &S {
        let mut slots = self.level.iter().map(|slot| slot.get_or_init(|| self.caught_up::<S>()));
        let projection = slots.find_map(|it| (&**it as &dyn Any).downcast_ref::<Projection<S>>());
        projection.expect("there are more slots than journals")
    }

    pub(super) fn projection<S: State>(&mut self) -> &mut Projection<S> {
        self.state::<S>();
        let projection = self.projections().find_map(|it| (it as &mut dyn Any).downcast_mut());
        projection.expect("it has just been loaded")
    }

    pub(super) fn projections(&mut self) -> impl Iterator<Item = &mut dyn Pending> {
        self.level.iter_mut().filter_map(|slot| Some(&mut **slot.get_mut()?))
    }

    fn caught_up<S: State>(&self) -> Box<dyn Pending> {
        let earlier = self.behind.borrow_mut().remove(S::NAME);
        let mut projection = earlier.unwrap_or_else(|| Box::<Projection<S>>::default());
        let read = match self.has_lock {
            true => {
                self.journal.view().map_err(Error::from).and_then(|view| projection.catch_up(&view))
            }
            false => self.journal.read(|view| projection.catch_up(view)),
        };
        if let Err(error) = read {
            projection.forget();
            self.failures.borrow_mut().insert(S::NAME, error);
        }
        projection
    }

    /// An outcome counts only if all that it rests on could be read.
    pub(super) fn checked<T>(&self, outcome: Result<T>) -> Result<T> {
        self.failure().map_or(outcome, Err)
    }

    fn failure(&self) -> Option<crate::Error> {
        self.failures.borrow().values().next().cloned()
    }

    /// Requests that were left without the lock, oldest first, each with its file's name.
    pub(crate) fn inbox(&self) -> &[(String, Vec<u8>)] {
        self.inbox.get_or_init(|| self.journal.inbox())
    }

    pub(crate) fn veiled<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.wiring.veil(self, text)
    }

    pub(crate) fn is_veiled(&self, text: &str) -> bool {
        self.veiled(text) != text
    }
}
