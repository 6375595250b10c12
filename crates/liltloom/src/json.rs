//! Reading JSON so that a refusal names the place and repeats none of the text.

use serde::Deserialize;

use crate::error::Result;

pub(crate) fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let parsed = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| (error.path().to_string(), error.into_inner()))
        .and_then(|value| reader.end().map(|()| value).map_err(|error| (".".to_owned(), error)));
    parsed.map_err(|(path, error)| {
        let cause = without_values(&error.to_string());
        match path.as_str() {
            "." | "?" => {
                refusal!(InvalidRequest, "JSON 不对：{cause}", "the JSON is wrong: {cause}")
            }
            _ => refusal!(
                InvalidRequest,
                "JSON 中的 {path} 不对：{cause}",
                "{path} in the JSON is wrong: {cause}"
            ),
        }
    })
}

/// serde quotes the value that it rejects, which may be a sentence or a secret.
fn without_values(cause: &str) -> String {
    let quoted = ["invalid type: string", "invalid value: string", "unknown variant"]
        .into_iter()
        .find(|start| cause.starts_with(start));
    match quoted.zip(cause.rfind(", expected")) {
        Some((start, rest)) => format!("{start}{}", &cause[rest..]),
        None => cause.to_owned(),
    }
}
