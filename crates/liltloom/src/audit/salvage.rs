//! Copying what is whole in a damaged store into a new one.

use std::path::Path;
use std::sync::Arc;

use liltloom_journal::disk::Folder;
use liltloom_journal::{Journal, Others, Record};

use super::state::replayed;
use super::{Auditor, Lost, Salvaged};
use crate::control::{Choices, Control, ControlEvent};
use crate::engine::{Actor, Entry, Event, Millis, State, Visitor};
use crate::error::{Code, Result};
use crate::{Mode, ObservationState};

pub(super) fn salvage(auditor: &Auditor, destination: &Path) -> Result<Salvaged> {
    check_destination(&auditor.folder, destination)?;
    let salvage = auditor.journal.salvage()?;
    let unread = salvage.audit.damage.iter();
    let unread = unread.filter(|it| salvage.layers.iter().all(|layer| layer.file != it.file));
    let whole_file = |file: &String| Lost {
        file: file.clone(),
        offset: 0,
        bytes: 0,
        from_seq: 0,
        before_seq: None,
    };
    let mut report = Salvaged {
        recovered: 0,
        lost: unread
            .filter(|it| it.file.ends_with(".journal"))
            .map(|it| whole_file(&it.file))
            .collect(),
        partial_commits: 0,
        consents_withdrawn: false,
    };

    let mut layers: Vec<(&str, Vec<Record<'static>>)> = Vec::new();
    for layer in &salvage.layers {
        let losses = layer.lost.iter().filter(|loss| loss.before_seq != Some(loss.from_seq));
        report.lost.extend(losses.map(|loss| Lost {
            offset: loss.bytes.start,
            bytes: loss.bytes.end - loss.bytes.start,
            from_seq: loss.from_seq,
            before_seq: loss.before_seq,
            ..whole_file(&layer.file)
        }));
        report.partial_commits += layer.commits.iter().filter(|it| !it.is_complete).count() as u64;
        let (malformed, records): (Vec<_>, Vec<_>) =
            layer.records().into_iter().partition(|record| is_malformed(&layer.layer, record));
        report.lost.extend(malformed.iter().map(|record| Lost {
            from_seq: record.seq,
            before_seq: record.seq.checked_add(1),
            ..whole_file(&layer.file)
        }));
        report.recovered += records.len() as u64;
        layers.push((&layer.layer, records));
    }

    report.consents_withdrawn = report.lost.iter().any(|it| it.file.starts_with("control."));
    if report.consents_withdrawn {
        let at = layers.iter().position(|(name, _)| *name == Control::NAME);
        let mut records = at.map(|at| layers.remove(at).1).unwrap_or_default();
        withdraw_consents(&mut records, (auditor.options.clock)().timestamp_millis())?;
        layers.push((Control::NAME, records));
    }
    // What is missing now was not deleted, and must not be deleted on the other machines.
    layers
        .retain(|(name, _)| *name != crate::sync::Stamps::NAME || salvage.audit.damage.is_empty());
    let layers: Vec<(&str, &[Record<'_>])> =
        layers.iter().map(|(name, records)| (*name, records.as_slice())).collect();
    let journal = Journal::new(Arc::new(Folder::new(destination)), auditor.options.lock_wait);
    journal.write()?.replace(&layers, Others::Keep)?;
    if auditor.journal.view().is_ok_and(|view| view.is_outdated()) {
        // What was lost may keep it from being read at all, and it has been saved either way.
        let _ =
            crate::Store::open(destination, auditor.options.clone()).write(crate::migration::run);
    }
    if !report.lost.is_empty() || !salvage.audit.damage.is_empty() {
        let [damaged, saved] = [&auditor.folder, destination]
            .map(|it| crate::Store::open(it, auditor.options.clone()));
        report.recovered += from_snapshots(&damaged, &saved).unwrap_or(0);
    }
    Ok(report)
}

/// An intact snapshot may still hold what a damaged record said.
fn from_snapshots(damaged: &crate::Store, saved: &crate::Store) -> Result<u64> {
    let mut recovered = 0;
    for (_, replica) in crate::replica::all() {
        let Ok(records) = damaged.read_as_it_is(|profile| Ok(replica.records(profile))) else {
            continue;
        };
        recovered += saved.write(|transaction| {
            let kept = std::collections::HashMap::<_, _>::from_iter(
                replica.records(transaction).into_iter().map(|it| (it.key, it.body)),
            );
            let lost = records.iter().filter(|it| kept.get(&it.key) != Some(&it.body));
            Ok(lost
                .filter_map(|it| {
                    replica.put(transaction, it.name(), &it.body, !kept.contains_key(&it.key))
                })
                .count() as u64)
        })?;
    }
    Ok(recovered)
}

fn check_destination(store: &Path, destination: &Path) -> Result<()> {
    let name = destination.display();
    let is_free =
        destination.read_dir().map_or(!destination.exists(), |mut it| it.next().is_none());
    let absolute = std::path::absolute(destination).unwrap_or_default();
    let existing = absolute.ancestors().find_map(|folder| folder.canonicalize().ok());
    let is_inside =
        existing.zip(store.canonicalize().ok()).is_some_and(|(it, store)| it.starts_with(store));
    if is_free && !is_inside {
        return Ok(());
    }
    Err(refusal!(InvalidRequest,
        "{name} 不是空的，或者在原存储里面", "{name} is not empty, or lies inside the store";
        "换一个还不存在的文件夹", "Name a folder that doesn't exist yet"))
}

/// A record of an unknown kind or layer is kept for a later release.
fn is_malformed(layer: &str, record: &Record<'_>) -> bool {
    struct Reader<'a>(&'a str, &'a Record<'a>);

    impl Visitor for Reader<'_> {
        fn visit<L: State>(&mut self) -> Result<()> {
            (self.0 == L::NAME).then(|| L::Event::read(self.1, L::NAME, 0)).transpose().map(drop)
        }
    }

    crate::journals::each(&mut Reader(layer, record))
        .is_err_and(|error| error.code() == Code::StoreCorrupt)
}

/// The lost record may have paused learning or turned something off, so all is off until the user says.
fn withdraw_consents(records: &mut Vec<Record<'static>>, now: Millis) -> Result<()> {
    let entry = |record: &Record<'static>| {
        Ok(Entry { event: ControlEvent::read(record, Control::NAME, 0)?, record: record.clone() })
    };
    let control = replayed::<Control>(records.iter().map(entry).collect::<Result<_>>()?);
    let cautious = Choices {
        observation: ObservationState::Paused,
        mode: Mode::Disabled,
        model_tool: false,
        deep: false,
        analysis: false,
        self_use: false,
        updated: now,
        ..control.choices
    };
    let endings =
        control.grants.keys().map(|session| (session.as_str(), ControlEvent::Deactivated(())));
    let features = control.features.keys().map(|&it| ("", ControlEvent::Switched((it, false))));
    for (subject, event) in
        endings.chain(features).chain([("settings", ControlEvent::SettingsChanged(cautious))])
    {
        let seq = records.last().map_or(1, |last| last.seq.saturating_add(1));
        records.push(event.record(seq, now, Actor::Upkeep, subject));
    }
    Ok(())
}
