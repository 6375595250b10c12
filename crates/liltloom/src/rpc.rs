//! Operations as lines of JSON.

use std::borrow::Cow;

use liltloom_text::escape::mend_surrogates;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use crate::error::{Error, Result};
use crate::{Caller, MAX_INPUT_BYTES, Store, json, ops};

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
    pub fn answer(&self, caller: Caller, request: impl AsRef<[u8]>) -> String {
        self.respond(caller, request.as_ref(), |_, _| None)
    }

    /// For front ends that add operations: `own` is offered each name and parameters first.
    pub fn answer_with(
        &self,
        caller: Caller,
        request: impl AsRef<[u8]>,
        own: impl FnOnce(&str, &str) -> Option<Result<Value>>,
    ) -> String {
        self.respond(caller, request.as_ref(), own)
    }

    fn respond(
        &self,
        caller: Caller,
        request: &[u8],
        own: impl FnOnce(&str, &str) -> Option<Result<Value>>,
    ) -> String {
        let request = read_text(request);
        let call = request.as_deref().map_err(Error::clone).and_then(read_call);
        let id = call.as_ref().ok().and_then(|call| call.id);
        let result = self.localised(call.and_then(|call| {
            let op = call.op.and_then(|op| serde_json::from_str::<String>(op.get()).ok());
            let op = op.ok_or_else(|| {
                refusal!(InvalidRequest, "请求缺少字符串 op", "the request has no op string")
            })?;
            let params = call.params.map_or("{}", RawValue::get);
            match own(&op, params) {
                Some(value) => Ok(to_raw_value(&value?).expect("a value has only string keys")),
                None => ops::dispatch(self, caller, &op, params),
            }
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

fn read_text(request: &[u8]) -> Result<Cow<'_, str>> {
    if request.len() > MAX_INPUT_BYTES {
        return Err(refusal!(
            ResourceLimitReached,
            "请求超过了 256 MiB 的上限",
            "the request is over the limit of 256 MiB"
        ));
    }
    let text = std::str::from_utf8(request).map_err(|error| {
        let offset = error.valid_up_to();
        refusal!(
            InvalidRequest,
            "请求在第 {offset} 字节处不是 UTF-8",
            "the request is not UTF-8 at byte {offset}"
        )
    })?;
    Ok(mend_surrogates(text.trim_start_matches('\u{FEFF}').trim()))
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
