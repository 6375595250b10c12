//! What a message asks of a memory.

mod correct;
mod remember;

mod unsay;

use std::ops::Range;

use liltloom_text::span::span_in;

pub use correct::may_dispute;

use crate::indexed::IndexedCues;
use crate::phrasing::{fold, head, is_small_talk, tail};
use crate::words::{Cues, clauses, sentences};

const MAX_REQUESTS: usize = 40;
/// Nobody dictates a note in a longer sentence, and the bound keeps the work linear.
const MAX_SENTENCE_BYTES: usize = 1500;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Request {
    /// `text` is the fact alone, and `quote` the sentence as typed.
    Remember {
        text: String,
        quote: String,
        everywhere: bool,
        personal: bool,
    },
    /// A lasting correction, to be acted on only if it supersedes a stored note.
    Correct {
        text: String,
        quote: String,
    },
    Forget {
        about: String,
    },
    /// Do not keep this. When `bare`, it means the message before.
    Strike {
        bare: bool,
    },
    /// Keep nothing of this conversation.
    Private,
}

/// Every request about memory holds one of these.
static MEMORY_WORDS: IndexedCues<48> = IndexedCues::new(
    "记|忘|存|密|备注|remember|remembering|memorize|memorise|memory|memories|mind|note|notes|reference|\
     forget|record|recording|save|store|log|private|confidential|between us",
);
static ROLE_PLAY: IndexedCues<48> = IndexedCues::new(
    "扮演|假装你|假设你是|你现在是|现在你是|你是一个|你是一名|你是一位|充当|人设|act as|acting as|pretend|roleplay|\
     role-play|role play|you are a|you are an|you are now|you're a|in character|play the role|let's play",
);
/// Before a colon, these make the rest material to work on.
const HANDING_OVER: Cues =
    Cues("翻译|译成|润色|改写|续写|校对|他说|她说|translate|rewrite|proofread|paraphrase|said");

/// A message as typed, and its shape: folded, with whatever is quoted blanked out. Offsets agree.
struct Message<'a> {
    typed: &'a str,
    shape: &'a str,
}

impl<'a> Message<'a> {
    /// The typed text under a slice of the shape.
    fn typed(&self, part: &str) -> &'a str {
        &self.typed[self.span(part)]
    }

    fn span(&self, part: &str) -> Range<usize> {
        span_in(self.shape, part)
    }

    fn opens_with(&self, part: &str) -> bool {
        is_small_talk(tail(&self.shape[..self.span(part).start], 200))
    }

    fn says_only(&self, part: &str) -> bool {
        self.opens_with(part) && is_small_talk(head(&self.shape[self.span(part).end..], 200))
    }
}

/// The requests in the user's own typed text, in order; at most 40.
pub fn requests(text: &str) -> Vec<Request> {
    let shape = shape_of(text);
    let message = Message { typed: text, shape: &shape };
    let mut is_role_play = None;
    let (mut found, mut read_to) = (Vec::new(), 0);
    for sentence in sentences(&shape[..material_start(&shape)]) {
        if found.len() >= MAX_REQUESTS {
            break;
        }
        if message.span(sentence).start < read_to || sentence.len() > MAX_SENTENCE_BYTES {
            continue;
        }
        let mut asked = Vec::new();
        if MEMORY_WORDS.is_in(sentence) {
            let unsaid = clauses(sentence).filter(|clause| MEMORY_WORDS.is_in(clause));
            asked.extend(unsaid.filter_map(|clause| unsay::read(&message, clause)));
            if asked.iter().all(|request| matches!(request, Request::Forget { .. }))
                && let Some((notes, end)) = remember::read(&message, sentence)
                && !*is_role_play.get_or_insert_with(|| ROLE_PLAY.is_in(&shape))
            {
                asked.extend(notes);
                read_to = end;
            }
        }
        if asked.is_empty() {
            asked.extend(correct::read(&message, sentence));
        }
        asked.retain(|it| !found.contains(it));
        found.extend(asked);
    }
    found.truncate(MAX_REQUESTS);
    found
}

fn material_start(shape: &str) -> usize {
    let first = sentences(shape).next().unwrap_or(&shape[..0]);
    let hands_over = |&colon: &usize| HANDING_OVER.is_in(&first[..colon]);
    first
        .find([':', '：'])
        .filter(hands_over)
        .map_or(shape.len(), |colon| span_in(shape, first).start + colon)
}

/// Quoted words and inline code ask nothing, and their marks end no sentence.
fn shape_of(text: &str) -> String {
    let mut shape = fold(text);
    let (mut quoted, mut open) = (Vec::new(), None);
    for (at, c) in shape.char_indices() {
        open = match (open, c) {
            (Some((start, closing)), _) if c == closing => {
                quoted.push(start..at);
                None
            }
            (_, '\n') => None,
            (None, '`' | '"') => Some((at + 1, c)),
            (None, '“') => Some((at + 3, '”')),
            (None, '「') => Some((at + 3, '」')),
            (None, '《') => Some((at + 3, '》')),
            _ => open,
        };
    }
    for span in quoted {
        // Blanks as wide as each character, so that no offset falls inside one.
        let blank = |c: char| ['x', 'ŋ', 'ꞑ', '𝐱'][c.len_utf8() - 1];
        let blanks: String = shape[span.clone()].chars().map(blank).collect();
        shape.replace_range(span, &blanks);
    }
    shape
}
