//! The style and the sources as records for another store, beside those of the opt-in layers.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use crate::engine::{Actor, Cause, Profile, Transaction, codec};
use crate::evidence::{EvidenceEvent, merge};
use crate::layer::replica::{self, Name, Record, Replica};
use crate::layers;
use crate::style::{StoredDismissal, StoredRule, StyleEvent, description, phrases, rules, sources};

/// The style comes first, since a layer may speak of its rules.
pub(crate) fn all() -> impl Iterator<Item = (&'static str, &'static dyn Replica)> {
    std::iter::once(&Styles as &dyn Replica)
        .chain(layers::ALL.iter().map(|&layer| layer as &dyn Replica))
        .map(|it| (it.name(), it))
}

pub(crate) fn named(name: &str) -> Option<&'static dyn Replica> {
    all().find(|it| it.0 == name).map(|it| it.1)
}

/// Carries out the deletions that an export tells of, and gives how many things went.
pub(crate) fn erase(transaction: &mut Transaction<'_>, keys: &[String]) -> usize {
    let mut count = 0;
    for (_, replica) in all().filter(|_| !keys.is_empty()) {
        let erased = HashSet::<String>::from_iter(replica.erased(transaction));
        let held =
            HashSet::<String>::from_iter(replica.records(transaction).into_iter().map(|it| it.key));
        for key in keys.iter().filter(|key| !erased.contains(*key)) {
            let (kind, id) = replica::name(key);
            // A habit's rule goes only by a dismissal, and only ids are ever listed.
            let is_listed = ["rule", "excerpt", "source", "note", "judgment", "block", "followup"]
                .contains(&kind)
                && id.len() <= 64;
            let is_habit =
                kind == "rule" && transaction.style().rule(id).is_some_and(|it| !it.stands_alone());
            if is_listed && !is_habit && (held.contains(key) || replica.takes(transaction, kind)) {
                count += usize::from(held.contains(key));
                replica.remove(transaction, (kind, id));
            }
        }
    }
    count
}

/// One key holds a habit's rule or its dismissal, so that the later of the two stands.
#[derive(Serialize, Deserialize)]
enum Habit {
    Rule(Box<StoredRule>),
    Dismissed(StoredDismissal),
}

struct Styles;

impl Replica for Styles {
    fn name(&self) -> &'static str {
        "style"
    }

    fn records(&self, profile: &Profile) -> Vec<Record> {
        let style = profile.style();
        // Each machine derives the others from the counts.
        let is_kept = |rule: &StoredRule| {
            !rule.follows_evidence() || rule.basis.is_none() || phrases::is_phrase(rule)
        };
        let rules = style.rules.iter().filter(|it| is_kept(it.1));
        let rules = rules.map(|(id, it)| Record {
            written: (!it.stands_alone()).then_some(it.last_seen),
            ..Record::new("rule", id, &Habit::Rule(it.clone()))
        });
        let dismissals = style.dismissals.iter().map(|(id, it)| {
            Record::new("rule", id, &Habit::Dismissed(it.clone())).written(it.deleted)
        });
        let excerpts = style.exemplars.iter().map(|(id, it)| Record::new("excerpt", id, it));
        let description =
            style.description.iter().map(|it| Record::new("self", "", it).written(it.updated));
        // Their counts are merged, so a source's record says only that it stands.
        let roots =
            BTreeSet::from_iter(profile.evidence().sources.keys().map(|id| merge::root(id)));
        let sources = roots.into_iter().map(|root| Record::new("source", root, &()));
        sources.chain(rules).chain(dismissals).chain(excerpts).chain(description).collect()
    }

    fn erased(&self, profile: &Profile) -> Vec<String> {
        let style = profile
            .style()
            .erased
            .iter()
            .flat_map(|id| [format!("rule:{id}"), format!("excerpt:{id}")]);
        style.chain(profile.evidence().erased.iter().map(|id| format!("source:{id}"))).collect()
    }

    fn takes(&self, profile: &Profile, kind: &str) -> bool {
        kind != "excerpt" || profile.control().choices.deep
    }

    fn put(
        &self,
        transaction: &mut Transaction<'_>,
        (kind, id): Name<'_>,
        body: &[u8],
        is_new: bool,
    ) -> Option<()> {
        match kind {
            "rule" => match codec::decode(body)? {
                Habit::Rule(rule) => {
                    transaction.emit(Actor::Import, id, StyleEvent::RuleImported(*rule))
                }
                Habit::Dismissed(dismissal) => {
                    rules::dismiss(transaction, Actor::Import, id, dismissal)
                }
            },
            "excerpt" => {
                let excerpt = codec::decode(body)?;
                (!is_new).then(|| {
                    transaction.emit(Actor::Import, id, StyleEvent::ExemplarErased(Cause::Replaced))
                });
                transaction.emit(Actor::Import, id, StyleEvent::ExemplarKept(excerpt));
            }
            "self" => description::replace(transaction, Actor::Import, Some(codec::decode(body)?)),
            _ => {}
        }
        Some(())
    }

    fn remove(&self, transaction: &mut Transaction<'_>, (kind, id): Name<'_>) {
        let style = transaction.style();
        match kind {
            "rule" if style.dismissals.contains_key(id) => {
                transaction.emit(Actor::Import, id, StyleEvent::RuleRestored(()))
            }
            "rule" if !style.exemplars.contains_key(id) => {
                transaction.emit(Actor::Import, id, StyleEvent::RuleDeleted(None))
            }
            "excerpt" if style.exemplars.contains_key(id) => {
                transaction.emit(Actor::Import, id, StyleEvent::ExemplarErased(Cause::Deleted))
            }
            "self" => description::replace(transaction, Actor::Import, None),
            "source" => {
                let branches = Vec::from_iter(
                    transaction
                        .evidence()
                        .sources
                        .keys()
                        .filter(|it| merge::root(it) == id)
                        .cloned(),
                );
                branches
                    .is_empty()
                    .then(|| transaction.emit(Actor::Import, id, EvidenceEvent::Unlearned(())));
                branches.iter().for_each(|branch| _ = sources::take_back(transaction, branch));
            }
            _ => {}
        }
    }
}
