//! A tool's arguments as the plainest JSON Schema. Some providers refuse `anyOf`, `const` and null.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::Tool;

pub(crate) fn tool<A: JsonSchema>(name: &str, description: &str, read_only: bool) -> Tool {
    let settings = SchemaSettings::default().with(|it| it.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<A>().to_value();
    let properties = schema["properties"].as_object().into_iter().flatten();
    let properties: Map<String, Value> =
        properties.map(|(name, it)| (name.clone(), flat(it))).collect();
    let mut input_schema = Map::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties.into()),
    ]);
    input_schema.extend(schema.get("required").map(|names| ("required".to_owned(), names.clone())));
    Tool { name: name.to_owned(), description: description.to_owned(), input_schema, read_only }
}

fn flat(property: &Value) -> Value {
    let inner = property["anyOf"].get(0).unwrap_or(property);
    let kind = inner["type"].get(0).or(inner.get("type")).cloned().unwrap_or("string".into());
    let mut flat = json!({ "type": kind });
    let described = inner["oneOf"].as_array().into_iter().flatten().map(|choice| &choice["const"]);
    let names = described
        .chain(inner["enum"].as_array().into_iter().flatten())
        .filter(|name| name.is_string());
    let names = Vec::from_iter(names.cloned());
    if !names.is_empty() {
        flat["enum"] = names.into();
    }
    if let Some(description) = property.get("description") {
        flat["description"] = description.clone();
    }
    flat
}
