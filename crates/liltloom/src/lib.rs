//! Liltloom (语织) learns how a person writes, from their own words, and gives an AI tool a short
//! Style Context Packet when they ask for it.
//!
//! A [`Store`] is a folder of journals that several processes may share. [`Store::run`] takes the
//! operations that an adapter sends, which are in [`ops`]. [`Store::answer`] takes those and every
//! other as JSON. The library is synchronous, and makes no connection.
//!
//! The `internal` feature and the implementations of `schemars::JsonSchema` are for Liltloom's own
//! use, and any release may change them.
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
#![cfg_attr(
    not(feature = "internal"),
    allow(dead_code, unreachable_pub, reason = "the build with the feature checks both")
)]

/// Makes a member of a public type public only under the `internal` feature.
macro_rules! internal {
    ($(#[$attribute:meta])* pub $($member:tt)*) => {
        #[cfg(feature = "internal")]
        #[doc(hidden)]
        $(#[$attribute])* pub $($member)*

        #[cfg(not(feature = "internal"))]
        $(#[$attribute])* pub(crate) $($member)*
    };
}

#[macro_use]
mod locale;
#[macro_use]
mod error;
#[macro_use]
mod engine;
#[macro_use]
mod request;

pub mod ops;

#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal;

mod archive;
mod audit;
mod check;
mod companion;
mod control;
mod conversation;
mod dates;
mod evidence;
mod ids;
mod json;
mod judgment;
mod layers;
mod learning;
mod memory;
mod migration;
#[doc(hidden)]
mod models;
mod packet;
mod persona;
mod portable;
mod route;
mod rpc;
mod status;
mod store;
mod style;
mod tools;
mod types;
mod upkeep;
mod workspace;

pub use error::{Code, Error, Result};
pub use learning::Learner;
pub use locale::Locale;
pub use rpc::Caller;
pub use store::{Options, Store};
pub use types::{
    Block, Category, Checked, CompileRequest, Depth, Effect, Entry, Exemplar, Finding, FindingKind,
    Intent, Learned, Observation, Packet, Pressure, Purpose, Reason, Register, Replacement,
    ReplyObserved, Restored, Reviewed, Rule, Scope, Screened, SelfContext, SourceClass, SourceKind,
    Status, Time, Tool, ToolReply, Trimming, Turn, TurnEnded, Writing,
};

use check::MAX_DRAFT_CHARS;
use persona::PERSONA_FILE;
use portable::MAX_INPUT_BYTES;
use types::*;
