//! Whether a clause tells the model to do something, or only speaks of it.

use super::class::*;
use super::lexicon::{Classes, Phrase, Word};
use super::usage::Usage;

const DIRECTIVE: Classes = PLEASE | WISH | CAUSE | FRONTING | FORBID | RETRACT;

/// Someone else is the subject: 有人模仿我…, my editor told me to….
pub(super) fn is_about_others(before: &[Word]) -> bool {
    // Whoever "my coach" is, they are someone if they say something.
    if before.opens_with(MY) && before.has(REPORT) && !before.has(GENRE | PLEASE | YOU) {
        return true;
    }
    let Some(at) = before.iter().position(|word| word.is(PERSON)) else { return false };
    let (lead, after) = (&before[..at], &before[at + 1..]);
    let takes_object =
        WRITE | CAUSE | FRONTING | PLEASE | GOVERNOR | FORBID | GENRE | WISH | DETECT | PREPOSITION;
    // 客户邮件 is a text.
    let qualifies_a_text = after.iter().take(4).any(|it| it.is(GENRE) && !it.is(ADOPT | WRITE));
    !lead.has(takes_object)
        && !qualifies_a_text
        && !after.has(YOU)
        && !after.skip(PLEASE).has(PLEASE)
}

/// 怎么模仿…, does this sound like…, …像我写的吗
pub(super) fn is_question(before: &[Word], after: &[Word]) -> bool {
    let opens_question = before.around_last(ASK).is_some_and(|(lead, _, asked)| {
        // In "write a post on why cats purr in my style" the question is the topic.
        !(lead.has(WRITE | GENRE) && asked.iter().any(|word| word.is_unknown()))
    });
    let is_polite = before.has(PLEASE) || after.has(PLEASE | FIT);
    opens_question || after.closes_with(YES_NO) && !after.closes_with(PARTICLE) && !is_polite
}

/// A statement of what is or was: 你刚才用我的风格写的…, I write in my own voice.
pub(super) fn is_statement(before: &[Word], after: &[Word]) -> bool {
    if before.iter().any(directs) {
        let recalls =
            before.skip(I | YOU | FILLER).opens_with(PAST) && !before.has(NOW | FRONTING | PLEASE);
        let remarks = before.has(COMMENT) && before.opens_with(I) && !before.has(WISH);
        return recalls || remarks;
    }
    // 用了我的风格 has happened.
    if qualifies_a_noun(after) || before.closes_with(PARTICLE) {
        return true;
    }
    let first = before.skip(FILLER | AND | YOU);
    if first.opens_with(WRITE | ADOPT) && !first.opens_with(TOLD) {
        return false;
    }
    before.has(COMMENT) || is_about_the_user(before) || is_told(before)
}

/// Using the style is the matter of some other predicate, which may well be a refusal in words that
/// the grammar doesn't know.
pub(super) fn is_embedded(usage: &Usage) -> bool {
    is_supposed(usage.before) || is_complement(usage.before) || is_subject(usage)
}

/// 你要是再用…, if you use…
fn is_supposed(before: &[Word]) -> bool {
    before.around_last(IF).is_some_and(|(lead, _, supposed)| {
        !lead.has(WISH | PLEASE)
            && supposed.only(YOU | FILLER | GOVERNOR | WRITE | KEEP | IT | THAT)
    })
}

/// "Desist from using…", "claims to write…", 我嫌你学我: an unknown verb takes ours as its object.
fn is_complement(before: &[Word]) -> bool {
    let Some(at) = before.iter().position(|word| word.is(ADOPT | WRITE | SOUND)) else {
        return false;
    };
    let (lead, verb) = (&before[..at], before[at]);
    let higher = lead.skip_back(FILLER | YOU);
    let is_infinitive = lead[higher.len()..].has(IN);
    let is_gerund = verb.is(GERUND) && higher.skip(FILLER | PLEASE | I | YOU).len() <= 2;
    let is_attitude = !verb.latin && higher.opens_with(I) && lead[higher.len()..].has(YOU);
    let is_unknown = higher.last().is_some_and(|word| word.is_unknown());
    is_unknown && (is_infinitive || is_gerund || is_attitude) && !lead.has(GENRE | IT | CAUSE)
}

/// 用我的风格写会很怪, using my style would be wrong
fn is_subject(&Usage { before, after, opens_sentence, .. }: &Usage) -> bool {
    let first = before.skip(FILLER | AND);
    if first.opens_with(GERUND) {
        let predicate = after.skip(FILLER);
        let is_order = predicate.is_empty() || predicate.opens_with(WRITE | PLEASE | CAUSE);
        return !is_order && (opens_sentence || predicate.has(BE | HABIT | TOLD));
    }
    if after.first().is_none_or(|word| word.latin) {
        return false;
    }
    let at = after
        .iter()
        .position(|word| word.is(COMMENT | TOO) || !word.is(WRITE | GENRE | THAT | FILLER));
    let predicate = &after[at.unwrap_or(after.len())..];
    // 越短越好 is an order.
    let judges = predicate.opens_with(BE | COMMENT | HABIT | TOO) && !predicate[1..].has(TOO)
        || predicate.opens_with(CAUSE) && predicate[1..].opens_with(ME);
    judges && !predicate.has(GENRE | PLEASE)
}

/// 得 is "must" or a mere particle, so it doesn't count.
fn directs(word: &Word) -> bool {
    word.is(DIRECTIVE) && !(word.is(WISH) && word.is(FILLER))
}

/// 用我的风格写的那篇, 模仿我的风格的人
fn qualifies_a_noun(after: &[Word]) -> bool {
    matches!(after, [verb, of, _, ..] if verb.is(WRITE) && !verb.latin && of.is(OF))
        || matches!(after, [of, noun, ..] if of.is(OF) && !of.latin && noun.is(PERSON))
}

fn is_about_the_user(before: &[Word]) -> bool {
    let clause = before.skip(FILLER | AND | PAST | HABIT);
    // An unpunctuated Chinese order may follow a remark that began with 我.
    let is_near = clause.skip(I).only(GOVERNOR | WRITE | FILLER | HABIT | PAST | BE);
    clause.opens_with(I) && !before.has(YOU) && (clause[0].latin || is_near)
}

/// In the past, or in a form that only states.
fn is_told(before: &[Word]) -> bool {
    let subject = before.skip_back(GOVERNOR | WRITE | SOUND | FILLER | IT | HABIT | YOU | REPORT);
    let is_past = subject.closes_with(PAST) && !before.has(SAME) && !subject.has(LIKE);
    // "A toast that sounds like me" describes what is wanted.
    let is_relative =
        before.windows(2).any(|pair| pair.opens_with(GENRE | THAT) && pair.closes_with(THAT));
    let is_inflected = before.iter().any(|word| word.is(TOLD) && !word.is(NOT)) && !is_relative;
    let is_copula = before.iter().any(|word| word.is(BE) && word.latin)
        && (before.skip(FILLER).opens_with(IT | THAT | BE)
            || before.skip_back(ADOPT | FILLER).closes_with(BE));
    is_past || is_inflected || is_copula
}
