//! The control layer: settings, consent, and when a packet may reach a model.

pub(crate) mod activation;
pub(crate) mod settings;
pub(crate) mod turn;

mod events;
mod state;

pub(crate) use events::{Choices, ControlEvent};
pub(crate) use state::Control;
