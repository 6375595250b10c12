//! Lines that are someone else's words: marked with `>`, or standing whole in quotation marks.

use super::Reason;
use super::lexicon::tail;
use super::line::{Line, drop_all};
use crate::script::is_han;

/// A shorter line in quotation marks is the user's own turn of phrase: 15 Han characters.
const MIN_WHOLE_LINE_BYTES: usize = 45;
const MAX_QUOTED_LINES: usize = 60;

pub(super) fn closing_mark(opening: char) -> Option<char> {
    match opening {
        '“' => Some('”'),
        '「' => Some('」'),
        '『' => Some('』'),
        '"' => Some('"'),
        _ => None,
    }
}

pub(super) fn mark(lines: &mut [Line]) {
    for at in 0..lines.len() {
        if !lines[at].is_open() {
            continue;
        }
        let body = lines[at].body;
        let signed_below = lines.get(at + 1).is_some_and(|next| is_signature(next.body));
        if is_marked(body) {
            lines[at].dropped = Some(Reason::Quotation);
        } else if let Some(end) = quoted_lines(lines, at, signed_below) {
            drop_all(&mut lines[at..end], Reason::Quotation);
        } else if (at > 0 && lines[at - 1].dropped == Some(Reason::Quotation) && is_signature(body))
            || cites_a_work(body)
            || (signed_below && cites_a_work(lines[at + 1].body))
        {
            lines[at].dropped = Some(Reason::Quotation);
        }
    }
}

/// `>` also draws faces, compares numbers and prompts for Python.
fn is_marked(body: &str) -> bool {
    let Some(rest) = body.strip_prefix(['>', '＞']).or_else(|| body.strip_prefix("&gt;")) else {
        return false;
    };
    let face = rest.chars().take(3).any(|c| c == '<' || c == '＜') && !rest.starts_with(' ');
    !face
        && !body.starts_with(">>> ")
        && !rest.starts_with(|c: char| c.is_ascii_digit() || "=_.:".contains(c))
}

/// “——鲁迅”, "— A. Writer".
fn is_signature(text: &str) -> bool {
    let name = text.trim_start_matches(['—', '―', '–', '-', '─', '~', ' ']);
    let dash = &text[..text.len() - name.len()];
    !dash.trim().is_empty()
        && dash != "- "
        && (1..=60).contains(&name.len())
        && !name.starts_with(char::is_lowercase)
        && !name.contains(['。', '？', '！', '?', '!', '我'])
}

/// A finished sentence, a dash, and the title or Chinese name that it comes from.
fn cites_a_work(body: &str) -> bool {
    let end = tail(body, 120);
    let Some((quote, source)) = end.rsplit_once("——") else { return false };
    let source = source.trim();
    let titled = source.ends_with('》') && source.find('《').is_some_and(|title| title <= 24);
    let named = (6..=12).contains(&source.len())
        && source
            .chars()
            .all(|c| is_han(c) && !"的了是不我你他吧啊呢吗嗎真好这這那就也".contains(c));
    (titled || named)
        && (quote.is_empty() && titled || quote.trim_end().ends_with(['。', '！', '？']))
}

/// The end of a quotation that opens this line and has nothing after it but its source.
fn quoted_lines(lines: &[Line], at: usize, signed_below: bool) -> Option<usize> {
    let opening = lines[at].body.chars().next()?;
    let closing = closing_mark(opening)?;
    let mut bytes = 0;
    for (n, line) in lines.iter().enumerate().skip(at).take(MAX_QUOTED_LINES) {
        let body = if n == at { &line.body[opening.len_utf8()..] } else { line.body };
        let Some((inside, after)) = body.split_once(closing) else {
            bytes += body.len();
            continue;
        };
        let after = after.trim_start_matches(['。', '.', ' ']);
        let introduced = at > 0 && lines[at - 1].body.ends_with([':', '：']);
        let whole = after.is_empty()
            && (bytes + inside.len() >= MIN_WHOLE_LINE_BYTES || signed_below || introduced);
        let signed =
            is_signature(after) && (bytes + inside.len() >= 18 || inside.ends_with(['。', '.']));
        return (whole || signed).then_some(n + 1);
    }
    None
}
