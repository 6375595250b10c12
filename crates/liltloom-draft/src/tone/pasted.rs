//! Finding a model's answer inside a message.
//!
//! The message is cut into pieces. Each leans towards the user or a model, by its machine tone and
//! by how much its line sounds like the user. The best labelling pays for every change of hands:
//! least at a line break or a lead-in, most inside a line.

use std::ops::Range;

use liltloom_text::script::{Writing, writing_of};

use super::feature::symbol;
use super::token::{Kind, Token, tokens};
use super::weights::{Weights, shares, shipped};
use super::{assistant, score, windows, words};

const MIN_BYTES: usize = 180;
/// A run with less machine tone than this stays, however unlike the user it sounds, or a changed
/// voice could never be learned.
const MIN_TONE: f32 = 0.4;
/// Words around a run that could be the user's show that the voice has not changed.
const MIN_FRAMED_TONE: f32 = 0.002;
const MIN_FRAME_VOICE: f32 = 0.3;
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

/// Where the voice is known, it spares the user's own words, and the tone may be stricter.
const VOICED_LENIENCE: f32 = 1.5;
/// About the most that both can come to, for telling which messages need the voice asked.
const SUSPICION: f32 = 7.5;
/// The voice is asked about stretches of lines, of which a message has at most about this many.
const MOST_STRETCHES: usize = 24;

/// How much a text sounds like the user, from 0 to 1, if that is known.
pub type VoiceOf<'a> = &'a dyn Fn(&str) -> Option<f32>;

/// Whether [`pasted`] could find anything. It needs no voice, and is much quicker.
pub fn is_suspect(prose: &str) -> bool {
    long_writing(prose).is_some_and(|writing| is_suspect_with(shipped(writing), prose, writing))
}

/// The long runs that read like a model's answer and not like the user, in order.
pub fn pasted(prose: &str, voice_of: VoiceOf) -> Vec<Range<usize>> {
    let find = |writing| pasted_with(shipped(writing), prose, writing, voice_of);
    long_writing(prose).map(find).unwrap_or_default()
}

pub fn is_suspect_with(weights: &impl Weights, prose: &str, writing: Writing) -> bool {
    let runs = runs(weights, prose, writing, SUSPICION, &|_| None);
    runs.iter().any(|(_, tone)| *tone >= MIN_FRAMED_TONE)
}

pub fn pasted_with(
    weights: &impl Weights,
    prose: &str,
    writing: Writing,
    voice_of: VoiceOf,
) -> Vec<Range<usize>> {
    let runs = runs(weights, prose, writing, LENIENCE, voice_of);
    let is_framed = || {
        let mut frame = prose.to_owned();
        runs.iter().rev().for_each(|(run, _)| frame.replace_range(run.clone(), ""));
        voice_of(frame.trim()).is_some_and(|voice| voice >= MIN_FRAME_VOICE)
    };
    let is_doubtful = runs.iter().any(|(_, tone)| *tone < MIN_TONE);
    let least = if is_doubtful && is_framed() { MIN_FRAMED_TONE } else { MIN_TONE };
    runs.into_iter().filter(|(_, tone)| *tone >= least).map(|(run, _)| run).collect()
}

fn long_writing(prose: &str) -> Option<Writing> {
    (prose.len() >= MIN_BYTES).then(|| writing_of(prose)).flatten()
}

/// Each with its machine tone.
fn runs(
    weights: &impl Weights,
    prose: &str,
    writing: Writing,
    lenience: f32,
    voice_of: VoiceOf,
) -> Vec<(Range<usize>, f32)> {
    let min_words = if writing == Writing::Zh { 50 } else { 30 };
    let tokens = tokens(prose, writing);
    if words(&tokens) < min_words {
        return Vec::new();
    }
    let lenient = |window: &[Token]| {
        let lenience = lenience / window.len() as f32;
        shares(weights, window).into_iter().map(move |share| share + lenience)
    };
    let mut shares: Vec<f32> = windows(&tokens, writing).flat_map(lenient).collect();
    let window = tokens.len() as f32 / windows(&tokens, writing).len() as f32;
    let pieces = pieces(prose, &tokens);
    let lines: Vec<&[Piece]> = pieces.chunk_by(|_, next| next.cut > CUT_AT_LINE).collect();
    for stretch in lines.chunks(lines.len().div_ceil(MOST_STRETCHES)) {
        let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
        let (bytes, tokens) = extent(&first[0], &last[last.len() - 1]);
        if let Some(voice) = voice_of(prose[bytes].trim()) {
            let each =
                VOICED_LENIENCE / window - (voice / (1.0 - voice)).ln() / tokens.len() as f32;
            shares[tokens].iter_mut().for_each(|share| *share += each);
        }
    }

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
        let (bytes, within) = extent(&pieces[run.start], &pieces[run.end - 1]);
        let (tokens, text) = (&tokens[within], prose[bytes.clone()].trim_start());
        let start = bytes.end - text.len();
        let bytes = start..start + text.trim_end().len();
        (words(tokens) >= min_words).then(|| (bytes, score(weights, text, tokens, writing)))
    };
    machine_runs(&pieces, leaning).into_iter().filter_map(judge).collect()
}

/// The bytes and the tokens from one piece to another.
fn extent(first: &Piece, last: &Piece) -> (Range<usize>, Range<usize>) {
    (first.bytes.start..last.bytes.end, first.tokens.start..last.tokens.end)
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
