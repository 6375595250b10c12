//! Spans cut from inside a line of prose.

use std::borrow::Cow;
use std::ops::Range;

use super::lexicon::{Lexicon, head};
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
    let (bytes, mut at) = (text.as_bytes(), 0);
    let (mut kept, mut copied, mut unclosed) = (String::new(), 0, 0);
    let mut stretch_end = 0;
    while at < bytes.len() {
        // Han characters, the bulk of most lines, start no span.
        if bytes[at] >= 0xE4 {
            at += bytes[at].leading_ones() as usize;
            continue;
        }
        let rest = &text[at..];
        let first = rest.chars().next()?;
        let mut next = at + first.len_utf8();
        let mut found = None;
        if first.is_ascii_graphic()
            && first != '`'
            && (at >= stretch_end || text[..at].ends_with(": "))
        {
            if at >= stretch_end {
                stretch_end = at + rest.bytes().take_while(|b| b.is_ascii() && *b != b'`').count();
            }
            found = technical_stretch(text, at..stretch_end.max(at));
        }
        if found.is_none() {
            found = match first {
                '`' => code_span(rest, &mut unclosed, &mut next)
                    .and_then(|len| word(at..at + len, Reason::Code)),
                '[' if rest.starts_with(MASK) => word(at..at + MASK.len(), Reason::Empty),
                '"' | '“' | '「' | '『' => long_quotation(text, at, first, &mut unclosed),
                _ if first.is_ascii_alphanumeric() || "/~.@".contains(first) => {
                    let len = rest
                        .bytes()
                        .take_while(|b| b.is_ascii_graphic() && !b"`\"'<>[]()".contains(b))
                        .count();
                    next = at + len;
                    address(text, at..at + len)
                }
                _ => None,
            };
        }
        if let Some(Cut { span, reason, block }) = found {
            if block {
                cuts.block(reason, span.len())
            } else {
                cuts.word(reason, span.len())
            }
            kept.push_str(&text[copied..span.start]);
            kept.push(GAP);
            (copied, next) = (span.end, span.end);
        }
        at = next;
    }
    if copied == 0 {
        return Some(text.into());
    }
    kept.push_str(&text[copied..]);
    kept.chars().any(char::is_alphabetic).then_some(kept.into())
}

fn code_span(rest: &str, unclosed: &mut usize, next: &mut usize) -> Option<usize> {
    let ticks = rest.bytes().take_while(|&b| b == b'`').count();
    *next += ticks - 1;
    let end = (*unclosed < MAX_UNCLOSED).then(|| rest[ticks..].find(&rest[..ticks])).flatten();
    *unclosed += usize::from(end.is_none());
    end.map(|end| end + 2 * ticks)
}

fn long_quotation(text: &str, at: usize, opening: char, unclosed: &mut usize) -> Option<Cut> {
    let closing = closing_mark(opening)?;
    let inside = &text[at + opening.len_utf8()..];
    // Straight marks look alike at both ends: an odd number before this one makes it a closing one.
    if *unclosed >= MAX_UNCLOSED || (opening == '"' && closes_straight_quote(&text[..at], inside)) {
        return None;
    }
    let Some(len) = inside.find(closing) else {
        *unclosed += 1;
        return None;
    };
    let introduced = text[..at].trim_end().ends_with([':', '：']);
    let end = at + opening.len_utf8() + len + closing.len_utf8();
    (len >= if introduced { INTRODUCED_QUOTE_BYTES } else { LONG_QUOTE_BYTES }).then_some(Cut {
        span: at..end,
        reason: Reason::Quotation,
        block: true,
    })
}

fn closes_straight_quote(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_alphanumeric())
        || after.starts_with([' ', ',', '.', ')', '，', '。'])
        || super::lexicon::tail(before, 2000).matches('"').count() % 2 == 1
}

/// An error, command or statement typed into a Chinese sentence, or after a colon in an English one.
fn technical_stretch(text: &str, stretch: Range<usize>) -> Option<Cut> {
    let body = text[stretch.clone()].trim_end();
    let whole_line = stretch.end == text.len() && text[..stretch.start].trim_start().is_empty();
    let set_apart = text[..stretch.start].ends_with(": ")
        || text[stretch.end..].starts_with(|c: char| is_han(c) || "，。？；、".contains(c))
        || text[..stretch.start].trim_end().ends_with(|c: char| is_han(c) || c == '：');
    if body.len() < 16 || whole_line || !set_apart || !head(body, 400).contains([' ', '{', '(']) {
        return None;
    }
    let Look::Sure(reason) = look(head(body, 400)) else { return None };
    Some(Cut { span: stretch.start..stretch.start + body.len(), reason, block: true })
}

/// A URL, e-mail address or path in this run of ASCII.
fn address(text: &str, run: Range<usize>) -> Option<Cut> {
    let token = text[run.clone()].trim_end_matches(['.', ',', ';', ':', '!', '?', '*']);
    if !token.contains(['/', '\\', '@', '.']) {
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
