//! Clearing and compacting.

use crate::control::{Control, ControlEvent};
use crate::engine::{Actor, State, Transaction, Visitor};
use crate::error::Result;
use crate::evidence::Evidence;
use crate::requests::{ClearData, CompactData};
use crate::route::{Ledger, LedgerEvent};
use crate::style::{Style, StyleEvent};
use crate::sync::Stamps;
use crate::{Cleared, Compacted, PERSONA_FILE, Store, journals};

pub(crate) fn clear(store: &Store, request: ClearData) -> Result<Cleared> {
    if request.confirmation != "DELETE" {
        return Err(
            refusal!(ConsentRequired, "清空会抹去全部个人数据，需要确认", "clearing erases all personal data, so it must be confirmed";
            "运行 `liltloom clear confirm`；在别处则以 DELETE 确认", "Run `liltloom clear confirm`; elsewhere, confirm with DELETE"),
        );
    }
    store.overwrite(|transaction| {
        let (choices, pauses) =
            (transaction.control().choices.clone(), transaction.control().pauses.clone());
        let owed = crate::authorization::delivery::owed_countermands(transaction);
        let settings = transaction.control().further_settings();
        let charges: Vec<_> = transaction.charges_today().cloned().collect();
        // They tell the next sync what to erase on the other machines.
        let stamps = transaction.state::<Stamps>().without_digests();
        transaction.empty::<Stamps>();
        stamps.into_iter().for_each(|event| transaction.emit(Actor::Upkeep, "", event));
        transaction.restart::<Evidence>();
        transaction.restart::<Style>();
        transaction.restart::<Control>();
        transaction.empty::<Ledger>();
        transaction.erase_the_rest();
        transaction.derive(PERSONA_FILE, None);
        for (id, charge) in charges {
            transaction.emit(Actor::Upkeep, &id, LedgerEvent::Charged(charge));
        }
        transaction.emit(Actor::User, "", ControlEvent::Cleared(pauses));
        transaction.emit(Actor::Upkeep, "settings", ControlEvent::SettingsChanged(choices));
        for (subject, event) in settings.into_iter().chain(owed) {
            transaction.emit(Actor::Upkeep, &subject, event);
        }
        if !transaction.control().features.is_empty() {
            transaction.ensure_key()?;
        }
        transaction.emit(Actor::User, "", StyleEvent::Cleared(()));
        Ok(())
    })?;
    store.journal.remove_copies(&[PERSONA_FILE])?;
    Ok(Cleared { cleared: true })
}

impl Visitor for Transaction<'_> {
    fn visit<S: State>(&mut self) -> Result<()> {
        self.has_journal::<S>().then(|| self.compact::<S>());
        Ok(())
    }
}

pub(crate) fn compact(store: &Store, _: CompactData) -> Result<Compacted> {
    let bytes_before = store.journal_bytes()?;
    journals::check_all_known(store)?;
    store.write(|transaction| {
        transaction.trust_clock();
        journals::each(transaction)
    })?;
    Ok(Compacted { bytes_before, bytes_after: store.journal_bytes()? })
}
