//! What to do about each habit of form, in Chinese and in English.

use crate::Counter;
use crate::count::counter::Meaning;
use crate::count::shape::Shape::{self, *};

/// How to do without a mark.
#[rustfmt::skip]
pub(super) fn without(shape: Shape) -> [&'static str; 2] {
    match shape {
        Semicolons | Dashes | Colons => ["改用逗号或句号", "use a comma or a full stop"],
        Exclamations | Ellipses | Tildes => ["删掉或改用句号", "drop it or use a full stop"],
        Questions => ["改成陈述句，或去掉问号", "make it a statement, or drop the mark"],
        Repeats => ["只留一个标点", "keep a single mark"],
        Enumerations | HanGaps => ["改用逗号", "use a comma"],
        Parentheses => ["把括号里的话写进句子，或删掉", "work the aside into the sentence, or cut it"],
        Quotes | Brackets => ["去掉这对符号", "remove the pair"],
        Bold | Italics | Strikes | Shouted => ["改回普通文字", "make it plain text"],
        Slashes | Arrows | Ampersands => ["改用文字表达", "say it in words"],
        Lists => ["改写成连贯的话", "turn the list into running text"],
        Headings => ["删掉标题，用一句话过渡", "drop the heading and lead in with a sentence"],
        BrokenLines => ["连成一段", "join the lines"],
        LatinWords => ["能用中文的换成中文", "put it in Chinese where you can"],
        LongWords => ["换成更短的词", "use a shorter word"],
        Hyphens => ["换个不带连字符的说法", "reword it without the hyphen"],
        Stretched => ["按正常拼写", "spell it normally"],
        _ => ["删掉", "drop it"],
    }
}

/// What the person does about a choice, and how to follow them.
#[rustfmt::skip]
pub(super) fn following(counter: Counter, takes: bool) -> [[&'static str; 2]; 2] {
    const ADD: [&str; 2] = ["补一个空格", "add a space"];
    const CLOSE: [&str; 2] = ["去掉空格", "remove the space"];
    const LOWER: [&str; 2] = ["改成小写", "use lowercase"];
    let shape = match counter.meaning() {
        Some(Meaning::Shape(shape)) => shape,
        _ => Endings,
    };
    match (shape, takes) {
        (Endings, true) => [["末尾一般不加标点", "leave off the final punctuation"], ["去掉末尾的标点", "remove it"]],
        (Endings, false) => [["末尾都带标点", "close with punctuation"], ["补上句号", "add a full stop"]],
        (Traditional, _) => [["用繁体字", "write traditional characters"], ["改成繁体", "convert it"]],
        (NarrowStops, true) => [["在中文里用半角标点", "use half-width marks in Chinese"], ["改成半角", "make it half-width"]],
        (NarrowStops, false) => [["用全角标点", "use full-width marks"], ["改成全角", "make it full-width"]],
        (LatinSpaced, true) => [["在中英文之间加空格", "put a space between Han and Latin"], ADD],
        (LatinSpaced, false) => [["在中英文之间不加空格", "put no space between Han and Latin"], CLOSE],
        (DigitSpaced, true) => [["在汉字和数字之间加空格", "put a space between Han and digits"], ADD],
        (DigitSpaced, false) => [["在汉字和数字之间不加空格", "put no space between Han and digits"], CLOSE],
        (WideSpaced, _) => [["在全角标点后空一格", "put a space after a full-width mark"], ADD],
        (CommaTight, true) => [["在逗号后不空格", "put no space after a comma"], CLOSE],
        (CommaTight, false) => [["在半角逗号后空一格", "put a space after a comma"], ADD],
        (MarkSpaced, _) => [["在标点前空一格", "put a space before punctuation"], ADD],
        (StopTight, _) => [["在句子之间不空格", "put no space between sentences"], CLOSE],
        (StopDouble, _) => [["在句子之间空两格", "put two spaces between sentences"], ADD],
        (LowerWords, _) => [["夹用的英文全小写", "write Latin words in lowercase"], LOWER],
        (LowerInitials, true) => [["句首用小写", "start sentences in lowercase"], LOWER],
        (LowerInitials, false) => [["句首用大写", "start sentences with a capital"], ["改成大写", "capitalise it"]],
        (LowerI, _) => [["把 I 写成小写", "write “i” in lowercase"], LOWER],
        (Contracted, true) => [["用缩写形式", "use contractions"], ["改成缩写", "contract it"]],
        (Contracted, false) => [["不用缩写形式", "spell verbs out"], ["写成完整形式", "write the full form"]],
        (Unmarked, _) => [["缩写不加撇号", "drop the apostrophe in contractions"], ["去掉撇号", "remove it"]],
        (British, _) => [["用英式拼写", "use British spelling"], ["改成英式拼法", "respell it"]],
        (SerialCommas, true) => [["用牛津逗号", "use the Oxford comma"], ["在最后一项前加逗号", "add a comma before the last item"]],
        (SerialCommas, false) => [["不用牛津逗号", "leave out the Oxford comma"], ["去掉最后一项前的逗号", "remove the comma before the last item"]],
        (Indented, _) => [["段首缩进", "indent paragraphs"], ["在段首加全角空格", "start it with full-width spaces"]],
        _ => [["用空行分段", "break your text into paragraphs"], ["分成几段", "add a blank line"]],
    }
}
