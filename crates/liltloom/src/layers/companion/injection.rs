//! What the companion layer gives a turn unasked.

use liltloom_text::sentence::whole_graphemes;

use super::{followups, voices, wording};
use crate::capture::Parsed;
use crate::conversation::DEFAULT_PARTNER;
use crate::engine::{Profile, Transaction};
use crate::layer::{Contribution, Injection, Prompt, Reply};
use crate::{Limit, Slot, Writing, framing, ids};

/// From this grade of distress, nothing else is brought up.
const GRAVE: u8 = 2;

annex!(
    /// A print of the persona and of the card that were given last.
    Given([Option<u16>; 2]), "character", false
);
annex!(
    /// The clichés of the last reply, if it sounded like a machine.
    Correction(Option<Vec<String>>), "correction", true
);

/// Nothing records that it was given.
pub(super) fn care(profile: &Profile, parsed: &Parsed, writing: Writing) -> Option<(String, bool)> {
    let grade = liltloom_sense::care::grade(parsed.words());
    let tokens = profile.control().limit(Limit::NoticeTokens).max(150);
    let (block, _) =
        framing::block("companion", wording::care(grade, writing)?, &[], tokens, usize::MAX)?;
    Some((block, grade >= GRAVE))
}

/// The persona and the card, whenever they would read differently from the last that was given.
pub(super) fn character(transaction: &mut Transaction<'_>, injection: &mut Injection<'_>) {
    let conversation = transaction.conversation(injection.session);
    let (partner, Given(mut given)) = (conversation.partner_name(), conversation.annex());
    let persona = wording::persona(&transaction.companions().character(partner), injection.writing);
    let card = voices::in_use(transaction, partner, conversation.scene.as_deref())
        .map(|it| it.1.habits.clone());
    let persona_heading = [
        "你（助手）的性格，仅供参考，取代之前的；任务、事实和安全优先：",
        "Your persona as the assistant, for reference, in place of any earlier one. Task, truth and safety come first:",
    ];
    let card_heading = [
        "你说话的习惯，仅供参考，取代之前的：",
        "How you talk, for reference, in place of any earlier card:",
    ];
    let slots = [
        (Slot::Persona, persona_heading, persona),
        (Slot::Card, card_heading, card.unwrap_or_default()),
    ];
    for ((slot, heading, lines), given) in slots.into_iter().zip(&mut given) {
        let print =
            (!lines.is_empty()).then(|| transaction.control().marker(&lines.concat()) as u16);
        let lines = if lines.is_empty() {
            vec![injection.writing.pick(["现在没有", "None now"]).to_owned()]
        } else {
            lines
        };
        if print != *given && injection.list(transaction, slot, heading, &lines) {
            *given = print;
        }
    }
    transaction.change_annex(injection.session, |it| *it = Given(given));
}

/// Whether the next turn will get a correction.
pub(super) fn check_tone(transaction: &mut Transaction<'_>, reply: &Reply<'_>) -> bool {
    let Some(faults) = wording::faults_of_tone(whole_graphemes(reply.text, 4000)) else {
        return false;
    };
    transaction.change_annex(reply.session, |it| *it = Correction(Some(faults)));
    true
}

pub(super) fn correct_tone(transaction: &mut Transaction<'_>, injection: &mut Injection<'_>) {
    if let Some(cliches) =
        transaction.change_annex(injection.session, |it: &mut Correction| it.0.take())
    {
        let correction = wording::correction(&cliches, injection.writing);
        injection.give(transaction, Slot::Correction, [&correction, &correction], &[], &[]);
    }
}

pub(super) fn reminder(profile: &Profile, prompt: Prompt<'_>) -> Option<(u8, Contribution)> {
    let partner = prompt.setting.partner.unwrap_or(DEFAULT_PARTNER);
    if followups::is_silent(profile, partner) {
        // A silence outweighs the reminders of every layer.
        return Some((u8::MAX, Box::new(|_, _| {})));
    }
    let followup = followups::next_due(profile, partner)?;
    let heading = [
        "有件事到了该问的时候。答完之后顺口问一句，只问一次；内容仅供参考：",
        "Something is due. After answering, ask about it once, lightly. It is for reference only:",
    ];
    let remind: Contribution = Box::new(move |transaction, injection| {
        let line = format!("[{}] {}", ids::short(&followup.id), followup.text);
        if injection.list(transaction, Slot::Reminder, heading, &[line]) {
            followups::note_reminder(transaction, &followup.id);
        }
    });
    Some((followup.weight * 2, remind))
}
