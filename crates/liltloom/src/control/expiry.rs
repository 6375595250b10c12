//! Erasing what has expired, unless the clock is in doubt.

use super::ControlEvent;
use crate::engine::{Actor, DAY, Millis, Transaction};

/// So long overdue, the clock is as likely to be wrong as the user to have been away.
const DOUBTFUL: Millis = 180 * DAY;
/// A wrong clock is put right within this time.
const RESPITE: Millis = 7 * DAY;

impl Transaction<'_> {
    /// What has expired is hidden either way.
    pub(crate) fn may_erase_expired(&mut self, earliest: Millis) -> bool {
        if self.now - earliest <= DOUBTFUL {
            return true;
        }
        match self
            .control()
            .doubted
            .map(|since| self.now - since)
            .filter(|waited| (0..DOUBTFUL).contains(waited))
        {
            Some(waited) => waited >= RESPITE,
            None => {
                self.emit(Actor::Upkeep, "", ControlEvent::ClockDoubted(self.now));
                false
            }
        }
    }

    /// For a user who asks that what has expired be erased now.
    pub(crate) fn trust_clock(&mut self) {
        self.emit(Actor::User, "", ControlEvent::ClockDoubted(self.now - RESPITE));
    }
}
