//! Whether a note says again what another says.

use std::collections::HashMap;

use liltloom_text::script::is_han;

use super::family::family_in;
use crate::indexed::{IndexedCues, first_unit};
use crate::phrasing::{fold, is_function_word};

const NUMERALS: &str = "零〇一二两三四五六七八九十百千万亿半";
/// Each changes what a number or a comparison says.
const SYMBOLS: &str = "<>≤≥≠≈±%‰$¥￥€£₩℃℉＜＞％×÷↑↓";

/// Words in which a numeral or a negation is neither.
static IDIOMS: IndexedCues<32> = IndexedCues::new(
    "一定|一直|一下|一起|一些|一样|一般|一律|一切|一致|统一|十分|非常|特别|分别|区别|级别|类别|识别|未来|无论|不过",
);
static NEGATIONS: IndexedCues<48> = IndexedCues::new(
    "不|没|别|勿|未|无|非|否|禁|莫|避免|not|no|never|none|nor|neither|without|cannot|dont|avoid|\
     't|’t|nobody|nothing",
);
/// Words that carry as much as a name does: small numbers, opposites, surnames, parts of places.
static DECISIVE: IndexedCues = IndexedCues::new(
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|forty|fifty|\
     sixty|hundred|thousand|million|half|once|twice|first|second|third|monday|tuesday|wednesday|\
     thursday|friday|saturday|sunday|before|after|enable|enabled|disable|disabled|true|false|off|\
     王|李|张|刘|陈|杨|黄|赵|吴|徐|孙|朱|胡|郭|林|罗|郑|梁|宋|韩|冯|邓|曹|彭|小|老|省|市|县|镇|州|京|海|圳|东|南|西|北",
);

/// A digest of a note that rules out nearly every note that does not restate it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sketch(pub [u64; 3]);

impl Sketch {
    /// The first integer holds what must be equal and the count of trigrams; each trigram flips one
    /// bit of the other two.
    pub fn of(text: &str) -> Self {
        let text = fold(&narrowed(text));
        let trigrams = trigrams(&text);
        let flips = trigrams.iter().fold(0u128, |bits, &gram| bits ^ 1 << (mix(gram) >> 57));
        let count = trigrams.len().min(u32::MAX as usize) as u64;
        Self([essentials(&text) << 32 | count, flips as u64, (flips >> 64) as u64])
    }

    /// True whenever [`restates`] is.
    #[inline]
    pub fn may_restate(self, other: Self) -> bool {
        let ([a, a1, a2], [b, b1, b2]) = (self.0, other.0);
        if a >> 32 != b >> 32 {
            return false;
        }
        let (a, b) = (u64::from(a as u32), u64::from(b as u32));
        // At a Jaccard of 0.85, the trigrams in one text alone are 3/37 of both counts together.
        let is_few = |unshared: u64| unshared * 37 <= (a + b) * 3;
        is_few(a.abs_diff(b)) && is_few(u64::from((a1 ^ b1).count_ones() + (a2 ^ b2).count_ones()))
    }
}

/// Jaccard of 0.85 or more over character trigrams, unless a number, name or negation differs.
pub fn restates(a: &str, b: &str) -> bool {
    let (a, b) = (narrowed(a), narrowed(b));
    let (folded_a, folded_b) = (fold(&a), fold(&b));
    let (grams_a, grams_b) = (trigrams(&folded_a), trigrams(&folded_b));
    if grams_a.is_empty() {
        return a.trim() == b.trim();
    }
    let shared = grams_a.iter().filter(|gram| grams_b.binary_search(gram).is_ok()).count();
    shared * 100 >= (grams_a.len() + grams_b.len() - shared) * 85
        && essentials(&folded_a) == essentials(&folded_b)
        && (letters(&folded_a).eq(letters(&folded_b))
            || same_names([terms(&a, &folded_a), terms(&b, &folded_b)]))
}

/// With full-width letters and digits as ASCII.
fn narrowed(text: &str) -> String {
    let narrow = |c: char| match c {
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    };
    text.chars().map(narrow).collect()
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| is_han(c) || c.is_alphanumeric())
}

/// Sorted and distinct. A shorter text is one gram.
fn trigrams(text: &str) -> Vec<u64> {
    let mut grams = Vec::with_capacity(text.len());
    grams.extend(letters(text).scan(0, |gram: &mut u64, c| {
        *gram = (*gram << 21 | u64::from(c)) & (u64::MAX >> 1);
        Some(*gram)
    }));
    grams.drain(..grams.len().saturating_sub(1).min(2));
    grams.sort_unstable();
    grams.dedup();
    grams
}

fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (value ^ value >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

/// A hash of the numbers in their order, the count of negations, and any Latin letters in Chinese.
fn essentials(text: &str) -> u64 {
    let is_chinese = text.contains(is_han);
    let (mut numbers, mut others, mut in_number) = (0, 0u64, false);
    let (mut previous, mut idiom_end) = (' ', 0);
    for (at, c) in text.char_indices() {
        let rest = &text[at..];
        if let Some(length) = IDIOMS.opening(rest) {
            idiom_end = at + length;
        }
        let is_literal = at >= idiom_end;
        let in_word = previous.is_ascii_alphanumeric() && c.is_ascii_alphanumeric();
        if is_literal && !in_word && NEGATIONS.opening(rest).is_some() {
            others = others.wrapping_add(mix(1));
        }
        let is_suffix = matches!(c, '+' | '#') && previous.is_ascii_alphabetic();
        if is_suffix || is_chinese && c.is_ascii_alphabetic() {
            others = others.wrapping_add(mix(c.into()));
        }
        let is_sign = matches!(c, '-' | '−' | '+' | '负')
            && !previous.is_ascii_alphanumeric()
            && rest[c.len_utf8()..].starts_with(|it: char| it.is_ascii_digit());
        if is_sign || SYMBOLS.contains(c) || c == '!' && rest[1..].starts_with('=') {
            numbers = mix(numbers ^ u64::from(c));
        }
        let is_digit = c.is_ascii_digit() || is_literal && is_han(c) && NUMERALS.contains(c);
        if is_digit {
            numbers = mix(numbers ^ (u64::from(c) << 1 | u64::from(in_number)));
        }
        // "1,000" is one number, and so is "3 万".
        in_number = is_digit
            || in_number && c == ' ' && rest[1..].starts_with(|next| NUMERALS.contains(next))
            || in_number
                && c == ','
                && rest[1..].bytes().take_while(u8::is_ascii_digit).count() == 3;
        previous = c;
    }
    (numbers ^ others) >> 32
}

/// A Latin word or a Han character that is no function word.
struct Term<'a> {
    text: &'a str,
    is_name: bool,
}

fn terms<'a>(typed: &str, folded: &'a str) -> Vec<Term<'a>> {
    let is_chinese = folded.contains(is_han);
    let (mut terms, mut at) = (Vec::new(), 0);
    while at < folded.len() {
        let end = at + first_unit(&folded[at..]);
        let text = &folded[at..end];
        let is_joined = |side: &mut dyn Iterator<Item = char>| match side.next() {
            Some('_' | '/' | '`' | '\\' | '@') => true,
            Some('.' | '-') => side.next().is_some_and(|c| c.is_ascii_alphanumeric()),
            _ => false,
        };
        let is_marked = typed[at..end].contains(|c: char| c.is_uppercase() || c.is_ascii_digit());
        let is_name = DECISIVE.has(text)
            || !text.starts_with(is_han)
                && (is_chinese
                    || !text.is_ascii()
                    || is_marked
                        && (text.len() == 1 && at > 0 && text != "i" || !is_function_word(text))
                    || is_joined(&mut folded[end..].chars())
                    || is_joined(&mut folded[..at].chars().rev())
                    || family_in(text).is_some());
        if text.starts_with(char::is_alphanumeric) && (is_name || !is_function_word(text)) {
            terms.push(Term { text, is_name });
        }
        at = end;
    }
    terms
}

fn same_names(sides: [Vec<Term>; 2]) -> bool {
    let mut tally: HashMap<&str, ([usize; 2], bool)> = HashMap::new();
    for (side, terms) in sides.iter().enumerate() {
        for term in terms {
            let (counts, is_name) = tally.entry(term.text).or_default();
            counts[side] += 1;
            *is_name |= term.is_name;
        }
    }
    let has_own_han = |side: usize| {
        tally
            .iter()
            .any(|(text, (counts, _))| text.starts_with(is_han) && counts[side] > counts[1 - side])
    };
    if tally.values().any(|([a, b], is_name)| *is_name && a != b)
        || has_own_han(0) && has_own_han(1)
    {
        return false;
    }
    // Names that trade places say something else; two clauses that do, don't.
    let [a, b] = sides.each_ref().map(|terms| {
        let shared = terms.iter().map(|term| term.text).filter(|text| {
            let ([a, b], is_name) = tally[text];
            a == b && (is_name || text.starts_with(is_han))
        });
        shared.collect::<String>()
    });
    a == b || a.contains(is_han) && a.repeat(2).contains(&b)
}
