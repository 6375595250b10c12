//! The counters that are not words. Positions are ids in every journal: only ever append.

macro_rules! shapes {
    ($($shape:ident $name:literal per $base:ident, $zh:literal, $en:literal;)*) => {
        /// Something countable about the form of a text, with what its rate is measured against.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Shape { $($shape),* }

        impl Shape {
            pub(crate) const ALL: &[Shape] = &[$(Shape::$shape),*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Shape::$shape => $name),* }
            }

            pub(crate) fn base(self) -> Shape {
                match self { $(Shape::$shape => Shape::$base),* }
            }

            /// In Chinese and in English.
            pub(crate) fn labels(self) -> [&'static str; 2] {
                match self { $(Shape::$shape => [$zh, $en]),* }
            }
        }
    };
}

shapes! {
    Messages "messages" per Units, "消息", "messages";
    Characters "characters" per Units, "字符", "characters";
    // A Han character, a Latin word or a number.
    Units "units" per Units, "字词", "words";
    Paragraphs "paragraphs" per Units, "段落", "paragraphs";
    Sentences "sentences" per Units, "句子", "sentences";
    Clauses "clauses" per Units, "分句", "clauses";
    Endings "endings" per Paragraphs, "结尾", "endings";
    SeveralParagraphs "layout.several-paragraphs" per Messages, "分成多段的消息", "messages of several paragraphs";
    BrokenLines "layout.broken-lines" per Paragraphs, "段内换行", "paragraphs with line breaks";
    Indented "layout.indented" per Paragraphs, "段首缩进", "indented paragraphs";
    Headings "layout.headings" per Paragraphs, "小标题", "headings";
    Lists "layout.lists" per Paragraphs, "列表", "lists";
    ListItems "layout.list-items" per Paragraphs, "列表项", "list items";
    LoneSentences "layout.lone-sentences" per Paragraphs, "一句成段", "one-sentence paragraphs";
    Commas "mark.comma" per Units, "逗号", "commas";
    Periods "mark.period" per Sentences, "句号", "full stops";
    Exclamations "mark.exclamation" per Sentences, "感叹号", "exclamation marks";
    Questions "mark.question" per Sentences, "问号", "question marks";
    Colons "mark.colon" per Units, "冒号", "colons";
    Semicolons "mark.semicolon" per Units, "分号", "semicolons";
    Enumerations "mark.enumeration" per Units, "顿号", "enumeration commas";
    Parentheses "mark.parenthesis" per Units, "括号", "parentheses";
    Quotes "mark.quote" per Units, "引号", "quotation marks";
    Titles "mark.title" per Units, "书名号", "title marks";
    Brackets "mark.bracket" per Units, "方头括号", "lenticular brackets";
    Dashes "mark.dash" per Units, "破折号", "dashes";
    Ellipses "mark.ellipsis" per Units, "省略号", "ellipses";
    Tildes "mark.tilde" per Units, "波浪号", "tildes";
    Repeats "mark.repeat" per Sentences, "叠用的标点", "doubled marks";
    Slashes "mark.slash" per Units, "斜杠", "slashes";
    Ampersands "mark.ampersand" per Units, "& 号", "ampersands";
    Arrows "mark.arrow" per Units, "箭头", "arrows";
    Hyphens "mark.hyphen" per Units, "连字符", "hyphenated words";
    Apostrophes "mark.apostrophe" per Units, "撇号", "apostrophes";
    Bold "mark.bold" per Units, "加粗", "bold";
    Italics "mark.italics" per Units, "斜体", "italics";
    Strikes "mark.strike" per Units, "删除线", "strikethrough";
    Emoji "mark.emoji" per Units, "emoji", "emoji";
    Emoticons "mark.emoticon" per Units, "颜文字", "emoticons";
    HanStops "width.after-han" per Units, "汉字后的标点", "marks after Han";
    NarrowStops "width.narrow" per HanStops, "半角标点", "half-width marks";
    LatinJoints "spacing.latin" per Units, "中英文相接", "Han beside Latin";
    LatinSpaced "spacing.latin.spaced" per LatinJoints, "中英文之间加空格", "space between Han and Latin";
    DigitJoints "spacing.digit" per Units, "汉字与数字相接", "Han beside digits";
    DigitSpaced "spacing.digit.spaced" per DigitJoints, "数字两侧加空格", "space between Han and digits";
    HanGaps "spacing.han-gap" per Clauses, "用空格断句", "spaces in place of marks";
    CommaJoints "spacing.comma" per Units, "半角逗号后接文字", "commas before a word";
    CommaTight "spacing.comma.tight" per CommaJoints, "逗号后不空格", "no space after a comma";
    StopJoints "spacing.stop" per Units, "句间", "gaps between sentences";
    StopTight "spacing.stop.tight" per StopJoints, "句间不空格", "no space between sentences";
    StopDouble "spacing.stop.double" per StopJoints, "句间空两格", "two spaces between sentences";
    WideJoints "spacing.wide" per Units, "全角标点后接文字", "full-width marks before a word";
    WideSpaced "spacing.wide.spaced" per WideJoints, "全角标点后加空格", "space after a full-width mark";
    MarkJoints "spacing.mark" per Units, "文字后接标点", "marks after a word";
    MarkSpaced "spacing.mark.spaced" per MarkJoints, "标点前加空格", "space before a mark";
    LatinWords "script.latin" per Units, "英文单词", "Latin words";
    LowerWords "case.lower" per LatinWords, "全小写的英文", "lower-case words";
    UpperWords "case.upper" per LatinWords, "全大写的英文", "upper-case words";
    Numbers "script.numbers" per Units, "阿拉伯数字", "numerals";
    Initials "case.initials" per Sentences, "句首字母", "sentence initials";
    LowerInitials "case.initials.lower" per Initials, "句首小写", "lower-case sentence starts";
    PronounI "case.i" per Units, "代词 I", "the pronoun I";
    LowerI "case.i.lower" per PronounI, "小写的 i", "lower-case i";
    Shouted "case.shouted" per Units, "用大写强调", "capitals for emphasis";
    Stretched "spelling.stretched" per Units, "拉长的单词", "stretched words";
    LongWords "spelling.long-words" per Units, "长单词", "words of eight letters or more";
    Variants "script.variants" per Units, "繁简有别的字", "characters with two forms";
    Traditional "script.traditional" per Variants, "繁体字", "traditional characters";
    Contractible "spelling.contractible" per Units, "可缩写处", "places for a contraction";
    Contracted "spelling.contracted" per Contractible, "缩写形式", "contractions";
    Unmarked "spelling.unmarked" per Contracted, "缩写省去撇号", "contractions without an apostrophe";
    Regional "spelling.regional" per Units, "英美拼法有别的词", "words with regional spellings";
    British "spelling.british" per Regional, "英式拼写", "British spellings";
    Series "series" per Units, "三项并列", "series of three";
    SerialCommas "series.comma" per Series, "牛津逗号", "serial commas";
    ParticleStops "stops.after-particle" per Clauses, "以语气词收尾的分句", "clauses ending in a particle";
    LoneWordStops "stops.after-lone-word" per Clauses, "单个词的分句", "one-word clauses";
}

/// A stretch of text whose lengths are kept as a histogram.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Span {
    Message,
    Paragraph,
    Sentence,
    Clause,
    /// In letters.
    Word,
    ClausesInSentence,
    SentencesInParagraph,
}

impl Span {
    pub(crate) const ALL: [(Span, &str); 7] = [
        (Span::Message, "message"),
        (Span::Paragraph, "paragraph"),
        (Span::Sentence, "sentence"),
        (Span::Clause, "clause"),
        (Span::Word, "word"),
        (Span::ClausesInSentence, "clauses-in-sentence"),
        (Span::SentencesInParagraph, "sentences-in-paragraph"),
    ];

    /// The least length of each bucket.
    pub(crate) const EDGES: [u16; 24] = [
        1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 27, 33, 40, 50, 65, 85, 110, 150, 220, 350, 600,
    ];

    pub(crate) fn bucket(length: usize) -> usize {
        // Counted rather than searched for, which takes no branches.
        let length = length.min(u16::MAX.into()) as u16;
        Span::EDGES[1..].iter().map(|&edge| u16::from(edge <= length)).sum::<u16>().into()
    }

    pub(crate) fn base(self) -> Shape {
        match self {
            Span::Message => Shape::Messages,
            Span::Paragraph | Span::SentencesInParagraph => Shape::Paragraphs,
            Span::Sentence | Span::ClausesInSentence => Shape::Sentences,
            Span::Clause => Shape::Clauses,
            Span::Word => Shape::LatinWords,
        }
    }
}
