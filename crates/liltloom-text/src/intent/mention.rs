//! Finding where a clause speaks of the way the user writes.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};

/// How far a pronoun may be from its noun, in words.
const LONGEST_MODIFIER: usize = 16;

/// 我自己平时…, my own usual…
const PERSONAL: Classes = OWN | HABIT | PAST;

/// What may stand between "my" and "style" and leave it the user's style of writing.
const MODIFIER: Classes = PERSONAL | FILLER | WRITE | GENRE | QUALITY | SAME | THAT | OR | AND;

/// What gives the style to another owner or field, or shows that the pronoun has no part in it.
const FOREIGN: Classes =
    PERSON | OWNER | DOMAIN | CODE | YOU | ME | MY | FORBID | NOT | ADOPT | BE | LIKE | CONTRARY;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Certainly a style of words: 我的文风, my writing style.
    Voice,
    /// Of words unless something else is spoken of: 我的风格, my voice.
    Style,
    /// Of words only if writing is spoken of: 我的习惯, my way.
    Manner,
    /// The user as a writer, after "like" or "imitate": 我写的, I talk.
    Writer,
    /// Just the user, after the same words.
    Person,
    /// The user doing whatever the clause says: "as I would".
    Doer,
    /// This product.
    Feature,
}

pub(super) struct Mention {
    pub(super) kind: Kind,
    pub(super) start: usize,
    pub(super) end: usize,
}

/// A mention's kind, and how many words after the pronoun belong to it.
type Found = Option<(Kind, usize)>;

/// False for most messages, which need not be parsed at all.
pub(super) fn is_possible(words: &[Word]) -> bool {
    let cue = STYLE_NOUN | LIKE | IMITATE | PRETEND | DETECT | SAME | HABIT | HOW;
    words.has(FEATURE) || words.has(FIRST_PERSON) && words.has(cue)
}

/// The mention around the word at `at`. `style_was_named` lets a bare "mine" stand for a style.
pub(super) fn mention_at(clause: &[Word], at: usize, style_was_named: bool) -> Option<Mention> {
    let word = clause[at];
    let before = &clause[at.saturating_sub(LONGEST_MODIFIER)..at];
    let rest = &clause[at + 1..clause.len().min(at + 1 + LONGEST_MODIFIER)];
    let found = |(kind, length)| Mention { kind, start: at, end: at + 1 + length };
    if word.is(FEATURE) {
        let is_another_persons = before.closes_with(OF | PERSON | YOU);
        return (!is_another_persons).then(|| found((Kind::Feature, 0)));
    }
    if !word.is(FIRST_PERSON) {
        return None;
    }
    if let Some(possessed) = possessed_style(word, rest) {
        return Some(found(possessed));
    }
    if let Some((lead, length)) = style_before_pronoun(before, word, rest) {
        return Some(Mention { kind: Kind::Voice, start: at - lead, end: at + 1 + length });
    }
    let elided = elided_style(word, rest).filter(|_| style_was_named);
    elided
        .or_else(|| own_texts(before, word, rest, style_was_named))
        .or_else(|| writer(word, rest))
        .or_else(|| person(word, rest))
        .map(found)
}

/// 我平时聊天的那种语气, my usual dry tone
fn possessed_style(owner: Word, rest: &[Word]) -> Found {
    if owner.latin && !owner.is(MY) {
        return None;
    }
    let (modifiers, rest) = rest.split_at(rest.iter().position(|it| it.is(STYLE_NOUN | FEATURE))?);
    let (nouns, after) = rest.split_while(STYLE_NOUN | FEATURE);
    let complement = if owner.latin && after.opens_with(OF) { after.skip(FILLER) } else { &[] };
    if after.opens_with(COMPOUND | CODE) || complement.opens_with(DOMAIN | CODE) {
        return None;
    }
    let kind = if nouns.has(VOICE | FEATURE)
        || modifiers.has(WRITE | GENRE | SAY)
        || complement.opens_with(WRITE)
    {
        Kind::Voice
    } else if nouns.has(STYLE) {
        Kind::Style
    } else {
        Kind::Manner
    };
    let length = modifiers.len() + nouns.len();
    if modifiers.iter().any(|word| word.is(FOREIGN) && !word.is(HABIT | OR)) {
        None
    } else if keeps_it_own(owner, modifiers, kind) {
        Some((kind, length))
    } else if kind != Kind::Manner && names_a_variety(owner, modifiers) {
        Some((if kind == Kind::Voice { kind } else { Kind::Manner }, length))
    } else {
        None
    }
}

/// An unknown word or two that may be a variety of style or of anything else: 我的冷幽默风格.
fn names_a_variety(owner: Word, modifiers: &[Word]) -> bool {
    if owner.latin {
        return modifiers.skip_back(OR | AND).len() == 1 && !modifiers.has(OF | IN);
    }
    let variety = modifiers.skip(PERSONAL);
    variety.opens_with(OF) && variety.len() <= 5 && !variety[1..].has(OF | WRITE | DEVIATE)
}

fn keeps_it_own(owner: Word, modifiers: &[Word], kind: Kind) -> bool {
    let is_known = modifiers.only(MODIFIER);
    if owner.latin {
        let is_adjectives = modifiers.len() <= 3 && modifiers.opens_with(PERSONAL | QUALITY);
        return is_known && !modifiers.has(IN) || is_adjectives && !modifiers.has(IN | OF);
    }
    if is_known {
        // 帮我写一段正式风格 has an object, not a possessive.
        return modifiers.len() <= 1
            || modifiers.has(OF | PERSONAL)
            || modifiers.closes_with(FILLER);
    }
    // An unknown word may name another owner, unless it is part of how the user writes.
    modifiers.opens_with(PERSONAL | WRITE | FILLER | THAT)
        && modifiers.has(WRITE | GENRE | HABIT)
        && (modifiers.closes_with(FILLER) || kind == Kind::Voice && !modifiers.opens_with(OF))
}

/// "the tone of my earlier posts", "the style I usually write in": how many words before the
/// pronoun and after it belong to the mention.
fn style_before_pronoun(before: &[Word], pronoun: Word, rest: &[Word]) -> Option<(usize, usize)> {
    let (noun, modifiers) = before.skip_back(OF | LIKE | THAT | IN).split_last()?;
    let lead = modifiers.skip_back(SAME | QUALITY | HABIT);
    if !pronoun.latin || !noun.is(VOICE | STYLE) || lead.closes_with(CODE | DOMAIN) {
        return None;
    }
    let (personal, tail) = rest.split_while(PERSONAL);
    let names_texts = pronoun.is(MY) && !personal.is_empty() && tail.opens_with(GENRE);
    let length = if names_texts || pronoun.is(I) && tail.opens_with(WRITE | ADOPT) {
        personal.len() + 1
    } else if pronoun.is(MINE | ME) && before.closes_with(OF | LIKE) {
        0
    } else {
        return None;
    };
    Some((before.len() - lead.len(), length))
}

/// 别用他的风格，用我的; not his voice but mine
fn elided_style(owner: Word, rest: &[Word]) -> Found {
    let (modifiers, tail) = rest.split_while(PERSONAL | OF | ONE);
    let next = tail.skip(FILLER | PLEASE | SAME);
    let has_no_noun = if owner.latin {
        owner.is(MINE) || owner.is(MY) && !modifiers.is_empty() && next.is_empty()
    } else {
        modifiers.closes_with(OF) && (next.is_empty() || next.opens_with(WRITE))
    };
    has_no_noun.then_some((Kind::Style, modifiers.len()))
}

/// 模仿我以前的文章, like my other posts
fn own_texts(before: &[Word], owner: Word, rest: &[Word], style_was_named: bool) -> Found {
    let (modifiers, tail) = rest.split_while(PERSONAL | OF | TOLD);
    let (written, tail) = if owner.latin { (&[][..], tail) } else { tail.split_while(WRITE | OF) };
    let is_possessive = owner.is(MY) || modifiers.has(OF) || written.closes_with(OF);
    let is_body_of_work =
        modifiers.has(PERSONAL) || before.closes_with(IMITATE) || tail.opens_with(GERUND);
    if !is_possessive || !is_body_of_work || !tail.opens_with(GENRE) {
        return None;
    }
    let kind = if style_was_named { Kind::Voice } else { Kind::Writer };
    Some((kind, modifiers.len() + written.len() + 1))
}

/// 像我自己写的, 学我说话, 我平时怎么写, the way I would put it
fn writer(pronoun: Word, rest: &[Word]) -> Found {
    let auxiliary = if pronoun.latin { CAUSE | NOT | BE | FILLER | THAT } else { HOW };
    let (lead, tail) = rest.split_while(PERSONAL | auxiliary);
    let (verb, after) = tail.split_first()?;
    let is_habitual = lead.has(HABIT | OWN);
    let writes = verb.is(WRITE) && !verb.is(DEVIATE) || verb.is(SAY | SOUND) && is_habitual;
    if !pronoun.is(I) || !writes || after.skip(FILLER).opens_with(CODE | DOMAIN | PERSON) {
        return None;
    }
    let kind = if lead.has(HOW) && is_habitual { Kind::Voice } else { Kind::Writer };
    // The negation of "I didn't write it" is left for the reading of the claim.
    Some((kind, if lead.has(NOT) { 0 } else { lead.len() + 1 }))
}

/// 像我一样, like me, as I would
fn person(pronoun: Word, rest: &[Word]) -> Found {
    let (personal, tail) = rest.split_while(PERSONAL);
    let (particles, next) = tail.split_while(SAME | FILLER);
    let stands_alone = if pronoun.latin {
        pronoun.is(ME)
            || pronoun.is(I) && (!personal.is_empty() || !particles.is_empty()) && next.is_empty()
    } else {
        let goes_on = WRITE | SAY | KEEP | PLEASE | YES_NO | FORBID | FIT | CONTRARY | TOO;
        next.is_empty() || !particles.has(OF) && next.opens_with(goes_on)
    };
    let kind = if pronoun.is(ME) { Kind::Person } else { Kind::Doer };
    stands_alone.then_some((kind, personal.len()))
}
