//! Pruning and trimming, where a host lets its history be replaced.

use std::ops::Range;

use liltloom_text::sentence::whole_graphemes;
use liltloom_text::tokens;

use super::blocks::{self, Home, KEPT_MESSAGES, foldable, tokens_of};
use super::ops::TrimHistory;
use super::pressure;
use crate::capture::Transcript;
use crate::engine::Transaction;
use crate::error::Result;
use crate::framing::defused;
use crate::layer::Injection;
use crate::{Entry, Limit, Replacement, Store, Trimming, Writing, ids, workspace};

const MOST_RESULT_CHARS: usize = 4096;
const HEAD_CHARS: usize = 1200;
const TAIL_CHARS: usize = 400;
/// Each change costs the provider's cache, so they are at least ten steps apart, and a little more.
const STEPS_APART: u64 = 12;
/// Pruning costs the cache anyway, and holds the next change back. So from this share of the
/// threshold, in hundredths, a trim goes with it.
const EARLY_PERCENT: u64 = 60;
/// A trim keeps at most this share of the window, in hundredths.
const KEPT_PERCENT: u64 = 10;
/// About what the note in a block's place takes.
const NOTE_TOKENS: usize = 50;

annex!(
    /// The step at which the cached history was last changed.
    TrimmedAt(Option<u64>), "trimmed-at", true
);

pub(crate) fn trim(store: &Store, request: TrimHistory) -> Result<Trimming> {
    let place = workspace::checked(request.workspace.as_deref())?;
    let (home, messages) =
        (Home { session: &request.session_id, place: place.as_deref() }, &request.messages);
    let size =
        tokens_of(messages) + tokens::count(request.preamble.as_deref().unwrap_or_default()) as u64;
    let (threshold, pressure, last) = store.read(|profile| {
        home.check(profile)?;
        let threshold = profile.control().limit(Limit::TrimPercent) as u64;
        let may_change =
            request.yields != Some(true) && threshold > 0 && profile.control().is_learning();
        let pressure = pressure::of(profile, home.session, (size, request.window));
        Ok((
            may_change.then_some(threshold),
            pressure,
            profile.conversation(home.session).annex::<TrimmedAt>().0,
        ))
    })?;

    // A full window would fail the step, which is worse than a missed cache.
    let is_rested = last.is_none_or(|last| request.step.abs_diff(last) >= STEPS_APART);
    let may_change = threshold.is_some() && (is_rested || pressure.level == 95);
    let is_long = |entry: &Entry| {
        entry.role == "tool"
            && !entry.is_ours()
            && entry.text.chars().nth(MOST_RESULT_CHARS).is_some()
    };
    let old = if may_change { foldable(messages, KEPT_MESSAGES) } else { 0 };
    let early = if messages[..old].iter().any(is_long) { EARLY_PERCENT } else { 100 };
    let is_over = threshold.is_some_and(|it| size * 100 * 100 >= pressure.window * it * early);
    let cut =
        if may_change && is_over { cut(messages, pressure.window * KEPT_PERCENT / 100) } else { 0 };
    let runs = runs(messages, cut);
    let left = size - runs.iter().map(|run| tokens_of(&messages[run.clone()])).sum::<u64>();
    // Results that the model has not been sent yet are in no cache.
    let unsent = messages.iter().rposition(|it| it.role == "assistant").map_or(0, |at| at + 1);
    let is_tight = threshold.is_some() && left * 100 >= pressure.window * 90;
    let long: Vec<usize> = (cut..messages.len())
        .filter(|&at| (at < old || is_tight && at >= unsent) && is_long(&messages[at]))
        .collect();

    let writing = writing(messages);
    let mut replacements = Vec::new();
    if !runs.is_empty() || !long.is_empty() {
        store.write(|transaction| {
            let transcript = home.admit(transaction, messages)?;
            // Pruned results stay in the history, so the turn that goes on is that of the last run.
            let pruned = prune(transaction, home, &transcript, &long, writing)?;
            for run in runs {
                replacements.push(replace(transaction, home, &transcript, run, None)?);
            }
            replacements.extend(pruned);
            Ok(())
        })?;
    }
    let hint = store.append(|transaction| {
        let saved = replacements.iter().map(|it| {
            tokens_of(&messages[it.from..=it.to]).saturating_sub(tokens::count(&it.text) as u64)
        });
        let reading = (size - saved.sum::<u64>(), request.window);
        transaction.change_annex(home.session, |it| *it = pressure::Reading(Some(reading)));
        if replacements.iter().any(|it| it.from < unsent) {
            transaction.change_annex(home.session, |it| *it = TrimmedAt(Some(request.step)));
        }
        let mut injection = Injection::new(home.session, writing, usize::MAX);
        threshold.is_some().then(|| pressure::hint(transaction, &mut injection, true));
        Ok(injection.finish(transaction))
    })?;
    Ok(Trimming { replacements, hint })
}

/// How many leading messages to fold, so that about so many tokens stay.
fn cut(messages: &[Entry], mut room: u64) -> usize {
    let fits = |entry: &&Entry| {
        room.checked_sub(tokens_of(std::slice::from_ref(entry))).map(|left| room = left).is_some()
    };
    foldable(messages, messages.iter().rev().take_while(fits).count().max(KEPT_MESSAGES))
}

/// What to fold before the cut. The request that the model is working on stays as it was typed.
fn runs(messages: &[Entry], cut: usize) -> Vec<Range<usize>> {
    let request = messages.iter().rposition(|it| it.role == "user").map_or(cut, |at| at.min(cut));
    let runs = [0..request, cut.min(request + 1)..cut].into_iter();
    runs.filter(|run| !messages[run.clone()].iter().all(Entry::is_ours)).collect()
}

fn writing(messages: &[Entry]) -> Writing {
    let typed = messages.iter().rev().filter(|entry| entry.role == "user" || entry.is_ours());
    typed.filter_map(|entry| Writing::of(&entry.text)).next().unwrap_or(Writing::Zh)
}

/// For the model's own summary of its history.
pub(crate) fn summarise(
    store: &Store,
    home: Home<'_>,
    messages: &[Entry],
    summary: &str,
) -> Result<Replacement> {
    let run = 0..blocks::to_summarise(messages, summary)?.len();
    store.write(|transaction| {
        let transcript = home.admit(transaction, messages)?;
        replace(transaction, home, &transcript, run, Some(summary))
    })
}

fn replace(
    transaction: &mut Transaction<'_>,
    home: Home<'_>,
    transcript: &Transcript<'_>,
    run: Range<usize>,
    summary: Option<&str>,
) -> Result<Replacement> {
    let stand_in = NOTE_TOKENS + summary.map_or(0, tokens::count);
    let messages = transcript.entries();
    let folded = Vec::from_iter(run.clone().filter(|&at| !messages[at].is_ours()));
    let block = blocks::fold(transaction, home, transcript, &folded, summary, Some(stand_in))?;
    let (id, count) = (ids::short(&block.id), block.messages);
    let note = writing(messages).pick(phrase!(
        "较早的 {count} 条消息已存档为 {id}，可用 context 工具搜索或取回。仅供参考。",
        "{count} earlier messages are folded into {id}, which the context tool can search or fetch. For reference only."
    ));
    // The model gets its summary back, even where the archive may not keep it.
    let summary = summary
        .map(|it| defused(&liltloom_text::secret::mask(it.trim()).text) + "\n")
        .unwrap_or_default();
    let text = format!("<liltloom-context>\n{note}\n{summary}</liltloom-context>");
    Ok(Replacement { from: run.start, to: run.end - 1, text, prunes: false })
}

fn prune(
    transaction: &mut Transaction<'_>,
    home: Home<'_>,
    transcript: &Transcript<'_>,
    long: &[usize],
    writing: Writing,
) -> Result<Vec<Replacement>> {
    let messages = transcript.entries();
    if long.is_empty() {
        return Ok(Vec::new());
    }
    let ends = |&at: &usize| {
        let text = messages[at].text.as_str();
        let tail = text.char_indices().nth_back(TAIL_CHARS).map_or(0, |(at, _)| at);
        [whole_graphemes(text, HEAD_CHARS), &text[tail..]]
    };
    let kept = long.iter().flat_map(ends).map(tokens::count).sum();
    let id = ids::short(&blocks::fold(transaction, home, transcript, long, None, Some(kept))?.id);
    let replacement = |(place, at): (usize, &usize)| {
        let [head, tail] = ends(at);
        let note = writing.pick(match blocks::kept_text(transaction, transcript, *at).is_some() {
            true => phrase!(
                "已省略；全文在 context 工具里：id {id}，message {place}",
                "pruned; the context tool has it all: id {id}, message {place}"
            ),
            false => phrase!("已省略", "pruned"),
        });
        let text = format!("{head}\n[…{note}…]\n{tail}");
        Replacement { from: *at, to: *at, text, prunes: true }
    };
    Ok(long.iter().enumerate().map(replacement).collect())
}
