//! Writing to learn from, and ways to look at a store's files.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub(crate) const NOW: &str = "2026-12-01T08:00:00Z";

pub(crate) const DEEP_CONSENT: u32 = 1;

const PLACES: [&str; 7] = ["仓库", "车站", "码头", "食堂", "邮局", "剧场", "花店"];
const THINGS: [&str; 9] = ["雨伞", "钥匙", "账本", "图纸", "茶叶", "电池", "窗帘", "地毯", "灯泡"];
const DAYS: [&str; 5] = ["周一", "周二", "周三", "周四", "周五"];

fn subject(nth: usize) -> [&'static str; 3] {
    [PLACES[nth % 7], THINGS[nth % 9], DAYS[nth % 5]]
}

/// Short and loose, with tildes and particles. The first 315 differ.
pub(crate) fn chatty(nth: usize) -> String {
    let [place, thing, day] = subject(nth);
    match nth % 3 {
        0 => format!("其实{day}去{place}拿{thing}就行啦～"),
        1 => format!("哈哈{place}的{thing}{day}再说吧～"),
        _ => format!("{day}的{thing}还在{place}呢，不急哈"),
    }
}

/// Long and bookish, with semicolons. The first 315 differ.
pub(crate) fn bookish(nth: usize) -> String {
    let [place, thing, day] = subject(nth);
    format!(
        "{day}到{place}去，门是虚掩着的；那{thing}还搁在原处，主人却早已走了。我站了一会，也没有人来问；\
         大约所谓故乡，本也不过如此罢。然而我终于将{thing}拿到{place}的窗下去，揩了两回；天色已经晚了，\
         便又走回来，什么话也没有说。"
    )
}

pub(crate) const MODEL_ANSWER: &str = "有效的时间管理能够显著提升工作效率，并帮助我们实现个人目标。通过制定清晰的计划，\
    我们可以合理分配资源，确保各项任务有序推进。此外，定期回顾与总结同样至关重要，它不仅有助于发现潜在问题，\
    还能为持续改进提供坚实的基础。总而言之，良好的习惯将为未来的发展带来深远的影响。";

/// A file of the outside material that lies beside the checkout, if it is there.
pub(crate) fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path);
    if !path.exists() {
        println!("skipped: {} is absent", path.display());
    }
    path.exists().then_some(path)
}

pub(crate) fn rows(path: &Path) -> Vec<Value> {
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Every file below a folder, by its path from there.
pub(crate) fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = PathBuf::from(entry.file_name());
        match entry.path().is_dir() {
            true => found.extend(
                files(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)),
            ),
            false => found.extend([(name, fs::read(entry.path()).unwrap())]),
        }
    }
    found
}

pub(crate) fn holds(folder: &Path, text: &str) -> bool {
    files(folder).values().any(|bytes| String::from_utf8_lossy(bytes).contains(text))
}

pub(crate) fn copy(from: &Path, to: &Path) {
    for (path, bytes) in files(from) {
        fs::create_dir_all(to.join(&path).parent().unwrap()).unwrap();
        fs::write(to.join(path), bytes).unwrap();
    }
}

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
