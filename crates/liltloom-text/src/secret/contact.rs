//! Phone numbers and e-mail addresses.

use std::ops::Range;

use crate::span::lexicon::{Lexicon, tail};

static PHONE_WORDS: Lexicon = Lexicon::new(
    "电话|電話|手机|手機|座机|致电|拨打|撥打|联系|聯絡|聯繫|传真|热线|phone|tel|call|mobile|cell|fax|text|\
     whatsapp|reach",
);

pub(super) fn find(text: &str) -> Vec<(Range<usize>, &'static str)> {
    let mut found: Vec<(Range<usize>, &'static str)> = Vec::new();
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at < bytes.len() {
        if bytes[at] == b'@'
            && let Some(address) = email_around(text, at)
        {
            // The part before the @ may have been taken for a phone number.
            while found.pop_if(|(last, _)| last.start >= address.start).is_some() {}
            let floor = found.last().map_or(0, |(last, _)| last.end);
            at = address.end;
            found.push((address.start.max(floor)..at, "[email]"));
        } else if matches!(bytes[at], b'+' | b'(' | b'0'..=b'9')
            && let Some(end) = phone_from(text, at)
        {
            found.push((at..end, "[phone]"));
            at = end;
        } else {
            at += 1;
        }
    }
    found
}

/// The address whose `@` is at byte `at`.
pub(crate) fn email_around(text: &str, at: usize) -> Option<Range<usize>> {
    let in_name = |c: char| c.is_ascii_alphanumeric() || "._%+-".contains(c);
    let start = text[..at].trim_end_matches(in_name).len();
    let rest = &text[at + 1..];
    let len = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '-');
    let domain = rest[..len.unwrap_or(rest.len())].trim_end_matches(['.', '-']);
    let (_, top) = domain.rsplit_once('.')?;
    (start < at && top.len() >= 2 && top.bytes().all(|b| b.is_ascii_alphabetic()))
        .then_some(start..at + 1 + domain.len())
}

fn phone_from(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    if matches!(bytes[..start], [.., b'0'..=b'9'] | [.., b'0'..=b'9', b'.' | b'-']) {
        return None;
    }
    let international = bytes[start] == b'+';
    let mut end = start + usize::from(!bytes[start].is_ascii_digit());
    let (mut digits, mut groups, mut longest) = (Vec::new(), Vec::new(), None);
    loop {
        let len = bytes[end..].iter().take(16).take_while(|b| b.is_ascii_digit()).count();
        digits.extend_from_slice(&bytes[end..end + len]);
        groups.push(len);
        end += len;
        if len == 0 || digits.len() > 15 || bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) {
            return longest;
        }
        let goes_on = matches!(bytes[end..], [b'.' | b'-', b'0'..=b'9', ..]);
        let announced = || !is_date(&groups) && PHONE_WORDS.occurs_in(tail(&text[..start], 24));
        let in_word = start > 0 && bytes[start - 1].is_ascii_alphabetic();
        if digits.len() >= 7
            && !goes_on
            && (international || (!in_word && is_national(&digits, &groups)) || announced())
        {
            longest = Some(end);
        }
        let gap = bytes[end..].iter().take(3).take_while(|b| b" -.()".contains(b)).count();
        if !(1..=2).contains(&gap) || bytes[end..].starts_with(b". ") {
            return longest;
        }
        end += gap;
    }
}

fn is_date(groups: &[usize]) -> bool {
    matches!(groups, [4, 1..=2, 1..=2, ..] | [1..=2, 1..=2, 4, ..])
}

fn is_national(digits: &[u8], groups: &[usize]) -> bool {
    match (digits, groups) {
        ([b'1', b'3'..=b'9', ..], [11] | [3, 4, 4] | [3, 8]) => true,
        ([b'8', b'6', b'1', ..], [13] | [2, 11] | [2, 3, 4, 4]) => true,
        ([b'0', b'1'..=b'9', ..], _) => (9..=12).contains(&digits.len()) && !is_date(groups),
        ([b'4' | b'8', b'0', b'0', ..], [3, 4, 3]) => true,
        (_, [3, 3, 4] | [1, 3, 3, 4]) => true,
        _ => false,
    }
}
