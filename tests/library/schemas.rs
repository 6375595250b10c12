//! `schemas/` follows the operation table, and what we write fits the original's schemas.

use std::fs;
use std::path::Path;

use liltloom::Export;
use liltloom::ops::{ImportData, schema};
use serde_json::{Value, json};

use crate::World;
use crate::common::{bookish, chatty, files, in_repository, shared};

fn assert_valid(folder: &Path, name: &str, value: &Value) {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.enable_format_assertions();
    let address = |name: &str| format!("https://liltloom.invalid/schemas/{name}");
    for (file, bytes) in files(folder) {
        let schema = serde_json::from_slice(&bytes).unwrap();
        compiler.add_resource(&address(&file.to_string_lossy()), schema).unwrap();
    }
    let index = compiler.compile(&address(&format!("{name}.schema.json")), &mut schemas).unwrap();
    schemas.validate(value, index).unwrap_or_else(|error| panic!("{error:#}"));
}

#[test]
fn the_schemas_are_current() {
    let all = [
        ("operations", schema()),
        ("export", json!(schemars::schema_for!(Export))),
        ("packet", json!(schemars::schema_for!(liltloom::Packet))),
    ];
    for (name, schema) in all {
        let path = in_repository(&format!("schemas/{name}.schema.json"));
        let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if std::env::var_os("LILTLOOM_WRITE_SCHEMAS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let is_current = fs::read_to_string(path).unwrap().replace("\r\n", "\n") == text;
        assert!(is_current, "run this test with LILTLOOM_WRITE_SCHEMAS=1 to rewrite {name}");
    }
    let export = World::having((0..30).map(chatty)).call("data/export", json!({}));
    assert_valid(&in_repository("schemas"), "export", &export);
}

#[test]
fn the_originals_exports_import_and_what_we_write_fits_its_schemas() {
    let Some(original) = shared("original") else { return };
    let (exports, schemas) = (files(&original.join("exports")), original.join("schemas"));
    assert_eq!(exports.len(), 7);
    for bytes in exports.into_values() {
        let world = World::new();
        let text = String::from_utf8(bytes).unwrap();
        let imported = world.run(ImportData::new(Export::from_json(&text).unwrap())).unwrap();
        assert_eq!(imported.preferences, text.matches("\"featureKey\"").count());
        assert_eq!(imported.exemplars, text.matches("\"sourceFingerprint\"").count());

        world.turn_deep_on();
        world
            .call("settings/update", json!({ "patch": { "allowSelfContextInCompilation": true } }));
        world.learn("more", (0..30).map(chatty).chain((0..5).map(bookish)));
        world.call("message/observe", json!({ "text": "以后别用'赋能'这个词" }));
        let request = json!({ "request": { "depth": "deep", "includeSelfContext": true } });
        assert_valid(&schemas, "style-context-packet", &world.call("preview/compile", request));
        assert_valid(
            &schemas,
            "liltloom-export",
            &world.call("data/export", json!({ "formatVersion": 1 })),
        );
        assert_valid(
            &schemas,
            "activation-receipt",
            &world.call("activation/activate", json!({ "sessionId": "s" })),
        );
        assert_valid(
            &schemas,
            "api-error",
            &world.answer("preference/delete", json!({ "id": "none" }))["error"],
        );
    }
}
