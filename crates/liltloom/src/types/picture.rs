use super::{Measure, Register, Writing};

reply! {
    /// The figures for drawing one manner of the user's writing. With no messages, the lists of
    /// figures are empty.
    Picture {
        /// The language described.
        writing: Writing,
        /// The manner of writing described.
        register: Register,
        /// The messages behind it.
        messages: u64,
        /// Their characters.
        characters: u64,
        /// About how many more messages it takes to be dependable.
        messages_needed: u64,
        /// Every picture that has messages behind it.
        available: Vec<Subject>,
        /// What most sets the user apart, the most telling first.
        traits: Vec<Measure>,
        /// The lengths of clauses, sentences, and messages or paragraphs.
        rhythm: Vec<Spread>,
        /// The common marks, as the user writes them.
        marks: Vec<Sign>,
        /// Favourite words, the most telling first.
        words: Vec<Sign>,
        /// What plainly differs in the newest messages. Here `usual` is the user's earlier rate.
        shifts: Vec<Measure>,
        /// The newest messages that were compared, or 0 while there are too few.
        recent_messages: u64,
    }

    /// What a picture can be drawn of.
    Subject {
        /// The language.
        writing: Writing,
        /// The manner of writing.
        register: Register,
        /// The messages behind it.
        messages: u64,
    }

    /// A mark or a word.
    Sign {
        /// As it is written.
        text: String,
        /// How often.
        measure: Measure,
    }

    /// How lengths are spread.
    Spread {
        /// The median.
        median: Measure,
        /// From the shortest up.
        bands: Vec<Band>,
    }

    /// The lengths from its own up to the next band's.
    Band {
        /// The shortest.
        from: u16,
        /// The user's share of them, from 0 to 1.
        share: f64,
        /// Other people's.
        usual: f64,
    }
}
