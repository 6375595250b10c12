//! Cutting a text into what is searched for: stems of words, and Han characters alone and in pairs.

use std::collections::BTreeSet;

use liltloom_text::script::is_han;
use rust_stemmers::{Algorithm, Stemmer};

use crate::words::folded;

const STOP_WORDS: &str = "a about am an and are as at be been but by can could d did do does for \
    from had has have he her his how i if in is it its ll m me my of on or our re s she should so t \
    that the their them there they this to us ve was we were what when where which who whom why will \
    with would you your";
/// These are searched for only as half of a pair.
const PARTICLES: &str = "的了是在和与吗呢吧啊么什哪怎";
/// These help to rank, and say nothing of what a text is about.
const WEAK_WORDS: &str = "all also any anyth becaus could don each get give go good help here just \
    know let like look make may more much must need new no not now ok one onli other out pleas \
    reall say see some someth take tell than thank then these thing think those time today tri up \
    use veri want way well write yes";
const WEAK_CHARACTERS: &str = "我你他她它们这那个些一不也都就还又很太把被给让帮要有没说想去来\
    到得着从为以而或但如若之其所等几呀嘛哈啦别再才只";
const WEAK_PAIRS: &str = "今天 现在 问题 时候 东西 事情 知道 应该 可能 已经 然后 关于 内容 进行 出现 多少 \
    使用 能够 请问 对于 通过 经过 能否 学会 用于";

pub(super) enum Piece<'a> {
    Word(&'a str),
    /// With whether it follows another directly.
    Character(char, bool),
}

/// Scripts that are written without spaces.
fn is_unspaced(c: char) -> bool {
    is_han(c) || matches!(c, '\u{3041}'..='\u{30FA}' | '\u{AC00}'..='\u{D7A3}')
}

pub(super) fn cut<'a>(text: &'a str, mut take: impl FnMut(Piece<'a>)) {
    let (mut word, mut is_joined) = (None, false);
    for (at, c) in text.char_indices() {
        let stands_alone = !c.is_ascii() && is_unspaced(c);
        // C, C# and C++ are three words.
        let is_a_sign = || {
            word.is_some_and(|start| {
                matches!(
                    (&text[start..at], c),
                    ("c" | "C" | "f" | "F", '#') | ("c" | "C" | "c+" | "C+", '+')
                )
            })
        };
        if !stands_alone && c.is_alphanumeric() || matches!(c, '#' | '+') && is_a_sign() {
            word.get_or_insert(at);
        } else if let Some(start) = word.take() {
            take(Piece::Word(&text[start..at]));
        }
        if stands_alone {
            take(Piece::Character(c, is_joined));
        }
        is_joined = stands_alone;
    }
    word.into_iter().for_each(|start| take(Piece::Word(&text[start..])));
}

/// `None` for a stop word.
pub(super) fn stem(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    let is_stop = word.len() <= 6 && STOP_WORDS.split(' ').any(|stop| stop == word);
    let mut stem =
        (!is_stop).then(|| Stemmer::create(Algorithm::English).stem(&word).into_owned())?;
    // The stemmer leaves "allergy" and "allergic" an "i" apart.
    if stem.len() > 5 && stem.ends_with('i') {
        stem.pop();
    }
    Some(stem)
}

/// In order, and with repeats.
pub(super) fn terms(text: &str) -> Vec<String> {
    let (mut terms, mut last) = (Vec::new(), ' ');
    cut(&folded(text), |piece| match piece {
        Piece::Word(word) => terms.extend(stem(word)),
        Piece::Character(c, is_joined) => {
            terms.extend(is_joined.then(|| String::from_iter([last, c])));
            terms.extend((!PARTICLES.contains(c)).then(|| c.to_string()));
            last = c;
        }
    });
    terms
}

pub(super) fn is_word(term: &str) -> bool {
    !term.starts_with(is_unspaced)
}

pub(super) fn is_content(term: &str) -> bool {
    let is_among = |list: &str| list.split(' ').any(|weak| weak == term);
    let is_weak = |c| PARTICLES.contains(c) || WEAK_CHARACTERS.contains(c);
    (term == "c" || term.chars().nth(1).is_some())
        && if is_word(term) {
            !is_among(WEAK_WORDS)
        } else {
            !term.contains(is_weak) && !is_among(WEAK_PAIRS)
        }
}

/// A pair with some character that means something, as in "住在".
pub(super) fn is_half_content(term: &str) -> bool {
    let is_strong = |c| !PARTICLES.contains(c) && !WEAK_CHARACTERS.contains(c);
    !is_word(term) && term.chars().nth(1).is_some() && term.contains(is_strong)
}

/// The words and single characters that mean something.
pub fn content_units(text: &str) -> BTreeSet<String> {
    let is_unit = |term: &String| match is_word(term) {
        true => is_content(term),
        false => term.chars().count() == 1 && !WEAK_CHARACTERS.contains(term.as_str()),
    };
    terms(text).into_iter().filter(is_unit).collect()
}

/// The terms that say what a text is about.
pub fn content_terms(text: &str) -> BTreeSet<String> {
    terms(text).into_iter().filter(|term| is_content(term)).collect()
}
