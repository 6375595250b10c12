//! One profile on several machines, through a folder that the user already syncs. Each machine
//! writes one encrypted file with all that it holds, and reads the others'.

mod exchange;
mod file;
mod stamps;

use std::collections::BTreeMap;
use std::path::Path;

use exchange::Contents;
pub(crate) use stamps::Stamps;

use crate::control::{Control, ControlEvent, Peer, Syncing};
use crate::engine::{Actor, Store, time};
use crate::error::{Result, check_range};
use crate::requests::{DiscloseSync, StopSync, SyncData};
use crate::{Deleted, Disclosure, Ignored, Machine, SyncStatus, Synced, ids, workspace};

const CONSENT_VERSION: u32 = 1;

pub(crate) fn disclose(store: &Store, _: DiscloseSync) -> Result<Disclosure> {
    let text = phrase!(
        "同步让你的几台机器共用一份画像。\n\
         - 写入什么：这台机器在那个文件夹里写一个文件，含规则、计数、片段、自述、笔记、判断和陪伴层的内容，用你的口令加密。设置、同意和对话存档不同步。\n\
         - 口令不保存，丢了就读不了那些文件；各台机器要用同一个。\n\
         - 删除也同步：在一台机器上删除或清空，别的机器下次同步时跟着删除。",
        "Sync keeps one profile on all your machines.\n\
         - What: this machine writes one file in that folder, with your rules, counts, excerpts, self description, notes, judgments and the companion's contents, encrypted under your passphrase. Settings, consents and archived conversations stay here.\n\
         - The passphrase is not stored, and the files cannot be read without it. Use the same on every machine.\n\
         - Deletions travel: what you delete or clear on one machine goes from each of the others when it next syncs."
    );
    Ok(Disclosure { version: CONSENT_VERSION, text: store.locale().pick(text) })
}

pub(crate) fn status(control: &Control) -> Option<SyncStatus> {
    let syncing = control.syncing.as_ref()?;
    let machine = |(name, it): (&String, &Peer)| Machine {
        name: name.clone(),
        exchanged_at: time(it.written),
        this: it.is_this,
    };
    Some(SyncStatus {
        folder: syncing.folder.clone(),
        machines: syncing.peers.iter().map(machine).collect(),
    })
}

pub(crate) fn stop(store: &Store, _: StopSync) -> Result<Deleted> {
    store.write(|transaction| {
        let deleted = transaction.control().syncing.is_some();
        transaction.emit(Actor::User, "", ControlEvent::SyncSet(None));
        transaction.empty::<Stamps>();
        Ok(Deleted { deleted })
    })
}

pub(crate) fn run(store: &Store, request: SyncData) -> Result<Synced> {
    check_range("passphrase.length", request.passphrase.chars().count(), 8..=1000)?;
    let mut syncing =
        store.read(|profile| Ok(profile.control().syncing.clone()))?.unwrap_or_default();
    let folder = workspace::checked(request.folder.as_deref())?.unwrap_or(syncing.folder.clone());
    if folder.is_empty() {
        return Err(
            refusal!(InvalidRequest, "还没有同步文件夹", "there is no sync folder yet"; "运行 `liltloom sync 文件夹`", "Run `liltloom sync DIR`"),
        );
    } else if folder != syncing.folder && request.consent_version != Some(CONSENT_VERSION) {
        return Err(refusal!(
            ConsentRequired,
            "同步前，用户须阅读说明（sync/disclosure）并同意",
            "before a first sync, the user must read sync/disclosure and agree"
        ));
    }
    let mut vault = file::Vault::new(Path::new(&folder), &request.passphrase);
    let (mut files, mut ignored) = vault.read_all::<Contents>()?;
    if files.is_empty() && ignored.values().any(|it| *it == Ignored::WrongKey) {
        let names = Vec::from_iter(ignored.keys().cloned()).join(", ");
        return Err(
            refusal!(InvalidRequest, "这个口令打不开 {names}，什么都没有改动", "that passphrase does not open {names}, and nothing was changed";
            "用别的机器上的那个口令", "Use the one that your other machines have"),
        );
    }
    files.retain(|name, it| {
        let is_old = syncing.peers.get(&it.machine).is_some_and(|known| it.serial < known.serial);
        is_old.then(|| ignored.insert(name.clone(), Ignored::Old)).is_none()
    });
    if syncing.id.is_empty() {
        syncing.id = ids::random()?;
    }
    // A copy of the store in another place is another machine.
    let label: String = request
        .machine
        .unwrap_or_default()
        .chars()
        .filter(|c| c.is_alphanumeric() || *c == '-')
        .take(40)
        .collect();
    let machine = format!("{label}-{}", &ids::derived(&[&syncing.id, &label, &store.place])[..8])
        .trim_start_matches('-')
        .to_owned();
    let (contents, mut synced) = store.write(|transaction| {
        syncing.peers.values_mut().for_each(|it| it.is_this = false);
        for Contents { machine, serial, written, projects, .. } in files.values() {
            let known = syncing.peers.entry(machine.clone()).or_insert(Peer {
                serial: 0,
                written: 0,
                is_this: false,
            });
            (known.serial, known.written) = (known.serial, known.written).max((*serial, *written));
            syncing
                .projects
                .extend(projects.clone().into_iter().filter(|(path, _)| !Path::new(path).exists()));
        }
        let serial = syncing.peers.get(&machine).map_or(1, |it| it.serial + 1);
        syncing
            .peers
            .insert(machine.clone(), Peer { serial, written: transaction.now, is_this: true });
        let (contents, synced) =
            exchange::run(transaction, &machine, serial, files.into_values().collect());
        syncing.projects.retain(|path, _| contents.folders.contains(path));
        transaction.emit(
            Actor::User,
            "",
            ControlEvent::SyncSet(Some(Syncing { folder: folder.clone(), ..syncing })),
        );
        Ok((
            contents,
            Synced { status: status(transaction.control()).expect("it was just set"), ..synced },
        ))
    })?;
    vault.write(&machine, &contents)?;
    synced.ignored = BTreeMap::from_iter(ignored);
    Ok(synced)
}
