//! Merging the other machines' records with ours. The outcome does not depend on the order in
//! which files arrive, or on how often.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::stamps::{Stamps, SyncEvent, Version};
use crate::engine::{Actor, Millis, Profile, Transaction};
use crate::evidence::{Aggregate, merge};
use crate::layer::replica::{Record, name};
use crate::style::{edits, infer};
use crate::{SyncStatus, Synced, ids, replica, workspace};

/// What a machine's file holds. Its fields are frozen.
#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    pub(super) machine: String,
    pub(super) serial: u64,
    pub(super) written: Millis,
    /// Each record's replica, key, version and body.
    records: Vec<(String, String, Version, serde_bytes::ByteBuf)>,
    /// By the hash of their keys.
    deleted: Vec<(u64, Version)>,
    sources: Vec<(String, Aggregate)>,
    /// The project folders that exist on that machine, each with a hash of its git remote.
    pub(super) projects: BTreeMap<String, Option<u64>>,
    #[serde(skip)]
    pub(super) folders: BTreeSet<String>,
}

type Known = BTreeMap<u64, (Version, u64)>;

fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    ids::number(blake3::hash(bytes.as_ref()))
}

fn records(profile: &Profile) -> Vec<(&'static str, Record)> {
    replica::all()
        .flat_map(|(name, it)| it.records(profile).into_iter().map(move |record| (name, record)))
        .collect()
}

/// Gives each record that has changed here since it was last stamped a new version.
fn stamp(known: &mut Known, records: &[(&str, Record)], now: Millis, machine: u64) {
    let next = |old: Version, stands: bool| Version {
        life: old.life + u64::from(old.stands() != stands),
        at: now.max(old.at + 1),
        machine,
    };
    let digests = HashMap::<u64, u64>::from_iter(
        records.iter().map(|(_, it)| (hash(&it.key), hash(&it.body))),
    );
    for (_, stamp) in
        known.iter_mut().filter(|(key, it)| it.0.stands() && !digests.contains_key(key))
    {
        *stamp = (next(stamp.0, false), 0);
    }
    for (key, digest) in digests {
        let stamp = known.entry(key).or_default();
        if stamp.1 != digest {
            *stamp = (next(stamp.0, true), digest);
        }
    }
}

pub(super) fn run(
    transaction: &mut Transaction<'_>,
    machine: &str,
    serial: u64,
    files: Vec<Contents>,
) -> (Contents, Synced) {
    let (now, own, messages) = (transaction.now, hash(machine), transaction.evidence().messages());
    let (mut known, before) = (transaction.state::<Stamps>().0.clone(), records(transaction));
    let held =
        HashMap::<u64, &(&str, Record)>::from_iter(before.iter().map(|it| (hash(&it.1.key), it)));
    stamp(&mut known, &before, now, own);
    // What was deleted before the first sync may have reached the others in an export.
    for key in replica::all().flat_map(|(_, it)| it.erased(transaction)) {
        known.entry(hash(key)).or_insert((Version { life: 2, at: now, machine: own }, 0));
    }
    let mut latest = BTreeMap::<u64, Version>::new();
    for file in &files {
        for (key, version) in
            file.records.iter().map(|it| (hash(&it.1), it.2)).chain(file.deleted.iter().copied())
        {
            latest.entry(key).and_modify(|it| *it = version.max(*it)).or_insert(version);
        }
    }
    latest.retain(|key, version| known.get(key).is_none_or(|it| it.0 < *version));
    let status = SyncStatus { folder: String::new(), machines: Vec::new() };
    let mut synced = Synced {
        received: 0,
        erased: 0,
        messages: 0,
        left_out: 0,
        ignored: BTreeMap::new(),
        status,
    };
    for (key, &version) in latest.iter().filter(|it| !it.1.stands()) {
        let is_later = held.get(key).is_some_and(|it| it.1.written > Some(version.at));
        known.insert(*key, (version, 0));
        if let Some((owner, record)) = held.get(key).filter(|_| !is_later) {
            replica::named(owner).into_iter().for_each(|it| it.remove(transaction, record.name()));
            synced.erased += 1;
        }
    }
    let mut taken = BTreeSet::new();
    for (owner, key, version, body) in files.iter().flat_map(|file| &file.records) {
        let (hashed, local) = (hash(key), held.get(&hash(key)));
        let Some(replica) = replica::named(owner).filter(|_| latest.get(&hashed) == Some(version))
        else {
            continue;
        };
        latest.remove(&hashed);
        if local.is_none_or(|it| it.1.body != **body) {
            if local.is_none() && !replica.takes(transaction, name(key).0)
                || replica.put(transaction, name(key), body, local.is_none()).is_none()
            {
                synced.left_out += 1;
                continue;
            }
            synced.received += usize::from(name(key).0 != "source");
        }
        known.insert(hashed, (*version, 0));
        taken.insert(hashed);
    }
    for (id, source) in files.into_iter().flat_map(|file| file.sources) {
        if known.get(&hash(format!("source:{}", merge::root(&id)))).is_some_and(|it| it.0.stands())
        {
            merge::join(transaction, &id, source);
        }
    }
    merge::settle(transaction);
    edits::withdraw_unfounded(transaction);
    // Afresh, or each machine's past would show in its rules.
    infer::afresh(transaction);
    synced.messages = transaction.evidence().messages().saturating_sub(messages);

    let after = records(transaction);
    for (key, record) in
        after.iter().map(|(_, it)| (hash(&it.key), it)).filter(|it| taken.contains(&it.0))
    {
        known.entry(key).or_default().1 = hash(&record.body);
    }
    stamp(&mut known, &after, now, own);
    let contents = contents(transaction, machine, serial, after, &known);
    transaction.restart::<Stamps>();
    transaction.emit(Actor::Upkeep, "", SyncEvent::Stamped(known));
    (contents, synced)
}

fn contents(
    profile: &Profile,
    machine: &str,
    serial: u64,
    records: Vec<(&str, Record)>,
    known: &Known,
) -> Contents {
    let portable = |(id, it): (&String, &Aggregate)| {
        (id.clone(), Aggregate { imported: true, bookmarks: BTreeMap::new(), ..it.clone() })
    };
    let folders = BTreeSet::from_iter(replica::all().flat_map(|(_, it)| it.folders(profile)));
    let here = folders.iter().filter(|it| Path::new(it).is_dir());
    let versioned = |(owner, Record { key, body, .. }): (&str, Record)| {
        let version = known[&hash(&key)].0;
        (owner.to_owned(), key, version, body.into())
    };
    Contents {
        machine: machine.to_owned(),
        serial,
        written: profile.now,
        records: records.into_iter().map(versioned).collect(),
        deleted: known.iter().filter(|it| !it.1.0.stands()).map(|(&key, it)| (key, it.0)).collect(),
        sources: profile.evidence().sources.iter().map(portable).collect(),
        projects: here.map(|it| (it.clone(), workspace::remote(Path::new(it)))).collect(),
        folders,
    }
}
