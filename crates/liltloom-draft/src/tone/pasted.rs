//! Finding a model's answer inside a message.
//!
//! The message is cut into pieces, and each leans towards the user or a model. The best labelling
//! pays for every change of hands: least at a line break or a lead-in, most inside a line.

use std::ops::Range;

use liltloom_text::script::{Writing, writing_of};

use super::feature::symbol;
use super::token::{Kind, Token, tokens};
use super::weights::{Weights, shares, shipped};
use super::{assistant, score, windows, words};

const MIN_BYTES: usize = 180;
const MIN_SCORE: f32 = 0.05;
/// A lead-in such as "have a look at this:" is no longer than this.
const MAX_LEAD_TOKENS: usize = 40;

/// Costs and leanings, in log-odds.
const CUT_AT_LINE: f32 = 1.5;
const CUT_AT_SENTENCE: f32 = 3.5;
/// Starting or ending a message in an answer costs this much more than a cut at a line: people's
/// framing is short, and so gives little evidence either way.
const EDGE: f32 = 0.15;
const MARKDOWN: f32 = 0.4;
const BARE_ENDING: f32 = 0.5;
/// The bias is set to spare people. Within an answer, a piece needs less to belong to it.
const LENIENCE: f32 = 2.0;

/// A run is foreign when the odds of a model outweigh those of the user by this much,
const FOREIGN: f32 = 0.0;
/// with this weight on the user's.
const VOICE_WEIGHT: f32 = 1.0;

/// Whether a run that [`pasted`] found is someone else's, given how much it sounds like the user.
pub fn is_foreign(machine: f32, voice: Option<f32>) -> bool {
    let log_odds = |score: f32| (score / (1.0 - score)).ln().clamp(-12.0, 12.0);
    log_odds(machine) - VOICE_WEIGHT * voice.map_or(0.0, log_odds) >= FOREIGN
}

/// The long runs with some sign of a model's answer, in order, each with its machine tone.
pub fn pasted(prose: &str) -> Vec<(Range<usize>, f32)> {
    let writing = (prose.len() >= MIN_BYTES).then(|| writing_of(prose)).flatten();
    writing.map_or_else(Vec::new, |writing| pasted_with(shipped(writing), prose, writing))
}

pub fn pasted_with(
    weights: &impl Weights,
    prose: &str,
    writing: Writing,
) -> Vec<(Range<usize>, f32)> {
    let min_words = if writing == Writing::Zh { 50 } else { 30 };
    let tokens = tokens(prose, writing);
    if words(&tokens) < min_words {
        return Vec::new();
    }
    let lenient = |window: &[Token]| {
        let lenience = LENIENCE / window.len() as f32;
        shares(weights, window).into_iter().map(move |share| share + lenience)
    };
    let shares: Vec<f32> = windows(&tokens, writing).flat_map(lenient).collect();
    let pieces = pieces(prose, &tokens);
    let leaning = |piece: &Piece| {
        let text = &prose[piece.bytes.clone()];
        let ends_in_word = text.trim_end().ends_with(char::is_alphanumeric);
        let layout = match assistant::is_markdown(text) {
            true => MARKDOWN,
            false if ends_in_word => -BARE_ENDING,
            false => 0.0,
        };
        shares[piece.tokens.clone()].iter().sum::<f32>() + layout + assistant::signs(text)
    };
    let judge = |run: Range<usize>| {
        let (first, last) = (&pieces[run.start], &pieces[run.end - 1]);
        let tokens = &tokens[first.tokens.start..last.tokens.end];
        let text = prose[first.bytes.start..last.bytes.end].trim_start();
        let start = last.bytes.end - text.len();
        let score = (words(tokens) >= min_words).then(|| score(weights, text, tokens, writing))?;
        (score >= MIN_SCORE).then(|| (start..start + text.trim_end().len(), score))
    };
    machine_runs(&pieces, leaning).into_iter().filter_map(judge).collect()
}

struct Piece {
    bytes: Range<usize>,
    tokens: Range<usize>,
    /// What a change of hands costs just before it.
    cut: f32,
}

fn pieces(prose: &str, tokens: &[Token]) -> Vec<Piece> {
    let mut pieces = vec![Piece { bytes: 0..prose.len(), tokens: 0..tokens.len(), cut: 0.0 }];
    let (mut line_start, mut led, mut worded) = (0, assistant::is_markdown(prose), false);
    for (index, pair) in tokens.windows(2).enumerate() {
        let (token, next) = (pair[0], pair[1]);
        worded |= token.is_word();
        let is_colon = [symbol(b":"), symbol("：".as_bytes())].contains(&token.symbol);
        let cut = match token.kind {
            Kind::Line => {
                (line_start, led) = (index, assistant::is_markdown(first_line(prose, token)));
                CUT_AT_LINE
            }
            _ if next.kind == Kind::Line => continue,
            _ if is_colon && !led && index - line_start <= MAX_LEAD_TOKENS => {
                led = true;
                CUT_AT_LINE
            }
            Kind::Stop if next.is_word() => CUT_AT_SENTENCE,
            _ => continue,
        };
        if !std::mem::take(&mut worded) {
            continue;
        }
        let at = prose.ceil_char_boundary(token.start + 1);
        if let Some(last) = pieces.last_mut() {
            (last.bytes.end, last.tokens.end) = (at, index + 1);
        }
        pieces.push(Piece { bytes: at..prose.len(), tokens: index + 1..tokens.len(), cut });
    }
    pieces
}

fn first_line(prose: &str, line_break: Token) -> &str {
    prose[line_break.start + 1..].split('\n').next().unwrap_or_default()
}

/// The pieces that the best labelling gives to a model, by Viterbi's algorithm.
fn machine_runs(pieces: &[Piece], leaning: impl Fn(&Piece) -> f32) -> Vec<Range<usize>> {
    // A message that starts or ends in an answer pays for that cut too, and a little more.
    let edge = CUT_AT_LINE + EDGE;
    let mut lead = -edge;
    let mut leads = Vec::with_capacity(pieces.len());
    for (index, piece) in pieces.iter().enumerate() {
        lead = if index == 0 { lead } else { lead.clamp(-piece.cut, piece.cut) } + leaning(piece);
        leads.push(lead);
    }
    let mut runs: Vec<Range<usize>> = Vec::new();
    let (mut machine, mut cut) = (false, edge);
    for (index, (piece, lead)) in pieces.iter().zip(leads).enumerate().rev() {
        machine = if machine { lead > -cut } else { lead > cut };
        cut = piece.cut;
        match runs.last_mut() {
            Some(run) if machine && run.start == index + 1 => run.start = index,
            _ if machine => runs.push(index..index + 1),
            _ => {}
        }
    }
    runs.reverse();
    runs
}
