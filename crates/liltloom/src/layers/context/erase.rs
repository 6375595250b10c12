//! Taking out of the archive what came from something erased.

use super::ops::DeleteBlock;
use super::{ArchiveEvent, StoredBlock, StoredMessage, blocks, retention};
use crate::Deleted;
use crate::capture::Parsed;
use crate::control::Control;
use crate::engine::{Actor, Cause, Echo, Selector, Store, Transaction};
use crate::error::Result;
use crate::requests::Message;

pub(super) const ERASED: &str = "[erased]";

pub(super) fn delete(store: &Store, request: DeleteBlock) -> Result<Deleted> {
    store.write(|transaction| {
        let (id, block) = blocks::find(transaction, &request.id)?;
        // The host's history still holds them, and may be archived again.
        let prompts = block.prompts(transaction.control()).into_iter().flatten();
        let (id, mut prompts) = (id.clone(), Vec::from_iter(prompts.map(deleted)));
        prompts.dedup();
        transaction.withhold(prompts);
        transaction.emit(Actor::User, &id, ArchiveEvent::Erased(Cause::Deleted));
        retention::enforce(transaction);
        Ok(Deleted { deleted: true })
    })
}

/// Marks a turn whose block the user deleted, so that it is not archived again unasked.
pub(super) fn deleted(prompt: u64) -> u64 {
    prompt.rotate_left(1)
}

pub(super) fn selected(transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize {
    if !transaction.has_blocks() {
        return 0;
    }
    let control = transaction.control();
    // What is left of a block, if it changes.
    let remains = |block: &StoredBlock| match *selector {
        Selector::Partner(partner) => (block.partner.as_deref() == Some(partner)).then_some(None),
        Selector::Conversation { session, .. } => (block.conversation == session).then_some(None),
        Selector::Message(prompt) => without_turn(block, &block.prompts(control), prompt).map(Some),
        Selector::Echo(echo) => without_echo(block, &block.prompts(control), echo).map(Some),
        Selector::Signals(_) | Selector::Source(_) => None,
    };
    let changed = Vec::from_iter(
        transaction.archive().blocks.iter().filter_map(|(id, it)| Some((id.clone(), remains(it)?))),
    );
    let count = changed.len();
    for (id, block) in changed {
        let cause = if block.is_some() { Cause::Replaced } else { Cause::Deleted };
        transaction.emit(Actor::User, &id, ArchiveEvent::Erased(cause));
        block.into_iter().for_each(|block| transaction.keep_block(Actor::User, &id, block));
    }
    retention::enforce(transaction);
    count
}

/// An answer is apt to repeat its prompt, and a summary both.
fn without_turn(block: &StoredBlock, prompts: &[Option<u64>], prompt: u64) -> Option<StoredBlock> {
    let mut after = prompts.contains(&Some(prompt)).then(|| block.clone())?;
    let turn = after.messages.iter_mut().zip(prompts).filter(|it| *it.1 == Some(prompt));
    turn.map(|it| &mut it.0.text)
        .chain(&mut after.summary)
        .for_each(|text| ERASED.clone_into(text));
    (after != *block).then_some(after)
}

/// The words go wherever they stand. Only the answer to the message that gave them goes whole,
/// since it says them again in its own.
fn without_echo(block: &StoredBlock, prompts: &[Option<u64>], echo: &Echo) -> Option<StoredBlock> {
    let (all, distinctive) = (echo.words(true), echo.words(false));
    let scrubbed = |text: &str, words: &[&str]| {
        words.iter().fold(text.to_owned(), |text, it| text.replace(it, ERASED))
    };
    let (mut after, mut answers_them, mut has_their_message) = (block.clone(), false, false);
    for (StoredMessage { role, text }, prompt) in after.messages.iter_mut().zip(prompts) {
        let is_their_turn = prompt.is_some_and(|it| echo.messages.contains(&it));
        let is_answer = std::mem::replace(&mut answers_them, is_their_turn && role == "user")
            && role == "assistant";
        *text = if is_answer {
            ERASED.to_owned()
        } else {
            scrubbed(text, if is_their_turn { &all } else { &distinctive })
        };
        has_their_message |= is_their_turn;
    }
    after.summary =
        after.summary.map(|it| scrubbed(&it, if has_their_message { &all } else { &distinctive }));
    (after != *block).then_some(after)
}

impl StoredBlock {
    /// The prompt that each message is or answers. A block from an export or from format 1 has
    /// only their words to go by.
    fn prompts(&self, control: &Control) -> Vec<Option<u64>> {
        if !self.prompts.is_empty() {
            return self.prompts.clone();
        }
        let follow = |prompt: &mut Option<u64>, StoredMessage { role, text }: &StoredMessage| {
            if role == "user" {
                *prompt = Parsed::of(Message::new(text).session_id(&self.conversation))
                    .ok()
                    .map(|it| it.marker(control));
            }
            Some(*prompt)
        };
        self.messages.iter().scan(None, follow).collect()
    }
}
