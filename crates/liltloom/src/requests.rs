//! The requests that belong to no opt-in layer.

mod data;
mod drafts;
mod features;
mod learning;
mod profile;
mod using;

pub use data::*;
pub use drafts::*;
pub use features::*;
pub use learning::*;
pub use profile::*;
pub use using::*;
