//! What each of a host's events does to the store.

use std::path::Path;
use std::time::{Duration, Instant};

use liltloom::ops::{
    BeginTurn, EndTurn, Message, NoteCompaction, ObserveTranscript, Operation, ReadCursor,
    ReadStatus, RestorePacket,
};
use liltloom::{Code, Store};
use liltloom_hosts::hook::{Call, Event, MAX_CONTEXT_BYTES};
use liltloom_hosts::read::follow;

use super::log::Failure;
use crate::reading;

/// A lock whose holder has written nothing for this long is not worth waiting for.
const STALLED: Duration = Duration::from_millis(150);

pub(super) fn handle(store: &Store, call: &Call, inject: &dyn Fn(&str)) -> Result<(), Failure> {
    let session = call.session.as_str();
    match &call.event {
        Event::Prompt(text) => {
            let mut begin =
                BeginTurn::new(session, text).keeps_history(true).max_bytes(MAX_CONTEXT_BYTES);
            begin.workspace.clone_from(&call.workspace);
            let turn = store.run(begin)?;
            turn.context.as_deref().into_iter().for_each(inject);
            match call.transcript {
                _ if turn.unrecorded => Err(Failure::Unrecorded),
                None => learn_prompt(store, call, text),
                Some(_) => Ok(()),
            }
        }
        Event::TurnEnd(prompt) => {
            patiently(store, EndTurn::new(session))?;
            match (call.transcript.as_deref().filter(|path| path.is_file()), prompt) {
                (Some(transcript), _) => learn_transcript(store, call, transcript),
                (None, Some(prompt)) => learn_prompt(store, call, prompt),
                (None, None) if call.transcript.is_none() || call.ends_session() => Ok(()),
                (None, None) => Err(Failure::Transcript),
            }
        }
        Event::Restarted => {
            let restored = store.run(RestorePacket::new(session).max_bytes(MAX_CONTEXT_BYTES))?;
            restored.context.as_deref().into_iter().for_each(inject);
            Ok(())
        }
        Event::Compacting => patiently(store, NoteCompaction::new(session)),
    }
}

fn learn_prompt(store: &Store, call: &Call, text: &str) -> Result<(), Failure> {
    // The only sign, without a transcript, that a script sent the prompt.
    if std::env::var_os("CLAUDE_CODE_ENTRYPOINT").is_some_and(|entry| entry == "sdk-cli") {
        return Ok(());
    }
    let mut message = Message::new(text);
    message.workspace.clone_from(&call.workspace);
    patiently(store, message).map(drop)
}

fn learn_transcript(store: &Store, call: &Call, path: &Path) -> Result<(), Failure> {
    let name = path.to_string_lossy();
    let cursor = store.run(ReadCursor::new(name.as_ref()))?;
    let gained = follow(path, call.format, cursor.as_deref()).map_err(|_| Failure::Transcript)?;
    if gained.is_foreign {
        return if call.ends_session() { Ok(()) } else { Err(Failure::TranscriptFormat) };
    }
    if gained.has_summary && call.reports_no_compaction() {
        patiently(store, NoteCompaction::new(&call.session))?;
    }
    if gained.messages.is_empty() && cursor.as_ref() == Some(&gained.cursor) {
        return Ok(());
    }
    let message = |typed| reading::message(typed, None, call.workspace.as_deref());
    let messages: Vec<Message> = gained.messages.into_iter().map(message).collect();
    patiently(store, ObserveTranscript::new(name.as_ref(), messages, gained.cursor)).map(drop)
}

/// Takes its turn among writers that are getting on, and gives up on one that is stuck.
fn patiently<O: Operation + Clone>(store: &Store, operation: O) -> Result<O::Reply, Failure> {
    let (mut size, mut changed) = (None, Instant::now());
    loop {
        match store.run(operation.clone()) {
            Err(error) if error.code() == Code::StoreBusy && changed.elapsed() < STALLED => {
                let now = store.run(ReadStatus::new())?.journal_bytes;
                if size.replace(now).is_some_and(|before| before != now) {
                    changed = Instant::now();
                }
            }
            result => return Ok(result?),
        }
    }
}
