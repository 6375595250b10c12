//! Notes' vectors. They are a layer of their own, so that a hook never reads them and forgetting one
//! note costs no other its vector.

use std::collections::BTreeMap;

use liltloom_sense::search::Hit;
use liltloom_text::sentence::whole_graphemes;
use serde::{Deserialize, Serialize};

use super::Entry;
use super::ops::IndexNotes;
use super::scope::View;
use crate::engine::{Actor, History, Millis, Profile, Stamp, State, keep_latest};
use crate::error::{Result, check_no_secret};
use crate::{Feature, Indexed, Retrieval, Store, Work, route};

/// A search waits for at most this many notes to be embedded.
const MOST_AT_ONCE: usize = 256;
/// DashScope takes no more in one call.
const BATCH: usize = 10;
const MOST_CHARS: usize = 1000;
/// What a note's likeness to the query counts for, where the best match by words counts for 1.
const MEANING_WEIGHT: f32 = 0.7;
/// A note that shares no word must be at least this alike.
const LEAST_LIKENESS: f32 = 0.35;

events! {
    VectorEvent of Vectors {
        (1, 1) "compacted" Compacted(()),
        /// The subject is the note.
        (2, 1) "note-embedded" Embedded(Vector),
        (3, 1) "vector-dropped" Dropped(()),
    } erasing VectorEvent::Dropped(())
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vector {
    model: String,
    version: u64,
    /// Signed, and scaled so that the largest is 127.
    #[serde(with = "serde_bytes")]
    values: Vec<u8>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Vectors {
    pub(super) by_note: BTreeMap<String, Vector>,
}

/// A query's vector.
pub(super) struct Meaning {
    pub(super) retrieval: Retrieval,
    model: String,
    values: Vec<u8>,
}

/// The route's if the user allowed it, or else the local one.
pub(super) fn model(store: &Store, profile: &Profile) -> Option<(Retrieval, String)> {
    match profile.control().is_on(Feature::Embedding) {
        true => {
            Some((Retrieval::RouteEmbeddings, profile.control().route().ok()?.embedding_model?))
        }
        false => Some((Retrieval::LocalEmbeddings, store.models()?.embedder()?.name().to_owned())),
    }
}

/// Embeds the query, and the notes in view that lack a vector.
pub(super) fn prepare(store: &Store, view: &View, query: &str) -> Result<Option<Meaning>> {
    let Some((retrieval, model)) = store.read(|it| Ok(model(store, it)))? else {
        return Ok(None);
    };
    check_no_secret(query)?;
    let values = embed(store, retrieval, &[query])?.remove(0);
    fill(store, retrieval, &model, Some(view))?;
    Ok(Some(Meaning { retrieval, model, values }))
}

pub(crate) fn index(store: &Store, _: IndexNotes) -> Result<Indexed> {
    let (retrieval, model) = store.read(|profile| {
        profile.control().check_on(Feature::Memory)?;
        model(store, profile).ok_or_else(|| {
            refusal!(FeatureDisabled, "没有可用的向量模型", "there is no embedding model";
                "运行 `liltloom memory download`，或 `liltloom memory allow embedding`",
                "Run `liltloom memory download`, or `liltloom memory allow embedding`")
        })
    })?;
    fill(store, retrieval, &model, None)
}

fn fill(store: &Store, retrieval: Retrieval, model: &str, view: Option<&View>) -> Result<Indexed> {
    let (mut wanted, lacking) = store.read(|profile| {
        let private = Vec::from_iter(
            profile.memory().projects.keys().filter(|it| profile.is_private(None, Some(it))),
        );
        let lacking = profile.memory().entries.iter().rev().filter(|entry| {
            view.is_none_or(|view| view.sees(&entry.note))
                && entry.note.project.as_ref().is_none_or(|it| !private.contains(&it))
                && profile.vectors().of(entry, model).is_none()
        });
        let wanted = lacking
            .clone()
            .take(MOST_AT_ONCE)
            .map(|it| (it.id.clone(), it.version(), it.note.text.clone()));
        Ok((wanted.collect::<Vec<_>>(), lacking.count()))
    })?;
    // A batch is padded to its longest text.
    wanted.sort_by_key(|(_, _, text)| text.len());
    for batch in wanted.chunks(BATCH) {
        let vectors =
            embed(store, retrieval, &Vec::from_iter(batch.iter().map(|it| it.2.as_str())))?;
        store.append(|transaction| {
            for ((id, version, _), values) in batch.iter().zip(vectors) {
                // It may have been forgotten meanwhile.
                if transaction.memory().get(id).is_some() {
                    let vector = Vector { model: model.to_owned(), version: *version, values };
                    transaction.emit(Actor::Upkeep, id, VectorEvent::Embedded(vector));
                }
            }
            Ok(())
        })?;
    }
    Ok(Indexed { embedded: wanted.len(), remaining: lacking - wanted.len() })
}

fn embed(store: &Store, retrieval: Retrieval, texts: &[&str]) -> Result<Vec<Vec<u8>>> {
    let texts: Vec<&str> = texts.iter().map(|text| whole_graphemes(text, MOST_CHARS)).collect();
    let local = store
        .models()
        .and_then(|it| it.embedder())
        .filter(|_| retrieval == Retrieval::LocalEmbeddings);
    let vectors = match local {
        Some(local) => local.embed(&texts).map_err(|cause| {
            refusal!(ModelCallFailed, "本地向量模型出错：{cause}", "the local embedding model failed: {cause}";
                "重新运行 `liltloom memory download`", "Run `liltloom memory download` again")
        })?,
        None => route::embed(store, Work::Embedding, &texts)?,
    };
    let quantised = |vector: Vec<f32>| {
        let largest = vector.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs()));
        vector.iter().map(|value| (value / largest * 127.0).round() as i8 as u8).collect()
    };
    Ok(vectors.into_iter().map(quantised).collect())
}

impl Meaning {
    /// A note with no vector yet counts as neither like nor unlike.
    pub(super) fn fused(
        &self,
        profile: &Profile,
        entries: &[&Entry],
        by_words: &[Hit],
    ) -> Vec<Hit> {
        let likeness = |entry: &&Entry| {
            profile.vectors().of(entry, &self.model).map(|it| cosine(it, &self.values))
        };
        let likenesses: Vec<Option<f32>> = entries.iter().map(likeness).collect();
        let known = likenesses.iter().flatten();
        let usual = known.clone().sum::<f32>() / known.count().max(1) as f32;
        let mut scores = vec![0.0; entries.len()];
        by_words.iter().for_each(|hit| scores[hit.index] = hit.score / by_words[0].score);
        let hit = |(index, (score, likeness)): (usize, (f32, Option<f32>))| {
            let is_found = score > 0.0 || likeness.is_some_and(|it| it >= LEAST_LIKENESS);
            is_found.then(|| Hit {
                index,
                score: score + MEANING_WEIGHT * likeness.unwrap_or(usual).max(0.0),
            })
        };
        scores.into_iter().zip(likenesses).enumerate().filter_map(hit).collect()
    }
}

fn cosine(a: &[u8], b: &[u8]) -> f32 {
    let dot = |a: &[u8], b: &[u8]| {
        a.iter().zip(b).map(|(&a, &b)| i32::from(a as i8) * i32::from(b as i8)).sum::<i32>() as f32
    };
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1.0)
}

impl Vectors {
    fn of(&self, entry: &Entry, model: &str) -> Option<&[u8]> {
        let vector = self.by_note.get(&entry.id)?;
        (vector.model == model && vector.version == entry.version()).then_some(&vector.values)
    }
}

impl State for Vectors {
    const NAME: &'static str = "vectors";
    const FOLD_AFTER_BYTES: u64 = 64 << 20;
    const SNAPSHOTS: bool = false;
    type Event = VectorEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: VectorEvent) {
        match event {
            VectorEvent::Compacted(()) => {}
            VectorEvent::Embedded(vector) => {
                drop(self.by_note.insert(stamp.subject.to_owned(), vector))
            }
            VectorEvent::Dropped(()) => drop(self.by_note.remove(stamp.subject)),
        }
    }

    fn retain(self, history: &mut History<Self>, _: Millis) -> Vec<(String, VectorEvent)> {
        keep_latest(history, |_| true);
        history.retain(|entry| {
            matches!(entry.event, Some(VectorEvent::Embedded(_)))
                && self.by_note.contains_key(entry.record.subject.as_ref())
        });
        vec![(String::new(), VectorEvent::Compacted(()))]
    }
}
