//! Telling the user's own words from everything else in a message.
//!
//! Secrets are masked and host wrappers removed. Each line is then judged alone and beside its
//! neighbours, blocks that came from elsewhere are dropped, and spans are cut from what is left.

mod acknowledgement;
mod chat;
mod code;
mod command;
mod draft;
mod fence;
mod inline;
mod introduced;
pub(crate) mod lexicon;
mod line;
mod log;
mod machine;
mod mail;
mod notice;
mod own_draft;
mod packet;
mod quotation;
mod technical;
mod transcript;
mod wording;
mod wrapper;

use std::borrow::Cow;

use crate::script::{Writing, writing_of};
use crate::secret;
use line::Line;

pub use draft::Draft;
pub(crate) use line::list_item;
pub use mail::{is_reply, is_sign_off, own_part as own_part_of_mail};
pub use own_draft::own_draft;
pub use transcript::is_speaker;

/// Stands in [`Sifted::prose`] for a span cut from inside a line.
pub const GAP: char = '\u{FFFC}';

/// Editors and web pages put it where the user typed a space.
pub(crate) const NO_BREAK_SPACE: char = '\u{A0}';

/// A live message with more prose than this was pasted.
pub const MAX_LIVE_PROSE_CHARS: usize = 12_000;

/// Where a text comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// A message typed into a host.
    Live,
    /// A passage of a file that the user handed over as their own writing. It may have any
    /// length and is never judged pasted or machine-written.
    Document,
}

/// Why a message is learned from or not. Only `Own` and `Mixed` are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    /// The user's prose, less at most some inline code, addresses and secrets.
    Own,
    /// The user's prose beside something that was dropped.
    Mixed,
    /// No words.
    Empty,
    Acknowledgement,
    Command,
    Code,
    Log,
    Quotation,
    /// Written by a host, or our own packet coming back.
    Tool,
    Pasted,
    Machine,
    TooLong,
    OtherLanguage,
}

impl Reason {
    fn is_technical(self) -> bool {
        matches!(self, Self::Code | Self::Log | Self::Command)
    }
}

/// A message, and the part of it that is the user's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sifted {
    /// The message as typed, with secrets masked.
    pub masked: String,
    /// What is learned from, in the user's typography. Empty unless eligible.
    pub prose: String,
    pub reason: Reason,
    /// `Some` when eligible.
    pub writing: Option<Writing>,
    pub had_secret: bool,
    /// Code, logs, commands or paths were cut.
    pub beside_code: bool,
}

impl Sifted {
    pub fn eligible(&self) -> bool {
        matches!(self.reason, Reason::Own | Reason::Mixed)
    }

    /// The prose without its gaps, for display.
    pub fn own_text(&self) -> String {
        let mut text = String::with_capacity(self.prose.len());
        for piece in self.prose.split(GAP) {
            let doubles_space = text.ends_with(' ');
            text.push_str(piece.strip_prefix(' ').filter(|_| doubles_space).unwrap_or(piece));
        }
        text.trim().to_owned()
    }
}

/// Finds the user's own prose in a text.
pub fn sift(text: &str, origin: Origin) -> Sifted {
    let masked = secret::mask(text);
    let mut cuts = Cuts::default();
    let prose = with_lines(&masked.text, origin, &mut cuts, assemble);
    let writing = writing_of(&prose);
    let reason = judge(&prose, writing, origin, &cuts);
    let eligible = matches!(reason, Reason::Own | Reason::Mixed);
    Sifted {
        had_secret: masked.found > 0 || masked.text.contains(secret::MASK),
        masked: masked.text.into_owned(),
        prose: if eligible { prose } else { String::new() },
        reason,
        writing: writing.filter(|_| eligible),
        beside_code: cuts.beside_code,
    }
}

/// Each line of a plain text, or `None` for a line of code, of logs, of a chat or of the mail that
/// it answers. A document is cut into passages only after this, while its lines still have their
/// neighbours.
pub(crate) fn own_lines(text: &str) -> Vec<Option<&str>> {
    let mut lines = line::split(text);
    fence::mark(&mut lines);
    mail::mark(&mut lines);
    transcript::mark(&mut lines, Origin::Document);
    technical::mark(&mut lines);
    lines.iter().map(|line| line.dropped.is_none().then_some(line.text)).collect()
}

/// A Markdown text without the chats and the mail that were pasted into it.
pub(crate) fn without_transcripts(text: &str) -> String {
    let mut lines = line::split(text);
    fence::mark(&mut lines);
    mail::mark(&mut lines);
    transcript::mark(&mut lines, Origin::Document);
    let kept =
        lines.iter().map(|it| if it.dropped == Some(Reason::Quotation) { "" } else { it.text });
    Vec::from_iter(kept).join("\n")
}

/// A tally of what was taken out of a message.
#[derive(Default)]
struct Cuts {
    bytes: Vec<(Reason, usize)>,
    /// More than a word-sized span went.
    mixed: bool,
    beside_code: bool,
}

impl Cuts {
    fn block(&mut self, reason: Reason, bytes: usize) {
        self.mixed = true;
        self.word(reason, bytes);
    }

    fn word(&mut self, reason: Reason, bytes: usize) {
        self.beside_code |= reason.is_technical();
        match self.bytes.iter_mut().find(|(seen, _)| *seen == reason) {
            Some((_, total)) => *total += bytes,
            None => self.bytes.push((reason, bytes)),
        }
    }

    fn largest(&self) -> Option<Reason> {
        self.bytes.iter().max_by_key(|(_, bytes)| *bytes).map(|(reason, _)| *reason)
    }
}

/// The lines that the user typed into a host, with their inline code, paths and addresses, and with
/// secrets masked. A fact may be any of those, as a habit is not.
pub fn typed_lines(text: &str) -> String {
    with_lines(&secret::mask(text).text, Origin::Live, &mut Cuts::default(), |lines, _| {
        let own = lines.iter().filter(|line| line.dropped.is_none());
        let own = own.map(|line| line.foreign_from.map_or(line.text, |(end, _)| &line.text[..end]));
        own.collect::<Vec<_>>().join("\n").trim().to_owned()
    })
}

fn with_lines(
    masked: &str,
    origin: Origin,
    cuts: &mut Cuts,
    join: impl FnOnce(&[Line], &mut Cuts) -> String,
) -> String {
    let text = unix_lines(masked);
    let typed = wrapper::strip(&text, origin, cuts);
    let typed = chat::strip(&typed, cuts);
    let mut lines = line::split(&typed);
    packet::mark(&mut lines);
    fence::mark(&mut lines);
    mail::mark(&mut lines);
    quotation::mark(&mut lines);
    if origin == Origin::Live {
        transcript::mark(&mut lines, origin);
        notice::mark(&mut lines);
    }
    technical::mark(&mut lines);
    if origin == Origin::Live {
        machine::mark(&mut lines);
        introduced::mark(&mut lines);
    }
    join(&lines, cuts)
}

pub(crate) fn unix_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.contains(['\r', NO_BREAK_SPACE]) {
        text.replace("\r\n", "\n").replace('\r', "\n").replace(NO_BREAK_SPACE, " ").into()
    } else {
        text.into()
    }
}

/// Joins the kept lines. Around a dropped block, the wider of the two paragraph breaks stays.
fn assemble(lines: &[Line], cuts: &mut Cuts) -> String {
    let mut prose = String::new();
    let (mut blanks, mut before_block) = (0, None);
    for line in lines {
        if line.is_blank() {
            blanks += 1;
            continue;
        }
        let kept = match line.dropped {
            Some(reason) => {
                cuts.block(reason, line.text.len());
                None
            }
            None => inline::cut(line, cuts),
        };
        match kept {
            Some(text) => {
                if !prose.is_empty() {
                    prose.extend(std::iter::repeat_n(
                        '\n',
                        1 + blanks.max(before_block.unwrap_or(0)),
                    ));
                }
                prose.push_str(if prose.is_empty() { text.trim_start() } else { &text });
                before_block = None;
            }
            None => before_block = before_block.or(Some(blanks)),
        }
        blanks = 0;
    }
    prose.truncate(prose.trim_end().len());
    prose
}

fn judge(prose: &str, writing: Option<Writing>, origin: Origin, cuts: &Cuts) -> Reason {
    if writing.is_none() {
        let has_words = prose.chars().any(char::is_alphabetic);
        if has_words { Reason::OtherLanguage } else { cuts.largest().unwrap_or(Reason::Empty) }
    } else if acknowledgement::is_bare(prose) {
        Reason::Acknowledgement
    } else if writing == Some(Writing::En) && wording::is_other_latin_language(prose) {
        Reason::OtherLanguage
    } else if origin == Origin::Live
        && prose.len() > MAX_LIVE_PROSE_CHARS
        && prose.chars().count() > MAX_LIVE_PROSE_CHARS
    {
        Reason::TooLong
    } else if cuts.mixed {
        Reason::Mixed
    } else {
        Reason::Own
    }
}

/// Where a slice of `whole` lies in it.
pub fn span_in(whole: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
