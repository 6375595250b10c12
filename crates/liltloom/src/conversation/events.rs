//! What the conversation journal holds. The bodies are frozen, and the subject is the session.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Conversations;
use crate::engine::{DAY, History, Millis, Stamp, State};
use crate::{Slot, Work, workspace};

const KEPT: Millis = 30 * DAY;
const MOST_KEPT: usize = 200;
const PROMPTS_KEPT: usize = 6;
const MOST_TOLD: usize = 256;
const MOST_REVIEWED: usize = 24;

events! {
    ConversationEvent of Conversations {
        (1, 1) "compacted" Compacted(()),
        /// The fold of all that came before.
        (2, 2) "conversation-noted" Folded(Box<Conversation>),
        /// In this folder.
        (3, 1) "turn-begun" TurnBegun(Option<String>),
        (4, 1) "prompt-seen" PromptSeen(SeenPrompt),
        /// Its partner and its scene.
        (5, 1) "conversation-bound" Bound((Option<String>, Option<String>)),
        /// It has had what a conversation starts with.
        (6, 1) "conversation-opened" Opened(()),
        /// So many tokens, which held these editions.
        (7, 1) "injected" Injected((Slot, u64, Vec<u64>)),
        /// The host has replaced its history with a summary.
        (8, 1) "history-summarised" Summarised(()),
        /// The route has had these messages.
        (9, 1) "messages-reviewed" Reviewed((Work, Vec<u64>)),
        /// A name, whether it outlasts a summary, and a layer's own bytes.
        (10, 1) "annex-set" AnnexSet((String, bool, Vec<u8>)),
    },
    earlier {
        (2, 1) "conversation-noted" Folded(super::format_1::OldConversation),
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Conversation {
    pub(crate) at: Millis,
    pub(crate) workspace: Option<String>,
    pub(crate) partner: Option<String>,
    pub(crate) scene: Option<String>,
    /// The turns that a hook has seen begin.
    pub(crate) turn: u64,
    /// The last few, oldest first.
    pub(crate) prompts: Vec<SeenPrompt>,
    pub(crate) is_opened: bool,
    /// Its history was summarised, and it has not been opened since.
    pub(crate) is_summarised: bool,
    /// The editions that its history holds already.
    pub(crate) told: Vec<u64>,
    pub(crate) reviewed: BTreeMap<Work, Vec<u64>>,
    pub(crate) reminded: Option<Millis>,
    /// Times and tokens.
    pub(crate) spent: BTreeMap<Slot, (u64, u64)>,
    pub(super) annexes: BTreeMap<String, (bool, Vec<u8>)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeenPrompt {
    pub(crate) marker: u64,
    /// It is more than small talk.
    pub(crate) is_substantial: bool,
    /// The gate let it through.
    pub(crate) is_permitted: bool,
    pub(crate) has_secret: bool,
    pub(crate) asks_to_forget: bool,
    /// Only for the last prompt, and only if it was permitted or may ask to forget a note.
    pub(crate) clauses: Vec<u16>,
}

fn keep_last<T>(list: &mut Vec<T>, new: impl IntoIterator<Item = T>, most: usize) {
    list.extend(new);
    list.drain(..list.len().saturating_sub(most));
}

impl State for Conversations {
    const NAME: &'static str = "conversation";
    const FOLD_AFTER_BYTES: u64 = 32 << 10;
    const SNAPSHOTS: bool = false;
    const COMMIT_ORDER: u8 = 3;
    type Event = ConversationEvent;

    fn apply(&mut self, stamp: Stamp<'_>, event: ConversationEvent) {
        if stamp.subject.is_empty() {
            return;
        }
        let it = self.by_session.entry(stamp.subject.to_owned()).or_default();
        it.at = stamp.time;
        match event {
            ConversationEvent::Compacted(()) => {}
            ConversationEvent::Folded(conversation) => *it = *conversation,
            ConversationEvent::TurnBegun(folder) => {
                // A host's servers stay in the folder where it began, while its hooks follow it into those below.
                if it.workspace.is_none()
                    || !workspace::covers(it.workspace.as_deref(), folder.as_deref())
                {
                    it.workspace = folder;
                }
                it.turn += 1;
            }
            ConversationEvent::PromptSeen(prompt) => {
                it.prompts.iter_mut().for_each(|earlier| earlier.clauses.clear());
                it.prompts.pop_if(|last| last.marker == prompt.marker);
                keep_last(&mut it.prompts, [prompt], PROMPTS_KEPT);
            }
            ConversationEvent::Bound(binding) => (it.partner, it.scene) = binding,
            ConversationEvent::Opened(()) => (it.is_opened, it.is_summarised) = (true, false),
            ConversationEvent::Injected((slot, tokens, editions)) => {
                let spent = it.spent.entry(slot).or_default();
                *spent = (spent.0 + 1, spent.1.saturating_add(tokens));
                keep_last(&mut it.told, editions, MOST_TOLD);
                if matches!(slot, Slot::Reminder | Slot::Question) {
                    it.reminded = Some(stamp.time);
                }
            }
            ConversationEvent::Summarised(()) => {
                (it.is_opened, it.is_summarised, it.told) = (false, true, Vec::new());
                it.annexes.retain(|_, (outlasts, _)| *outlasts);
            }
            ConversationEvent::Reviewed((work, markers)) => {
                keep_last(it.reviewed.entry(work).or_default(), markers, MOST_REVIEWED)
            }
            ConversationEvent::AnnexSet((name, outlasts, bytes)) => {
                drop(it.annexes.insert(name, (outlasts, bytes)))
            }
        }
    }

    fn may_retain(_: &liltloom_journal::Record<'_>) -> bool {
        false
    }

    /// Whom a conversation is with decides where its words may go, so that is kept however old.
    fn retain(self, history: &mut History<Self>, now: Millis) -> Vec<(String, ConversationEvent)> {
        history.clear();
        let newest_first = self.by_session.into_iter().sorted_by_key(|(_, it)| -it.at).enumerate();
        let kept = newest_first.filter_map(|(nth, (session, mut it))| {
            if it.partner.is_none() && now - it.at >= KEPT {
                // Whenever it is resumed, "don't keep that" must find the last prompts.
                it.prompts.iter_mut().for_each(|prompt| prompt.clauses.clear());
                let bare =
                    Conversation { at: it.at, prompts: it.prompts, ..Conversation::default() };
                return (nth < MOST_KEPT && !bare.prompts.is_empty()).then_some((session, bare));
            }
            (nth < MOST_KEPT || it.partner.is_some()).then_some((session, it))
        });
        let folded = kept.map(|(session, it)| (session, ConversationEvent::Folded(Box::new(it))));
        folded.chain([(String::new(), ConversationEvent::Compacted(()))]).collect()
    }

    fn describe(event: &ConversationEvent, _: bool) -> Value {
        match event {
            ConversationEvent::Folded(it) => json!({ "turn": it.turn, "spent": it.spent }),
            ConversationEvent::Injected((slot, tokens, _)) => {
                json!({ "slot": slot, "tokens": tokens })
            }
            _ => json!({}),
        }
    }
}
