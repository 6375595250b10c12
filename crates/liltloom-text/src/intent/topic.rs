//! The stance of a mention that no verb governs, because the verb comes last or there is none.

use super::class::*;
use super::ellipsis::{Answer, answer};
use super::force::is_statement;
use super::lexicon::{Phrase, Word};
use super::mention::Kind;
use super::stance::Stance;
use super::usage::Usage;

/// …的文章
pub(super) fn qualifies_a_text(after: &[Word]) -> bool {
    matches!(after, [of, text, ..] if of.is(OF) && !of.latin && text.is(GENRE))
}

pub(super) fn as_topic(usage: &Usage) -> Stance {
    if is_turned_down_as_topic(usage) {
        Stance::Declines
    } else if is_taken_up_as_topic(usage) || is_named_alone(usage) {
        Stance::Asks
    } else {
        Stance::Mentions
    }
}

/// 我的风格就不用了, 我的语气不要出现在…; but 我的文笔不好 only judges.
fn is_turned_down_as_topic(&Usage { before, after, .. }: &Usage) -> bool {
    if let Some(answer) = answer(after) {
        return answer == Answer::No
            && after.has(FORBID | DROP | REFUSE | ADOPT | FIT | WISH | NOW);
    }
    let [negation, rest @ ..] = after.skip(FILLER | THAT | YOU) else { return false };
    let refuses = negation.is(FORBID) && !rest.has(TOO | QUALITY | DROP | DEVIATE)
        || negation.is(NOT) && rest.opens_with(FIT);
    refuses && before.only(FILLER | THAT | GENRE | PLEASE)
}

fn is_taken_up_as_topic(&Usage { before, after, .. }: &Usage) -> bool {
    // 我的文风要保留
    let is_adopted = answer(after) == Some(Answer::Yes)
        && !before.closes_with(PREPOSITION)
        && !after.skip(FILLER).opens_with(BE);
    // 我平时怎么写你就怎么写
    let (joint, echo) = after.split_while(YOU | FILLER | PLEASE);
    let is_echoed = !joint.is_empty() && echo.opens_with(HOW) && echo.has(WRITE | SAY);
    // 写一篇我的风格的文章
    let is_ordered = qualifies_a_text(after)
        && before.skip_back(THAT | FILLER).closes_with(WRITE | GENRE | PLEASE);
    (is_adopted || is_echoed || is_ordered) && !is_statement(before, &[])
}

/// "A birthday post, my style."
fn is_named_alone(usage: &Usage) -> bool {
    let Usage { before, after, opens_sentence, .. } = *usage;
    let lead = if opens_sentence { before.skip(I) } else { before };
    let is_alone = lead.only(FILLER | PLEASE | WISH | RETRACT) && after.only(FILLER | PLEASE);
    let is_called_for = usage.in_clause(PLEASE | WISH | RETRACT)
        || !opens_sentence && usage.is_near(GENRE | STYLE_NOUN | QUALITY);
    is_alone && is_called_for && matches!(usage.kind, Kind::Voice | Kind::Style)
}
