//! The markup that note apps add to Markdown: Obsidian, Logseq, Notion, 语雀 and MDX.

use std::ops::Range;

/// Tags that only dress the text inside them.
const DRESSING: [&str; 10] =
    ["font", "span", "u", "mark", "a", "aside", "center", "sup", "sub", "small"];
/// Components that hold someone else's words.
const QUOTING: [&str; 4] = ["Quote", "Blockquote", "Tweet", "Code"];
const TASK_WORDS: [&str; 7] =
    ["TODO ", "DOING ", "DONE ", "LATER ", "NOW ", "WAITING ", "CANCELED "];
/// The search for a closing mark is bounded, to keep the scan linear.
const REACH_BYTES: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Markup,
    /// The title of another note. It reads as a word, but the user cannot reword it here.
    Title,
}

/// In order, and outside code.
pub(crate) fn markup(text: &str) -> Vec<(Range<usize>, Kind)> {
    let (mut found, mut start, mut closer) = (Vec::new(), 0, None::<&str>);
    for line in text.split_inclusive('\n') {
        let whole = start..start + line.len();
        start = whole.end;
        let body = line.trim();
        let item = body.strip_prefix("- ").unwrap_or(body);
        let is_fence = item.starts_with("```") || item.starts_with("~~~");
        match closer {
            Some("```") => closer = closer.filter(|_| !is_fence),
            Some(end) => {
                closer = closer.filter(|_| !item.to_ascii_uppercase().contains(end));
                found.push((whole, Kind::Markup));
            }
            None if is_fence => closer = Some("```"),
            None => {
                closer = block_closer(item);
                if closer.is_some() || is_setting(item) {
                    found.push((whole, Kind::Markup));
                } else {
                    inline(line.trim_end(), whole.start, &mut found);
                }
            }
        }
    }
    found
}

pub(crate) fn strip(text: &str) -> String {
    let (mut kept, mut copied) = (String::with_capacity(text.len()), 0);
    for (span, _) in markup(text).into_iter().filter(|it| it.1 == Kind::Markup) {
        kept.push_str(&text[copied..span.start]);
        copied = span.end;
    }
    kept + &text[copied..]
}

/// What ends the block of no prose that this line opens.
fn block_closer(line: &str) -> Option<&'static str> {
    let opens = |mark: &str| line.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
    match line {
        ":LOGBOOK:" | ":PROPERTIES:" => Some(":END:"),
        _ if line.starts_with("%%") && line.matches("%%").count() == 1 => Some("%%"),
        _ if ["QUOTE", "SRC", "QUERY", "EXAMPLE", "COMMENT", "EXPORT"]
            .iter()
            .any(|it| opens(&format!("#+BEGIN_{it}"))) =>
        {
            Some("#+END_")
        }
        _ if line.starts_with("import {") && !line.contains('}') => Some("}"),
        _ => None,
    }
}

/// A property, a schedule, the edge of a container, or MDX's `import`.
fn is_setting(line: &str) -> bool {
    let is_property = line.split_once("::").is_some_and(|(key, value)| {
        !key.is_empty()
            && key.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
            && (value.is_empty() || value.starts_with(' '))
    });
    let is_module = line.starts_with("import ")
        && (line.contains(" from \"") || line.contains(" from '"))
        || line.starts_with("export const ")
        || line.starts_with("export default ");
    is_property
        || is_module
        || [":::", "#+", "SCHEDULED: <", "DEADLINE: <"].iter().any(|it| line.starts_with(it))
}

fn inline(line: &str, start: usize, found: &mut Vec<(Range<usize>, Kind)>) {
    let mut at = 0;
    if let Some(item) = line.trim_start().strip_prefix("- ")
        && let Some(word) = TASK_WORDS.iter().find(|it| item.starts_with(**it))
    {
        at = line.len() - item.len() + word.len();
        found.push((start + at - word.len()..start + at, Kind::Markup));
    }
    while let Some(next) = line[at..].find(['`', '[', '!', '=', '%', '$', '#', '^', '<', '(', '{'])
    {
        at += next;
        let (before, rest) = (&line[..at], &line[at..line.floor_char_boundary(at + REACH_BYTES)]);
        let mut cut = |span: Range<usize>, kind| {
            found.push((start + at + span.start..start + at + span.end, kind))
        };
        let through = |open: &str, close: &str| {
            Some(open.len() + rest.strip_prefix(open)?.find(close)? + close.len())
        };
        at += if let Some(length) = through("`", "`").or_else(|| through("(http", ")")) {
            length
        } else if let Some(length) = through("[[", "]]") {
            let shown = rest[..length].rfind('|').map_or(2, |bar| bar + 1);
            cut(0..shown, Kind::Markup);
            if shown == 2 {
                cut(2..length - 2, Kind::Title);
            }
            cut(length - 2..length, Kind::Markup);
            length
        } else if let Some(length) = [
            ("![[", "]]"),
            ("#[[", "]]"),
            ("%%", "%%"),
            ("{/*", "*/}"),
            ("<%", "%>"),
            ("[#A", "]"),
            ("[#B", "]"),
            ("[#C", "]"),
        ]
        .into_iter()
        .find_map(|(open, close)| through(open, close))
        .or_else(|| other_markup(before, rest, at + rest.len() == line.len()))
        {
            cut(0..length, Kind::Markup);
            length
        } else {
            1
        };
    }
}

/// The length of a highlight's mark, a formula, a tag, a block's id or an HTML tag.
fn other_markup(before: &str, rest: &str, ends_line: bool) -> Option<usize> {
    let is_apart = before.is_empty() || before.ends_with(char::is_whitespace);
    let word = |is_part: fn(char) -> bool| rest.len() - rest[1..].trim_start_matches(is_part).len();
    let is_tight = |it: &str| !it.is_empty() && it.trim() == it;
    match rest.as_bytes() {
        [b'=' | b'^', second, ..] if *second == rest.as_bytes()[0] => {
            let (mark, near) = (
                &rest[..2],
                &before[before.floor_char_boundary(before.len().saturating_sub(REACH_BYTES))..],
            );
            let inside =
                [rest[2..].split_once(mark).map(|it| it.0), near.rsplit_once(mark).map(|it| it.1)];
            inside
                .into_iter()
                .flatten()
                .any(|it| is_tight(it) && it.contains(char::is_alphanumeric))
                .then_some(2)
        }
        [b'$', ..] => {
            let (formula, after) = rest[1..].split_once('$')?;
            let is_price = after.starts_with(|c: char| c.is_ascii_digit());
            (is_tight(formula) && formula.is_ascii() && !is_price && !before.ends_with('$'))
                .then_some(formula.len() + 2)
        }
        [b'#', ..] if is_apart => {
            let length = word(|c| c.is_alphanumeric() || "/_-".contains(c));
            let is_whole = rest[length..].chars().next().is_none_or(char::is_whitespace);
            (is_whole && rest[1..length].contains(char::is_alphabetic)).then_some(length)
        }
        [b'^', ..] if is_apart => Some(word(|c| c.is_ascii_alphanumeric() || c == '-'))
            .filter(|&it| it > 3 && it == rest.len() && ends_line),
        [b'(', b'(', ..] => {
            rest.get(38..40).filter(|it| *it == "))" && rest[..38].is_ascii()).map(|_| 40)
        }
        [b'<', ..] => {
            let (tag, _) = rest[1..].split_once('>')?;
            let name = tag.trim_start_matches('/').split([' ', '/']).next()?;
            let is_component = name.starts_with(|c: char| c.is_ascii_uppercase())
                && name.chars().all(|c| c.is_ascii_alphanumeric())
                && name.contains(|c: char| c.is_ascii_lowercase())
                && !before.ends_with(|c: char| c.is_ascii_alphanumeric() && !tag.starts_with('/'));
            (DRESSING.contains(&name) || is_component && !QUOTING.contains(&name))
                .then_some(tag.len() + 2)
        }
        _ => None,
    }
}

/// In an outliner every paragraph is a list item, which is no habit of the writer's.
pub(super) fn unlisted(text: &str) -> String {
    let line = |line: &str| match line
        .trim_start()
        .strip_prefix('-')
        .filter(|it| it.is_empty() || it.starts_with(' '))
    {
        Some(item) => format!("\n{}\n", item.trim_start()),
        None => format!("{}\n", line.trim_start()),
    };
    text.lines().map(line).collect()
}
