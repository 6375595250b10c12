//! Rules for catchphrases. A phrase's words are in its rule alone; the evidence knows it by a key.

use liltloom_voice::{Phrase, phrase_statement};

use super::infer::learned_id;
use super::{Basis, StoredRule, StyleEvent, Variant, rules};
use crate::engine::{Actor, Profile, Transaction};
use crate::evidence::{Slice, Tallied};
use crate::{Category, Register, SourceClass, Writing, ids};

/// A phrase is found only in bulk, so it fades as other messages come in, to one in this many.
const RAREST: u64 = 300;
/// Between the voice model's marginal habits and its telling ones.
const SALIENCE: f64 = 0.5;

pub(crate) fn key_of(phrase: &Phrase, writing: Writing) -> String {
    format!("{writing}:phrase:{}", ids::derived(&[&phrase.text]))
}

pub(crate) fn is_phrase(rule: &StoredRule) -> bool {
    rule.key.split(':').nth(1) == Some("phrase")
}

/// For a phrase that the evidence has just counted.
pub(crate) fn adopt(transaction: &mut Transaction<'_>, slice: &Slice, phrase: &Phrase) {
    let key = key_of(phrase, slice.writing);
    let (id, style) =
        (learned_id(slice.workspace.as_deref(), Register::Default, &key), transaction.style());
    let (old, register) = (style.rule(&id), Some(slice.register));
    let is_settled = |old: &StoredRule| !old.follows_evidence() || old.variant(register).is_some();
    if old.is_some_and(is_settled)
        || style.overruled_habits(slice.workspace.as_deref()).any(|habit| habit == key)
    {
        return;
    }
    let statement = phrase_statement(phrase, slice.writing.into());
    let source = match phrase.messages {
        ..8 => SourceClass::WeakObservation,
        _ => SourceClass::StrongObservation,
    };
    let new = Variant {
        register,
        category: Category::Vocabulary,
        statement,
        source,
        confidence: 0.7,
        evidence: phrase.messages,
        basis: Some(Basis { salience: SALIENCE, claims: Vec::new() }),
    };
    let variants = old.iter().flat_map(|old| old.variants.clone()).chain([new]).collect();
    let rule = StoredRule {
        revision: old.map_or(1, |old| old.revision.saturating_add(1)),
        workspace: slice.workspace.clone(),
        first_seen: old.map_or(transaction.now, |old| old.first_seen),
        ..StoredRule::new(key, String::new(), source, transaction.now)
    };
    let rule = rule.with_variants(variants);
    if is_current(&rule, transaction) {
        transaction.emit(Actor::Learning, &id, StyleEvent::RuleInferred(rule));
    }
}

pub(super) fn erase_faded(transaction: &mut Transaction<'_>) {
    rules::erase_where(transaction, |rule, profile| {
        is_phrase(rule)
            && rule.follows_evidence()
            && rule.basis.is_some()
            && !is_current(rule, profile)
    });
}

fn is_current(rule: &StoredRule, profile: &Profile) -> bool {
    let (evidence, writing) = (profile.evidence(), rule.writing().unwrap_or(Writing::Zh));
    let seen = evidence.tally(Tallied::Phrase(&rule.key));
    // However many prompts come in, they say nothing of a phrase in other writing.
    let register = rule.variants.first().and_then(|lead| lead.register).unwrap_or_default();
    let messages = evidence.size(&Slice { register, ..rule.slice(writing) }).messages;
    seen > 0 && seen.saturating_mul(RAREST) >= messages
}
