//! Sending the user's messages to the route in batches. They come from the host or from files each
//! time, and are never stored.

use liltloom_text::secret::MASK;
use liltloom_text::sentence::{whole_graphemes, whole_sentences};

use crate::capture::{Gate, Parsed, Permit, Way};
use crate::conversation::{Conversation, ConversationEvent};
use crate::engine::{Millis, Profile, Provenance, Store};
use crate::error::{Result, check_length, check_session};
use crate::requests::{Message, ReviewTurns};
use crate::route::Origin;
use crate::{Code, Reviewed, Work, workspace};

pub(crate) const MOST_MESSAGES: usize = 6;
const MOST_CHARS: usize = 8000;
/// So that one long message leaves room for others.
const MOST_CHARS_EACH: usize = 4000;
const WINDOW: usize = 12;

/// A message that may be sent.
pub(crate) struct Passage {
    pub(crate) text: String,
    pub(crate) provenance: Provenance,
    at: Option<Millis>,
    is_last: bool,
}

impl Passage {
    /// Part of the prompt that is being answered.
    pub(crate) fn of_this_turn(text: String, provenance: Provenance) -> Self {
        Self { text, provenance, at: None, is_last: true }
    }
}

/// One kind of work that the route does on messages.
pub(crate) trait Reviewer: Sync {
    fn work(&self) -> Work;
    /// The part of a message that it sends.
    fn text(&self, permit: Permit<'_>) -> Option<String>;
    /// Keeps those that are worth a call now.
    fn choose(
        &self,
        profile: &Profile,
        conversation: &Conversation,
        is_retry: bool,
        passages: &mut Vec<Passage>,
    );
    fn send(
        &self,
        store: &Store,
        passages: &[Passage],
        origin: Origin,
        reviewed: &mut Reviewed,
    ) -> Result<()>;
}

/// For messages that the user named.
pub(crate) fn chosen(
    store: &Store,
    reviewer: &dyn Reviewer,
    messages: Vec<Message>,
) -> Result<Reviewed> {
    let (passages, mut reviewed) =
        (passages(store, reviewer, messages, Way::Chosen)?, Reviewed::default());
    in_batches(store, &passages, &mut reviewed, |batch, reviewed| {
        reviewer.send(store, batch, Origin::default(), reviewed)
    })?;
    Ok(reviewed)
}

/// For the messages of a conversation that this work is owed.
pub(crate) fn due(
    store: &Store,
    reviewer: &dyn Reviewer,
    request: &ReviewTurns,
    reviewed: &mut Reviewed,
) -> Result<()> {
    let (session, folder) =
        (&request.session_id, workspace::checked(request.workspace.as_deref())?);
    check_session(session)?;
    request
        .transcript
        .iter()
        .try_for_each(|path| check_length("transcript", path, workspace::MAX_CHARS))?;
    let (work, is_retry) = (reviewer.work(), request.retry == Some(true));
    let feature = work.feature().expect("work on messages needs consent");
    if !store.read(|profile| {
        Ok(profile.control().is_on(feature)
            && !profile.is_private(Some(session), folder.as_deref()))
    })? {
        return Ok(());
    }
    let in_session = |message: &Message| message.clone().session_id(session);
    let window = &request.messages
        [if is_retry { 0 } else { request.messages.len().saturating_sub(WINDOW) }..];
    let mut passages =
        passages(store, reviewer, window.iter().map(in_session).collect(), Way::Reread)?;
    let is_done = |profile: &Profile, passage: &Passage| {
        profile
            .conversation(session)
            .reviewed
            .get(&work)
            .is_some_and(|done| done.contains(&passage.provenance.message))
    };
    store.read(|profile| {
        passages.retain(|passage| match is_retry {
            true => profile.ledger().owed(work, session).contains(&passage.provenance.message),
            false => {
                passage.at.map_or(passage.is_last, |at| profile.was_on_at(feature, at))
                    && !is_done(profile, passage)
            }
        });
        reviewer.choose(profile, profile.conversation(session), is_retry, &mut passages);
        Ok(())
    })?;
    in_batches(store, &passages, reviewed, |batch, reviewed| {
        let markers = Vec::from_iter(batch.iter().map(|it| it.provenance.message));
        // Claimed first, so that two workers never send the same message.
        let is_ours = store.append(|transaction| {
            let is_ours = is_retry || batch.iter().any(|it| !is_done(transaction, it));
            transaction.note(session, ConversationEvent::Reviewed((work, markers.clone())));
            Ok(is_ours && !transaction.is_private(Some(session), None))
        })?;
        let origin = Origin {
            session: Some(session.clone()),
            transcript: request.transcript.clone(),
            workspace: folder.clone(),
            markers,
        };
        if is_ours { reviewer.send(store, batch, origin, reviewed) } else { Ok(()) }
    })
}

pub(crate) fn passages(
    store: &Store,
    reviewer: &dyn Reviewer,
    messages: Vec<Message>,
    way: Way,
) -> Result<Vec<Passage>> {
    let parsed: Vec<Parsed> = messages.into_iter().map(Parsed::of).collect::<Result<_>>()?;
    store.read(|profile| {
        let passage = |(at, permit): (usize, Permit<'_>)| {
            let text = reviewer
                .text(permit)
                .filter(|it| !permit.parsed().words().contains(MASK) && !profile.is_veiled(it))?;
            let cut = Some(whole_sentences(&text, MOST_CHARS_EACH)).filter(|it| !it.is_empty());
            let cut = cut.unwrap_or(whole_graphemes(&text, MOST_CHARS_EACH));
            (!cut.is_empty()).then(|| Passage {
                text: cut.to_owned(),
                provenance: permit.provenance(profile.control()),
                at: permit.parsed().message.at.map(|_| permit.at()),
                is_last: at + 1 == parsed.len(),
            })
        };
        let verdicts = Gate::new(way).judge(profile, &parsed).into_iter().enumerate();
        Ok(verdicts.filter_map(|(at, verdict)| passage((at, verdict.ok()?))).collect())
    })
}

/// A reply that is turned down spoils only its batch. A route that fails would fail the rest too.
fn in_batches(
    store: &Store,
    mut passages: &[Passage],
    reviewed: &mut Reviewed,
    mut send: impl FnMut(&[Passage], &mut Reviewed) -> Result<()>,
) -> Result<()> {
    let mut failures = 0;
    while !passages.is_empty() && failures < 3 {
        let mut room = MOST_CHARS;
        let fits = |it: &&Passage| {
            room.checked_sub(it.text.chars().count()).map(|left| room = left).is_some()
        };
        let (batch, rest) =
            passages.split_at(passages.iter().take(MOST_MESSAGES).take_while(fits).count());
        passages = rest;
        match send(batch, reviewed) {
            Ok(()) => (reviewed.reviewed, failures) = (reviewed.reviewed + batch.len(), 0),
            Err(error)
                if matches!(error.code(), Code::ModelCallFailed | Code::ResourceLimitReached) =>
            {
                failures += if error.code() == Code::ModelCallFailed { 1 } else { 3 };
                reviewed.unreviewed += batch.len();
                reviewed.failures.push(error.in_locale(store.locale()).to_string());
            }
            Err(error) => return Err(error),
        }
    }
    reviewed.unreviewed += passages.len();
    Ok(())
}
