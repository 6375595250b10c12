//! A command's events, applied as they are decided and written as one commit.

use std::ops::Deref;

use liltloom_journal::{Others, Record, Torn, Writer};

use super::projection::{Pending, Plan};
use super::{Actor, Event, Millis, Profile, Selector, State};
use crate::error::Result;

/// Holds the store's lock. Dropped without a commit, it leaves no trace of its events.
pub(crate) struct Transaction<'a> {
    profile: &'a mut Profile,
    writer: Writer<'a>,
    is_atomic: bool,
    others: Others,
    is_patient: bool,
    /// A file made from the state, with the text that it is to have.
    derived: Option<(&'static str, Option<String>)>,
}

impl Deref for Transaction<'_> {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        self.profile
    }
}

impl<'a> Transaction<'a> {
    pub(super) fn new(profile: &'a mut Profile, writer: Writer<'a>) -> Self {
        profile.begin(true);
        Self {
            profile,
            writer,
            is_atomic: true,
            others: Others::Keep,
            is_patient: false,
            derived: None,
        }
    }

    pub(crate) fn emit<E: Event>(&mut self, actor: Actor, subject: &str, event: E) {
        let now = self.profile.now;
        self.profile.projection::<E::State>().emit(now, actor, subject, event);
    }

    /// Erases from every layer, and gives how many records went.
    pub(crate) fn erase(&mut self, selector: &Selector<'_>) -> usize {
        self.profile.wiring.erase(self, selector)
    }

    pub(crate) fn has_changed<S: State>(&mut self) -> bool {
        self.profile.projections().any(|it| it.name() == S::NAME && it.is_changed())
    }

    pub(crate) fn has_journal<S: State>(&self) -> bool {
        self.writer.view().layers().any(|name| name == S::NAME)
    }

    pub(crate) fn is_atomic(&self) -> bool {
        self.is_atomic
    }

    pub(super) fn is_outdated(&self) -> bool {
        self.writer.view().is_outdated()
    }

    /// Keeps a file in the store level with this commit. `None` is no file.
    pub(crate) fn derive(&mut self, name: &'static str, text: Option<String>) {
        self.derived = Some((name, text));
    }

    /// Each journal is appended to by itself, which is much cheaper than switching them all at
    /// once. A crash may come between two.
    pub(crate) fn commit_separately(&mut self) {
        self.is_atomic = false;
    }

    /// For one of many commits in a row: a journal is folded only once it has doubled, or the
    /// folds would cost the square of their number.
    pub(crate) fn fold_patiently(&mut self) {
        self.is_patient = true;
    }

    pub(crate) fn compact<S: State>(&mut self) {
        self.profile.projection::<S>().compact();
    }

    /// Forgets all that a journal holds, even if it cannot be read.
    pub(crate) fn restart<S: State>(&mut self) {
        self.profile.projection::<S>().restart();
        self.profile.failures.get_mut().remove(S::NAME);
    }

    /// The same, and it makes no file for a journal that has none.
    pub(crate) fn empty<S: State>(&mut self) {
        if self.has_journal::<S>() {
            self.restart::<S>();
        }
    }

    /// Removes every journal, known or not, that this commit does not write.
    pub(crate) fn erase_the_rest(&mut self) {
        self.others = Others::Erase;
    }

    /// Writes the events, and gives the torn tails that were trimmed to make way for them.
    pub(crate) fn commit(mut self) -> Result<Vec<Torn>> {
        let (now, writer) = (self.profile.now, &mut self.writer);
        let mut changed: Vec<&mut dyn Pending> =
            self.profile.projections().filter(|layer| layer.is_changed()).collect();
        changed.sort_by_key(|layer| layer.commit_order());
        let trimmed = changed.iter().filter_map(|layer| layer.torn().cloned()).collect();

        // It goes first and returns last, so that no crash leaves erased text in it.
        let stale = self.derived.take().filter(|(name, text)| writer.derived(name) != *text);
        if let Some((name, _)) = &stale {
            writer.remove_derived(name)?;
        }

        // Only the manifest can switch several layers at once.
        let spans_layers = changed.len() > 1 && self.is_atomic;
        if spans_layers || changed.iter().any(|layer| layer.plan() != Plan::Append) {
            replace(writer, &mut changed, self.others, now)?;
        } else {
            for layer in &mut changed {
                layer.append(writer)?;
            }
        }

        // The command stands whether or not there is room to tidy up after it.
        if let Some((name, Some(text))) = stale {
            let _ = writer.write_derived(name, &text);
        }
        for layer in &mut changed {
            if layer.is_due_to_fold(self.is_patient)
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
            .projections()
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
