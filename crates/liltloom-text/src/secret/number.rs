//! Identity and card numbers, known by their structure.

use std::ops::Range;

use crate::span::lexicon::{Lexicon, find_byte, tail};

/// Other long numbers pass a card's checksum one time in ten.
static OTHER_NUMBERS: Lexicon = Lexicon::new(
    "订单|訂單|单号|單號|流水|编号|編號|快递|快遞|运单|发票|發票|序列号|时间戳|order|tracking|invoice|\
     ticket|serial|timestamp|isbn|imei|id|status|transaction|ref|reference",
);
static CARD_WORDS: Lexicon = Lexicon::new("卡|card|visa|mastercard|amex");

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(start) = find_byte(text, at, |b| b.is_ascii_digit()) {
        at = start + bytes[start..].iter().take_while(|b| b.is_ascii_digit()).count();
        let part_of_more = matches!(bytes[..start], [.., b'0'..=b'9', b'.'] | [.., b'/' | b'_'])
            || (start > 0 && bytes[start - 1].is_ascii_alphabetic());
        if at - start < 3 || part_of_more {
            continue;
        }
        if let Some(end) = secret_from(text, start) {
            found.push(start..end);
            at = end;
        }
    }
}

/// Tries each run of digit groups that starts here, since an expiry date may follow a card.
fn secret_from(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let (mut digits, mut groups) = (Vec::new(), Vec::new());
    let (mut end, mut longest) = (start, None);
    loop {
        let mut len = bytes[end..].iter().take(20).take_while(|b| b.is_ascii_digit()).count();
        if digits.len() + len == 17 && matches!(bytes.get(end + len), Some(b'X' | b'x')) {
            len += 1;
        }
        digits.extend_from_slice(&bytes[end..end + len]);
        groups.push(len);
        end += len;
        if digits.len() > 19 || bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) {
            return longest;
        }
        let social_security = groups == [3, 2, 4] && bytes[start + 3] == b'-';
        if social_security || digits.len() >= 14 {
            let before = tail(&text[..start], 30);
            let other = OTHER_NUMBERS.occurs_in(before) && !CARD_WORDS.occurs_in(before);
            let whole = !matches!(bytes[end..], [b'-' | b' ', b'0'..=b'9', ..])
                && !matches!(bytes[..start], [.., b'0'..=b'9', b'-' | b' ']);
            if (social_security && whole && !other)
                || is_resident_id(&digits, other)
                || (!other && is_card(&digits, &groups, whole))
            {
                longest = Some(end);
            }
        }
        match bytes[end..] {
            [b' ' | b'-', b'0'..=b'9', ..] => end += 1,
            _ => return longest,
        }
    }
}

/// A mainland identity number. A typo in it still gives away a birthday and a home town, so the
/// check digit only decides when the number is called something else.
fn is_resident_id(digits: &[u8], needs_checksum: bool) -> bool {
    if digits.len() != 18 {
        return false;
    }
    let value = |at: Range<usize>| digits[at].iter().fold(0, |n, d| n * 10 + u32::from(d - b'0'));
    let sum = digits[..17].iter().fold(0, |sum, d| (sum + usize::from(d - b'0')) * 2 % 11);
    matches!(value(0..2), 11..=15 | 21..=23 | 31..=37 | 41..=46 | 50..=54 | 61..=65 | 71 | 81..=83)
        && (1900..=2099).contains(&value(6..10))
        && (1..=12).contains(&value(10..12))
        && (1..=31).contains(&value(12..14))
        && (!needs_checksum || b"10X98765432"[sum] == digits[17].to_ascii_uppercase())
}

fn is_card(digits: &[u8], groups: &[usize], whole: bool) -> bool {
    let issued = match digits {
        [b'3', b'4' | b'7', ..] => digits.len() == 15,
        [b'3', b'0' | b'6' | b'8', ..] => digits.len() == 14,
        [b'6', ..] | [b'9', b'5', ..] => digits.len() >= 16,
        [b'4' | b'5', ..] | [b'3', b'5', ..] | [b'2', b'2'..=b'7', ..] => digits.len() == 16,
        _ => false,
    };
    let printed = matches!(groups, [_] | [4, 4, 4, 4] | [4, 4, 4, 4, _] | [4, 6, _] | [6, 13]);
    // Some UnionPay cards carry no check digit.
    let union_pay = whole && digits.starts_with(b"62") && matches!(digits.len(), 16 | 19);
    issued && printed && digits.iter().all(u8::is_ascii_digit) && (union_pay || passes_luhn(digits))
}

fn passes_luhn(digits: &[u8]) -> bool {
    let weigh = |(place, digit): (usize, &u8)| {
        let product = usize::from(digit - b'0') * (1 + place % 2);
        product / 10 + product % 10
    };
    digits.iter().rev().enumerate().map(weigh).sum::<usize>() % 10 == 0
}
