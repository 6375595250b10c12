//! Looking for catchphrases in one source's messages, in memory.

use std::collections::BTreeMap;

use liltloom_voice::{Clauses, EXTRACTOR_VERSION, Phrase, Phrases};

use super::{Sample, map_many};

use crate::engine::{Actor, Transaction};
use crate::error::Result;
use crate::evidence::{EvidenceEvent, Observed, Slice, Tallied, Tallies};
use crate::style::{phrases, sources};

#[derive(Default)]
pub(crate) struct Catchphrases(BTreeMap<Slice, Phrases>);

impl Catchphrases {
    pub(crate) fn add(&mut self, samples: Vec<Sample>) {
        let is_much = samples.len() > 256;
        let read = |it: Sample| (Clauses::of(&it.prose, it.cell.writing.into()), it.cell);
        for (clauses, cell) in map_many(samples, is_much, read) {
            for register in cell.register.counts_for() {
                self.0.entry(Slice { register, ..cell.home() }).or_default().add(&clauses);
            }
        }
    }

    pub(crate) fn found(self) -> Vec<(Slice, Phrase)> {
        let of_slice = |(slice, phrases): (Slice, Phrases)| {
            phrases.finish().into_iter().map(move |phrase| (slice.clone(), phrase))
        };
        self.0.into_iter().flat_map(of_slice).collect()
    }
}

pub(crate) fn record(
    transaction: &mut Transaction<'_>,
    source: &str,
    found: &[(Slice, Phrase)],
) -> Result<()> {
    let mut tallies = Tallies::new();
    for (slice, phrase) in found {
        let name = Tallied::Phrase(&phrases::key_of(phrase, slice.writing)).name();
        let messages = tallies.entry(name).or_default();
        *messages = phrase.messages.max(*messages);
    }
    let source = sources::open(transaction, source)?;
    let observed = Observed { extractor: EXTRACTOR_VERSION, tallies, ..Observed::default() };
    transaction.emit(Actor::Learning, &source, EvidenceEvent::Observed(observed));
    found.iter().for_each(|(slice, phrase)| phrases::adopt(transaction, slice, phrase));
    Ok(())
}
