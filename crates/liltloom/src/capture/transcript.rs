//! A host's history, as the gate lets it be kept. An answer is apt to repeat its prompt, so a whole
//! turn shares the prompt's verdict.

use liltloom_text::secret::{MASK, mask, mask_strictly, secrets_in};

use super::{Gate, Parsed, Way};
use crate::Entry;
use crate::engine::Transaction;
use crate::error::Result;
use crate::requests::Message;

/// A shorter secret is in too many other words.
const LEAST_REPEATED_BYTES: usize = 4;

pub(crate) struct Transcript<'a> {
    entries: &'a [Entry],
    turns: Vec<Turn>,
    /// Those that the user typed, the longest first.
    secrets: Vec<String>,
}

/// The turn that a message belongs to.
#[derive(Clone, Copy)]
struct Turn {
    prompt: Option<u64>,
    is_permitted: bool,
}

impl<'a> Transcript<'a> {
    /// `answering` is the prompt that came before the first entry, if that is known.
    pub(crate) fn admit(
        transaction: &mut Transaction<'_>,
        conversation: &Message,
        entries: &'a [Entry],
        answering: Option<(u64, bool)>,
    ) -> Result<Self> {
        let prompts = entries.iter().filter(|it| it.is_prompt());
        let message = |entry: &Entry| {
            Parsed::of(Message { text: entry.text.clone(), at: entry.at, ..conversation.clone() })
        };
        let parsed: Vec<Parsed> = prompts.clone().map(message).collect::<Result<_>>()?;
        let mut verdicts = parsed.iter().zip(Gate::new(Way::Reread).admit(transaction, &parsed));
        let control = transaction.control();
        let is_permitted = answering
            .is_none_or(|(prompt, was)| was && !control.withheld.contains_key(&prompt))
            && !transaction.is_private(conversation.session_id.as_deref(), None);
        let mut turn = Turn { prompt: answering.map(|it| it.0), is_permitted };
        let turn_of = |entry: &Entry| {
            if let Some((parsed, verdict)) = entry.is_prompt().then(|| verdicts.next()).flatten() {
                let is_permitted =
                    verdict.is_ok() && (turn.is_permitted || !parsed.is_all_pasted());
                turn = Turn { prompt: Some(parsed.marker(control)), is_permitted };
            }
            let is_timely = transaction
                .refusal_at(entry.at.map(|at| at.timestamp_millis()), Way::Reread)
                .is_none();
            Turn { is_permitted: turn.is_permitted && is_timely, ..turn }
        };
        let turns = entries.iter().map(turn_of).collect();
        let mut secrets = Vec::from_iter(
            prompts
                .flat_map(|it| secrets_in(&it.text))
                .filter(|it| it.len() >= LEAST_REPEATED_BYTES),
        );
        secrets.sort_by_key(|it| std::cmp::Reverse(it.len()));
        Ok(Self { entries, turns, secrets })
    }

    pub(crate) fn entries(&self) -> &'a [Entry] {
        self.entries
    }

    /// The prompt that a message is or answers, and whether it was permitted.
    pub(crate) fn prompt(&self, at: usize) -> Option<(u64, bool)> {
        self.turns.get(at).and_then(|turn| Some((turn.prompt?, turn.is_permitted)))
    }

    pub(crate) fn is_permitted(&self, at: usize) -> bool {
        self.turns[at].is_permitted
    }

    /// What may be kept of a message.
    pub(crate) fn text(&self, at: usize) -> Option<String> {
        let Entry { role, text, .. } = &self.entries[at];
        // Code and logs are full of words that only look like passwords.
        self.turns[at].is_permitted.then(|| {
            self.unrepeated(&if role == "tool" { mask(text) } else { mask_strictly(text) }.text)
        })
    }

    /// A model's summary may speak of any turn.
    pub(crate) fn summary(&self, summary: &str) -> Option<String> {
        self.turns
            .iter()
            .all(|turn| turn.is_permitted)
            .then(|| self.unrepeated(&mask_strictly(summary).text))
    }

    fn unrepeated(&self, masked: &str) -> String {
        self.secrets.iter().fold(masked.to_owned(), |text, secret| {
            if text.contains(secret) { text.replace(secret, MASK) } else { text }
        })
    }
}
