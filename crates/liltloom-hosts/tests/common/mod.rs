#![allow(dead_code, unreachable_pub)]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use liltloom_hosts::read::{self, Options, Problem, Report, Typed};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::Value;

pub fn put(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

/// Reads bytes as a file of that name, or as a stream if the name is `-`.
pub fn attempt(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &Options,
) -> (Vec<Typed>, Result<Report, Problem>) {
    let mut typed = Vec::new();
    let result = if name == "-" {
        read::stream(bytes.as_ref(), options, &mut typed)
    } else {
        let folder = tempfile::tempdir().unwrap();
        read::file(&put(folder.path(), name, bytes), options, None, &mut typed)
    };
    (typed, result)
}

#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> (Vec<Typed>, Report) {
    let (typed, result) = attempt(name, bytes, &Options::default());
    (typed, result.unwrap())
}

/// The English message and hint of a file that is refused before it gives anything.
#[track_caller]
pub fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let (typed, result) = attempt(name, bytes, &Options::default());
    assert_eq!(typed, []);
    let problem = result.unwrap_err();
    format!("{problem}; {}", problem.hint()[1])
}

pub fn texts(typed: &[Typed]) -> Vec<&str> {
    typed.iter().map(|typed| typed.text.as_str()).collect()
}

pub fn skipped(report: &Report) -> Vec<(&'static str, u64)> {
    report.skipped.iter().map(|(skip, count)| (skip.name(), *count)).collect()
}

#[track_caller]
pub fn assert_says(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "{word:?} is not in {message:?}");
    }
}

pub fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

pub fn zstd(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)
}

pub fn zip<B: AsRef<[u8]>>(entries: &[(&str, B)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, content) in entries {
        let file = archive.new_file(*name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer =
            config.wrap(flate2::write::DeflateEncoder::new(&mut entry, Default::default()));
        writer.write_all(content.as_ref()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// A Claude Code record in the user's role.
pub fn claude(content: impl Into<Value>) -> Value {
    serde_json::json!({
        "parentUuid": null, "type": "user", "cwd": "/work", "timestamp": "2026-03-04T00:00:00.000Z",
        "message": {"role": "user", "content": content.into()},
    })
}

/// A ChatGPT conversation of one question and its answer.
pub fn chatgpt(question: &str) -> Value {
    let message = |role, text| serde_json::json!({"author": {"role": role}, "content": {"content_type": "text", "parts": [text]}});
    serde_json::json!({"id": question, "create_time": 1772582400.5, "current_node": "a", "mapping": {
        "q": {"parent": null, "message": message("user", question)},
        "a": {"parent": "q", "message": message("assistant", "好的。")},
    }})
}

/// The record with more keys.
pub fn with(mut record: Value, more: Value) -> Value {
    record.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    record
}
