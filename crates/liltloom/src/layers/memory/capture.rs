//! Capture with no model: what the user asks to have remembered, and what a reply has tagged.

use liltloom_sense::fact::{Update, is_about_people, is_prompt_injection};
use liltloom_sense::gist::is_substantial;
use liltloom_sense::request::Request;

use liltloom_text::secret::MASK;

use super::notes::{self, Kept, MAX_TEXT_CHARS};
use super::scope::{self, View};
use super::{Entry, StoredNote, recall};
use crate::capture::{Permit, Way};
use crate::engine::{Actor, Profile, Provenance, Transaction};
use crate::error::{Result, holds_secret};
use crate::layer::{Reply, Setting};
use crate::locale::Phrase;
use crate::{Feature, NoteKind, Origin, Speaker, Tier, ids};

const MOST_AT_ONCE: usize = 40;
const OPEN: &str = "<liltloom-note";
const CLOSE: &str = "</liltloom-note>";

impl Setting<'_> {
    pub(super) fn view(self, profile: &Profile, text: &str) -> View {
        View::from(profile, self.workspace, self.partner, text)
    }

    /// A partner's words stay with them, and a project's with it.
    pub(super) fn scoped(
        self,
        profile: &Profile,
        note: StoredNote,
        is_global: bool,
    ) -> Result<StoredNote> {
        let is_global = is_global || is_about_people(&note.text);
        let place = self.workspace.filter(|_| !is_global && self.partner.is_none());
        let (project, partner) = (scope::project(profile, place)?, self.partner.map(str::to_owned));
        Ok(StoredNote { project, partner, ..note })
    }
}

/// Past histories are left out: an old request to remember may be long out of date.
pub(super) fn requests(
    transaction: &mut Transaction<'_>,
    permit: Permit<'_>,
    setting: Setting<'_>,
) -> Result<Vec<Phrase>> {
    if permit.way() == Way::Chosen || permit.parsed().requests().is_empty() {
        return Ok(Vec::new());
    }
    let provenance = permit.provenance(transaction.control());
    if permit.way() != Way::Prompt && transaction.memory().has_heard(provenance.message) {
        return Ok(Vec::new());
    }
    let requests = permit.parsed().requests().iter();
    requests.filter_map(|it| remember(transaction, it, setting, provenance).transpose()).collect()
}

/// Acts on a request to remember or a correction, and gives its receipt.
fn remember(
    transaction: &mut Transaction<'_>,
    request: &Request,
    setting: Setting<'_>,
    provenance: Provenance,
) -> Result<Option<Phrase>> {
    let (text, quote, asked) = match request {
        Request::Remember { text, quote, everywhere, personal } => {
            (text, quote, Some((*everywhere, *personal)))
        }
        Request::Correct { text, quote } => (text, quote, None),
        _ => return Ok(None),
    };
    if quote.contains(MASK) || quote.chars().nth(MAX_TEXT_CHARS).is_some() {
        return Ok(asked.map(|_| {
            phrase!(
                "没有记住：那句话像是含有密钥，或者太长。请告诉用户。",
                "Not remembered: it seems to hold a secret, or is too long. Tell the user."
            )
        }));
    }
    let (is_everywhere, is_personal) = asked.unwrap_or_default();
    let note = StoredNote::new(text.clone(), Speaker::User, Origin::Request, transaction.now);
    let mut note = setting.scoped(transaction, note, is_everywhere || is_personal)?;
    note.quote = Some(quote.clone()).filter(|quote| quote != text);
    note.tier = match note.project {
        _ if is_personal => Tier::User,
        Some(_) => Tier::Project,
        None => Tier::Fact,
    };

    let (view, update) = (setting.view(transaction, ""), Update::of(text, quote, asked.is_none()));
    let is_known = transaction.memory().restated_by(&note).is_some();
    // What is so in one project need not be so in all, and one message does not correct itself.
    let entries = Vec::from_iter(view.live(transaction));
    let near = recall::by_words(&recall::query(text).widened(&update.kin()), &entries);
    let rivals = near.iter().take(MOST_AT_ONCE).map(|hit| entries[hit.index]).filter(
        |Entry { note: old, sources, .. }| {
            !is_known
                && old.partner == note.partner
                && (asked.is_none()
                    || old.project == note.project
                    || update.is_correction && old.project.is_some() && note.project.is_some())
                && (sources.last().map(|it| it.provenance) != Some(provenance) || old.at != note.at)
        },
    );
    let rivals =
        rivals.filter_map(|entry| Some((update.applied_to(&entry.note.text, text)?, entry)));
    let (id, kept) = match rivals.max_by_key(|(_, entry)| entry.note.at) {
        // What has changed in this project may still hold in the others.
        Some((text, old))
            if old.note.project.is_none()
                && note.project.is_some()
                && old.note.tier != Tier::User
                && !is_about_the_user(&old.note.text) =>
        {
            let note = StoredNote { text, quote: Some(quote.clone()), ..note };
            (notes::keep(transaction, Actor::User, note, Some(provenance))?.0, Kept::Superseding)
        }
        Some((text, old)) => {
            let quote = note.quote.or((text != note.text).then_some(note.text));
            let (id, project) = (old.id.clone(), old.note.project.clone());
            let note = StoredNote { text, quote, project, ..note };
            let kept = notes::replace(transaction, Actor::User, &id, note, Some(provenance))?;
            (id, kept)
        }
        None if asked.is_some() => notes::keep(transaction, Actor::User, note, Some(provenance))?,
        None => return Ok(None),
    };
    let short = ids::short(&id);
    Ok(Some(match kept {
        Kept::New => phrase!(
            "已记住（{short}），不必另行保存。",
            "Remembered ({short}). It needs no other saving."
        ),
        Kept::Superseding => phrase!(
            "已更正（{short}），旧的说法不再成立。",
            "Corrected ({short}). Its earlier version no longer holds."
        ),
        Kept::Restated => {
            phrase!("这件事已经记着了（{short}）。", "That was already remembered ({short}).")
        }
    }))
}

fn is_about_the_user(text: &str) -> bool {
    text.starts_with("用户")
        || text.starts_with('我') && !text.starts_with("我们")
        || ["i ", "i'", "my "].iter().any(|it| text.to_lowercase().starts_with(it))
}

/// Stores what a reply has tagged, as the assistant's, and gives how many notes are new.
pub(super) fn tags(transaction: &mut Transaction<'_>, reply: &Reply<'_>) -> Result<usize> {
    let Some(permit) = reply.permit.filter(|_| transaction.control().is_on(Feature::Tags)) else {
        return Ok(0);
    };
    let tags =
        reply.text.split(OPEN).skip(1).filter_map(|rest| rest.split_once(CLOSE)?.0.split_once('>'));
    let mut added = 0;
    for (attributes, text) in tags.take(MOST_AT_ONCE) {
        let (text, marker) = (text.trim(), transaction.control().marker(text));
        let is_fit = text.chars().nth(MAX_TEXT_CHARS).is_none()
            && !holds_secret(text)
            && is_substantial(text)
            && !is_prompt_injection(text);
        if !is_fit || !permit.allows(text) || transaction.control().withheld.contains_key(&marker) {
            continue;
        }
        let kind =
            NoteKind::ALL.iter().copied().find(|kind| attributes.contains(&kind.to_string()));
        let note = StoredNote {
            kind,
            tier: Tier::Project,
            ..StoredNote::new(text.to_owned(), Speaker::Assistant, Origin::Tag, transaction.now)
        };
        let note = reply.setting.scoped(transaction, note, false)?;
        let (id, kept) = notes::keep(transaction, Actor::Model, note, permit.provenance)?;
        if kept == Kept::New {
            transaction.owe_receipt(Some(reply.session), Feature::Memory, &id);
            added += 1;
        }
    }
    Ok(added)
}
