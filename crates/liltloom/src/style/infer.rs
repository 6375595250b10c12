//! Keeping the learned rules level with the evidence, with as few changes as will do.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use liltloom_voice::{Claim, Habit, Standing, Verdict, Voice};

use super::{Basis, StoredRule, StyleEvent, Survey, Variant, habits_of, phrases};
use crate::engine::{Actor, Profile, Transaction};
use crate::evidence::{Cell, Evidence, Slice};
use crate::{Category, Register, SourceClass, Writing, ids, voice_scope};

/// Where what carries over is taken from. Considered writing shows it best, and haste least.
const DONORS: [Register; 5] = [
    Register::Longform,
    Register::Professional,
    Register::Technical,
    Register::Default,
    Register::Prompt,
];

/// After one message: only the slices that hold it.
pub(crate) fn around(transaction: &mut Transaction<'_>, cell: &Cell) {
    derive(transaction, |slice| slice.takes_in(cell), Memory::Keep);
}

pub(crate) fn everywhere(transaction: &mut Transaction<'_>) {
    derive(transaction, |_| true, Memory::Keep);
}

/// After evidence was taken back or filed anew: as if the rules had never stood.
pub(crate) fn afresh(transaction: &mut Transaction<'_>) {
    derive(transaction, |_| true, Memory::Forget);
}

/// A habit's rule has the id of the default register.
pub(crate) fn learned_id(workspace: Option<&str>, register: Register, key: &str) -> String {
    ids::derived(&[workspace.unwrap_or_default(), &register.to_string(), key])
}

/// The kind of text whose script, spacing and marks stand in for those that have not been seen.
pub(crate) fn donor(evidence: &Evidence, writing: Writing) -> Slice {
    let slices = DONORS.map(|register| Slice::global(register, writing));
    let established = slices.iter().find(|slice| evidence.is_established(slice));
    let largest = || slices.iter().rev().max_by_key(|slice| evidence.size(slice).messages);
    established.or_else(largest).unwrap_or(&slices[0]).clone()
}

/// Whether standing rules are held to a looser test than new ones.
#[derive(Clone, Copy, PartialEq)]
enum Memory {
    Keep,
    Forget,
}

/// The rules of one workspace, or of none, in one language.
struct Scope<'a> {
    profile: &'a Profile,
    workspace: Option<&'a str>,
    writing: Writing,
    rules: Vec<(&'a String, &'a StoredRule)>,
    overruled: &'a HashSet<&'a str>,
    memory: Memory,
}

fn derive(transaction: &mut Transaction<'_>, wanted: impl Fn(&Slice) -> bool, memory: Memory) {
    let (style, slices) = (transaction.style(), transaction.evidence().slices());
    let mut scopes: BTreeMap<(Option<&str>, Writing), Vec<_>> = BTreeMap::new();
    slices.iter().for_each(|slice| {
        _ = scopes.entry((slice.workspace.as_deref(), slice.writing)).or_default()
    });
    for (id, rule) in
        style.all_rules().filter(|(_, rule)| rule.is_observed() && !phrases::is_phrase(rule))
    {
        // One of the original's names no language.
        for writing in rule.writing().map_or(Writing::ALL.to_vec(), |own| vec![own]) {
            scopes.entry((rule.workspace.as_deref(), writing)).or_default().push((id, rule));
        }
    }
    let (mut overruled, mut changes) = (BTreeMap::new(), BTreeMap::new());
    for ((workspace, writing), rules) in scopes {
        let voice = voice_scope::only(workspace);
        let overruled =
            overruled.entry(voice).or_insert_with(|| style.overruled_habits(voice).collect());
        let scope = Scope { profile: transaction, workspace, writing, rules, overruled, memory };
        changes.extend(scope.changes(&slices, &wanted));
    }
    changes.into_iter().for_each(|(id, event)| transaction.emit(Actor::Learning, &id, event));
    phrases::erase_faded(transaction);
    survey(transaction);
}

impl Scope<'_> {
    fn changes(
        &self,
        slices: &BTreeSet<Slice>,
        wanted: impl Fn(&Slice) -> bool,
    ) -> Vec<(String, StyleEvent)> {
        let evidence = self.profile.evidence();
        let slice_of = |register| Slice {
            workspace: self.workspace.map(str::to_owned),
            register,
            writing: self.writing,
        };
        let mut kinds = Vec::from_iter(Register::ALL.iter().map(|&it| (Some(it), slice_of(it))));
        kinds.extend(self.workspace.is_none().then(|| (None, donor(evidence, self.writing))));
        kinds.retain(|(_, slice)| wanted(slice));
        if kinds.is_empty() {
            return Vec::new();
        }

        let mut habits: BTreeMap<String, Vec<Variant>> = BTreeMap::new();
        for (_, rule) in self.rules.iter().filter(|(id, rule)| self.is_habit(id, rule)) {
            let untouched =
                rule.variants.iter().filter(|it| kinds.iter().all(|kind| kind.0 != it.register));
            habits.insert(rule.key.clone(), untouched.cloned().collect());
        }
        // The habits that our evidence speaks to, for rules that came without any.
        let mut judged: HashSet<(Register, &str)> = HashSet::new();
        for (kind, slice) in kinds.iter().filter(|(_, slice)| slices.contains(slice)) {
            let sampled = evidence.sampled(slice);
            let voice = sampled.voice();
            let found = self.variants(&voice, *kind);
            let is_established = evidence.is_established(slice);
            let speaks_to = |key: &str| {
                found.iter().any(|it| it.0 == key) || is_established && voice.leaning(key).is_some()
            };
            let imported = self
                .rules
                .iter()
                .filter(|(_, rule)| rule.basis.is_none() && Some(rule.register) == *kind);
            judged.extend(
                imported
                    .filter(|(_, rule)| habits_of(&rule.key).any(speaks_to))
                    .map(|(_, rule)| (rule.register, rule.key.as_str())),
            );
            found
                .into_iter()
                .for_each(|(key, variant)| habits.entry(key).or_default().push(variant));
        }

        let outdated = self.rules.iter().filter(|(id, rule)| {
            let is_apart = rule.follows_evidence() && !self.is_habit(id, rule);
            is_apart && (rule.basis.is_some() || judged.contains(&(rule.register, &rule.key)))
        });
        let mut changes =
            Vec::from_iter(outdated.map(|(id, rule)| ((*id).clone(), retirement(rule))));
        changes.extend(habits.into_iter().filter_map(|(key, variants)| self.change(key, variants)));
        changes
    }

    /// Whether it is the one rule of its habit, and not one register's from an earlier release.
    fn is_habit(&self, id: &str, rule: &StoredRule) -> bool {
        rule.basis.is_some() && id == learned_id(self.workspace, Register::Default, &rule.key)
    }

    /// What one kind of text shows, by habit. A wording stays for as long as it is fair.
    fn variants(&self, voice: &Voice<'_>, kind: Option<Register>) -> Vec<(String, Variant)> {
        let remembered = self
            .rules
            .iter()
            .filter(|(_, rule)| self.memory == Memory::Keep || !rule.follows_evidence());
        let old: Vec<(&str, &Variant, Vec<Claim>)> = remembered
            .filter_map(|(_, rule)| {
                let variant = rule.variant(kind)?;
                Some((rule.key.as_str(), variant, variant.basis.as_ref()?.claims()))
            })
            .collect();
        let standing = Vec::from_iter(old.iter().map(|(key, _, claims)| Standing { key, claims }));
        let mut habits = match kind {
            Some(_) => voice.habits(&standing, &|key| self.overruled.contains(key)),
            None => voice.carried_habits(&standing),
        };
        habits.retain(|habit| !self.overruled.contains(habit.key.as_str()));
        let variant = |habit: Habit| {
            let is_fair = |(key, old, claims): &&(&str, &Variant, Vec<Claim>)| {
                let holds = || {
                    kind.is_some()
                        && voice.is_worded_as(&old.statement)
                        && voice.verdict(key, claims) == Verdict::Holds
                };
                *key == habit.key
                    && !(habit.strong && old.source == SourceClass::WeakObservation)
                    && habit.messages.saturating_mul(2) < old.evidence.saturating_mul(3)
                    && (old.statement == habit.statement || holds())
            };
            let variant =
                old.iter().find(is_fair).map_or_else(|| worded(&habit, kind), |it| it.1.clone());
            (habit.key, variant)
        };
        habits.into_iter().map(variant).collect()
    }

    fn change(&self, key: String, variants: Vec<Variant>) -> Option<(String, StyleEvent)> {
        let (id, style) =
            (learned_id(self.workspace, Register::Default, &key), self.profile.style());
        let old = style.rule(&id);
        if old.is_some_and(|old| !old.follows_evidence()) {
            return None;
        } else if variants.is_empty() {
            return Some((id, retirement(old?)));
        }
        let new = StoredRule {
            revision: old
                .map(|old| old.revision)
                .or(style.retired.get(&id).copied())
                .unwrap_or(0)
                .saturating_add(1),
            workspace: self.workspace.map(str::to_owned),
            first_seen: old.map_or(self.profile.now, |old| old.first_seen),
            touched: old.is_some_and(|old| old.touched),
            ..StoredRule::new(key, String::new(), SourceClass::WeakObservation, self.profile.now)
        };
        let new = new.with_variants(variants);
        old.is_none_or(|old| old.variants != new.variants)
            .then_some((id, StyleEvent::RuleInferred(new)))
    }
}

pub(super) fn retirement(rule: &StoredRule) -> StyleEvent {
    StyleEvent::RuleRetired(rule.revision.saturating_add(1))
}

fn worded(habit: &Habit, register: Option<Register>) -> Variant {
    let hundredths = |share: f32| (f64::from(share) * 100.0).round() / 100.0;
    Variant {
        register,
        category: category_of(habit.category),
        statement: habit.statement.clone(),
        source: if habit.strong {
            SourceClass::StrongObservation
        } else {
            SourceClass::WeakObservation
        },
        confidence: hundredths(habit.confidence),
        evidence: habit.messages,
        basis: Some(Basis {
            salience: hundredths(habit.salience * 100.0) / 100.0,
            claims: habit.claims.iter().map(|claim| (claim.counter.0, claim.per_million)).collect(),
        }),
    }
}

pub(super) fn category_of(category: liltloom_voice::Category) -> Category {
    use liltloom_voice::Category as Voiced;
    match category {
        Voiced::Tone => Category::Tone,
        Voiced::Verbosity => Category::Verbosity,
        Voiced::Structure => Category::Structure,
        Voiced::SentenceRhythm => Category::SentenceRhythm,
        Voiced::Vocabulary => Category::Vocabulary,
        Voiced::Formatting => Category::Formatting,
        Voiced::Avoidance => Category::Avoidance,
    }
}

/// Records which language the user writes most, and which slices need borrow nothing.
pub(crate) fn survey(transaction: &mut Transaction<'_>) {
    let evidence = transaction.evidence();
    let mut messages: BTreeMap<Slice, u64> = BTreeMap::new();
    // Rules from a version 1 export have no counts behind them, but say how many messages had.
    for rule in
        transaction.style().rules.values().filter(|rule| rule.basis.is_none() && rule.is_observed())
    {
        if let Some(writing) = rule.writing() {
            let most = messages.entry(rule.slice(writing)).or_default();
            *most = rule.evidence.max(*most);
        }
    }
    let imported =
        messages.iter().filter(|&(_, &messages)| messages >= 20).map(|(slice, _)| slice.clone());
    let established: BTreeSet<Slice> = imported
        .chain(evidence.slices().into_iter().filter(|slice| evidence.is_established(slice)))
        .collect();
    // Once there is enough writing for people, no number of prompts outweighs it.
    let written = |writing| {
        let [whole, prompts] =
            [Register::Default, Register::Prompt].map(|it| Slice::global(it, writing));
        let own = evidence.size(&whole).messages.max(messages.get(&whole).copied().unwrap_or(0));
        let is_known = established.contains(&whole);
        (is_known, own.saturating_add(if is_known { 0 } else { evidence.size(&prompts).messages }))
    };
    // Chinese comes last, and so wins a tie.
    let writing = [Writing::En, Writing::Zh]
        .into_iter()
        .filter(|&it| written(it).1 > 0)
        .max_by_key(|&it| written(it));
    let survey = Survey { writing, established };
    if survey != transaction.style().survey {
        transaction.emit(Actor::Learning, "", StyleEvent::Surveyed(survey));
    }
}
