//! What the context journal holds, and its projection. The bodies are frozen.

use serde::{Deserialize, Serialize};

use crate::engine::{Actor, At, DAY, History, Millis, Profile, Stamp, State, Transaction, entomb};

use crate::engine::Cause;
use crate::{Block, Limit};

const TOMBSTONE_LIFE: Millis = 90 * DAY;

events! {
    ArchiveEvent of Archive {
        (1, 1) "compacted" Compacted(()),
        /// The subject is the block.
        (2, 1) "block-folded" Folded(StoredBlock),
        (3, 1) "block-erased" Erased(Cause),
        /// Whose it is, since a conversation is forgotten sooner, and is in no export.
        (4, 1) "block-reserved" Reserved(String),
        /// The marker of the prompt that each message is or answers, then of those that the summary may speak of.
        (5, 1) "block-sourced" Sourced(Vec<Option<u64>>),
    } erasing ArchiveEvent::Erased(_)
}

stored! {
    StoredBlock {
        /// The session; in an export, a number that stands for it.
        conversation: String,
        workspace: Option<String>,
        summary: Option<String>,
        messages: Vec<StoredMessage>,
        tokens: u64,
        saved_tokens: u64,
        created_at: At,
        /// No part of the body: `Reserved` gives it.
        #[serde(skip)]
        partner: Option<String>,
        /// Nor is this: `Sourced` gives it.
        #[serde(skip)]
        prompts: Vec<Option<u64>>,
    }

    StoredMessage {
        role: String,
        text: String,
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Archive {
    /// By id, oldest first.
    pub(crate) blocks: Vec<(String, StoredBlock)>,
    pub(super) deleted: Vec<String>,
}

impl StoredBlock {
    pub(super) fn bytes(&self) -> usize {
        let texts = self.messages.iter().map(|message| message.role.len() + message.text.len());
        texts.chain(self.summary.as_ref().map(String::len)).sum()
    }

    pub(super) fn expiry(&self, profile: &Profile) -> Millis {
        self.created_at
            .0
            .saturating_add(profile.control().limit(Limit::ArchiveDays) as Millis * DAY)
    }

    pub(super) fn shown(&self, id: &str, profile: &Profile) -> Block {
        Block {
            id: id.to_owned(),
            session_id: self.conversation.clone(),
            summary: self.summary.clone(),
            messages: self.messages.len(),
            tokens: self.tokens,
            saved_tokens: self.saved_tokens,
            created_at: self.created_at.shown(),
            expires_at: At(self.expiry(profile)).shown(),
        }
    }
}

impl Profile {
    /// An expired one is hidden at once, whether or not it has been erased yet.
    pub(crate) fn live_blocks(
        &self,
    ) -> impl DoubleEndedIterator<Item = &(String, StoredBlock)> + Clone {
        self.archive().blocks.iter().filter(|(_, block)| block.expiry(self) > self.now)
    }
}

impl Transaction<'_> {
    /// Known without reading the archive.
    pub(super) fn has_blocks(&self) -> bool {
        self.control().archive_expiry.is_some()
    }

    pub(super) fn keep_block(&mut self, actor: Actor, id: &str, mut block: StoredBlock) {
        let (partner, prompts) = (block.partner.take(), std::mem::take(&mut block.prompts));
        self.emit(actor, id, ArchiveEvent::Folded(block));
        if !prompts.is_empty() {
            self.emit(actor, id, ArchiveEvent::Sourced(prompts));
        }
        if let Some(partner) = partner {
            self.emit(actor, id, ArchiveEvent::Reserved(partner));
        }
    }
}

impl State for Archive {
    const NAME: &'static str = "context";
    const FOLD_AFTER_BYTES: u64 = u64::MAX;
    const SNAPSHOTS: bool = false;
    type Event = ArchiveEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: ArchiveEvent) {
        match event {
            ArchiveEvent::Compacted(()) => {}
            ArchiveEvent::Folded(block) => {
                let at = self.blocks.partition_point(|(_, it)| it.created_at <= block.created_at);
                self.blocks.insert(at, (stamp.subject.to_owned(), block));
            }
            ArchiveEvent::Reserved(partner) => {
                if let Some((_, block)) = self.blocks.iter_mut().rfind(|it| it.0 == stamp.subject) {
                    block.partner = Some(partner);
                }
            }
            ArchiveEvent::Sourced(prompts) => {
                if let Some((_, block)) = self.blocks.iter_mut().rfind(|it| it.0 == stamp.subject) {
                    block.prompts = prompts;
                }
            }
            ArchiveEvent::Erased(cause) => {
                self.blocks.retain(|(id, _)| id != stamp.subject);
                self.deleted.extend((cause == Cause::Deleted).then(|| stamp.subject.to_owned()));
            }
        }
    }

    fn describe(event: &ArchiveEvent, with_text: bool) -> serde_json::Value {
        match event {
            ArchiveEvent::Sourced(_) => serde_json::json!({}),
            _ => crate::engine::redacted(crate::engine::Event::body(event), with_text),
        }
    }

    fn records(&self) -> Vec<(&'static str, &String, serde_json::Value)> {
        self.blocks.iter().map(|(id, block)| ("block", id, serde_json::json!(block))).collect()
    }

    fn retain(self, history: &mut History<Self>, now: Millis) -> Vec<(String, ArchiveEvent)> {
        entomb(history);
        history.retain(|entry| match entry.event {
            Some(ArchiveEvent::Compacted(())) => false,
            Some(
                ArchiveEvent::Folded(_) | ArchiveEvent::Reserved(_) | ArchiveEvent::Sourced(_),
            ) => true,
            Some(ArchiveEvent::Erased(Cause::Deleted)) => true,
            _ => now - entry.record.time < TOMBSTONE_LIFE,
        });
        vec![(String::new(), ArchiveEvent::Compacted(()))]
    }
}
