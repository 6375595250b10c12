//! Telling which mark a piece of text starts with, by its neighbours.

use liltloom_text::script::is_han;

use super::form::Form;

/// What came just before a mark.
#[derive(Clone, Copy)]
pub(super) struct Before {
    /// A space, or the start of the line.
    pub(super) gap: bool,
    pub(super) digit: bool,
    pub(super) latin: bool,
}

/// Paired marks that look the same at both ends, and whether one is open.
#[derive(Default)]
pub(super) struct Pairs {
    quote: bool,
    bold: bool,
    strike: bool,
}

fn opens(open: &mut bool) -> bool {
    *open = !*open;
    *open
}

/// The form of the mark `c` at the start of `rest`, if it is counted, and its length in bytes.
pub(super) fn mark(
    c: char,
    rest: &str,
    before: Before,
    pairs: &mut Pairs,
) -> (Option<Form>, usize) {
    use Form::*;
    if let Some((face, length)) = face(c, rest) {
        return (Some(face), length);
    }
    let run_of = |set: &[char]| &rest[..rest.len() - rest.trim_start_matches(set).len()];
    let run = match c {
        '!' | '！' | '?' | '？' => run_of(&['!', '！', '?', '？']),
        '~' | '～' => run_of(&['~', '～']),
        '.' | '。' | ',' | '，' | '…' | '—' | '-' | '*' | '·' | '&' | '/' => run_of(&[c]),
        _ => &rest[..c.len_utf8()],
    };
    let (times, after) = (run.chars().count(), &rest[run.len()..]);
    let next = after.chars().next();
    let spaced = before.gap && next.is_none_or(char::is_whitespace);
    let before_word = next.is_some_and(char::is_alphanumeric);
    let in_range = before.digit && next.is_some_and(|next| next.is_ascii_digit());
    let form = match (c, times) {
        ('-' | '=', _) if next == Some('>') => return (Some(TypedArrow), run.len() + 1),
        ('~' | '～' | '—' | '–' | '/' | '：', _) if in_range => return (None, run.len()),
        (',', 1) => Comma,
        ('，', 1) => WideComma,
        (',' | '，', _) => CommaRun,
        ('.', 1) => Period,
        ('.', 2) => TwoDots,
        ('.', 3) | ('·', 3..) => ThreeDots,
        ('.', _) => ManyDots,
        ('。', 1) => WidePeriod,
        ('。', 2) => TwoWideDots,
        ('。', _) => WideDots,
        ('…', 1) => Ellipsis,
        ('…', _) => LongEllipsis,
        ('!', 1) => Exclamation,
        ('！', 1) => WideExclamation,
        ('?', 1) => Question,
        ('？', 1) => WideQuestion,
        ('!' | '！' | '?' | '？', _) => repeated(run),
        (':', _) => Colon,
        ('：', _) => WideColon,
        (';', _) => Semicolon,
        ('；', _) => WideSemicolon,
        ('、', _) => Enumeration,
        ('(', _) if before.gap || !before.latin => Parenthesis,
        ('（', _) => WideParenthesis,
        ('“', _) => CurlyQuote,
        ('"', _) if opens(&mut pairs.quote) => StraightQuote,
        ('「', _) => CornerQuote,
        ('『', _) => HollowQuote,
        ('‘', _) => CurlySingleQuote,
        ('\'', _) if before.gap && before_word => SingleQuote,
        ('《', _) => Title,
        ('【', _) => Bracket,
        ('—', 1) if spaced => SpacedEmDash,
        ('—', 1) => EmDash,
        ('—', _) => LongDash,
        ('–', _) if spaced => EnDash,
        ('-', 1) if spaced => SpacedHyphen,
        // Not a flag such as --force.
        ('-', 2 | 3) if spaced || !before.gap => DoubleHyphen,
        ('~', 2) if pairs.strike || before_word && closes_soon(after, "~~") => {
            return (opens(&mut pairs.strike).then_some(Strike), run.len());
        }
        // Not "about five" or a home directory.
        ('~', 1) if next.is_some_and(|next| next.is_ascii_digit() || next == '/') => {
            return (None, run.len());
        }
        ('~', 1) => Tilde,
        ('～', 1) => WideTilde,
        ('~' | '～', _) => TildeRun,
        ('/', 1) if before_word && !before.gap || spaced => Slash,
        ('&', 1) if spaced => Ampersand,
        ('→', _) => Arrow,
        ('*', 2 | 3) if pairs.bold || opens_emphasis(run, after) => {
            return (opens(&mut pairs.bold).then_some(Bold), run.len());
        }
        ('*', 1) if before.gap && before_word && closes_soon(after, "*") => Italics,
        ('_', _) if before.gap && before_word && closes_soon(after, "_") => Italics,
        _ => return (None, run.len()),
    };
    (Some(form), run.len())
}

/// Asterisks that blank out a name are followed by a space or a mark, or are never closed.
fn opens_emphasis(run: &str, after: &str) -> bool {
    let inside = after[..after.floor_char_boundary(600)].split_once(run).map(|(inside, _)| inside);
    let is_tight = |it: &str| it.trim() == it && !it.starts_with(['，', '。', ',', '.', '*']);
    inside.is_some_and(|inside| !inside.is_empty() && is_tight(inside))
}

/// The look ahead is bounded to keep the scan linear.
fn closes_soon(after: &str, closer: &str) -> bool {
    after[..after.floor_char_boundary(90)].contains(closer)
}

fn repeated(run: &str) -> Form {
    match (run.contains(['!', '！']), run.contains(['?', '？']), run.is_ascii()) {
        (true, true, true) => Form::Interrobang,
        (true, true, false) => Form::WideInterrobang,
        (true, false, true) => Form::Exclamations,
        (true, false, false) => Form::WideExclamations,
        (false, _, true) => Form::Questions,
        (false, _, false) => Form::WideQuestions,
    }
}

/// An emoticon at the start of `rest`, and its length in bytes.
pub(super) fn face(c: char, rest: &str) -> Option<(Form, usize)> {
    match c {
        '(' | '（' => enclosed(rest, 14, &[')', '）'], |inside| {
            inside.contains(|c| "ω▽∀﹏╯◕´￣≧°Дд∩⊙╥・＾^".contains(c))
                && !inside.contains(|c: char| is_han(c) || c.is_ascii_digit())
        })
        .map(|length| (Form::Kaomoji, length)),
        '[' => enclosed(rest, 5, &[']'], |inside| STICKERS.contains(&inside))
            .map(|length| (Form::Sticker, length)),
        ':' | ';' | '=' | '^' | '-' | '<' | '>' | 'x' | 'X' | 'T' | 'Q' | 'o' | 'O' => {
            let typed = &Form::ALL[Form::Smile as usize..Form::Kaomoji as usize];
            typed.iter().find_map(|&form| {
                let glyph = form.glyph();
                let (head, after) = rest.split_at_checked(glyph.len())?;
                let open_ended = glyph.ends_with(['(', '/']);
                let runs_on = |next: char| {
                    next.is_ascii_alphanumeric() || open_ended && !next.is_whitespace()
                };
                (head.eq_ignore_ascii_case(glyph) && !after.starts_with(runs_on))
                    .then_some((form, glyph.len()))
            })
        }
        _ => None,
    }
}

/// What chat apps leave in place of their own pictures.
const STICKERS: [&str; 24] = [
    "捂脸",
    "微笑",
    "呲牙",
    "偷笑",
    "流泪",
    "大哭",
    "笑哭",
    "旺柴",
    "狗头",
    "doge",
    "破涕为笑",
    "奸笑",
    "机智",
    "害羞",
    "尴尬",
    "抱拳",
    "握手",
    "玫瑰",
    "强",
    "憨笑",
    "发呆",
    "裂开",
    "允悲",
    "苦涩",
];

fn enclosed(rest: &str, most: usize, closers: &[char], fits: fn(&str) -> bool) -> Option<usize> {
    let mut chars = rest.char_indices().skip(1).take(most).peekable();
    let start = chars.peek()?.0;
    let (end, closer) = chars.find(|(_, c)| closers.contains(c))?;
    fits(&rest[start..end]).then_some(end + closer.len_utf8())
}
