//! Learning in batches.

use std::path::Path;

use itertools::Itertools;

use super::Batch;
use crate::capture::{Gate, Way};
use crate::engine::{Actor, Profile, Store};
use crate::error::Result;
use crate::evidence::{Evidence, EvidenceEvent};
use crate::learning::catchphrases::{self, Catchphrases};
use crate::learning::filing;
use crate::requests::Message;
use crate::style::{infer, sources};
use crate::{Learned, layers, voice_scope};

/// Bounds both memory and how long each batch holds the lock.
const BATCH_BYTES: usize = 2 << 20;
const MESSAGE_OVERHEAD_BYTES: usize = 128;

/// Learns many messages. Each batch is one commit, so a run that is interrupted can be repeated
/// and counts nothing twice. Call [`Learner::finish`], or the last batch is lost.
pub struct Learner<'a> {
    store: &'a Store,
    source: String,
    voice: Option<String>,
    is_for_excerpts: bool,
    /// Each with the number of its file.
    waiting: Vec<(Message, usize)>,
    waiting_bytes: usize,
    files: usize,
    /// A file's number, its path and the reader's place.
    bookmarks: Vec<(usize, Vec<u8>, Vec<u8>)>,
    gate: Gate,
    catchphrases: Catchphrases,
    learned: Learned,
    has_written: bool,
}

impl Store {
    /// Starts learning many messages, which is much faster than one operation for each.
    pub fn learner(&self) -> Learner<'_> {
        let (waiting, bookmarks, catchphrases, learned) = Default::default();
        let (source, gate) = ("bulk".to_owned(), Gate::new(Way::Chosen));
        Learner {
            store: self,
            source,
            voice: None,
            is_for_excerpts: false,
            waiting,
            waiting_bytes: 0,
            files: 0,
            bookmarks,
            gate,
            catchphrases,
            learned,
            has_written: false,
        }
    }
}

impl Learner<'_> {
    /// Names where the following messages come from, so that they can be taken back together.
    pub fn source(&mut self, name: &str) -> Result<()> {
        self.end_source()?;
        self.source =
            voice_scope::source_name(&crate::workspace::clean(name), self.voice.as_deref());
        Ok(())
    }

    /// Gives the following messages to a named voice, which is made if it is new, or to none.
    pub fn as_voice(&mut self, name: Option<&str>) -> Result<()> {
        self.end_source()?;
        let named = |name| self.store.read(|profile| profile.style().voice_named(name));
        self.voice = self.store.localised(name.map(named).transpose())?;
        let source = voice_scope::source_parts(&self.source).0;
        self.source = voice_scope::source_name(source, self.voice.as_deref());
        Ok(())
    }

    /// From here on, only takes excerpts from what a source has already taught, and learns nothing.
    pub fn for_excerpts(&mut self) -> Result<()> {
        self.end_source()?;
        self.is_for_excerpts = true;
        Ok(())
    }

    /// Adds a message.
    pub fn push(&mut self, message: Message) -> Result<()> {
        // A batch never ends with the message that this one may take back.
        let may_end = || {
            liltloom_sense::privacy::stance(&message.text) == liltloom_sense::privacy::Stance::Open
        };
        if self.waiting_bytes >= BATCH_BYTES && (may_end() || self.waiting_bytes >= 2 * BATCH_BYTES)
        {
            self.flush()?;
        }
        self.waiting_bytes += message.text.len() + MESSAGE_OVERHEAD_BYTES;
        self.waiting.push((
            if message.session_id.is_some() { message.into_prompt() } else { message },
            self.files,
        ));
        Ok(())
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
        self.store.localised(self.store.read(|profile| {
            let source = profile.evidence().own_source(&self.source);
            let file = file_marker(profile, path.as_os_str().as_encoded_bytes());
            Ok(source
                .zip(file.filter(|_| !self.is_for_excerpts))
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
        self.store.read(|profile| Ok(profile.control().private_sessions.iter().any(is_named)))
    }

    /// Stores the rest and derives the rules. When it returns, all is on the disk.
    pub fn finish(mut self) -> Result<Learned> {
        self.end_source()?;
        if self.has_written {
            self.store.localised(self.store.write(|transaction| {
                if transaction.control().is_learning() {
                    infer::everywhere(transaction);
                    transaction.compact::<Evidence>();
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
        self.store.localised(
            self.store.write(|transaction| catchphrases::record(transaction, &self.source, &found)),
        )
    }

    fn flush(&mut self) -> Result<()> {
        let flushed = self.learn_waiting();
        self.store.localised(flushed)
    }

    fn learn_waiting(&mut self) -> Result<()> {
        let is_much = std::mem::take(&mut self.waiting_bytes) > 64 << 10;
        if self.waiting.is_empty() && self.bookmarks.is_empty() {
            return Ok(());
        }
        let (messages, files): (_, Vec<usize>) =
            std::mem::take(&mut self.waiting).into_iter().unzip();
        let mut batch = Batch::of(messages, is_much)?;
        let sampled = files.into_iter().zip(&batch.outcomes).filter(|(_, outcome)| outcome.is_ok());
        filing::file(&mut batch.samples, &Vec::from_iter(sampled.map(|(file, _)| file)));
        if let Some(voice) = &self.voice {
            batch.samples.iter_mut().for_each(|sample| sample.give_to(voice));
        }
        batch.is_revisited = self.is_for_excerpts;
        let mut bookmarks = std::mem::take(&mut self.bookmarks);
        bookmarks.retain(|_| !self.is_for_excerpts);
        self.store.write(|transaction| {
            transaction.fold_patiently();
            transaction.commit_separately();
            batch.take_in(transaction, &mut self.gate, &self.source)?;
            sources::ensure_key(transaction)?;
            // A file that a pause kept out must be read again.
            for (_, path, place) in bookmarks {
                if let Some(file) =
                    file_marker(transaction, &path).filter(|_| transaction.control().is_learning())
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
        if self.is_for_excerpts {
            return Ok(());
        }
        batch.tally(&mut self.learned);
        let mut samples = batch.samples;
        self.has_written |= !samples.is_empty();
        samples.retain(|sample| sample.reason.is_eligible());
        let machine_like = samples.iter().filter(|sample| sample.cell.machine_like);
        self.learned.machine_like += machine_like.map(|sample| sample.file).dedup().count() as u64;
        samples.retain(|sample| !sample.cell.machine_like);
        self.catchphrases.add(samples);
        Ok(())
    }
}

/// A change to the excluded workspaces voids every bookmark, so that what they kept out is read.
/// So does a layer that finds more in the same messages.
fn file_marker(profile: &Profile, path: &[u8]) -> Option<u64> {
    let mut excluded = profile.control().choices.excluded_workspaces.join("\0");
    excluded.extend(
        layers::that_are_on(profile.control())
            .iter()
            .filter(|it| it.reads_histories())
            .map(|_| "\0\0"),
    );
    profile.evidence().marker(&[path, excluded.as_bytes()].join(&0)).map(u64::from_le_bytes)
}
