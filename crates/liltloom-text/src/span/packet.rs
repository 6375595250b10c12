//! Our own packet, coming back without one or both of its tags.

use super::Reason;
use super::line::{Line, drop_all};

const FIRST_LINES: [&str; 5] = [
    "用戶已授權的寫作風格參考",
    "用户已授权的写作风格参考",
    "Writing style reference, authorised by the user",
    "用户已撤回写作风格参考",
    "The user has withdrawn the writing style reference",
];
const MAX_LABEL_BYTES: usize = 160;

pub(super) fn mark(lines: &mut [Line]) {
    let mut at = 0;
    while at < lines.len() {
        let line = &mut lines[at];
        at += 1;
        if !["风格参考", "風格參考", "style reference"].iter().any(|it| line.text.contains(it))
        {
            continue;
        }
        let Some(start) = FIRST_LINES.iter().find_map(|first| line.text.find(first)) else {
            continue;
        };
        if line.text[..start].chars().any(char::is_alphabetic) && !line.body.starts_with(['{', '['])
        {
            line.foreign_from = Some((start, Reason::Tool));
        } else {
            line.dropped = Some(Reason::Tool);
        }
        let len = body_len(lines[at..].iter().map(|line| line.body));
        drop_all(&mut lines[at..at + len], Reason::Tool);
        at += len;
    }
}

/// What the user typed after a packet whose closing tag is lost.
pub(super) fn after_unclosed(inner: &str) -> &str {
    let inner = inner.trim_start();
    let first = usize::from(
        FIRST_LINES.iter().any(|first| inner.starts_with(first)) || inner.starts_with("\\n"),
    );
    let len = first + body_len(inner.split('\n').skip(first).map(str::trim));
    &inner[inner.split_inclusive('\n').take(len).map(str::len).sum()..]
}

/// How many of these lines are the packet's: rules and excerpts, and the labels that lead to them.
fn body_len<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let (mut len, mut labels) = (0, 0);
    for (at, body) in lines.enumerate() {
        if body == "-" || body.starts_with("- ") || body.starts_with("> ") {
            (len, labels) = (at + 1, 0);
        } else if !body.is_empty() {
            labels += 1;
            let titled = body.ends_with([':', '：', '】', ']']) || body.starts_with('#');
            // After a blank line, the user may be starting a list of their own.
            let attached = at == len;
            if labels > 2
                || body.len() > MAX_LABEL_BYTES
                || !(attached || titled && !super::wording::is_speaking(body))
            {
                break;
            }
        }
    }
    len
}
