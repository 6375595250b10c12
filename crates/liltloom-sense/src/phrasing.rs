//! What requests, facts and gists all ask of a phrase: is it a question, small talk, a list item.

use liltloom_text::script::is_han;

use crate::indexed::IndexedCues;
use crate::words::{Cues, clauses, folded};

/// `folded`, and also the traditional characters that only the lists of these modules use.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain = |c| RARER.binary_search_by_key(&c, |pair| pair.0).map_or(c, |at| RARER[at].1);
    folded(text).chars().map(plain).collect()
}

/// Sorted.
#[rustfmt::skip]
const RARER: [(char, char); 40] = [
    ('佔', '占'), ('倉', '仓'), ('億', '亿'), ('劉', '刘'), ('厲', '厉'), ('吳', '吴'), ('孫', '孙'), ('廠', '厂'),
    ('捨', '舍'), ('敗', '败'), ('楊', '杨'), ('洩', '泄'), ('瀏', '浏'), ('狀', '状'), ('瞞', '瞒'), ('穩', '稳'),
    ('竅', '窍'), ('糾', '纠'), ('綁', '绑'), ('緩', '缓'), ('縣', '县'), ('羅', '罗'), ('虛', '虚'), ('訣', '诀'),
    ('談', '谈'), ('賴', '赖'), ('趙', '赵'), ('輪', '轮'), ('遺', '遗'), ('邏', '逻'), ('鄧', '邓'), ('鄭', '郑'),
    ('釘', '钉'), ('鈕', '钮'), ('鎖', '锁'), ('鎮', '镇'), ('陳', '陈'), ('韓', '韩'), ('馮', '冯'), ('騰', '腾'),
];

pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

pub(crate) fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

pub(crate) fn is_pause(c: char) -> bool {
    c.is_whitespace() || ",.!?;:，。！？；：、…—～".contains(c)
}

/// What follows any run of these cues and of pauses.
pub(crate) fn after_all(cues: Cues, mut text: &str) -> &str {
    while let Some(length) = cues.opening(text.trim_start_matches(is_pause)) {
        text = &text.trim_start_matches(is_pause)[length..];
    }
    text
}

/// What precedes the longest cue that a text ends with.
pub(crate) fn before_ending(cues: Cues, text: &str) -> Option<&str> {
    let text = text.trim_end_matches(is_pause);
    let rests = cues.0.split('|').filter_map(|cue| text.strip_suffix(cue));
    let whole = rests.filter(|rest| crate::words::is_whole(text, &(rest.len()..text.len())));
    whole.min_by_key(|rest| rest.len()).map(str::trim_end)
}

/// What precedes any run of these cues and of pauses.
pub(crate) fn before_all(cues: Cues, mut text: &str) -> &str {
    while let Some(rest) = before_ending(cues, text) {
        text = rest;
    }
    text.trim_end_matches(is_pause)
}

static ASKING: IndexedCues = IndexedCues::new(
    "怎么|怎样|如何|为什么|为啥|什么|啥|哪|多少|多久|是否|是不是|能不能|可不可以|要不要|有没有|会不会|\
     能否|好不好|行不行|对不对|请问",
);
/// After these, or before 都, a question word asks nothing.
const EMBEDDING: Cues = Cues("不管|无论|不论|都|没什么|没啥|哪怕|不怎么|还没|尚未|确认|确定|待定");
const INVERTED: Cues = Cues(
    "can you|could you|would you|will you|do you|did you|do we|do i|should we|should i|shall we|\
     can we|can i|is it|is this|is that|is there|are you|are we|how do|how to|how can|what is|\
     what's|why is|why do|why does",
);

/// Of a folded sentence or clause, with or without its question mark.
pub fn is_question(text: &str) -> bool {
    let end = text.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '?' && c != '？');
    end.ends_with(['?', '？', '吗'])
        || INVERTED.opening(text).is_some()
        || ASKING.is_in(text) && !EMBEDDING.is_in(text)
}

pub(crate) static CORRECTING: IndexedCues<48> = IndexedCues::new(
    "不对|错了|更正|纠正|说错了|我说错了|刚才说错了|记错了|你记错了|我记错了|搞错了|其实|实际上|不，|不是，|不是的|更新：|更新一下：|\
     actually|correction|no,|nope|wrong|that's wrong|i was wrong|i got that wrong|i got it wrong|i misspoke|my mistake|update:|sorry,",
);

pub(crate) static CHANGING: IndexedCues<32> = IndexedCues::new(
    "改用|换用|换成|改成|改为|改到|搬到|搬去|不再|现在用|现在是|switched to|moved to|changed to|no longer|anymore",
);

static SMALL_TALK: IndexedCues = IndexedCues::new(
    "你好|您好|你们好|大家好|早上好|上午好|中午好|下午好|晚上好|早安|午安|晚安|早|嗨|哈喽|在吗|在不在|再见|拜拜|\
     明天见|回头见|谢谢|多谢|感谢|非常|十分|辛苦|麻烦|帮助|帮忙|解释|回答|不客气|没关系|没事|没问题|抱歉|对不起|\
     不好意思|好|行|可以|对|是|嗯|哦|噢|啊|呀|哈|嘿|呵|啦|吧|呢|嘛|哟|了|的|你|您|我|很|太|真|棒|不错|厉害|收到|明白|\
     了解|知道|懂|记住|继续|稍等|等等|等一下|算了|原来|如此|这样|就|那|先|开玩笑|随口|说说|说|而已|\
     hi|hello|hey|there|good|morning|afternoon|evening|night|bye|goodbye|see you|later|thanks|thank|\
     thx|you|so much|very much|a lot|for the help|for your help|please|sorry|ok|okay|yes|yeah|no|\
     sure|great|nice|cool|perfect|awesome|got it|i see|sounds|looks|to me|makes sense|that|that's|\
     works|how are|no problem|welcome|you're|lol|haha|hmm|oh|oops|wait|actually|well|just|kidding|\
     joking|i was|never mind|everyone|all|job|will do|understood|noted|done",
);
static FUNCTION_WORDS: IndexedCues = IndexedCues::new(
    "的|地|得|了|着|过|吗|呢|吧|啊|呀|哦|哈|啦|嘛|是|在|和|与|及|并|且|都|也|就|还|又|才|很|把|被|给|将|会|要|\
     这|那|该|此|个|些|们|请|来|去|之|其|于|以|为|而|所|等|一下|一个|一些|然后|但是|因为|如果|或者|其实|\
     东西|什么|a|an|the|this|that|these|those|it|its|is|are|was|were|be|been|am|do|does|did|have|has|\
     had|will|would|should|can|to|of|in|on|at|for|with|by|from|as|and|or|but|so|then|also|just|if|\
     please|always|all|our|we|i|my|you|your|there|thing|things|stuff|one|some|um|uh|s|t",
);
const DANGLING: Cues =
    Cues("然后|因为|但是|所以|如果|而且|或者|的话|就是|关于|and|or|but|because|the|of|if|my|our");

pub(crate) fn is_function_word(word: &str) -> bool {
    FUNCTION_WORDS.has(word)
}

pub(crate) fn is_small_talk(text: &str) -> bool {
    SMALL_TALK.residue(text).is_empty()
}

/// Whether folded prose is more than small talk or a fragment.
pub(crate) fn says_something(text: &str) -> bool {
    let (mut weight, mut content) = (0, 0);
    for clause in clauses(text).filter(|clause| !is_small_talk(clause)) {
        let words = clause.split(|c: char| !c.is_alphanumeric() || is_han(c));
        weight += 2 * words.filter(|word| !word.is_empty()).count();
        weight += clause.chars().filter(|&c| is_han(c)).count();
        content += FUNCTION_WORDS.residue(clause).chars().count();
    }
    weight >= 4 && content >= 3 && (weight > 12 || before_ending(DANGLING, text).is_none())
}

/// What follows the bullet or number of a list item.
pub(crate) fn list_item(line: &str) -> Option<&str> {
    let line = line.trim().trim_start_matches(['(', '（']);
    let is_numeral = |c: char| c.is_ascii_digit() || "一二三四五六七八九十".contains(c);
    let rest = line.trim_start_matches(is_numeral);
    let item = match line.len() - rest.len() {
        0 => ["- ", "* ", "+ ", "•", "·"].iter().find_map(|mark| line.strip_prefix(mark)),
        1..=3 => rest.strip_prefix(['.', ')', '、', '）']).filter(|item| {
            !rest.starts_with('.') || !item.starts_with(|c: char| c.is_ascii_digit())
        }),
        _ => None,
    };
    item.map(str::trim_start)
}
