//! When a packet may reach a model.

pub(crate) mod activation;
pub(crate) mod delivery;
pub(crate) mod tool;
pub(crate) mod turn;

mod permission;
