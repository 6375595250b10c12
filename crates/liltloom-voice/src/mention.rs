//! Which of our habits a rule in someone else's words speaks to.

use std::sync::LazyLock;

use liltloom_text::script::{Writing, is_han, simplified};

use crate::Counter;
use crate::count::counter::Meaning;
use crate::count::lexicon::Lexicon;
use crate::habit::catalogue::{self, Measure};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mention {
    pub key: String,
    /// Whether the rule asks for it or against it, in the sense of [`crate::Voice::leaning`].
    pub wanted: Option<bool>,
    /// The word that was named, where the habit is one of vocabulary.
    pub word: Option<Counter>,
}

/// What asking for a cue means for its habits.
#[derive(Clone, Copy)]
enum Sense {
    For,
    Against,
    /// It touches the habit without taking a side.
    Neither,
    /// The side is in a nearby "short" or "long".
    Sized,
}

use Sense::{Against, For, Neither, Sized};

/// Cues, the keys that they name without the language, and the sense. A cue is taken out once it
/// has matched, so the more specific come first.
#[rustfmt::skip]
const CUES: &[(&[&str], &[&str], Sense)] = &[
    (&["感叹号", "惊叹号", "叹号", "exclamation"], &["mark:exclamation", "mark:repeat"], For),
    (&["问号", "反问", "设问", "question mark", "rhetorical"], &["mark:question"], For),
    (&["分号", "semicolon", "semi-colon"], &["mark:semicolon"], For),
    (&["冒号", "colon"], &["mark:colon"], For),
    (&["顿号"], &["mark:enumeration"], For),
    (&["oxford comma", "serial comma", "牛津逗号"], &["mark:serial-comma"], For),
    (&["逗号", "comma"], &["mark:comma"], For),
    (&["句号", "full stop", "period"], &["mark:period"], For),
    (&["省略号", "删节号", "ellipsis", "ellipses"], &["mark:ellipsis"], For),
    (&["破折号", "dash", "dashes"], &["mark:dash"], For),
    (&["连字符", "hyphen"], &["mark:hyphen"], For),
    (&["波浪号", "波浪线", "tilde"], &["mark:tilde"], For),
    (&["括号", "parentheses", "parenthesis", "parenthetical", "bracket"], &["mark:parenthesis"], For),
    (&["引号", "quotation mark", "quote"], &["mark:quote"], Neither),
    (&["apostrophe"], &["mark:apostrophe", "spelling:apostrophe"], Neither),
    (&["斜杠", "slash", "slashes"], &["mark:slash"], For),
    (&["箭头", "arrow"], &["mark:arrow"], For),
    (&["ampersand"], &["mark:ampersand"], For),
    (&["加粗", "粗体", "bold"], &["mark:bold"], For),
    (&["斜体", "italic"], &["mark:italics"], For),
    (&["删除线", "strikethrough"], &["mark:strike"], For),
    (&["颜文字", "emoticon", "smiley", "kaomoji"], &["mark:emoticon"], For),
    (&["表情"], &["mark:emoji", "mark:emoticon"], For),
    (&["emoji"], &["mark:emoji"], For),
    (&["列表", "分点", "分条", "要点", "bullet", "lists", "a list", "numbered list"], &["layout:lists"], For),
    (&["标题", "heading", "header"], &["layout:headings"], For),
    (&["markdown"], &["layout:lists", "layout:headings", "mark:bold"], For),
    (&["换行", "line break"], &["layout:line-breaks"], For),
    (&["缩进", "空两格"], &["layout:indent"], For),
    (&["分段"], &["layout:paragraphs"], For),
    (&["半角标点", "半角", "英文标点", "half-width"], &["mark:width"], For),
    (&["全角标点", "全角", "中文标点", "full-width"], &["mark:width"], Against),
    (&["标点", "punctuation"], &["ending:bare"], Against),
    (&["繁体", "正体", "traditional chinese"], &["script:traditional"], For),
    (&["简体", "simplified chinese"], &["script:traditional"], Against),
    (&["夹英文", "夹杂英文", "中英混", "中英夹", "英文单词", "英文词"], &["script:latin"], For),
    (&["two spaces", "double space", "double-space"], &["spacing:double"], For),
    (&["all caps", "all-caps"], &["case:shouted"], For),
    (&["小写", "lowercase", "lower case", "lower-case"], &["case:initial", "case:i", "case:lower"], For),
    (&["大写", "capitalize", "capitalise", "capitalization", "capitalisation", "capital letter", "sentence case"], &["case:initial", "case:i", "case:lower"], Against),
    (&["contraction"], &["spelling:contractions"], For),
    (&["british", "uk spelling", "英式"], &["spelling:british"], For),
    (&["american", "us spelling", "美式"], &["spelling:british"], Against),
    (&["long word", "big word"], &["spelling:long-words"], For),
    (&["short word", "plain word", "simple word"], &["spelling:long-words"], Against),
    (&["短句"], &["length:sentence", "length:clause"], Against),
    (&["长句", "长难句"], &["length:sentence", "length:clause"], For),
    (&["句子", "每句", "句长", "sentence"], &["length:sentence", "length:clause"], Sized),
    (&["段落", "每段", "消息", "回复", "回答", "篇幅", "paragraph", "message", "replies", "answer", "response", "keep it"], &["length:message"], Sized),
    (&["简洁", "简短", "精简", "简练", "concise", "brief", "terse"], &["length:message"], Against),
    (&["啰嗦", "冗长", "详细", "详尽", "verbose", "wordy"], &["length:message"], For),
    (&["语气词", "语气助词"], &["words:final-plain", "words:final-soft", "words:sigh"], For),
    (&["儿化"], &["words:erhua"], For),
    (&["文言", "文绉绉"], &["words:literary"], For),
    (&["口语"], &["words:colloquial"], For),
    (&["网络用语", "网络语", "流行语", "slang"], &["words:slang", "words:texting", "words:singlish"], For),
    (&["abbreviation", "shorthand", "acronym"], &["words:shorthand", "words:texting", "words:letters"], For),
    (&["hedge", "hedging"], &["words:maybe", "words:somewhat"], For),
    (&["第一人称", "first person"], &["words:self"], For),
];

const NEGATIONS: &[&str] = &[
    "不",
    "别",
    "少用",
    "少加",
    "少写",
    "少说",
    "少打",
    "少点",
    "少一",
    "减少",
    "勿",
    "避免",
    "禁",
    "忌",
    "去掉",
    "省去",
    "拒绝",
    "讨厌",
    "慎用",
    "无需",
    "no",
    "not",
    "never",
    "don't",
    "dont",
    "avoid",
    "without",
    "fewer",
    "less",
    "skip",
    "drop",
    "omit",
    "stop using",
    "rarely",
    "sparingly",
    "hate",
    "ban",
];
const NOT_NEGATIONS: &[&str] =
    &["特别", "分别", "区别", "个别", "别人", "不妨", "不错", "不同", "不时", "不少"];
/// After one of these, the rest of a clause is the side not taken.
const INSTEAD: &[&str] = &["instead of", "rather than", "而不是", "而非", "代替", "替代"];

/// The habits, in both languages, that a free-text rule speaks to.
pub fn habits_named(statement: &str) -> Vec<Mention> {
    let fold = |c: char| if c == '’' { '\'' } else { simplified(c).to_ascii_lowercase() };
    let mut text: String = statement.chars().map(fold).collect();
    for phrase in INSTEAD {
        if text.contains(phrase) {
            text = text.replace(phrase, ", not ");
        }
    }
    let mut mentions = Vec::new();
    let mut wanted = true;
    for (mut clause, quotes) in clauses(&text) {
        let bare = clause.trim();
        let negated = is_negated(&clause);
        // In "no emoji, dashes or bold", the later items have no verb and share the first's.
        let continues = bare.is_ascii()
            && bare.split(' ').count() <= 3
            && !bare.contains("use")
            && !bare.contains("prefer");
        wanted = !negated && (wanted || !continues);
        for quote in quotes.iter().copied().chain(unquoted_word(bare)) {
            name_quoted(quote, wanted, &mut mentions);
        }
        name_spacing(&clause, wanted, &mut mentions);
        name_cues(&mut clause, wanted, &mut mentions);
    }
    mentions
}

fn is_negated(clause: &str) -> bool {
    let times = |word: &str| clause.matches(word).count();
    let denies = |negation: &&str| {
        let lookalikes = NOT_NEGATIONS.iter().filter(|word| word.contains(*negation));
        find(clause, negation).is_some()
            && times(negation) > lookalikes.map(|word| times(word)).sum()
    };
    NEGATIONS.iter().any(denies)
}

/// Each clause without its quotations, and those quotations.
fn clauses(text: &str) -> Vec<(String, Vec<&str>)> {
    let mut clauses = vec![(String::new(), Vec::new())];
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let last = clauses.len() - 1;
        let (clause, quotes) = &mut clauses[last];
        rest = &rest[c.len_utf8()..];
        let closer = match c {
            '“' => Some('”'),
            '「' => Some('」'),
            '『' => Some('』'),
            '‘' => Some('\''),
            '\'' if clause.ends_with(|last: char| last.is_ascii_alphabetic()) => None,
            '"' | '\'' | '`' => Some(c),
            _ => None,
        };
        let near = &rest[..rest.floor_char_boundary(60)];
        if let Some((end, closer)) = closer.and_then(|closer| near.find(closer).zip(Some(closer))) {
            quotes.push(&rest[..end]);
            clause.push(' ');
            rest = &rest[end + closer.len_utf8()..];
        } else if matches!(c, '，' | '。' | '；' | '！' | '但' | ',' | '.' | ';' | '!' | '\n')
            || c == ' ' && rest.starts_with("but ")
        {
            clauses.push(Default::default());
        } else {
            clause.push(c);
        }
    }
    clauses
}

/// An English cue must be a whole word or its plural: "command" holds no comma.
fn find(clause: &str, cue: &str) -> Option<usize> {
    if !clause.contains(cue) {
        return None;
    }
    let is_letter = |c: char| c.is_ascii_alphabetic();
    clause.match_indices(cue).map(|(at, _)| at).find(|&at| {
        let after = &clause[at + cue.len()..];
        let after = after.strip_prefix('s').unwrap_or(after);
        !cue.is_ascii() || !clause[..at].ends_with(is_letter) && !after.starts_with(is_letter)
    })
}

fn name(habit: &str, wanted: Option<bool>, mentions: &mut Vec<Mention>) {
    for writing in [Writing::Zh, Writing::En] {
        if let Some(entry) = catalogue::entries(writing).find(|entry| entry.key[3..] == *habit) {
            add(Mention { key: entry.key.to_owned(), wanted, word: None }, mentions);
        }
    }
}

fn add(mention: Mention, mentions: &mut Vec<Mention>) {
    if !mentions.iter().any(|known| known.key == mention.key && known.word == mention.word) {
        mentions.push(mention);
    }
}

fn name_cues(clause: &mut String, wanted: bool, mentions: &mut Vec<Mention>) {
    // Most cues fail on their first bytes, which this tells without a search.
    let slot = |pair: &[u8]| (usize::from(pair[0]) * 31 + usize::from(pair[1])) % 1024;
    let mut pairs = [false; 1024];
    clause.as_bytes().windows(2).for_each(|pair| pairs[slot(pair)] = true);
    for &(cues, habits, sense) in CUES {
        let mut likely = cues.iter().filter(|cue| pairs[slot(&cue.as_bytes()[1..])]);
        let Some((at, cue)) = likely.find_map(|cue| find(clause, cue).zip(Some(cue))) else {
            continue;
        };
        let holds = |words: &[&str]| words.iter().any(|word| find(clause, word).is_some());
        let side = match sense {
            For => Some(wanted),
            Against => Some(!wanted),
            Neither => None,
            Sized if holds(&["短", "short", "shorter"]) => Some(!wanted),
            Sized if holds(&["长", "long", "longer"]) => Some(wanted),
            Sized if holds(&["字", "word", "length"]) => None,
            Sized => continue,
        };
        for (index, habit) in habits.iter().enumerate() {
            // Asking for one thing doesn't ask for its relatives, but a ban covers them.
            name(habit, side.filter(|&side| index == 0 || !side), mentions);
        }
        if habits == ["mark:period"] {
            name("ending:bare", Some(!wanted), mentions);
        }
        clause.replace_range(at..at + cue.len(), " ");
    }
}

fn name_spacing(clause: &str, wanted: bool, mentions: &mut Vec<Mention>) {
    let holds = |words: &[&str]| words.iter().any(|word| find(clause, word).is_some());
    if !holds(&["空格", "空一格", "space"]) {
        return;
    }
    let subjects: [(&[&str], &str); 3] = [
        (&["英文", "中英", "西文", "latin", "english"], "spacing:latin"),
        (&["数字", "digit", "number"], "spacing:digit"),
        (&["断句", "分隔", "隔开句"], "spacing:han"),
    ];
    for (_, habit) in subjects.iter().filter(|(words, _)| holds(words)) {
        name(habit, Some(wanted), mentions);
    }
}

/// The 其实 of "别说其实".
fn unquoted_word(clause: &str) -> Option<&str> {
    let verbs = ["说", "用", "写", "say ", "use ", "write ", "avoid ", "the word "];
    let start = verbs.iter().filter_map(|verb| Some(clause.find(verb)? + verb.len())).max()?;
    let word = clause[start..].trim().trim_end_matches("这个词");
    // A lone character after a verb is more likely the rest of that verb.
    (word.chars().count() > 1 || !word.starts_with(is_han) || word == "您").then_some(word)
}

fn name_quoted(quote: &str, wanted: bool, mentions: &mut Vec<Mention>) {
    let mark = match quote.trim() {
        "!" | "！" => "mark:exclamation",
        ";" | "；" => "mark:semicolon",
        "—" | "——" | "--" => "mark:dash",
        "…" | "……" | "..." | "。。。" => "mark:ellipsis",
        "~" | "～" => "mark:tilde",
        "。" => "mark:period",
        _ => "",
    };
    if !mark.is_empty() {
        return name(mark, Some(wanted), mentions);
    }
    for part in quote.split(['…', '、', '/']).map(|part| part.trim_matches([' ', '.', ',', '，']))
    {
        for writing in [Writing::Zh, Writing::En] {
            if let Some((key, word)) = owner(writing, part) {
                add(
                    Mention { key: key.to_owned(), wanted: Some(wanted), word: Some(word) },
                    mentions,
                );
            }
        }
    }
}

/// The habit that owns a word, and the counter under which it does.
fn owner(writing: Writing, word: &str) -> Option<(&'static str, Counter)> {
    type Owners = Vec<(&'static str, &'static str, Counter)>;
    static OWNERS: LazyLock<[Owners; 2]> = LazyLock::new(|| {
        [Writing::Zh, Writing::En].map(|writing| {
            let mut owners = Owners::new();
            for entry in catalogue::entries(writing) {
                let Measure::Words(group) = &entry.measure else { continue };
                for &member in group.members {
                    if let Some(Meaning::Word { word, .. }) = member.meaning() {
                        owners.push((word, entry.key, member));
                    }
                }
            }
            owners
        })
    });
    let lexicon = Lexicon::of(writing);
    let word = lexicon.words[lexicon.find(word)?];
    let owners = &OWNERS[usize::from(writing == Writing::En)];
    owners.iter().find(|owned| owned.0 == word).map(|&(_, key, counter)| (key, counter))
}

/// Our keys, in both languages, for a feature key of the original product.
pub fn legacy_habits(feature_key: &str) -> &'static [&'static str] {
    match feature_key {
        "verbosity:message-length" => &["zh:length:message", "en:length:message"],
        "rhythm:sentence-length" => &["zh:length:sentence", "en:length:sentence"],
        "tone:exclamation" => &["zh:mark:exclamation", "en:mark:exclamation"],
        "tone:emoji" => &["zh:mark:emoji", "en:mark:emoji"],
        "formatting:cjk-punctuation" => &["zh:mark:width"],
        "formatting:lists" => &["zh:layout:lists", "en:layout:lists"],
        "formatting:headings" => &["zh:layout:headings", "en:layout:headings"],
        "structure:paragraphing" => &["zh:layout:paragraphs", "en:layout:paragraphs"],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cue_names_a_habit_of_the_catalogue() {
        for habit in CUES.iter().flat_map(|cue| cue.1) {
            let mut mentions = Vec::new();
            name(habit, None, &mut mentions);
            assert!(!mentions.is_empty(), "{habit}");
        }
    }
}
