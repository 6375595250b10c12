//! Liltloom (语织) learns how a person writes, from their own words, and gives an AI tool a short
//! Style Context Packet when they ask for it.
//!
//! A [`Store`] is a folder of journals that several processes may share. [`Store::run`] takes any
//! request in [`ops`], and [`Store::answer`] takes the same as JSON. The library is synchronous,
//! and makes no connection: a program that wants models called lends it [`models::Models`].
//!
//! ```
//! use liltloom::ops::{AddRule, BeginTurn, EndTurn, Message};
//! use liltloom::{Intent, Options, Store};
//!
//! let store = Store::in_memory(Options::default());
//! store.run(Message::new("这个方案我觉得行，先这么着吧～"))?;
//! store.run(AddRule::new("先给结论。"))?;
//!
//! let ordinary = store.run(BeginTurn::new("chat-1", "今天有什么安排？"))?;
//! assert_eq!(ordinary.context, None);
//!
//! let asking = store.run(BeginTurn::new("chat-1", "按我的风格写封邮件"))?;
//! assert_eq!(asking.intent, Intent::Request);
//! assert!(asking.context.is_some_and(|packet| packet.contains("先给结论。")));
//! store.run(EndTurn::new("chat-1"))?;
//! # Ok::<(), liltloom::Error>(())
//! ```

#![warn(missing_docs)]

// Each module uses only those above it. A test checks that.

#[macro_use]
mod locale;

#[macro_use]
mod error;

#[macro_use]
mod macros;

mod ids;

mod json;

mod workspace;

mod voice_scope;

mod framing;

mod types;

mod requests;

pub mod models;

#[macro_use]
mod engine;

#[macro_use]
mod operation;

mod control;

#[macro_use]
mod conversation;

mod route;

mod capture;

mod review;

mod layer;

mod evidence;

mod style;

mod packet;

mod authorization;

mod learning;

mod guide;

#[macro_use]
mod layers;

mod replica;

mod sync;

mod journals;

mod check;

mod intake;

mod turn;

mod tools;

mod settings;

mod status;

mod migration;

mod portable;

mod wiring;

pub mod audit;

pub mod ops;

mod rpc;

pub use engine::{Options, Store, Trimmed};
pub use error::{Code, Error, MAX_DRAFT_CHARS, MAX_INPUT_BYTES, Result};
pub use intake::Learner;
pub use layers::types::*;
pub use locale::Locale;
pub use operation::Caller;
pub use portable::Export;
pub use style::description::MAX_SELF_CHARS;
pub use types::*;
