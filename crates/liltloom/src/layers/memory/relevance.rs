//! The route judges which candidates support a question, and code checks what it says.

use liltloom_text::secret::mask;
use liltloom_text::sentence::whole_graphemes;
use serde::Deserialize;
use serde_json::{Value, json};

use super::recall::CANDIDATES;
use crate::error::Result;
use crate::route::{Job, Origin, Question, list_of, object, text};
use crate::{Fault, Note, Store, Work};

const INSTRUCTION: &str = "You are given a question and notes from a person's memory. List only the \
    notes that would help to answer or carry out the question, the most helpful first. For each give \
    its id, its version, and a short quote copied exactly from it that shows how it helps. If none \
    helps, list none.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    supporting: Vec<Support>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Support {
    id: String,
    version: u64,
    quote: String,
}

/// What is typed during a pause is sent nowhere.
pub(super) fn has_a_judge(profile: &crate::engine::Profile) -> bool {
    profile.control().is_on(crate::Feature::Relevance) && profile.control().is_learning()
}

pub(crate) fn judge(store: &Store, question: &str, mut candidates: Vec<Note>) -> Result<Vec<Note>> {
    if mask(question).found > 0 || question.contains(liltloom_text::secret::MASK) {
        return Err(refusal!(
            SecretRefused,
            "提问里像是有密钥，没有交给模型判断",
            "the question seems to hold a secret, so no model judged it"
        ));
    }
    candidates.retain(|note| !note.suspect);
    if candidates.is_empty() {
        return Ok(candidates);
    }
    let shown = |note: &Note| json!({ "id": note.id, "version": note.version, "text": whole_graphemes(&note.text, 600) });
    let support =
        object([("id", text(64)), ("version", json!({ "type": "integer" })), ("quote", text(60))]);
    let question = Question {
        instruction: INSTRUCTION,
        input: json!({ "question": whole_graphemes(question, 2000), "notes": Value::from_iter(candidates.iter().map(shown)) }),
        schema: object([("supporting", list_of(support, CANDIDATES))]),
        max_tokens: 400,
    };
    Job::new(Work::Relevance, Origin::default()).ask(store, &question, |reply: Reply| {
        let mut supporting: Vec<Note> = Vec::new();
        for Support { id, version, quote } in reply.supporting {
            let is_it = |note: &&Note| {
                note.id == id && note.version == version && note.text.contains(quote.trim())
            };
            let note = candidates
                .iter()
                .find(is_it)
                .filter(|_| !quote.trim().is_empty())
                .ok_or(Fault::Invented)?;
            supporting.extend((!supporting.contains(note)).then(|| note.clone()));
        }
        Ok(supporting)
    })
}
