//! A stored body as an audit shows it: never a key or a marker, and prose only on request.

use serde_json::Value;

/// Fields that hold one of our own names or a time.
const PLAIN: &str = "at createdAt due fault id kind madeAt origin outcomeDue role silentUntil speaker tier validUntil verdict work writing";
/// Fields that hold markers or counts.
const OPAQUE: &str = "counts fed markers provenance values";

/// Without `with_text`, each of the user's texts gives way to its length.
pub(crate) fn redacted(value: Value, with_text: bool) -> Value {
    let is_among = |list: &str, name: &str| list.split(' ').any(|listed| listed == name);
    match value {
        Value::String(text) if !with_text => text.chars().count().into(),
        Value::Array(items) => items.into_iter().map(|item| redacted(item, with_text)).collect(),
        Value::Object(fields) => {
            let is_message = fields.contains_key("text");
            let shown = fields
                .into_iter()
                .filter(|(name, value)| !value.is_null() && !is_among(OPAQUE, name));
            let field = |(name, value): (String, Value)| {
                // A message's role is a host's word, and an identity's is the user's.
                let is_plain =
                    value.is_string() && is_among(PLAIN, &name) && (name != "role" || is_message);
                (name, redacted(value, with_text || is_plain))
            };
            Value::Object(shown.map(field).collect())
        }
        other => other,
    }
}
