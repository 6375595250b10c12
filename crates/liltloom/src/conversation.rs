//! The conversation journal: each conversation's last prompts, and what it has been told. It holds
//! ids, markers and counts, and none of the text.

mod events;
mod format_1;

use std::collections::BTreeMap;

pub(crate) use events::{Conversation, ConversationEvent, SeenPrompt};
use liltloom_sense::words::{clauses, folded};
use liltloom_text::script::is_han;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::control::Control;
use crate::engine::{Actor, HOUR, Profile, Transaction, codec};
use crate::error::{Result, checked_option};

/// The user. A note or a conversation of theirs names no partner.
pub(crate) const DEFAULT_PARTNER: &str = "default";
const MOST_CLAUSES: usize = 256;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Conversations {
    pub(crate) by_session: BTreeMap<String, Conversation>,
}

/// What one layer keeps about a conversation.
pub(crate) trait Annex: Default + PartialEq + Serialize + DeserializeOwned {
    const NAME: &'static str;
    /// False for what describes the history that the host holds now.
    const OUTLASTS_COMPACTION: bool;
}

/// Declares an annex: its type, its name, and whether it outlasts a summary of the history.
macro_rules! annex {
    ($(#[$doc:meta])* $name:ident($type:ty), $key:literal, $outlasts:literal) => {
        $(#[$doc])*
        #[derive(Default, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(super) struct $name(pub(super) $type);

        impl $crate::conversation::Annex for $name {
            const NAME: &'static str = $key;
            const OUTLASTS_COMPACTION: bool = $outlasts;
        }
    };
}

/// The partner that a request names, unless that is the user.
pub(crate) fn another_partner(name: Option<&str>) -> Result<Option<String>> {
    Ok(checked_option("partner", name, 200)?.filter(|name| name != DEFAULT_PARTNER))
}

/// 16 bits for each clause: enough to check a quotation, and too little to rebuild one.
pub(crate) fn clause_prints(control: &Control, text: &str) -> Vec<u16> {
    let bare = |clause: &str| folded(clause).replace(|c: char| !c.is_alphanumeric(), "");
    // Chinese chat often has a space for a comma.
    let chars = Vec::from_iter(text.chars());
    let is_a_pause = |at: usize| {
        "、：".contains(chars[at])
            || chars[at] == ' '
                && at > 0
                && is_han(chars[at - 1])
                && chars.get(at + 1).is_some_and(|&it| is_han(it))
    };
    let text =
        String::from_iter((0..chars.len()).map(|at| if is_a_pause(at) { '，' } else { chars[at] }));
    clauses(&text).take(MOST_CLAUSES).map(|clause| control.marker(&bare(clause)) as u16).collect()
}

impl Conversation {
    pub(crate) fn annex<A: Annex>(&self) -> A {
        self.annexes.get(A::NAME).and_then(|(_, bytes)| codec::decode(bytes)).unwrap_or_default()
    }

    pub(crate) fn partner_name(&self) -> &str {
        self.partner.as_deref().unwrap_or(DEFAULT_PARTNER)
    }

    /// Whether a quotation is made of whole clauses of the last prompt, in their order.
    pub(crate) fn has_said(&self, control: &Control, quote: &str) -> bool {
        let (said, quoted) =
            (self.prompts.last().map_or(&[][..], |it| &it.clauses), clause_prints(control, quote));
        !quoted.is_empty() && said.windows(quoted.len()).any(|run| run == quoted)
    }
}

impl Profile {
    pub(crate) fn conversations(&self) -> &BTreeMap<String, Conversation> {
        &self.state::<Conversations>().by_session
    }

    pub(crate) fn conversation(&self, session: &str) -> &Conversation {
        static UNKNOWN: std::sync::LazyLock<Conversation> =
            std::sync::LazyLock::new(Conversation::default);
        self.conversations().get(session).unwrap_or(&UNKNOWN)
    }

    pub(crate) fn has_recent_prompt(&self) -> bool {
        self.conversations().values().any(|it| !it.prompts.is_empty())
    }

    /// One reminder a day, whatever it is about and wherever it is given.
    pub(crate) fn may_remind(&self) -> bool {
        let last = self.conversations().values().filter_map(|it| it.reminded).max();
        last.is_none_or(|last| {
            self.date_at(last) != self.today() && (self.now - last).abs() >= 8 * HOUR
        })
    }
}

impl Transaction<'_> {
    pub(crate) fn note(&mut self, session: &str, event: ConversationEvent) {
        self.emit(Actor::Host, session, event);
    }

    pub(crate) fn change_annex<A: Annex, T>(
        &mut self,
        session: &str,
        change: impl FnOnce(&mut A) -> T,
    ) -> T {
        let mut annex = self.conversation(session).annex::<A>();
        let reply = change(&mut annex);
        if annex != self.conversation(session).annex() {
            let body = (A::NAME.to_owned(), A::OUTLASTS_COMPACTION, codec::encode(&annex));
            self.note(session, ConversationEvent::AnnexSet(body));
        }
        reply
    }

    /// Says whom a conversation is with, and in which scene.
    pub(crate) fn bind(&mut self, session: &str, partner: Option<String>, scene: Option<String>) {
        let before = self.conversation(session);
        if (&before.partner, &before.scene) == (&partner, &scene) {
            return;
        }
        if let Some(new) = partner.as_deref().filter(|_| before.partner != partner) {
            self.wiring.rebind(self, session, new);
        }
        self.note(session, ConversationEvent::Bound((partner, scene)));
    }
}
