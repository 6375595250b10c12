//! Finding a model's answer inside a message.
//!
//! The message is cut into pieces. Each leans towards the user or a model, by its machine tone and
//! by how much its line sounds like the user. The best labelling pays for every change of hands:
//! least at a line break or a lead-in, most inside a line.

use std::cell::OnceCell;
use std::ops::Range;

use liltloom_text::script::Writing;

use super::feature::symbol;
use super::table::Weights;
use super::token::{Kind, Token, tokens};
use super::weights::{shares, shipped};
use super::{assistant, manner, score, window_count, windows, words};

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

/// A message in which some long run may be a model's. It keeps what the tone said of each piece,
/// so that the voice can be asked later without reading the message again.
pub struct Suspect<'a> {
    weights: &'a Weights,
    writing: Writing,
    pieces: Vec<Piece>,
    /// The usual number of tokens that are weighed together.
    window: f32,
}

struct Piece {
    bytes: Range<usize>,
    tokens: Range<usize>,
    /// What a change of hands costs just before it.
    cut: f32,
    words: usize,
    /// Its tokens' shares of their windows' log-odds, and of those windows' lengths.
    manner: f32,
    length: f32,
    signs: f32,
    layout: f32,
}

impl Suspect<'static> {
    /// `None` if nothing would be cut, whatever the voice.
    pub fn of(prose: &str, writing: Writing) -> Option<Self> {
        Suspect::with(shipped(writing), prose, writing)
    }
}

impl<'a> Suspect<'a> {
    /// With other weights than the shipped ones, so that they can be tested on left-out texts.
    pub fn with(weights: &'a Weights, prose: &str, writing: Writing) -> Option<Self> {
        if prose.len() < MIN_BYTES {
            return None;
        }
        let tokens = tokens(prose, writing);
        if words(&tokens) < min_words(writing) {
            return None;
        }
        let mut pieces = pieces(prose, &tokens);
        let mut first = 0;
        for window in windows(&tokens, writing) {
            let (shares, end) = (shares(weights, window), first + window.len());
            let from = pieces.partition_point(|piece| piece.tokens.end <= first);
            for piece in pieces[from..].iter_mut().take_while(|piece| piece.tokens.start < end) {
                let inside =
                    piece.tokens.start.max(first) - first..piece.tokens.end.min(end) - first;
                piece.length += inside.len() as f32 / window.len() as f32;
                piece.manner += shares[inside].iter().sum::<f32>();
            }
            first = end;
        }
        for piece in &mut pieces {
            let text = &prose[piece.bytes.clone()];
            (piece.words, piece.signs) =
                (words(&tokens[piece.tokens.clone()]), assistant::signs(text));
            piece.layout = match assistant::is_markdown(text) {
                true => MARKDOWN,
                false if text.trim_end().ends_with(char::is_alphanumeric) => -BARE_ENDING,
                false => 0.0,
            };
        }
        let window = tokens.len() as f32 / window_count(tokens.len(), writing) as f32;
        let suspect = Self { weights, writing, pieces, window };
        let leanings = suspect.pieces.iter().map(|piece| piece.leaning(SUSPICION)).collect();
        let mut runs = suspect.long_runs(leanings).into_iter();
        runs.any(|run| suspect.tone(run, &tokens) >= MIN_FRAMED_TONE).then_some(suspect)
    }

    /// The long runs of the same prose that read like a model's answer and not like the user,
    /// in order.
    pub fn pasted(&self, prose: &str, voice_of: VoiceOf) -> Vec<Range<usize>> {
        self.pasted_from(prose, voice_of, false)
    }

    /// The same among short messages, which show that the voice has not changed as words around a
    /// run would.
    pub fn pasted_in_chat(&self, prose: &str, voice_of: VoiceOf) -> Vec<Range<usize>> {
        self.pasted_from(prose, voice_of, true)
    }

    fn pasted_from(&self, prose: &str, voice_of: VoiceOf, is_in_chat: bool) -> Vec<Range<usize>> {
        let (runs, tokens) = (self.long_runs(self.leanings(prose, voice_of)), OnceCell::new());
        let judge = |run: Range<usize>| {
            let (bytes, _) = extent(&self.pieces[run.clone()]);
            let text = prose[bytes.clone()].trim_start();
            let start = bytes.end - text.len();
            let tokens: &[Token] = match run.len() == self.pieces.len() {
                true => &[],
                false => tokens.get_or_init(|| super::tokens(prose, self.writing)),
            };
            (start..start + text.trim_end().len(), self.tone(run, tokens))
        };
        let runs: Vec<(Range<usize>, f32)> = runs.into_iter().map(judge).collect();
        let is_framed = || {
            let mut frame = prose.to_owned();
            runs.iter().rev().for_each(|(run, _)| frame.replace_range(run.clone(), ""));
            voice_of(frame.trim()).is_some_and(|voice| voice >= MIN_FRAME_VOICE)
        };
        let is_doubtful = runs.iter().any(|(_, tone)| (MIN_FRAMED_TONE..MIN_TONE).contains(tone));
        let least =
            if is_doubtful && (is_in_chat || is_framed()) { MIN_FRAMED_TONE } else { MIN_TONE };
        runs.into_iter().filter(|(_, tone)| *tone >= least).map(|(run, _)| run).collect()
    }

    /// How far each piece leans towards a model, once the voice has had its say.
    fn leanings(&self, prose: &str, voice_of: VoiceOf) -> Vec<f32> {
        let mut leanings = Vec::with_capacity(self.pieces.len());
        let lines = Vec::from_iter(self.pieces.chunk_by(|_, next| next.cut > CUT_AT_LINE));
        for lines in lines.chunks(lines.len().div_ceil(MOST_STRETCHES)) {
            let count: usize = lines.iter().map(|line| line.len()).sum();
            let stretch = &self.pieces[leanings.len()..][..count];
            let (bytes, tokens) = extent(stretch);
            let each = voice_of(prose[bytes].trim()).map_or(0.0, |voice| {
                VOICED_LENIENCE / self.window - (voice / (1.0 - voice)).ln() / tokens.len() as f32
            });
            let leaning =
                |piece: &Piece| piece.leaning(LENIENCE) + each * piece.tokens.len() as f32;
            leanings.extend(stretch.iter().map(leaning));
        }
        leanings
    }

    fn long_runs(&self, leanings: Vec<f32>) -> Vec<Range<usize>> {
        let words = |run: &Range<usize>| self.pieces[run.clone()].iter().map(|it| it.words).sum();
        let mut runs = machine_runs(&self.pieces, leanings);
        runs.retain(|run| min_words(self.writing) <= words(run));
        runs
    }

    /// The machine tone of some pieces, weighed by themselves. All of them have been weighed
    /// already, and need no tokens.
    fn tone(&self, run: Range<usize>, tokens: &[Token]) -> f32 {
        let pieces = &self.pieces[run];
        let (_, within) = extent(pieces);
        let manner = match pieces.len() == self.pieces.len() {
            true => pieces.iter().map(|piece| piece.manner).sum(),
            false => manner(self.weights, &tokens[within.clone()], self.writing),
        };
        score(manner, pieces.iter().map(|piece| piece.signs).sum(), within.len(), self.writing)
    }
}

impl Piece {
    fn new(bytes: Range<usize>, tokens: Range<usize>, cut: f32) -> Self {
        Self { bytes, tokens, cut, words: 0, manner: 0.0, length: 0.0, signs: 0.0, layout: 0.0 }
    }

    fn leaning(&self, lenience: f32) -> f32 {
        self.manner + lenience * self.length + self.layout + self.signs
    }
}

fn min_words(writing: Writing) -> usize {
    if writing == Writing::Zh { 50 } else { 30 }
}

/// The bytes and the tokens of some pieces in a row.
fn extent(pieces: &[Piece]) -> (Range<usize>, Range<usize>) {
    let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
    (first.bytes.start..last.bytes.end, first.tokens.start..last.tokens.end)
}

fn pieces(prose: &str, tokens: &[Token]) -> Vec<Piece> {
    let mut pieces = Vec::with_capacity(8);
    pieces.push(Piece::new(0..prose.len(), 0..tokens.len(), 0.0));
    let (mut line_start, mut led, mut worded) = (0, assistant::is_markdown(prose), false);
    for (index, pair) in tokens.windows(2).enumerate() {
        let (token, next) = (&pair[0], &pair[1]);
        if token.is_word() {
            worded = true;
            continue;
        }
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
        pieces.push(Piece::new(at..prose.len(), index + 1..tokens.len(), cut));
    }
    pieces
}

fn first_line<'a>(prose: &'a str, line_break: &Token) -> &'a str {
    prose[line_break.start + 1..].split('\n').next().unwrap_or_default()
}

/// The pieces that the best labelling gives to a model, given their leanings, by Viterbi's algorithm.
fn machine_runs(pieces: &[Piece], mut leads: Vec<f32>) -> Vec<Range<usize>> {
    // A message that starts or ends in an answer pays for that cut too, and a little more.
    let edge = CUT_AT_LINE + EDGE;
    let mut lead = -edge;
    for (index, (piece, leaning)) in pieces.iter().zip(&mut leads).enumerate() {
        lead = if index == 0 { lead } else { lead.clamp(-piece.cut, piece.cut) } + *leaning;
        *leaning = lead;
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
