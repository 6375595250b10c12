//! Requests for privacy. Each is left in the store's inbox, where it holds at once and with no
//! lock, and the next writer carries it out.

use liltloom_sense::privacy::Stance;
use serde::{Deserialize, Serialize};

use super::{Gate, Parsed, Way};
use crate::control::Control;
use crate::conversation::{ConversationEvent, Conversations, SeenPrompt};
use crate::engine::{Profile, Selector, Store, Transaction, codec};
use crate::error::{Result, check_session};
use crate::locale::Phrase;
use crate::requests::SetPrivacy;
use crate::{Code, Privacy, ids, workspace};

/// A prediction or a wish is mentioned by the model only later, so "that" reaches further for it.
const SIGNAL_REACH: usize = 3;

/// Its fields are frozen. It holds no text.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Request {
    session: Option<String>,
    folder: Option<String>,
    makes_private: bool,
    erases_conversation: bool,
    retracts_last: bool,
    withheld: Vec<u64>,
    prompt: Option<SeenPrompt>,
}

impl Request {
    /// `is_unheard` for a prompt typed in private or during a pause, which a host's history outlasts.
    pub(super) fn of_prompt(control: &Control, parsed: &Parsed, is_unheard: bool) -> Self {
        let makes_private = matches!(parsed.stance, Stance::Private { .. });
        let markers = [
            is_unheard.then(|| parsed.marker(control)),
            makes_private.then(|| parsed.marker_in_session(control)),
        ];
        Self {
            session: parsed.session().map(str::to_owned),
            folder: None,
            makes_private,
            erases_conversation: parsed.stance == Stance::Private { from_start: true },
            retracts_last: parsed.stance == Stance::Retract,
            withheld: markers.into_iter().flatten().filter(|_| control.key.is_some()).collect(),
            prompt: (parsed.stance != Stance::Open || is_unheard)
                .then(|| parsed.seen(control, false)),
        }
    }

    pub(super) fn carry_out(self, transaction: &mut Transaction<'_>) {
        transaction.withhold(self.withheld);
        self.folder.iter().for_each(|folder| set_folder(transaction, folder, true));
        let Some(session) = self.session.as_deref() else { return };
        let earlier = transaction.conversation(session).prompts.clone();
        if self.makes_private {
            transaction.set_private(session, true);
        }
        if self.erases_conversation {
            transaction.withhold(earlier.iter().map(|it| it.marker).collect());
            let marker = transaction.control().marker(session);
            transaction.erase(&Selector::Conversation { session, marker });
        }
        let Some(prompt) =
            self.prompt.filter(|it| earlier.last().is_none_or(|last| last.marker != it.marker))
        else {
            return;
        };
        if self.retracts_last {
            retract_last(transaction, &earlier);
        }
        // Or a later "don't keep that" would reach past it.
        let is_said = self.makes_private
            || prompt.is_permitted
            || !transaction.control().withheld.contains_key(&prompt.marker);
        if transaction.control().keeps_words() && is_said || !earlier.is_empty() {
            transaction.note(session, ConversationEvent::PromptSeen(prompt));
        }
        if (self.retracts_last || self.erases_conversation) && !earlier.is_empty() {
            // The prints of its clauses go too.
            transaction.compact::<Conversations>();
        }
    }

    fn leave(&self, store: &Store) -> Result<()> {
        Ok(store.journal.leave_in_inbox(&ids::random()?, &codec::encode(self))?)
    }

    /// Gives whether it has been carried out. If not, it holds all the same.
    fn submit(&self, store: &Store) -> Result<bool> {
        self.leave(store)?;
        Ok(store.append(|transaction| Ok(transaction.inbox().is_empty())).unwrap_or(false))
    }
}

fn retract_last(transaction: &mut Transaction<'_>, earlier: &[SeenPrompt]) {
    let from = earlier.iter().rposition(|it| it.is_substantial).unwrap_or(0);
    let erased: usize = earlier[from..].iter().map(|it| retract(transaction, it.marker)).sum();
    let mut further = earlier
        .iter()
        .rev()
        .take(SIGNAL_REACH)
        .take_while(|it| it.is_permitted)
        .filter(|_| erased == 0);
    further.any(|it| transaction.erase(&Selector::Signals(it.marker)) > 0);
}

pub(super) fn retract(transaction: &mut Transaction<'_>, marker: u64) -> usize {
    transaction.withhold(vec![marker]);
    transaction.erase(&Selector::Message(marker))
}

fn waiting(profile: &Profile) -> impl Iterator<Item = Request> {
    profile.inbox().iter().filter_map(|(_, bytes)| codec::decode(bytes))
}

pub(crate) fn read_inbox(transaction: &mut Transaction<'_>) {
    Vec::from_iter(waiting(transaction))
        .into_iter()
        .for_each(|request| request.carry_out(transaction));
}

/// Acts on what a prompt asks about privacy, under any settings, and gives what to tell the user.
pub(crate) fn hear(store: &Store, parsed: &Parsed) -> Result<Option<Phrase>> {
    let request = |profile: &Profile| {
        let control = profile.control();
        let is_paused = !control.is_learning() && control.keeps_words();
        let is_unheard = is_paused || profile.is_private(parsed.session(), parsed.workspace());
        let is_needed = is_unheard || parsed.stance != Stance::Open;
        Ok(is_needed
            .then(|| (Request::of_prompt(control, parsed, is_unheard), control.key.is_some())))
    };
    let request = match store.read(request) {
        Ok(None) => return Ok(None),
        Ok(Some((_, false))) if store.append(|it| it.ensure_key()).is_ok() => {
            store.read(request)?.map(|it| it.0)
        }
        Ok(Some((request, _))) => Some(request),
        Err(error) if parsed.stance == Stance::Open || error.code() == Code::UpgradeRequired => {
            return Err(error);
        }
        Err(_) => Some(Request::of_prompt(&Control::default(), parsed, false)),
    };
    let is_done = request.map_or(Ok(true), |request| request.submit(store))?;
    Ok(match parsed.stance {
        Stance::Open | Stance::Forget => None,
        Stance::Withhold => Some(phrase!(
            "这条消息不会被记下。以前记下的没有变。",
            "This message will not be kept. What was kept before is unchanged."
        )),
        Stance::Retract if is_done => Some(phrase!(
            "上一句不会被记下，由它而来的记录已抹去。",
            "The last message will not be kept, and what came from it is erased."
        )),
        Stance::Retract => Some(phrase!(
            "上一句不会被记下。存储现在写不了，由它而来的记录会在下次写入时抹去。",
            "The last message will not be kept. The store cannot be written now, so what came from it is erased with the next write."
        )),
        Stance::Private { .. } => Some(phrase!(
            "这个对话从此私密：不记，也不取。",
            "This conversation is private from here on: nothing is kept or recalled."
        )),
    })
}

/// For a prompt that could not be noted under the lock. What the model writes in its turn must
/// still be known to come from it.
pub(crate) fn note_later(store: &Store, parsed: &Parsed) -> Result<()> {
    let prompt = store.read(|profile| {
        let verdict = Gate::new(Way::Prompt).judge(profile, std::slice::from_ref(parsed))[0];
        Ok(verdict.ok().map(|_| parsed.seen(profile.control(), true)))
    })?;
    if prompt.is_some() {
        let request =
            Request { session: parsed.session().map(str::to_owned), prompt, ..Request::default() };
        request.leave(store)?;
    }
    Ok(())
}

pub(crate) fn set(store: &Store, request: SetPrivacy) -> Result<Privacy> {
    let (session, folder) = (request.session_id, workspace::checked(request.workspace.as_deref())?);
    session.as_deref().map(check_session).transpose()?;
    // It would be listed as private, and match no folder.
    if let Some(folder) = folder.as_ref().filter(|it| !std::path::Path::new(it).has_root()) {
        return Err(refusal!(
            InvalidRequest,
            "workspace 须是完整路径，而不是 {folder}",
            "workspace must be a full path, not {folder}"
        ));
    }
    if !request.private {
        return store.write(|transaction| {
            session.iter().for_each(|session| transaction.set_private(session, false));
            folder.iter().for_each(|folder| set_folder(transaction, folder, false));
            Ok(transaction.privacy())
        });
    }
    let mut listed = store.read(|profile| Ok(profile.privacy().workspaces))?;
    listed.extend(folder.as_deref().map(glob::Pattern::escape).filter(|it| !listed.contains(it)));
    workspace::check_patterns("excludedWorkspaceGlobs", &listed)?;
    Request { session, folder, makes_private: true, ..Request::default() }.submit(store)?;
    store.read(|profile| Ok(profile.privacy()))
}

fn set_folder(transaction: &mut Transaction<'_>, folder: &str, is_private: bool) {
    let (mut choices, pattern) =
        (transaction.control().choices.clone(), glob::Pattern::escape(folder));
    let is_it = |listed: &str| {
        listed == pattern
            || workspace::resolved(listed.as_ref()) == workspace::resolved(folder.as_ref())
    };
    choices.excluded_workspaces.retain(|listed| !is_it(listed));
    choices.excluded_workspaces.extend(is_private.then_some(pattern));
    transaction.choose(choices);
}

impl Profile {
    /// Left out of all capture and recall. So is a conversation while any request of its own waits.
    pub(crate) fn is_private(&self, session: Option<&str>, folder: Option<&str>) -> bool {
        let is_waiting = |it: Request| {
            let folders = Vec::from_iter(it.folder.as_deref().map(glob::Pattern::escape));
            session.is_some()
                && it.session.as_deref() == session
                && !it.prompt.is_some_and(|it| it.is_permitted)
                || folder.is_some_and(|folder| workspace::is_listed_by_any_path(&folders, folder))
        };
        session.is_some_and(|it| self.control().private_sessions.contains(it))
            || self.control().excludes(folder)
            || waiting(self).any(is_waiting)
    }

    /// The conversation's latest prompt, if it has yet to be noted.
    pub(crate) fn waiting_prompt(&self, session: &str) -> Option<SeenPrompt> {
        let own = waiting(self).filter(|it| it.session.as_deref() == Some(session));
        own.filter_map(|it| it.prompt).last()
    }

    pub(crate) fn check_not_private(
        &self,
        session: Option<&str>,
        folder: Option<&str>,
    ) -> Result<()> {
        if !self.is_private(session, folder) {
            return Ok(());
        }
        Err(
            refusal!(Private, "这个对话或文件夹是私密的，不记也不取", "this conversation or folder is private, so nothing is kept or recalled";
            "用户可以运行 `liltloom private off`", "The user can run `liltloom private off`"),
        )
    }

    pub(crate) fn privacy(&self) -> Privacy {
        let (mut sessions, mut workspaces) = (
            self.control().private_sessions.clone(),
            self.control().choices.excluded_workspaces.clone(),
        );
        for request in waiting(self).filter(|it| it.makes_private) {
            sessions.extend(request.session);
            workspaces.extend(request.folder);
        }
        Privacy { sessions: sessions.into_iter().collect(), workspaces }
    }
}
