//! The companion layer's operations.

use std::collections::BTreeMap;

use super::types::*;
use super::{erase, followups, persona, voices};
use crate::types::*;

request! {
    /// Gives the companion layer for one partner.
    ReadCompanion {;
        /// `default` unless given.
        partner: String,
    }

    /// Says whom a conversation is with, and in which scene.
    BindPartner {;
        /// Unless given, the one that sent the last prompt.
        session_id: String,
        /// Blank for the default.
        partner: String,
        /// Blank for none.
        scene: String,
    }

    /// Sets the assistant's mood.
    SetMood {
        /// From -1 to 1.
        valence: f64,
        /// From -1 to 1.
        energy: f64;
        /// In the first person, of 20 to 60 characters.
        line: String,
        /// `default` unless given.
        partner: String,
    }

    /// Changes the assistant's persona, which makes a new version, or freezes it.
    EditCharacter {;
        /// At most 600 characters; blank for none.
        narrative: String,
        /// At most 8.
        reactions: Vec<String>,
        /// At most 8.
        reasoning: Vec<String>,
        /// Each from 0 to 1.
        valves: BTreeMap<Valve, f64>,
        /// While it is true, nothing changes the persona.
        frozen: bool,
        /// `default` unless given.
        partner: String,
    }

    /// Makes the model's proposed narrative the persona's.
    PromoteNarrative {;
        /// Drops the proposal instead.
        discard: bool,
        /// `default` unless given.
        partner: String,
    }

    /// Restores an earlier version of the persona, as a new one.
    RollBack {;
        /// Unless given, the one before this.
        version: u64,
        /// `default` unless given.
        partner: String,
    }

    /// Erases a partner, with their persona, mood, follow-ups, notes and archived messages.
    DeletePartner {
        /// The partner.
        partner: String;
    }

    /// Adds a follow-up.
    AddFollowup {
        /// At most 300 characters.
        text: String;
        /// A date or a time. Unless given, a day from now.
        due: String,
        /// From 1 to 5; 3 unless given.
        weight: u8,
        /// `default` unless given.
        partner: String,
    }

    /// Lists a partner's follow-ups.
    ListFollowups {;
        /// Also those that are done.
        all: bool,
        /// `default` unless given.
        partner: String,
    }

    /// Marks a follow-up as done.
    FinishFollowup {
        /// The follow-up.
        id: String;
    }

    /// Gives a follow-up another date, or opens it again. Its reminders start afresh.
    ReopenFollowup {
        /// The follow-up.
        id: String;
        /// A date or a time. Unless given, it keeps its own.
        due: String,
    }

    /// Stops the reminders of one follow-up, or all reminders to a partner.
    SilenceFollowups {;
        /// Unless given, all.
        id: String,
        /// A date or a time. Unless given, for good.
        until: String,
        /// Ends the silence instead.
        resume: bool,
        /// `default` unless given.
        partner: String,
    }

    /// Erases a follow-up.
    DeleteFollowup {
        /// The follow-up.
        id: String;
    }

    /// Makes a voice pack, or adds to one. The user's own profile learns nothing from it.
    FeedVoice {
        /// The pack.
        name: String,
        /// Its messages or passages. The same list counts once.
        texts: Vec<String>;
        /// Fixes it to a scene; blank frees it.
        scene: String,
    }

    /// Picks the pack that a partner hears.
    UseVoice {;
        /// Unless given, none.
        name: String,
        /// `default` unless given.
        partner: String,
    }

    /// Erases a voice pack.
    DeleteVoice {
        /// The pack.
        name: String;
    }
}

operations! {
    "companion/status"        User  ReadCompanion     -> CompanionStatus         = persona::status;
    "companion/bind"          User  BindPartner       -> Binding                 = persona::bind;
    "companion/mood"          User  SetMood           -> Mood                    = persona::set_mood;
    "companion/persona"       User  EditCharacter     -> Character               = persona::edit;
    "companion/promote"       User  PromoteNarrative  -> Character               = persona::promote;
    "companion/rollback"      User  RollBack          -> Character               = persona::roll_back;
    "companion/delete"        User  DeletePartner     -> Deleted                 = erase::delete_partner;
    "followup/add"            User  AddFollowup       -> Followup                = followups::add;
    "followup/list"           User  ListFollowups     -> Followups               = followups::list;
    "followup/done"           User  FinishFollowup    -> Followup                = followups::finish;
    "followup/reopen"         User  ReopenFollowup    -> Followup                = followups::reopen;
    "followup/silence"        User  SilenceFollowups  -> Followups               = followups::silence;
    "followup/delete"         User  DeleteFollowup    -> Deleted                 = erase::delete_followup;
    "voice/feed"              User  FeedVoice         -> VoicePack               = voices::feed;
    "voice/use"               User  UseVoice          -> CompanionStatus         = voices::choose;
    "voice/delete"            User  DeleteVoice       -> Deleted                 = voices::delete;
}
