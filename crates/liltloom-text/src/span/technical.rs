//! Code, logs, commands and tables that no fence marks: each line is judged alone, then doubtful
//! lines take after their neighbours.

use super::lexicon::head;
use super::line::{Line, list_item};
use super::wording::{Wording, is_speaking, statement};
use super::{Reason, code, command, log};
use crate::script::is_han;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    Sure(Reason),
    /// Technical if a neighbour is, or is also likely.
    Likely(Reason),
    /// Neither a sentence nor clearly anything else.
    Plain,
    Sentence,
}

pub(super) fn look(body: &str) -> Look {
    let starts_in_chinese = body.starts_with(is_han);
    if starts_in_chinese && !head(body, 60).bytes().any(|b| matches!(b, b'\t' | b'|' | b'=')) {
        return Look::Sentence;
    }
    if is_only_words(body) {
        return Look::Sentence;
    }
    let statement = statement(body);
    let wording = Wording::of(&statement);
    let opinions = [
        log::look(body, &wording),
        command::look(&statement, &wording),
        code::look(&statement, &wording),
        table_row(body),
    ];
    let surest = opinions.into_iter().flatten().min_by_key(|look| !matches!(look, Look::Sure(_)));
    surest.unwrap_or(if wording.is_sentence() { Look::Sentence } else { Look::Plain })
}

/// The quick answer for most English: a long capitalised line with nothing but a sentence's marks.
fn is_only_words(body: &str) -> bool {
    let start = head(body, 400).as_bytes();
    let in_sentence = |b: &u8| {
        b.is_ascii_alphabetic() | matches!(b, b' ' | b',' | b'.' | b'\'' | b'?' | b'!' | b'-')
    };
    matches!(start, [b'A'..=b'Z', b'a'..=b'z' | b' ' | b'\'', ..])
        && start.len() >= 80
        && start.iter().all(in_sentence)
}

fn table_row(body: &str) -> Option<Look> {
    let bars = body.matches(['|', '│']).count();
    let border = body.len() >= 5
        && body.contains(['|', '+', '┼', '┬', '┴'])
        && body.contains(['-', '─'])
        && body.chars().all(|c| "|+-=: ".contains(c) || ('─'..='╿').contains(&c));
    let commas = body.matches(',').count();
    if border
        || (bars >= 3
            && body.starts_with(['|', '│'])
            && body.ends_with(['|', '│'])
            && !body.contains("||"))
    {
        Some(Look::Sure(Reason::Code))
    } else {
        let columns =
            body.split("  ").filter(|cell| !cell.is_empty()).count() >= 3 && body.contains("   ");
        let values = commas >= 2
            && body.is_ascii()
            && !body.contains(", ")
            && commas >= body.matches(' ').count();
        ((body.contains('\t') && !head(body, 4).contains(".\t"))
            || body.contains(" | ")
            || columns
            || values)
            .then_some(Look::Likely(Reason::Code))
    }
}

pub(super) fn mark(lines: &mut [Line]) {
    let filled: Vec<usize> = (0..lines.len()).filter(|&at| !lines[at].is_blank()).collect();
    let looks: Vec<Look> = filled
        .iter()
        .map(|&at| if lines[at].is_open() { look(lines[at].body) } else { Look::Sentence })
        .collect();
    let mut verdicts: Vec<Option<Reason>> = (0..filled.len())
        .map(|n| match looks[n] {
            Look::Sure(reason) => Some(reason),
            Look::Likely(reason) => {
                let agrees = |other: usize| {
                    filled[other].abs_diff(filled[n]) == 1 && looks[other] == looks[n]
                };
                let supported = (n > 0 && agrees(n - 1)) || (n + 1 < filled.len() && agrees(n + 1));
                supported.then_some(reason)
            }
            _ => None,
        })
        .collect();

    if verdicts.iter().all(Option::is_none) {
        return;
    }
    // In a Chinese message, English beside a log is more of the log.
    let chinese = filled
        .iter()
        .zip(&verdicts)
        .any(|(&at, verdict)| verdict.is_none() && lines[at].body.starts_with(is_han));
    for n in 1..filled.len() {
        let (line, above) = (&lines[filled[n]], &lines[filled[n - 1]]);
        if let (None, Some(reason), true) = (verdicts[n], verdicts[n - 1], line.is_open()) {
            let touches = filled[n] == filled[n - 1] + 1;
            let enclosed = (n + 1..filled.len().min(n + 5))
                .take_while(|&m| filled[m] - filled[n] == m - n)
                .any(|m| verdicts[m].is_some());
            let announced = touches
                && line.body.is_ascii()
                && reason == Reason::Log
                && above.body.ends_with(':');
            let expected = touches && (enclosed || chinese);
            verdicts[n] =
                (announced || continues(line, looks[n], touches, expected)).then_some(reason);
        }
    }
    for n in (0..filled.len() - 1).rev() {
        let line = &lines[filled[n]];
        if let (None, Some(reason), true) = (verdicts[n], verdicts[n + 1], line.is_open()) {
            let touches = filled[n] + 1 == filled[n + 1];
            let leads = match looks[n] {
                Look::Likely(_) => touches || !line.body.starts_with('#'),
                Look::Plain => {
                    let nests = lines[filled[n + 1]].is_indented() && line.body.contains(": ");
                    touches
                        && (chinese || nests || line.is_indented() || line.body == ".")
                        && line.body.is_ascii()
                }
                _ => false,
            };
            verdicts[n] = leads.then_some(reason);
        }
    }
    for (at, verdict) in filled.into_iter().zip(verdicts) {
        lines[at].dropped = lines[at].dropped.or(verdict);
        if at > 0 && lines[at].is_open() && lines[at - 1].dropped == Some(Reason::Code) {
            drop_leading_code(&mut lines[at]);
        }
    }
}

/// A request is often typed straight after the last bracket of a paste.
fn drop_leading_code(line: &mut Line) {
    if let Some(words) = line.body.find(is_han)
        && line.body[..words].trim_end().ends_with([')', '}', ']', ';'])
        && list_item(line.body).is_none()
        && line.foreign_from.is_none()
    {
        line.body = &line.body[words..];
        line.text = line.body;
    }
}

/// Whether a line belongs to the technical line above it.
fn continues(line: &Line, look: Look, touches: bool, expected: bool) -> bool {
    let has_han = line.body.chars().any(is_han);
    match look {
        Look::Sure(_) => true,
        Look::Likely(_) => touches || !line.body.starts_with("##"),
        _ if line.is_indented() => touches || list_item(line.body).is_none(),
        _ if has_han || !touches => {
            !line.body.chars().any(char::is_alphanumeric) && line.body.is_ascii()
        }
        Look::Plain if expected => true,
        _ if is_speaking(line.body) => false,
        Look::Plain => {
            line.body.contains(|c: char| c.is_ascii_digit() || ":/_=()[]".contains(c))
                || !line.body.contains(' ')
        }
        Look::Sentence => expected || line.body.contains(": "),
    }
}
