//! The route proposes rules that counting cannot see. They wait in review for the user.

use liltloom_sense::fact::is_prompt_injection;
use liltloom_sense::words::folded;
use liltloom_text::script::is_han;
use serde::Deserialize;
use serde_json::json;

use super::Sample;
use crate::capture::Permit;
use crate::control::Control;
use crate::conversation::Conversation;
use crate::engine::{Actor, Profile, Transaction};
use crate::error::{Result, holds_secret};
use crate::locale::Phrase;
use crate::requests::Analyse;
use crate::review::{self, Passage, Reviewer};
use crate::route::{Job, Origin, Question, list_of, object, one_of, text};
use crate::style::{StoredRule, stated};
use crate::{Category, Fault, Feature, Reviewed, SourceClass, Store, Work};

/// Stands for the source in the keys of these rules.
pub(crate) const SOURCE: &str = "analysis";
/// Live analysis waits for a full batch, or for this much text.
const ENOUGH_CHARS: usize = 600;
const MOST_PROPOSALS: usize = 8;
const MOST_CHARS: usize = 240;
const MOST_CONFIDENCE: f64 = 0.8;
/// The most of the user's own words that a learned rule may hold: characters, or English words.
const MOST_KEPT: (usize, usize) = (12, 3);
const INSTRUCTION: &str = "You study how one person writes. From their messages, propose up to 4 \
    habits of style that word counts would miss, such as how they open, argue, soften or close. Say \
    nothing of their topics, opinions or identity. Word each `statement` in their language, as a \
    short instruction to a writer, without copying their sentences. `quote` is a short example copied \
    exactly from a message. `confidence` is from 0 to 0.8.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    proposals: Vec<Proposal>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Proposal {
    category: Category,
    statement: String,
    quote: String,
    confidence: f64,
}

pub(crate) struct Analysis;

impl Reviewer for Analysis {
    fn work(&self) -> Work {
        Work::Analysis
    }

    fn text(&self, permit: Permit<'_>) -> Option<String> {
        let parsed = permit.parsed();
        let sample = Sample::of(&parsed.message).ok().filter(|_| !parsed.holds_secret())?;
        Some(sample.prose.replace(liltloom_text::span::GAP, ""))
    }

    fn choose(
        &self,
        profile: &Profile,
        conversation: &Conversation,
        is_retry: bool,
        passages: &mut Vec<Passage>,
    ) {
        let characters: usize = passages.iter().map(|it| it.text.chars().count()).sum();
        let is_enough = passages.len() >= review::MOST_MESSAGES || characters >= ENOUGH_CHARS;
        if !is_retry
            && (conversation.partner.is_some()
                || !is_enough
                || profile.ledger().is_analysis_paused(profile.now))
        {
            passages.clear();
        }
    }

    fn send(
        &self,
        store: &Store,
        passages: &[Passage],
        origin: Origin,
        reviewed: &mut Reviewed,
    ) -> Result<()> {
        let texts = Vec::from_iter(passages.iter().map(|it| it.text.as_str()));
        let (key, proposals) =
            (store.read(|it| Ok(it.control().key))?, propose(store, &texts, origin)?);
        store.write(|transaction| {
            // The user may have turned it off, or cleared the store, while the model was at work.
            let is_wanted =
                transaction.control().is_on(Feature::Analysis) && transaction.control().key == key;
            for proposal in proposals {
                let is_taken = is_wanted && commit(transaction, proposal, &texts)?;
                *(if is_taken { &mut reviewed.rules } else { &mut reviewed.refused }) += 1;
            }
            Ok(())
        })
    }
}

pub(crate) fn run(store: &Store, request: Analyse) -> Result<Reviewed> {
    store.read(|profile| profile.control().check_on(Feature::Analysis))?;
    review::chosen(store, &Analysis, request.messages)
}

pub(crate) fn disclosure(control: &Control) -> Phrase {
    control.disclose_sending(Work::Analysis, phrase!(
                "分析让一个模型提出计数看不出的风格规则，由你确认后才生效。\n- 发送什么：你今后输入的或你指定的文字，每次至多 6 条、8,000 字。样本不保存。",
                "Analysis has a model propose rules of style that counting cannot see. They wait for your yes.\n- What is sent: what you type from now on, or files that you name, at most 6 messages and 8,000 characters a call. No sample is stored."
            ))
}

fn propose(store: &Store, messages: &[&str], origin: Origin) -> Result<Vec<Proposal>> {
    let proposal = object([
        ("category", one_of(Category::ALL)),
        ("statement", text(MOST_CHARS)),
        ("quote", text(80)),
        // A grammar can hold a model to a list of numbers, but not to a range of fractions.
        ("confidence", json!({ "type": "number", "enum": [0.2, 0.4, 0.6, MOST_CONFIDENCE] })),
    ]);
    let question = Question {
        instruction: INSTRUCTION,
        input: json!({ "messages": messages }),
        schema: object([("proposals", list_of(proposal, MOST_PROPOSALS))]),
        max_tokens: 600,
    };
    Job::new(Work::Analysis, origin).ask(store, &question, |Reply { proposals }| {
        let is_in_range = |it: &Proposal| {
            (1..=MOST_CHARS).contains(&it.statement.trim().chars().count())
                && (0.0..=MOST_CONFIDENCE).contains(&it.confidence)
        };
        let is_quoted = |it: &Proposal| {
            !it.quote.trim().is_empty()
                && messages.iter().any(|said| said.contains(it.quote.trim()))
        };
        match proposals.len() <= MOST_PROPOSALS && proposals.iter().all(is_in_range) {
            true if proposals.iter().all(is_quoted) => Ok(proposals),
            true => Err(Fault::Invented),
            false => Err(Fault::Malformed),
        }
    })
}

/// Whether it was taken. Its quote is never stored.
fn commit(
    transaction: &mut Transaction<'_>,
    proposal: Proposal,
    messages: &[&str],
) -> Result<bool> {
    let statement = proposal.statement.trim();
    if holds_secret(statement) || is_prompt_injection(statement) || copies(statement, messages) {
        return Ok(false);
    }
    let rule = StoredRule {
        category: proposal.category,
        confidence: proposal.confidence,
        ..StoredRule::new(
            String::new(),
            statement.to_owned(),
            SourceClass::WeakObservation,
            transaction.now,
        )
    };
    Ok(stated::put_in_review(transaction, Actor::Model, SOURCE, rule, None)?.is_some())
}

fn copies(statement: &str, messages: &[&str]) -> bool {
    let (statement, said) = (folded(statement), folded(&messages.join("\n")));
    let characters: Vec<char> = statement.chars().collect();
    let runs = characters.windows(MOST_KEPT.0 + 1).filter(|run| run.iter().copied().any(is_han));
    let words: Vec<&str> = statement.split_whitespace().collect();
    let phrases = words.windows(MOST_KEPT.1 + 1).map(|run| run.join(" "));
    runs.map(String::from_iter)
        .chain(phrases)
        .any(|run| said.contains(run.trim_matches(|c: char| c.is_ascii_punctuation())))
}
