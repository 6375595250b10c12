//! o200k's pre-tokeniser, which is a regex in the original, as a scan. No token crosses a piece.

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Upper,
    Lower,
    Caseless,
    Mark,
    Number,
    Space,
    Symbol,
}

/// Sorted, inclusive ranges. Whatever is absent is a symbol.
static CLASSES: &[(char, char, Class)] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));

pub(super) fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let length = word(text, first)
            .or_else(|| number(text))
            .or_else(|| symbols(text))
            .unwrap_or_else(|| spaces(text));
        let piece;
        (piece, text) = text.split_at(length);
        Some(piece)
    })
}

/// Letters, with the space or symbol before them and the contraction after.
fn word(text: &str, first: char) -> Option<usize> {
    let leads = matches!(class_of(first), Class::Mark | Class::Space | Class::Symbol)
        && !is_line_break(first);
    let lead = if leads { first.len_utf8() } else { 0 };
    let letters = &text[lead..];
    let end = match ending_in_lower_case(letters) {
        Some(length) => lead + length,
        None if class_of(first) == Class::Mark => lead,
        None => lead + non_zero(run(letters, |c| class_of(c) == Class::Upper))?,
    };
    Some(end + contraction(&text[end..]))
}

/// Any upper case, then at least one lower. Caseless letters and marks pass for either.
fn ending_in_lower_case(text: &str) -> Option<usize> {
    let either = |c| matches!(class_of(c), Class::Caseless | Class::Mark);
    let upper = run(text, |c| either(c) || class_of(c) == Class::Upper);
    match run(&text[upper..], |c| either(c) || class_of(c) == Class::Lower) {
        0 => non_zero(text[..upper].trim_end_matches(|c| !either(c)).len()),
        lower => Some(upper + lower),
    }
}

fn contraction(text: &str) -> usize {
    let Some(rest) = text.strip_prefix('\'') else { return 0 };
    // The long s is there because Unicode case folding makes it an s.
    ["s", "t", "re", "ve", "m", "ll", "d", "ſ"]
        .iter()
        .find(|ending| rest.get(..ending.len()).is_some_and(|it| it.eq_ignore_ascii_case(ending)))
        .map_or(0, |ending| 1 + ending.len())
}

fn number(text: &str) -> Option<usize> {
    let digits = text.chars().take(3).take_while(|&c| class_of(c) == Class::Number);
    non_zero(digits.map(char::len_utf8).sum())
}

/// Symbols, with one space before them and any line breaks and slashes after.
fn symbols(text: &str) -> Option<usize> {
    let lead = usize::from(text.starts_with(' '));
    let is_symbol = |c| matches!(class_of(c), Class::Symbol | Class::Mark);
    let end = lead + non_zero(run(&text[lead..], is_symbol))?;
    Some(end + run(&text[end..], |c| is_line_break(c) || c == '/'))
}

/// White space up to its last line break, or else all but the space that leads the next piece.
fn spaces(text: &str) -> usize {
    let blank = &text[..run(text, |c| class_of(c) == Class::Space)];
    match (blank.rfind(is_line_break), blank.char_indices().next_back()) {
        (Some(line_break), _) => line_break + 1,
        (None, Some((last, _))) if last > 0 && blank.len() < text.len() => last,
        _ => blank.len(),
    }
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn non_zero(length: usize) -> Option<usize> {
    (length > 0).then_some(length)
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\r' | '\n')
}

fn class_of(c: char) -> Class {
    match c {
        'a'..='z' => Class::Lower,
        ' ' => Class::Space,
        '\u{4E00}'..='\u{9FFF}' => Class::Caseless,
        _ => match CLASSES.get(CLASSES.partition_point(|&(_, last, _)| last < c)) {
            Some(&(first, _, class)) if first <= c => class,
            _ => Class::Symbol,
        },
    }
}
