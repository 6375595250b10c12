//! Finding where a clause speaks of the way the user writes.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};

/// How far a possessive may be from its noun.
const LONGEST_MODIFIER: usize = 16;

/// What may stand between "my" and "style" and leave it the user's style of writing.
const MODIFIER: Classes =
    OWN | HABIT | PAST | FILLER | WRITE | GENRE | QUALITY | SAME | THAT | STYLE_NOUN | OR | AND;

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
    /// The product.
    Feature,
}

pub(super) struct Mention {
    pub(super) kind: Kind,
    pub(super) start: usize,
    pub(super) end: usize,
}

/// `style_was_named` lets a bare "mine" stand for a style.
pub(super) fn mention_at(clause: &[Word], start: usize, style_was_named: bool) -> Option<Mention> {
    let first = clause[start];
    if !first.is(ME | I | MY | MINE | FEATURE) {
        return None;
    }
    let before = &clause[start.saturating_sub(LONGEST_MODIFIER)..start];
    let rest = &clause[start + 1..clause.len().min(start + 1 + LONGEST_MODIFIER)];
    if first.is(FEATURE) {
        return (!before.skip_back(FILLER).closes_with(PERSON | YOU) && !before.closes_with(OF))
            .then_some(Mention { kind: Kind::Feature, start, end: start + 1 });
    }
    let found = |start, (kind, length)| Mention { kind, start, end: start + 1 + length };
    if let Some(noun) = possessed_style(first, rest) {
        return Some(found(start, noun));
    }
    if let Some((lead, length)) = style_of_my_writing(before, first, rest) {
        return Some(Mention { kind: Kind::Voice, start: start - lead, end: start + 1 + length });
    }
    let elided = if style_was_named { elided_style(first, rest) } else { None };
    elided.or_else(|| writer(before, first, rest)).map(|it| found(start, it))
}

/// 我平时聊天的那种语气, my usual dry tone
fn possessed_style(owner: Word, rest: &[Word]) -> Option<(Kind, usize)> {
    if owner.latin && !owner.is(MY) {
        return None;
    }
    let first_noun = rest.iter().position(|word| word.is(STYLE_NOUN | FEATURE))?;
    let nouns = rest[first_noun..].iter().take_while(|word| word.is(STYLE_NOUN | FEATURE)).count();
    let (modifiers, noun) = (&rest[..first_noun], &rest[first_noun..first_noun + nouns]);
    let after = &rest[first_noun + nouns..];
    let of_something_else =
        after.opens_with(OF) && after[0].latin && after.skip(FILLER).opens_with(DOMAIN | CODE);
    if after.opens_with(COMPOUND | CODE) || of_something_else {
        return None;
    }
    let of_words = noun.has(VOICE | FEATURE)
        || modifiers.has(WRITE | GENRE)
        || (noun.len() > 1 && noun.has(WRITE));
    let foreign = |word: &Word| {
        word.is(PERSON | DOMAIN | CODE | YOU | ME | MY | FORBID | NOT | ADOPT | IN | BE | LIKE)
            && !word.is(HABIT)
    };
    let is_own = if modifiers.iter().any(foreign) {
        false
    } else if modifiers.only(MODIFIER) {
        // "我写一种风格" has a verb, not a possessive.
        owner.latin
            || modifiers.has(OF | OWN | HABIT | PAST)
            || modifiers.len() <= 1
            || modifiers.closes_with(FILLER)
    } else if owner.latin {
        of_words && modifiers.len() <= 3 && modifiers.opens_with(OWN | HABIT | QUALITY)
    } else {
        // Unknown words may name another owner, unless they describe the user's own writing.
        let describes = modifiers.opens_with(HABIT | PAST | WRITE | OWN | FILLER | THAT)
            && modifiers.has(WRITE | GENRE | HABIT);
        describes && (of_words || modifiers.closes_with(FILLER))
    };
    let kind = match () {
        _ if of_words || after.opens_with(OF) && after[1..].opens_with(WRITE) && owner.latin => {
            Kind::Voice
        }
        _ if noun.has(STYLE) => Kind::Style,
        _ => Kind::Manner,
    };
    is_own.then_some((kind, first_noun + nouns))
}

/// "the tone of my earlier posts", "the style I usually write in": the words before and after the
/// pronoun that belong to it.
fn style_of_my_writing(before: &[Word], pronoun: Word, rest: &[Word]) -> Option<(usize, usize)> {
    let head = before.skip_back(OF | LIKE | THAT | IN);
    if !pronoun.latin || !head.closes_with(VOICE | STYLE) {
        return None;
    }
    let qualified = head[..head.len() - 1].skip_back(SAME | QUALITY | HABIT);
    if qualified.closes_with(CODE | DOMAIN) {
        return None;
    }
    let tail = rest.skip(OWN | HABIT | PAST);
    let length = rest.len() - tail.len();
    let lead = before.len() - qualified.len();
    let is_habitual = length > 0;
    match () {
        _ if pronoun.is(MY) && is_habitual && tail.opens_with(GENRE) => Some((lead, length + 1)),
        _ if pronoun.is(I) && tail.opens_with(WRITE | ADOPT) => Some((lead, length + 1)),
        _ if pronoun.is(MINE | ME) && head.len() < before.len() => Some((lead, 0)),
        _ => None,
    }
}

/// 别用他的风格，用我的; not his voice but mine
fn elided_style(owner: Word, rest: &[Word]) -> Option<(Kind, usize)> {
    if owner.is(MINE) {
        return Some((Kind::Style, 0));
    }
    let tail = rest.skip(OWN | HABIT | PAST | OF);
    let modifiers = &rest[..rest.len() - tail.len()];
    let is_possessive =
        if owner.latin { owner.is(MY) && modifiers.has(OWN) } else { modifiers.closes_with(OF) };
    let has_no_noun = tail.skip(FILLER | PLEASE | SAME).is_empty()
        || tail.skip(FILLER).opens_with(WRITE) && !owner.latin;
    (is_possessive && has_no_noun).then_some((Kind::Style, modifiers.len()))
}

/// 像我自己写的, 学我说话, the way I would put it, like me
fn writer(before: &[Word], pronoun: Word, rest: &[Word]) -> Option<(Kind, usize)> {
    let tail = rest.skip(OWN | HABIT | PAST);
    let length = rest.len() - tail.len();
    if pronoun.is(MY) {
        let is_own_writing =
            length > 0 && tail.opens_with(GENRE) || tail.opens_with(WRITE) && tail[0].is(GENRE);
        return (is_own_writing && before.closes_with(LIKE | IMITATE))
            .then_some((Kind::Writer, length + 1));
    }
    let verb = if pronoun.latin { tail.skip(CAUSE | NOT | BE | FILLER | THAT) } else { tail };
    if pronoun.is(I) && verb.opens_with(WRITE | SOUND) && !verb.opens_with(DEVIATE)
        || pronoun.is(I) && verb.opens_with(REPORT) && length > 0 && !pronoun.latin
    {
        let writes = rest.len() - verb.len() + 1;
        let other_object = verb[1..].skip(FILLER).opens_with(CODE | DOMAIN | PERSON)
            && !verb[1..].opens_with(WRITE);
        return (!other_object)
            .then_some((Kind::Writer, if tail[..writes - length].has(NOT) { 0 } else { writes }));
    }
    let stands_alone = match pronoun.latin {
        true => {
            pronoun.is(ME)
                || tail.skip(FILLER).is_empty() && length > 0
                || tail.opens_with(FILLER) && length > 0
        }
        false => {
            let next = tail.skip(SAME | FILLER);
            let is_possessive = tail[..tail.len() - next.len()].has(OF);
            next.is_empty()
                || !is_possessive
                    && next.opens_with(WRITE | PLEASE | YES_NO | FORBID | FIT | REPORT)
        }
    };
    stands_alone.then_some((Kind::Person, length))
}

/// False for most messages, which need not be parsed at all.
pub(super) fn is_possible(words: &[Word]) -> bool {
    words.has(FEATURE)
        || words.has(ME | I | MY | MINE)
            && words.has(STYLE_NOUN | LIKE | IMITATE | DETECT | SAME | HABIT)
}
