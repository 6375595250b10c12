//! What the layers give a turn unasked, each slot within its budget.

use liltloom_text::tokens;

use crate::conversation::ConversationEvent;
use crate::engine::Transaction;
use crate::locale::Phrase;
use crate::{Slot, Writing, framing};

pub(crate) struct Injection<'a> {
    pub(crate) session: &'a str,
    pub(crate) writing: Writing,
    /// The host trims its own history, and is told of the pressure then.
    pub(crate) is_trimmed: bool,
    /// What became of the user's requests.
    pub(crate) receipts: Vec<Phrase>,
    /// The bytes that the host will still take.
    room: usize,
    blocks: Vec<(Slot, String)>,
}

impl<'a> Injection<'a> {
    pub(crate) fn new(session: &'a str, writing: Writing, room: usize) -> Self {
        Self { session, writing, is_trimmed: false, receipts: Vec::new(), room, blocks: Vec::new() }
    }

    /// Gives as many lines as fit, each with the edition that it tells of, if any. It says how many
    /// that was, unless nothing was given.
    pub(crate) fn give(
        &mut self,
        transaction: &mut Transaction<'_>,
        slot: Slot,
        heading: [&str; 2],
        lines: &[String],
        editions: &[u64],
    ) -> Option<usize> {
        let most_bytes = self.room.min(if slot == Slot::Pinned { 8192 } else { 4000 });
        let tag = slot
            .layer()
            .filter(|_| slot != Slot::Receipt)
            .map_or("notice".to_owned(), |layer| layer.to_string());
        let (block, given) = framing::block(
            &tag,
            self.writing.pick(heading),
            lines,
            slot.budget(transaction.control()),
            most_bytes,
        )?;
        self.room = self.room.saturating_sub(block.len() + 1);
        let told = editions.iter().take(given.max(1)).copied().collect();
        transaction.note(
            self.session,
            ConversationEvent::Injected((slot, tokens::count(&block) as u64, told)),
        );
        self.blocks.push((slot, block));
        Some(given)
    }

    /// Whether any of the lines was given.
    pub(crate) fn list(
        &mut self,
        transaction: &mut Transaction<'_>,
        slot: Slot,
        heading: [&str; 2],
        lines: &[String],
    ) -> bool {
        !lines.is_empty() && self.give(transaction, slot, heading, lines, &[]).is_some()
    }

    /// What stays the same comes first, so that it can be cached.
    pub(crate) fn finish(mut self, transaction: &mut Transaction<'_>) -> Option<String> {
        use Slot::*;
        const ORDER: [Slot; 11] = [
            Guidance, Persona, Card, Pinned, Restore, Recall, Pressure, Correction, Reminder,
            Question, Receipt,
        ];
        let receipts = Vec::from_iter(self.receipts.iter().map(|it| self.writing.pick(it.clone())));
        self.list(transaction, Receipt, ["语织的回执：", "From Liltloom:"], &receipts);
        self.blocks.sort_by_key(|(slot, _)| ORDER.iter().position(|it| it == slot));
        self.blocks
            .into_iter()
            .map(|(_, block)| block)
            .reduce(|all, block| format!("{all}\n{block}"))
    }
}
