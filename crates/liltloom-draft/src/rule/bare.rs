//! Finds words that are spoken of without quotation marks, as in "别说赋能" or "avoid synergy".

use super::lex::Class::{self, *};
use super::lex::Token;
use crate::fold::length;

const MAX_TOKENS: usize = 8;

pub(super) fn gather(text: &str, tokens: &[Token]) -> Vec<Token> {
    let mut gathered: Vec<Token> = Vec::with_capacity(tokens.len());
    let (mut rest, mut replacing) = (tokens, false);
    while let Some(first) = rest.first() {
        let run = rest.iter().take(MAX_TOKENS + 1).take_while(|it| may_be_inside(it.class)).count();
        // A word of our own grammar can be the one discussed, where nothing follows for it to govern.
        let is_last = rest.get(1).is_none_or(|next| matches!(next.class, Stop | Not));
        let is_offered = replacing && gathered.last().is_some_and(|last| last.class == With);
        let run = run.max(usize::from(
            is_last && (first.class == Example || is_offered && first.class == Use),
        ));
        let next = rest.get(run).map(|token| token.class);
        let named_after = matches!(next, Some(Marker | Into)) && matches!(first.class, Unknown);
        let is_due = named_after || expects_word(&gathered, replacing, next);
        if is_due && is_word(text, &rest[..run], next) {
            gathered.push(Token { class: Bare, span: first.span.start..rest[run - 1].span.end });
            rest = &rest[run..];
            continue;
        }
        replacing = first.class == Replace || replacing && first.class != Stop;
        // "Like" is a verb only after its subject.
        let is_verb = || gathered.iter().rev().take(3).any(|token| token.class == Me);
        let compares = text[first.span.clone()].eq_ignore_ascii_case("like") && !is_verb();
        let class = if compares { Example } else { first.class };
        gathered.push(Token { class, span: first.span.clone() });
        rest = &rest[1..];
    }
    gathered
}

fn may_be_inside(class: Class) -> bool {
    matches!(class, Unknown | Bare | Filler | Me | You | Must | Manner | The | Code | Other)
}

fn expects_word(before: &[Token], replacing: bool, next: Option<Class>) -> bool {
    let mut classes = before.iter().rev().map(|token| token.class);
    match (classes.next(), classes.next()) {
        (Some(Use | Say | Omit | Into | InsteadOf | Replace | Marker), _) => true,
        (Some(With), earlier) => replacing || matches!(earlier, Some(Opening | Ending)),
        (Some(Example), earlier) => !matches!(earlier, Some(Say | Unknown | Bare)),
        (Some(Not), Some(Comma)) => classes.next() == Some(Bare),
        (Some(And | Comma), Some(Bare | Omit | Marker)) => ends_item(next),
        (Some(And), Some(Comma)) => classes.next() == Some(Bare) && ends_item(next),
        (Some(Scope), _) => matches!(next, Some(Opening | Ending)),
        _ => false,
    }
}

/// An item of a list is followed by the next, rather than by a clause of its own.
fn ends_item(next: Option<Class>) -> bool {
    matches!(next, None | Some(And | Comma | Stop | Marker | Particle))
}

fn is_word(text: &str, run: &[Token], next: Option<Class>) -> bool {
    let (Some(first), Some(last)) = (run.first(), run.last()) else { return false };
    let word = &text[first.span.start..last.span.end];
    let is_lone_han = !word.is_ascii() && length(word) == 1 && !matches!(word, "您" | "亲" | "親");
    let describes = matches!(first.class, Manner | The) || last.class == Manner;
    let modifies = matches!(next, Some(Topic(..) | Meta | Sentence | Paragraph | Space | Quoted));
    run.len() <= MAX_TOKENS && !is_lone_han && !describes && !modifies
}
