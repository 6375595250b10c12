//! No operation, schema or public item changes unnoticed.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::released::assert_recorded;

/// A line for each leaf. Lists count as sets, so an enumeration may grow.
fn flatten(path: &str, schema: &Value, lines: &mut BTreeSet<String>) {
    match schema {
        Value::Object(fields) => {
            // What refuses unknown fields is a request, which may never require more.
            if schema["additionalProperties"] == false {
                lines.insert(format!("{path} requires only {}", schema["required"]));
            }
            for (name, value) in fields {
                match name.as_str() {
                    "description" | "title" if value.is_string() => {}
                    "$defs" | "properties" => flatten(path, value, lines),
                    _ => flatten(&format!("{path}.{name}"), value, lines),
                }
            }
        }
        Value::Array(items) => items.iter().for_each(|item| flatten(path, item, lines)),
        leaf => drop(lines.insert(format!("{path} {leaf}"))),
    }
}

#[test]
fn the_schemas_are_as_recorded() {
    let mut lines = BTreeSet::new();
    flatten("ops", &liltloom::ops::schema(), &mut lines);
    flatten("export", &json!(schemars::schema_for!(liltloom::Export)), &mut lines);
    assert_recorded("schemas", &lines);
}

#[test]
fn the_public_api_is_as_recorded() {
    let Some(rustdoc) = std::env::var_os("LILTLOOM_RUSTDOC_JSON") else {
        return println!("skipped: LILTLOOM_RUSTDOC_JSON is not set, as `.ci/run` sets it");
    };
    let api = public_api::Builder::from_rustdoc_json(rustdoc)
        .omit_blanket_impls(true)
        .omit_auto_trait_impls(true)
        .omit_auto_derived_impls(true)
        .build()
        .unwrap();
    let lines = BTreeSet::from_iter(api.items().map(ToString::to_string));
    assert_recorded("api", &lines);
}
