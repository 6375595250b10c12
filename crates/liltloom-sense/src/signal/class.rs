//! The word classes of `words.txt`.

use crate::tagger::{Tagger, classes};

classes! {
    // What a wish is about: a feature of text, a way of putting things,
    // the assistant's replies at large, a kind of document.
    STYLE MANNER REPLY GENRE SYNONYM
    // Verbs of composing; those that can only mean talking; those that open a one-off job.
    VERB SPEECH TASK
    // How long a wish holds.
    STANDING ALWAYS REPEATED HABIT COMPLAINT ONCE THIS WHEN THEN
    // How it is put. LEAD words may come before an imperative, and mean nothing alone.
    NOT FORBID INSTEAD LIKE WANT LEAD ORDER
    // Who speaks, and whether in earnest.
    ME YOU OTHER SOURCE IF ROLE PAST ASK QUOTED
    // Stances: verbs that need the user as subject, then phrases and adverbs that don't.
    PREDICT BELIEVE OMEN LIKELY
    // The future, and what it brings: FATE befalls one, a RESULT can also be planned.
    WILL MAY FATE RESULT BECAUSE JOINT
    TECHNICAL PRODUCT MARKET SCHEDULE PEOPLE CAREER LIFE
}

pub(super) static TAGGER: Tagger<8192> = Tagger::new(include_str!("words.txt"), NAMES);
