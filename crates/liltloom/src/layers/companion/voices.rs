//! Voice packs: someone else's way of writing, counted as the user's is and kept apart from it.

use liltloom_text::span::{Origin, sift};
use liltloom_voice::{Count, Counter, Counts, Tally};

use super::ops::{DeleteVoice, FeedVoice, UseVoice};
use super::persona::{change, glance, put_partner};
use super::{CompanionEvent, StoredPartner, StoredVoice};
use crate::engine::{Actor, Profile};
use crate::error::{Result, check_room, checked_option, checked_text};
use crate::evidence::Slice;
use crate::{CompanionStatus, Deleted, Register, Store, VoicePack, Writing};

pub(super) const MAX_VOICES: usize = 32;
const MOST_HABITS: usize = 16;

pub(crate) fn feed(store: &Store, request: FeedVoice) -> Result<VoicePack> {
    let name = checked_text("name", &request.name, 200)?;
    let scene = request
        .scene
        .as_deref()
        .map(|scene| checked_option("scene", Some(scene), 200))
        .transpose()?;
    let (mut tallies, mut hasher) =
        ([Writing::Zh, Writing::En].map(|it| Tally::new(it.into())), blake3::Hasher::new());
    for sifted in request.texts.iter().map(|text| sift(text, Origin::Document)) {
        hasher.update(sifted.prose.as_bytes());
        sifted
            .writing
            .into_iter()
            .for_each(|writing| Writing::from(writing).pick(tallies.each_mut()).add(&sifted.prose));
    }
    let checksum = u32::from_le_bytes(
        *hasher.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes"),
    );
    let [zh, en] = tallies.map(|tally| tally.counts());

    change(store, None, |transaction, _| {
        let voices = &transaction.companions().voices;
        let mut voice = voices.get(&name).cloned().map_or_else(
            || {
                let writing =
                    if zh.messages() >= en.messages() { Writing::Zh } else { Writing::En };
                let empty = StoredVoice {
                    writing,
                    scene: None,
                    counts: Vec::new(),
                    habits: Vec::new(),
                    fed: Vec::new(),
                };
                check_room("voices", voices.len(), MAX_VOICES).map(|()| empty)
            },
            Ok,
        )?;
        let new = voice.writing.pick([&zh, &en]);
        if new.messages() == 0 && (voice.fed.is_empty() || !request.texts.is_empty()) {
            let writing = voice.writing;
            return Err(refusal!(
                InvalidInput,
                "没有读到这个语气包所用语言（{writing}）的文字",
                "there was no text in this pack's language ({writing})"
            ));
        }
        if new.messages() > 0 && !voice.fed.contains(&checksum) {
            let mut counts = voice.counts();
            counts.merge(new);
            let habits = voice.slice().voice(&counts).habits(&[], &|_| false);
            voice.habits =
                habits.into_iter().take(MOST_HABITS).map(|habit| habit.statement).collect();
            voice.counts =
                counts.entries().iter().map(|it| (it.counter.0, it.seen, it.messages)).collect();
            voice.fed.push(checksum);
        }
        voice.scene = scene.unwrap_or(voice.scene);
        let shown = voice.shown(&name);
        transaction.emit(Actor::User, &format!("voice:{name}"), CompanionEvent::VoiceFed(voice));
        Ok(shown)
    })
}

pub(crate) fn choose(store: &Store, request: UseVoice) -> Result<CompanionStatus> {
    change(store, request.partner.as_deref(), |transaction, partner| {
        request.name.as_deref().map(|name| find(transaction, name)).transpose()?;
        let new =
            StoredPartner { voice: request.name, ..transaction.companions().partner(partner) };
        put_partner(transaction, Actor::User, partner, new)?;
        Ok(glance(transaction, partner.to_owned()))
    })
}

pub(crate) fn delete(store: &Store, DeleteVoice { name }: DeleteVoice) -> Result<Deleted> {
    store.write(|transaction| {
        find(transaction, &name)?;
        for (partner, state) in transaction.companions().partners.clone() {
            if state.voice.as_ref() == Some(&name) {
                put_partner(
                    transaction,
                    Actor::User,
                    &partner,
                    StoredPartner { voice: None, ..state },
                )?;
            }
        }
        transaction.emit(Actor::User, &format!("voice:{name}"), CompanionEvent::VoiceErased(()));
        Ok(Deleted { deleted: true })
    })
}

fn find<'a>(profile: &'a Profile, name: &str) -> Result<&'a StoredVoice> {
    profile.companions().voices.get(name).ok_or_else(|| {
        refusal!(NotFound, "没有这个语气包", "there is no such voice pack";
            "运行 `liltloom companion voices` 查看", "Run `liltloom companion voices` to see them")
    })
}

/// The scene's own pack, or else the partner's.
pub(crate) fn in_use<'a>(
    profile: &'a Profile,
    partner: &str,
    scene: Option<&str>,
) -> Option<(&'a String, &'a StoredVoice)> {
    let all = profile.companions();
    let fixed =
        all.voices.iter().find(|(_, voice)| scene.is_some() && voice.scene.as_deref() == scene);
    fixed.or_else(|| all.voices.get_key_value(all.partners.get(partner)?.voice.as_ref()?))
}

impl StoredVoice {
    pub(crate) fn counts(&self) -> Counts {
        let count = |&(counter, seen, messages)| Count {
            counter: Counter(counter),
            seen,
            messages,
            documents: messages,
        };
        Counts::from_entries(self.counts.iter().map(count).collect())
    }

    pub(crate) fn slice(&self) -> Slice {
        Slice::global(Register::Default, self.writing)
    }

    pub(super) fn shown(&self, name: &str) -> VoicePack {
        let Self { writing, scene, habits, .. } = self.clone();
        VoicePack {
            name: name.to_owned(),
            writing,
            messages: self.counts().messages(),
            scene,
            habits,
        }
    }
}
