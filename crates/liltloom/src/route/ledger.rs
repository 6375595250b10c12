//! The ledger layer: the day's calls, and the work that failed. It holds no text.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::control::Amounts;
use crate::engine::{At, DAY, HOUR, History, Millis, Profile, Stamp, State, keep_latest};
use crate::{Fault, Work};

const FAILURES_KEPT: Millis = 30 * DAY;
const MOST_FAILURES: usize = 50;

events! {
    LedgerEvent of Ledger {
        (1, 1) "compacted" Compacted(()),
        /// Written before a call is sent, and again when it is over. The subject is the call's id.
        (2, 1) "charged" Charged(Charge),
        /// The subject stands for the kind of work and the conversation.
        (3, 1) "work-failed" Failed(Failure),
        (4, 1) "work-done" Mended(()),
    }
}

stored! {
    Charge {
        work: Work,
        at: At,
        input: u32,
        output: u32,
        /// While a background call runs: when others may take it for dead.
        held_until: Option<At>,
        fault: Option<Fault>,
    }

    Failure {
        work: Work,
        fault: Fault,
        status: Option<u16>,
        at: At,
        origin: Origin,
    }

    /// Where the messages of a job can be found again.
    #[derive(Default)]
    Origin {
        session: Option<String>,
        transcript: Option<String>,
        workspace: Option<String>,
        markers: Vec<u64>,
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// Oldest first.
    charges: Vec<(String, Charge)>,
    pub(crate) failures: BTreeMap<String, Failure>,
}

impl Ledger {
    pub(super) fn is_held(&self, now: Millis) -> bool {
        self.charges.iter().any(|(_, it)| it.held_until.is_some_and(|until| now < until.0))
    }

    /// A test that works shows that the route has been mended.
    pub(crate) fn is_analysis_paused(&self, now: Millis) -> bool {
        let charges = self.charges.iter().rev().map(|(_, charge)| charge);
        let telling = charges.filter(|it| matches!(it.work, Work::Analysis | Work::Test));
        telling.take(3).filter(|it| it.fault.is_some() && now - it.at.0 < HOUR).count() == 3
    }

    /// The markers of a conversation's messages that are still owed this work.
    pub(crate) fn owed(&self, work: Work, session: &str) -> &[u64] {
        let is_it =
            |it: &&Failure| it.work == work && it.origin.session.as_deref() == Some(session);
        self.failures.values().find(is_it).map_or(&[], |it| &it.origin.markers)
    }

    pub(super) fn newest_failures(&self) -> Vec<(&String, &Failure)> {
        let mut failures = Vec::from_iter(&self.failures);
        failures.sort_by_key(|(_, it)| std::cmp::Reverse(it.at));
        failures.truncate(MOST_FAILURES);
        failures
    }
}

impl Profile {
    pub(crate) fn ledger(&self) -> &Ledger {
        self.state()
    }

    pub(crate) fn charges_today(&self) -> impl Iterator<Item = &(String, Charge)> {
        let today = self.today();
        self.ledger().charges.iter().filter(move |(_, it)| self.date_at(it.at.0) == today)
    }

    pub(super) fn spent_today(&self, work: Work) -> Amounts {
        let charges = self.charges_today().filter(|(_, it)| it.work == work);
        charges.fold(Amounts::default(), |sum, (_, it)| Amounts {
            calls: sum.calls + 1,
            input: sum.input.saturating_add(it.input),
            output: sum.output.saturating_add(it.output),
        })
    }
}

impl State for Ledger {
    const NAME: &'static str = "ledger";
    const FOLD_AFTER_BYTES: u64 = 64 << 10;
    const SNAPSHOTS: bool = false;
    type Event = LedgerEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: LedgerEvent) {
        let id = stamp.subject.to_owned();
        match event {
            LedgerEvent::Compacted(()) => {}
            LedgerEvent::Charged(charge) => match self.charges.iter().rposition(|it| it.0 == id) {
                Some(at) => self.charges[at].1 = charge,
                None => self.charges.push((id, charge)),
            },
            LedgerEvent::Failed(failure) => drop(self.failures.insert(id, failure)),
            LedgerEvent::Mended(()) => drop(self.failures.remove(&id)),
        }
    }

    fn retain(self, history: &mut History<Self>, now: Millis) -> Vec<(String, LedgerEvent)> {
        let listed = BTreeMap::from_iter(self.newest_failures());
        keep_latest(history, |_| true);
        history.retain(|entry| match &entry.event {
            Some(LedgerEvent::Charged(charge)) => now - charge.at.0 < 2 * DAY,
            Some(LedgerEvent::Failed(failure)) => {
                listed.contains_key(&entry.record.subject.to_string())
                    && now - failure.at.0 < FAILURES_KEPT
            }
            _ => false,
        });
        vec![(String::new(), LedgerEvent::Compacted(()))]
    }
}
