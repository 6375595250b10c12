//! A message as classified words and marks.

use super::class::*;
use super::lexicon::{Classes, Lexicon, Node, Phrase, Word};
use super::own_words::{Piece, own_words};
use crate::script::is_han;

static GRAMMAR: Lexicon = include!(concat!(env!("OUT_DIR"), "/grammar.rs"));

pub(super) fn words(message: &str) -> Vec<Word> {
    let mut words = Vec::with_capacity(message.len().min(1024) / 3);
    for piece in own_words(message) {
        match piece {
            Piece::Typed(text) => push_words(text, &mut words),
            // It may be the very text to work on.
            Piece::Quotation => words.push(mark(GENRE)),
            Piece::Block => words.push(mark(STOP)),
        }
    }
    words
}

fn push_words(mut text: &str, words: &mut Vec<Word>) {
    let mut previous = ' ';
    while let Some(c) = text.chars().next() {
        let mut length = c.len_utf8();
        if let Some(classes) = mark_of(previous, c, &text[length..]) {
            if classes != 0 && !words.closes_with(classes) {
                words.push(mark(classes));
            }
        } else {
            let mut word;
            (word, length) = GRAMMAR.first_word(text);
            if word.latin {
                word.classes |= by_ending(&text[..length], word.classes != 0);
            }
            words.push(word);
        }
        if c != ' ' {
            previous = text[..length].chars().next_back().unwrap_or(c);
        }
        text = &text[length..];
    }
}

fn by_ending(word: &str, is_known: bool) -> Classes {
    let head = word.split(' ').next().unwrap_or(word).trim_end_matches(['\'', '’']).as_bytes();
    match head {
        [.., b's' | b'S'] if !is_known => OWNER,
        [.., b'i' | b'I', b'n' | b'N', b'g' | b'G'] if is_known => GERUND,
        _ => 0,
    }
}

/// The classes of a mark, which are none if it means nothing, or `None` for the start of a word.
fn mark_of(previous: char, c: char, rest: &str) -> Option<Classes> {
    let inside_word = previous.is_ascii_alphanumeric() && rest.starts_with(char::is_alphanumeric);
    Some(match c {
        ' ' | '\u{3000}' if is_han(previous) && rest.starts_with(is_han) => GAP,
        '-' if inside_word => 0,
        '.' if inside_word && is_file_extension(rest) => COMPOUND,
        '\n' => STOP | GAP,
        '.' | '。' | '!' | '！' | '?' | '？' | ';' | '；' => STOP,
        ':' | '：' => COLON,
        ',' | '，' | '(' | ')' | '（' | '）' | '—' | '–' | '-' | '…' | '~' | '～' => {
            PAUSE
        }
        '、' | '/' => OR,
        '&' | '+' => AND,
        '❌' | '🚫' => FORBID,
        _ if c.is_ascii_alphanumeric() || is_han(c) || c.is_alphanumeric() => return None,
        _ => 0,
    })
}

fn is_file_extension(text: &str) -> bool {
    (1..=4).contains(&text.bytes().take(5).take_while(u8::is_ascii_lowercase).count())
}

fn mark(classes: Classes) -> Word {
    Word { classes, latin: false }
}
