/// Declares a request: its required fields, then after `;` its optional ones. Callers build it
/// with `new` and a setter for each option, so that a field can be added without breaking them.
macro_rules! request {
    ($(
        $(#[$doc:meta])* $name:ident {
            $($(#[$required_doc:meta])* $required:ident: $required_type:ty),* ;
            $($(#[$optional_doc:meta])* $optional:ident: $optional_type:ty,)*
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$required_doc])* pub $required: $required_type,)*
            $(
                $(#[$optional_doc])*
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $optional: Option<$optional_type>,
            )*
        }

        #[allow(clippy::new_without_default, reason = "only some requests need no field")]
        impl $name {
            /// The request, with no option set.
            pub fn new($($required: impl Into<$required_type>),*) -> Self {
                Self { $($required: $required.into(),)* $($optional: None,)* }
            }

            $(
                $(#[$optional_doc])*
                #[must_use]
                pub fn $optional(mut self, value: impl Into<$optional_type>) -> Self {
                    self.$optional = Some(value.into());
                    self
                }
            )*
        }
    )*};
}

/// Declares replies and the values inside them, which callers read and never build.
macro_rules! reply {
    ($(
        $(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }
    )*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        $(#[$doc])*
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }
    )*};
}

/// Declares closed sets of names. Journals hold a variant's position, so add only at the end.
macro_rules! choice {
    ($(
        $(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }
    )*) => {$(
        #[derive(
            Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash,
            serde::Serialize, serde::Deserialize, schemars::JsonSchema,
        )]
        #[serde(rename_all = "kebab-case")]
        $(#[$doc])*
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every one that this release has.
                pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        /// Its name in JSON.
        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                serde::Serialize::serialize(self, formatter)
            }
        }

        /// From its name in JSON, in any letter case.
        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                Self::ALL.iter().copied().find(|known| known.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
                    let names = Self::ALL.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
                    refusal!(InvalidRequest, "应为以下之一：{names}", "expected one of: {names}")
                })
            }
        }
    )*};
}
