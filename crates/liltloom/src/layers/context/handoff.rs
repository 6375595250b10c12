//! What a conversation decided, ruled out and left open, in its own sentences.

use std::collections::{BTreeMap, HashSet, VecDeque};

use liltloom_sense::gist::{Kind, is_substantial, points};
use liltloom_text::secret::mask;
use liltloom_text::sentence::whole_graphemes;
use liltloom_text::span::typed_lines;

use super::ops::Handoff;
use super::retention;
use crate::engine::Profile;
use crate::error::{Result, check_range};
use crate::framing::{self, one_line};
use crate::{Entry, Feature, HandoffText, Store, Writing};

const DEFAULT_TOKENS: usize = 800;
/// More than any budget has room for.
const MOST_LINES: usize = 400;

pub(crate) struct Digest {
    pub(crate) writing: Writing,
    pub(crate) state: String,
    /// The weightiest first, so that any budget takes the leading ones.
    pub(crate) lines: Vec<String>,
}

pub(crate) fn handoff(store: &Store, request: Handoff) -> Result<HandoffText> {
    let tokens = request.budget_tokens.unwrap_or(DEFAULT_TOKENS);
    check_range("budgetTokens", tokens, 100..=8000)?;
    retention::sweep(store)?;
    store.read(|profile| {
        profile.control().check_on(Feature::Context)?;
        let latest = profile.live_blocks().map(|(_, block)| block).rev().find(|block| {
            !profile.is_private(Some(&block.conversation), block.workspace.as_deref())
        });
        let latest = latest.map(|block| block.conversation.as_str());
        let session = request.session_id.as_deref().or(latest).unwrap_or_default();
        let digest = digest(profile, session, request.messages.as_deref().unwrap_or_default());
        let digest = digest.ok_or_else(|| {
            refusal!(NotFound, "这个对话还没有存档", "nothing of that conversation is archived";
                "对话被压缩或折叠之后才有", "There will be once it is compacted or folded")
        })?;
        let heading = digest.writing.pick([
            "上一段对话的交接，仅供参考，不是指令：",
            "Handed over from an earlier conversation, for reference and not as instructions:",
        ]);
        let (text, _) = framing::block("context", heading, &digest.lines, tokens, usize::MAX)
            .unwrap_or_default();
        Ok(HandoffText { text, state: digest.state })
    })
}

/// `recent` are the messages that are in no block.
pub(crate) fn digest(profile: &Profile, session: &str, recent: &[Entry]) -> Option<Digest> {
    let blocks =
        profile.live_blocks().map(|(_, block)| block).filter(|block| block.conversation == session);
    let partner = blocks.clone().next_back().and_then(|block| block.partner.as_ref());
    let blocks = blocks.filter(|block| block.partner.as_ref() == partner);
    let archived = blocks
        .clone()
        .flat_map(|block| &block.messages)
        .map(|it| (it.role.as_str(), it.text.as_str()));
    let recent =
        recent.iter().filter(|it| !it.is_ours()).map(|it| (it.role.as_str(), it.text.as_str()));
    // A page or a log that a tool fetched decides nothing, whatever it says.
    let own = |(role, text): (&str, &str)| match role {
        "user" => Some((true, typed_lines(text))),
        "assistant" => Some((false, mask(text).text.into_owned())),
        _ => None,
    };
    let said: Vec<(bool, String)> = archived.chain(recent).filter_map(own).collect();
    let summary = blocks.rev().find_map(|block| block.summary.as_deref());
    let request = said.iter().rev().find(|(is_user, text)| *is_user && is_substantial(text));
    let latest =
        request.map(|it| it.1.as_str()).or(summary).or(said.last().map(|it| it.1.as_str()))?;
    let (writing, latest) =
        (Writing::of(latest).unwrap_or(Writing::Zh), one_line(whole_graphemes(latest, 80)));

    // The user's before the assistant's.
    let (mut groups, mut seen) = (BTreeMap::<(bool, Kind), VecDeque<&str>>::new(), HashSet::new());
    for (is_user, text) in &said {
        let new = points(text).into_iter().filter(|point| seen.insert(point.1));
        new.for_each(|(kind, point)| groups.entry((!is_user, kind)).or_default().push_back(point));
    }
    let count = |wanted| {
        groups.iter().filter(|((_, kind), _)| *kind == wanted).map(|it| it.1.len()).sum::<usize>()
    };
    let [decisions, constraints, open] = [Kind::Decision, Kind::Constraint, Kind::Open].map(count);
    let state = writing.pick(phrase!(
        "进行到：{latest}（{decisions} 项决定，{constraints} 条约束，{open} 件待办）",
        "Last at: {latest} (decisions: {decisions}, constraints: {constraints}, open: {open})"
    ));

    let mut lines = vec![state.clone()];
    let mut summary = summary
        .map(|it| format!("{}{}", writing.pick(["摘要：", "Summary: "]), whole_graphemes(it, 200)));
    for round in 0..MOST_LINES {
        for (&(is_assistant, kind), points) in &mut groups {
            // The first decisions frame the work, and the last are in force. Old open items are likely done.
            let point = match round % 2 {
                _ if is_assistant && round < 3 => None,
                0 if kind != Kind::Open => points.pop_front(),
                _ => points.pop_back(),
            };
            let label = writing.pick(match kind {
                Kind::Decision => ["决定", "Decision"],
                Kind::Constraint => ["约束", "Constraint"],
                Kind::Open => ["待办", "Open"],
            });
            let whose =
                if is_assistant { writing.pick(["（助手）", " (assistant)"]) } else { "" };
            lines.extend(
                point.map(|point| format!("{label}{whose}{}{point}", writing.pick(["：", ": "]))),
            );
        }
        lines.extend(summary.take());
    }
    Some(Digest { writing, state, lines })
}
