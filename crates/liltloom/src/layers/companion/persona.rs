//! Partners, and the assistant's mood and persona with each.

use std::collections::BTreeSet;

use liltloom_sense::fact::is_prompt_injection;

use super::ops::{BindPartner, EditCharacter, PromoteNarrative, ReadCompanion, RollBack, SetMood};
use super::{CompanionEvent, StoredCharacter, StoredMood, StoredPartner, followups};
use crate::conversation::DEFAULT_PARTNER;
use crate::engine::{Actor, At, Profile, Transaction};
use crate::error::check_session;
use crate::error::{Result, check_range, check_room, checked_option, checked_text};
use crate::{Binding, Character, CompanionStatus, Feature, Mood, Store, Valve};

const MAX_PARTNERS: usize = 1000;
const MAX_NARRATIVE_CHARS: usize = 600;
/// How far the model may move a valve in a turn, in hundredths.
const STEP: u8 = 5;

pub(crate) fn partner_named(name: Option<&str>) -> Result<String> {
    Ok(checked_option("partner", name, 200)?.unwrap_or(DEFAULT_PARTNER.to_owned()))
}

pub(crate) fn status(store: &Store, request: ReadCompanion) -> Result<CompanionStatus> {
    let partner = partner_named(request.partner.as_deref())?;
    store.read(|profile| Ok(glance(profile, partner)))
}

pub(super) fn glance(profile: &Profile, partner: String) -> CompanionStatus {
    let all = profile.companions();
    let names = all
        .partners
        .keys()
        .chain(all.characters.keys())
        .chain(all.followups.values().map(|it| &it.partner));
    let StoredPartner { mood, frozen, draft, voice, .. } = all.partner(&partner);
    CompanionStatus {
        on: profile.control().is_on(Feature::Companion),
        partners: BTreeSet::from_iter(names.cloned().chain([DEFAULT_PARTNER.to_owned()]))
            .into_iter()
            .collect(),
        mood: mood.map(StoredMood::shown),
        persona: all.character(&partner).shown(),
        versions: all
            .versions(&partner)
            .iter()
            .rev()
            .skip(1)
            .cloned()
            .map(StoredCharacter::shown)
            .collect(),
        voices: all.voices.iter().map(|(name, voice)| voice.shown(name)).collect(),
        followups: followups::of(profile, &partner, false).followups.len(),
        partner,
        frozen,
        draft,
        voice,
    }
}

pub(crate) fn bind(store: &Store, request: BindPartner) -> Result<Binding> {
    request.session_id.as_deref().map(check_session).transpose()?;
    let given = |field, name: &Option<String>| {
        name.as_deref().map(|it| checked_option(field, Some(it), 200)).transpose()
    };
    let (partner, scene) = (given("partner", &request.partner)?, given("scene", &request.scene)?);
    store.write(|transaction| {
        transaction.control().check_on(Feature::Companion)?;
        let latest = transaction.conversations().iter().max_by_key(|(_, it)| it.at);
        let session = request.session_id.or(latest.map(|it| it.0.clone())).ok_or_else(|| {
            refusal!(NotFound, "还没有对话", "there is no conversation yet"; "用 --session 指定一个", "Name one with --session")
        })?;
        let old = transaction.conversation(&session);
        let partner = partner.unwrap_or(old.partner.clone()).filter(|it| it != DEFAULT_PARTNER);
        let binding = Binding { partner: partner_named(partner.as_deref())?, scene: scene.unwrap_or(old.scene.clone()) };
        transaction.bind(&session, partner, binding.scene.clone());
        Ok(binding)
    })
}

/// Runs a change for a partner, while the layer is on.
pub(super) fn change<T>(
    store: &Store,
    partner: Option<&str>,
    change: impl FnOnce(&mut Transaction<'_>, &str) -> Result<T>,
) -> Result<T> {
    let partner = partner_named(partner)?;
    store.write(|transaction| {
        transaction.control().check_on(Feature::Companion)?;
        change(transaction, &partner)
    })
}

pub(crate) fn set_mood(store: &Store, request: SetMood) -> Result<Mood> {
    change(store, request.partner.as_deref(), |transaction, partner| {
        feel(transaction, Actor::User, partner, &request)
    })
}

pub(crate) fn feel(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    partner: &str,
    request: &SetMood,
) -> Result<Mood> {
    let SetMood { valence, energy, line, .. } = request.clone();
    let mood = StoredMood { valence, energy, line, at: At(transaction.now) }.checked()?;
    let new =
        StoredPartner { mood: Some(mood.clone()), ..transaction.companions().partner(partner) };
    put_partner(transaction, actor, partner, new).map(|()| mood.shown())
}

pub(crate) fn edit(store: &Store, request: EditCharacter) -> Result<Character> {
    let EditCharacter { narrative, reactions, reasoning, valves, frozen, partner } = request;
    change(store, partner.as_deref(), |transaction, partner| {
        let freeze = |transaction: &mut Transaction<'_>, frozen| {
            let new = StoredPartner { frozen, ..transaction.companions().partner(partner) };
            put_partner(transaction, Actor::User, partner, new)
        };
        (frozen == Some(false)).then(|| freeze(transaction, false)).transpose()?;
        let old = transaction.companions().character(partner);
        let mut new = StoredCharacter {
            narrative: narrative.or(old.narrative.clone()),
            reactions: reactions.unwrap_or(old.reactions.clone()),
            reasoning: reasoning.unwrap_or(old.reasoning.clone()),
            ..old.clone()
        };
        for (valve, level) in valves.unwrap_or_default() {
            check_range(&valve.to_string(), level, 0.0..=1.0)?;
            new.valves.insert(valve, (level * 100.0).round() as u8);
        }
        let new = new.checked()?;
        let shown = if new == old {
            old.shown()
        } else {
            put_character(transaction, Actor::User, partner, new)?
        };
        (frozen == Some(true)).then(|| freeze(transaction, true)).transpose()?;
        Ok(shown)
    })
}

pub(crate) fn nudge(
    transaction: &mut Transaction<'_>,
    partner: &str,
    valve: Valve,
    is_up: bool,
) -> Result<Character> {
    let mut new = transaction.companions().character(partner);
    let level = new.level(valve);
    new.valves
        .insert(valve, if is_up { (level + STEP).min(100) } else { level.saturating_sub(STEP) });
    put_character(transaction, Actor::Model, partner, new)
}

pub(crate) fn propose(
    transaction: &mut Transaction<'_>,
    partner: &str,
    narrative: &str,
) -> Result<()> {
    let (old, draft) = (
        check_thawed(transaction, partner)?,
        checked_text("narrative", narrative, MAX_NARRATIVE_CHARS)?,
    );
    let repeats_line = old.mood.iter().flat_map(|mood| &mood.line).any(|line| draft.contains(line));
    if repeats_line || is_prompt_injection(&draft) {
        return Err(refusal!(
            InvalidRequest,
            "自述不能照抄心情那句话，也不能是给模型的指令",
            "a narrative may neither repeat the mood's line nor instruct a model"
        ));
    }
    put_partner(transaction, Actor::Model, partner, StoredPartner { draft: Some(draft), ..old })
}

pub(crate) fn promote(store: &Store, request: PromoteNarrative) -> Result<Character> {
    change(store, request.partner.as_deref(), |transaction, partner| {
        let (mut state, old) = (
            transaction.companions().partner(partner),
            transaction.companions().character(partner),
        );
        let draft = state.draft.take().ok_or_else(|| {
            refusal!(NotFound, "模型还没有提出新的自述", "the model has proposed no narrative")
        })?;
        put_partner(transaction, Actor::User, partner, state)?;
        match request.discard == Some(true) {
            true => Ok(old.shown()),
            false => put_character(
                transaction,
                Actor::User,
                partner,
                StoredCharacter { narrative: Some(draft), ..old },
            ),
        }
    })
}

pub(crate) fn roll_back(store: &Store, request: RollBack) -> Result<Character> {
    change(store, request.partner.as_deref(), |transaction, partner| {
        let versions = transaction.companions().versions(partner);
        let earlier = match request.version {
            Some(version) => versions.iter().find(|it| it.version == version).cloned(),
            None => versions
                .split_last()
                .map(|(_, earlier)| earlier.last().cloned().unwrap_or_default()),
        };
        let earlier = earlier.ok_or_else(|| refusal!(NotFound, "没有这个版本", "there is no such version";
            "运行 `liltloom companion versions` 查看", "Run `liltloom companion versions` to see them"))?;
        put_character(transaction, Actor::User, partner, earlier)
    })
}

/// Erases what this layer keeps for a partner. False if there is nothing.
pub(crate) fn erase(transaction: &mut Transaction<'_>, partner: &str) -> bool {
    if !glance(transaction, partner.to_owned()).partners.iter().any(|it| it == partner) {
        return false;
    }
    for followup in followups::of(transaction, partner, true).followups {
        transaction.emit(Actor::User, &followup.id, CompanionEvent::FollowupErased(()));
    }
    transaction.emit(Actor::User, &format!("partner:{partner}"), CompanionEvent::PartnerErased(()));
    true
}

pub(super) fn put_partner(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    name: &str,
    partner: StoredPartner,
) -> Result<()> {
    let known = &transaction.companions().partners;
    check_room("partners", known.len() - usize::from(known.contains_key(name)), MAX_PARTNERS)?;
    transaction.emit(actor, &format!("partner:{name}"), CompanionEvent::PartnerSet(partner));
    Ok(())
}

fn put_character(
    transaction: &mut Transaction<'_>,
    actor: Actor,
    partner: &str,
    new: StoredCharacter,
) -> Result<Character> {
    check_thawed(transaction, partner)?;
    let version = transaction.companions().character(partner).version.saturating_add(1);
    let new = StoredCharacter {
        version,
        by_model: actor == Actor::Model,
        at: At(transaction.now),
        ..new
    };
    transaction.emit(
        actor,
        &format!("partner:{partner}"),
        CompanionEvent::CharacterSet(new.clone()),
    );
    Ok(new.shown())
}

fn check_thawed(profile: &Profile, partner: &str) -> Result<StoredPartner> {
    Some(profile.companions().partner(partner)).filter(|it| !it.frozen).ok_or_else(|| {
        refusal!(InvalidRequest, "性格已冻结", "the persona is frozen"; "用户可以运行 `liltloom companion unfreeze`", "The user can run `liltloom companion unfreeze`")
    })
}

impl StoredMood {
    pub(super) fn checked(self) -> Result<Self> {
        check_range("valence", self.valence, -1.0..=1.0)?;
        check_range("energy", self.energy, -1.0..=1.0)?;
        let line = checked_option("line", self.line.as_deref(), 60)?;
        line.iter()
            .try_for_each(|line| check_range("line.length", line.chars().count(), 20..=60))?;
        Ok(Self { line, ..self })
    }

    fn shown(self) -> Mood {
        Mood { valence: self.valence, energy: self.energy, line: self.line, at: self.at.shown() }
    }
}

impl StoredCharacter {
    pub(super) fn level(&self, valve: Valve) -> u8 {
        self.valves.get(&valve).copied().unwrap_or(50)
    }

    pub(super) fn checked(self) -> Result<Self> {
        self.valves.values().try_for_each(|&level| check_range("valves", level, 0..=100))?;
        Ok(Self {
            narrative: checked_option("narrative", self.narrative.as_deref(), MAX_NARRATIVE_CHARS)?,
            reactions: crate::error::checked_list("reactions", &self.reactions, 8, 120)?,
            reasoning: crate::error::checked_list("reasoning", &self.reasoning, 8, 120)?,
            ..self
        })
    }

    fn shown(self) -> Character {
        let valves =
            Valve::ALL.iter().map(|&valve| (valve, f64::from(self.level(valve)) / 100.0)).collect();
        let Self { version, narrative, reactions, reasoning, by_model, at, .. } = self;
        Character { version, narrative, reactions, reasoning, valves, by_model, at: at.shown() }
    }
}
