//! The control layer's projection, and what its compaction keeps.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::events::{Choices, ControlEvent, Delivery, Grant, Pause};
use crate::engine::{History, Layer, Millis, Stamp};
use crate::{ObservationState, workspace};

/// A conversation that is resumed later than this gets its packet afresh.
const DELIVERIES_KEPT: Millis = 30 * 86_400_000;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Control {
    pub(crate) choices: Choices,
    pub(crate) pauses: Vec<Pause>,
    pub(crate) cleared: Option<Millis>,
    /// By session.
    pub(crate) grants: BTreeMap<String, Grant>,
    /// The sessions whose current turn declined the style, and since when.
    pub(crate) opted_out: BTreeMap<String, Millis>,
    /// The last packet in each session's history.
    pub(crate) held: BTreeMap<String, Held>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Held {
    pub(crate) delivery: Delivery,
    pub(crate) at: Millis,
    pub(crate) fate: Fate,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fate {
    Intact,
    /// The host compacted it away, though its summary may still speak of it.
    Summarised,
    Countermanded,
}

/// Stands for a session's id once that has been cleared.
pub(super) fn veiled(session: &str) -> String {
    blake3::hash(session.as_bytes()).to_hex()[..16].to_owned()
}

impl Control {
    pub(super) fn held_in(&self, session: &str) -> Option<&Held> {
        self.held.get(session).or_else(|| self.held.get(&veiled(session)))
    }

    fn befall(&mut self, session: &str, fate: Fate) {
        if let Some(held) = self.held.get_mut(session) {
            held.fate = fate;
        }
    }

    pub(crate) fn is_learning(&self) -> bool {
        self.choices.observation == ObservationState::Learning
    }

    pub(crate) fn excludes(&self, place: Option<&str>) -> bool {
        place.is_some_and(|place| workspace::is_listed(&self.choices.excluded_workspaces, place))
    }

    pub(crate) fn was_paused_at(&self, at: Millis) -> bool {
        self.pauses
            .iter()
            .any(|pause| pause.from <= at && pause.until.is_none_or(|until| at < until))
    }
}

impl Layer for Control {
    const NAME: &'static str = "control";
    const FOLD_AFTER_BYTES: u64 = 64 << 10;
    type Event = ControlEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: ControlEvent) {
        if self.cleared.is_some()
            && matches!(event, ControlEvent::Delivered(_) | ControlEvent::Countermanded(()))
        {
            self.held.remove(&veiled(stamp.subject));
        }
        match event {
            ControlEvent::Compacted(()) => {}
            ControlEvent::SettingsChanged(choices) => {
                self.choices = choices;
                let learning = self.is_learning();
                match self.pauses.last_mut().filter(|pause| pause.until.is_none()) {
                    Some(open) if learning => open.until = Some(stamp.time),
                    None if !learning => self.pauses.push(Pause { from: stamp.time, until: None }),
                    _ => {}
                }
            }
            ControlEvent::Cleared(pauses) => {
                (self.pauses, self.cleared) = (pauses, Some(stamp.time))
            }
            ControlEvent::Activated(grant) => {
                drop(self.grants.insert(stamp.subject.to_owned(), grant))
            }
            ControlEvent::Deactivated(()) => drop(self.grants.remove(stamp.subject)),
            ControlEvent::OptedOut(()) => {
                self.opted_out.insert(stamp.subject.to_owned(), stamp.time);
            }
            ControlEvent::OptOutEnded(()) => drop(self.opted_out.remove(stamp.subject)),
            ControlEvent::Delivered(delivery) => {
                let held = Held { delivery, at: stamp.time, fate: Fate::Intact };
                self.held.insert(stamp.subject.to_owned(), held);
            }
            ControlEvent::Countermanded(()) => self.befall(stamp.subject, Fate::Countermanded),
            ControlEvent::Summarised(()) => self.befall(stamp.subject, Fate::Summarised),
        }
    }

    /// Every change of settings stays. Of conversations, only what is in force does.
    fn retain(self, history: &mut History<Self>, now: Millis) -> Vec<(String, ControlEvent)> {
        let mut kept = HashSet::new();
        history.reverse();
        history.retain(|entry| {
            let session = entry.record.subject.as_ref();
            let held = self.held.get(session).filter(|held| now - held.at < DELIVERIES_KEPT);
            let fate = held.map(|held| held.fate);
            let in_force = match entry.event {
                Some(ControlEvent::SettingsChanged(_) | ControlEvent::Cleared(_)) => return true,
                Some(ControlEvent::Activated(_)) => self.grants.contains_key(session),
                Some(ControlEvent::OptedOut(())) => self.opted_out.contains_key(session),
                Some(ControlEvent::Delivered(_)) => fate.is_some(),
                Some(ControlEvent::Countermanded(())) => fate == Some(Fate::Countermanded),
                Some(ControlEvent::Summarised(())) => fate == Some(Fate::Summarised),
                _ => false,
            };
            in_force && kept.insert((entry.record.kind, session.to_owned()))
        });
        history.reverse();
        vec![(String::new(), ControlEvent::Compacted(()))]
    }
}
