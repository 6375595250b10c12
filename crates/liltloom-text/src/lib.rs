//! Internal to Liltloom: pure functions over text. No API is promised.

pub mod script;
pub mod sentence;

mod register;

pub use register::Register;
