//! Printing what `verify` and `salvage` found.

use std::path::Path;
use std::process::ExitCode;

use liltloom::audit::{Auditor, Lost, Salvaged, TornTail, Verification};
use liltloom::{Code, Result};
use liltloom_terminal::locale::{several, t};
use liltloom_terminal::table::{Cell, table};
use liltloom_terminal::terminal::{Terminal, caution, inert};
use serde_json::json;

use crate::past;

pub(crate) fn verify(auditor: &Auditor, terminal: Terminal) -> Result<ExitCode> {
    let found = auditor.verify()?;
    let mut value = json!(found);
    let Some(first) = found.damage.first() else {
        return terminal.show(&value, |_| verification(&found)).map(|()| ExitCode::SUCCESS);
    };
    // Exit 1 comes with a refusal's keys, as everywhere.
    value["code"] = json!(Code::StoreCorrupt);
    (value["message"], value["retryable"]) = (json!(first.message), json!(false));
    if terminal.json {
        return terminal.show(&value, |_| String::new()).map(|()| ExitCode::FAILURE);
    }
    terminal.show(&value, |_| verification(&found))?;
    let places: Vec<&str> = found.damage.iter().map(|it| it.message.as_str()).collect();
    let places = places.join("\n");
    Err(refusal!(StoreCorrupt, "{places}", "{places}";
        "运行 `liltloom-replay salvage 新目录`，把完好的记录救到新的存储里",
        "Run `liltloom-replay salvage NEW_DIR` to save the whole records to a new store"))
}

fn verification(found: &Verification) -> String {
    let rows = found.journals.iter().map(|journal| {
        [
            Cell::text(&journal.file),
            Cell::number(several(journal.records, "条记录", "record")),
            Cell::number(several(journal.bytes, "字节", "byte")),
        ]
    });
    let mut text = table(rows) + &past::gaps(&found.gaps);
    for TornTail { file, offset, bytes, .. } in &found.torn {
        let bytes = several(bytes, "字节", "byte");
        text += &caution(&say!(
            "{file} 末尾有一次没写完的记录（第 {offset} 字节起，{bytes}），下次写入时会裁掉",
            "{file} has a torn tail of {bytes} at byte {offset}, which the next write trims"
        ));
    }
    for file in &found.bad_caches {
        text += &caution(&say!(
            "缓存 {file} 与日志不符。删掉它即可，不会丢失任何东西",
            "the cache {file} disagrees with the journal. Remove it: nothing will be lost"
        ));
    }
    for file in &found.leftovers {
        text += &caution(&say!(
            "{file} 是一次中断的整理留下的，下次运行 liltloom 时会删掉",
            "{file} was left by an interrupted compaction, and goes when liltloom next runs"
        ));
    }
    text + match (found.whole, found.journals.is_empty()) {
        (false, _) => "",
        (true, true) => t("存储是空的。", "The store is empty."),
        (true, false) => t("存储完好。", "The store is whole."),
    }
}

pub(crate) fn salvaged(salvaged: &Salvaged, destination: &Path) -> String {
    let (count, folder) =
        (several(salvaged.recovered, "条记录", "record"), inert(&destination.to_string_lossy()));
    let mut text = say!("救回 {count}，写入 {folder}。\n", "Recovered {count} into {folder}.\n");
    for Lost { file, offset, bytes, from_seq, before_seq, .. } in &salvaged.lost {
        if (*bytes, *from_seq) == (0, 0) {
            text += &caution(&say!("救不回：整个 {file}", "lost: all of {file}"));
            continue;
        }
        let range = before_seq.map_or(format!("{from_seq}–"), |next| {
            past::range(*from_seq, next.saturating_sub(1))
        });
        let bytes = several(bytes, "字节", "byte");
        text += &caution(&say!(
            "救不回：{file} 第 {offset} 字节起的 {bytes}，序号 {range}",
            "lost: {bytes} at byte {offset} of {file}, sequence {range}"
        ));
    }
    if let partial @ 1.. = salvaged.partial_commits {
        text += &caution(&say!(
            "{partial} 次提交只救回了一部分",
            "commits recovered only in part: {partial}"
        ));
    }
    if salvaged.lost.iter().any(|lost| lost.file.starts_with("style.")) {
        text += &caution(t(
            "丢失的记录可能删除或停用过某条规则，它也许会回来：请用 liltloom list 核对",
            "a lost record may have deleted or suppressed a rule, which could now return: check liltloom list",
        ));
    }
    if salvaged.consents_withdrawn {
        text += &caution(t(
            "丢失的记录可能撤回过某项同意，所以新存储暂停了学习、关闭了所有开关：liltloom resume、liltloom mode explicit",
            "a lost record may have withdrawn a consent, so the new store is paused and all is off: liltloom resume, liltloom mode explicit",
        ));
    }
    text + &say!(
        "用 liltloom --home {folder} 检查后，拿它替换原来的文件夹。",
        "Look it over with liltloom --home {folder}, then put it in the old folder's place."
    )
}
