//! A rough part of speech for English words. Which follows which shows how sentences are built.

macro_rules! roles {
    ($($role:ident $name:literal),* $(,)?) => {
        /// Positions are ids in every journal: only ever append.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Role { $($role),* }

        impl Role {
            pub(crate) const NAMES: &[&str] = &[$($name),*];
        }
    };
}

roles! {
    End "end", Comma "comma", Mark "mark", Number "number", Other "other", Capital "capital",
    Ing "ing", Ed "ed", Ly "ly", Plural "s", Indefinite "indefinite", Definite "definite",
    Pointer "pointer", Speaker "speaker", We "we", You "you", Subject "subject",
    Possessive "possessive", Object "object", Of "of", To "to", Preposition "preposition", Be "be",
    Auxiliary "auxiliary", Modal "modal", Negation "negation", Joiner "joiner",
    Conjunction "conjunction", Relative "relative", Quantifier "quantifier", Adverb "adverb",
}

impl Role {
    /// For a word that `data/roles.txt` doesn't list.
    pub(super) fn by_spelling(word: &str) -> Role {
        match word.as_bytes() {
            [b'0'..=b'9', ..] => Role::Number,
            [.., b'i', b'n', b'g'] => Role::Ing,
            [.., b'e', b'd'] => Role::Ed,
            [.., b'l', b'y'] => Role::Ly,
            [b'A'..=b'Z', ..] => Role::Capital,
            [.., b's'] => Role::Plural,
            _ => Role::Other,
        }
    }
}
