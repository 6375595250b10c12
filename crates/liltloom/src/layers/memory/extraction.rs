//! The route proposes changes to the notes from the user's words, and code decides.

use liltloom_sense::fact::is_prompt_injection;
use liltloom_sense::request::{Request, requests};
use liltloom_sense::search::Query;
use liltloom_sense::words::{Cues, folded, is_question, sentences};
use serde::Deserialize;
use serde_json::{Value, json};

use super::notes::{self, Kept};
use super::{StoredNote, recall};
use crate::capture::Permit;
use crate::conversation::Conversation;
use crate::engine::{Actor, Profile, Provenance, Transaction};
use crate::error::{Result, holds_secret};
use crate::layer::Setting;
use crate::learning::Sample;
use crate::review::{Passage, Reviewer};
use crate::route::{self, Job, Question, list_of, object, one_of, text};
use crate::{Fault, Feature, Note, Origin, Reviewed, Speaker, Store, Tier, Work};

const MOST_CHANGES: usize = 6;
const MOST_CHARS: usize = 240;
const INSTRUCTION: &str = "You keep a person's long-term memory. From their messages, propose changes \
    to it: `add` a lasting fact about them or their project, `update` a given note that they have \
    changed, or `delete` one that they say is wrong. Leave out tasks, questions and passing remarks; \
    most messages need no change. Word `text` in their language as one short sentence. `quote` is \
    copied exactly from a message. `id` is the note's for update and delete, and empty for add.";
const RETRACTIONS: Cues = Cues(
    "不对|错了|更正|纠正|不再|不是|不用|作废|取消|wrong|incorrect|correction|no longer|not anymore|anymore|not true",
);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    changes: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    action: Action,
    id: String,
    text: String,
    tier: Tier,
    quote: String,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Action {
    Add,
    Update,
    Delete,
}

/// A change whose quote was found.
struct Proposal {
    change: Change,
    provenance: Provenance,
    version: u64,
}

pub(super) struct Extraction;

impl Reviewer for Extraction {
    fn work(&self) -> Work {
        Work::Extraction
    }

    fn text(&self, permit: Permit<'_>) -> Option<String> {
        let parsed = permit.parsed();
        (Sample::of(&parsed.message).is_ok() && !parsed.holds_secret())
            .then(|| parsed.words().to_owned())
    }

    fn choose(&self, profile: &Profile, _: &Conversation, _: bool, passages: &mut Vec<Passage>) {
        passages.retain(|it| !profile.memory().has_heard(it.provenance.message));
    }

    fn send(
        &self,
        store: &Store,
        passages: &[Passage],
        origin: route::Origin,
        reviewed: &mut Reviewed,
    ) -> Result<()> {
        let (session, workspace) =
            (origin.session.clone().unwrap_or_default(), origin.workspace.clone());
        let (key, partner) =
            store.read(|it| Ok((it.control().key, it.conversation(&session).partner.clone())))?;
        let setting = Setting { workspace: workspace.as_deref(), partner: partner.as_deref() };
        let mut proposals = propose(store, passages, setting, origin)?;
        store.append(|transaction| {
            // Anything may have happened while the model was at work.
            let control = transaction.control();
            let is_wanted = control.is_on(Feature::Extraction)
                && control.key == key
                && !transaction.is_private(Some(&session), setting.workspace);
            proposals.retain(|Proposal { provenance: Provenance { message, .. }, .. }| {
                is_wanted
                    && !control.withheld.contains_key(message)
                    && !transaction.memory().has_heard(*message)
            });
            for proposal in proposals {
                match apply(transaction, proposal, setting)? {
                    Some(id) => {
                        transaction.owe_receipt(Some(&session), Feature::Memory, &id);
                        reviewed.notes += 1;
                    }
                    None => reviewed.refused += 1,
                }
            }
            Ok(())
        })
    }
}

fn propose(
    store: &Store,
    passages: &[Passage],
    setting: Setting<'_>,
    origin: route::Origin,
) -> Result<Vec<Proposal>> {
    let messages = Vec::from_iter(passages.iter().map(|it| it.text.as_str()));
    let all = messages.join("\n");
    let known =
        store.read(|profile| Ok(recall::related(profile, &setting.view(profile, ""), &all)))?;
    let shown = |note: &Note| json!({ "id": note.id, "text": note.text });
    let change = object([
        ("action", one_of(["add", "update", "delete"])),
        ("id", text(16)),
        ("text", text(MOST_CHARS)),
        ("tier", one_of(Tier::ALL)),
        ("quote", text(MOST_CHARS)),
    ]);
    let question = Question {
        instruction: INSTRUCTION,
        input: json!({ "notes": Value::from_iter(known.iter().map(shown)), "messages": messages }),
        schema: object([("changes", list_of(change, MOST_CHANGES))]),
        max_tokens: 600,
    };
    let checked = |change: Change| {
        let quote = change.quote.trim();
        if [quote, &change.text].iter().any(|it| it.chars().nth(MOST_CHARS).is_some()) {
            return Err(Fault::Malformed);
        }
        let said =
            messages.iter().position(|it| quote.chars().nth(1).is_some() && it.contains(quote));
        let version = match change.action {
            Action::Add => 0,
            _ => known.iter().find(|note| note.id == change.id).ok_or(Fault::Invented)?.version,
        };
        Ok(Proposal {
            provenance: passages[said.ok_or(Fault::Invented)?].provenance,
            version,
            change,
        })
    };
    Job::new(Work::Extraction, origin).ask(store, &question, |reply: Reply| {
        let is_few = reply.changes.len() <= MOST_CHANGES;
        is_few.then_some(reply.changes).ok_or(Fault::Malformed)?.into_iter().map(checked).collect()
    })
}

/// Gives the note that it changed.
fn apply(
    transaction: &mut Transaction<'_>,
    proposal: Proposal,
    setting: Setting<'_>,
) -> Result<Option<String>> {
    let Proposal { change: Change { action, id, text, tier, quote }, provenance, version } =
        proposal;
    let (text, quote) = (text.trim().to_owned(), quote.trim().to_owned());
    let old = transaction
        .memory()
        .get(&id)
        .filter(|old| old.version() == version && !old.note.is_the_users());
    if action == Action::Delete {
        let is_retraction =
            |it: &Request| matches!(it, Request::Forget { .. } | Request::Correct { .. });
        let words = folded(&quote);
        let is_explicit = sentences(&words).any(|it| RETRACTIONS.is_in(it) && !is_question(it))
            || requests(&quote).iter().any(is_retraction);
        let is_meant = old.is_some_and(|old| Query::new(&quote).touches(&old.note.text));
        let dropped = old.filter(|_| is_explicit && is_meant).map(|it| it.note.clone());
        return Ok(dropped.map(|note| super::undo::drop_note(transaction, &id, note)).map(|()| id));
    }
    // A real quote can be made to carry an unrelated text.
    if !Query::new(&quote).touches(&text) || holds_secret(&text) || is_prompt_injection(&text) {
        return Ok(None);
    }
    let note = StoredNote {
        tier,
        quote: Some(quote),
        ..StoredNote::new(text, Speaker::User, Origin::Extraction, transaction.now)
    };
    let note = setting.scoped(transaction, note, matches!(tier, Tier::User | Tier::Soul))?;
    let (id, kept) = match (action, old) {
        (Action::Add, _) => notes::keep(transaction, Actor::Model, note, Some(provenance))?,
        (_, Some(old)) => {
            let note = StoredNote {
                project: old.note.project.clone(),
                partner: old.note.partner.clone(),
                ..note
            };
            (id.clone(), notes::replace(transaction, Actor::Model, &id, note, Some(provenance))?)
        }
        (_, None) => return Ok(None),
    };
    Ok((kept != Kept::Restated).then_some(id))
}
