//! The words that a user's own rule forbids, and where a draft has them.

use std::collections::HashSet;
use std::ops::Range;

use icu_segmenter::WordSegmenter;
use icu_segmenter::options::WordBreakInvariantOptions;
use liltloom_text::script::is_han;
use liltloom_text::sentence::sentences;

use crate::fold::{folded, is_pause, is_stop, length, phrase_after, phrase_at};
use crate::rule::clause::{self, substitutes};
use crate::rule::lex::{Class, Token, lex};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Anywhere,
    Opening,
    Ending,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ban {
    /// As the rule has it. An ellipsis inside stands for a few words.
    pub text: String,
    pub instead: Option<String>,
    pub place: Place,
    /// The place is that of any sentence, rather than of the whole text.
    pub per_sentence: bool,
}

/// A greeting or a signature is no longer than this.
const MAX_COURTESY_WORDS: usize = 5;

pub fn banned(statement: &str) -> Vec<Ban> {
    let tokens = lex(statement);
    let text = |token: &Token| trimmed(&statement[token.span.clone()]);
    let per_sentence = tokens.iter().any(|token| {
        let is_place = matches!(token.class, Class::Opening | Class::Ending);
        matches!(token.class, Class::Sentence | Class::Paragraph)
            || is_place && text(token).starts_with(['句', '段'])
    });
    let (mut bans, mut taken) = (Vec::new(), HashSet::new());
    for clauses in clause::sentences(&tokens) {
        let mut substitutes = substitutes(&clauses, statement);
        for (token, object) in clauses.iter().flat_map(|clause| clause.words()) {
            if object.wanted {
                taken.insert((folded(text(token)), object.place as u8));
                continue;
            }
            let instead = substitutes.next().flatten().map(|token| text(token).to_owned());
            for word in text(token).split('、').filter(|word| !word.is_empty()) {
                let (place, instead) = (object.place, instead.clone());
                let per_sentence = per_sentence && place != Place::Anywhere;
                bans.push(Ban { text: word.to_owned(), instead, place, per_sentence });
            }
        }
    }
    let recommended: HashSet<String> = taken.iter().map(|word| word.0.clone()).collect();
    bans.retain(|ban| {
        let word = folded(&ban.text);
        (ban.place != Place::Anywhere || !recommended.contains(&word))
            && taken.insert((word, ban.place as u8))
    });
    bans
}

/// How many uses of what a rule speaks against a draft may have, if that can be told.
pub fn allowance(statement: &str) -> Option<usize> {
    const RATIONS: [&str; 13] = [
        "少用",
        "少加",
        "太多",
        "滥用",
        "最多",
        "至多",
        "超过",
        "at most",
        "more than",
        "too many",
        "sparingly",
        "fewer",
        "go easy",
    ];
    const LARGER: [&str; 8] = ["两", "三", "五", "two", "three", "five", "2", "3"];
    let text = folded(statement);
    let holds = |words: &[&str]| words.iter().any(|word| text.contains(word));
    match holds(&RATIONS) {
        true => (!holds(&LARGER)).then_some(1),
        false => Some(0),
    }
}

/// "Don't forget the full stop" asks for one.
pub fn has_double_negative(statement: &str) -> bool {
    let classes: Vec<Class> = lex(statement).iter().map(|token| token.class).collect();
    classes.split(|class| matches!(class, Class::Comma | Class::Stop)).any(|clause| {
        let mut rest =
            clause.iter().skip_while(|class| !matches!(class, Class::Not | Class::Never));
        rest.any(|class| *class == Class::Omit)
    })
}

/// Without the punctuation that a sentence leaves inside quotation marks, unless that is all.
pub(crate) fn trimmed(quoted: &str) -> &str {
    let word = quoted.trim_matches(|c| is_stop(c) || is_pause(c) || c == '…' || c == ' ');
    if word.is_empty() { quoted.trim() } else { word }
}

/// Whether a lone Han character is part of a longer word, as 亲 is of 父亲. Particles and pronouns
/// count wherever they stand, since a dictionary has 好啦 and 您好.
fn is_in_a_word(draft: &str, span: Range<usize>) -> bool {
    const ANYWHERE: &str = "啦呢吧啊呀哦噢喔嘛哈呗咯哒哟您咱俺很超蛮";
    let is_lone = |c: char| is_han(c) && !ANYWHERE.contains(c);
    if !draft[span.clone()].parse().is_ok_and(is_lone) {
        return false;
    }
    let start = draft.floor_char_boundary(span.start.saturating_sub(24));
    let near = &draft[start..draft.floor_char_boundary(span.end + 24)];
    let segmenter = WordSegmenter::new_dictionary(WordBreakInvariantOptions::default());
    let edges = segmenter.segment_str(near).map(|at| start + at);
    edges.filter(|&at| at == span.start || at == span.end).count() < 2
}

impl Ban {
    /// Ignores case and Chinese script, and matches English only as whole words.
    pub fn find(&self, draft: &str) -> Vec<Range<usize>> {
        let pattern =
            if length(&self.text) > 0 { self.text.replace("...", "…") } else { "".into() };
        let mut parts: Vec<&str> = pattern.split('…').map(str::trim).collect();
        parts.retain(|part| !part.is_empty());
        let whole = self.text.as_str();
        let (first, sequels) = parts.split_first().unwrap_or((&whole, &[]));
        let zone = self.zone(draft);
        let (mut spans, mut resume) = (Vec::new(), 0);
        for start in draft[zone.clone()].char_indices().map(|(at, _)| zone.start + at) {
            let Some(end) = phrase_at(draft, start, first).filter(|_| start >= resume) else {
                continue;
            };
            let end = sequels.iter().try_fold(end, |end, part| phrase_after(draft, end, part));
            let counts = |&end: &usize| {
                self.is_in_place(draft, start..end) && !is_in_a_word(draft, start..end)
            };
            if let Some(end) = end.filter(counts) {
                spans.push(start..end);
                resume = end;
            }
        }
        spans
    }

    /// The first or last sentence, with any greeting before it or signature after it.
    fn zone(&self, draft: &str) -> Range<usize> {
        if self.per_sentence || self.place == Place::Anywhere {
            return 0..draft.len();
        }
        let parts: Vec<&str> = sentences(draft).collect();
        let is_body = |part: &&str| {
            let part = part.trim_end();
            length(part) > MAX_COURTESY_WORDS || length(part) > 1 && part.ends_with(['.', '。'])
        };
        let offset = |index: usize| parts[..index].iter().map(|part| part.len()).sum();
        match self.place {
            Place::Opening => {
                0..parts.iter().position(is_body).map_or(draft.len(), |at| offset(at + 1))
            }
            _ => parts.iter().rposition(is_body).map_or(0, offset)..draft.len(),
        }
    }

    fn is_in_place(&self, draft: &str, span: Range<usize>) -> bool {
        let is_edge = |c: char| is_stop(c) || !self.per_sentence && is_pause(c);
        let counts = |c: &char| c.is_alphanumeric() || is_stop(*c) || is_pause(*c);
        match self.place {
            Place::Opening => draft[..span.start].chars().rfind(counts).is_none_or(is_edge),
            Place::Ending if self.per_sentence => {
                draft[span.end..].chars().find(counts).is_none_or(is_edge)
            }
            _ => true,
        }
    }
}
