//! A small grammar of what people say about writing, shared by bans and stated preferences.
//!
//! Text becomes tokens, unquoted words under discussion are gathered, and each clause then gives
//! its objects a side.

mod bare;
pub(crate) mod clause;
pub(crate) mod lex;
