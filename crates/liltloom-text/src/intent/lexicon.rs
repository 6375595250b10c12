//! Cutting a text into the longest known words, with a trie that the build script wrote.

use std::ops::Range;

/// A set of word classes, one bit each. The empty set is a word that the grammar doesn't know.
pub(super) type Classes = u128;

/// Declares each name as a set of one class.
macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name,)* }
        $($(#[$doc])* pub(super) const $name: Classes = 1 << Bit::$name as u32;)*
    };
}
pub(super) use classes;

#[derive(Debug, Clone, Copy)]
pub(super) struct Word {
    pub(super) classes: Classes,
    pub(super) latin: bool,
}

impl Word {
    pub(super) fn is(self, any_of: Classes) -> bool {
        self.classes & any_of != 0
    }
}

/// Questions about a run of words.
pub(super) trait Phrase {
    fn has(&self, any_of: Classes) -> bool;
    fn only(&self, any_of: Classes) -> bool;
    fn opens_with(&self, any_of: Classes) -> bool;
    fn closes_with(&self, any_of: Classes) -> bool;
    fn split_while(&self, any_of: Classes) -> (&Self, &Self);
    fn skip(&self, any_of: Classes) -> &Self;
    fn skip_back(&self, any_of: Classes) -> &Self;
    /// The last word of these classes, with what is before and after it.
    fn around_last(&self, any_of: Classes) -> Option<(&Self, Word, &Self)>;
}

impl Phrase for [Word] {
    fn has(&self, any_of: Classes) -> bool {
        self.iter().any(|word| word.is(any_of))
    }

    fn only(&self, any_of: Classes) -> bool {
        self.iter().all(|word| word.is(any_of))
    }

    fn opens_with(&self, any_of: Classes) -> bool {
        self.first().is_some_and(|word| word.is(any_of))
    }

    fn closes_with(&self, any_of: Classes) -> bool {
        self.last().is_some_and(|word| word.is(any_of))
    }

    fn split_while(&self, any_of: Classes) -> (&Self, &Self) {
        self.split_at(self.iter().take_while(|word| word.is(any_of)).count())
    }

    fn skip(&self, any_of: Classes) -> &Self {
        self.split_while(any_of).1
    }

    fn skip_back(&self, any_of: Classes) -> &Self {
        &self[..self.iter().rposition(|word| !word.is(any_of)).map_or(0, |at| at + 1)]
    }

    fn around_last(&self, any_of: Classes) -> Option<(&Self, Word, &Self)> {
        let at = self.iter().rposition(|word| word.is(any_of))?;
        Some((&self[..at], self[at], &self[at + 1..]))
    }
}

pub(super) struct Node {
    pub(super) edges: Range<u16>,
    /// `None` where no word ends.
    pub(super) classes: Option<Classes>,
}

pub(super) struct Lexicon {
    pub(super) nodes: &'static [Node],
    /// Each node's edges are sorted by character.
    pub(super) edges: &'static [(char, u16)],
}

impl Lexicon {
    /// The word that starts a text and its length in bytes. An unknown word is a run of Latin
    /// letters and digits, or else one character.
    pub(super) fn first_word(&self, text: &str) -> (Word, usize) {
        let latin = text.starts_with(is_latin);
        let (classes, length) = self.longest_match(text).unwrap_or_else(|| {
            let length = match text.chars().next() {
                Some(first) if !latin => first.len_utf8(),
                _ => text.find(|c| !is_latin(c) && !is_apostrophe(c)).unwrap_or(text.len()),
            };
            (0, length)
        });
        (Word { classes, latin }, length)
    }

    fn longest_match(&self, text: &str) -> Option<(Classes, usize)> {
        let (mut node, mut longest, mut previous) = (&self.nodes[0], None, ' ');
        for (at, c) in text.char_indices() {
            let inside_word = is_latin(previous) && is_apostrophe(c);
            let extra_space = at > 0 && previous == ' ' && c == ' ';
            previous = c;
            if inside_word || extra_space {
                continue;
            }
            let edges = &self.edges[node.edges.start.into()..node.edges.end.into()];
            let Ok(edge) = edges.binary_search_by_key(&fold(c), |edge| edge.0) else { break };
            node = &self.nodes[usize::from(edges[edge].1)];
            let end = at + c.len_utf8();
            if let Some(classes) = node.classes
                && !(is_latin(c) && continues_word(&text[end..]))
            {
                longest = Some((classes, end));
            }
        }
        longest
    }
}

/// Also true inside `style_guide`, which is a name.
fn continues_word(rest: &str) -> bool {
    match rest.strip_prefix(|c| is_apostrophe(c) || c == '_') {
        Some(rest) => rest.starts_with(is_latin),
        None => rest.starts_with(is_latin),
    }
}

fn is_latin(c: char) -> bool {
    fold(c).is_ascii_alphanumeric()
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '´' | 'ʼ' | '`' | '＇')
}

/// Lower case and half width.
fn fold(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8).to_ascii_lowercase(),
        _ => c.to_ascii_lowercase(),
    }
}
