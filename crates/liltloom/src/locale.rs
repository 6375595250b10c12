//! The two languages in which Liltloom speaks to its user.

/// The language of messages. A rule is always worded in the language of the writing it describes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locale {
    /// Chinese.
    #[default]
    Zh,
    /// English.
    En,
}

impl Locale {
    pub(crate) fn pick<T>(self, [zh, en]: [T; 2]) -> T {
        match self {
            Self::Zh => zh,
            Self::En => en,
        }
    }

    pub(crate) fn for_voice(self) -> liltloom_voice::Locale {
        self.pick([liltloom_voice::Locale::Zh, liltloom_voice::Locale::En])
    }
}

/// One message, in Chinese and in English.
pub(crate) type Phrase = [String; 2];

macro_rules! phrase {
    ($zh:literal, $en:literal $(,)?) => {
        [format!($zh), format!($en)]
    };
}
