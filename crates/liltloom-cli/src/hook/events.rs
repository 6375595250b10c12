//! What each of a host's events does to the store.

use std::path::Path;
use std::time::{Duration, Instant};

use liltloom::ops::{
    ArchiveHistory, BeginTurn, EndTurn, Message, NoteCompaction, ObserveReply, ObserveTranscript,
    Operation, ReadArchiving, ReadCursor, ReadStatus, ReportPressure, RestorePacket, ReviewTurns,
};
use liltloom::{Code, Entry, Store, TurnEnded};
use liltloom_hosts::Host;
use liltloom_hosts::hook::{Call, Event, MAX_CONTEXT_BYTES};
use liltloom_hosts::read::{self, Format, Role, Spoken, follow};

use super::log::Failure;
use crate::{reading, worker};

/// A lock whose holder has written nothing for this long is not worth waiting for.
const STALLED: Duration = Duration::from_millis(150);

pub(super) struct Hook<'a> {
    pub(super) store: &'a Store,
    pub(super) home: &'a Path,
    pub(super) host: Host,
    pub(super) call: &'a Call,
}

impl Hook<'_> {
    pub(super) fn handle(&self, reply: &dyn Fn(Option<&str>, Option<&str>)) -> Result<(), Failure> {
        let (store, call, session) = (self.store, self.call, self.call.session.as_str());
        match &call.event {
            Event::Prompt(text) => {
                let mut begin =
                    BeginTurn::new(session, text).keeps_history(true).max_bytes(MAX_CONTEXT_BYTES);
                begin.workspace.clone_from(&call.workspace);
                let turn = store.run(begin)?;
                reply(turn.context.as_deref(), turn.notice.as_deref());
                match call.transcript {
                    _ if turn.unrecorded => Err(Failure::Unrecorded),
                    None => self.learn_prompt(text, turn.review),
                    Some(_) => Ok(()),
                }
            }
            Event::TurnEnd(prompt) => {
                // First, so that what its tags add is among the receipts.
                let observed = call.reply.as_ref().map(|answer| {
                    let mut observe = ObserveReply::new(session, answer);
                    observe.workspace.clone_from(&call.workspace);
                    self.patiently(observe)
                });
                let is_seen = call.hooks.shows_at_turn_end && !call.ends_session();
                let TurnEnded { review, notice, .. } =
                    self.patiently(EndTurn::new(session).with_receipts(is_seen))?;
                reply(None, notice.as_deref());
                observed.transpose()?;
                match (self.transcript(), prompt) {
                    (Some(transcript), _) => self.learn_transcript(transcript, review),
                    (None, Some(prompt)) => self.learn_prompt(prompt, review),
                    (None, None) if call.transcript.is_none() || call.ends_session() => Ok(()),
                    (None, None) => Err(Failure::Transcript),
                }
            }
            Event::Restarted => {
                // A host that did not warn of the compaction still has the messages in its transcript.
                let archived = self.archive();
                let restored = store.run(
                    RestorePacket::new(session).max_bytes(MAX_CONTEXT_BYTES).with_layers(true),
                )?;
                let texts = Vec::from_iter(restored.context.into_iter().chain(restored.reference));
                (!texts.is_empty()).then(|| reply(Some(&texts.join("\n")), None));
                archived
            }
            Event::Compacting => self.archive().and(self.patiently(NoteCompaction::new(session))),
        }
    }

    fn transcript(&self) -> Option<(&Path, Format)> {
        let (path, format) = self.call.transcript.as_ref()?;
        path.is_file().then_some((path, *format))
    }

    fn learn_prompt(&self, text: &str, review: bool) -> Result<(), Failure> {
        // The only sign, without a transcript, that a script sent the prompt.
        if std::env::var_os("CLAUDE_CODE_ENTRYPOINT").is_some_and(|entry| entry == "sdk-cli") {
            return Ok(());
        }
        let mut message = Message::new(text).session_id(&self.call.session);
        message.workspace.clone_from(&self.call.workspace);
        self.patiently(message.clone())?;
        if review { self.start_review(vec![message], None) } else { Ok(()) }
    }

    fn learn_transcript(
        &self,
        (path, format): (&Path, Format),
        review: bool,
    ) -> Result<(), Failure> {
        let (call, name) = (self.call, path.to_string_lossy());
        let cursor = self.store.run(ReadCursor::new(name.as_ref()))?;
        let gained = follow(path, format, cursor.as_deref()).map_err(|_| Failure::Transcript)?;
        if gained.is_foreign {
            return if call.ends_session() { Ok(()) } else { Err(Failure::TranscriptFormat) };
        }
        if gained.has_summary && call.reports_no_compaction() {
            self.archive().and(self.patiently(NoteCompaction::new(&call.session)))?;
        }
        if gained.messages.is_empty() && cursor.as_ref() == Some(&gained.cursor) {
            return Ok(());
        }
        let message = |typed| {
            reading::message(typed, None, call.workspace.as_deref()).session_id(&call.session)
        };
        let messages: Vec<Message> = gained.messages.into_iter().map(message).collect();
        let review = review && !messages.is_empty();
        self.patiently(ObserveTranscript::new(name.as_ref(), messages, gained.cursor))?;
        if let Some(usage) = self.archived_to()?.and_then(|_| read::usage(path, format)) {
            let mut report = ReportPressure::new(&call.session, usage.tokens);
            report.window = usage.window;
            self.patiently(report)?;
        }
        if review { self.start_review(Vec::new(), Some(name.into_owned())) } else { Ok(()) }
    }

    fn start_review(
        &self,
        messages: Vec<Message>,
        transcript: Option<String>,
    ) -> Result<(), Failure> {
        let mut review = ReviewTurns::new(&self.call.session, messages);
        (review.workspace, review.transcript) = (self.call.workspace.clone(), transcript);
        worker::start(self.home, review, Some(self.host), None).map_err(|_| Failure::Worker)
    }

    /// `None` if the conversation is not archived.
    fn archived_to(&self) -> Result<Option<u64>, Failure> {
        let mut request = ReadArchiving::new(&self.call.session);
        request.workspace.clone_from(&self.call.workspace);
        Ok(self.store.run(request)?)
    }

    fn archive(&self) -> Result<(), Failure> {
        let Some(((path, format), from)) = self.transcript().zip(self.archived_to()?) else {
            return Ok(());
        };
        let dialogue = read::dialogue(path, format, from).map_err(|_| Failure::Transcript)?;
        let entry = |Spoken { role, text, at }| {
            let role = match role {
                Role::User => "user",
                Role::Assistant => "assistant",
                Role::Tool => "tool",
            };
            let mut entry = Entry::new(role, text);
            entry.at = at;
            entry
        };
        let entries = Vec::from_iter(dialogue.messages.into_iter().map(entry));
        let mut archive =
            ArchiveHistory::new(&self.call.session, entries).archived_to(dialogue.reached);
        archive.workspace.clone_from(&self.call.workspace);
        self.patiently(archive).map(drop)
    }

    /// Takes its turn among writers that are getting on, and gives up on one that is stuck.
    fn patiently<O: Operation + Clone>(&self, operation: O) -> Result<O::Reply, Failure> {
        let (mut size, mut changed) = (None, Instant::now());
        loop {
            match self.store.run(operation.clone()) {
                Err(error) if error.code() == Code::StoreBusy && changed.elapsed() < STALLED => {
                    let now = self.store.run(ReadStatus::new())?.journal_bytes;
                    if size.replace(now).is_some_and(|before| before != now) {
                        changed = Instant::now();
                    }
                }
                result => return Ok(result?),
            }
        }
    }
}
