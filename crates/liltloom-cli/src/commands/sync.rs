//! `sync`.

use std::path::Path;

use liltloom::ops::{DiscloseSync, ReadStatus, StopSync, SyncData};
use liltloom::{Ignored, Result, SyncStatus, Synced};

use super::Session;
use crate::args::Consent;
use crate::locale::t;
use crate::terminal::inert;
use crate::{files, words};

const VARIABLE: &str = "LILTLOOM_SYNC_PASSPHRASE";

impl Session<'_> {
    pub(super) fn sync(self, folder: Option<&Path>, consent: &Consent) -> Result<()> {
        let known = self.store.run(ReadStatus::new())?.sync.map(|it| it.folder);
        let folder = folder.map(files::absolute).transpose()?;
        let disclosure = self.store.run(DiscloseSync::new())?;
        if folder.as_ref().is_some_and(|it| Some(Path::new(it)) != known.as_deref().map(Path::new))
        {
            self.terminal.ask(&disclosure.text, consent.yes)?;
        }
        let passphrase = std::env::var(VARIABLE).or_else(|_| typed_passphrase(known.is_none()))?;
        let mut request = SyncData::new(passphrase).consent_version(disclosure.version);
        (request.folder, request.machine) =
            (folder, Some(gethostname::gethostname().to_string_lossy().into_owned()));
        self.show(request, summary)
    }

    pub(super) fn stop_sync(self) -> Result<()> {
        self.show(StopSync::new(), |_| {
            say!(
                "不再同步。文件夹里的文件还在，可以自己删除。",
                "Syncing has stopped. The files in the folder are still there, for you to remove."
            )
        })
    }
}

fn summary(
    Synced { received, erased, messages, left_out, ignored, status, .. }: &Synced,
) -> String {
    let mut text = say!(
        "已同步：收到 {received} 项和 {messages} 条消息的计数，删除 {erased} 项。\n",
        "Synced. Received: {received}, with the counts of {messages} message(s). Erased: {erased}.\n"
    );
    if *left_out > 0 {
        text += &say!(
            "有 {left_out} 项没有收下：它们的层或原文片段在这台机器上没有开启。开启后再同步一次。\n",
            "Not taken, since their layer or Deep Style is off on this machine: {left_out}. Turn it on, and sync again.\n"
        );
    }
    for (name, why) in ignored {
        let why = match why {
            Ignored::Incomplete => t("还没复制完，或已损坏", "it is half copied, or damaged"),
            Ignored::Old => t("比读过的旧", "it is older than one that was read"),
            Ignored::WrongKey => t("口令不同", "it has another passphrase"),
            Ignored::Newer => t("来自更新的版本", "a later release wrote it"),
            _ => t("不是同步文件", "it is no sync file"),
        };
        let name = inert(name);
        text += &say!("略过 {name}：{why}。\n", "Passed over {name}: {why}.\n");
    }
    text + &machines(status)
}

pub(super) fn machines(status: &SyncStatus) -> String {
    let this = |is_this| if is_this { t("（本机）", " (this one)") } else { "" };
    let machines = status
        .machines
        .iter()
        .map(|it| format!("{}{} {}", it.name, this(it.this), words::date(it.exchanged_at)));
    inert(&format!("{}: {}", status.folder, words::list(machines)))
}

/// The first is typed twice, since a slip in it would lock the user out.
fn typed_passphrase(is_first: bool) -> Result<String> {
    let ask = |question| {
        rpassword::prompt_password(question).map_err(|_| {
        refusal!(InvalidRequest, "需要口令", "a passphrase is needed"; "在终端里运行，或设置 {VARIABLE}", "Run it in a terminal, or set {VARIABLE}")
    })
    };
    let passphrase = ask(t("口令：", "Passphrase: "))?;
    if is_first && ask(t("再输一次：", "Once more: "))? != passphrase {
        return Err(refusal!(InvalidInput, "两次输入的口令不一样", "the two passphrases differ"));
    }
    Ok(passphrase)
}
