//! Journal format 1 saved a whole conversation with each change.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Conversation;
use crate::engine::{Millis, codec};
use crate::{Slot, Work};

/// The fields that start with `_` served a single turn.
#[derive(Deserialize)]
pub(super) struct OldConversation {
    at: Millis,
    workspace: Option<String>,
    partner: Option<String>,
    scene: Option<String>,
    turn: u64,
    is_opened: bool,
    is_summarised: bool,
    told: Vec<u64>,
    _cards: [Option<u16>; 2],
    _prompt: (Option<u64>, Vec<u16>, bool, Vec<String>),
    _caught: (Vec<(u32, String)>, u64),
    analysed: Vec<u64>,
    extracted: Vec<u64>,
    reminded: Option<Millis>,
    _pressure: Option<(u64, Option<u64>)>,
    _hinted: u8,
    _trimmed_at: Option<u64>,
    archived_to: u64,
    _reply: (Option<Vec<String>>, Option<u64>, Option<u64>),
    spent: BTreeMap<Slot, (u64, u64)>,
}

impl From<OldConversation> for Box<Conversation> {
    fn from(old: OldConversation) -> Self {
        let OldConversation {
            at,
            workspace,
            partner,
            scene,
            turn,
            is_opened,
            is_summarised,
            told,
            reminded,
            spent,
            ..
        } = old;
        let reviewed = [(Work::Analysis, old.analysed), (Work::Extraction, old.extracted)].into();
        let annexes = [("archived-to".to_owned(), (true, codec::encode(&old.archived_to)))].into();
        Self::new(Conversation {
            at,
            workspace,
            partner,
            scene,
            turn,
            prompts: Vec::new(),
            is_opened,
            is_summarised,
            told,
            reviewed,
            reminded,
            spent,
            annexes,
        })
    }
}
