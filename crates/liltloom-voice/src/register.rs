//! The register of one message, from its manner. No single word decides.

use liltloom_text::Register;
use liltloom_text::script::{Writing, is_emoji, is_han};

use crate::count::scan::HOLE;

const ZH_COURTESY: &[&str] = &[
    "您",
    "尊敬的",
    "烦请",
    "煩請",
    "敬请",
    "敬請",
    "请查收",
    "請查收",
    "此致",
    "顺颂",
    "貴司",
    "贵司",
    "我司",
    "各位",
    "感谢",
    "感謝",
    "如有",
    "特此",
    "谨",
    "謹",
    "祝好",
    "附件",
    "为盼",
    "请知悉",
];
const EN_COURTESY: &[&str] = &[
    "Dear ",
    "egards",
    "incerely",
    "lease find",
    "lease let me know",
    "hank you for",
    "kindly",
    "appreciate",
    "look forward",
    "at your earliest",
    "attached",
    "ould you please",
    "Hi all",
    "Hi team",
    "follow up",
    "apologi",
];

/// `Default` when the manner is unclear. `beside_code` says that code or logs were cut out.
pub fn register_of(text: &str, writing: Writing, beside_code: bool) -> Register {
    let signs = Signs::of(text, writing);
    let (long, courtesy) = match writing {
        Writing::Zh => (80, ZH_COURTESY),
        Writing::En => (50, EN_COURTESY),
    };
    let relaxed = signs.casual * 25 > signs.units;
    if !relaxed && !beside_code && signs.units >= 8 && signs.stops > 0 {
        let mut forms = courtesy.iter().filter(|form| text.contains(**form));
        if forms.nth(1).is_some() {
            return Register::Professional;
        }
    }
    if beside_code || signs.code >= 2 && signs.code * 25 >= signs.units {
        Register::Technical
    } else if signs.units >= long && signs.stops >= 2 && !relaxed {
        Register::Longform
    } else if signs.units < long && relaxed && signs.code == 0 {
        Register::Social
    } else {
        Register::Default
    }
}

#[derive(Default)]
struct Signs {
    units: usize,
    /// Sentence ends.
    stops: usize,
    /// Closing particles, laughter, slang, faces and loose marks.
    casual: usize,
    /// Identifiers, and what was removed.
    code: usize,
}

impl Signs {
    fn of(text: &str, writing: Writing) -> Signs {
        let mut signs = Signs::default();
        let (mut last, mut word_start) = (' ', None);
        for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
            if c.is_ascii_alphanumeric() || c == '_' || c == '\'' {
                word_start.get_or_insert(at);
            } else if let Some(start) = word_start.take() {
                signs.word(&text[start..at], c);
            }
            if is_han(c) {
                signs.units += 1;
                signs.casual +=
                    usize::from(c == last && matches!(c, '哈' | '嘿' | '嘻' | '呵' | '嗯'));
            } else {
                let particle = writing == Writing::Zh && is_particle(last);
                let loose = c == last && matches!(c, '!' | '！' | '?' | '？' | '。');
                let face = is_emoji(c) || c == '～' || matches!((last, c), (':' | ';' | '=', ')'));
                signs.casual += usize::from(particle || loose || face || c == '~' && is_han(last));
                signs.stops += usize::from(matches!(c, '。' | '！' | '？' | '；'));
                signs.stops += usize::from(matches!(last, '.' | '!' | '?') && c.is_whitespace());
                signs.code += usize::from(c == HOLE);
            }
            last = c;
        }
        signs
    }

    fn word(&mut self, word: &str, next: char) {
        self.units += 1;
        let humped = word.as_bytes().windows(3).any(|three| {
            three[0].is_ascii_lowercase()
                && three[1].is_ascii_lowercase()
                && three[2].is_ascii_uppercase()
        });
        self.code += usize::from(humped || word.trim_matches('_').contains('_') || next == '(');
        self.casual += usize::from(is_casual(word));
    }
}

fn is_particle(c: char) -> bool {
    matches!(
        c,
        '啊' | '呀'
            | '吧'
            | '嘛'
            | '啦'
            | '哦'
            | '喔'
            | '哟'
            | '哈'
            | '咯'
            | '喽'
            | '囉'
            | '嘞'
            | '呗'
            | '哇'
            | '哒'
            | '诶'
            | '嗯'
            | '唉'
    )
}

#[rustfmt::skip]
fn is_casual(word: &str) -> bool {
    let mut buffer = [0; 6];
    let Some(lower) = buffer.get_mut(..word.len()) else { return false };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    matches!(
        &*lower,
        b"lol" | b"haha" | b"hahaha" | b"hehe" | b"omg" | b"u" | b"ur" | b"ya" | b"yeah"
            | b"yep" | b"yup" | b"nah" | b"gonna" | b"wanna" | b"lah" | b"lor" | b"leh" | b"hey"
            | b"dude" | b"pls" | b"thx" | b"emmm" | b"hhh" | b"hmm" | b"wow" | b"okie"
    )
}
