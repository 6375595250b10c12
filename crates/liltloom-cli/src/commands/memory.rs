//! `memory`.

use std::path::Path;

use indicatif::ProgressBar;
use liltloom::Result;
use liltloom::ops::{
    AddNote, EditNote, ForgetNote, ImportNotes, IndexNotes, ListNotes, ReadMemory, ReadNoteHistory,
    Recall, SetAlias,
};
use liltloom::{Feature, MemoryStatus, Note, NotesImported, Retrieval, Speaker};
use liltloom_model::{HAS_EMBEDDINGS, download};

use super::{Session, route};
use crate::args::memory::Verb;
use crate::args::{Consent, Decoding};
use crate::locale::t;
use crate::terminal::{DIM, caution, inert, paint};
use crate::{files, models, reading, words};

const PREVIEWED: usize = 20;

impl Session<'_> {
    pub(super) fn memory(self, verb: Verb) -> Result<()> {
        let one = |note: &Note| listed([note]);
        match verb {
            Verb::Switch(switch) => self.switch(Feature::Memory, switch),
            Verb::Status => self.show(ReadMemory::new(), status),
            Verb::Add { text, key, partner, pin, filing } => {
                let mut add = AddNote::new(text.join(" "));
                (add.key, add.partner, add.pinned, add.project) =
                    (key, partner, pin.then_some(true), project(filing.project)?);
                (add.tier, add.kind, add.valid_until) = (filing.tier, filing.kind, filing.until);
                self.show(add, one)
            }
            Verb::Search { query, project: named, partner, judge } => {
                let mut recall = Recall::new(query.join(" ")).judge(judge);
                (recall.project, recall.partner) =
                    (project(named.or(Some(".".to_owned())))?, partner);
                self.show(recall, |found| {
                    let warning = found.warning.as_deref().map(caution).unwrap_or_default();
                    format!(
                        "{}\n{warning}{}",
                        listed(&found.notes).trim_end(),
                        paint(DIM, retrieval(found.retrieval))
                    )
                })
            }
            Verb::List { query, project: named, tier, limit } => {
                let mut list = ListNotes::new().query(query.join(" ")).limit(limit);
                (list.project, list.tier) = (project(named)?, tier);
                self.show(list, |page| match page.total - page.notes.len() {
                    0 => listed(&page.notes),
                    more => {
                        listed(&page.notes)
                            + &paint(
                                DIM,
                                &say!(
                                    "还有 {more} 条，用 --limit 多列一些。",
                                    "{more} more: raise --limit to see them."
                                ),
                            )
                    }
                })
            }
            Verb::Edit { note, text, filing } => {
                let mut edit = EditNote::new(note.id);
                (edit.text, edit.project) =
                    ((!text.is_empty()).then(|| text.join(" ")), project(filing.project)?);
                (edit.tier, edit.kind, edit.valid_until) = (filing.tier, filing.kind, filing.until);
                self.show(edit, one)
            }
            Verb::Pin(note) => self.show(EditNote::new(note.id).pinned(true), one),
            Verb::Unpin(note) => self.show(EditNote::new(note.id).pinned(false), one),
            Verb::History(note) => self.show(ReadNoteHistory::new(note.id), |versions| {
                versions.iter().map(version).collect()
            }),
            Verb::Undo { id } => {
                let mut undo = liltloom::ops::UndoNote::new();
                undo.id = id;
                self.show(undo, |notes| say!("已恢复：\n", "Restored:\n") + &listed(notes))
            }
            Verb::Forget(note) => self.show(ForgetNote::new(note.id), |_| {
                say!("已忘掉，历史也一并抹去。", "It is erased, with its history.")
            }),
            Verb::Alias { alias, project: named, remove } => {
                let mut request = SetAlias::new(project(Some(alias))?.unwrap_or_default());
                request.project = project((!remove).then_some(named))?;
                self.show(request, status)
            }
            Verb::Import { file, project: named, dry_run, decoding, consent } => {
                self.import_notes(&file, decoding, project(named)?, (!dry_run).then_some(consent))
            }
            Verb::Allow { option, consent } => self.turn_on(option, &consent),
            Verb::Deny { option } => self.turn_off(option, false),
            Verb::Download(consent) => self.download(&consent),
            Verb::Index => self.index(),
            Verb::Retry => self.retry(),
        }
    }

    /// With no consent to ask for, it only previews.
    fn import_notes(
        self,
        file: &Path,
        decoding: Decoding,
        project: Option<String>,
        consent: Option<Consent>,
    ) -> Result<()> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let mut import = ImportNotes::new(name, reading::notes(file, decoding)?);
        import.project = project;
        let preview = self.store.run(import.clone().preview(true))?;
        let sample: String = preview
            .added
            .iter()
            .take(PREVIEWED)
            .map(|text| format!("  + {}\n", inert(text).replace('\n', " ")))
            .chain(preview.skipped.iter().map(|text| format!("  - {}\n", inert(text))))
            .collect();
        let Some(consent) = consent.filter(|_| !preview.added.is_empty()) else {
            return self.terminal.show(&preview, |preview| {
                sample + &imported(preview) + t("什么都没有改动。", " Nothing was changed.")
            });
        };
        self.terminal.ask(&(sample + &imported(&preview)), consent.yes)?;
        self.show(import, |done| {
            let count = done.added.len();
            say!("已导入 {count} 条。", "Imported: {count}.")
        })
    }

    fn download(self, consent: &Consent) -> Result<()> {
        if !HAS_EMBEDDINGS {
            return Err(
                refusal!(FeatureDisabled, "这个 liltloom 编译时没有带本地向量", "this liltloom was built without local embeddings";
                "安装时加上 --features embeddings，或用 `liltloom memory allow embedding` 走通道", "Install it with --features embeddings, or use the route with `liltloom memory allow embedding`"),
            );
        }
        let models = models::folder().ok_or_else(|| refusal!(InvalidInput, "找不到缓存目录", "there is no cache directory"; "用 LILTLOOM_MODELS 指定一个", "Name one with LILTLOOM_MODELS"))?;
        let hub = std::env::var("HF_ENDPOINT").unwrap_or(download::HUB.to_owned());
        let (name, size, folder) = (
            download::MODEL,
            words::size(download::bytes()),
            download::folder_in(&models).display().to_string(),
        );
        self.terminal.ask(&say!(
            "将从 {hub} 下载 {name}（{size}，Apache-2.0），存到 {folder}。此后搜索会用它，约占 1 GB 内存；删掉这个文件夹即停用。",
            "This downloads {name} ({size}, Apache-2.0) from {hub} to {folder}. Searches will then use it, and about 1 GB of memory. Delete that folder to stop."
        ), consent.yes)?;
        let bar = ProgressBar::new(download::bytes() >> 10);
        let downloaded = download::download(&hub, &models, |bytes| bar.inc(bytes >> 10));
        bar.finish_and_clear();
        downloaded.map_err(|error| refusal!(ModelCallFailed, "下载失败：{error}", "the download failed: {error}"; "可以用 HF_ENDPOINT 指定镜像", "HF_ENDPOINT can name a mirror"))?;
        self.terminal.show(&serde_json::json!({ "folder": folder }), |_| {
            say!("已下载，校验无误。", "Downloaded, and its checksums match.")
        })
    }

    fn index(self) -> Result<()> {
        let mut all = self.store.run(IndexNotes::new())?;
        let bar = ProgressBar::new(all.remaining as u64);
        while all.remaining > 0 {
            let step = self.store.run(IndexNotes::new())?;
            (all.embedded, all.remaining) = (all.embedded + step.embedded, step.remaining);
            bar.inc(step.embedded as u64);
        }
        bar.finish_and_clear();
        let count = all.embedded;
        self.terminal
            .show(&all, |_| say!("算好了 {count} 条笔记的向量。", "Notes embedded: {count}."))
    }
}

/// What is written as a path is made absolute, and anything else is a name.
fn project(typed: Option<String>) -> Result<Option<String>> {
    let is_path = |typed: &str| typed.starts_with('.') || typed.contains(std::path::is_separator);
    typed
        .map(|typed| if is_path(&typed) { files::absolute(typed.as_ref()) } else { Ok(typed) })
        .transpose()
}

fn listed<'a>(notes: impl IntoIterator<Item = &'a Note>) -> String {
    let row = |note: &'a Note| {
        let project = note
            .project
            .as_ref()
            .map(|it| Path::new(it).file_name().unwrap_or_default().to_string_lossy().into_owned());
        let marks = [
            (note.speaker != Speaker::User, speaker(note.speaker)),
            (note.pinned, t("置顶", "pinned")),
            (note.expired && note.erased_at.is_none(), t("已过期", "expired")),
            (
                note.erased_at.is_some(),
                t(
                    "模型忘掉的，即将抹去；memory undo 可找回",
                    "forgotten by a model, and soon erased; memory undo brings it back",
                ),
            ),
            (note.suspect, t("像指令，不给模型", "held back: reads like an instruction")),
        ];
        let marks = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned());
        let scope = project.or(note.partner.clone()).unwrap_or(say!("全局", "global"));
        let version = (note.version > 1).then(|| format!("v{}", note.version));
        (
            &note.id,
            note.text.clone(),
            Vec::from_iter([scope].into_iter().chain(version).chain(marks)).join(" · "),
        )
    };
    words::items(notes.into_iter().map(row), t("没有这样的笔记。", "There is no such note."))
}

fn speaker(speaker: Speaker) -> &'static str {
    match speaker {
        Speaker::User => t("你说的", "yours"),
        Speaker::Assistant => t("助手所记", "the assistant's"),
        _ => t("来自文件", "from a file"),
    }
}

fn version(note: &Note) -> String {
    let about = [
        format!("v{}", note.version),
        words::date(note.at),
        speaker(note.speaker).to_owned(),
        note.origin.to_string(),
        note.tier.to_string(),
    ];
    let about = about
        .into_iter()
        .chain(note.project.clone())
        .chain(note.source.clone())
        .chain(note.valid_until.map(|it| format!("→ {}", words::date(it))));
    let quote = note.quote.as_ref().map(|quote| format!("  “{quote}”\n")).unwrap_or_default();
    format!(
        "{}\n  {}\n{}",
        paint(DIM, &Vec::from_iter(about).join(" · ")),
        inert(&note.text),
        inert(&quote)
    )
}

fn retrieval(retrieval: Retrieval) -> &'static str {
    match retrieval {
        Retrieval::Words => t("按字词搜索", "by words"),
        Retrieval::LocalEmbeddings => t("按字词和本地向量搜索", "by words and local embeddings"),
        _ => t("按字词和通道的向量搜索", "by words and the route's embeddings"),
    }
}

fn imported(
    NotesImported { added, known, secret, unfit, remaining, .. }: &NotesImported,
) -> String {
    let new = added.len();
    let later = if *remaining > 0 {
        say!("另有 {remaining} 条，再运行一次即可。", " Left for another run: {remaining}.")
    } else {
        String::new()
    };
    say!(
        "新的 {new} 条，已有或已忘掉的 {known} 条，疑似含密钥的 {secret} 条，太长、太碎或像指令的 {unfit} 条。{later}",
        "New: {new}. Known or forgotten: {known}. With a likely secret: {secret}. Too long, too slight or like an instruction: {unfit}.{later}"
    )
}

fn status(status: &MemoryStatus) -> String {
    let MemoryStatus { notes, pinned, expired, suspect, .. } = status;
    words::facts([
        (t("记忆", "Memory"), words::on_off(status.on).to_owned()),
        (
            t("笔记", "Notes"),
            say!(
                "{notes} 条：置顶 {pinned}，过期 {expired}，因像指令而扣下 {suspect}",
                "{notes}: {pinned} pinned, {expired} expired, {suspect} held back as instructions"
            ),
        ),
        (
            t("项目", "Projects"),
            words::list(
                status
                    .projects
                    .iter()
                    .take(20)
                    .map(|(project, count)| format!("{project} ({count})")),
            ),
        ),
        (
            t("别名", "Aliases"),
            words::list(
                status.aliases.iter().map(|(alias, project)| format!("{alias} → {project}")),
            ),
        ),
        (t("搜索", "Search"), retrieval(status.retrieval).to_owned()),
        (
            t("可选功能", "Options"),
            words::list(status.allowed.iter().map(|&it| words::feature(it))),
        ),
    ]) + &route::failures(&status.failures)
}
