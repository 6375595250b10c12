//! Which side a sentence takes on each word and topic in it.

use super::lex::Class::{self, *};
use super::lex::Token;
use crate::ban::Place;
use crate::preference::TOPICS;

pub(crate) struct Clause<'a> {
    pub(crate) tokens: &'a [Token],
    pub(crate) objects: Vec<Object>,
    /// It has no verb, and goes on with the list of the clause before.
    pub(crate) continues: bool,
}

pub(crate) struct Object {
    /// An index into the clause's tokens.
    pub(crate) at: usize,
    pub(crate) wanted: bool,
    pub(crate) place: Place,
}

impl Clause<'_> {
    pub(crate) fn has(&self, class: Class) -> bool {
        self.tokens.iter().any(|token| token.class == class)
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = (&Token, &Object)> {
        let objects = self.objects.iter().map(|object| (&self.tokens[object.at], object));
        objects.filter(|(token, _)| matches!(token.class, Quoted | Bare))
    }
}

pub(crate) fn sentences(tokens: &[Token]) -> impl Iterator<Item = Vec<Clause<'_>>> {
    tokens.split(|token| token.class == Stop).map(clauses)
}

fn clauses(sentence: &[Token]) -> Vec<Clause<'_>> {
    let mut clauses: Vec<Clause> = Vec::new();
    let (mut against, mut place) = (false, Place::Anywhere);
    // The clauses from here on name things and wait for a verdict: "A, B and C are banned".
    let mut waiting = 0;
    let parts = sentence.split(|token| matches!(token.class, Comma | But));
    for tokens in parts.filter(|tokens| !tokens.is_empty()) {
        let continues = !tokens.iter().any(|token| takes_side(token.class));
        if !continues {
            (against, place) = (false, Place::Anywhere);
        }
        place = place_in(tokens).unwrap_or(place);
        let (objects, judged_after) = objects(tokens, &mut against, place, continues);
        if judged_after {
            let earlier = clauses[waiting..].iter_mut().flat_map(|clause| &mut clause.objects);
            earlier.for_each(|object| object.wanted = !against);
        }
        if !continues || waiting == clauses.len() && clauses.last().is_some_and(is_heading) {
            waiting = clauses.len() + 1;
        }
        clauses.push(Clause { tokens, objects, continues });
    }
    clauses
}

/// As "Prefer:" is, before a list.
fn is_heading(clause: &Clause) -> bool {
    !clause.continues && clause.objects.is_empty()
}

fn takes_side(class: Class) -> bool {
    matches!(class, Not | Never | Dislike | Omit | Like | Always | Must | Fine)
        || matches!(class, Use | Say | Into | InsteadOf | Replace | Opening | Ending)
}

fn is_object(token: &Token) -> bool {
    matches!(token.class, Quoted | Bare | Topic(..))
}

fn is_occasion(tokens: &[Token], at: usize) -> bool {
    let class = |at: usize| tokens.get(at).map(|token| token.class);
    at > 0 && class(at - 1) == Some(Say) && matches!(class(at + 1), Some(Not | Never))
}

fn place_in(tokens: &[Token]) -> Option<Place> {
    tokens.iter().find_map(|token| match token.class {
        Opening => Some(Place::Opening),
        Ending => Some(Place::Ending),
        _ => None,
    })
}

/// The objects, and whether the verdict came after all of them.
fn objects(
    tokens: &[Token],
    against: &mut bool,
    place: Place,
    continues: bool,
) -> (Vec<Object>, bool) {
    let last_object = tokens.iter().rposition(is_object);
    let mut objects: Vec<Object> = Vec::new();
    let (mut has_verb, mut replacing, mut judged_after, mut turned) = (false, false, false, 0);
    for (at, token) in tokens.iter().enumerate() {
        let follows_object = at > 0 && is_object(&tokens[at - 1]);
        match token.class {
            Not | Never | Dislike | Omit => {
                *against = token.class != Omit || !*against || !objects.is_empty() && has_verb;
                judged_after |= !has_verb && last_object.is_none_or(|last| last < at);
            }
            // "不用甲用乙"
            Use | Say if follows_object && has_verb && last_object > Some(at) => *against = false,
            InsteadOf => *against = !*against,
            Replace => replacing = true,
            // "Prefer this to that"
            With if follows_object
                && tokens[0].class == Like
                && tokens.get(at + 1).is_some_and(is_object) =>
            {
                *against = true;
            }
            Into | With if token.class == Into || replacing && follows_object => {
                objects[turned..].iter_mut().for_each(|object| object.wanted = *against);
                (turned, replacing) = (objects.len(), false);
            }
            // "No emoji, short sentences": a manner doesn't share the list's negation.
            Topic(topic, named) if continues && !(named && TOPICS[topic].is_thing()) => {
                objects.push(Object { at, wanted: true, place });
            }
            // "写周报别用…" names the occasion.
            Bare if !*against && is_occasion(tokens, at) => {}
            Quoted | Bare | Topic(..) => objects.push(Object { at, wanted: !*against, place }),
            _ => {}
        }
        has_verb |= matches!(token.class, Use | Say | Like) && !judged_after;
    }
    if judged_after {
        objects.iter_mut().for_each(|object| object.wanted = !*against);
    }
    (objects, judged_after)
}

/// What a sentence offers in place of each word that it rules out, in order. "先说结论" tells what
/// to say first, and offers no word.
pub(crate) fn substitutes<'a>(
    clauses: &'a [Clause],
    statement: &str,
) -> impl Iterator<Item = Option<&'a Token>> + use<'a> {
    let is_an_order = |clause: &&Clause| {
        let opening = statement[clause.tokens[0].span.start..].trim_start();
        let steps = ["先", "再", "然后", "最后", "多", "直接说", "first", "then"];
        steps.iter().any(|it| opening.starts_with(it)) && !clause.has(Quoted)
    };
    let words = clauses.iter().filter(|it| !is_an_order(it)).flat_map(Clause::words);
    let offered: Vec<&Token> = words.filter(|word| word.1.wanted).map(|word| word.0).collect();
    let refused = clauses.iter().flat_map(Clause::words).filter(|word| !word.1.wanted).count();
    let index = move |nth, offered| if offered == refused { nth } else { 0 };
    (0..refused).map(move |nth| offered.get(index(nth, offered.len())).copied())
}
