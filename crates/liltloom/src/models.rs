//! What a front end lends the library so that it can call models.

use std::time::Duration;

use serde_json::Value;

use crate::{Fault, Route};

/// A client for the route. The library charges, checks and retries each call.
pub trait Models: Send + Sync {
    /// What stands in the way of any call, so that none is charged.
    fn obstacle(&self, route: &Route) -> Option<Fault>;

    /// Asks for one reply in JSON.
    fn chat(&self, route: &Route, chat: &Chat<'_>) -> Attempt<String>;

    /// Asks for a vector for each text.
    fn embed(&self, route: &Route, texts: &[&str], timeout: Duration) -> Attempt<Vec<Vec<f32>>>;

    /// Why the provider refused this thread's last call, in its own words and with the key masked.
    fn reason(&self) -> Option<String> {
        None
    }

    /// The local embedding model, if this process may load one.
    fn embedder(&self) -> Option<&dyn Embedder>;
}

/// An embedding model on this machine.
pub trait Embedder {
    /// Vectors are compared only with those of the same name.
    fn name(&self) -> &str;
    /// A vector for each text, or why not.
    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, String>;
}

/// One question for a model.
pub struct Chat<'a> {
    /// The system message.
    pub instruction: &'a str,
    /// The user message.
    pub input: &'a str,
    /// The JSON Schema of the reply.
    pub schema: &'a Value,
    /// The most that the reply may take.
    pub max_tokens: u32,
    /// How long to wait.
    pub timeout: Duration,
}

/// What came of one call.
pub struct Attempt<T> {
    /// The reply, or why there is none.
    pub outcome: Result<T, Fault>,
    /// Tokens in and out, if the provider said.
    pub usage: Option<(u32, u32)>,
    /// The HTTP status of a refusal.
    pub status: Option<u16>,
    /// How long the provider asked to be left alone.
    pub retry_after: Option<Duration>,
}

impl<T> From<Fault> for Attempt<T> {
    fn from(fault: Fault) -> Self {
        Self { outcome: Err(fault), usage: None, status: None, retry_after: None }
    }
}

/// The host in a route's URL.
pub fn host_of(url: &str) -> &str {
    let authority = url.split('/').nth(2).unwrap_or_default();
    let host =
        authority.strip_prefix('[').map_or(authority.split(':').next(), |it| it.split(']').next());
    host.unwrap_or_default()
}

/// Whether a URL is this machine's.
pub fn is_local(url: &str) -> bool {
    let host = host_of(url);
    host.eq_ignore_ascii_case("localhost")
        || host.parse::<std::net::IpAddr>().is_ok_and(|it| it.is_loopback())
}
