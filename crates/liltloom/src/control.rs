//! The control journal: settings, consents, what is private, and the activations in force.

pub(crate) mod choices;
pub(crate) mod features;

mod events;
mod limits;
mod state;

pub(crate) use events::{
    Amounts, Basis, Choices, ControlEvent, Delivery, Grant, PacketSpec, PersonaFile,
};
pub(crate) use state::{Control, Fate, Held, veiled};
