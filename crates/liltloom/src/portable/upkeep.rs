//! Clearing and compacting.

use crate::control::ControlEvent;
use crate::engine::{Actor, Needs};
use crate::error::Result;
use crate::ops::{ClearData, CompactData};
use crate::style::StyleEvent;
use crate::{Cleared, Compacted, Store};

pub(crate) fn clear(store: &Store, request: ClearData) -> Result<Cleared> {
    if request.confirmation != "DELETE" {
        return Err(
            refusal!(ConsentRequired, "清空需要确认：confirmation 应为 DELETE", "clearing needs a confirmation of DELETE";
            "运行 `liltloom clear confirm`", "Run `liltloom clear confirm`"),
        );
    }
    store.overwrite(|transaction| {
        let (choices, pauses) =
            (transaction.control.choices.clone(), transaction.control.pauses.clone());
        let owed = crate::control::delivery::owed_countermands(transaction);
        transaction.restart_all();
        transaction.emit_control(Actor::User, "", ControlEvent::Cleared(pauses));
        transaction.emit_control(Actor::Upkeep, "settings", ControlEvent::SettingsChanged(choices));
        for (subject, event) in owed {
            transaction.emit_control(Actor::Upkeep, &subject, event);
        }
        transaction.emit_style(Actor::User, "", StyleEvent::Cleared(()));
        Ok(Cleared { cleared: true })
    })
}

pub(crate) fn compact(store: &Store, _: CompactData) -> Result<Compacted> {
    let bytes_before = store.write(Needs::Evidence, |transaction| {
        transaction.compact_all();
        Ok(transaction.journal_bytes())
    })?;
    store.read(Needs::Evidence, |profile| {
        Ok(Compacted { bytes_before, bytes_after: profile.journal_bytes() })
    })
}
