//! What leaves the archive: expired blocks, and the oldest beyond the quota.

use super::ArchiveEvent;
use crate::control::ControlEvent;
use crate::engine::Cause;
use crate::engine::{Actor, Profile, Transaction};
use crate::error::Result;
use crate::{Limit, Store};

pub(crate) fn is_due(profile: &Profile) -> bool {
    profile.control().archive_expiry.is_some_and(|expiry| expiry <= profile.now)
}

/// For reads, and for the end of a turn: any synced write will do it.
pub(crate) fn sweep(store: &Store) -> Result<()> {
    match store.read(|profile| Ok(is_due(profile)))? {
        true => store.write(|_| Ok(())),
        false => Ok(()),
    }
}

pub(super) fn quota(profile: &Profile) -> usize {
    profile.control().limit(Limit::ArchiveMegabytes) << 20
}

/// Each eviction rewrites the archive, so it makes room for more than one block.
pub(super) fn kept_after_eviction(profile: &Profile) -> usize {
    quota(profile) / 8 * 7
}

pub(crate) fn enforce(transaction: &mut Transaction<'_>) {
    let total: usize = transaction.live_blocks().map(|(_, block)| block.bytes()).sum();
    let room = if total > quota(transaction) { kept_after_eviction(transaction) } else { total };
    let earliest = transaction.archive().blocks.first().map(|(_, block)| block.expiry(transaction));
    let may_expire = earliest.is_some_and(|earliest| transaction.may_erase_expired(earliest));
    let (mut bytes, mut going) = (0, Vec::new());
    for (id, block) in transaction.archive().blocks.iter().rev() {
        bytes += block.bytes();
        if block.expiry(transaction) <= transaction.now {
            going.extend(may_expire.then(|| (id.clone(), Cause::Expired)));
        } else if bytes > room {
            going.push((id.clone(), Cause::Evicted));
        }
    }
    going
        .into_iter()
        .for_each(|(id, cause)| transaction.emit(Actor::Upkeep, &id, ArchiveEvent::Erased(cause)));
    let expiry = transaction.archive().blocks.first().map(|(_, block)| block.expiry(transaction));
    if expiry != transaction.control().archive_expiry {
        transaction.emit(Actor::Upkeep, "", ControlEvent::ExpirySet(expiry));
    }
}

/// A conversation that gets its first partner takes the blocks that it has already to them.
pub(crate) fn reserve(transaction: &mut Transaction<'_>, session: &str, partner: &str) {
    if !transaction.has_blocks() {
        return;
    }
    let blocks = transaction.archive().blocks.iter();
    let open = blocks.filter(|(_, it)| it.conversation == session && it.partner.is_none());
    for id in Vec::from_iter(open.map(|(id, _)| id.clone())) {
        transaction.emit(Actor::User, &id, ArchiveEvent::Reserved(partner.to_owned()));
    }
}
