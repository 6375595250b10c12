//! The follow-ups, partners and voice packs, as records for another store.

use std::collections::BTreeSet;

use super::{CompanionEvent, CompanionLayer, StoredCharacter, StoredPartner};
use crate::Feature;
use crate::engine::{Actor, Profile, Transaction, codec};
use crate::layer::replica::{Name, Record, Replica};

impl Replica for CompanionLayer {
    fn name(&self) -> &'static str {
        "companion"
    }

    fn records(&self, profile: &Profile) -> Vec<Record> {
        let all = profile.companions();
        let names =
            BTreeSet::from_iter(all.partners.keys().chain(all.characters.keys())).into_iter();
        let partners = names
            .map(|name| Record::new("partner", name, &(all.partner(name), all.versions(name))));
        let voices = all.voices.iter().map(|(name, it)| Record::new("voice", name, it));
        all.followups
            .iter()
            .map(|(id, it)| Record::new("followup", id, it))
            .chain(partners)
            .chain(voices)
            .collect()
    }

    fn erased(&self, profile: &Profile) -> Vec<String> {
        profile.companions().erased.iter().map(|id| format!("followup:{id}")).collect()
    }

    fn takes(&self, profile: &Profile, _: &str) -> bool {
        profile.control().is_on(Feature::Companion)
    }

    fn put(
        &self,
        transaction: &mut Transaction<'_>,
        (kind, id): Name<'_>,
        body: &[u8],
        is_new: bool,
    ) -> Option<()> {
        let subject = format!("{kind}:{id}");
        match kind {
            "followup" => transaction.emit(
                Actor::Import,
                id,
                CompanionEvent::FollowupSet(codec::decode(body)?),
            ),
            "voice" => transaction.emit(
                Actor::Import,
                &subject,
                CompanionEvent::VoiceFed(codec::decode(body)?),
            ),
            _ => {
                let (partner, versions): (StoredPartner, Vec<StoredCharacter>) =
                    codec::decode(body)?;
                (!is_new).then(|| self.remove(transaction, (kind, id)));
                transaction.emit(Actor::Import, &subject, CompanionEvent::PartnerSet(partner));
                versions.into_iter().for_each(|it| {
                    transaction.emit(Actor::Import, &subject, CompanionEvent::CharacterSet(it))
                });
            }
        }
        Some(())
    }

    fn remove(&self, transaction: &mut Transaction<'_>, (kind, id): Name<'_>) {
        match kind {
            "followup" => transaction.emit(Actor::Import, id, CompanionEvent::FollowupErased(())),
            "voice" => transaction.emit(
                Actor::Import,
                &format!("voice:{id}"),
                CompanionEvent::VoiceErased(()),
            ),
            "partner" => transaction.emit(
                Actor::Import,
                &format!("partner:{id}"),
                CompanionEvent::PartnerErased(()),
            ),
            _ => {}
        }
    }
}
