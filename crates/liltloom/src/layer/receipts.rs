//! What the user has yet to be told of: records that were kept, changed or dropped without their
//! asking us. Only ids wait, and each is worded from its record when it is shown.

use crate::Feature;
use crate::engine::{Profile, Transaction};

const MOST_WAITING: usize = 40;
const SHOWN_BYTES: usize = 120;

annex!(Waiting(Vec<(Feature, String)>), "receipts", true);

impl Transaction<'_> {
    pub(crate) fn owe_receipt(&mut self, session: Option<&str>, layer: Feature, id: &str) {
        let Some(session) = session else { return };
        self.change_annex(session, |Waiting(waiting)| {
            waiting.retain(|it| it.1 != id);
            waiting.drain(..waiting.len().saturating_sub(MOST_WAITING));
            waiting.push((layer, id.to_owned()));
        });
    }

    pub(crate) fn take_receipts(&mut self, session: &str) -> Vec<(Feature, String)> {
        self.change_annex(session, |Waiting(waiting)| std::mem::take(waiting))
    }
}

impl Profile {
    pub(crate) fn owes_receipts(&self, session: &str) -> bool {
        !self.conversation(session).annex::<Waiting>().0.is_empty()
    }
}

/// The start of a record's text, for one line.
pub(crate) fn glimpse(text: &str) -> String {
    let start = liltloom_text::sentence::whole_graphemes(text, SHOWN_BYTES);
    crate::framing::one_line(start) + if start.len() < text.len() { "…" } else { "" }
}
