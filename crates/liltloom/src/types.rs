//! The values that operations take and give. Their JSON is described in `schemas/`.

mod activation;
mod draft;
mod features;
mod history;
mod learning;
mod packet;
mod picture;
mod portable;
mod profile;
mod route;
mod scope;
mod settings;

pub use activation::*;
pub use draft::*;
pub use features::*;
pub use history::*;
pub use learning::*;
pub use packet::*;
pub use picture::*;
pub use portable::*;
pub use profile::*;
pub use route::*;
pub use scope::*;
pub use settings::*;

/// A moment, kept to the millisecond.
pub type Time = chrono::DateTime<chrono::Utc>;
