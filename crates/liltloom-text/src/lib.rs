//! Internal to Liltloom: pure functions over text. No API is promised.

pub mod document;
pub mod escape;
pub mod intent;
pub mod script;
pub mod secret;
pub mod sentence;
pub mod span;
pub mod stamp;
pub mod tokens;

mod register;

pub use register::Register;
