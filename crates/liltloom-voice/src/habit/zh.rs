//! The Chinese habits of form. Those of vocabulary are in `data/zh-groups.txt`.

use super::Category::*;
use super::catalogue::{BARE_ENDING, Entry, Mark, choice, choice_of, length};
use crate::count::form::Stop;
use crate::count::shape::{Shape::*, Span};

#[rustfmt::skip]
pub(super) static ENTRIES: &[Entry] = &[
    length("zh:length:message", Verbosity, Span::Message),
    length("zh:length:sentence", SentenceRhythm, Span::Sentence),
    length("zh:length:clause", SentenceRhythm, Span::Clause),

    choice("zh:script:traditional", Traditional, ["用繁体字书写", "", ""]),
    choice("zh:mark:width", NarrowStops, ["中文里也用半角标点（, . ?）", "全角和半角标点混着用", "标点用全角"]),
    choice_of("zh:ending:bare", BARE_ENDING, ["{unit}末尾一般不加标点", "约{share}{unit}末尾不加标点", "{unit}末尾要带标点"]),
    choice("zh:spacing:latin", LatinSpaced, ["中文和英文之间加空格", "", "英文紧贴着汉字写，不留空格"]),
    choice("zh:spacing:digit", DigitSpaced, ["数字两侧各空一格", "", "数字与汉字连写"]),
    choice("zh:spacing:after-wide", WideSpaced, ["全角标点后面再空一格", "全角标点后面有时再空一格", ""]),
    choice("zh:spacing:after-comma", CommaTight, ["", "", "半角逗号后面跟一个空格"]),
    choice("zh:spacing:before-mark", MarkSpaced, ["标点前面先空一格", "标点前面有时先空一格", ""]),
    choice("zh:case:lower", LowerWords, ["夹用的英文大多全小写", "", ""]),
    choice("zh:layout:indent", Indented, ["段首用全角空格缩进", "", ""]),
    choice("zh:layout:paragraphs", SeveralParagraphs, ["用空行把内容分成几段", "", ""]),

    Mark::new(HanGaps, "用空格代替标点来断句", "").entry("zh:spacing:han", SentenceRhythm),
    Mark::new(BrokenLines, "在段内直接换行，不空行", "").entry("zh:layout:line-breaks", Structure),
    Mark::new(Lists, "用列表分条写", "用列表，写成连贯的话").tempting().entry("zh:layout:lists", Structure),
    Mark::new(Headings, "加小标题", "加小标题").tempting().entry("zh:layout:headings", Structure),
    Mark::new(LatinWords, "直接夹用英文词", "夹英文词").entry("zh:script:latin", Vocabulary),
    Mark::new(Periods, "", "用句号").entry("zh:mark:period", Formatting),
    Mark::new(Exclamations, "用感叹号", "用感叹号").closes(&[Stop::Exclamation]).tempting().neglected().entry("zh:mark:exclamation", Tone),
    Mark::new(Questions, "用问句", "用问号").neglected().entry("zh:mark:question", Tone),
    Mark::new(Repeats, "叠用标点", "").written("", "如").entry("zh:mark:repeat", Tone),
    Mark::new(Colons, "用冒号引出下文", "用冒号").closes(&[Stop::Colon]).entry("zh:mark:colon", Formatting),
    Mark::new(Semicolons, "用分号连接分句", "用分号").neglected().entry("zh:mark:semicolon", Formatting),
    Mark::new(Enumerations, "用顿号并列词语", "用顿号").entry("zh:mark:enumeration", Formatting),
    Mark::new(Parentheses, "在括号里补充说明", "用括号").written("括号", "写作").neglected().entry("zh:mark:parenthesis", Formatting),
    Mark::new(Quotes, "给词句加引号", "用引号").written("引号", "写作").entry("zh:mark:quote", Formatting),
    Mark::new(Brackets, "用【】标出重点", "").entry("zh:mark:bracket", Formatting),
    Mark::new(Dashes, "用破折号", "用破折号").written("破折号", "写作").tempting().neglected().entry("zh:mark:dash", Formatting),
    Mark::new(Ellipses, "用省略号", "用省略号").written("省略号", "写作").closes(&[Stop::Ellipsis, Stop::Dots]).neglected().entry("zh:mark:ellipsis", Tone),
    Mark::new(Tildes, "用波浪号拖长语气", "").written("", "写作").closes(&[Stop::Tilde]).neglected().entry("zh:mark:tilde", Tone),
    Mark::new(Slashes, "用斜杠并列词语", "").entry("zh:mark:slash", Formatting),
    Mark::new(Arrows, "用箭头表示先后", "").written("", "写作").entry("zh:mark:arrow", Formatting),
    Mark::new(Bold, "把重点加粗", "加粗").tempting().entry("zh:mark:bold", Formatting),
    Mark::new(Strikes, "用删除线打趣", "").entry("zh:mark:strike", Tone),
    Mark::new(Emoji, "用 emoji", "用 emoji").written("", "如").tempting().neglected().entry("zh:mark:emoji", Tone),
    Mark::new(Emoticons, "用表情符号", "").written("", "如").neglected().entry("zh:mark:emoticon", Tone),
];
