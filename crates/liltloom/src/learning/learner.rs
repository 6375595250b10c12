//! Learning in batches.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use super::catchphrases::{self, Catchphrases};
use super::{Excluded, Sample, filing, map_many, record};
use crate::engine::{Actor, Needs, Profile};
use crate::error::Result;
use crate::evidence::{EvidenceEvent, sources};
use crate::layers::histories::{self, OffTheRecord};
use crate::ops::Message;
use crate::style::infer;
use crate::{Feature, Learned, Reason, Store};

/// Bounds both memory and how long each batch holds the lock.
const BATCH_BYTES: usize = 2 << 20;
const MESSAGE_OVERHEAD_BYTES: usize = 128;

/// Learns many messages. Each batch is one commit, so a run that is interrupted can be repeated
/// and counts nothing twice. Call [`Learner::finish`], or the last batch is lost.
pub struct Learner<'a> {
    store: &'a Store,
    source: String,
    /// Each with the number of its file.
    waiting: Vec<(Message, usize)>,
    waiting_bytes: usize,
    files: usize,
    /// A file's number, its path and the reader's place.
    bookmarks: Vec<(usize, Vec<u8>, Vec<u8>)>,
    off_the_record: OffTheRecord,
    /// Files that get no bookmark, since a later run must see their request for privacy again.
    unmarked: BTreeSet<usize>,
    excluded: Excluded,
    catchphrases: Catchphrases,
    learned: Learned,
    has_written: bool,
}

impl<'a> Learner<'a> {
    pub(crate) fn new(store: &'a Store) -> Self {
        let (waiting, bookmarks, excluded, catchphrases, learned) = Default::default();
        Self {
            store,
            source: "bulk".to_owned(),
            waiting,
            waiting_bytes: 0,
            files: 0,
            bookmarks,
            off_the_record: OffTheRecord::default(),
            unmarked: BTreeSet::new(),
            excluded,
            catchphrases,
            learned,
            has_written: false,
        }
    }

    /// Names where the following messages come from, so that they can be taken back together.
    pub fn source(&mut self, name: &str) -> Result<()> {
        self.end_source()?;
        self.source = crate::workspace::clean(name);
        Ok(())
    }

    /// Adds a message.
    pub fn push(&mut self, message: Message) -> Result<()> {
        self.waiting_bytes += message.text.len() + MESSAGE_OVERHEAD_BYTES;
        self.waiting.push((message, self.files));
        if self.waiting_bytes >= BATCH_BYTES { self.flush() } else { Ok(()) }
    }

    /// Says that a file has ended. A bookmark is the reader's own note of how far it came: it is
    /// stored once the file's messages are, beside a marker of the path.
    pub fn end_file(&mut self, path: &Path, bookmark: Option<Vec<u8>>) {
        let path = path.as_os_str().as_encoded_bytes();
        self.bookmarks.extend(bookmark.map(|place| (self.files, path.to_vec(), place)));
        self.files += 1;
    }

    /// The bookmark that an earlier run left for a file of the current source.
    pub fn bookmark(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        self.store.localised(self.store.read(Needs::EVIDENCE, |profile| {
            let source = profile.evidence().own_source(&self.source);
            let file = file_marker(profile, path.as_os_str().as_encoded_bytes());
            Ok(source
                .zip(file)
                .and_then(|((_, source), file)| source.bookmarks.get(&file).cloned()))
        }))
    }

    /// Whether a history's file is that of a private conversation. Hosts put the id in its path,
    /// and Gemini CLI its first 8 characters.
    pub fn is_private(&self, path: &Path) -> Result<bool> {
        let path = path.to_string_lossy();
        let is_named = |id: &String| {
            id.get(..8)
                .is_some_and(|start| path.contains(id) || path.contains(&format!("-{start}.json")))
        };
        self.store
            .read(Needs::RULES, |profile| Ok(profile.control.private_sessions.iter().any(is_named)))
    }

    /// Stores the rest and derives the rules. When it returns, all is on the disk.
    pub fn finish(mut self) -> Result<Learned> {
        self.end_source()?;
        if self.has_written {
            self.store.localised(self.store.write(Needs::EVIDENCE, |transaction| {
                if transaction.control.is_learning() {
                    infer::everywhere(transaction);
                    transaction.compact::<EvidenceEvent>();
                }
                Ok(())
            }))?;
        }
        Ok(self.learned)
    }

    fn end_source(&mut self) -> Result<()> {
        self.flush()?;
        let found = std::mem::take(&mut self.catchphrases).found();
        if found.is_empty() {
            return Ok(());
        }
        self.store.localised(self.store.write(Needs::EVIDENCE, |transaction| {
            catchphrases::record(transaction, &self.source, &found)
        }))
    }

    fn flush(&mut self) -> Result<()> {
        let flushed = self.learn_waiting();
        self.store.localised(flushed)
    }

    fn leave_out_the_private(&mut self) -> Result<()> {
        self.store.read(Needs::RULES, |profile| {
            self.waiting.retain(|(message, file)| {
                let is_admitted = self.off_the_record.admits(&profile.control, message);
                if !is_admitted {
                    self.learned.tally(Reason::Excluded);
                    self.unmarked.extend(self.off_the_record.holds(message).then_some(*file));
                }
                is_admitted
            });
            Ok(())
        })
    }

    fn learn_waiting(&mut self) -> Result<()> {
        let is_much = std::mem::take(&mut self.waiting_bytes) > 64 << 10;
        if !self.waiting.is_empty() {
            self.leave_out_the_private()?;
            histories::hear(self.store, self.waiting.iter().map(|(message, _)| message))?;
        }
        self.bookmarks.retain(|(file, ..)| !self.unmarked.contains(file));
        let (mut samples, mut files) = (Vec::new(), Vec::new());
        for (sample, file) in
            map_many(std::mem::take(&mut self.waiting), is_much, |(message, file)| {
                let is_in_conversation = message.session_id.is_some();
                (Sample::of(if is_in_conversation { message.into_prompt() } else { message }), file)
            })
        {
            match sample? {
                Ok(sample) => {
                    samples.push(sample);
                    files.push(file);
                }
                Err(reason) => self.learned.tally(reason),
            }
        }
        if samples.is_empty() && self.bookmarks.is_empty() {
            return Ok(());
        }
        filing::file(&mut samples, &files);

        let bookmarks = std::mem::take(&mut self.bookmarks);
        self.store.write(Needs::EVIDENCE, |transaction| {
            transaction.fold_patiently();
            record(transaction, &self.source, &mut samples, &mut self.excluded)?;
            // A file that a pause kept out must be read again.
            for (_, path, place) in bookmarks {
                if let Some(file) =
                    file_marker(transaction, &path).filter(|_| transaction.control.is_learning())
                {
                    let source = sources::open(transaction, &self.source)?;
                    transaction.emit(
                        Actor::Learning,
                        &source,
                        EvidenceEvent::Bookmarked((file, place)),
                    );
                }
            }
            Ok(())
        })?;
        self.has_written |= !samples.is_empty();
        samples.iter().for_each(|sample| self.learned.tally(sample.reason));
        samples.retain(|sample| sample.reason.is_eligible());
        let machine_like = samples.iter().filter(|sample| sample.cell.machine_like);
        self.learned.machine_like += machine_like.map(|sample| sample.file).dedup().count() as u64;
        samples.retain(|sample| !sample.cell.machine_like);
        self.catchphrases.add(samples);
        Ok(())
    }
}

/// A change to the excluded workspaces voids every bookmark, so that what they kept out is read.
/// So does the judgment layer, which finds more in the same messages.
fn file_marker(profile: &Profile, path: &[u8]) -> Option<u64> {
    let mut excluded = profile.control.choices.excluded_workspaces.join("\0");
    excluded.extend(profile.control.is_on(Feature::Judgment).then_some("\0\0"));
    profile.evidence().marker(&[path, excluded.as_bytes()].join(&0)).map(u64::from_le_bytes)
}
