//! Internal to Liltloom: pure functions over text. No API is promised.

pub mod escape;
pub mod intent;
pub mod script;
pub mod sentence;
pub mod tokens;

mod register;

pub use register::Register;
