//! The word classes of the intent grammar. `grammar.txt` lists their members.

use super::lexicon::{Classes, Word, classes};

classes! {
    // Marks.
    /// A comma, or anything else that ends a clause but not its sentence.
    PAUSE,
    /// A space between Han characters, which stands for a comma or for nothing.
    GAP,
    /// What follows may be a pasted draft.
    COLON,
    STOP,

    // The user.
    /// As an object: 我, me.
    ME,
    /// As a subject: 我, I.
    I,
    MY,
    MINE,
    /// 的
    OF,
    /// 自己, personal
    OWN,
    /// 平时, usually
    HABIT,
    /// 刚才, earlier
    PAST,

    // Nouns.
    /// A style that can only be one of words: 文风, tone.
    VOICE,
    /// A style of anything: 风格, style.
    STYLE,
    /// A style only where writing is spoken of: 习惯, way.
    MANNER,
    /// Makes something else of a style noun before it: 指南, sheet.
    COMPOUND,
    /// This product, named without a possessive: 风格记忆.
    FEATURE,
    /// What a text may be like: 正式, wordy.
    QUALITY,
    CODE,
    /// A field or task other than writing: 穿搭, recommend.
    DOMAIN,
    /// A kind or a part of a text: 邮件, paragraph.
    GENRE,

    // Verbs and prepositions.
    WRITE,
    /// 读起来, sound
    SOUND,
    /// 重写, try again
    REDO,
    /// 按照, use
    ADOPT,
    KEEP,
    /// Adopts from a person as well as from a style: 模仿, mimic.
    IMITATE,
    /// Imitates only where writing is spoken of: 假装是.
    PRETEND,
    /// Adopts only after a verb of writing.
    IN,
    /// 像, as if
    LIKE,
    /// Closes a comparison: 一样.
    SAME,
    /// Closes a contrast: 不一样.
    CONTRARY,
    /// 去掉, ignore
    DROP,
    /// Drops what comes before it: "set my voice aside".
    AWAY,
    /// 偏离, change
    DEVIATE,
    /// What the model knows of the style, which is as good as the style: 你学到的.
    KNOWLEDGE,
    /// 看出, can tell
    DETECT,
    /// A form that states a fact and can't give an order: 没, copied.
    TOLD,

    /// A known English word in -ing.
    GERUND,

    // Negation.
    /// Reaches to the end of its clause: 不要, without.
    FORBID,
    /// May merely describe: 不, isn't.
    NOT,
    /// Undoes a negation that follows it, which an interjected "no" does not.
    CANCEL,
    /// Leaves only its object when negated: "anything but".
    EXCEPT,
    /// 不能, which pleads when it asks.
    UNABLE,
    /// A whole refusal: 算了, never mind.
    REFUSE,
    /// 合适, needed
    FIT,

    // Force.
    PLEASE,
    /// 希望, should
    WISH,
    /// 让, make
    CAUSE,
    /// 把
    FRONTING,
    WHY,
    /// Opens a question about something.
    ASK,
    /// 怎么, which may also stand for a manner.
    HOW,
    /// 吗
    YES_NO,
    /// Marks a remark: 很, thanks for.
    COMMENT,
    /// 说, which is to speak as well as to report.
    SAY,
    /// 告诉, about
    REPORT,
    /// 还是, on second thought
    RETRACT,
    NOW,

    // The rest.
    /// Stands for a noun said before: "my usual one".
    ONE,
    /// 在, 给: a person after it is no subject.
    PREPOSITION,
    YOU,
    PERSON,
    /// An unknown English word that ends in s, and so may be a possessive.
    OWNER,
    IT,
    THAT,
    BE,
    TOO,
    /// 如果
    IF,
    /// 为了: what follows is a motive, not an object.
    PURPOSE,
    AND,
    OR,
    BUT,
    /// Closes a Chinese clause: 了, 吧.
    PARTICLE,
    FILLER,
}

pub(super) const STYLE_NOUN: Classes = VOICE | STYLE | MANNER;
pub(super) const NEGATION: Classes = FORBID | NOT | DROP | DEVIATE;
pub(super) const BREAK: Classes = PAUSE | GAP | COLON | STOP | BUT;
pub(super) const FIRST_PERSON: Classes = ME | I | MY | MINE;
pub(super) const GOVERNOR: Classes = ADOPT | LIKE | IN | PRETEND;

impl Word {
    pub(super) fn is_unknown(self) -> bool {
        self.classes & !OWNER == 0
    }
}
