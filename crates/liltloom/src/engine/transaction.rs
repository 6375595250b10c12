//! A command's events, applied as they are decided and written as one commit.

use std::ops::Deref;

use liltloom_journal::{Durability, Others, Record, Torn, Writer};

use super::projection::{Pending, Plan};
use super::{Actor, Millis, Profile};
use crate::control::ControlEvent;
use crate::error::Result;
use crate::evidence::EvidenceEvent;
use crate::style::StyleEvent;

/// Holds the store's lock. Dropped without a commit, it leaves no trace of its events.
pub(crate) struct Transaction<'a> {
    profile: &'a mut Profile,
    writer: Writer<'a>,
    durability: Durability,
    others: Others,
}

impl Deref for Transaction<'_> {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        self.profile
    }
}

impl<'a> Transaction<'a> {
    /// `profile` must have caught up under this writer's lock.
    pub(crate) fn new(profile: &'a mut Profile, writer: Writer<'a>) -> Self {
        Self { profile, writer, durability: Durability::Synced, others: Others::Keep }
    }

    pub(crate) fn emit_control(&mut self, actor: Actor, subject: &str, event: ControlEvent) {
        self.profile.control.emit(self.profile.now, actor, subject, event);
    }

    pub(crate) fn emit_style(&mut self, actor: Actor, subject: &str, event: StyleEvent) {
        self.profile.style.emit(self.profile.now, actor, subject, event);
    }

    pub(crate) fn emit_evidence(&mut self, actor: Actor, subject: &str, event: EvidenceEvent) {
        self.profile.evidence.emit(self.profile.now, actor, subject, event);
    }

    /// For what is cheap to lose: a power cut may take it, and each layer commits by itself.
    pub(crate) fn skip_sync(&mut self) {
        self.durability = Durability::Buffered;
    }

    pub(crate) fn compact_all(&mut self) {
        self.profile.control.compact();
        self.profile.style.compact();
        self.profile.evidence.compact();
    }

    pub(crate) fn compact_evidence(&mut self) {
        self.profile.evidence.compact();
    }

    /// Forgets the rules, the texts and the evidence.
    pub(crate) fn restart_content(&mut self) {
        self.profile.style.restart();
        self.profile.evidence.restart();
    }

    /// Forgets every layer, known or not.
    pub(crate) fn restart_all(&mut self) {
        self.restart_content();
        self.profile.control.restart();
        self.others = Others::Erase;
    }

    /// Writes the events, and gives the torn tails that were trimmed to make way for them.
    pub(crate) fn commit(mut self) -> Result<Vec<Torn>> {
        let (now, writer) = (self.profile.now, &mut self.writer);
        let mut changed: Vec<&mut dyn Pending> =
            self.profile.layers().into_iter().filter(|layer| layer.is_changed()).collect();
        let trimmed = changed.iter().filter_map(|layer| layer.torn().cloned()).collect();

        // Only the manifest can switch several layers at once.
        let spans_layers = changed.len() > 1 && self.durability == Durability::Synced;
        if spans_layers || changed.iter().any(|layer| layer.plan() != Plan::Append) {
            replace(writer, &mut changed, self.others, now)?;
        } else {
            for layer in &mut changed {
                layer.append(writer, self.durability)?;
            }
        }

        // The command stands whether or not there is room to tidy up after it.
        for layer in &mut changed {
            if layer.is_due_to_fold()
                && replace(writer, &mut [&mut **layer], Others::Keep, now).is_err()
            {
                break;
            }
            let _ = layer.snapshot_if_due(writer);
        }
        Ok(trimmed)
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        self.profile
            .layers()
            .into_iter()
            .filter(|layer| layer.is_changed())
            .for_each(|layer| layer.forget());
    }
}

fn replace(
    writer: &mut Writer<'_>,
    layers: &mut [&mut dyn Pending],
    others: Others,
    now: Millis,
) -> Result<()> {
    let generations: Result<Vec<(&str, Vec<Record<'_>>)>> = layers
        .iter_mut()
        .map(|layer| Ok((layer.name(), layer.compacted(writer.view(), now)?)))
        .collect();
    layers.iter_mut().for_each(|layer| layer.forget());
    let generations = generations?;
    let borrowed: Vec<(&str, &[Record<'_>])> =
        generations.iter().map(|(name, records)| (*name, records.as_slice())).collect();
    Ok(writer.replace(&borrowed, others)?)
}
