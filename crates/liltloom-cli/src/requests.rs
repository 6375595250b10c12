//! The operations that a front end adds to the library's, because they need this machine's files,
//! sockets or command line.

use liltloom::{Error, Locale, Result};
use liltloom_text::escape::mend_surrogates;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Request<'a> {
    id: Option<Value>,
    op: String,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
}

pub(crate) struct Params<'a>(&'a str);

impl Params<'_> {
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        // The parser's own message may quote the user.
        serde_json::from_str(self.0).map_err(|_| {
            refusal!(
                InvalidRequest,
                "参数不对，见 docs/adapters.md",
                "the parameters are not as docs/adapters.md gives them"
            )
        })
    }
}

/// `None` where `run` does not know the operation, or the request is malformed: the library then answers.
pub(crate) fn answer(
    request: &[u8],
    locale: Locale,
    run: impl FnOnce(&str, Params<'_>) -> Option<Result<Value>>,
) -> Option<String> {
    let request = mend_surrogates(str::from_utf8(request).ok()?.trim_start_matches('\u{FEFF}'));
    let Request { id, op, params } = serde_json::from_str(&request).ok()?;
    let mut answer = match run(&op, Params(params.map_or("{}", RawValue::get)))? {
        Ok(value) => json!({ "ok": true, "value": value }),
        Err(error) => json!({ "ok": false, "error": Error::in_locale(error, locale) }),
    };
    answer.as_object_mut()?.extend(id.map(|id| ("id".to_owned(), id)));
    Some(answer.to_string())
}
