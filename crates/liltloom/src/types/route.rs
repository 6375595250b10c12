use std::fmt;

use super::FailedWork;

choice! {
    /// A use of the route, with a daily quota of its own.
    Work {
        /// Proposing rules of style.
        Analysis,
        /// Proposing notes.
        Extraction,
        /// Judging recalled notes.
        Relevance,
        /// Embedding notes and searches.
        Embedding,
        /// Testing a forge, and rewording its reasons.
        Backtest,
        /// `route/test`.
        Test,
    }

    /// How a provider is asked for JSON.
    Structured {
        /// With a JSON Schema, as llama.cpp, Ollama and OpenAI take.
        Schema,
        /// As any JSON object, which is all that DeepSeek takes.
        Object,
    }

    /// Why model work failed.
    Fault {
        /// The day's quota is spent. No call was made.
        Quota,
        /// Another call held the route for too long. No call was made.
        Busy,
        /// The key's variable is not set. No call was made.
        NoKey,
        /// The route is DeepSeek Harness's, and this process is outside it. No call was made.
        NoHost,
        /// Nothing answered.
        Unreachable,
        /// The answer took too long.
        Timeout,
        /// HTTP 429.
        RateLimited,
        /// The key was refused, or the account has no balance.
        Unauthorized,
        /// The provider refused the request, as for an unknown model or too much text.
        Rejected,
        /// The provider failed.
        Server,
        /// The reply stopped before its end.
        CutOff,
        /// The reply breaks its schema.
        Malformed,
        /// The reply quotes words, or names a note, that it was not given.
        Invented,
    }
}

request! {
    /// Where model calls go: an OpenAI-compatible endpoint, or a provider of DeepSeek Harness's.
    Route {
        /// The model's name there.
        model: String;
        /// The endpoint, without `/chat/completions`, or the name of a known provider.
        url: String,
        /// In place of a URL, the provider's name in DeepSeek Harness.
        provider: String,
        /// The environment variable that holds the key. The key itself is never stored.
        key_variable: String,
        /// The model for the endpoint's `/embeddings`.
        embedding_model: String,
        /// Unless given, what a known provider takes, and `schema` elsewhere.
        structured: Structured,
        /// Fields to add to each chat request. A null removes one.
        extra_body: serde_json::Map<String, serde_json::Value>,
        /// For a million tokens in, in any currency.
        input_price: f64,
        /// For a million tokens out, in the same currency.
        output_price: f64,
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        serde_json::json!(self) == serde_json::json!(other)
    }
}

/// The model, and where it runs.
impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.url, &self.provider) {
            (Some(url), _) => write!(formatter, "{} @ {url}", self.model),
            (_, provider) => {
                write!(
                    formatter,
                    "{} @ DSH {}",
                    self.model,
                    provider.as_deref().unwrap_or_default()
                )
            }
        }
    }
}

reply! {
    /// The route, and its ledger for the day.
    RouteStatus {
        /// Null until one is set.
        route: Option<Route>,
        /// One line for each kind of work.
        ledger: Vec<LedgerLine>,
        /// Live analysis is waiting, because its last three calls failed within the hour.
        analysis_paused: bool,
        /// The newest first.
        failures: Vec<FailedWork>,
    }

    /// What one kind of work has been charged today, failed calls included.
    LedgerLine {
        /// The kind.
        work: Work,
        /// Whether the user has allowed it.
        on: bool,
        /// Calls made.
        calls: u32,
        /// Tokens sent.
        input_tokens: u32,
        /// Tokens received.
        output_tokens: u32,
        /// The quota of calls.
        max_calls: u32,
        /// The quota of tokens sent.
        max_input_tokens: u32,
        /// The quota of tokens received.
        max_output_tokens: u32,
        /// Null when the price is unknown.
        cost: Option<f64>,
    }

    /// A call that worked.
    RouteTested {
        /// How long it took.
        millis: u64,
        /// The length of a vector, if the route has an embedding model.
        dimensions: Option<usize>,
    }
}
