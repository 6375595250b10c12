//! What the control journal holds. These bodies are frozen.

use serde::{Deserialize, Serialize};

use crate::engine::Millis;

use crate::{
    ActivationScope, Authorization, Depth, Feature, Limit, Mode, ObservationState, PersonaMode,
    Purpose, Register, Work, Writing,
};

events! {
    ControlEvent of super::Control {
        (1, 1) "compacted" Compacted(()),
        (2, 1) "settings-changed" SettingsChanged(Choices),
        /// Carries the pauses over, since the changes that made them are gone.
        (3, 1) "cleared" Cleared(Vec<Pause>),
        /// The subject is the session.
        (4, 1) "activated" Activated(Grant),
        (5, 1) "deactivated" Deactivated(()),
        (6, 1) "opted-out" OptedOut(()),
        (7, 1) "opt-out-ended" OptOutEnded(()),
        (8, 1) "delivered" Delivered(Delivery),
        (9, 1) "countermanded" Countermanded(()),
        (10, 1) "summarised" Summarised(()),

        /// From here on, the last event of a kind and subject is the one in force.
        (11, 1) "switched" Switched((Feature, bool)),
        /// The key of the markers that stand for messages, conversations and sources.
        (12, 1) "keyed" Keyed([u8; 32]),
        /// As the JSON that `route/set` gave.
        (13, 1) "route-set" RouteSet(Option<String>),
        (14, 1) "quota-set" QuotaSet((Work, Amounts)),
        (15, 1) "limit-set" LimitSet((Limit, u32)),
        /// The subject is the session.
        (16, 1) "privacy-set" PrivacySet(bool),
        (17, 1) "persona-file-set" PersonaFileSet(Option<PersonaFile>),
        /// When the first block expires, so that no other write need open the archive.
        (18, 1) "expiry-set" ExpirySet(Option<Millis>),
        /// Markers of messages that nothing may be taken from again.
        (19, 1) "withheld" Withheld(Vec<u64>),
        /// The user has been told that this kind of text is unseen.
        (20, 1) "hinted" Hinted((Register, Writing)),
        /// Since when something has been so long overdue that the clock may be wrong.
        (21, 1) "clock-doubted" ClockDoubted(Millis),
        (22, 1) "sync-set" SyncSet(Option<Syncing>),
        /// The user has been asked to agree to excerpts in every packet.
        (23, 1) "consent-asked" ConsentAsked(()),
        /// What the user is called in chats and mail.
        (24, 1) "owner-named" OwnerNamed(Vec<String>),
        /// When the first note that a model has dropped is to be erased.
        (25, 1) "drop-expiry-set" DropExpirySet(Option<Millis>),
    } erasing ControlEvent::Cleared(_)
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choices {
    pub(crate) observation: ObservationState,
    pub(crate) mode: Mode,
    pub(crate) model_tool: bool,
    pub(crate) auto_workspaces: Vec<String>,
    pub(crate) excluded_workspaces: Vec<String>,
    pub(crate) deep: bool,
    pub(crate) deep_consent: Option<u32>,
    pub(crate) retention_days: u32,
    pub(crate) max_excerpt_chars: u32,
    pub(crate) max_excerpts: u32,
    pub(crate) max_total_chars: u32,
    pub(crate) analysis: bool,
    pub(crate) analysis_consent: Option<u32>,
    pub(crate) self_use: bool,
    pub(crate) updated: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pause {
    pub(crate) from: Millis,
    pub(crate) until: Option<Millis>,
}

/// An activation. It holds ids and no text, so a deletion takes effect at once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grant {
    pub(crate) id: String,
    pub(crate) scope: ActivationScope,
    pub(crate) authorization: Authorization,
    pub(crate) created: Millis,
    /// The turn that it covers has begun.
    pub(crate) begun: bool,
    pub(crate) spec: PacketSpec,
}

/// A packet that entered a conversation's history. Like an activation, it holds no text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Delivery {
    pub(crate) basis: Basis,
    /// How long it told the model that it holds.
    pub(crate) scope: ActivationScope,
    pub(crate) workspace: Option<String>,
    /// Differs once the user has changed a rule, and not when learning has.
    pub(crate) edition: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Basis {
    /// The id of a `use`.
    Grant(String),
    /// What a prompt called for, by asking or in the automatic mode.
    Prompt(PacketSpec),
}

stored! {
    /// A day's use of the route, or its quota.
    #[derive(Copy, Default)]
    Amounts {
        calls: u32,
        input: u32,
        output: u32,
    }

    /// What `PERSONA_CONTEXT.md` is kept compiled from.
    #[derive(Default)]
    PersonaFile {
        mode: PersonaMode,
        topic: Option<String>,
        with_style: bool,
    }
}

/// The folder through which machines exchange changes, and what is known of them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Syncing {
    pub(crate) folder: String,
    pub(crate) id: String,
    /// By the name of their file, this machine's among them.
    pub(crate) peers: std::collections::BTreeMap<String, Peer>,
    /// Project folders of the other machines, each with a hash of its git remote.
    pub(crate) projects: std::collections::BTreeMap<String, Option<u64>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Peer {
    /// Rises with each file that it writes.
    pub(crate) serial: u64,
    pub(crate) written: Millis,
    pub(crate) is_this: bool,
}

/// Which packet is wanted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PacketSpec {
    pub(crate) purpose: Purpose,
    pub(crate) register: Register,
    pub(crate) writing: Option<Writing>,
    pub(crate) workspace: Option<String>,
    pub(crate) depth: Depth,
    pub(crate) budget: usize,
    pub(crate) with_self: bool,
    /// Only these rules, by id.
    pub(crate) rules: Option<Vec<String>>,
    /// Only these exemplars, by serial.
    pub(crate) exemplars: Option<Vec<u64>>,
}
