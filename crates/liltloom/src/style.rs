//! The style journal: rules, excerpts and the self description.

pub(crate) mod description;
pub(crate) mod edits;
pub(crate) mod exemplars;
pub(crate) mod explain;
pub(crate) mod familiarity;
pub(crate) mod infer;
pub(crate) mod phrases;
pub(crate) mod picture;
pub(crate) mod query;
pub(crate) mod rules;
pub(crate) mod sources;
pub(crate) mod stated;
pub(crate) mod voices;

mod erase;
mod events;
mod format_1;
mod habit;
mod retain;
mod state;
mod variant;

pub(crate) use erase::erase;
pub(crate) use events::{
    Basis, StoredDescription, StoredDismissal, StoredExemplar, StoredRule, StyleEvent, Survey,
    Variant,
};
pub(crate) use habit::{GUIDE_SOURCE, habits_of};
pub(crate) use state::Style;
pub(crate) use variant::Applied;
