//! What is wrong with a draft, and where.

use std::ops::Range;

use liltloom_draft::{allowance, banned, cliches, has_double_negative};
use liltloom_text::span::Draft;
use liltloom_voice::{Claim, Fix, Standing, Voice, fixes, habits_named, occurrences, omissions};

use crate::evidence::{Evidence, Tallied};
use crate::style::{Applied, Basis, StoredRule};
use crate::{Finding, FindingKind, Locale};

const MOST_FINDINGS: usize = 1000;

/// A finding whose span is in bytes of the draft's prose.
pub(super) struct Fault {
    span: Range<usize>,
    kind: FindingKind,
    rule: String,
    message: String,
    fixes: Vec<Fix>,
}

/// In the order of the draft. Where several name one place, the weightiest speaks.
pub(super) fn faults(
    prose: &str,
    rules: &[Applied<'_>],
    voice: &Voice<'_>,
    evidence: Option<&Evidence>,
    locale: Locale,
) -> Vec<Fault> {
    let (learned, own): (Vec<Applied<'_>>, Vec<Applied<'_>>) =
        rules.iter().partition(|it| it.basis().is_some());
    let mut faults: Vec<Fault> =
        own.iter().flat_map(|it| breaches(prose, it.id, it.rule, locale)).collect();

    let claims: Vec<Vec<Claim>> =
        learned.iter().filter_map(|it| it.basis()).map(Basis::claims).collect();
    let standing = learned.iter().zip(&claims);
    let standing: Vec<Standing<'_>> =
        standing.map(|(it, claims)| Standing { key: &it.rule.key, claims }).collect();
    for departure in voice.departures(prose, &standing, locale.for_voice()) {
        let rule = learned.iter().find(|it| it.rule.key == departure.key);
        let rule = rule.map_or(departure.key, |it| it.id.to_owned());
        let (span, message, fixes) = (departure.span, departure.message, departure.fixes);
        faults.push(Fault { span, kind: FindingKind::Habit, rule, message, fixes });
    }

    let messages = evidence.map_or(0, Evidence::messages);
    for cliche in cliches(prose, locale.for_voice()) {
        let is_asked_for = |it: &Applied<'_>| asks_for(it.statement(), cliche.cue);
        let uses = evidence.map_or(0, |it| it.tally(Tallied::Cliche(cliche.name)));
        if !is_habit(uses, messages) && !own.iter().any(is_asked_for) {
            let (span, rule) = (cliche.span, format!("cliche:{}", cliche.name));
            faults.push(Fault {
                span,
                kind: FindingKind::Cliche,
                rule,
                message: cliche.message,
                fixes: Vec::new(),
            });
        }
    }
    faults.sort_by_key(|fault| (fault.span.start, fault.span.end, fault.kind));
    faults.dedup_by(|later, kept| {
        let is_same =
            later.span == kept.span && (later.kind != kept.kind || later.rule == kept.rule);
        if is_same {
            kept.fixes.append(&mut later.fixes);
        }
        is_same
    });
    faults
}

/// The text with the safe fixes made, and how many they were.
pub(super) fn fixed(faults: &[Fault], draft: &Draft, text: &str) -> (String, usize) {
    let mut fixes = Vec::from_iter(faults.iter().flat_map(|it| &it.fixes));
    fixes.sort_by_key(|it| (it.span.start, it.span.end));
    fixes.dedup_by_key(|it| it.span.start);
    let (mut fixed, mut copied, mut made) = (String::new(), 0, 0);
    for fix in fixes {
        let (span, old) = (draft.in_source(fix.span.clone()), &draft.prose[fix.span.clone()]);
        // Markup that the prose leaves out may lie between two of its characters.
        if span.start >= copied && text.get(span.clone()) == Some(old) && old != fix.text {
            fixed.extend([&text[copied..span.start], &fix.text]);
            (copied, made) = (span.end, made + 1);
        }
    }
    (fixed + &text[copied..], made)
}

/// With spans in Unicode scalars of the text as it was given.
pub(super) fn placed(faults: Vec<Fault>, draft: &Draft, text: &str) -> Vec<Finding> {
    let starts: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
    let scalars = |byte: usize| starts.partition_point(|&start| start < byte);
    let mut said = std::collections::HashSet::new();
    let finding = |Fault { span, kind, rule, message, .. }| {
        let repeats = !said.insert((rule.clone(), message.clone()));
        let bytes = draft.in_source(span);
        Finding {
            start: scalars(bytes.start),
            end: scalars(bytes.end),
            kind,
            rule,
            message,
            repeats,
        }
    };
    faults.into_iter().take(MOST_FINDINGS).map(finding).collect()
}

/// A stray use may have come in with a paste, and a larger profile holds more strays.
fn is_habit(uses: u64, messages: u64) -> bool {
    uses >= 2 && uses.saturating_pow(2).saturating_mul(100) >= messages
}

fn asks_for(statement: &str, word: &str) -> bool {
    statement.to_lowercase().contains(word)
        && banned(statement).iter().all(|ban| ban.find(word).is_empty())
}

/// Where a draft breaks a rule that the user wrote, as far as that can be checked.
fn breaches(prose: &str, id: &str, rule: &StoredRule, locale: Locale) -> Vec<Fault> {
    let statement = &rule.statement;
    let mut found: Vec<(Range<usize>, [String; 2])> = Vec::new();
    let mut safe: Vec<Fix> = Vec::new();
    let Some(allowed) = allowance(statement) else { return Vec::new() };
    for ban in banned(statement) {
        found.extend(ban.find(prose).into_iter().skip(allowed).map(|span| {
            let word = &prose[span.clone()];
            let message = match &ban.instead {
                Some(other) => phrase!(
                    "你定了不用「{word}」：换成「{other}」。",
                    "You ruled out “{word}”: write “{other}”."
                ),
                None => phrase!(
                    "你定了不用「{word}」：删掉，或换个说法。",
                    "You ruled out “{word}”: cut it, or say it another way."
                ),
            };
            (span, message)
        }));
    }
    // Words are left to the bans, which know where they apply.
    let mentions = habits_named(statement).into_iter().filter(|_| !has_double_negative(statement));
    for mention in mentions.filter(|mention| mention.word.is_none()) {
        let spans: Vec<_> = match mention.wanted {
            Some(false) => occurrences(prose, &mention).into_iter().skip(allowed).collect(),
            Some(true) => omissions(prose, &mention),
            None => continue,
        };
        safe.extend(fixes(prose, &mention, &spans));
        let places = spans.len();
        let message = phrase!(
            "有 {places} 处不合你的规则，照它改：{statement}",
            "Your rule is broken in {places} place(s). Follow it: {statement}"
        );
        found.extend(spans.into_iter().take(MOST_FINDINGS).map(|span| (span, message.clone())));
    }
    let fault = |(span, message)| Fault {
        span,
        kind: FindingKind::OwnRule,
        rule: id.to_owned(),
        message: locale.pick(message),
        fixes: std::mem::take(&mut safe),
    };
    found.into_iter().map(fault).collect()
}
