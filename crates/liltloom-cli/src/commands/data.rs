//! `export`, `import`, `clear` and `compact`.

use std::path::Path;

use liltloom::Result;
use liltloom::ops::{ClearData, CompactData, ExportData, ImportData, ReadSettings};
use liltloom::{Exclusion, Export, ImportMode, Imported, MAX_INPUT_BYTES};

use super::Session;
use crate::args::Import;
use crate::locale::{several, t};
use crate::{files, terminal, words};

impl Session<'_> {
    pub(super) fn export(self, file: Option<&Path>, format_version: Option<u32>) -> Result<()> {
        let mut export = ExportData::new();
        export.format_version = format_version;
        let text = self.store.run(export)?.to_pretty_json()?;
        let Some(file) = file.filter(|file| !files::is_standard_stream(file)) else {
            return self.terminal.print_exactly(&text);
        };
        files::write_private(file, &(text + "\n"))?;
        let name = terminal::inert(&file.to_string_lossy());
        self.terminal.show(&serde_json::json!({ "exported": true, "file": name }), |_| {
            say!(
                "已导出到 {name}。里面是个人数据，请妥善保管。",
                "Exported to {name}. It holds personal data, so keep it safe."
            )
        })
    }

    pub(super) fn import(self, import: &Import, mode: ImportMode) -> Result<()> {
        self.import_json(
            &files::read_text(&import.file, import.decoding, files::Most::Bytes(MAX_INPUT_BYTES))?,
            mode,
        )
    }

    pub(super) fn import_json(self, json: &str, mode: ImportMode) -> Result<()> {
        let imported = self.store.run(ImportData::new(Export::from_json(json)?).mode(mode))?;
        let is_deep = self.store.run(ReadSettings::new())?.deep_style_enabled;
        self.terminal.show(&imported, |imported| summary(imported, is_deep))
    }

    pub(super) fn clear(self, confirmation: Option<&str>) -> Result<()> {
        let typed = confirmation.map_or("", |word| if word == "confirm" { "DELETE" } else { word });
        self.terminal.show(&self.store.run(ClearData::new(typed))?, |_| {
            say!(
                "全部个人数据已抹去，设置保留。",
                "All personal data is erased. Your settings stay."
            )
        })
    }

    pub(super) fn compact(self) -> Result<()> {
        self.terminal.show(&self.store.run(CompactData::new())?, |compacted| {
            let (before, after) =
                (words::size(compacted.bytes_before), words::size(compacted.bytes_after));
            say!("已整理：{before} → {after}。", "Compacted from {before} to {after}.")
        })
    }
}

fn summary(imported: &Imported, is_deep: bool) -> String {
    let Imported { preferences, exemplars, self_description, messages, layers, left_out, .. } =
        imported;
    let description =
        if *self_description { t("，以及自述", ", and the self description") } else { "" };
    let (rules, excerpts) =
        (several(preferences, "条规则", "rule"), several(exemplars, "段片段", "excerpt"));
    let messages = several(messages, "条消息", "message");
    let mut text = say!(
        "导入了 {rules}、{excerpts}、{messages}的计数{description}。\n",
        "Imported {rules}, {excerpts}, the counts of {messages}{description}.\n"
    );
    if !layers.is_empty() {
        let counts =
            words::tally(layers.iter().map(|(&layer, count)| (words::feature(layer), count)));
        text += &say!("另有：{counts}。\n", "Also: {counts}.\n");
    }
    if !left_out.is_empty() {
        let reasons =
            words::tally(left_out.iter().map(|(&reason, count)| (exclusion(reason), count)));
        text += &say!("没有导入的：{reasons}。\n", "Left out: {reasons}.\n");
    }
    if left_out.contains_key(&Exclusion::LayerOff) {
        text += t(
            "要导入它们，先开启用过的层（如 `liltloom memory on`），再导入一次。\n",
            "To have them, turn on the layers that you used, as with `liltloom memory on`, and import again.\n",
        );
    }
    if *exemplars > 0 && !is_deep {
        text += t(
            "`liltloom deep on` 之后才会用到这些片段。",
            "The excerpts stay unused until `liltloom deep on`.",
        );
    }
    text
}

fn exclusion(reason: Exclusion) -> &'static str {
    match reason {
        Exclusion::Secret => t("疑似含密钥", "likely secret"),
        Exclusion::LocalEdit => t("本地的更新或已锁定", "newer or locked here"),
        Exclusion::Deleted => t("你已删除", "deleted by you"),
        Exclusion::Superseded => t("本地证据已取代", "superseded by evidence here"),
        Exclusion::Expired => t("已过期", "expired"),
        Exclusion::LayerOff => t("那一层没有开启", "their layer is off"),
        _ => t("超出配额", "over the quota"),
    }
}
