//! The control layer: settings, consent, and when a packet may reach a model.

pub(crate) mod activation;
pub(crate) mod delivery;
pub(crate) mod settings;
pub(crate) mod turn;
pub(crate) mod unseen;

mod events;
mod leave;
mod state;

pub(crate) use events::{Choices, ControlEvent};
pub(crate) use state::Control;
