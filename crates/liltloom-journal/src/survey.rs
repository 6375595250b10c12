//! One journal read to its end, past any damage.

use std::collections::HashSet;
use std::ops::Range;

use crate::error::{Damage, Fault};
use crate::file_header::{self, FILE_HEADER_BYTES};
use crate::padding;
use crate::record::{self, Framed, Record, Seed};
use crate::scan::Torn;
use crate::search::Search;

/// Bytes that hold no whole record. The range is empty where bytes were taken out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Loss {
    pub bytes: Range<u64>,
    /// Any record lost here had at least this sequence number,
    pub from_seq: u64,
    /// and less than this one. Equal numbers mean that none was lost; `None`, that none follows.
    pub before_seq: Option<u64>,
    pub fault: Fault,
}

/// The whole records of one commit. The last is marked as closing it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Commit<'a> {
    /// Where its first whole record starts.
    pub offset: u64,
    pub records: Vec<Record<'a>>,
    /// False when some of its records were lost, or never written.
    pub is_complete: bool,
}

#[derive(Default)]
pub(crate) struct Survey<'a> {
    pub(crate) commits: Vec<Commit<'a>>,
    /// Each with the end of the last commit or loss before it.
    losses: Vec<(u64, Loss)>,
    last_seal: Option<u64>,
    /// The sequence number that begins the last commit whose start is whole.
    last_start: u64,
    /// The end and the last sequence number of each commit.
    closed_seqs: Vec<(u64, u64)>,
    /// The end of the last commit or loss.
    closed: u64,
    bytes: &'a [u8],
}

impl<'a> Survey<'a> {
    pub(crate) fn of(bytes: &'a [u8], generation: u64, seed: &'a Seed, settled: u64) -> Self {
        let mut end = FILE_HEADER_BYTES as u64;
        let mut survey = Self { bytes, closed: end, ..Self::default() };
        let mut digest = record::last_digest(&file_header::encode(generation, seed));
        let (mut from_seq, mut is_open, mut seen) = (1, false, HashSet::new());
        // The first since the last record that was taken.
        let mut fault = None;
        let mut search = Search::new(bytes, FILE_HEADER_BYTES, seed);
        while let Some((at, framed)) = search.next() {
            let own = record::last_digest(&bytes[..at + framed.length]);
            let (at, is_seal) = (at as u64, framed.record.is_seal());
            fault = fault.or(search.fault);
            if is_seal {
                survey.last_seal = Some(at);
            }
            // A block that was copied twice must not count twice.
            if !seen.insert(own) {
                fault.get_or_insert(Fault::Chain);
                continue;
            }
            if at != end || !framed.follows(&digest) {
                let before_seq = framed.record.seq.saturating_add(is_seal.into()).max(from_seq);
                let (before_seq, fault) = (Some(before_seq), fault.take().unwrap_or(Fault::Chain));
                let loss = Loss { bytes: end..at, from_seq, before_seq, fault };
                survey.losses.push((survey.closed, loss));
                survey.closed = at;
                is_open &= framed.follows(&digest);
            }
            (end, digest) = (at + framed.length as u64, own);
            from_seq = framed.record.seq.saturating_add(1);
            let closes = framed.record.closes_commit;
            if !is_seal && !framed.continues_commit {
                survey.last_start = framed.record.seq;
            }
            survey.closed_seqs.extend(closes.then_some((end, framed.record.seq)));
            if !is_seal {
                survey.add(at, framed, is_open);
            }
            is_open = !closes && !is_seal;
            if closes {
                survey.closed = end;
            }
        }
        let length =
            end + padding::unpadded_length(bytes.get(end as usize..).unwrap_or_default()) as u64;
        if end < length || survey.closed < settled {
            let (bytes, fault) = (end..length.max(settled), fault.or(search.fault));
            let loss =
                Loss { bytes, from_seq, before_seq: None, fault: fault.unwrap_or(Fault::Cut) };
            survey.losses.push((survey.closed, loss));
        }
        for commit in &mut survey.commits {
            if let Some(last) = commit.records.last_mut() {
                commit.is_complete &= std::mem::replace(&mut last.closes_commit, true);
            }
        }
        survey
    }

    fn add(&mut self, offset: u64, framed: Framed<'a>, is_open: bool) {
        let (record, is_complete) = (framed.record, !framed.continues_commit);
        match self.commits.last_mut().filter(|_| is_open) {
            Some(commit) => commit.records.push(record),
            None => self.commits.push(Commit { offset, records: vec![record], is_complete }),
        }
    }

    pub(crate) fn losses(&self) -> impl Iterator<Item = &Loss> {
        self.losses.iter().map(|(_, loss)| loss)
    }

    /// Tells corruption from a torn tail, by the same rule as an ordinary read.
    pub(crate) fn judge(&self, file: &str, settled: u64) -> (Vec<Damage>, Option<Torn>) {
        let vouched_for = self.losses.partition_point(|(closed, loss)| {
            let earlier =
                &self.closed_seqs[..self.closed_seqs.partition_point(|it| it.0 <= *closed)];
            let has_later_commit =
                self.last_start > earlier.last().map_or(0, |it| it.1).saturating_add(1);
            *closed < settled
                || has_later_commit
                || self.last_seal.is_some_and(|seal| loss.bytes.start <= seal)
        });
        let damage = self.losses().take(vouched_for).map(|loss| Damage {
            file: file.to_owned(),
            offset: loss.bytes.start,
            seq: loss.from_seq,
            fault: loss.fault,
        });
        let offset = self.losses.get(vouched_for).map_or(self.closed, |(closed, _)| *closed);
        let rest = self.bytes.get(offset as usize..).filter(|_| offset >= settled);
        let bytes = padding::unpadded_length(rest.unwrap_or_default()) as u64;
        let torn = (bytes > 0).then(|| Torn { file: file.to_owned(), offset, bytes });
        (damage.collect(), torn)
    }
}
