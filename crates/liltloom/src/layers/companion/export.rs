//! The companion layer in an export. What is here already stays as it is.

use std::collections::{BTreeMap, BTreeSet};

use liltloom_voice::Counter;

use super::followups::MAX_FOLLOWUPS;
use super::persona::{partner_named, put_partner};
use super::voices::MAX_VOICES;
use super::{
    CompanionEvent, StoredCharacter, StoredFollowup, StoredMood, StoredPartner, StoredVoice,
};
use crate::engine::{Actor, Profile, Transaction};
use crate::error::{Result, check_range, checked_list, checked_option, checked_text};
use crate::layer::section::{Section, Tally, check_id};
use crate::{Exclusion, Feature};

stored! {
    CompanionSection {
        /// By id.
        followups: BTreeMap<String, StoredFollowup>,
        /// By name.
        partners: BTreeMap<String, PartnerJson>,
        /// By name.
        voices: BTreeMap<String, StoredVoice>,
    }

    PartnerJson {
        state: StoredPartner,
        /// Oldest first.
        personas: Vec<StoredCharacter>,
    }
}

fn partner(profile: &Profile, name: &str) -> PartnerJson {
    PartnerJson {
        state: profile.companions().partner(name),
        personas: profile.companions().versions(name).to_vec(),
    }
}

impl Section for CompanionSection {
    const LAYER: Feature = Feature::Companion;

    fn of(profile: &Profile) -> Self {
        let layer = profile.companions();
        let names = BTreeSet::from_iter(layer.partners.keys().chain(layer.characters.keys()));
        Self {
            followups: layer.followups.clone(),
            partners: names
                .into_iter()
                .map(|name| (name.clone(), partner(profile, name)))
                .collect(),
            voices: layer.voices.clone(),
        }
    }

    fn count(&self) -> usize {
        self.followups.len() + self.partners.len() + self.voices.len()
    }

    fn merge(self, transaction: &mut Transaction<'_>, tally: &mut Tally<'_>) -> Result<()> {
        for (index, (id, followup)) in self.followups.into_iter().enumerate() {
            let Some(followup) =
                tally.admit("followups", index, check_id(&id).and(followup.checked()))?
            else {
                continue;
            };
            let layer = transaction.companions();
            if layer.erased.contains(&id) {
                tally.leave_out(Exclusion::Deleted);
            } else if is_new(
                tally,
                layer.followups.get(&id),
                &followup,
                layer.followups.len() < MAX_FOLLOWUPS,
            ) {
                transaction.emit(Actor::Import, &id, CompanionEvent::FollowupSet(followup));
            }
        }
        for (index, (name, voice)) in self.voices.into_iter().enumerate() {
            let Some(voice) = tally.admit(
                "voices",
                index,
                checked_text("name", &name, 200).and(voice.checked()),
            )?
            else {
                continue;
            };
            let voices = &transaction.companions().voices;
            if is_new(tally, voices.get(&name), &voice, voices.len() < MAX_VOICES) {
                transaction.emit(
                    Actor::Import,
                    &format!("voice:{name}"),
                    CompanionEvent::VoiceFed(voice),
                );
            }
        }
        for (index, (name, theirs)) in self.partners.into_iter().enumerate() {
            let checked = partner_named(Some(&name)).and_then(|name| Ok((name, theirs.checked()?)));
            let Some((name, theirs)) = tally.admit("partners", index, checked)? else { continue };
            let ours = partner(transaction, &name);
            // A mood alone is nothing to defend against a whole persona.
            let is_kept = ours.state.frozen
                || !ours.personas.is_empty()
                || theirs.personas.is_empty()
                    && transaction.companions().partners.contains_key(&name);
            if is_new(tally, is_kept.then_some(&ours), &theirs, true) {
                let (ours, state) = (ours.state, theirs.state);
                let state = StoredPartner {
                    mood: ours.mood.or(state.mood),
                    frozen: state.frozen,
                    draft: ours.draft.or(state.draft),
                    voice: ours.voice.or(state.voice),
                    silent_until: ours.silent_until.or(state.silent_until),
                };
                put_partner(transaction, Actor::Import, &name, state)?;
                for persona in theirs.personas {
                    transaction.emit(
                        Actor::Import,
                        &format!("partner:{name}"),
                        CompanionEvent::CharacterSet(persona),
                    );
                }
            }
        }
        Ok(())
    }
}

fn is_new<T: PartialEq>(
    tally: &mut Tally<'_>,
    local: Option<&T>,
    incoming: &T,
    has_room: bool,
) -> bool {
    match local {
        Some(local) if local == incoming => {}
        Some(_) => tally.leave_out(Exclusion::LocalEdit),
        None if has_room => tally.take(),
        None => tally.leave_out(Exclusion::Quota),
    }
    local.is_none() && has_room
}

impl PartnerJson {
    fn checked(self) -> Result<Self> {
        check_range("personas.length", self.personas.len(), 0..=60)?;
        let state = StoredPartner {
            mood: self.state.mood.map(StoredMood::checked).transpose()?,
            draft: checked_option("draft", self.state.draft.as_deref(), 600)?,
            voice: checked_option("voice", self.state.voice.as_deref(), 200)?,
            ..self.state
        };
        Ok(Self {
            state,
            personas: self
                .personas
                .into_iter()
                .map(StoredCharacter::checked)
                .collect::<Result<_>>()?,
        })
    }
}

impl StoredVoice {
    fn checked(mut self) -> Result<Self> {
        self.counts.retain(|count| Counter(count.0).name().is_some());
        for (_, seen, messages) in &mut self.counts {
            [seen, messages].into_iter().for_each(|count| *count = u64::from(u32::MAX).min(*count));
        }
        Ok(Self {
            scene: checked_option("scene", self.scene.as_deref(), 200)?,
            habits: checked_list("habits", &self.habits, 50, 1000)?,
            ..self
        })
    }
}
