//! The register of a message or a document, from its manner. No single word decides.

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

const GREETINGS: &[&str] = &["你好", "您好", "尊敬的", "各位", "Dear ", "Hi ", "Hi,", "Hello"];

/// How orders and questions to a tool begin.
const ZH_ORDERS: &str = "请 請 帮我 幫我 把 给我 給我 给出 如何 怎么 怎麼 怎样 为什么 為什麼 什么是 写一 寫一 解释 生成 \
    修改 添加 增加 检查 分析 翻译 列出 介绍 总结 实现 你是 你现在 阅读 继续 根据";
const EN_ORDERS: &str = "write create explain generate add fix implement make give list update \
    change remove use convert translate summarize summarise describe refactor rewrite build \
    provide show how what why";

/// In Han characters or words: most paragraphs of an essay are longer, and few chat messages.
fn long(writing: Writing) -> usize {
    if writing == Writing::Zh { 80 } else { 50 }
}

pub fn is_long(text: &str, writing: Writing) -> bool {
    text.len() >= 2 * long(writing) && Signs::of(text, writing).units >= long(writing)
}

fn is_courteous(text: &str, writing: Writing, signs: &Signs) -> bool {
    let courtesy = if writing == Writing::Zh { ZH_COURTESY } else { EN_COURTESY };
    let mut forms = courtesy.iter().filter(|form| text.contains(**form));
    !signs.is_relaxed() && signs.units >= 8 && signs.stops > 0 && forms.nth(1).is_some()
}

/// Whether a message opens as an order to a tool does. It is a weak sign, for use on many messages.
pub fn reads_as_order(text: &str, writing: Writing) -> bool {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let opens = match writing {
        Writing::Zh => {
            ZH_ORDERS.split(' ').any(|verb| text.starts_with(verb)) || text.ends_with('？')
        }
        Writing::En => {
            let first = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            EN_ORDERS.split(' ').any(|verb| verb.eq_ignore_ascii_case(first))
        }
    };
    opens && Signs::of(text, writing).casual == 0
}

/// A whole text is a letter, a run of chat messages, or else prose, however much code it discusses.
pub fn register_of_document(passages: &[&str], writing: Writing) -> Register {
    const LONGEST_LETTER_BYTES: usize = 2500;
    if passages.iter().map(|it| it.len()).sum::<usize>() <= LONGEST_LETTER_BYTES {
        let text = passages.join("\n");
        let signs = Signs::of(&text, writing);
        let opening = text.lines().next().unwrap_or_default().trim_end();
        let greets = opening.len() <= 45
            && opening.ends_with([',', '，', ':', '：', '！'])
            && (GREETINGS.iter().any(|it| opening.contains(it))
                || opening.ends_with('：') && opening.len() <= 15);
        if greets && !signs.is_relaxed() || is_courteous(&text, writing, &signs) {
            return Register::Professional;
        }
    }
    if is_chat(passages, writing) { Register::Social } else { Register::Longform }
}

/// Most of its messages are very short, or short and loose. Notes are short too, but have markup.
fn is_chat(passages: &[&str], writing: Writing) -> bool {
    let (mut tiny, mut short, mut loose, mut marked_up) = (0, 0, 0, 0);
    let sampled = passages.iter().step_by(passages.len().div_ceil(500).max(1));
    for passage in sampled.clone() {
        let signs = Signs::of(passage, writing);
        let each_line = signs.units / passage.lines().count().max(1);
        tiny += usize::from(each_line * 5 <= long(writing));
        short += usize::from(each_line * 5 <= 2 * long(writing));
        loose += usize::from(signs.casual > 0 || passage.ends_with(char::is_alphanumeric));
        marked_up +=
            usize::from(["#", "- ", "* ", "1.", "1、"].iter().any(|it| passage.starts_with(it)));
    }
    let all = sampled.count();
    all >= 3
        && marked_up * 8 < all
        && (all >= 8 && tiny * 2 > all || short * 2 > all && loose * 3 > all)
}

/// `Default` when the manner is unclear. `beside_code` says that code or logs were cut out.
pub fn register_of(text: &str, writing: Writing, beside_code: bool) -> Register {
    let signs = Signs::of(text, writing);
    let (long, relaxed) = (long(writing), signs.is_relaxed());
    if !beside_code && is_courteous(text, writing, &signs) {
        Register::Professional
    } else if beside_code || signs.code >= 2 && signs.code * 25 >= signs.units {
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

    fn is_relaxed(&self) -> bool {
        self.casual * 25 > self.units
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
