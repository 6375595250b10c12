//! Folding messages into blocks, and giving them back.

use liltloom_text::secret::mask;
use liltloom_text::span::typed_lines;
use liltloom_text::tokens;

use super::erase::{self, ERASED};
use super::ops::{ArchiveHistory, Compress, Decompress, ReadArchiving};
use super::{StoredBlock, StoredMessage, retention};
use crate::capture::Transcript;
use crate::engine::{Actor, At, Profile, Transaction};
use crate::error::check_session;
use crate::error::{Error, Result, check_length};
use crate::requests::Message;
use crate::{Archived, Block, Entry, Feature, Store, Unfolded, ids, workspace};

pub(super) const KEPT_MESSAGES: usize = 3;
const MOST_SUMMARY_PERCENT: usize = 85;
/// Of one block, whatever the quota.
pub(super) const MAX_BYTES: usize = 16 << 20;

annex!(
    /// How far the host's transcript has been archived.
    ArchivedTo(u64), "archived-to", true
);
annex!(
    /// The last prompt that was folded, and whether it was permitted. Its turn may go on.
    LastFolded(Option<(u64, bool)>), "last-folded", true
);

/// Where messages come from.
#[derive(Clone, Copy)]
pub(crate) struct Home<'a> {
    pub(crate) session: &'a str,
    pub(crate) place: Option<&'a str>,
}

impl Home<'_> {
    pub(super) fn check(self, profile: &Profile) -> Result<()> {
        check_session(self.session)?;
        profile.control().check_on(Feature::Context)?;
        profile.check_not_private(Some(self.session), self.place)
    }

    /// Passes a history through the gate.
    pub(super) fn admit<'a>(
        self,
        transaction: &mut Transaction<'_>,
        entries: &'a [Entry],
    ) -> Result<Transcript<'a>> {
        self.check(transaction)?;
        let conversation = Message {
            workspace: self.place.map(str::to_owned),
            ..Message::new("").session_id(self.session)
        };
        let answering = transaction.conversation(self.session).annex::<LastFolded>().0;
        Transcript::admit(transaction, &conversation, entries, answering)
    }
}

pub(super) fn tokens_of(entries: &[Entry]) -> u64 {
    // A message's role and framing take a few.
    entries.iter().map(|entry| tokens::count(&entry.text) as u64 + 4).sum()
}

/// How many leading messages can be folded while at least `kept` stay, and no call loses its result.
pub(super) fn foldable(entries: &[Entry], kept: usize) -> usize {
    let is_a_start = |&at: &usize| entries.get(at).is_none_or(|entry| entry.attached != Some(true));
    (0..=entries.len().saturating_sub(kept)).rev().find(is_a_start).unwrap_or(0)
}

pub(crate) fn compress(store: &Store, request: Compress) -> Result<Block> {
    let place = workspace::checked(request.workspace.as_deref())?;
    let home = Home { session: &request.session_id, place: place.as_deref() };
    let folded = to_summarise(&request.messages, &request.summary)?;
    store.write(|transaction| {
        check_size(transaction, folded.iter(), Some(&request.summary))?;
        let transcript = home.admit(transaction, &request.messages)?;
        let folded = Vec::from_iter(0..folded.len());
        fold(
            transaction,
            home,
            &transcript,
            &folded,
            Some(&request.summary),
            Some(tokens::count(&request.summary)),
        )
    })
}

/// The messages that a summary may stand for.
pub(super) fn to_summarise<'a>(messages: &'a [Entry], summary: &str) -> Result<&'a [Entry]> {
    check_length("summary", summary, MAX_BYTES / 4)?;
    let folded = &messages[..foldable(messages, KEPT_MESSAGES)];
    if folded.is_empty() {
        return Err(refusal!(
            InvalidRequest,
            "没有可以折叠的消息：最后 {KEPT_MESSAGES} 条总是保留",
            "there is nothing to fold: the last {KEPT_MESSAGES} messages always stay"
        ));
    }
    let (length, size) =
        (summary.chars().count(), folded.iter().map(|it| it.text.chars().count()).sum::<usize>());
    if length * 100 > size * MOST_SUMMARY_PERCENT {
        return Err(refusal!(InvalidRequest,
            "摘要有 {length} 字，超过了原文 {size} 字的 {MOST_SUMMARY_PERCENT}%",
            "the summary's {length} characters are over {MOST_SUMMARY_PERCENT}% of the {size} that it would replace";
            "写短一些", "Write a shorter one"));
    }
    Ok(folded)
}

/// `stand_in` is the tokens of what takes their place in the history, if anything of ours does.
pub(super) fn fold(
    transaction: &mut Transaction<'_>,
    home: Home<'_>,
    transcript: &Transcript<'_>,
    folded: &[usize],
    summary: Option<&str>,
    stand_in: Option<usize>,
) -> Result<Block> {
    let entries = folded.iter().map(|&at| &transcript.entries()[at]);
    check_size(transaction, entries.clone(), summary)?;
    let stored = |&at: &usize| {
        let role = &transcript.entries()[at].role;
        check_length("role", role, 40)?;
        let text = kept_text(transaction, transcript, at).unwrap_or(ERASED.to_owned());
        Ok(StoredMessage { role: mask(role).text.into_owned(), text })
    };
    let tokens = entries.clone().map(|entry| tokens_of(std::slice::from_ref(entry))).sum::<u64>();
    // A summary may speak of the messages that stay, too.
    let later = (folded.last().map_or(0, |last| last + 1)..transcript.entries().len())
        .filter(|_| summary.is_some());
    let block = StoredBlock {
        conversation: home.session.to_owned(),
        workspace: home.place.map(str::to_owned),
        summary: summary
            .map(|summary| transcript.summary(summary.trim()).unwrap_or(ERASED.to_owned())),
        messages: folded.iter().map(stored).collect::<Result<_>>()?,
        prompts: folded
            .iter()
            .copied()
            .chain(later)
            .map(|at| transcript.prompt(at).map(|it| it.0))
            .collect(),
        saved_tokens: stand_in.map_or(0, |stand_in| tokens.saturating_sub(stand_in as u64)),
        created_at: At(transaction.now),
        partner: transaction.conversation(home.session).partner.clone(),
        tokens,
    };
    if let Some(prompt) = folded.last().and_then(|&at| transcript.prompt(at)) {
        transaction.change_annex(home.session, |it| *it = LastFolded(Some(prompt)));
    }
    let id = ids::random()?;
    let shown = block.shown(&id, transaction);
    transaction.keep_block(Actor::Host, &id, block);
    retention::enforce(transaction);
    Ok(shown)
}

pub(super) fn kept_text(
    profile: &Profile,
    transcript: &Transcript<'_>,
    at: usize,
) -> Option<String> {
    transcript.text(at).filter(|_| is_consented(profile, &transcript.entries()[at]))
}

/// A host's history also holds what was said while the layer had been turned off.
fn is_consented(profile: &Profile, entry: &Entry) -> bool {
    !profile.control().interrupted.contains(&Feature::Context)
        || entry.at.is_none_or(|at| profile.was_on_at(Feature::Context, at.timestamp_millis()))
}

/// A larger block would be evicted at once.
fn most_bytes(profile: &Profile) -> usize {
    MAX_BYTES.min(retention::kept_after_eviction(profile))
}

fn check_size<'a>(
    profile: &Profile,
    entries: impl Iterator<Item = &'a Entry>,
    summary: Option<&str>,
) -> Result<()> {
    let most = most_bytes(profile);
    let bytes = entries.map(|it| it.role.len() + it.text.len()).sum::<usize>()
        + summary.map_or(0, str::len);
    if bytes > most { Err(too_large(most)) } else { Ok(()) }
}

/// Raising the quota helps only where it is what set the limit.
fn too_large(most: usize) -> Error {
    let (limit, hint) = match most {
        MAX_BYTES => (format!("{} MiB", most >> 20), phrase!("分几次折叠", "Fold them in parts")),
        _ => (
            format!("{} KiB", most >> 10),
            phrase!(
                "分几次折叠，或用 `liltloom limit archive-megabytes N` 调高上限",
                "Fold them in parts, or raise the limit with `liltloom limit archive-megabytes N`"
            ),
        ),
    };
    refusal!(
        ResourceLimitReached,
        "这些消息超过了一块 {limit} 的上限",
        "these messages are over a block's limit of {limit}"
    )
    .with_hint(hint)
}

pub(crate) fn archiving(store: &Store, request: ReadArchiving) -> Result<Option<u64>> {
    let place = workspace::checked(request.workspace.as_deref())?;
    let home = Home { session: &request.session_id, place: place.as_deref() };
    store.read(|profile| {
        let archived_to = || profile.conversation(home.session).annex::<ArchivedTo>().0;
        Ok(home.check(profile).is_ok().then(archived_to))
    })
}

pub(crate) fn archive(store: &Store, request: ArchiveHistory) -> Result<Option<Block>> {
    let place = workspace::checked(request.workspace.as_deref())?;
    let home = Home { session: &request.session_id, place: place.as_deref() };
    // What was said before a pause waits for the first compaction after it.
    if store.read(|it| home.check(it).map(|()| !it.control().is_learning()))? {
        return Ok(None);
    }
    store.write(|transaction| {
        let transcript = home.admit(transaction, &request.messages)?;
        let (messages, start) =
            (&request.messages, since_clearing(transaction, home.session, &request.messages));
        // The newest are kept where not all fit.
        let mut room = most_bytes(transaction);
        let fits = |&at: &usize| {
            room.checked_sub(messages[at].role.len() + messages[at].text.len())
                .map(|left| room = left)
                .is_some()
        };
        let is_deleted =
            |(prompt, _)| transaction.control().withheld.contains_key(&erase::deleted(prompt));
        let is_kept = |&at: &usize| {
            !transcript.prompt(at).is_some_and(is_deleted)
                && !messages[at].is_ours()
                && transcript.is_permitted(at)
                && is_consented(transaction, &messages[at])
        };
        let mut folded = Vec::from_iter((start..messages.len()).rev().filter(is_kept).filter(fits));
        folded.reverse();
        let block = (!folded.is_empty())
            .then(|| fold(transaction, home, &transcript, &folded, None, None))
            .transpose()?;
        if let Some(prompt) = messages.len().checked_sub(1).and_then(|last| transcript.prompt(last))
        {
            transaction.change_annex(home.session, |it| *it = LastFolded(Some(prompt)));
        }
        request
            .archived_to
            .into_iter()
            .for_each(|to| transaction.change_annex(home.session, |it| *it = ArchivedTo(to)));
        Ok(block)
    })
}

/// A host's history outlasts `clear`, and may have no dates. The prompts seen since tell where to start.
fn since_clearing(profile: &Profile, session: &str, entries: &[Entry]) -> usize {
    let Some(cleared) = profile.control().cleared else { return 0 };
    let is_later =
        |it: &Entry| it.at.is_some_and(|at| !profile.precedes(at.timestamp_millis(), cleared + 1));
    let first_later = entries.iter().position(is_later).unwrap_or(entries.len());
    let is_prompt =
        |&at: &usize| entries[at].role == "user" && !typed_lines(&entries[at].text).is_empty();
    let prompts = Vec::from_iter((0..entries.len()).filter(is_prompt));
    match prompts.len().saturating_sub(profile.conversation(session).turn as usize) {
        0 => 0,
        earlier => prompts.get(earlier).map_or(first_later, |&it| it.min(first_later)),
    }
}

pub(crate) fn decompress(store: &Store, request: Decompress) -> Result<Unfolded> {
    retention::sweep(store)?;
    store.read(|profile| {
        let messages = find(profile, &request.id)?.1.messages.iter().cloned();
        Ok(Unfolded {
            messages: messages
                .map(|StoredMessage { role, text }| Archived { role, text })
                .collect(),
        })
    })
}

pub(crate) fn find<'a>(profile: &'a Profile, wanted: &str) -> Result<&'a (String, StoredBlock)> {
    let id = ids::find(wanted, profile.live_blocks().map(|(id, _)| id), "context status")?;
    Ok(profile.live_blocks().find(|block| block.0 == id).expect("the id was just found"))
}
