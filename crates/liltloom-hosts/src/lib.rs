//! Internal to Liltloom: the hosts' histories, hooks and settings, and documents as typed messages.
//! No API is promised.

pub mod hook;
pub mod install;
pub mod read;
pub mod scan;

mod host;
mod persona_block;

pub use host::{Host, HostSpec, Machine, expand_tilde};
