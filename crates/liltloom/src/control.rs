//! The control journal: settings, consents, what is private, and the activations in force.

pub(crate) mod choices;
pub(crate) mod features;

mod events;
mod expiry;
mod limits;
mod state;

pub(crate) use events::{
    Amounts, Basis, Choices, ControlEvent, Delivery, Grant, PacketSpec, Peer, PersonaFile, Syncing,
};
pub(crate) use state::{Control, Fate, Held, veiled};
