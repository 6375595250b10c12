//! A mention among the words around it, and whether it is about writing at all.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};
use super::mention::Kind;

/// A clause of at most so many more words leans on its neighbours for its subject.
const SHORT_CLAUSE: usize = 5;

pub(super) struct Usage<'a> {
    pub(super) kind: Kind,
    pub(super) before: &'a [Word],
    pub(super) after: &'a [Word],
    /// The classes of the words in the clauses on either side.
    pub(super) nearby: Classes,
    pub(super) opens_sentence: bool,
    /// The next clause begins with "but".
    pub(super) is_conceded: bool,
}

impl Usage<'_> {
    /// The verb or preposition whose object the mention is.
    pub(super) fn governor(&self) -> Option<Word> {
        let knowing =
            if matches!(self.kind, Kind::Voice | Kind::Style) { KNOWLEDGE | YOU } else { 0 };
        let stops = |word: &Word| word.is(GOVERNOR) || !word.is(FILLER | THAT | SAME | knowing);
        let at = self.before.iter().rposition(stops)?;
        let (lead, word) = (&self.before[..at], self.before[at]);
        // 得是我的口气 and "should be my voice" ask for a likeness.
        let must_be = word.is(BE)
            && !word.is(NOT)
            && lead.skip_back(OF).iter().rev().take(5).any(|it| it.is(WISH));
        let classes = if must_be { LIKE } else { word.classes };
        Some(Word { classes, ..word }).filter(|word| word.is(GOVERNOR))
    }

    pub(super) fn is_governed_by(&self, classes: Classes) -> bool {
        self.governor().is_some_and(|word| word.is(classes))
    }

    pub(super) fn in_clause(&self, classes: Classes) -> bool {
        self.before.has(classes) || self.after.has(classes)
    }

    pub(super) fn is_near(&self, classes: Classes) -> bool {
        self.nearby & classes != 0
    }

    pub(super) fn is_about_writing(&self) -> bool {
        let of_another_field =
            self.in_clause(DOMAIN) && !self.in_clause(WRITE) && !self.before.has(GENRE);
        let of_code = self.in_clause(CODE) && !self.in_clause(GENRE);
        if of_another_field || of_code && self.kind != Kind::Voice {
            return false;
        }
        match self.kind {
            Kind::Voice | Kind::Feature => true,
            Kind::Style => {
                self.in_clause(WRITE | GENRE) || self.is_near(GENRE) || !self.is_near(DOMAIN | CODE)
            }
            Kind::Manner => self.speaks_of_writing(),
            Kind::Writer => self.is_imitated() || self.is_likened(),
            Kind::Doer => self.is_governed_by(LIKE) && self.before.has(WRITE | SOUND),
            Kind::Person => self.is_imitated() || self.is_likened() && self.speaks_of_manner(),
        }
    }

    fn speaks_of_writing(&self) -> bool {
        let is_short = self.before.len() + self.after.len() <= SHORT_CLAUSE;
        let leans =
            is_short && self.is_near(WRITE | GENRE | QUALITY) && !self.is_near(DOMAIN | CODE);
        let is_ordered = self.in_clause(WISH | PLEASE | CAUSE | FORBID | DROP) || is_short;
        self.in_clause(WRITE) || self.in_clause(GENRE) && is_ordered || leans
    }

    /// "Like me" is a way to write only after a verb of writing, or with nothing else said.
    fn speaks_of_manner(&self) -> bool {
        let is_chinese = self.governor().is_some_and(|word| !word.latin);
        // "A girl like me."
        let likened = self.before.skip_back(LIKE).last();
        if !is_chinese && likened.is_some_and(|word| word.is_unknown() || word.is(PERSON)) {
            return false;
        }
        // Otherwise "like" may be the verb.
        let is_graded = self.before.skip_back(LIKE).closes_with(FILLER | NEGATION);
        let only_likens =
            self.before.only(FILLER | LIKE | NEGATION | WISH | PLEASE | THAT | GENRE | CAUSE | IT)
                && self.after.only(FILLER | PLEASE | TOO | FIT | DROP);

        self.before.has(WRITE | SOUND | VOICE | STYLE)
            || self.before.opens_with(CAUSE | FRONTING) && self.before.has(GENRE)
            || is_chinese && self.after.has(WRITE)
            || (is_chinese || is_graded)
                && only_likens
                && (self.speaks_of_writing()
                    || self.before.has(FORBID | DROP) && !self.before.has(BE))
    }

    fn is_imitated(&self) -> bool {
        self.is_governed_by(IMITATE)
            || self.is_governed_by(PRETEND)
                && (self.kind == Kind::Writer
                    || self.in_clause(WRITE | GENRE)
                    || self.is_near(WRITE | GENRE))
    }

    fn is_likened(&self) -> bool {
        let Some(governor) = self.governor() else { return false };
        let closing = self.after.skip(FILLER | GENRE | KEEP | WRITE);
        if governor.is(OR) {
            // 跟 and 和 mean "with", unless 一样 follows.
            closing.opens_with(SAME | CONTRARY)
        } else if governor.is(LIKE) {
            // "As I wrote" and 就像我之前写的那样 recall, unless something is to be done so.
            let acts = WRITE | SOUND | ADOPT | CAUSE | NEGATION | PLEASE | WISH | TOO | STYLE_NOUN;
            let may_recall =
                governor.latin || self.before.only(LIKE | FILLER) && self.after.has(SAME);
            self.kind == Kind::Person
                || !may_recall
                || self.before.has(acts)
                || self.after.has(WRITE)
        } else {
            governor.is(ADOPT) && self.after.opens_with(SAME)
        }
    }
}
