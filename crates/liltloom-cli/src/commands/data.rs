//! `export`, `import`, `clear` and `compact`.

use std::io::IsTerminal;
use std::path::Path;

use liltloom::Result;
use liltloom::ops::{
    ClearData, CompactData, Disclose, ExportData, ImportData, PreviewImport, ReadSettings, TurnOn,
};
use liltloom::{Exclusion, Export, ImportMode, Imported, MAX_INPUT_BYTES};

use super::Session;
use crate::args::{Consent, Import};
use crate::locale::{several, t};
use crate::{files, terminal, words};

impl Session<'_> {
    pub(super) fn export(
        self,
        file: Option<&Path>,
        format_version: Option<u32>,
        consent: &Consent,
    ) -> Result<()> {
        let mut export = ExportData::new();
        export.format_version = format_version;
        let export = self.store.run(export)?;
        let text = export.to_pretty_json()?;
        let Some(file) = file.filter(|file| !files::is_standard_stream(file)) else {
            return self.terminal.print_exactly(&text);
        };
        self.check_replaceable(file, &export, consent)?;
        files::write_private(file, &(text + "\n"))?;
        let name = terminal::inert(&file.to_string_lossy());
        self.terminal.show(&serde_json::json!({ "exported": true, "file": name }), |_| {
            say!(
                "已导出到 {name}。里面是个人数据，请妥善保管。",
                "Exported to {name}. It holds personal data, so keep it safe."
            )
        })
    }

    /// An export takes the place of an earlier one unasked, and of nothing else.
    fn check_replaceable(self, file: &Path, export: &Export, consent: &Consent) -> Result<()> {
        let Some(real) = file
            .canonicalize()
            .ok()
            .filter(|it| it.metadata().is_ok_and(|it| it.is_file() && it.len() > 0))
        else {
            return Ok(());
        };
        let name = terminal::inert(&file.to_string_lossy());
        let old = files::read_text(file, Default::default(), files::Most::Bytes(MAX_INPUT_BYTES));
        let loss = match old.and_then(|text| Export::from_json(&text)?.is_empty()) {
            Ok(was_empty) if was_empty || !export.is_empty()? => return Ok(()),
            Ok(_) => say!(
                "{name} 是一份有内容的导出，而这个存储是空的。继续会用空的取代它。",
                "{name} is an export that holds data, and this store is empty. It would be replaced by an empty one."
            ),
            Err(_) if self.home.canonicalize().is_ok_and(|home| real.starts_with(home)) => {
                return Err(
                    refusal!(InvalidRequest, "{name} 是存储自己的文件", "{name} is one of the store's own files"; "换一个文件名", "Name another file"),
                );
            }
            Err(_) => say!(
                "{name} 不是语织的导出。继续会覆盖它，原来的内容无法恢复。",
                "{name} is not a Liltloom export. It would be overwritten for good."
            ),
        };
        self.terminal.ask(&loss, consent.yes)
    }

    pub(super) fn import(self, import: &Import, mode: ImportMode) -> Result<()> {
        self.import_json(
            &files::read_text(&import.file, import.decoding, files::Most::Bytes(MAX_INPUT_BYTES))?,
            mode,
            &import.consent,
        )
    }

    pub(super) fn import_json(self, json: &str, mode: ImportMode, consent: &Consent) -> Result<()> {
        let export = Export::from_json(json)?;
        let may_offer =
            consent.yes || self.terminal.captured.is_none() && std::io::stdin().is_terminal();
        if mode == ImportMode::Replace || may_offer {
            let preview = self.store.run(PreviewImport::new(export.clone()).mode(mode))?;
            preview
                .erased
                .iter()
                .filter_map(losses)
                .try_for_each(|it| self.terminal.ask(&it, consent.yes))?;
            for layer in preview.layers_off.into_iter().filter(|_| may_offer) {
                let (name, disclosure) =
                    (words::feature(layer), self.store.run(Disclose::new(layer))?);
                let offer = say!(
                    "文件里有「{name}」的内容，开启这一层才能导入。",
                    "The file holds data for a layer that must be on to take it: {name}."
                );
                if self.terminal.ask(&format!("{offer}\n{}", disclosure.text), consent.yes).is_ok()
                {
                    self.store.run(TurnOn::new(layer, disclosure.version))?;
                }
            }
        }
        let imported = self.store.run(ImportData::new(export).mode(mode))?;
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

/// What a replacing import would erase, if anything.
fn losses(erased: &liltloom::Erased) -> Option<String> {
    let style = [
        (t("规则", "rules"), erased.rules as u64),
        (t("消息的计数", "messages' counts"), erased.messages),
        (t("片段", "excerpts"), erased.exemplars as u64),
        (t("自述", "self description"), u64::from(erased.self_description)),
    ];
    let layers = erased.layers.iter().map(|(&layer, &count)| (words::feature(layer), count as u64));
    let all = Vec::from_iter(style.into_iter().chain(layers).filter(|it| it.1 > 0));
    let list = words::tally(all.iter().map(|(name, count)| (*name, count)));
    (!all.is_empty()).then(|| {
        say!("导入前会先抹去这里现有的：{list}。", "This first erases what is here: {list}.")
    })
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
    if let deleted @ 1.. = imported.deleted {
        text += &say!(
            "有 {deleted} 项你在那边删除过，这里也已抹去。\n",
            "Erased here, since you had deleted them there: {deleted}.\n"
        );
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
