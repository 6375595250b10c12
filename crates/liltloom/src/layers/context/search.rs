//! Searching summaries and originals.

use liltloom_sense::search::{Query, Text, rank};
use liltloom_sense::words::sentences;
use liltloom_text::sentence::whole_graphemes;

use super::ops::SearchContext;
use super::{StoredBlock, retention};
use crate::engine::Profile;
use crate::error::{Result, check_length};
use crate::{ContextHit, ContextHits, Store};

const MOST_HITS: usize = 8;
const PASSAGE_CHARS: usize = 300;

pub(crate) fn search(store: &Store, request: SearchContext) -> Result<ContextHits> {
    retention::sweep(store)?;
    let is_wanted = |block: &StoredBlock| {
        request.session_id.as_ref().is_none_or(|it| *it == block.conversation)
    };
    store.read(|profile| among(profile, &request.query, request.limit, is_wanted))
}

pub(crate) fn among(
    profile: &Profile,
    query: &str,
    limit: Option<usize>,
    is_wanted: impl Fn(&StoredBlock) -> bool,
) -> Result<ContextHits> {
    check_length("query", query, 12_000)?;
    let (query, mut places, mut texts) = (Query::new(query), Vec::new(), Vec::new());
    for (id, block) in profile.live_blocks().filter(|(_, block)| is_wanted(block)) {
        let summary = block.summary.iter().map(|text| (None, "summary", text));
        let messages = block
            .messages
            .iter()
            .enumerate()
            .map(|(at, it)| (Some(at), it.role.as_str(), &it.text));
        for (message, role, text) in summary.chain(messages) {
            places.push((id, message, role));
            texts.push(Text { text, follows: false });
        }
    }
    let hit = |index: usize| {
        let (id, message, role) = places[index];
        ContextHit {
            block_id: id.clone(),
            message,
            role: role.to_owned(),
            text: passage(&query, texts[index].text),
        }
    };
    let ranked = rank(&query, &texts);
    let hits = ranked.iter().take(limit.unwrap_or(MOST_HITS)).map(|it| hit(it.index));
    Ok(ContextHits { hits: hits.collect(), total: ranked.len() })
}

/// From the sentence that matches best.
fn passage(query: &Query, text: &str) -> String {
    if text.chars().nth(PASSAGE_CHARS).is_none() {
        return text.to_owned();
    }
    // A line of a log or of JSON may have no sentence end at all.
    let mut pieces = Vec::new();
    for mut rest in sentences(text) {
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(rest.ceil_char_boundary(PASSAGE_CHARS / 2));
            pieces.push(Text { text: piece, follows: false });
            rest = after;
        }
    }
    let best = rank(query, &pieces).first().map_or(text, |hit| pieces[hit.index].text);
    whole_graphemes(&text[best.as_ptr().addr() - text.as_ptr().addr()..], PASSAGE_CHARS).to_owned()
}
