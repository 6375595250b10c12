//! Operations as lines of JSON.

use liltloom_text::escape::mend_surrogates;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::{Store, json, ops};

/// Who is calling. The front end says so and a request never does, or a model could grant itself
/// consent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caller {
    /// The user, or a host that acts for them.
    User,
    /// A model, through a tool.
    Model,
}

#[derive(Deserialize)]
struct Call<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    /// Checked after the id is known, so that the refusal can carry it.
    #[serde(borrow)]
    op: Option<&'a RawValue>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Error>,
}

impl Store {
    /// Answers `{"id"?, "op", "params"}` with one line of `{"id"?, "ok", "value" or "error"}`.
    pub fn answer(&self, caller: Caller, request: &str) -> String {
        let request = mend_surrogates(request.trim_start_matches('\u{FEFF}').trim());
        let call = read_call(&request);
        let id = call.as_ref().ok().and_then(|call| call.id);
        let result = self.localised(call.and_then(|call| {
            let op = call.op.and_then(|op| serde_json::from_str::<String>(op.get()).ok());
            let op = op.ok_or_else(|| {
                refusal!(InvalidRequest, "请求缺少字符串 op", "the request has no op string")
            })?;
            ops::dispatch(self, caller, &op, call.params.map_or("{}", RawValue::get))
        }));
        let answer = Answer {
            id,
            ok: result.is_ok(),
            value: result.as_deref().ok(),
            error: result.as_ref().err(),
        };
        serde_json::to_string(&answer).expect("an answer has only string keys")
    }
}

fn read_call(request: &str) -> Result<Call<'_>> {
    // serde would also read a struct from an array.
    if !request.starts_with('{') {
        return Err(refusal!(
            InvalidRequest,
            "请求应是一个 JSON 对象",
            "a request must be a JSON object"
        ));
    }
    json::parse(request)
}
