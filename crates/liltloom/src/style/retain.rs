//! What a compaction of the style journal erases, and what it folds away.

use std::collections::{HashMap, HashSet};

use super::{Style, StyleEvent};
use crate::engine::{Actor, Event, History, Millis};

/// How many of a rule's learned wordings its history keeps.
const LEARNED_VERSIONS: usize = 4;
/// The tombstones of an excerpt that went by itself are kept this long.
const TOMBSTONE_LIFE: Millis = 365 * 86_400_000;
/// Ours have 16 characters. A longer one, from the original, is a hash of the text.
const OPAQUE_ID_CHARS: usize = 16;

/// Makes a tombstone of each record that a later one about the same subject erases.
pub(super) fn erase(history: &mut History<Style>) {
    let mut erased: HashMap<String, String> = HashMap::new();
    for entry in history.iter_mut().rev() {
        let record = &mut entry.record;
        if let Some(subject) = erased.get(record.subject.as_ref()) {
            // An erasing event holds no text, and says who erased and when.
            if !entry.event.as_ref().is_some_and(Event::erases) {
                record.erase();
                entry.event = None;
            }
            record.subject = subject.clone().into();
        } else if let Some(event) = entry.event.as_ref().filter(|event| event.erases()) {
            let id = record.subject.to_string();
            if matches!(event, StyleEvent::ExemplarErased(_)) && id.len() > OPAQUE_ID_CHARS {
                record.subject = format!("erased-{}", record.seq).into();
            }
            erased.insert(id, record.subject.to_string());
        }
    }
}

/// Drops what learning and upkeep wrote long ago. What the user did stays.
pub(super) fn fold(history: &mut History<Style>, now: Millis) {
    let mut newer_versions: HashMap<String, usize> = HashMap::new();
    let mut forgotten: HashSet<String> = HashSet::new();
    let (mut has_survey, mut has_erasure) = (false, false);
    history.reverse();
    history.retain(|entry| {
        let record = &entry.record;
        let newer = newer_versions.entry(record.subject.to_string()).or_default();
        match entry.event {
            Some(StyleEvent::Compacted(_)) => false,
            Some(StyleEvent::Surveyed(_)) => !std::mem::replace(&mut has_survey, true),
            Some(StyleEvent::RuleInferred(_)) => {
                *newer += 1;
                *newer <= LEARNED_VERSIONS
            }
            Some(StyleEvent::RuleRetired(_)) => *newer < LEARNED_VERSIONS,
            // The last one stays, to tell that excerpts were ever kept.
            Some(StyleEvent::ExemplarErased(_)) => {
                let is_old =
                    record.actor != Actor::User as u8 && now - record.time > TOMBSTONE_LIFE;
                let goes = std::mem::replace(&mut has_erasure, true) && is_old;
                !(goes && forgotten.insert(record.subject.to_string()))
            }
            None => !forgotten.contains(record.subject.as_ref()),
            _ => true,
        }
    });
    history.reverse();
}
