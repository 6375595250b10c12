//! The control layer's projection, and what its compaction keeps.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::events::{Amounts, Choices, ControlEvent, Delivery, Grant, Pause, PersonaFile, Syncing};
use crate::engine::{History, Millis, Profile, Stamp, State};
use crate::{Feature, Limit, ObservationState, Register, Work, Writing, ids, workspace};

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
    /// What is on, and since when.
    pub(crate) features: BTreeMap<Feature, Millis>,
    pub(crate) key: Option<[u8; 32]>,
    pub(crate) route: Option<String>,
    pub(crate) quotas: BTreeMap<Work, Amounts>,
    pub(crate) limits: BTreeMap<Limit, u32>,
    pub(crate) private_sessions: BTreeSet<String>,
    pub(crate) persona_file: Option<PersonaFile>,
    pub(crate) archive_expiry: Option<Millis>,
    pub(crate) drop_expiry: Option<Millis>,
    /// Markers of the messages that nothing may be taken from, each with when it was withheld.
    pub(crate) withheld: BTreeMap<u64, Millis>,
    pub(crate) hinted: BTreeSet<(Register, Writing)>,
    pub(crate) doubted: Option<Millis>,
    pub(crate) syncing: Option<Syncing>,
    pub(crate) is_consent_asked: bool,
    pub(crate) owner_names: Vec<String>,
    /// What has been turned off, or was off while a folder was private.
    pub(crate) interrupted: BTreeSet<Feature>,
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
pub(crate) fn veiled(session: &str) -> String {
    blake3::hash(session.as_bytes()).to_hex()[..16].to_owned()
}

impl Profile {
    pub(crate) fn control(&self) -> &Control {
        self.state()
    }

    /// Whether a feature has been on ever since then.
    pub(crate) fn was_on_at(&self, feature: Feature, at: Millis) -> bool {
        self.control().features.get(&feature).is_some_and(|&since| !self.precedes(at, since))
    }
}

impl Control {
    pub(crate) fn held_in(&self, session: &str) -> Option<&Held> {
        self.held.get(session).or_else(|| self.held.get(&veiled(session)))
    }

    fn befall(&mut self, session: &str, fate: Fate) {
        if let Some(held) = self.held.get_mut(session) {
            held.fate = fate;
        }
    }

    fn switch(&mut self, feature: Feature, is_on: bool, now: Millis) {
        match is_on {
            true => drop(self.features.entry(feature).or_insert(now)),
            false => self.interrupted.extend(self.features.remove(&feature).map(|_| feature)),
        }
    }

    /// The settings that lie outside `choices`, as the events that would set them again.
    pub(crate) fn further_settings(&self) -> Vec<(String, ControlEvent)> {
        let features = self.features.keys().filter(|&&it| it != Feature::Analysis);
        let features = features.map(|&it| (it.to_string(), ControlEvent::Switched((it, true))));
        let quotas = self.quotas.iter();
        let quotas = quotas.map(|(&it, &to)| (it.to_string(), ControlEvent::QuotaSet((it, to))));
        let limits = self.limits.iter();
        let limits = limits.map(|(&it, &to)| (it.to_string(), ControlEvent::LimitSet((it, to))));
        let private = self.private_sessions.iter();
        let private = private.map(|session| (session.clone(), ControlEvent::PrivacySet(true)));
        let route = self.route.clone().map(|it| (String::new(), ControlEvent::RouteSet(Some(it))));
        let syncing = self.syncing.clone().map(|it| Syncing { projects: BTreeMap::new(), ..it });
        let syncing = syncing.map(|it| (String::new(), ControlEvent::SyncSet(Some(it))));
        features.chain(quotas).chain(limits).chain(private).chain(route).chain(syncing).collect()
    }

    /// Tells a text from another, and cannot be made without the store.
    pub(crate) fn marker(&self, text: &str) -> u64 {
        ids::number(blake3::keyed_hash(&self.key.unwrap_or_default(), text.trim().as_bytes()))
    }

    /// The folders that are this one's project on the user's other machines.
    pub(crate) fn same_projects(&self, folder: Option<&str>) -> Vec<&str> {
        let projects = self.syncing.iter().flat_map(|it| &it.projects);
        let same = projects.filter(|(theirs, remote)| {
            folder.is_some_and(|it| workspace::is_in_project(it, theirs, **remote))
        });
        same.map(|it| it.0.as_str()).collect()
    }

    pub(crate) fn is_learning(&self) -> bool {
        self.choices.observation == ObservationState::Learning
    }

    pub(crate) fn excludes(&self, workspace: Option<&str>) -> bool {
        workspace.is_some_and(|it| {
            workspace::is_listed_by_any_path(&self.choices.excluded_workspaces, it)
        })
    }
}

impl State for Control {
    const NAME: &'static str = "control";
    const FOLD_AFTER_BYTES: u64 = 64 << 10;
    const COMMIT_ORDER: u8 = 2;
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
                self.switch(Feature::Analysis, choices.analysis, stamp.time);
                if self
                    .choices
                    .excluded_workspaces
                    .iter()
                    .any(|it| !choices.excluded_workspaces.contains(it))
                {
                    let off = Feature::ALL.iter().filter(|it| !self.features.contains_key(it));
                    self.interrupted.extend(off);
                }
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
            ControlEvent::Switched((feature, is_on)) => self.switch(feature, is_on, stamp.time),
            ControlEvent::Keyed(key) => self.key = Some(key),
            ControlEvent::RouteSet(route) => self.route = route,
            ControlEvent::QuotaSet(quota) => self.quotas.extend([quota]),
            ControlEvent::LimitSet(limit) => self.limits.extend([limit]),
            ControlEvent::PrivacySet(true) => self.private_sessions.extend([stamp.subject.into()]),
            ControlEvent::PrivacySet(false) => drop(self.private_sessions.remove(stamp.subject)),
            ControlEvent::PersonaFileSet(file) => self.persona_file = file,
            ControlEvent::ExpirySet(expiry) => self.archive_expiry = expiry,
            ControlEvent::DropExpirySet(expiry) => self.drop_expiry = expiry,
            ControlEvent::Withheld(markers) => {
                self.withheld.extend(markers.into_iter().map(|it| (it, stamp.time)))
            }
            ControlEvent::Hinted(kind) => self.hinted.extend([kind]),
            ControlEvent::ClockDoubted(since) => self.doubted = Some(since),
            ControlEvent::SyncSet(syncing) => self.syncing = syncing,
            ControlEvent::ConsentAsked(()) => self.is_consent_asked = true,
            ControlEvent::OwnerNamed(names) => self.owner_names = names,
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
                Some(
                    ControlEvent::SettingsChanged(_)
                    | ControlEvent::Cleared(_)
                    | ControlEvent::Switched(_)
                    | ControlEvent::Withheld(_)
                    | ControlEvent::Hinted(_),
                ) => return true,
                Some(
                    ControlEvent::Keyed(_)
                    | ControlEvent::RouteSet(_)
                    | ControlEvent::QuotaSet(_)
                    | ControlEvent::LimitSet(_)
                    | ControlEvent::PersonaFileSet(_)
                    | ControlEvent::ClockDoubted(_)
                    | ControlEvent::SyncSet(_)
                    | ControlEvent::ConsentAsked(())
                    | ControlEvent::OwnerNamed(_)
                    | ControlEvent::DropExpirySet(_)
                    | ControlEvent::ExpirySet(_),
                ) => true,
                Some(ControlEvent::PrivacySet(_)) => self.private_sessions.contains(session),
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

    fn describe(event: &ControlEvent, _: bool) -> Value {
        match event {
            ControlEvent::SettingsChanged(choices) => json!({
                "learning": choices.observation, "mode": choices.mode, "tool": choices.model_tool,
                "deep": choices.deep, "selfUse": choices.self_use,
            }),
            ControlEvent::Activated(grant) => {
                json!({ "scope": grant.scope, "authorization": grant.authorization })
            }
            ControlEvent::Delivered(delivery) => json!({ "scope": delivery.scope }),
            ControlEvent::Switched((_, on)) | ControlEvent::PrivacySet(on) => json!({ "on": on }),
            ControlEvent::LimitSet((_, value)) => json!({ "value": value }),
            _ => json!({}),
        }
    }

    fn restarts_at(event: &ControlEvent) -> bool {
        matches!(event, ControlEvent::Cleared(_))
    }
}
