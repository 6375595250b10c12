//! The ways in for messages that are not being sent right now. Each is parsed, passes the gate, and
//! is then shown to the layers and to learning.

mod learner;
pub(crate) mod live;
pub(crate) mod owner;

pub use learner::Learner;

use crate::capture::{Gate, Parsed, Permit, Way};
use crate::engine::Transaction;
use crate::error::Result;
use crate::layer::{Layer, Setting};
use crate::learning::{self, Sample};
use crate::requests::Message;
use crate::{Learned, Reason, layers};

/// Messages with their samples, read before the lock is taken.
struct Batch {
    messages: Vec<Parsed>,

    samples: Vec<Sample>,
    /// For each message: the position of its sample, or why it has none.
    outcomes: Vec<std::result::Result<usize, Reason>>,
    /// It is read again only for excerpts.
    is_revisited: bool,
}

impl Batch {
    fn of(messages: Vec<Message>, is_much: bool) -> Result<Self> {
        let read =
            |message| Parsed::of(message).map(|parsed| (Sample::of(&parsed.message), parsed));
        let mut batch = Self {
            messages: Vec::new(),
            samples: Vec::new(),
            outcomes: Vec::new(),
            is_revisited: false,
        };
        for read in learning::map_many(messages, is_much, read) {
            let (sample, parsed) = read?;
            batch
                .outcomes
                .push(sample.as_ref().map(|_| batch.samples.len()).map_err(|&reason| reason));
            batch.samples.extend(sample);
            batch.messages.push(parsed);
        }
        Ok(batch)
    }

    /// Leaves in each sample why it was learned from or not.
    fn take_in(
        &mut self,
        transaction: &mut Transaction<'_>,
        gate: &mut Gate,
        source: &str,
    ) -> Result<()> {
        transaction.ensure_key()?;
        gate.source = Some(source.to_owned());
        let mut layers = layers::that_are_on(transaction.control());
        layers.retain(|_| !self.is_revisited);
        for (verdict, outcome) in
            gate.admit(transaction, &self.messages).into_iter().zip(&mut self.outcomes)
        {
            if let Ok(permit) = verdict {
                show_layers(transaction, &layers, permit)?;
            }
            match (*outcome, verdict) {
                (Ok(at), verdict) => {
                    let sample = &mut self.samples[at];
                    if !sample.stated.is_empty()
                        && layers.iter().any(|it| it.keeps_preference(&sample.prose))
                    {
                        sample.stated.clear();
                    }
                    sample.admit(verdict, transaction.control());
                }
                (Err(_), Err(Reason::Excluded)) => *outcome = Err(Reason::Excluded),
                (Err(_), _) => {}
            }
        }
        let record = if self.is_revisited { learning::revisit } else { learning::record };
        record(transaction, source, &mut self.samples)
    }

    fn reasons(&self) -> impl Iterator<Item = Reason> {
        self.outcomes
            .iter()
            .map(|outcome| outcome.map_or_else(|reason| reason, |at| self.samples[at].reason))
    }

    fn tally(&self, learned: &mut Learned) {
        self.reasons().for_each(|reason| learned.tally(reason));
    }
}

fn show_layers(
    transaction: &mut Transaction<'_>,
    layers: &[&dyn Layer],
    permit: Permit<'_>,
) -> Result<()> {
    let parsed = permit.parsed();
    if parsed.is_document() || layers.is_empty() {
        return Ok(());
    }
    let partner =
        parsed.session().and_then(|session| transaction.conversation(session).partner.clone());
    let setting = Setting { workspace: parsed.workspace(), partner: partner.as_deref() };
    for layer in layers {
        // The user's consent covers what they type from then on, and the files that they name.
        if permit.way() == Way::Chosen || transaction.was_on_at(layer.feature(), permit.at()) {
            layer.capture(transaction, permit, setting)?;
        }
    }
    Ok(())
}
