//! `liltloom memory`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use liltloom::{Feature, NoteKind, Tier};

use super::layers::{LayerSwitch, among};
use super::{Consent, Decoding, Id};
use crate::locale::t;

const OPTIONAL: &[Feature] =
    &[Feature::Tags, Feature::Extraction, Feature::Relevance, Feature::Embedding];

#[derive(Subcommand)]
pub(crate) enum Verb {
    #[command(flatten)]
    Switch(LayerSwitch),
    #[command(about = t("查看状态", "Show its state"))]
    Status,
    #[command(about = t("记住一件事", "Remember something"))]
    Add {
        #[arg(required = true, help = t("要记住的事", "What to remember"))]
        text: Vec<String>,
        #[arg(long, help = t("取代同一个键的旧笔记", "Supersede the note with this key"))]
        key: Option<String>,
        #[arg(long, help = t("只用于这位对话者", "Only for this conversation partner"))]
        partner: Option<String>,
        #[arg(long, help = t("每次对话开始时都给出", "Start each conversation with it"))]
        pin: bool,
        #[command(flatten)]
        filing: Filing,
    },
    #[command(alias = "recall", about = t("像模型那样搜索：全局的和当前项目的", "Search as a model would: global notes, and this project's"))]
    Search {
        #[arg(required = true, help = t("找什么", "What to look for"))]
        query: Vec<String>,
        #[arg(long, value_name = "DIR|NAME", help = t("哪个项目（默认：当前文件夹）", "The project (default: the current folder)"))]
        project: Option<String>,
        #[arg(long, help = t("也找这位对话者的", "Also this conversation partner's"))]
        partner: Option<String>,
        #[arg(long, help = t("让通道判断是否相关", "Have the route judge them"))]
        judge: bool,
    },
    #[command(about = t("列出所有项目的笔记，新改动的在前", "List the notes of every project, the latest change first"))]
    List {
        #[arg(help = t("含有这些字词的", "Only those with these words"))]
        query: Vec<String>,
        #[arg(long, value_name = "DIR|NAME", help = t("只列这个项目的", "Only this project's"))]
        project: Option<String>,
        #[arg(long, ignore_case = true, value_parser = among(Tier::ALL), help = t("只列这一类", "Only this tier"))]
        tier: Option<Tier>,
        #[arg(long, default_value_t = 50, help = t("至多几条", "At most so many"))]
        limit: usize,
    },
    #[command(about = t("更正或归类一条笔记", "Correct or classify a note"))]
    Edit {
        #[command(flatten)]
        note: Id,
        #[arg(help = t("新的写法", "The new text"))]
        text: Vec<String>,
        #[command(flatten)]
        filing: Filing,
    },
    #[command(about = t("置顶：每次对话开始时都给出", "Start each conversation with a note"))]
    Pin(Id),
    #[command(about = t("取消置顶", "Unpin a note"))]
    Unpin(Id),
    #[command(about = t("查看一条笔记的出处和历史", "Show a note's sources and versions"))]
    History(Id),
    #[command(about = t("忘掉一条笔记，连同历史", "Erase a note, with its history"))]
    Forget(Id),
    #[command(about = t("撤销模型对笔记的改动", "Undo a model's change to a note"))]
    Undo {
        #[arg(help = t("编号（默认：找回模型忘掉的所有笔记）", "The note (default: bring back all that models forgot)"))]
        id: Option<String>,
    },
    #[command(about = t("给项目起别名，或把另一个文件夹算作它", "Give a project another name, or another folder"))]
    Alias {
        #[arg(help = t("名字或文件夹", "The name or the folder"))]
        alias: String,
        #[arg(default_value = ".", hide_default_value = true, help = t("项目（默认：当前文件夹）", "The project (default: the current folder)"))]
        project: String,
        #[arg(long, help = t("去掉这个别名", "Drop the alias"))]
        remove: bool,
    },
    #[command(about = t("从别的工具导入，先预览", "Import another tool's memory, after a preview"))]
    Import {
        #[arg(help = t("MEMORY.md 等、MCP memory 的 JSONL，或 SQLite 库", "A Markdown memory file, the MCP memory server's JSONL, or a SQLite database"))]
        file: PathBuf,
        #[arg(long, value_name = "DIR|NAME", help = t("归入这个项目（默认：全局）", "Put them in this project (default: global)"))]
        project: Option<String>,
        #[arg(long, help = t("只预览", "Only preview"))]
        dry_run: bool,
        #[command(flatten)]
        decoding: Decoding,
        #[command(flatten)]
        consent: Consent,
    },
    #[command(about = t("阅读说明，开启一项可选功能", "Read about an option, and turn it on"))]
    Allow {
        #[arg(ignore_case = true, value_parser = among(OPTIONAL), help = t("哪一项", "Which"))]
        option: Feature,
        #[command(flatten)]
        consent: Consent,
    },
    #[command(about = t("关闭一项可选功能", "Turn an option off"))]
    Deny {
        #[arg(ignore_case = true, value_parser = among(OPTIONAL), help = t("哪一项", "Which"))]
        option: Feature,
    },
    #[command(about = t("下载本地向量模型（480 MB）", "Download the local embedding model (480 MB)"))]
    Download(Consent),
    #[command(about = t("为所有笔记算好向量", "Embed every note now"))]
    Index,
    #[command(about = t("从聊天记录里重做失败的提取", "Redo failed work from the hosts' transcripts"))]
    Retry,
}

#[derive(Args)]
pub(crate) struct Filing {
    #[arg(long, value_name = "DIR|NAME", help = t("哪个项目；. 是当前文件夹（默认：全局）", "Its project; . is the current folder (default: global)"))]
    pub(crate) project: Option<String>,
    #[arg(long, ignore_case = true, value_parser = among(Tier::ALL), help = t("关于什么", "What it is about"))]
    pub(crate) tier: Option<Tier>,
    #[arg(long, ignore_case = true, value_parser = among(NoteKind::ALL), help = t("哪种陈述", "What sort of statement it is"))]
    pub(crate) kind: Option<NoteKind>,
    #[arg(long, value_name = "DATE", help = t("有效到哪天", "The last day on which it holds"))]
    pub(crate) until: Option<String>,
}
