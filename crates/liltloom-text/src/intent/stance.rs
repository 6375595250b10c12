//! What one clause does with one mention of the user's style.

use super::class::*;
use super::ellipsis::{Answer, answer};
use super::force::{is_about_others, is_question, is_statement};
use super::lexicon::{Classes, Phrase, Word};
use super::mention::Kind;
use super::polarity::{Polarity, polarity};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Asks,
    Declines,
    /// Finds the style lacking in a text, which asks for it if a rewrite is asked for too.
    Misses,
    Doubtful,
    /// Only speaks of it, though a later clause may refer back.
    Mentions,
}

pub(super) struct Use<'a> {
    pub(super) kind: Kind,
    pub(super) before: &'a [Word],
    pub(super) after: &'a [Word],
    /// The classes of the words in the clauses on either side.
    pub(super) nearby: Classes,
    pub(super) opens_sentence: bool,
}

impl Use<'_> {
    /// `None` when it turns out not to be about writing.
    pub(super) fn stance(&self) -> Option<Stance> {
        if let Some(stance) = self.authorship() {
            return Some(stance);
        }
        if !self.is_about_writing() {
            return None;
        }
        let (before, after) = (self.before, self.after);
        if is_about_others(before) {
            return Some(Stance::Mentions);
        }
        let stance = match polarity(before) {
            _ if is_question(before, after) => Stance::Mentions,
            Polarity::Denied => self.denied(),
            Polarity::Lacking if before.skip(FILLER).opens_with(I) => Stance::Mentions,
            Polarity::Lacking => Stance::Misses,
            Polarity::Doubtful => Stance::Doubtful,
            Polarity::Insisted => Stance::Asks,
            Polarity::Plain => self.affirmed(),
        };
        let names_only_the_product = self.kind == Kind::Feature
            && stance == Stance::Asks
            && !self.governor().is_some_and(|verb| verb.is(ADOPT));
        Some(if names_only_the_product { Stance::Mentions } else { stance })
    }

    /// The verb or preposition whose object the mention is.
    fn governor(&self) -> Option<Word> {
        let governs = |word: &&Word| word.is(ADOPT | LIKE | IN) || !word.is(FILLER | THAT | SAME);
        self.before.iter().rev().find(governs).copied().filter(|word| word.is(ADOPT | LIKE | IN))
    }

    fn in_clause(&self, classes: Classes) -> bool {
        self.before.has(classes) || self.after.has(classes)
    }

    fn is_about_writing(&self) -> bool {
        let text = WRITE | GENRE;
        let speaks_of_writing = self.in_clause(text) || self.nearby & text != 0;
        let governor = self.governor().map_or(0, |word| word.classes);
        let other_field =
            self.in_clause(DOMAIN) && !self.in_clause(WRITE) && !self.before.has(GENRE);
        let of_code = self.in_clause(CODE) && !self.in_clause(GENRE);
        match self.kind {
            Kind::Voice => !other_field,
            Kind::Feature => !other_field && !of_code,
            Kind::Style => {
                !other_field
                    && !of_code
                    && (speaks_of_writing || self.nearby & (DOMAIN | CODE) == 0)
            }
            Kind::Manner => {
                !other_field
                    && !of_code
                    && speaks_of_writing
                    && (self.in_clause(text) || self.nearby & (DOMAIN | CODE) == 0)
            }
            Kind::Writer => {
                governor & (LIKE | ADOPT) != 0
                    && !of_code
                    && !other_field
                    && self.compares()
                    && (governor & (LIKE | IMITATE) != 0 || self.after.opens_with(SAME))
            }
            Kind::Person => {
                let is_told_how = self.in_clause(WRITE | SOUND | STYLE_NOUN);
                let likens = governor & LIKE != 0
                    && self.compares()
                    && (is_told_how
                        || speaks_of_writing
                            && self.after.only(FILLER | PLEASE)
                            && self.before.only(
                                FILLER
                                    | LIKE
                                    | NEGATION
                                    | WISH
                                    | PLEASE
                                    | THAT
                                    | GENRE
                                    | CAUSE
                                    | IT,
                            ));
                let as_usual = governor & ADOPT != 0 && self.after.opens_with(SAME) && is_told_how;
                (governor & IMITATE != 0 || likens || as_usual) && !other_field && !of_code
            }
        }
    }

    /// 跟 and 和 mean "with" unless 一样 follows, and "as I wrote" recalls rather than likens.
    fn compares(&self) -> bool {
        match self.governor() {
            Some(word) if word.is(OR) => {
                self.after.skip(FILLER | GENRE | KEEP | WRITE).opens_with(SAME)
            }
            Some(word) if word.latin && word.is(LIKE) => {
                self.before.has(WRITE | SOUND | ADOPT | CAUSE | NEGATION | PLEASE)
                    || self.kind == Kind::Person
            }
            _ => true,
        }
    }

    /// 别让人看出是我写的, so nobody can tell I didn't write it: each negation turns it round.
    fn authorship(&self) -> Option<Stance> {
        let at = self.before.iter().rposition(|word| word.is(DETECT))?;
        let claim = &self.before[at + 1..];
        let is_claim = claim.only(BE | NOT | IT | THAT | FILLER | GENRE)
            && (self.kind == Kind::Writer || self.kind == Kind::Person && claim.has(BE));
        let is_aim = self.before[..at].has(CAUSE | WISH | FORBID | WRITE)
            || self.before[at].is(NOT) && self.nearby & WRITE != 0;
        if !is_claim || !is_aim || self.before.has(ASK) {
            return None;
        }
        let negations = self.before.iter().filter(|word| word.is(FORBID | NOT)).count()
            + usize::from(self.after.opens_with(NOT));
        let denies_authorship = claim.has(NOT) || self.after.opens_with(NOT);
        Some(match (negations, denies_authorship) {
            (0, _) | (2, true) => Stance::Asks,
            (1, _) => Stance::Declines,
            _ => Stance::Doubtful,
        })
    }

    fn denied(&self) -> Stance {
        // "Not my style" alone is an idiom, and "I avoid…" a habit.
        let is_idiom = self.opens_sentence
            && self.before.only(NOT | FILLER)
            && self.governor().is_none()
            && self.before[0].latin;
        let is_habit = self.before.opens_with(I)
            && self.before[0].latin
            && !self.before.has(YOU | WISH | CAUSE | IT | THAT | REPORT);
        if is_idiom || is_habit { Stance::Mentions } else { Stance::Declines }
    }

    fn affirmed(&self) -> Stance {
        let (before, after) = (self.before, self.after);
        let governor = self.governor();
        // Chinese may put the verb last, and a request may be turned down in the same breath.
        let predicate = if governor.is_some() { after.skip(WRITE | IT | OF | SAME) } else { after };
        match answer(predicate) {
            Some(Answer::No) if !before.has(FRONTING) || !before.has(FORBID) => {
                return Stance::Declines;
            }
            Some(Answer::Yes)
                if governor.is_none()
                    && !is_statement(before, &[])
                    && !predicate.skip(FILLER).opens_with(BE) =>
            {
                return Stance::Asks;
            }
            _ => {}
        }
        let Some(governor) = governor else {
            let is_alone =
                before.only(FILLER | PLEASE | WISH | I | RETRACT) && after.only(FILLER | PLEASE);
            let is_asked = self.in_clause(PLEASE | WISH | RETRACT)
                || self.nearby & (WRITE | STYLE_NOUN) != 0 && !self.opens_sentence;
            return if is_alone && is_asked && self.kind != Kind::Manner {
                Stance::Asks
            } else {
                Stance::Mentions
            };
        };
        if governor.is(LIKE)
            && before.skip_back(LIKE).iter().rev().take(2).any(|word| word.is(TOO))
            && !after.has(TOO)
        {
            return Stance::Declines;
        }
        let needs_a_verb = !governor.is(ADOPT | LIKE);
        let has_verb = before.has(WRITE | GENRE | CAUSE | KEEP | SOUND | IT | THAT | WISH)
            || before.only(FILLER | PLEASE | IN | RETRACT | AND | QUALITY);
        if needs_a_verb && !has_verb || is_statement(before, after) {
            return Stance::Mentions;
        }
        Stance::Asks
    }
}
