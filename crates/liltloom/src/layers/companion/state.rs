//! What the companion journal holds, and its projection. The bodies are frozen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::engine::{At, History, Millis, Provenance, Stamp, State, entomb, keep_latest};
use crate::{Valve, Writing};

/// Of the user's versions, and as many of the model's, so that drift never crowds theirs out.
const VERSIONS_KEPT: usize = 30;

events! {
    CompanionEvent of Companions {
        (1, 1) "compacted" Compacted(()),
        /// The subject is the follow-up.
        (2, 1) "followup-set" FollowupSet(StoredFollowup),
        (3, 1) "followup-erased" FollowupErased(()),
        /// The subject is `partner:` and a name.
        (4, 1) "partner-set" PartnerSet(StoredPartner),
        (5, 1) "persona-set" CharacterSet(StoredCharacter),
        (6, 1) "partner-erased" PartnerErased(()),
        /// The subject is `voice:` and a name.
        (7, 1) "voice-fed" VoiceFed(StoredVoice),
        (8, 1) "voice-erased" VoiceErased(()),
        /// The turns in which a model wrote a follow-up, or a partner's mood and draft.
        (9, 1) "turns-noted" Sourced(Vec<Provenance>),
    } erasing CompanionEvent::FollowupErased(()) | CompanionEvent::PartnerErased(()) | CompanionEvent::VoiceErased(())
}

stored! {
    StoredFollowup {
        partner: String,
        text: String,
        due: At,
        weight: u8,
        done: bool,
        silent_until: Option<At>,
        reminded: Vec<At>,
    }

    #[derive(Default)]
    StoredPartner {
        mood: Option<StoredMood>,
        frozen: bool,
        draft: Option<String>,
        voice: Option<String>,
        silent_until: Option<At>,
    }

    StoredMood {
        valence: f64,
        energy: f64,
        line: Option<String>,
        at: At,
    }

    #[derive(Default)]
    StoredCharacter {
        version: u64,
        narrative: Option<String>,
        reactions: Vec<String>,
        reasoning: Vec<String>,
        /// In hundredths, and 50 where absent.
        valves: BTreeMap<Valve, u8>,
        by_model: bool,
        at: At,
    }

    StoredVoice {
        writing: Writing,
        scene: Option<String>,
        /// Each counter's number, its sightings and the messages that held one.
        counts: Vec<(u32, u64, u64)>,
        habits: Vec<String>,
        /// A checksum of each corpus that it was fed.
        fed: Vec<u32>,
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Companions {
    pub(crate) followups: BTreeMap<String, StoredFollowup>,
    pub(crate) partners: BTreeMap<String, StoredPartner>,
    /// By partner, oldest first.
    pub(crate) characters: BTreeMap<String, Vec<StoredCharacter>>,
    pub(crate) voices: BTreeMap<String, StoredVoice>,
    pub(super) erased: Vec<String>,
    /// By subject.
    pub(super) provenance: BTreeMap<String, Vec<Provenance>>,
}

impl Companions {
    pub(crate) fn partner(&self, name: &str) -> StoredPartner {
        self.partners.get(name).cloned().unwrap_or_default()
    }

    pub(crate) fn versions(&self, partner: &str) -> &[StoredCharacter] {
        self.characters.get(partner).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn character(&self, partner: &str) -> StoredCharacter {
        self.versions(partner).last().cloned().unwrap_or_default()
    }
}

fn name_in(subject: &str) -> &str {
    subject.split_once(':').map_or(subject, |(_, name)| name)
}

impl State for Companions {
    const NAME: &'static str = "companion";
    const FOLD_AFTER_BYTES: u64 = 64 << 10;
    const SNAPSHOTS: bool = false;
    type Event = CompanionEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: CompanionEvent) {
        let (id, name) = (stamp.subject.to_owned(), name_in(stamp.subject).to_owned());
        if crate::engine::Event::erases(&event) {
            self.provenance.remove(&id);
        }
        match event {
            CompanionEvent::Compacted(()) => {}
            CompanionEvent::Sourced(turns) => drop(self.provenance.insert(id, turns)),
            CompanionEvent::FollowupSet(followup) => drop(self.followups.insert(id, followup)),
            CompanionEvent::FollowupErased(()) => {
                self.followups.remove(&id);
                self.erased.push(id);
            }
            CompanionEvent::PartnerSet(partner) => drop(self.partners.insert(name, partner)),
            CompanionEvent::CharacterSet(character) => {
                let (versions, by_model) =
                    (self.characters.entry(name).or_default(), character.by_model);
                versions.push(character);
                let mut alike =
                    versions.iter().enumerate().rev().filter(|(_, it)| it.by_model == by_model);
                if let Some((oldest, _)) = alike.nth(VERSIONS_KEPT) {
                    versions.remove(oldest);
                }
            }
            CompanionEvent::PartnerErased(()) => {
                drop((self.partners.remove(&name), self.characters.remove(&name)))
            }
            CompanionEvent::VoiceFed(voice) => drop(self.voices.insert(name, voice)),
            CompanionEvent::VoiceErased(()) => drop(self.voices.remove(&name)),
        }
    }

    fn describe(event: &CompanionEvent, with_text: bool) -> Value {
        match event {
            CompanionEvent::Sourced(_) => json!({}),
            _ => crate::engine::redacted(crate::engine::Event::body(event), with_text),
        }
    }

    fn records(&self) -> Vec<(&'static str, &String, Value)> {
        let followups = self.followups.iter().map(|(id, it)| ("followup", id, json!(it)));
        let personas = self.characters.iter().map(|(name, it)| ("persona", name, json!(it.last())));
        followups
            .chain(personas)
            .chain(self.voices.iter().map(|(name, it)| ("voice", name, json!(it))))
            .collect()
    }

    fn retain(self, history: &mut History<Self>, _: Millis) -> Vec<(String, CompanionEvent)> {
        keep_latest(history, |event| !matches!(event, CompanionEvent::CharacterSet(_)));
        entomb(history);
        // A partner's or a pack's tombstone would keep its name.
        history.retain(|entry| match &entry.event {
            Some(CompanionEvent::CharacterSet(it)) => {
                self.versions(name_in(&entry.record.subject)).contains(it)
            }
            Some(
                CompanionEvent::Compacted(())
                | CompanionEvent::PartnerErased(())
                | CompanionEvent::VoiceErased(()),
            ) => false,
            Some(_) => true,
            None => !entry.record.subject.contains(':'),
        });
        vec![(String::new(), CompanionEvent::Compacted(()))]
    }
}
