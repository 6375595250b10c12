//! Any text as an export. What is accepted must leave a store that every operation can use.

#![no_main]

use std::sync::LazyLock;

use arbitrary::Unstructured;
use libfuzzer_sys::fuzz_target;
use liltloom::Export;
use liltloom::ops::{
    CheckDraft, Compile, ExportData, ImportData, ListContradicted, Message, ReadPortrait,
};
use liltloom::{Options, Store};
use serde_json::{Value, json};

const DRAFT: &str =
    "其实这个方案我觉得还行啦；不过预算那块儿得再看看，感觉不太够呢！先别急着发，等我改完哈～";

static SOUND: LazyLock<Value> = LazyLock::new(|| {
    let mut export =
        serde_json::from_str(include_str!("../../tests/stores/format-1.json")).unwrap();
    shorten(&mut export);
    export
});

/// A small export is tried many times more often.
fn shorten(value: &mut Value) {
    match value {
        Value::Array(items) => {
            items.truncate(4);
            items.iter_mut().for_each(shorten);
        }
        Value::Object(fields) => {
            let is_long = fields.len() > 40;
            fields.retain(|name, _| !is_long || !name.contains("zh.") && !name.contains("en."));
            fields.values_mut().for_each(shorten);
        }
        _ => {}
    }
}

fuzz_target!(|bytes: &[u8]| {
    // Random bytes seldom get past the header, so other inputs say where to change a sound export.
    let text = match bytes.first() {
        Some(b'{') => String::from_utf8_lossy(bytes).into_owned(),
        _ => changed(&mut Unstructured::new(bytes)).unwrap_or_default(),
    };
    let store =
        Store::in_memory(Options::default().clock(|| "2026-12-01T08:00:00Z".parse().unwrap()));
    let exported = || store.run(ExportData::new()).unwrap();
    let empty = exported();
    let Ok(export) = Export::from_json(&text) else { return };
    if store.run(ImportData::new(export)).is_err() {
        return assert_eq!(exported().as_json(), empty.as_json());
    }
    store.run(Message::new(DRAFT)).unwrap();
    store.run(Compile::new()).unwrap();
    store.run(CheckDraft::new(DRAFT)).unwrap();
    store.run(ReadPortrait::new()).unwrap();
    store.run(ListContradicted::new()).unwrap();
    Store::in_memory(Options::default()).run(ImportData::new(exported())).unwrap();
});

fn changed(input: &mut Unstructured) -> arbitrary::Result<String> {
    let mut export = SOUND.clone();
    for _ in 0..input.int_in_range(1..=6)? {
        let place = leaf(&mut export, input)?;
        *place = match input.int_in_range(0..=5)? {
            0 => json!(input.arbitrary::<u8>()?),
            1 => json!(*input.choose(&[u64::from(u32::MAX), (1 << 53) - 1, u64::MAX])?),
            2 => json!(input.arbitrary::<f64>()?),
            3 => json!(input.arbitrary::<&str>()?),
            4 => json!(*input.choose(&[
                "0000-01-01T00:00:00Z",
                "9999-12-31T23:59:59Z",
                "+262142-12-31"
            ])?),
            _ => leaf(&mut SOUND.clone(), input)?.take(),
        };
    }
    Ok(export.to_string())
}

fn leaf<'a>(value: &'a mut Value, input: &mut Unstructured) -> arbitrary::Result<&'a mut Value> {
    let children = value.as_array().map(Vec::len).or(value.as_object().map(|it| it.len()));
    let Some(children @ 1..) = children else { return Ok(value) };
    let nth = input.choose_index(children)?;
    match value {
        Value::Object(fields) => leaf(fields.values_mut().nth(nth).unwrap(), input),
        list => leaf(&mut list[nth], input),
    }
}
