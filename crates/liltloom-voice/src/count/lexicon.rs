//! Looking words up in the closed vocabulary, which the build script compiles from `data/`.

use liltloom_text::script::Writing;

use super::packed::{Packed, SLOTS};
use super::role::Role;

include!(concat!(env!("OUT_DIR"), "/lexicon.rs"));

/// A Han character or a Latin word that some listed word holds; 0 for any other.
pub(crate) type Symbol = u16;

/// What else a word is evidence of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Plain,
    Contracted,
    /// A contraction without its apostrophe.
    Unmarked,
    Uncontracted,
    British,
    American,
    /// In capitals it is emphasis, never an acronym.
    Stressed,
    Particle,
}

struct Node {
    /// The word's index plus one, `LOOKALIKE`, or 0 for a mere prefix.
    entry: u16,
    start: u16,
    end: u16,
    /// A bit for each edge's symbol modulo 128, which rules out most symbols without a search.
    filter: u128,
}

pub(crate) struct Lexicon {
    pub(crate) words: &'static [&'static str],
    pub(crate) classes: &'static [Class],
    roots: &'static [u16],
    nodes: &'static [Node],
    edges: &'static [(Symbol, u16)],
}

impl Lexicon {
    pub(crate) fn of(writing: Writing) -> &'static Lexicon {
        match writing {
            Writing::Zh => &ZH,
            Writing::En => &EN,
        }
    }

    /// Reports each entry that `symbols` starts with, shortest first: its length, and its index
    /// unless it is a lookalike.
    #[inline]
    pub(crate) fn prefixes(&self, symbols: &[Symbol], mut found: impl FnMut(usize, Option<usize>)) {
        let mut at = symbols.first().map_or(0, |&first| self.roots[usize::from(first)]);
        let mut length = 1;
        while at != 0 {
            let node = &self.nodes[usize::from(at)];
            match node.entry {
                0 => {}
                LOOKALIKE => found(length, None),
                entry => found(length, Some(usize::from(entry) - 1)),
            }
            let Some(&next) =
                symbols.get(length).filter(|&&next| node.filter >> (next % 128) & 1 == 1)
            else {
                return;
            };
            let edges = &self.edges[usize::from(node.start)..usize::from(node.end)];
            at = edges.binary_search_by_key(&next, |edge| edge.0).map_or(0, |found| edges[found].1);
            length += 1;
        }
    }

    /// The index of the word that is spelled by exactly these symbols.
    pub(crate) fn spelled(&self, symbols: &[Symbol]) -> Option<usize> {
        let mut whole = None;
        self.prefixes(symbols, |length, word| whole = word.filter(|_| length == symbols.len()));
        whole
    }

    /// The index of a word in either script and any case.
    pub(crate) fn find(&self, word: &str) -> Option<usize> {
        let symbols: Vec<Symbol> = if word.is_ascii() {
            word.split(' ').map(|part| latin(Packed::of(part))).collect()
        } else {
            word.chars().map(|c| han(c).symbol()).collect()
        };
        self.spelled(&symbols)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Han(u16);

impl Han {
    /// The same for both scripts.
    pub(crate) fn symbol(self) -> Symbol {
        self.0 & !(SIMPLIFIED | TRADITIONAL)
    }

    pub(crate) fn is_simplified(self) -> bool {
        self.0 & SIMPLIFIED != 0
    }

    pub(crate) fn is_traditional(self) -> bool {
        self.0 & TRADITIONAL != 0
    }
}

pub(crate) fn han(c: char) -> Han {
    Han(HAN.get((c as usize).wrapping_sub(0x4E00)).copied().unwrap_or(0))
}

pub(super) fn role(symbol: Symbol, word: &str) -> Role {
    match ROLES[usize::from(symbol)] {
        Role::Other => Role::by_spelling(word),
        role => role,
    }
}

pub(crate) fn latin(word: Packed) -> Symbol {
    let mut slot = word.slot();
    loop {
        let symbol = LATIN_SLOTS[slot];
        if symbol == 0 || LATIN_KEYS[usize::from(symbol)] == word.key {
            return symbol;
        }
        slot = (slot + 1) % SLOTS;
    }
}
