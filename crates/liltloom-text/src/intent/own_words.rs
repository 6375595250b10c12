//! Setting aside what the user shows rather than says: quotations, code and hosts' wrappers.

pub(super) enum Piece<'a> {
    Typed(&'a str),
    /// Quoted words or code inside a sentence.
    Quotation,
    /// A fence, a `>` line or a wrapper.
    Block,
}

/// Tags whose content the user did not type. A name also covers those that it begins.
const WRAPPERS: &[&str] = &[
    "liltloom",
    "system",
    "hook_context",
    "pasted",
    "attach",
    "document",
    "file",
    "quote",
    "blockquote",
    "code",
    "tool",
    "function_result",
    "local-command",
    "command-message",
    "bash-",
    "ide_",
    "task-notification",
    "environment_context",
    "user_instructions",
    "user-prompt-submit-hook",
    "session_context",
    "subagent",
    "goal_context",
    "state_snapshot",
    "skill",
    "INSTRUCTIONS",
];

const QUOTES: [(char, char); 8] = [
    ('"', '"'),
    ('“', '”'),
    ('「', '」'),
    ('『', '』'),
    ('《', '》'),
    ('«', '»'),
    ('‘', '’'),
    ('\'', '\''),
];

pub(super) fn own_words(message: &str) -> Vec<Piece<'_>> {
    let mut scanner = Scanner { message, unclosed_until: [0; QUOTES.len() + 1] };
    let mut pieces = Vec::new();
    let (mut typed_from, mut line_is_blank, mut previous) = (0, true, '\n');
    let mut at = 0;
    while let Some(c) = message[at..].chars().next() {
        let found = match c {
            'a'..='z' | ' ' | '\u{4E00}'..='\u{9FFF}' => None,
            _ => scanner.shown(at, c, previous, line_is_blank),
        };
        line_is_blank = c == '\n' || (line_is_blank && c.is_whitespace());
        previous = c;
        if let Some((piece, length)) = found {
            pieces.extend([Piece::Typed(&message[typed_from..at]), piece]);
            at += length;
            typed_from = at;
        } else {
            at += c.len_utf8();
        }
    }
    pieces.push(Piece::Typed(&message[typed_from..]));
    pieces
}

struct Scanner<'a> {
    message: &'a str,
    /// For each kind of quote and for backticks, how far a search for the closing mark has already
    /// failed. Searching again would be quadratic.
    unclosed_until: [usize; QUOTES.len() + 1],
}

impl Scanner<'_> {
    /// What starts here and its length, unless it is the user's own words.
    fn shown(
        &mut self,
        at: usize,
        c: char,
        previous: char,
        starts_line: bool,
    ) -> Option<(Piece<'static>, usize)> {
        let rest = &self.message[at..];
        let block = |length| (Piece::Block, length);
        match c {
            '>' | '＞' if starts_line => Some(block(rest.find('\n').unwrap_or(rest.len()))),
            '`' if rest.starts_with("```") => Some(block(fence(rest, c))),
            '~' if starts_line && rest.starts_with("~~~") => Some(block(fence(rest, c))),
            '<' => wrapper(rest, "<", ">").map(block),
            '&' => wrapper(rest, "&lt;", "&gt;").map(block),
            // An apostrophe, or inches.
            '\'' | '‘' | '`' | '"' if previous.is_ascii_alphanumeric() => None,
            _ => self.quotation(at, c).map(|length| (Piece::Quotation, length)),
        }
    }

    fn quotation(&mut self, at: usize, opening: char) -> Option<usize> {
        let (kind, closing) = match QUOTES.iter().position(|pair| pair.0 == opening) {
            Some(kind) => (kind, QUOTES[kind].1),
            None if opening == '`' => (QUOTES.len(), '`'),
            None => return None,
        };
        if at < self.unclosed_until[kind] {
            return None;
        }
        let rest = &self.message[at..];
        let inside =
            if opening == '`' { rest.trim_start_matches('`') } else { &rest[opening.len_utf8()..] };
        let may_be_apostrophe = matches!(closing, '\'' | '’' | '`');
        let mut searched = inside.len();
        for (offset, c) in inside.char_indices() {
            let after = &inside[offset + c.len_utf8()..];
            let in_word = may_be_apostrophe && after.starts_with(|c: char| c.is_ascii_alphabetic());
            if c == closing && !in_word {
                let after = if c == '`' { after.trim_start_matches('`') } else { after };
                return Some(rest.len() - after.len());
            }
            if c == '\n' && may_be_apostrophe {
                searched = offset;
                break;
            }
        }
        self.unclosed_until[kind] = self.message.len() - inside.len() + searched;
        None
    }
}

/// A fence that is never closed runs to the end, as in Markdown.
fn fence(text: &str, mark: char) -> usize {
    let width = text.len() - text.trim_start_matches(mark).len();
    text[width..].find(&text[..width]).map_or(text.len(), |inside| inside + 2 * width)
}

/// A wrapper that is never closed was cut short, and runs to the end.
fn wrapper(text: &str, open: &str, close: &str) -> Option<usize> {
    let tag = text.strip_prefix(open)?;
    let after_name =
        tag.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_".contains(c));
    let name = &tag[..tag.len() - after_name.len()];
    let is_tag = after_name.starts_with(close) || after_name.starts_with(char::is_whitespace);
    if !is_tag || !WRAPPERS.iter().any(|wrapper| name.starts_with(wrapper)) {
        return None;
    }
    let Some((attributes, content)) = after_name.split_once(close) else { return Some(text.len()) };
    if attributes.ends_with('/') {
        return Some(text.len() - content.len());
    }
    let after = content
        .split_once(&format!("{open}/{name}"))
        .and_then(|(_, end_tag)| end_tag.split_once(close))
        .map_or("", |(_, after)| after);
    Some(text.len() - after.len())
}
