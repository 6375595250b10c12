//! The figures behind a rule or a voice.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use liltloom_voice::{Verdict, Voice, habits_named};

use super::{Basis, StoredRule, habits_of, infer};
use crate::engine::Profile;
use crate::error::Result;
use crate::evidence::{Sampled, Slice};
use crate::requests::{ExplainRule, ListContradicted, ReadPortrait};
use crate::{Explanation, Measure, Portrait, Register, Status, Store, Writing};

pub(crate) fn explain(store: &Store, request: ExplainRule) -> Result<Explanation> {
    store.read(|profile| {
        let (id, whole) = profile.style().find_rule(&request.id)?;
        let variant = request.register.and_then(|register| whole.variant(Some(register)));
        let rule = variant.map_or_else(|| whole.clone(), |variant| whole.reading_as(variant));
        let slice = evidence_for(&rule, variant.and(request.register), profile);
        let sampled = profile.evidence().sampled(&slice);
        let (voice, claims) =
            (sampled.voice(), rule.basis.iter().flat_map(Basis::claims).collect::<Vec<_>>());
        let mut keys: Vec<String> = habits_of(&rule.key).map(str::to_owned).collect();
        if !rule.is_observed() {
            let named = habits_named(&rule.statement).into_iter().map(|mention| mention.key);
            keys.extend(named.filter(|key| *key != rule.key));
        }
        keys.dedup();
        let keys = keys.iter().filter(|_| sampled.counts.messages() > 0);
        let rows = keys.flat_map(|key| voice.evidence(key, &claims, store.locale().for_voice()));
        Ok(Explanation {
            rule: rule.shown(&id),
            wordings: whole.wordings(),
            voice: whole.voice().map(str::to_owned),
            evidence: rows.map(measure).collect(),
            register: slice.register,
            messages: sampled.counts.messages(),
            documents: sampled.counts.documents(),
            since: sampled.since.and_then(NaiveDate::from_epoch_days),
            all_messages: sampled.ever.messages(),
            contradicted: is_contradicted(&rule, &voice),
        })
    })
}

pub(crate) fn contradicted(store: &Store, _: ListContradicted) -> Result<Vec<String>> {
    store.read(|profile| {
        let mut read: BTreeMap<Slice, Sampled> = BTreeMap::new();
        let fixed = profile
            .style()
            .all_rules()
            .filter(|(_, rule)| rule.status == Status::Active && !rule.follows_evidence());
        let contradicted = fixed.filter(|(_, rule)| {
            let sampled = read
                .entry(evidence_for(rule, None, profile))
                .or_insert_with_key(|slice| profile.evidence().sampled(slice));
            is_contradicted(rule, &sampled.voice())
        });
        Ok(contradicted.map(|(id, _)| id.clone()).collect())
    })
}

pub(crate) fn portrait(store: &Store, request: ReadPortrait) -> Result<Portrait> {
    store.read(|profile| {
        let workspace = profile.scope(request.as_voice.as_deref(), None)?;
        let slice = Slice { workspace, ..portrayed(profile, request.register, request.writing) };
        let (sampled, size) = (profile.evidence().sampled(&slice), profile.evidence().size(&slice));
        let voice = sampled.voice();
        Ok(Portrait {
            writing: slice.writing,
            register: slice.register,
            messages: size.messages,
            characters: size.characters,
            messages_needed: voice.shortfall(),
            measures: voice.portrait(store.locale().for_voice()).into_iter().map(measure).collect(),
        })
    })
}

/// Someone who has shown little but prompts still sees what those gave.
pub(crate) fn portrayed(
    profile: &Profile,
    register: Option<Register>,
    writing: Option<Writing>,
) -> Slice {
    let writing = writing.unwrap_or(profile.style().main_writing());
    let [whole, prompts] = [Register::Default, Register::Prompt]
        .map(|it| profile.evidence().size(&Slice::global(it, writing)));
    let has_only_prompts = !whole.is_established() && prompts.messages > whole.messages;
    Slice::global(
        register.unwrap_or(if has_only_prompts { Register::Prompt } else { Register::Default }),
        writing,
    )
}

/// A rule of the user's own may lie where there is no evidence, and is then held against the whole.
fn evidence_for(rule: &StoredRule, asked: Option<Register>, profile: &Profile) -> Slice {
    let (own, evidence) = (rule.slice(profile.style().main_writing()), profile.evidence());
    match asked.map(Some).or(rule.variants.first().map(|lead| lead.register)) {
        Some(Some(register)) if rule.basis.is_some() => Slice { register, ..own },
        Some(None) => infer::donor(evidence, own.writing),
        _ if rule.basis.is_some() || evidence.is_established(&own) => own,
        _ => Slice::global(Register::Default, own.writing),
    }
}

fn is_contradicted(rule: &StoredRule, voice: &Voice<'_>) -> bool {
    match &rule.basis {
        _ if rule.follows_evidence() => false,
        Some(basis) => voice.verdict(&rule.key, &basis.claims()) == Verdict::Contradicted,
        None => habits_named(&rule.statement).iter().any(|mention| voice.contradicts(mention)),
    }
}

pub(super) fn measure(row: liltloom_voice::Evidence) -> Measure {
    let liltloom_voice::Evidence { what, unit, rate, usual, messages, never } = row;
    Measure { what, unit, rate, usual, messages, never }
}
