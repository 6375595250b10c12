use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

choice! {
    /// A kind of text.
    #[derive(Default)]
    Register {
        /// All that the user writes for people, whatever its kind.
        #[default]
        Default,
        /// About code and systems.
        Technical,
        /// Mail, reports and other writing for work.
        Professional,
        /// Chat.
        Social,
        /// Essays and posts.
        Longform,
        /// What the user types to an AI tool. It is no part of `default`.
        Prompt,
    }

    /// The language of a piece of writing. Evidence for each is kept apart.
    Writing {
        /// Chinese, simplified or traditional.
        Zh,
        /// English.
        En,
    }
}

/// Where a rule or an exemplar applies.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scope {
    /// Everywhere.
    Global,
    /// In one folder and those below it.
    Workspace {
        /// The folder's path, or `voice:` and the name of a named voice.
        workspace: String,
    },
}

impl Writing {
    pub(crate) fn pick<T>(self, [zh, en]: [T; 2]) -> T {
        if self == Self::Zh { zh } else { en }
    }

    pub(crate) fn of(text: &str) -> Option<Self> {
        liltloom_text::script::writing_of(text).map(Into::into)
    }
}

impl Scope {
    /// The folder, unless the scope is global.
    pub fn workspace(&self) -> Option<&str> {
        match self {
            Self::Global => None,
            Self::Workspace { workspace } => Some(workspace),
        }
    }

    /// The named voice, if the scope is one.
    pub fn voice(&self) -> Option<&str> {
        crate::voice_scope::name_in(self.workspace())
    }

    pub(crate) fn of(workspace: Option<&str>) -> Self {
        workspace.map_or(Self::Global, |path| Self::Workspace { workspace: path.to_owned() })
    }
}

/// Converts between a public set of names and an internal crate's.
macro_rules! mirror {
    ($public:ty, $internal:ty, $($variant:ident),*) => {
        #[doc(hidden)]
        impl From<$internal> for $public {
            fn from(value: $internal) -> Self {
                match value { $(<$internal>::$variant => Self::$variant,)* }
            }
        }

        #[doc(hidden)]
        impl From<$public> for $internal {
            fn from(value: $public) -> Self {
                match value { $(<$public>::$variant => Self::$variant,)* }
            }
        }
    };
}

mirror!(
    Register,
    liltloom_text::Register,
    Default,
    Technical,
    Professional,
    Social,
    Longform,
    Prompt
);
mirror!(Writing, liltloom_text::script::Writing, Zh, En);
mirror!(super::Intent, liltloom_text::intent::Intent, Request, OptOut, None);
