//! The identity, the judgments and the times of wishes, as records for another store.

use super::records::IDENTITY;
use super::{
    Case, JudgmentEvent, JudgmentLayer, StoredIdentity, StoredJudgment, StoredOutcome, erase,
};
use crate::Feature;
use crate::engine::{Actor, At, Profile, Transaction, codec};
use crate::layer::replica::{Name, Record, Replica};

impl Replica for JudgmentLayer {
    fn name(&self) -> &'static str {
        "judgment"
    }

    fn records(&self, profile: &Profile) -> Vec<Record> {
        let layer = profile.judgments();
        let case = |(id, it): (&String, &Case)| {
            Record::new("judgment", id, &(&it.judgment, it.asked.is_some(), &it.outcomes))
        };
        let identity = (layer.identity != StoredIdentity::default())
            .then(|| Record::new(IDENTITY, "", &layer.identity));
        let wishes = layer.wishes.iter().filter(|(id, _)| profile.style().rules.contains_key(*id));
        let wishes = wishes.flat_map(|(id, times)| {
            times.iter().map(move |at| Record::new("wish", &format!("{id}:{}", at.0), &(id, at)))
        });
        layer.cases.iter().map(case).chain(identity).chain(wishes).collect()
    }

    fn erased(&self, profile: &Profile) -> Vec<String> {
        profile.judgments().erased.iter().map(|id| format!("judgment:{id}")).collect()
    }

    fn takes(&self, profile: &Profile, _: &str) -> bool {
        profile.control().is_on(Feature::Judgment)
    }

    fn put(
        &self,
        transaction: &mut Transaction<'_>,
        (kind, id): Name<'_>,
        body: &[u8],
        is_new: bool,
    ) -> Option<()> {
        let (subject, events) = match kind {
            IDENTITY => (
                IDENTITY.to_owned(),
                vec![
                    JudgmentEvent::IdentityErased(()),
                    JudgmentEvent::IdentityWritten(codec::decode(body)?),
                ],
            ),
            "wish" => codec::decode::<(String, At)>(body)
                .map(|(rule, at)| (rule, vec![JudgmentEvent::Said(at)]))?,
            _ => {
                let (judgment, is_asked, outcomes): (StoredJudgment, bool, Vec<StoredOutcome>) =
                    codec::decode(body)?;
                let made = (!is_new)
                    .then_some(JudgmentEvent::Erased(()))
                    .into_iter()
                    .chain([JudgmentEvent::Made(judgment)]);
                let since = is_asked
                    .then_some(JudgmentEvent::Asked(()))
                    .into_iter()
                    .chain(outcomes.into_iter().map(JudgmentEvent::Resolved));
                (id.to_owned(), made.chain(since).collect())
            }
        };
        events.into_iter().for_each(|event| transaction.emit(Actor::Import, &subject, event));
        Some(())
    }

    fn remove(&self, transaction: &mut Transaction<'_>, (kind, id): Name<'_>) {
        match kind {
            "judgment" if transaction.judgments().cases.contains_key(id) => {
                erase::case(transaction, id)
            }
            "judgment" => transaction.emit(Actor::Import, id, JudgmentEvent::Erased(())),
            IDENTITY => {
                transaction.emit(Actor::Import, IDENTITY, JudgmentEvent::IdentityErased(()))
            }
            _ => {}
        }
    }
}
