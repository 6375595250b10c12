//! How full a conversation's window is, and what the model is told of it.

use super::blocks::{KEPT_MESSAGES, foldable, tokens_of};
use super::ops::{ReadContext, ReportPressure};
use super::retention;
use crate::engine::{Profile, Transaction};
use crate::error::Result;
use crate::error::check_session;
use crate::layer::Injection;
use crate::{ContextStatus, Feature, Limit, Pressure, Slot, Store};

annex!(
    /// The tokens in use, and the window that the host reported.
    Reading(Option<(u64, Option<u64>)>), "pressure", false
);
annex!(
    /// The level that the model was last told of.
    Hinted(u8), "pressure-hinted", false
);

const ASSUMED_WINDOW: u64 = 30_000;
/// Outside this, a host's figure is a stand-in for "unknown".
const REAL_WINDOWS: std::ops::RangeInclusive<u64> = 1024..=20_000_000;
const LEVELS: [u8; 3] = [95, 75, 45];

pub(super) fn of(
    profile: &Profile,
    session: &str,
    (tokens, reported): (u64, Option<u64>),
) -> Pressure {
    let set =
        Some(profile.control().limit(Limit::WindowTokens) as u64).filter(|&window| window > 0);
    let known = set.or(reported.filter(|window| REAL_WINDOWS.contains(window)));
    let window = known.unwrap_or(ASSUMED_WINDOW);
    let level =
        LEVELS.into_iter().find(|&level| tokens.saturating_mul(100) >= window * u64::from(level));
    Pressure {
        session_id: session.to_owned(),
        tokens,
        window,
        assumed: known.is_none(),
        level: level.unwrap_or(0),
    }
}

pub(crate) fn report(store: &Store, request: ReportPressure) -> Result<Pressure> {
    let (session, reading) = (&request.session_id, (request.tokens, request.window));
    check_session(session)?;
    store.append(|transaction| {
        transaction.control().check_on(Feature::Context)?;
        transaction.check_not_private(Some(session), None)?;
        transaction.change_annex(session, |it| *it = Reading(Some(reading)));
        Ok(of(transaction, session, reading))
    })
}

/// Once for each level. A window that was only assumed, and has been passed, was assumed wrongly.
pub(super) fn hint(
    transaction: &mut Transaction<'_>,
    injection: &mut Injection<'_>,
    can_compress: bool,
) {
    let Reading(Some(reading)) = transaction.conversation(injection.session).annex() else {
        return;
    };
    let Pressure { tokens, window, assumed, level, .. } = of(transaction, "", reading);
    let told = transaction
        .change_annex(injection.session, |it: &mut Hinted| std::mem::replace(&mut it.0, level));
    if level <= told || assumed && tokens > window {
        return;
    }
    let [zh, en] = match (can_compress, level) {
        (true, 45) => [
            "一个阶段做完时，可以用 context 工具的 compress 折叠旧消息。",
            "When a stage is done, you may fold older messages with the context tool's compress.",
        ],
        (true, _) => [
            "请尽快用 context 工具的 compress 折叠旧消息，摘要里留下决定、约束和待办。",
            "Fold older messages soon with the context tool's compress, and keep decisions, constraints and open items in the summary.",
        ],
        (false, _) => [
            "压缩前旧消息会存档，之后可用 context 工具搜索；请把决定和待办明白写出。",
            "Older messages are archived before a compaction, and the context tool can search them. State decisions and open items plainly.",
        ],
    };
    let [guess_zh, guess_en] =
        if assumed { ["（窗口是估计的）", " (an assumed window)"] } else { ["", ""] };
    let [zh, en] = phrase!(
        "上下文已用 {tokens}/{window} token{guess_zh}。{zh}",
        "The context holds {tokens} of {window} tokens{guess_en}. {en}"
    );
    injection.give(transaction, Slot::Pressure, [&zh, &en], &[], &[]);
}

pub(crate) fn status(store: &Store, request: ReadContext) -> Result<ContextStatus> {
    retention::sweep(store)?;
    let (session, messages) = (request.session_id.as_ref(), request.messages.unwrap_or_default());
    let folded = &messages[..foldable(&messages, KEPT_MESSAGES)];
    store.read(|profile| {
        let is_wanted = |own: &String| session.is_none_or(|session| session == own);
        let conversations = profile.conversations().iter().filter(|(own, _)| is_wanted(own));
        let latest = conversations
            .filter_map(|(own, it)| Some((it.at, own, it.annex::<Reading>().0?)))
            .max();
        let given =
            session.filter(|_| !messages.is_empty()).map(|it| (it, (tokens_of(&messages), None)));
        let blocks =
            profile.live_blocks().rev().filter(|(_, block)| is_wanted(&block.conversation));
        Ok(ContextStatus {
            on: profile.control().is_on(Feature::Context),
            pressure: latest
                .map(|(_, own, reading)| (own, reading))
                .or(given)
                .map(|(own, reading)| of(profile, own, reading)),
            foldable: folded.len(),
            foldable_tokens: tokens_of(folded),
            bytes: blocks.clone().map(|(_, block)| block.bytes() as u64).sum(),
            saved_tokens: blocks
                .clone()
                .fold(0, |sum: u64, (_, block)| sum.saturating_add(block.saved_tokens)),
            blocks: blocks.map(|(id, block)| block.shown(id, profile)).collect(),
        })
    })
}
