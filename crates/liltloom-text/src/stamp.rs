//! The date and time with which a chat program heads a message.

use std::ops::Range;

/// A longer name, or a time further in, heads no message.
const REACH_BYTES: usize = 160;
const DAY_WORDS: &str = "上午 下午 晚上 早上 凌晨 中午 傍晚 清晨 午前 午後 昨天 今天 前天 \
    星期一 星期二 星期三 星期四 星期五 星期六 星期日 星期天 周一 周二 周三 周四 周五 周六 周日";
const ENGLISH_DAYS: &str = "today yesterday at mon tue wed thu fri sat sun \
    monday tuesday wednesday thursday friday saturday sunday";
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// A line, cut around its first time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamped<'a> {
    pub before: &'a str,
    pub stamp: &'a str,
    pub after: &'a str,
    pub has_date: bool,
}

impl<'a> Stamped<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let clock = clock(line)?;
        let start = date_start(&line[..clock.start]);
        let (before, after) = (&line[..start], &line[clock.end..]);
        let opened = before.trim_end().strip_suffix(['[', '(', '（', '【']);
        let closed = after.trim_start().strip_prefix([']', ')', '）', '】']);
        let (before, after) = opened.zip(closed).unwrap_or((before, after));
        let has_date = line[start..clock.start].contains(|c: char| c.is_ascii_digit());
        Some(Self { before, stamp: &line[start..clock.end], after, has_date })
    }

    /// What stands before the time, if anything does.
    pub fn name_before(&self) -> Option<&'a str> {
        Some(self.before.trim_matches(|c: char| c.is_whitespace() || "—–,:：*#".contains(c)))
            .filter(|it| !it.is_empty())
    }

    /// What follows the time, less the mark that parts them.
    pub fn rest(&self) -> &'a str {
        let rest = self.after.trim_start_matches([' ', '\u{3000}']);
        rest.strip_prefix("- ").or(rest.strip_prefix("– ")).unwrap_or(rest)
    }
}

/// `NAME: TEXT`, or IRC's `<NAME> TEXT`.
pub fn name_and_text(line: &str) -> Option<(&str, &str)> {
    if let Some(parts) = line.strip_prefix('<').and_then(|it| it.split_once("> ")) {
        return Some(parts);
    }
    let at = line[..line.floor_char_boundary(REACH_BYTES)].find([':', '：'])?;
    let text = line[at..].trim_start_matches([':', '：']);
    let is_number = text.starts_with(|c: char| c.is_ascii_digit())
        && line[..at].ends_with(|c: char| c.is_ascii_digit());
    let name = line[..at].trim_matches([' ', '*']);
    (!name.is_empty() && !is_number && !text.starts_with("//"))
        .then(|| (name, text.strip_prefix("**").unwrap_or(text).trim_start()))
}

/// `8:10`, with any seconds, zone and half of the day.
fn clock(line: &str) -> Option<Range<usize>> {
    let bytes = line.as_bytes();
    let digits = |at: usize| {
        bytes[at.min(bytes.len())..].iter().take_while(|it| it.is_ascii_digit()).count()
    };
    let is_clock = |&colon: &usize| {
        let hour = bytes[..colon].iter().rev().take_while(|it| it.is_ascii_digit()).count();
        bytes[colon] == b':'
            && matches!(hour, 1 | 2)
            && digits(colon + 1) == 2
            && bytes[colon + 1] < b'6'
    };
    let colon = (0..bytes.len().min(REACH_BYTES)).find(is_clock)?;
    let (start, mut end) =
        (line[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len(), colon + 3);
    for (mark, length) in [(":", 2), (".", 3), ("Z", 0), ("+", 2), (":", 2), (" +", 4)] {
        if line[end..].starts_with(mark) && digits(end + mark.len()) == length {
            end += mark.len() + length;
        }
    }
    let rest = line[end..].trim_start_matches([' ', '\u{A0}', '\u{2009}', '\u{202F}']);
    let is_half = |half: &&str| {
        rest.get(..half.len()).is_some_and(|it| it.eq_ignore_ascii_case(half))
            && !rest[half.len()..].starts_with(char::is_alphanumeric)
    };
    let half = ["am", "pm", "a.m.", "p.m.", "上午", "下午"].into_iter().find(is_half);
    Some(start..half.map_or(end, |half| line.len() - rest.len() + half.len()))
}

/// Where the words and numbers of a date begin, at the end of a text.
fn date_start(text: &str) -> usize {
    let is_listed =
        |words: &str, word: &str| words.split_whitespace().any(|it| it.eq_ignore_ascii_case(word));
    let is_month = |word: &str| {
        word.len() >= 3
            && MONTHS
                .split(' ')
                .any(|it| it.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word)))
    };
    let has_month = text.split([' ', '[', '(', ',']).any(is_month);
    let (mut start, mut has_day) = (text.len(), false);
    loop {
        let left = text[..start].trim_end();
        let is_part = |c: char| !c.is_whitespace() && !"[(（【".contains(c);
        let word_start = left.trim_end_matches(is_part).len();
        let word = left[word_start..].trim_end_matches([',', '，', ';']);
        let mut numbers = word.strip_suffix('T').unwrap_or(word);
        while let Some(rest) = DAY_WORDS.split_whitespace().find_map(|it| numbers.strip_suffix(it))
        {
            numbers = rest;
        }
        let parts = numbers.split(['/', '-', '.', '年', '月', '日']).filter(|it| !it.is_empty());
        let is_numeric =
            parts.clone().all(|it| it.len() <= 4 && it.bytes().all(|b| b.is_ascii_digit()));
        let is_date = match parts.count() {
            0 => numbers.is_empty() && !matches!(word, "" | "T"),
            1 if is_numeric => has_month,
            1 => is_listed(ENGLISH_DAYS, word) || has_day && is_month(word),
            _ => is_numeric,
        };
        if !is_date {
            return start;
        }
        (start, has_day) = (word_start, has_day || is_numeric);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_around_its_whole_time() {
        for (line, name, stamp, rest) in [
            ("2025-03-08 20:10:05 12345", None, "2025-03-08 20:10:05", "12345"),
            ("[2025/3/8 下午8:10:05] 甲: 好", None, "2025/3/8 下午8:10:05", "甲: 好"),
            ("3/8/25, 8:10\u{202F}PM - Amy: ok", None, "3/8/25, 8:10\u{202F}PM", "Amy: ok"),
            ("甲(wxid_1) 03-08 20:10:05", Some("甲(wxid_1)"), "03-08 20:10:05", ""),
            ("甲 (2025-03-08 20:10:05):好", Some("甲"), "2025-03-08 20:10:05", ":好"),
            ("10086  20:10", Some("10086"), "20:10", ""),
            ("May — Mar 8, 2025 at 8:10 PM", Some("May"), "Mar 8, 2025 at 8:10 PM", ""),
            ("[8/3/25; 20:10] Amy: ok", None, "8/3/25; 20:10", "Amy: ok"),
            ("20:10 Amy", None, "20:10", "Amy"),
        ] {
            let cut = Stamped::of(line).unwrap();
            assert_eq!((cut.name_before(), cut.stamp, cut.rest()), (name, stamp, rest));
        }
    }
}
