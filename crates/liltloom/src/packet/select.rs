//! Which rules and excerpts belong in a packet, before the budget has its say.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use liltloom_text::script::writing_of;
use liltloom_voice::{Mention, carries_over, habits_named};

use super::PacketSpec;
use crate::engine::Profile;
use crate::style::{Applied, StoredExemplar, StoredRule, Style, habits_of};
use crate::{Depth, Register, SourceClass, Status, Writing, voice_scope, workspace};

const MOST_LEARNED_RULES: usize = 30;
const MOST_WORD_RULES: usize = 3;
const MOST_RULES_BESIDE_PROSE: usize = 8;

/// Several times as many rules as the largest packet holds.
const SHORTLIST: usize = 1000;

pub(crate) struct Selection<'a> {
    /// In the order of a packet.
    pub(crate) rules: Vec<Applied<'a>>,
    /// The ids of those that gave way to a rule of the user's own.
    pub(crate) displaced: Vec<&'a str>,
    /// Those that missed the shortlist.
    pub(crate) unread: Vec<Applied<'a>>,
}

/// One rule for each habit, and no two that contradict each other.
pub(crate) fn rules_in_force<'a>(
    style: &'a Style,
    spec: &PacketSpec,
    writing: Writing,
) -> Vec<Applied<'a>> {
    reconciled(style, spec, candidates(style, spec, writing)).rules
}

/// The same among the rules that could reach a packet: the weightiest, and those that are most
/// likely to overrule them. The wording of the others is never read.
pub(super) fn for_packet<'a>(
    style: &'a Style,
    spec: &PacketSpec,
    writing: Writing,
) -> Selection<'a> {
    let mut all = candidates(style, spec, writing);
    if all.len() <= 2 * SHORTLIST {
        return reconciled(style, spec, all);
    }
    let first_by = |spec: fn(Applied<'a>, Applied<'a>) -> Ordering| {
        (0..all.len()).k_smallest_relaxed_by(SHORTLIST, |&a, &b| spec(all[a], all[b]))
    };
    let places: BTreeSet<usize> =
        first_by(Applied::by_weight).chain(first_by(by_precedence)).collect();
    let shortlist = places.into_iter().rev().map(|place| all.swap_remove(place)).collect();
    Selection { unread: all, ..reconciled(style, spec, shortlist) }
}

/// Whose word counts when two rules speak to one habit.
fn by_precedence(a: Applied<'_>, b: Applied<'_>) -> Ordering {
    let rank = |rule: &StoredRule| {
        let is_from_original = rule.is_observed() && rule.writing().is_none();
        let closeness = (
            rule.voice().is_some(),
            rule.register != Register::Default,
            rule.workspace.as_ref().map(String::len),
        );
        (
            rule.is_observed(),
            rule.follows_evidence(),
            is_from_original,
            Reverse(closeness),
            Reverse(rule.last_seen),
        )
    };
    rank(a.rule).cmp(&rank(b.rule)).then_with(|| a.id.cmp(b.id))
}

fn reconciled<'a>(
    style: &Style,
    spec: &PacketSpec,
    mut candidates: Vec<Applied<'a>>,
) -> Selection<'a> {
    let learned = candidates.iter().map(|it| it.rule).filter(|rule| rule.follows_evidence());
    let learned: HashSet<&str> = learned.flat_map(|rule| habits_of(&rule.key)).collect();
    let overruled: HashSet<&str> = style
        .overruled_habits(spec.workspace.as_deref())
        .filter(|key| learned.contains(key))
        .collect();
    candidates.retain(|Applied { rule, .. }| {
        !(rule.follows_evidence() && habits_of(&rule.key).any(|key| overruled.contains(key)))
    });
    candidates.sort_unstable_by(|&a, &b| by_precedence(a, b));

    let mut selection = Selection { rules: Vec::new(), displaced: Vec::new(), unread: Vec::new() };
    let (mut taken, mut demands) = (HashSet::new(), Vec::<Mention>::new());
    for applied @ Applied { id, rule, .. } in candidates {
        let is_second_guide = rule.is_guide() && !taken.insert(crate::style::GUIDE_SOURCE);
        if is_second_guide || habits_of(&rule.key).any(|key| taken.contains(key)) {
            continue;
        }
        let own = if rule.is_observed() || rule.is_guide() {
            Vec::new()
        } else {
            habits_named(&rule.statement)
        };
        let gives_way = match rule.is_observed() {
            true => habits_of(&rule.key).any(|key| demands.iter().any(|demand| demand.key == key)),
            false => is_overruled(&own, &demands),
        };
        taken.extend(habits_of(&rule.key));
        if gives_way {
            selection.displaced.push(id);
        } else {
            // There are only so many habits, so the list stays short however many rules name them.
            for mention in own {
                if !demands.contains(&mention) {
                    demands.push(mention);
                }
            }
            selection.rules.push(applied);
        }
    }

    // The closest evidence came first, so what a full packet leaves out is borrowed.
    let mut learned = 0;
    selection.rules.sort_by(|a, b| closeness_then_weight(*a, *b));
    selection.rules.retain(|Applied { rule, .. }| {
        learned += usize::from(rule.follows_evidence());
        !rule.follows_evidence() || learned <= MOST_LEARNED_RULES || spec.rules.is_some()
    });
    selection.rules.sort_by(|&a, &b| Applied::by_weight(a, b));
    selection
}

fn closeness_then_weight(a: Applied<'_>, b: Applied<'_>) -> Ordering {
    let is_general = |rule: &StoredRule| rule.workspace.is_none();
    is_general(a.rule).cmp(&is_general(b.rule)).then_with(|| Applied::by_weight(a, b))
}

/// Whether weightier rules speak to all that a rule names, and take the other side on some of it.
fn is_overruled(own: &[Mention], demands: &[Mention]) -> bool {
    let speaks_to = |a: &Mention, b: &Mention| a.key == b.key && a.word == b.word;
    let opposes = |a: &Mention, b: &Mention| {
        speaks_to(a, b) && a.wanted.zip(b.wanted).is_some_and(|(a, b)| a != b)
    };
    own.iter().all(|mention| demands.iter().any(|demand| speaks_to(demand, mention)))
        && own.iter().any(|mention| demands.iter().any(|demand| opposes(demand, mention)))
}

fn candidates<'a>(style: &'a Style, spec: &PacketSpec, writing: Writing) -> Vec<Applied<'a>> {
    let (place, register) = (spec.workspace.as_deref(), spec.register);
    let is_thin = !style.is_established(register, writing, place);
    let stands_apart = stands_apart(style, spec, writing);
    let borrows = (is_thin || stands_apart)
        && style.is_traditional(None) == is_traditional(style, register, writing);
    // `Some(None)` is a rule that applies as it is listed.
    let reading = |rule: &'a StoredRule| {
        // A guide to the whole of someone's writing would carry their chat to work.
        let is_foreign_guide = rule.is_guide()
            && rule.voice().is_none()
            && (stands_apart || register == Register::Professional && rule.register != register);
        let is_here = workspace::covers(rule.workspace.as_deref(), place)
            && !rule.is_alias()
            && !is_foreign_guide;
        let is_users = rule.source == SourceClass::UserExplicit;
        if !is_here
            || rule.writing().is_some_and(|own| own != writing)
                && !(is_users && rule.variants.is_empty())
        {
            return None;
        } else if rule.voice().is_some() && !rule.variants.is_empty() {
            let own = if style.voice_knows(place, register, writing) {
                register
            } else {
                Register::Default
            };
            return rule.variant(Some(own)).map(Some);
        } else if stands_apart && !is_users && !rule.variants.is_empty() {
            return rule.variant(None).filter(|_| borrows).map(Some);
        } else if !rule.variants.is_empty() {
            return rule
                .variant(Some(register))
                .or(rule.variant(None).filter(|_| borrows || is_users))
                .map(Some);
        }
        let may_travel =
            !rule.is_observed() || rule.locked || borrows && habits_of(&rule.key).any(carries_over);
        (rule.register == register || rule.register == Register::Default && may_travel)
            .then_some(None)
    };
    let selected: Option<HashSet<&String>> = spec.rules.as_ref().map(|ids| ids.iter().collect());
    let applied = |(id, rule): (&'a String, &'a StoredRule)| {
        let variant = match &selected {
            None => reading(rule)?,
            Some(selected) if !selected.contains(id) => return None,
            // A pinned habit may have left this kind of text since.
            Some(_) if spec.is_pinned() && !rule.variants.is_empty() => {
                reading(rule).or(rule.variant(Some(register)).map(Some))?
            }
            Some(_) => reading(rule).flatten(),
        };
        Some(Applied::new(id, rule, variant))
    };
    style
        .all_rules()
        .filter(|(_, rule)| rule.status == Status::Active)
        .filter_map(applied)
        .collect()
}

/// Whether a named voice takes only what the user always does. One with too little writing also
/// takes their habits in its kind of text, if that is known.
fn stands_apart(style: &Style, spec: &PacketSpec, writing: Writing) -> bool {
    let scope = spec.workspace.as_deref();
    style.voice_knows(scope, Register::Default, writing)
        || voice_scope::only(scope).is_some() && spec.register == Register::Default
}

/// A model obeys a quota of common words at the cost of sounding like nobody, so only the most
/// marked few stay. Beside prose that shows the manner, counts are wanted only for typography.
pub(super) fn thin_out(learned: &mut Vec<Applied<'_>>, has_prose: bool) {
    let (mut words, mut others) = (0, 0);
    learned.retain(|it| match it.rule.key.split(':').nth(1) {
        Some("words") => {
            words += 1;
            words <= MOST_WORD_RULES && !has_prose
        }
        Some("phrase") => true,
        _ => {
            others += 1;
            others <= MOST_RULES_BESIDE_PROSE || !has_prose
        }
    });
}

/// The script of a packet: that of its own kind of text, if any is known.
pub(super) fn is_traditional(style: &Style, register: Register, writing: Writing) -> bool {
    style.is_traditional(Some(register).filter(|_| style.knows(register, writing)))
}

/// The excerpts of the packet's own language and kind of text. Failing those it takes the user's posts,
/// but never their chat or their prompts.
pub(super) fn exemplars<'a>(
    profile: &'a Profile,
    spec: &PacketSpec,
    writing: Writing,
) -> Vec<(&'a String, &'a StoredExemplar)> {
    if spec.depth != Depth::Deep || !profile.control().choices.deep {
        return Vec::new();
    }
    let style = profile.style();
    let fits = |(id, exemplar): &(&String, &StoredExemplar)| {
        exemplar.status == Status::Active
            && match &spec.exemplars {
                Some(pinned) => pinned.contains(&style.exemplar_serials[*id]),
                None => {
                    workspace::covers(exemplar.workspace.as_deref(), spec.workspace.as_deref())
                        && (style.survey.writing.is_none()
                            || writing_of(&exemplar.text) == Some(writing.into()))
                }
            }
    };
    let mut fitting: Vec<_> = style.live_exemplars(profile.now).filter(fits).collect();
    let is_of_voice = |it: &StoredExemplar| voice_scope::only(it.workspace.as_deref()).is_some();
    let is_of_kind = |it: &StoredExemplar| it.register.counts_for().any(|it| it == spec.register);
    let is_apart = stands_apart(style, spec, writing) || fitting.iter().any(|it| is_of_voice(it.1));
    let borrows = spec.register != Register::Prompt && !fitting.iter().any(|it| is_of_kind(it.1));
    fitting.retain(|(_, it)| {
        let is_borrowed = borrows && it.register == Register::Longform;
        spec.is_pinned() || if is_apart { is_of_voice(it) } else { is_of_kind(it) || is_borrowed }
    });

    fitting.sort_by(|a, b| {
        is_of_kind(b.1)
            .cmp(&is_of_kind(a.1))
            .then(a.1.is_short().cmp(&b.1.is_short()))
            .then(a.1.by_worth(b.1))
            .then(a.1.text.cmp(&b.1.text))
    });

    fitting.truncate(crate::style::exemplars::IN_A_PACKET);
    fitting
}
