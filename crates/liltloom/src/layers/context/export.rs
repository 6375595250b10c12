//! The context layer in an export, which names no session.

use std::collections::{HashMap, HashSet};

use liltloom_text::secret::mask;

use super::blocks::MAX_BYTES;
use super::{StoredBlock, retention};
use crate::engine::{Actor, At, Profile, Transaction};
use crate::error::{Result, check_length, check_range, checked_option};
use crate::layer::section::{Section, Tally, check_id};
use crate::{Exclusion, Feature, ids, workspace};

stored! {
    ContextSection {
        /// Oldest first.
        blocks: Vec<BlockJson>,
    }

    BlockJson {
        id: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        partner: Option<String>,
        block: StoredBlock,
    }
}

impl Section for ContextSection {
    const LAYER: Feature = Feature::Context;

    fn of(profile: &Profile) -> Self {
        // A conversation goes by its first block.
        let mut names = HashMap::new();
        let blocks = profile.live_blocks().map(|(id, block)| {
            let conversation =
                names.entry(&block.conversation).or_insert_with(|| ids::short(id)).clone();
            BlockJson {
                id: id.clone(),
                partner: block.partner.clone(),
                block: StoredBlock { conversation, ..block.clone() },
            }
        });
        Self { blocks: blocks.collect() }
    }

    fn count(&self) -> usize {
        self.blocks.len()
    }

    fn merge(self, transaction: &mut Transaction<'_>, tally: &mut Tally<'_>) -> Result<()> {
        let mut known: HashSet<String> =
            transaction.archive().blocks.iter().map(|it| it.0.clone()).collect();
        let mut bytes: usize = transaction.live_blocks().map(|it| it.1.bytes()).sum();
        for (index, block) in self.blocks.into_iter().enumerate() {
            let Some(BlockJson { id, mut block, .. }) =
                tally.admit("blocks", index, block.checked())?
            else {
                continue;
            };
            block.created_at = block.created_at.min(At(transaction.now));
            if !known.insert(id.clone()) {
                continue;
            } else if transaction.archive().deleted.contains(&id) {
                tally.leave_out(Exclusion::Deleted);
            } else if block.expiry(transaction) <= transaction.now {
                tally.leave_out(Exclusion::Expired);
            } else if bytes + block.bytes() > retention::quota(transaction) {
                tally.leave_out(Exclusion::Quota);
            } else {
                bytes += block.bytes();
                transaction.keep_block(Actor::Import, &id, block);
                tally.take();
            }
        }
        retention::enforce(transaction);
        Ok(())
    }
}

impl BlockJson {
    fn checked(mut self) -> Result<Self> {
        let block = &mut self.block;
        check_id(&self.id)?;
        check_length("conversation", &block.conversation, 512)?;
        check_range("bytes", block.bytes(), 0..=MAX_BYTES)?;
        block.partner = checked_option("partner", self.partner.as_deref(), 200)?;
        block.workspace = workspace::checked(block.workspace.as_deref())?;
        let texts = block.messages.iter_mut().flat_map(|it| [&mut it.role, &mut it.text]);
        texts.chain(&mut block.summary).for_each(|text| *text = mask(text).text.into_owned());
        Ok(self)
    }
}
