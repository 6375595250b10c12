//! `scan`: finding the hosts' histories, and learning from them after a yes.

use std::path::Path;

use liltloom::Result;
use liltloom::SettingsPatch;
use liltloom::ops::{ReadPortrait, ReadSettings, UpdateSettings};
use liltloom_hosts::scan::Found;

use super::Session;
use crate::args::Scan;
use crate::locale::t;
use crate::reading::{histories, learn_histories};
use crate::table::{Cell, table};
use crate::terminal::inert;
use crate::{files, words};

impl Session<'_> {
    pub(super) fn scan(self, arguments: &Scan) -> Result<()> {
        let found = histories();
        let excluded = self.exclusions(arguments)?;
        if found.is_empty() {
            return Err(refusal!(InvalidInput,
                "没有找到 Claude Code、Codex、Gemini CLI 或 DeepSeek Harness 的聊天记录",
                "no history of Claude Code, Codex, Gemini CLI or DeepSeek Harness was found";
                "记录在别处，或是 ChatGPT 等的导出文件：liltloom learn 路径",
                "For a history elsewhere, or an export such as ChatGPT's: liltloom learn PATH"));
        }
        self.terminal.ask(&disclosure(&found, &excluded), arguments.consent.yes)?;
        self.store
            .run(UpdateSettings::new(SettingsPatch::new().excluded_workspace_globs(excluded)))?;

        let (learned, mut outcome) = learn_histories(self.store, found)?;
        outcome.check()?;
        self.report(
            &learned,
            &outcome,
            words::portrait(&self.store.run(ReadPortrait::new())?),
            None,
        )
    }

    /// The excluded workspaces, as they will be if the user agrees.
    fn exclusions(self, arguments: &Scan) -> Result<Vec<String>> {
        let mut excluded = self.store.run(ReadSettings::new())?.excluded_workspace_globs;
        for folder in &arguments.include {
            let folder = files::absolute(folder)?;
            excluded.retain(|listed| Path::new(listed) != Path::new(&folder));
        }
        for folder in &arguments.exclude {
            excluded.extend(Some(files::absolute(folder)?).filter(|new| !excluded.contains(new)));
        }
        Ok(excluded)
    }
}

fn disclosure(found: &[Found], excluded: &[String]) -> String {
    let rows = found.iter().map(|found| {
        let (count, bytes) = (found.files.len(), found.bytes());
        [
            Cell::text(found.title),
            Cell::number(say!("{count} 个文件", "{count} file(s)")),
            Cell::number(words::size(bytes)),
            Cell::text(found.root.to_string_lossy()).dim(),
        ]
    });
    let excluded = match excluded {
        [] => t("要跳过某个项目：--exclude 文件夹", "To leave out a project: --exclude FOLDER")
            .to_owned(),
        _ => format!(
            "{}{}",
            t("同意后将排除：", "If you agree, these stay out: "),
            inert(&excluded.join(", "))
        ),
    };
    let promise = t(
        "只读取、不改动这些文件，只学你亲手输入的话，不上传。",
        "These files are only read. Only what you typed is learned, and nothing is uploaded.",
    );
    format!(
        "{}\n{}{promise}\n{excluded}",
        t("找到这些聊天记录：", "Found these histories:"),
        table(rows)
    )
}
