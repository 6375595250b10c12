//! The one gate for what may be kept. Every message passes it, whichever way it came in, and only
//! it makes the [`Permit`] that storing or sending the user's words takes.

pub(crate) mod privacy;

mod gate;
mod parsed;
mod transcript;

pub(crate) use gate::{Gate, Permit, Verdict, Way};
pub(crate) use parsed::Parsed;
pub(crate) use transcript::Transcript;
