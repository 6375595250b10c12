//! Whose words are the user's, where several people speak.

use std::collections::{BTreeSet, HashMap};

use chrono::{DateTime, Utc};
use liltloom_text::Register;

use crate::read::{Options, Skip};

/// A mailbox may have any number of senders.
const MOST_COUNTED: usize = 20_000;
const MOST_LISTED: usize = 20;
const MOST_NAME_CHARS: usize = 60;

/// One message, by anyone.
pub(in crate::read) struct Said {
    /// What its speaker is called, then their ids.
    pub(in crate::read) names: Vec<String>,
    /// Where the file marks its owner's lines.
    pub(in crate::read) is_mine: Option<bool>,
    /// Whom the conversation is with, where the file says.
    pub(in crate::read) parties: Vec<String>,
    pub(in crate::read) at: Option<DateTime<Utc>>,
    pub(in crate::read) kind: Register,
    pub(in crate::read) text: Result<String, Skip>,
}

impl Said {
    pub(in crate::read) fn in_chat(names: Vec<String>, text: Result<String, Skip>) -> Self {
        Self { names, is_mine: None, parties: Vec::new(), at: None, kind: Register::Social, text }
    }
}

/// Someone who may be the user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Speaker {
    pub name: String,
    /// What names them most surely: an id or an address, or else the name.
    pub id: String,
    pub messages: u64,
}

impl Speaker {
    /// The busiest first, with each one's counts added up.
    pub fn busiest(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut by_id: HashMap<String, Self> = HashMap::new();
        for one in all {
            by_id.entry(one.id.clone()).and_modify(|it| it.messages += one.messages).or_insert(one);
        }
        let mut all = Vec::from_iter(by_id.into_values());
        all.sort_by(|a, b| b.messages.cmp(&a.messages).then_with(|| a.id.cmp(&b.id)));
        all.truncate(MOST_LISTED);
        all
    }

    pub fn label(&self) -> String {
        if self.name == self.id {
            self.name.clone()
        } else {
            format!("{} <{}>", self.name, self.id)
        }
    }
}

#[derive(Default)]
pub(in crate::read) struct Speakers {
    me: Vec<String>,
    party: Option<String>,
    ignores_marks: bool,
    /// The file names the party somewhere, which must do for messages that do not.
    is_with_party: bool,
    /// The names that an export's list of members gives to each id.
    pub(in crate::read) members: HashMap<String, Vec<String>>,
    others: HashMap<String, Speaker>,
    has_owner: bool,
    /// The file says of the user's own name that it is someone else's.
    is_marked_wrongly: bool,
    /// Which of the user's names were met, each with the ids that went by it.
    met: HashMap<String, BTreeSet<String>>,
}

impl Speakers {
    pub(in crate::read) fn of(options: &Options) -> Self {
        let (me, party) = (
            options.me.iter().map(|it| folded(it)).collect(),
            options.party.as_deref().map(folded),
        );
        Self { me, party, ignores_marks: options.ignores_marks, ..Self::default() }
    }

    /// Before each file, with its name and how it begins.
    pub(in crate::read) fn begin(&mut self, name: &str, head: impl FnOnce() -> String) {
        self.is_with_party = self
            .party
            .as_ref()
            .is_some_and(|it| folded(name).contains(it) || folded(&head()).contains(it));
    }

    /// Whether the message is the user's, in a conversation that they want learned.
    pub(in crate::read) fn admit(&mut self, said: &Said) -> Result<(), Skip> {
        let listed = said.names.last().and_then(|id| self.members.get(id)).into_iter().flatten();
        let names = Vec::from_iter(listed.chain(&said.names));
        let named = self.me.iter().find(|me| names.iter().any(|it| folded(it) == **me));
        let mark = said.is_mine.filter(|_| !self.ignores_marks);
        if mark.unwrap_or(named.is_some()) {
            self.has_owner = true;
            if let (Some(me), None, Some(id)) = (named, mark, names.last()) {
                self.met
                    .entry(me.clone())
                    .or_default()
                    .extend((names.len() > 1).then(|| folded(id)));
            }
            let is_wanted = self.party.as_ref().is_none_or(|party| match said.parties.is_empty() {
                true => self.is_with_party,
                false => said.parties.iter().any(|it| folded(it) == *party),
            });
            return if is_wanted { Ok(()) } else { Err(Skip::OtherConversation) };
        }
        self.is_marked_wrongly |= named.is_some();
        if let (Some(name), Some(id)) = (names.first(), names.last())
            && !self.has_owner
            && self.others.len() < MOST_COUNTED
        {
            let shown = |it: &str| {
                String::from_iter(it.chars().filter(|c| !c.is_control()).take(MOST_NAME_CHARS))
            };
            let new = || Speaker { name: shown(name), id: shown(id), messages: 0 };
            self.others.entry((*id).clone()).or_insert_with(new).messages += 1;
        }
        Err(Skip::OtherPerson)
    }

    /// Who spoke, if the user did not.
    pub(in crate::read) fn candidates(&self) -> Vec<Speaker> {
        Speaker::busiest(self.others.values().filter(|_| !self.has_owner).cloned())
    }

    /// An exporter that is given the wrong account marks every line as received.
    pub(in crate::read) fn should_ignore_marks(&self) -> bool {
        self.is_marked_wrongly && !self.has_owner
    }

    pub(in crate::read) fn names_met(&self) -> Vec<String> {
        self.met.keys().cloned().collect()
    }

    /// The ids of several people who all go by a name of the user's.
    pub(in crate::read) fn namesakes(&self) -> Option<String> {
        let ids = self.met.values().find(|ids| ids.len() > 1)?;
        Some(
            Vec::from_iter(ids.iter().take(MOST_LISTED).map(|it| it.escape_debug().to_string()))
                .join(", "),
        )
    }
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}
