//! Taking in other tools' notes.

use std::collections::HashSet;

use liltloom_sense::words::{Cues, folded};
use liltloom_sense::{fact, gist};
use liltloom_text::secret::mask_strictly;

use super::notes::{self, Kept, MAX_TEXT_CHARS};
use super::ops::ImportNotes;
use super::{StoredNote, scope};
use crate::engine::{Actor, Transaction};
use crate::error::{Result, checked_text, holds_secret};
use crate::layer::receipts::glimpse;
use crate::{Feature, NotesImported, Origin, Speaker, Store, Tier, workspace};

const MOST_PER_RUN: usize = 500;
const MOST_NAMED: usize = 100;
const TIERS: [(Tier, Cues); 4] = [
    (Tier::Rules, Cues("rule|rules|convention|conventions|guidelines|instructions|规则|规范|约定")),
    (Tier::Lesson, Cues("lesson|lessons|gotchas|pitfalls|insight|教训|经验|踩坑")),
    (Tier::User, Cues("user|preference|preferences|about me|用户|偏好|关于我")),
    (Tier::Project, Cues("project|architecture|decision|项目|架构")),
];

pub(crate) fn import(store: &Store, request: ImportNotes) -> Result<NotesImported> {
    match request.preview == Some(true) {
        true => store.rehearse(|transaction| take(transaction, request)),
        false => store.write(|transaction| take(transaction, request)),
    }
}

impl NotesImported {
    fn name_skipped(&mut self, text: &str) {
        if self.skipped.len() < MOST_NAMED {
            self.skipped.push(glimpse(&mask_strictly(text).text));
        }
    }
}

fn take(transaction: &mut Transaction<'_>, request: ImportNotes) -> Result<NotesImported> {
    transaction.control().check_on(Feature::Memory)?;
    let source = checked_text("source", &request.source, workspace::MAX_CHARS)?;
    let heard = transaction
        .memory()
        .entries
        .iter()
        .flat_map(|entry| &entry.sources)
        .map(|it| &it.provenance.message);
    let mut known: HashSet<u64> =
        heard.chain(transaction.control().withheld.keys()).copied().collect();
    let mut report = NotesImported::default();
    for foreign in request.notes {
        let text = foreign.text.trim();
        let project =
            scope::project(transaction, foreign.project.as_deref().or(request.project.as_deref()))?;
        let marker = transaction
            .control()
            .marker(&format!("{}\0{text}", project.as_deref().unwrap_or_default()));
        if !known.insert(marker) {
            report.known += 1;
        } else if holds_secret(text) {
            report.secret += 1;
            report.name_skipped(text);
        } else if text.chars().nth(MAX_TEXT_CHARS).is_some()
            || !gist::is_substantial(text)
            || fact::is_prompt_injection(text)
        {
            report.unfit += 1;
            report.name_skipped(text);
        } else if report.added.len() == MOST_PER_RUN {
            report.remaining += 1;
        } else {
            let topic = folded(&foreign.topic.unwrap_or_default());
            let note = StoredNote {
                tier: TIERS
                    .iter()
                    .find(|(_, cues)| cues.is_in(&topic))
                    .map_or(Tier::Fact, |it| it.0),
                source: Some(source.clone()),
                project,
                ..StoredNote::new(text.to_owned(), Speaker::File, Origin::Import, transaction.now)
            };
            match notes::keep(transaction, Actor::Import, note, Some(marker.into()))?.1 {
                Kept::Restated => report.known += 1,
                _ => report.added.push(text.to_owned()),
            }
        }
    }
    Ok(report)
}
