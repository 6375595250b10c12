//! Whether a clause tells the model to do something, or only speaks of it.

use super::class::*;
use super::lexicon::{Phrase, Word};

/// Someone else is the subject: 有人模仿我…, my editor told me to….
pub(super) fn is_about_others(before: &[Word]) -> bool {
    let Some(at) = before.iter().position(|word| word.is(PERSON)) else { return false };
    let (lead, after) = (&before[..at], &before[at + 1..]);
    let is_object = lead.has(
        WRITE | CAUSE | FRONTING | PLEASE | ADOPT | LIKE | IN | FORBID | GENRE | WISH | DETECT,
    ) || lead.closes_with(FILLER)
        && !lead.closes_with(OF | NOW | COMMENT)
        && !lead[lead.len() - 1].latin;
    let describes_a_text =
        after.iter().take(4).any(|word| word.is(GENRE) && !word.is(ADOPT | WRITE));
    !is_object && !describes_a_text && !after.has(PLEASE | YOU)
}

/// 怎么模仿…, does this sound like…, …像我写的吗
pub(super) fn is_question(before: &[Word], after: &[Word]) -> bool {
    let asks = before.iter().rposition(|word| word.is(ASK)).is_some_and(|at| {
        // In "write a post on why cats purr in my style" the question is the topic.
        let is_topic = before[..at].has(WRITE | GENRE)
            && before[at + 1..].iter().any(|word| word.classes == 0);
        !is_topic && !before[at + 1..].has(PLEASE) | before[at].is(WHY) | !before[at].latin
    });
    let asks_yes_or_no = after.closes_with(YES_NO)
        && !after.closes_with(PARTICLE)
        && !before.has(PLEASE)
        && !after.has(PLEASE | FIT);
    asks || asks_yes_or_no
}

/// A statement of what is or was: 你刚才用我的风格写的…, I write in my own voice.
pub(super) fn is_statement(before: &[Word], after: &[Word]) -> bool {
    let directs = PLEASE | WISH | CAUSE | FRONTING | FORBID | RETRACT;
    let since_directive = before.iter().rposition(|word| {
        word.is(directs) && !word.is(TOLD) && !(word.is(FILLER) && word.is(WISH))
    });
    let lead = &before[since_directive.map_or(0, |at| at + 1)..];
    let is_directed = since_directive.is_some();
    if is_directed {
        let recalls =
            before.skip(I | YOU | FILLER).opens_with(PAST) && !before.has(NOW | FRONTING | PLEASE);
        return recalls || before.has(COMMENT) && before.opens_with(I) && !before.has(WISH);
    }
    let is_imperative = lead
        .skip(FILLER | AND | YOU)
        .first()
        .is_some_and(|verb| verb.is(WRITE | ADOPT) && !verb.is(TOLD));
    let describes_a_text = after.skip(FILLER & !OF).opens_with(WRITE)
        && after[1..].opens_with(OF)
        && !after[0].latin
        && after.len() > 2;
    if is_imperative {
        let is_subject = after.skip(FILLER | WRITE | IT | THAT).opens_with(BE)
            && before.opens_with(ADOPT | WRITE)
            && before[0].latin;
        return describes_a_text || is_subject;
    }
    let verbs = ADOPT | WRITE | LIKE | SOUND | IN | FILLER;
    let subject = lead.skip_back(verbs | IT | HABIT | YOU | REPORT);
    let has_subject = lead.skip(FILLER | AND | PAST | HABIT).opens_with(I)
        && !lead.has(YOU)
        && (lead[0].latin || subject.closes_with(I));
    describes_a_text
        || has_subject
        || lead.has(COMMENT)
        || lead.iter().any(|word| word.is(TOLD) && !word.is(NOT))
            && !lead.has(GENRE) | !lead.has(THAT)
        || subject.closes_with(PAST) && !lead.has(SAME) && !subject.has(LIKE)
        || lead.iter().any(|word| word.is(BE) && word.latin)
            && lead.skip(FILLER).opens_with(IT | THAT | BE)
}
