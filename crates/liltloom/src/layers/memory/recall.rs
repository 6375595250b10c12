//! Finding the notes that bear on a question.

use liltloom_sense::fact::members_named;
use liltloom_sense::search::{Hit, Query, Text, rank};

use super::ops::Recall;
use super::scope::{self, View};
use super::{Entry, relevance, vectors};
use crate::engine::{HOUR, Millis, Profile};
use crate::error::{Result, check_length};
use crate::{Feature, Note, NoteKind, Recalled, Retrieval, Store};

pub(crate) const CANDIDATES: usize = 12;
const MOST_RESULTS: usize = 6;
pub(crate) const MOST_BYTES: usize = 4000;
const MAX_QUERY_CHARS: usize = 12_000;
/// Notes written this close together are read as one passage.
const SITTING: Millis = HOUR;
const STATUS_FRESH: Millis = 72 * HOUR;

pub(crate) fn recall(store: &Store, request: Recall) -> Result<Recalled> {
    check_length("query", &request.query, MAX_QUERY_CHARS)?;
    let view = store.read(|profile| {
        profile.control().check_on(Feature::Memory)?;
        let place = scope::project(profile, request.project.as_deref())?;
        profile.check_not_private(None, place.as_deref())?;
        Ok(View::from(profile, place.as_deref(), request.partner.as_deref(), &request.query))
    })?;
    search(
        store,
        &view,
        &request.query,
        if request.judge == Some(true) { Effort::Judged } else { Effort::Meaning },
    )
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// The query reaches no model.
    Words,
    Meaning,
    Judged,
}

/// For someone who asked, so it gives the best that there is, however slight.
pub(super) fn search(store: &Store, view: &View, text: &str, effort: Effort) -> Result<Recalled> {
    let is_judged = effort == Effort::Judged;
    let prepared =
        if effort == Effort::Words { Ok(None) } else { vectors::prepare(store, view, text) };
    let (meaning, warning) = match prepared {
        Ok(meaning) => (meaning, None),
        Err(error) => (None, Some(error.in_locale(store.locale()).to_string())),
    };
    let mut notes = store.read(|profile| {
        let entries: Vec<&Entry> = view.live(profile).collect();
        let mut hits = by_words(&query(text), &entries);
        if let Some(meaning) = &meaning {
            hits = meaning.fused(profile, &entries, &hits);
        }
        Ok(best(profile, &entries, hits).take(CANDIDATES).collect::<Vec<_>>())
    })?;
    if is_judged {
        notes = relevance::judge(store, text, notes)?;
    }
    let mut room = MOST_BYTES;
    notes.retain_mut(|note| {
        // The best is cut to fit, and never dropped.
        if room == MOST_BYTES && note.text.len() > room {
            note.text.truncate(note.text.floor_char_boundary(room));
        }
        room.checked_sub(note.text.len()).map(|left| room = left).is_some()
    });
    notes.truncate(MOST_RESULTS);
    let retrieval = meaning.map_or(Retrieval::Words, |it| it.retrieval);
    Ok(Recalled { notes, retrieval, judged: is_judged, warning })
}

/// For a prompt, by words alone: no embedding model loads on its way. With a judge to come, any
/// shared subject makes a candidate.
pub(crate) fn unasked(profile: &Profile, view: &View, text: &str) -> Vec<Note> {
    let (query, entries) = (query(text), Vec::from_iter(view.live(profile)));
    let has_judge = relevance::has_a_judge(profile);
    let bears = |note: &Note| match has_judge {
        true => query.touches(&note.text),
        false => query.bears_on(&note.text, entries.len()),
    };
    let candidates = best(profile, &entries, by_words(&query, &entries)).take(CANDIDATES);
    candidates.filter(|note| !note.suspect && bears(note)).collect()
}

/// The notes that a message might change.
pub(super) fn related(profile: &Profile, view: &View, text: &str) -> Vec<Note> {
    let entries = Vec::from_iter(view.live(profile));
    let best = best(profile, &entries, by_words(&query(text), &entries));
    best.take(MOST_RESULTS).filter(|note| !note.suspect && !profile.is_veiled(&note.text)).collect()
}

/// What the user wants every conversation to start with, the weightiest tiers first.
pub(crate) fn pinned(profile: &Profile, view: &View) -> Vec<Note> {
    let pinned = profile.memory().entries.iter().filter(|it| it.note.pinned && view.sees(&it.note));
    let mut notes: Vec<Note> = pinned.map(|entry| entry.shown(profile.now)).collect();
    notes.retain(|note| !note.expired && !note.suspect);
    notes.sort_by_key(|note| {
        (note.tier != crate::Tier::Rules, note.tier, std::cmp::Reverse(note.at))
    });
    notes
}

pub(super) fn query(text: &str) -> Query {
    Query::new(text).widened(&members_named(text).join(" "))
}

pub(super) fn by_words(query: &Query, entries: &[&Entry]) -> Vec<Hit> {
    let text = |(at, entry): (usize, &&'_ Entry)| {
        let follows = at.checked_sub(1).is_some_and(|before| {
            let (before, note) = (&entries[before].note, &entry.note);
            (note.at.0 - before.at.0).abs() < SITTING && note.shares_scope(before)
        });
        Text { text: &entries[at].note.text, follows }
    };
    rank(query, &entries.iter().enumerate().map(text).collect::<Vec<_>>())
}

fn best<'a>(
    profile: &'a Profile,
    entries: &'a [&Entry],
    mut hits: Vec<Hit>,
) -> impl Iterator<Item = Note> {
    for Hit { index, score } in &mut hits {
        let note = &entries[*index].note;
        if note.kind == Some(NoteKind::Status) && profile.now - note.at.0 > STATUS_FRESH {
            *score /= 2.0;
        }
    }
    hits.sort_by(Hit::by_worth);
    hits.into_iter().map(|hit| entries[hit.index].shown(profile.now))
}
