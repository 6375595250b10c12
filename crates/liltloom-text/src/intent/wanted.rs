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
    /// A text that anyone may read.
    PUBLIC,
    REWRITE,
    TRANSLATE,
    COMPOSE,
}

static SUBJECTS: Lexicon = include!(concat!(env!("OUT_DIR"), "/subjects.rs"));

/// In how many words an order gets to its verb.
const SHORT_ORDER: usize = 6;

/// What a request is for, as far as it says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Wanted {
    pub writing: Option<Writing>,
    pub register: Option<Register>,
    /// A draft is to be rewritten or polished, rather than a text written anew.
    pub rewrite: bool,
    /// It goes to a boss, a client or the like.
    pub is_for_work: bool,
}

/// Reads the order that a message gives, apart from any draft that comes with it.
pub fn wanted(message: &str) -> Wanted {
    let (order, draft) = order_and_draft(&typed(message));
    let words = words(&order);
    let verb = words.iter().find(|word| word.is(REWRITE | COMPOSE));
    let rewrite = verb.is_some_and(|verb| verb.is(REWRITE)) || super::humanize::is_asked(&order);
    let is_for_work = super::recipient::is_for_work(&order);
    // A draft stays in its language, whichever the order is given in.
    let keeps_language = rewrite && !words.has(TRANSLATE);
    let drafted = || writing_of(&draft).filter(|_| keeps_language);
    Wanted {
        writing: named_writing(&words).or_else(drafted).or_else(|| writing_of(&order)),
        register: match register(&words) {
            None | Some(Register::Social) if is_for_work => Some(Register::Professional),
            named => named,
        },
        rewrite,
        is_for_work,
    }
}

pub(super) fn order_of(message: &str) -> String {
    order_and_draft(&typed(message)).0
}

/// Whether an order names a post or an article.
pub(super) fn is_for_the_public(order: &str) -> bool {
    words(order).has(PUBLIC | LONGFORM)
}

fn typed(message: &str) -> String {
    let text = |piece| match piece {
        Piece::Typed(text) => text,
        Piece::Quotation => " ",
        Piece::Block => "\n",
    };
    own_words(message).into_iter().map(text).collect()
}

/// Splits at line breaks and colons. The order is each part that asks for the style, and the first
/// if it names a task; with no such part it is the whole text.
fn order_and_draft(typed: &str) -> (String, String) {
    let (mut order, mut draft) = (String::new(), String::new());
    let parts = typed.split_inclusive(['\n', ':', '：']).filter(|part| !part.trim().is_empty());
    for (at, part) in parts.enumerate() {
        let asks = intent_of(part) == Intent::Request;
        if asks || at == 0 && names_task(part) || names_only_a_language(part) {
            order += part;
        } else {
            draft += part;
        }
    }
    if order.is_empty() { (draft, order) } else { (order, draft) }
}

fn names_task(part: &str) -> bool {
    words(part).iter().take(SHORT_ORDER).any(|word| word.is(REWRITE | COMPOSE))
}

fn names_only_a_language(part: &str) -> bool {
    let words = words(part);
    words.len() <= SHORT_ORDER && named_writing(&words).is_some()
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

/// The kind of text that the verb yields, or else any that is named.
fn register(words: &[Word]) -> Option<Register> {
    const KINDS: [(Classes, Register); 4] = [
        (TECHNICAL, Register::Technical),
        (PROFESSIONAL, Register::Professional),
        (SOCIAL, Register::Social),
        (LONGFORM, Register::Longform),
    ];
    let kind = |word: &Word| KINDS.iter().find(|(class, _)| word.is(*class)).map(|kind| kind.1);
    let verb = words.iter().position(|word| word.is(REWRITE | COMPOSE)).unwrap_or(0);
    let (lead, order) = words.split_at(verb);
    let mut objects = order
        .windows(2)
        .filter(|pair| pair[0].is(INTO | REWRITE | COMPOSE))
        .filter_map(|pair| kind(&pair[1]));
    // "Turn this email into a tweet" names its source first.
    let product = if order.opens_with(REWRITE) { objects.next_back() } else { objects.next() };
    product.or_else(|| order.iter().chain(lead).find_map(kind))
}
