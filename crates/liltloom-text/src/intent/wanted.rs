//! The language, register and purpose that a request names.

use super::lexicon::{Classes, Lexicon, Node, Phrase, Word, classes};
use super::own_words::{Piece, own_words};
use super::{Intent, intent_of};
use crate::Register;
use crate::script::{Writing, writing_of};

classes! {
    CHINESE,
    ENGLISH,
    /// Names the language to write in by itself: 中译英.
    TARGET,
    /// Before a language, makes it the one to write in.
    INTO,
    /// Before a language, makes it that of the source or the topic.
    FROM,
    /// After a language, makes it the one to write in: 英文版.
    PRODUCT,
    /// After a language, makes it the topic: 英语老师.
    TOPIC,
    TECHNICAL,
    PROFESSIONAL,
    SOCIAL,
    LONGFORM,
    REWRITE,
    COMPOSE,
}

static SUBJECTS: Lexicon = include!(concat!(env!("OUT_DIR"), "/subjects.rs"));

/// A longer line is taken for a draft, if there is a shorter one that gives the order.
const LONGEST_ORDER_BYTES: usize = 400;

/// What a request is for, as far as it says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Wanted {
    pub writing: Option<Writing>,
    pub register: Option<Register>,
    /// A draft is to be rewritten or polished, rather than a text written anew.
    pub rewrite: bool,
}

/// Reads the order that a message gives, and not the draft that comes with it.
pub fn wanted(message: &str) -> Wanted {
    let typed: String = own_words(message)
        .into_iter()
        .map(|piece| match piece {
            Piece::Typed(text) => text,
            Piece::Quotation => " ",
            Piece::Block => "\n",
        })
        .collect();
    let order = order(&typed);
    let words = words(&order);
    let verb = words.iter().find(|word| word.is(REWRITE | COMPOSE));
    let rewrite = verb.is_some_and(|verb| verb.is(REWRITE));
    Wanted {
        writing: named_writing(&words).or_else(|| writing_of(&order)),
        register: register(&words),
        rewrite,
    }
}

/// The lines, or parts of a line around a colon, that ask for the style, with the short first and
/// last ones if they name a task. Without any, all the text.
fn order(typed: &str) -> String {
    let parts: Vec<&str> =
        typed.split(['\n', ':', '：']).filter(|part| !part.trim().is_empty()).collect();
    let gives_order = |&(at, part): &(usize, &&str)| {
        let is_outer = (at == 0 || at + 1 == parts.len()) && part.len() <= LONGEST_ORDER_BYTES;
        let names_task = || {
            let words = words(part);
            words[..words.len().min(4)].has(REWRITE | COMPOSE)
                || named_writing(&words).is_some() && words.len() < 8
        };
        is_outer && names_task() || intent_of(part) == Intent::Request
    };
    let order: Vec<&str> =
        parts.iter().enumerate().filter(gives_order).map(|(_, part)| *part).collect();
    if order.is_empty() { typed.into() } else { order.join("\n") }
}

fn words(mut text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() {
            return words;
        }
        let (word, length) = SUBJECTS.first_word(text);
        words.push(word);
        text = &text[length..];
    }
}

fn named_writing(words: &[Word]) -> Option<Writing> {
    let is_target = |&at: &usize| {
        let (before, word, after) = (&words[..at], words[at], &words[at + 1..]);
        let is_marked = before.closes_with(INTO | REWRITE)
            || after.opens_with(PRODUCT) && !before.closes_with(FROM);
        word.is(TARGET) || word.is(CHINESE | ENGLISH) && is_marked && !after.opens_with(TOPIC)
    };
    let at = (0..words.len()).rev().find(is_target)?;
    Some(if words[at].is(CHINESE) { Writing::Zh } else { Writing::En })
}

/// The first kind of text after the verb, or else the first of all: "turn this email into a tweet"
/// names two, and "into" picks the second.
fn register(words: &[Word]) -> Option<Register> {
    const KINDS: [(Classes, Register); 4] = [
        (TECHNICAL, Register::Technical),
        (PROFESSIONAL, Register::Professional),
        (SOCIAL, Register::Social),
        (LONGFORM, Register::Longform),
    ];
    let kind = |word: &Word| KINDS.iter().find(|(class, _)| word.is(*class)).map(|kind| kind.1);
    let verb = words.iter().position(|word| word.is(REWRITE | COMPOSE)).unwrap_or(0);
    let product = words[verb..]
        .windows(2)
        .filter(|pair| pair[0].is(INTO | REWRITE | COMPOSE))
        .find_map(|pair| kind(&pair[1]));
    product.or_else(|| words[verb..].iter().chain(&words[..verb]).find_map(kind))
}
