//! Framing stored text for a model: within a budget, and so that it stays text.

use liltloom_text::sentence::whole_graphemes;
use liltloom_text::tokens;

/// A line that must be cut shorter than this says too little.
const LEAST_CHARS: usize = 12;

/// The leading lines that fit, as list items. The first is cut if it must be, so that one long line
/// never leaves nothing.
pub(crate) fn lines(
    texts: impl Iterator<Item = String>,
    mut tokens: usize,
    mut bytes: usize,
) -> Vec<String> {
    let mut lines = Vec::new();
    for text in texts {
        let text = one_line(&text);
        let fits = |line: &String| line.len() <= bytes && tokens::count(line) <= tokens;
        let lengths =
            std::iter::successors(Some(text.chars().count() * 7 / 8), |chars| Some(chars * 7 / 8));
        let lengths = lengths.take_while(|&chars| lines.is_empty() && chars >= LEAST_CHARS);
        let cut = lengths.map(|chars| format!("- {}…\n", whole_graphemes(&text, chars)));
        let Some(line) = std::iter::once(format!("- {text}\n")).chain(cut).find(fits) else {
            break;
        };
        (tokens, bytes) = (tokens - tokens::count(&line), bytes - line.len());
        lines.push(line);
    }
    lines
}

/// A tagged block of at most so many tokens and bytes, with how many of the lines it holds. With
/// none of them, it is given only if it stands alone.
pub(crate) fn block(
    tag: &str,
    heading: &str,
    texts: &[String],
    most_tokens: usize,
    most_bytes: usize,
) -> Option<(String, usize)> {
    let wrapped = |lines: &[String]| {
        format!("<liltloom-{tag}>\n{heading}\n{}</liltloom-{tag}>", lines.concat())
    };
    let empty = wrapped(&[]);
    let (tokens, bytes) =
        (most_tokens.checked_sub(tokens::count(&empty))?, most_bytes.checked_sub(empty.len())?);
    let mut lines = lines(texts.iter().cloned(), tokens, bytes);
    // Tokens can merge or split where two lines meet.
    while !lines.is_empty() && tokens::count(&wrapped(&lines)) > most_tokens {
        lines.pop();
    }
    (!lines.is_empty() || texts.is_empty()).then(|| (wrapped(&lines), lines.len()))
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{B}' | '\u{C}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_line_break).filter(|line| !line.trim().is_empty())
}

pub(crate) fn one_line(text: &str) -> String {
    defused(&filled_lines(text).map(str::trim).collect::<Vec<_>>().join(" "))
}

pub(crate) fn quoted(text: &str) -> String {
    filled_lines(text).flat_map(|line| ["> ", line, "\n"]).collect()
}

/// The user's text can neither close one of our blocks nor open another.
pub(crate) fn defused(text: &str) -> String {
    let is_our_tag = |rest: &str| {
        let name = rest.trim_start_matches(['/', ' ']).get(.."liltloom".len());
        name.is_some_and(|name| name.eq_ignore_ascii_case("liltloom"))
    };
    text.char_indices()
        .map(|(at, c)| if c == '<' && is_our_tag(&text[at + 1..]) { '‹' } else { c })
        .collect()
}
