//! Spans cut from inside a line of prose.

use std::borrow::Cow;
use std::ops::Range;

use super::lexicon::{Lexicon, find_byte, head};
use super::line::Line;
use super::quotation::closing_mark;
use super::technical::{Look, look};
use super::{Cuts, GAP, Reason};
use crate::script::is_han;
use crate::secret::{MASK, email_around};

/// About 40 Han characters or 20 English words. Shorter quotations are part of how a person writes.
const LONG_QUOTE_BYTES: usize = 120;
/// A colon before it says that these are another's words, so less is enough.
const INTRODUCED_QUOTE_BYTES: usize = 60;
/// A quotation mark that is never closed costs a search to the end of the line.
const MAX_UNCLOSED: usize = 8;
/// What follows a colon is judged again, for this many colons in a line.
const MAX_COLONS: usize = 4;

static FILE_KINDS: Lexicon = Lexicon::new(
    "rs|py|js|ts|tsx|jsx|go|java|c|h|cpp|rb|php|sh|md|txt|json|yaml|yml|toml|xml|html|css|vue|sql|conf|ini|\
     log|csv|png|jpg|pdf|docx|xlsx|lock|kt|swift|cs",
);
static DOMAINS: Lexicon = Lexicon::new("com|org|net|io|cn|dev|co|me|edu|gov|be|ly|tw|app|ai");

struct Cut {
    span: Range<usize>,
    reason: Reason,
    /// More than a word that happens not to be prose.
    block: bool,
}

fn word(span: Range<usize>, reason: Reason) -> Option<Cut> {
    Some(Cut { span, reason, block: false })
}

/// The line with a gap for each span, or `None` if the spans were all that it said.
pub(super) fn cut<'a>(line: &Line<'a>, cuts: &mut Cuts) -> Option<Cow<'a, str>> {
    let mut text = line.text;
    if let Some((from, reason)) = line.foreign_from {
        cuts.block(reason, text.len() - from);
        text = text[..from].trim_end();
    }
    let (mut kept, mut copied) = (String::new(), 0);
    for Cut { span, reason, block } in (Scanner { text, ..Scanner::default() }) {
        if block {
            cuts.block(reason, span.len())
        } else {
            cuts.word(reason, span.len())
        }
        kept.push_str(&text[copied..span.start]);
        kept.push(GAP);
        copied = span.end;
    }
    if copied == 0 {
        return Some(text.into());
    }
    kept.push_str(&text[copied..]);
    kept.chars().any(char::is_alphabetic).then_some(kept.into())
}

pub(super) fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    Scanner { text, ..Scanner::default() }.map(|cut| cut.span)
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// The end of the run of ASCII that `at` is in.
    ascii_end: usize,
    /// Straight marks look alike at both ends, so they are counted.
    in_straight_quote: bool,
    unclosed: usize,
    colons: usize,
}

impl Iterator for Scanner<'_> {
    type Item = Cut;

    fn next(&mut self) -> Option<Cut> {
        loop {
            // Han characters, the bulk of most lines, start no span; quotation marks start E2 or E3.
            let may_start = |b: u8| b.is_ascii_graphic() | (b & 0xFE == 0xE2);
            self.at = find_byte(self.text, self.at, may_start)?;
            if let Some(cut) = self.stretch().or_else(|| self.token()) {
                self.at = cut.span.end;
                return Some(cut);
            }
        }
    }
}

impl Scanner<'_> {
    fn stretch(&mut self) -> Option<Cut> {
        let rest = &self.text.as_bytes()[self.at..];
        if self.at >= self.ascii_end {
            self.ascii_end =
                self.at + rest.iter().take_while(|&&b| b.is_ascii() && b != b'`').count();
        } else if self.colons < MAX_COLONS && self.text[..self.at].ends_with(": ") {
            self.colons += 1;
        } else {
            return None;
        }
        technical_stretch(self.text, self.at..self.ascii_end)
    }

    /// Steps over one token, and returns the span that starts with it.
    fn token(&mut self) -> Option<Cut> {
        let (start, rest) = (self.at, &self.text[self.at..]);
        let first = rest.chars().next()?;
        self.at += first.len_utf8();
        match first {
            '`' => {
                self.at = start + rest.bytes().take_while(|&b| b == b'`').count();
                let ticks = &self.text[start..self.at];
                word(start..self.end_of(ticks)?, Reason::Code)
            }
            '[' if rest.starts_with(MASK) => word(start..start + MASK.len(), Reason::Empty),
            '"' | '“' | '「' | '『' => self.long_quotation(start, first),
            _ if first.is_ascii_alphanumeric() || "/~.@".contains(first) => {
                let ends = |b: u8| {
                    matches!(b, b'`' | b'"' | b'\'' | b'<' | b'>' | b'[' | b']' | b'(' | b')')
                };
                self.at =
                    start + rest.bytes().take_while(|&b| b.is_ascii_graphic() && !ends(b)).count();
                address(self.text, start..self.at)
            }
            _ => None,
        }
    }

    /// The byte after the next closing mark.
    fn end_of(&mut self, closing: &str) -> Option<usize> {
        if self.unclosed >= MAX_UNCLOSED {
            return None;
        }
        let found = self.text[self.at..].find(closing);
        self.unclosed += usize::from(found.is_none());
        found.map(|len| self.at + len + closing.len())
    }

    fn long_quotation(&mut self, start: usize, opening: char) -> Option<Cut> {
        let before = &self.text[..start];
        let inches = before.ends_with(|c: char| c.is_ascii_digit());
        if opening == '"' && (std::mem::take(&mut self.in_straight_quote) || inches) {
            return None;
        }
        let end = self.end_of(closing_mark(opening)?.encode_utf8(&mut [0; 4]))?;
        let introduced = before.trim_end().ends_with([':', '：']);
        let inside = end - self.at - opening.len_utf8();
        let long = inside >= if introduced { INTRODUCED_QUOTE_BYTES } else { LONG_QUOTE_BYTES };
        self.in_straight_quote |= opening == '"' && !long;
        long.then_some(Cut { span: start..end, reason: Reason::Quotation, block: true })
    }
}

/// An error, command or statement typed into a Chinese sentence, or after a colon in an English one.
fn technical_stretch(text: &str, stretch: Range<usize>) -> Option<Cut> {
    let body = text[stretch.clone()].trim_end();
    if body.len() < 16 {
        return None;
    }
    let whole_line = stretch.end == text.len() && text[..stretch.start].trim_start().is_empty();
    let set_apart = text[..stretch.start].ends_with(": ")
        || text[stretch.end..].starts_with(|c: char| is_han(c) || "，。？；、".contains(c))
        || text[..stretch.start].trim_end().ends_with(|c: char| is_han(c) || c == '：');
    if whole_line || !set_apart || !head(body, 400).contains([' ', '{', '(']) {
        return None;
    }
    let Look::Sure(reason) = look(head(body, 400)) else { return None };
    Some(Cut { span: stretch.start..stretch.start + body.len(), reason, block: true })
}

/// A URL, e-mail address or path in this run of ASCII.
fn address(text: &str, run: Range<usize>) -> Option<Cut> {
    let token = text[run.clone()].trim_end_matches(['.', ',', ';', ':', '!', '?', '*']);
    if !token.bytes().any(|b| matches!(b, b'/' | b'\\' | b'@' | b'.')) {
        return None;
    }
    let span = run.start..run.start + token.len();
    if let Some(scheme_end) = token.find("://") {
        let start = token[..scheme_end]
            .trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '+')
            .len();
        return word(run.start + start..url_end(text, span.end), Reason::Empty);
    }
    if let Some(email) = token.find('@').and_then(|at| email_around(token, at)) {
        return word(run.start + email.start..run.start + email.end, Reason::Empty);
    }
    let host = token.split('/').next().unwrap_or(token);
    if token.starts_with("www.")
        || (host.len() < token.len()
            && host.rsplit_once('.').is_some_and(|(_, top)| DOMAINS.has(top)))
    {
        return word(span, Reason::Empty);
    }
    is_path(token).then(|| word(span, Reason::Code)).flatten()
}

/// A URL goes on past a masked credential and past brackets that it opens itself.
fn url_end(text: &str, from: usize) -> usize {
    let mut depth = 0_usize;
    let inside = |&b: &u8| match b {
        b'(' | b'[' => {
            depth += 1;
            true
        }
        b')' | b']' => depth.checked_sub(1).map(|outer| depth = outer).is_some(),
        _ => b.is_ascii_graphic() && !b"`\"<>".contains(&b),
    };
    let len = text[from..].bytes().take_while(inside).count();
    from + text[from..from + len].trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '\'']).len()
}

/// Rooted, or ending in a file name. "and/or", "24/7" and "TCP/IP" are words.
fn is_path(token: &str) -> bool {
    let token = token.strip_prefix('@').unwrap_or(token);
    let named =
        |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == '_');
    let rooted = ["~/", "./", "../"].iter().any(|root| token.strip_prefix(root).is_some_and(named))
        || token.strip_prefix('/').is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_ascii_alphabetic()) && rest.contains('/')
        })
        || (token.get(1..3) == Some(":\\") && named(&token[3..]));
    let file = token
        .rsplit_once(['/', '\\'])
        .and_then(|(_, name)| name.rsplit_once('.'))
        .is_some_and(|(_, kind)| FILE_KINDS.starts(kind));
    rooted || file
}
