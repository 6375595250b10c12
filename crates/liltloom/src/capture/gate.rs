//! Deciding which messages may be kept. The gate sees a conversation's messages in order, so a
//! transcript that holds a request for privacy is safe in any store, and in any fork.

use std::collections::{HashMap, HashSet};

use liltloom_sense::privacy::Stance;

use super::{Parsed, privacy};
use crate::Reason;
use crate::control::Control;
use crate::conversation::ConversationEvent;
use crate::engine::{DAY, Millis, Profile, Provenance, Transaction};

/// How messages came in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Way {
    /// The user is sending it now, so it counts even if the same words were withheld before.
    Prompt,
    /// Reported by a host as the conversation goes on.
    Live,
    /// Read again from the host's history, for the archive or the route.
    Reread,
    /// From files or histories that the user named, which may be older than a `clear`.
    Chosen,
}

/// Leave to keep one message's words.
#[derive(Clone, Copy)]
pub(crate) struct Permit<'a> {
    parsed: &'a Parsed,
    way: Way,
    at: Millis,
    source: Option<u64>,
}

pub(crate) type Verdict<'a> = Result<Permit<'a>, Reason>;

impl<'a> Permit<'a> {
    pub(crate) fn parsed(self) -> &'a Parsed {
        self.parsed
    }

    pub(crate) fn way(self) -> Way {
        self.way
    }

    /// When it was typed.
    pub(crate) fn at(self) -> Millis {
        self.at
    }

    pub(crate) fn provenance(self, control: &Control) -> Provenance {
        let conversation = self.parsed.session().map(|session| control.marker(session));
        Provenance { message: self.parsed.marker(control), conversation, source: self.source }
    }
}

/// It may be shown one run of messages in several batches.
pub(crate) struct Gate {
    way: Way,
    pub(crate) source: Option<String>,
    /// What was typed in a private folder. A host's list of prompts repeats it without saying where.
    from_private_folders: HashSet<u64>,
}

/// What later messages of a conversation ask about those before them.
#[derive(Default, Clone, Copy)]
struct Hindsight {
    retracts_last: bool,
    retracts_all: bool,
}

impl Gate {
    pub(crate) fn new(way: Way) -> Self {
        Self { way, source: None, from_private_folders: HashSet::new() }
    }

    /// Carries out the requests for privacy among the messages, and judges them.
    pub(crate) fn admit<'a>(
        &mut self,
        transaction: &mut Transaction<'_>,
        messages: &'a [Parsed],
    ) -> Vec<Verdict<'a>> {
        let verdicts = self.judge(transaction, messages);
        let retracted = retracted(messages);
        for (at, parsed) in messages.iter().enumerate() {
            let Some(session) = parsed.session().filter(|_| !parsed.is_document()) else {
                continue;
            };
            let control = transaction.control();
            if is_new_request_for_privacy(control, parsed) {
                privacy::Request::of_prompt(control, parsed, false).carry_out(transaction);
            } else if retracted[at].retracts_last {
                let marker = parsed.marker(control);
                (!control.withheld.contains_key(&marker))
                    .then(|| privacy::retract(transaction, marker));
            } else if self.way == Way::Live && control.private_sessions.contains(session) {
                let marker = parsed.marker(control);
                (!control.withheld.contains_key(&marker))
                    .then(|| transaction.withhold(vec![marker]));
            }
        }
        if self.way != Way::Reread {
            follow(transaction, messages, &verdicts, self.way);
        }
        verdicts
    }

    /// It changes nothing.
    pub(crate) fn judge<'a>(
        &mut self,
        profile: &Profile,
        messages: &'a [Parsed],
    ) -> Vec<Verdict<'a>> {
        let (control, mut closed, mut folders) =
            (profile.control(), HashSet::new(), HashMap::new());
        let source = self.source.as_deref().map(|name| control.marker(name));
        let verdict = |(parsed, hindsight): (&'a Parsed, Hindsight)| {
            let (session, folder) = (parsed.session(), parsed.workspace());
            let at = parsed.message.at.map(|at| at.timestamp_millis());
            closed.extend(session.filter(|_| is_new_request_for_privacy(control, parsed)));
            if *folders.entry(folder).or_insert_with(|| profile.is_private(None, folder)) {
                self.from_private_folders.insert(parsed.marker(control));
                return Err(Reason::Excluded);
            }
            let is_repeated_from_a_private_folder = || {
                folder.is_none()
                    && !self.from_private_folders.is_empty()
                    && self.from_private_folders.contains(&parsed.marker(control))
            };
            let is_private = parsed.stance != Stance::Open
                || hindsight.retracts_last
                || hindsight.retracts_all
                || session.is_some_and(|it| closed.contains(it))
                || profile.is_private(session, None)
                || self.way != Way::Prompt && is_withheld(control, parsed, at)
                || is_repeated_from_a_private_folder();
            if is_private {
                Err(Reason::Excluded)
            } else if let Some(reason) = profile.refusal_at(at, self.way) {
                Err(reason)
            } else {
                Ok(Permit { parsed, way: self.way, at: at.unwrap_or(profile.now), source })
            }
        };
        messages.iter().zip(retracted(messages)).map(verdict).collect()
    }
}

impl Profile {
    /// Why nothing that was said at this time may be kept.
    pub(super) fn refusal_at(&self, at: Option<Millis>, way: Way) -> Option<Reason> {
        let control = self.control();
        let was_paused = |at: Millis| {
            control
                .pauses
                .iter()
                .any(|it| it.from <= at && it.until.is_none_or(|until| self.precedes(at, until)))
        };
        if !control.is_learning() || at.is_some_and(was_paused) {
            return Some(Reason::Paused);
        }
        let is_cleared =
            at.zip(control.cleared).is_some_and(|(at, cleared)| self.precedes(at, cleared));
        (is_cleared && way != Way::Chosen).then_some(Reason::BeforeClear)
    }
}

/// The same words, typed again on a later day, are another message.
fn is_withheld(control: &Control, parsed: &Parsed, at: Option<Millis>) -> bool {
    let holds = |marker| {
        control.withheld.get(&marker).is_some_and(|&since| at.is_none_or(|at| at < since + DAY))
    };
    !control.withheld.is_empty()
        && !parsed.is_document()
        && (holds(parsed.marker(control)) || holds(parsed.marker_in_session(control)))
}

/// One that was carried out before may have been undone by the user since.
fn is_new_request_for_privacy(control: &Control, parsed: &Parsed) -> bool {
    matches!(parsed.stance, Stance::Private { .. })
        && !control.withheld.contains_key(&parsed.marker_in_session(control))
}

/// "Don't keep that" reaches back across small talk.
fn retracted<'a>(messages: &'a [Parsed]) -> Vec<Hindsight> {
    let mut by_session: HashMap<Option<&str>, Hindsight> = HashMap::new();
    let hindsight = |parsed: &'a Parsed| {
        let Some(later) =
            (!parsed.is_document()).then(|| by_session.entry(parsed.session()).or_default())
        else {
            return Hindsight::default();
        };
        let own = *later;
        later.retracts_last =
            parsed.stance == Stance::Retract || own.retracts_last && !parsed.is_substantial();
        later.retracts_all |=
            parsed.session().is_some() && parsed.stance == Stance::Private { from_start: true };
        own
    };
    let mut found = Vec::from_iter(messages.iter().rev().map(hindsight));
    found.reverse();
    found
}

/// Notes each conversation's last prompt, for a "don't keep that" that comes in a later batch.
fn follow(
    transaction: &mut Transaction<'_>,
    messages: &[Parsed],
    verdicts: &[Verdict<'_>],
    way: Way,
) {
    let mut runs: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, parsed) in messages.iter().enumerate().filter(|(_, it)| !it.is_document()) {
        let is_recent = parsed
            .message
            .at
            .map_or(way != Way::Chosen, |at| transaction.now - at.timestamp_millis() < DAY);
        parsed
            .session()
            .filter(|_| is_recent)
            .into_iter()
            .for_each(|it| runs.entry(it).or_default().push(at));
    }
    for (session, run) in runs {
        let (control, known) = (transaction.control(), &transaction.conversation(session).prompts);
        let last = &messages[run[run.len() - 1]];
        // A hook has shown it already, as it was sent.
        let is_known = way != Way::Prompt
            && known.iter().rev().take(2).any(|it| it.marker == last.marker(control));
        let may_keep = control.keeps_words()
            || !known.is_empty()
            || run.iter().any(|&at| may_state_a_rule(verdicts[at]));
        if is_known || !may_keep {
            continue;
        }
        for at in run {
            let (parsed, control) = (&messages[at], transaction.control());
            if parsed.stance == Stance::Retract {
                privacy::Request::of_prompt(control, parsed, false).carry_out(transaction);
            } else if !transaction.conversation(session).prompts.is_empty()
                || !transaction.is_private(Some(session), parsed.workspace())
            {
                let seen = parsed.seen(control, verdicts[at].is_ok());
                transaction.note(session, ConversationEvent::PromptSeen(seen));
            }
        }
    }
}

/// With every switch off, a stated preference is all that is kept in the user's words.
fn may_state_a_rule(verdict: Verdict<'_>) -> bool {
    verdict.is_ok_and(|permit| !liltloom_draft::stated(permit.parsed.words()).is_empty())
}
