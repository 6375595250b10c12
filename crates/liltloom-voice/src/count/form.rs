//! The ways of writing each mark. Positions are ids in every journal: only ever append.

use super::shape::Shape;

/// What ends a clause.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The line just ends.
    Bare,
    Space,
    Comma,
    WideComma,
    Period,
    WidePeriod,
    Exclamation,
    Question,
    Colon,
    Semicolon,
    Ellipsis,
    Dots,
    Tilde,
    Dash,
    Face,
    Repeat,
}

impl Stop {
    pub(crate) const NAMES: [&str; 16] = [
        "bare",
        "space",
        "comma",
        "wide-comma",
        "period",
        "wide-period",
        "exclamation",
        "question",
        "colon",
        "semicolon",
        "ellipsis",
        "dots",
        "tilde",
        "dash",
        "face",
        "repeat",
    ];

    pub(crate) fn ends_sentence(self) -> bool {
        use Stop::*;
        !matches!(self, Space | Comma | WideComma | Colon | Semicolon | Dash)
    }
}

macro_rules! forms {
    (@stop) => { None };
    (@stop $stop:ident) => { Some(Stop::$stop) };
    ($($form:ident $glyph:literal $family:ident $($stop:ident)?;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Form { $($form),* }

        impl Form {
            pub(crate) const ALL: &[Form] = &[$(Form::$form),*];

            pub(crate) fn glyph(self) -> &'static str {
                match self { $(Form::$form => $glyph),* }
            }

            pub(crate) fn family(self) -> Shape {
                match self { $(Form::$form => Shape::$family),* }
            }

            pub(crate) fn stop(self) -> Option<Stop> {
                match self { $(Form::$form => forms!(@stop $($stop)?)),* }
            }
        }
    };
}

forms! {
    Comma "," Commas Comma;
    WideComma "，" Commas WideComma;
    Period "." Periods Period;
    WidePeriod "。" Periods WidePeriod;
    Exclamation "!" Exclamations Exclamation;
    WideExclamation "！" Exclamations Exclamation;
    Question "?" Questions Question;
    WideQuestion "？" Questions Question;
    Colon ":" Colons Colon;
    WideColon "：" Colons Colon;
    Semicolon ";" Semicolons Semicolon;
    WideSemicolon "；" Semicolons Semicolon;
    Enumeration "、" Enumerations;
    Parenthesis "()" Parentheses;
    WideParenthesis "（）" Parentheses;
    CurlyQuote "“”" Quotes;
    StraightQuote "\"\"" Quotes;
    CornerQuote "「」" Quotes;
    HollowQuote "『』" Quotes;
    CurlySingleQuote "‘’" Quotes;
    SingleQuote "''" Quotes;
    Title "《》" Titles;
    Bracket "【】" Brackets;
    LongDash "——" Dashes Dash;
    EmDash "—" Dashes Dash;
    SpacedEmDash " — " Dashes Dash;
    EnDash " – " Dashes Dash;
    DoubleHyphen "--" Dashes Dash;
    SpacedHyphen " - " Dashes Dash;
    LongEllipsis "……" Ellipses Ellipsis;
    Ellipsis "…" Ellipses Ellipsis;
    TwoDots ".." Ellipses Dots;
    ThreeDots "..." Ellipses Dots;
    ManyDots "...." Ellipses Dots;
    TwoWideDots "。。" Ellipses Dots;
    WideDots "。。。" Ellipses Dots;
    CommaRun ",," Ellipses Dots;
    Tilde "~" Tildes Tilde;
    WideTilde "～" Tildes Tilde;
    TildeRun "~~" Tildes Tilde;
    Exclamations "!!" Repeats Repeat;
    WideExclamations "！！" Repeats Repeat;
    Questions "??" Repeats Repeat;
    WideQuestions "？？" Repeats Repeat;
    Interrobang "?!" Repeats Repeat;
    WideInterrobang "？！" Repeats Repeat;
    Slash "/" Slashes;
    Ampersand "&" Ampersands;
    Arrow "→" Arrows;
    TypedArrow "->" Arrows;
    Apostrophe "'" Apostrophes;
    CurlyApostrophe "’" Apostrophes;
    Bold "**" Bold;
    Italics "*" Italics;
    Strike "~~…~~" Strikes;
    DashItem "- " ListItems;
    StarItem "* " ListItems;
    DotItem "• " ListItems;
    NumberItem "1. " ListItems;
    WideNumberItem "1、" ListItems;
    BracketItem "1) " ListItems;
    Smile ":)" Emoticons Face;
    NoseSmile ":-)" Emoticons Face;
    Frown ":(" Emoticons Face;
    NoseFrown ":-(" Emoticons Face;
    Grin ":D" Emoticons Face;
    NoseGrin ":-D" Emoticons Face;
    Tongue ":P" Emoticons Face;
    NoseTongue ":-P" Emoticons Face;
    Wink ";)" Emoticons Face;
    NoseWink ";-)" Emoticons Face;
    Skeptic ":/" Emoticons Face;
    Gasp ":O" Emoticons Face;
    FlatSmile "=)" Emoticons Face;
    FlatFrown "=(" Emoticons Face;
    FlatGrin "=D" Emoticons Face;
    FlatTongue "=P" Emoticons Face;
    FlatSkeptic "=/" Emoticons Face;
    Laugh "XD" Emoticons Face;
    Beam "^_^" Emoticons Face;
    ShortBeam "^^" Emoticons Face;
    Tears "T_T" Emoticons Face;
    DotTears "T.T" Emoticons Face;
    Sob "QAQ" Emoticons Face;
    Deadpan "-_-" Emoticons Face;
    DotDeadpan "-.-" Emoticons Face;
    Stare "= =" Emoticons Face;
    DotStare "=.=" Emoticons Face;
    Wince "><" Emoticons Face;
    DotWince ">.<" Emoticons Face;
    LowWince ">_<" Emoticons Face;
    Puzzled "o.O" Emoticons Face;
    Heart "<3" Emoticons Face;
    Kneel "orz" Emoticons Face;
    // These two stand for every face of their kind.
    Kaomoji "(・ω・)" Emoticons Face;
    Sticker "[表情]" Emoticons Face;
}

/// Emoji that show a mood and no topic, and so are counted by name.
pub(crate) const MOODS: [char; 48] = [
    '😂', '🤣', '😅', '😊', '😄', '😁', '😆', '😀', '😃', '🙂', '🙃', '😉', '😍', '🥰', '😘', '😎',
    '🤔', '🙄', '😏', '😒', '😓', '😭', '😢', '🥺', '🥲', '😱', '😳', '😡', '😤', '😴', '🤗', '🤦',
    '🤷', '🙈', '🌚', '🐶', '👍', '👌', '🙏', '👏', '💪', '👀', '🎉', '🔥', '✨', '❤', '✅', '💀',
];
