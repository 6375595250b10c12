//! Which of the user's passages Deep Style keeps: few, typical, and unlike each other.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use liltloom_text::script::writing_of;
use liltloom_text::secret::redact_contacts;
use liltloom_text::sentence::{sentences, whole_sentences};

use super::Sample;
use crate::control::choices::MIN_EXCERPT_CHARS;
use crate::engine::{Actor, Profile, Provenance, Transaction};
use crate::error::{Result, holds_secret};
use crate::evidence::{Cell, Slice};
use crate::style::{StoredExemplar, StyleEvent, exemplars};

use crate::{Reason, Register, SourceKind, Status, ids};

/// A register takes its first few excerpts as they come.
const FIRST_FEW: usize = 5;
/// After that, at most one for this many passages.
const PASSAGES_PER_EXCERPT: usize = 8;
const MOST_PER_BATCH: usize = 20;
const MOST_SCORED: usize = 256;
/// The share of character trigrams from which two excerpts say the same.
const TOO_ALIKE: f64 = 0.5;
/// Anyone repeats a shorter sentence.
const TELLING_BYTES: usize = 30;

/// Paragraphs are joined up to this length: about 350 Chinese characters.
const FULL_BYTES: usize = 1000;

struct Passage<'a> {
    text: String,
    cell: &'a Cell,
    file: Option<usize>,
    is_whole_message: bool,
    provenance: Vec<Provenance>,
}

pub(crate) fn consider(
    transaction: &mut Transaction<'_>,
    source: &str,
    samples: &[&Sample],
) -> Result<()> {
    if !transaction.control().choices.deep {
        return Ok(());
    }
    let mut slices: BTreeMap<Slice, Vec<Passage<'_>>> = BTreeMap::new();
    let withheld = &transaction.control().withheld;
    let was_deleted = |it: &Provenance| withheld.contains_key(&exemplars::unquotable(it.message));
    for passage in passages(samples).into_iter().filter(|it| !it.provenance.iter().any(was_deleted))
    {
        slices.entry(passage.cell.home()).or_default().push(passage);
    }
    for (slice, passages) in slices {
        let (mut newcomers, mut origins) = (Vec::new(), Vec::new());
        for (mut exemplar, provenance) in choose(transaction, &slice, &passages) {
            let id = ids::random()?;
            (exemplar.fingerprint, exemplar.source) = (id.clone(), Some(source.to_owned()));
            newcomers.push((id, exemplar));
            origins.push(provenance);
        }
        let unfit = exemplars::over_quota(transaction, &newcomers);
        for ((id, exemplar), provenance) in
            newcomers.into_iter().zip(origins).filter(|it| !unfit.contains(&it.0.0))
        {
            transaction.emit(Actor::Learning, &id, StyleEvent::ExemplarKept(exemplar));
            transaction.emit(Actor::Learning, &id, StyleEvent::Sourced(provenance.to_vec()));
        }
    }
    Ok(())
}

/// Each message that is long enough, and runs of short chat messages joined a line each.
fn passages<'a>(samples: &[&'a Sample]) -> Vec<Passage<'a>> {
    let is_long = |text: &str| text.chars().nth(MIN_EXCERPT_CHARS as usize - 1).is_some();
    let (mut passages, mut runs) =
        (Vec::new(), BTreeMap::<&Cell, (String, Vec<Provenance>)>::new());
    let mut open = None;
    for sample in samples.iter().filter(|sample| sample.is_quotable && !sample.cell.machine_like) {
        let (cell, Some(provenance)) = (&sample.cell, sample.provenance) else { continue };
        if matches!(cell.register, Register::Longform | Register::Technical)
            && sample.prose.len() < FULL_BYTES
        {
            // Neighbouring paragraphs also show how one leads to the next.
            let is_prose = is_running_prose(&sample.prose);
            if let Some(last) = passages.last_mut().filter(|it: &&mut Passage<'_>| {
                is_prose && open == Some((cell, sample.file)) && it.text.len() < FULL_BYTES
            }) {
                last.text.extend(["\n", &sample.prose]);
                last.provenance.push(provenance);
            } else if is_prose {
                passages.push(Passage {
                    text: sample.prose.clone(),
                    cell,
                    file: sample.file,
                    is_whole_message: sample.reason == Reason::Own,
                    provenance: vec![provenance],
                });
            }
            open = is_prose.then_some((cell, sample.file));
        } else if is_long(&sample.prose) {
            open = None;
            if !is_running_prose(&sample.prose) && cell.register != Register::Social {
                continue;
            }
            passages.push(Passage {
                text: sample.prose.clone(),
                cell,
                file: sample.file,
                is_whole_message: sample.reason == Reason::Own,
                provenance: vec![provenance],
            });
        } else if matches!(cell.register, Register::Social | Register::Default | Register::Prompt) {
            let run = runs.entry(cell).or_default();
            run.0.extend([&sample.prose, "\n"]);
            run.1.push(provenance);
            if is_long(run.0.trim_end()) {
                let (text, provenance) = std::mem::take(run);
                passages.push(Passage {
                    text,
                    cell,
                    file: None,
                    is_whole_message: true,
                    provenance,
                });
            }
        }
    }
    passages
}

/// Not a list, a table of contents or references.
fn is_running_prose(text: &str) -> bool {
    let is_item = |line: &&str| {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_marked = line.starts_with(['-', '*', '•', '[', '【', '《', '|'])
            || rest.len() < line.len() && rest.starts_with(['.', '、', ')', '）']);
        is_marked || !line.contains(['，', '。', '！', '？', ',', '.', '!', '?'])
    };
    let items: usize = text.lines().map(str::trim).filter(is_item).map(str::len).sum();
    items * 3 < text.len()
}

fn choose<'a>(
    profile: &Profile,
    slice: &Slice,
    passages: &'a [Passage<'_>],
) -> Vec<(StoredExemplar, &'a [Provenance])> {
    let is_here = |kept: &&StoredExemplar| {
        kept.register == slice.register
            && crate::voice_scope::only(kept.workspace.as_deref()) == slice.workspace.as_deref()
            && writing_of(&kept.text) == Some(slice.writing.into())
    };
    let kept: Vec<&StoredExemplar> = profile.style().exemplars.values().filter(is_here).collect();
    let lacking = FIRST_FEW.saturating_sub(kept.len());
    // Messages that come one at a time get the same share as a batch does.
    let offset = profile.evidence().size(slice).messages as usize % PASSAGES_PER_EXCERPT;
    let wanted =
        lacking.max(((passages.len() + offset) / PASSAGES_PER_EXCERPT).min(MOST_PER_BATCH));
    if wanted == 0 {
        return Vec::new();
    }

    let sampled = profile.evidence().sampled(slice);
    let voice = sampled.voice();
    let spread = passages.iter().step_by(passages.len().div_ceil(MOST_SCORED));
    let mut scored = Vec::from_iter(spread.filter_map(|it| Some((excerpt(profile, it)?, it))));
    for (exemplar, _) in &mut scored {
        let likeness = voice.likeness(&exemplar.text).unwrap_or(0.5);
        exemplar.quality = (f64::from(likeness) * 1000.0).round() / 1000.0;
    }
    scored.sort_by(|a, b| a.0.by_worth(&b.0));

    // Where there are documents enough for a packet, each gives its best passage alone.
    if scored.iter().filter_map(|it| it.1.file).unique().count() >= exemplars::IN_A_PACKET {
        let mut files = HashSet::new();
        scored.retain(|(it, passage)| {
            passage.file.is_none_or(|file| {
                files.insert((file, it.is_short()))
                    && !(it.is_short() && files.contains(&(file, false)))
            })
        });
    }
    let mut qualities: Vec<f64> = kept.iter().map(|kept| kept.quality).collect();
    qualities.sort_by(f64::total_cmp);
    let median = qualities.get(qualities.len() / 2).copied().unwrap_or(0.0);
    let beside = profile.style().exemplars.values();
    let beside = Vec::from_iter(beside.filter(|it| {
        crate::voice_scope::only(it.workspace.as_deref()) == slice.workspace.as_deref()
    }));
    let mut said: Vec<HashSet<[char; 3]>> =
        beside.iter().map(|kept| trigrams(&kept.text)).collect();
    let mut chosen: Vec<(StoredExemplar, _)> = Vec::new();
    for (exemplar, passage) in scored {
        if chosen.len() == wanted || (chosen.len() >= lacking && exemplar.quality < median) {
            break;
        }
        let own = trigrams(&exemplar.text);
        let others = beside.iter().copied().chain(chosen.iter().map(|it| &it.0));
        if said.iter().all(|other| overlap(&own, other) < TOO_ALIKE)
            && !shares_a_sentence(&exemplar.text, others)
        {
            said.push(own);
            chosen.push((exemplar, passage.provenance.as_slice()));
        }
    }
    chosen
}

fn excerpt(profile: &Profile, passage: &Passage<'_>) -> Option<StoredExemplar> {
    let choices = &profile.control().choices;
    let (redacted, _) = redact_contacts(&passage.text);
    let text = whole_sentences(&redacted, choices.max_excerpt_chars as usize);
    // Two harmless messages can make a label and its password when joined.
    if text.chars().count() < MIN_EXCERPT_CHARS as usize || holds_secret(text) {
        return None;
    }
    Some(StoredExemplar {
        revision: 1,
        workspace: passage.cell.workspace.clone(),
        register: passage.cell.register,
        text: text.to_owned(),
        kind: SourceKind::UserAuthoredMessage,
        fingerprint: String::new(),
        certainty: if passage.is_whole_message { 0.9 } else { 0.7 },
        redactions: (text.matches("[phone]").count() + text.matches("[email]").count()) as u32,
        quality: 0.0,
        status: Status::Active,
        locked: false,
        consent: choices.deep_consent.unwrap_or(1),
        created: profile.now,
        expires: Some(choices.expiry_from(profile.now)),
        source: None,
    })
}

/// Or deleting one excerpt would leave its words in another.
fn shares_a_sentence<'a>(text: &str, mut others: impl Iterator<Item = &'a StoredExemplar>) -> bool {
    let long: Vec<&str> =
        sentences(text).map(str::trim).filter(|it| it.len() >= TELLING_BYTES).collect();
    others.any(|other| long.iter().any(|sentence| other.text.contains(sentence)))
}

fn trigrams(text: &str) -> HashSet<[char; 3]> {
    text.chars()
        .collect::<Vec<_>>()
        .windows(3)
        .map(|three| [three[0], three[1], three[2]])
        .collect()
}

fn overlap(a: &HashSet<[char; 3]>, b: &HashSet<[char; 3]>) -> f64 {
    let shared = a.intersection(b).count();
    shared as f64 / (a.len() + b.len() - shared).max(1) as f64
}
