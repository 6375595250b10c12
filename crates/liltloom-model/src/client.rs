//! Chat completions and embeddings, as DeepSeek, Ollama and llama.cpp serve them.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use liltloom::models::{Attempt, Chat, Embedder, Models};
use liltloom::{Fault, Route, Structured};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::http::agent_for;

const MOST_REPLY_BYTES: u64 = 16 << 20;
const MOST_REFUSAL_BYTES: u64 = 64 << 10;

thread_local! {
    static REASON: Cell<Option<String>> = const { Cell::new(None) };
}

/// The endpoint on loopback through which the DSH plugin lends its host's providers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bridge {
    pub url: String,
    pub token: String,
}

#[derive(Default)]
pub struct Client {
    bridge: Mutex<Option<Bridge>>,
    #[cfg(feature = "embeddings")]
    embedder: Option<crate::embedder::MiniLm>,
}

impl Client {
    /// With the local embedding model, if it has been downloaded to this folder. It loads when it is
    /// first used.
    #[cfg_attr(not(feature = "embeddings"), expect(unused_variables))]
    pub fn with_models_in(folder: Option<PathBuf>) -> Self {
        Self {
            bridge: Mutex::default(),
            #[cfg(feature = "embeddings")]
            embedder: folder.map(crate::embedder::MiniLm::new),
        }
    }

    pub fn bridge(&self) -> Option<Bridge> {
        self.bridge.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set_bridge(&self, bridge: Option<Bridge>) {
        *self.bridge.lock().unwrap_or_else(PoisonError::into_inner) = bridge;
    }

    /// The URL, and the key if there is one.
    fn endpoint(&self, route: &Route) -> Result<(String, Option<String>), Fault> {
        let Some(url) = route.url.clone() else {
            return self.bridge().map(|it| (it.url, Some(it.token))).ok_or(Fault::NoHost);
        };
        let key = |name: &String| {
            let key = std::env::var(name).unwrap_or_default().trim().to_owned();
            (!key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic()))
                .then_some(key)
                .ok_or(Fault::NoKey)
        };
        Ok((url, route.key_variable.as_ref().map(key).transpose()?))
    }

    fn post<T>(
        &self,
        route: &Route,
        (path, body): (&str, Value),
        timeout: Duration,
        read: impl FnOnce(&Value) -> Result<T, Fault>,
    ) -> Attempt<T> {
        let attempt = || -> Result<Attempt<T>, Fault> {
            let (url, key) = self.endpoint(route)?;
            // A redirect would take the user's text where they never agreed to send it.
            let config = agent_for(&url)
                .timeout_global(Some(timeout))
                .max_redirects(0)
                .http_status_as_error(false);
            let mut request =
                config.build().new_agent().post(url + path).content_type("application/json");
            if let Some(key) = &key {
                request = request.header("authorization", format!("Bearer {key}"));
            }
            let mut response =
                request.send(body.to_string()).map_err(|it| fault_of(&it, Fault::Unreachable))?;
            if !response.status().is_success() {
                let status = response.status().as_u16();
                let wait = response
                    .headers()
                    .get("retry-after")
                    .and_then(|it| it.to_str().ok()?.parse().ok());
                let body =
                    response.body_mut().with_config().limit(MOST_REFUSAL_BYTES).read_to_vec();
                REASON.set(body.ok().and_then(|it| reason_in(&it, key.as_deref())));
                return Ok(Attempt {
                    status: Some(status),
                    retry_after: wait.map(Duration::from_secs),
                    ..fault_at(status).into()
                });
            }
            let bytes = response.body_mut().with_config().limit(MOST_REPLY_BYTES).read_to_vec();
            let bytes = bytes.map_err(|it| fault_of(&it, Fault::CutOff))?;
            let reply: Value = serde_json::from_slice(&bytes)
                .map_err(|it| if it.is_eof() { Fault::CutOff } else { Fault::Malformed })?;
            let tokens = |name: &str| {
                reply["usage"][name].as_u64().map(|it| u32::try_from(it).unwrap_or(u32::MAX))
            };
            // Some servers count nothing and say 0.
            let usage = tokens("prompt_tokens")
                .filter(|&input| input > 0)
                .map(|input| (input, tokens("completion_tokens").unwrap_or(0)));
            Ok(Attempt { outcome: read(&reply), usage, status: None, retry_after: None })
        };
        attempt().unwrap_or_else(Attempt::from)
    }
}

fn reason_in(body: &[u8], key: Option<&str>) -> Option<String> {
    let body: Value = serde_json::from_slice(body).ok()?;
    let reason = ["/error/message", "/error", "/message"]
        .iter()
        .find_map(|it| body.pointer(it)?.as_str())?;
    Some(key.map_or(reason.to_owned(), |key| masked(reason, key)))
}

/// A provider may repeat only the ends of a key.
fn masked(reason: &str, key: &str) -> String {
    let ends = [&key[..key.len().min(7)], &key[key.len().saturating_sub(4)..]];
    let reason = reason.replace(key, "***");
    let words = reason
        .split(' ')
        .map(|word| if ends.iter().any(|end| word.contains(end)) { "***" } else { word });
    Vec::from_iter(words).join(" ")
}

fn fault_of(error: &ureq::Error, otherwise: Fault) -> Fault {
    if matches!(error, ureq::Error::Timeout(_)) { Fault::Timeout } else { otherwise }
}

fn fault_at(status: u16) -> Fault {
    match status {
        // DeepSeek answers 402 when the balance is spent.
        401..=403 => Fault::Unauthorized,
        408 | 504 => Fault::Timeout,
        429 => Fault::RateLimited,
        500.. => Fault::Server,
        _ => Fault::Rejected,
    }
}

fn chat_body(route: &Route, chat: &Chat<'_>) -> Value {
    let format = match route.structured {
        Some(Structured::Object) => json!({ "type": "json_object" }),
        _ => {
            json!({ "type": "json_schema", "json_schema": { "name": "reply", "schema": chat.schema } })
        }
    };
    let mut body = json!({
        "model": route.model,
        "messages": [{ "role": "system", "content": chat.instruction }, { "role": "user", "content": chat.input }],
        "max_tokens": chat.max_tokens,
        "temperature": 0,
        "stream": false,
        "response_format": format,
    });
    let fields = body.as_object_mut().expect("it is an object");
    fields.extend(route.extra_body.clone().unwrap_or_default());
    fields.retain(|_, value| !value.is_null());
    if let Some(provider) = &route.provider {
        body["provider"] = provider.as_str().into();
    }
    body
}

impl Models for Client {
    fn obstacle(&self, route: &Route) -> Option<Fault> {
        self.endpoint(route).err()
    }

    fn chat(&self, route: &Route, chat: &Chat<'_>) -> Attempt<String> {
        self.post(route, ("/chat/completions", chat_body(route, chat)), chat.timeout, |reply| {
            let choice = &reply["choices"][0];
            // A reply that was cut off is HTTP 200, and may even be valid JSON.
            match choice["finish_reason"].as_str() {
                None | Some("stop") => {
                    choice["message"]["content"].as_str().map(str::to_owned).ok_or(Fault::Malformed)
                }
                Some("insufficient_system_resource") => Err(Fault::Server),
                Some(_) => Err(Fault::CutOff),
            }
        })
    }

    fn embed(&self, route: &Route, texts: &[&str], timeout: Duration) -> Attempt<Vec<Vec<f32>>> {
        #[derive(Deserialize)]
        struct Row {
            #[serde(default)]
            index: usize,
            embedding: Vec<f32>,
        }
        let body =
            json!({ "model": route.embedding_model, "input": texts, "encoding_format": "float" });
        self.post(route, ("/embeddings", body), timeout, |reply| {
            let mut rows = Vec::<Row>::deserialize(&reply["data"]).map_err(|_| Fault::Malformed)?;
            rows.sort_by_key(|row| row.index);
            Ok(rows.into_iter().map(|row| row.embedding).collect())
        })
    }

    fn reason(&self) -> Option<String> {
        REASON.take()
    }

    fn embedder(&self) -> Option<&dyn Embedder> {
        #[cfg(feature = "embeddings")]
        if let Some(embedder) = self.embedder.as_ref().filter(|it| it.is_downloaded()) {
            return Some(embedder);
        }
        None
    }
}
