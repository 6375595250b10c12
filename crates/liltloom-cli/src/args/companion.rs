//! `liltloom companion`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use liltloom::Valve;

use super::layers::LayerSwitch;
use super::{Id, Reading};
use crate::locale::t;

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, global = true, value_name = "NAME", help = t("哪位对话者（默认：default）", "The conversation partner (default: default)"))]
    pub(crate) partner: Option<String>,
    #[command(subcommand)]
    pub(crate) verb: Verb,
}

#[derive(Subcommand)]
pub(crate) enum Verb {
    #[command(flatten)]
    Switch(LayerSwitch),
    #[command(about = t("查看状态", "Show its state"))]
    Status,
    #[command(about = t("记下一件回头要问的事", "Add something to follow up"))]
    Follow {
        #[arg(required = true, help = t("问什么", "What to ask about"))]
        text: Vec<String>,
        #[arg(long, value_name = "DATE", help = t("从何时起（默认：一天后）", "From when (default: in a day)"))]
        due: Option<String>,
        #[arg(long, value_name = "1..5", help = t("分量（默认 3）", "Its weight (default: 3)"))]
        weight: Option<u8>,
    },
    #[command(about = t("列出待跟进的事", "List the follow-ups"))]
    Followups {
        #[arg(long, help = t("连做完的一起", "Also those that are done"))]
        all: bool,
    },
    #[command(about = t("这件事了结了", "Mark a follow-up as done"))]
    Done(Id),
    #[command(about = t("重新打开一件事，或给它改日期", "Open a follow-up again, or give it another date"))]
    Reopen {
        #[command(flatten)]
        followup: Id,
        #[arg(long, value_name = "DATE", help = t("新的日期，如 下周五", "The new date, such as next Friday"))]
        due: Option<String>,
    },
    #[command(about = t("不再提醒一件事，或什么都不提醒", "Stop one follow-up's reminders, or all reminders"))]
    Silence {
        #[arg(help = t("哪件事（默认：全部）", "The follow-up (default: all)"))]
        id: Option<String>,
        #[arg(long, value_name = "DATE", help = t("到哪天（默认：一直）", "Until when (default: for good)"))]
        until: Option<String>,
        #[arg(long, conflicts_with = "until", help = t("恢复提醒", "End the silence"))]
        resume: bool,
    },
    #[command(about = t("抹去一件待跟进的事", "Erase a follow-up"))]
    Forget(Id),
    #[command(about = t("设置助手的心情", "Set the assistant's mood"))]
    Mood {
        #[arg(allow_negative_numbers = true, help = t("从 -1（低落）到 1（高兴）", "From -1, low, to 1, glad"))]
        valence: f64,
        #[arg(allow_negative_numbers = true, help = t("从 -1（平静）到 1（活跃）", "From -1, calm, to 1, lively"))]
        energy: f64,
        #[arg(help = t("20 到 60 字的一句话", "A line of 20 to 60 characters"))]
        line: Option<String>,
    },
    #[command(about = t("查看或改写助手的性格", "Show or change the assistant's persona"))]
    Persona {
        #[arg(long, help = t("它是谁", "Who it is"))]
        narrative: Option<String>,
        #[arg(long, help = t("反应方式，可重复；取代原有的", "How it reacts; repeatable, and in place of those before"))]
        reaction: Vec<String>,
        #[arg(long, help = t("思考习惯，可重复；取代原有的", "How it reasons; repeatable, and in place of those before"))]
        reasoning: Vec<String>,
        #[arg(long, value_name = "NAME=0..1", value_parser = valve, help = t("attention、interpretation、emotional-threshold 或 goal-priority", "attention, interpretation, emotional-threshold or goal-priority"))]
        valve: Vec<(Valve, f64)>,
    },
    #[command(about = t("列出性格的各个版本", "List the persona's versions"))]
    Versions,
    #[command(about = t("采用模型提出的自述", "Accept the narrative that the model proposed"))]
    Promote {
        #[arg(long, help = t("改为丢弃", "Drop it instead"))]
        discard: bool,
    },
    #[command(about = t("回到性格的一个旧版本", "Restore an earlier version of the persona"))]
    Rollback {
        #[arg(value_parser = |typed: &str| typed.trim_start_matches(['v', 'V']).parse::<u64>())]
        #[arg(help = t("哪一版（默认：上一版）", "The version (default: the one before)"))]
        to: Option<u64>,
    },
    #[command(about = t("冻结性格", "Let nothing change the persona"))]
    Freeze,
    #[command(about = t("解冻性格", "Let the persona change again"))]
    Unfreeze,
    #[command(about = t("把一个对话交给 --partner，或设定它的场景", "Bind a conversation to --partner, or set its scene"))]
    Bind {
        #[arg(long, value_name = "ID", help = t("哪个对话（默认：最近的）", "The conversation (default: the latest)"))]
        session: Option<String>,
        #[arg(long, help = t("场景", "The scene"))]
        scene: Option<String>,
    },
    #[command(about = t("抹去一位对话者的全部内容", "Erase all that is kept for a partner"))]
    ForgetPartner {
        #[arg(help = t("哪位", "The partner"))]
        name: String,
    },
    #[command(about = t("用语料做一个语气包，或给它加料", "Make a voice pack from a corpus, or add to one"))]
    Feed {
        #[arg(help = t("语气包的名字", "The pack's name"))]
        name: String,
        #[arg(help = t("文本、字幕、B 站弹幕或评论", "Text, subtitles, or Bilibili danmaku and comments"))]
        paths: Vec<PathBuf>,
        #[arg(long, help = t("固定用于这个场景", "Fix it to this scene"))]
        scene: Option<String>,
        #[command(flatten)]
        reading: Reading,
    },
    #[command(about = t("列出语气包", "List the voice packs"))]
    Voices,
    #[command(about = t("让助手用一个语气包说话", "Have the assistant talk in a pack's voice"))]
    Use {
        #[arg(help = t("哪个（不写则不用）", "The pack; with none, use no pack"))]
        name: Option<String>,
    },
    #[command(about = t("抹去一个语气包", "Erase a voice pack"))]
    ForgetVoice {
        #[arg(help = t("哪个", "The pack"))]
        name: String,
    },
}

fn valve(setting: &str) -> Result<(Valve, f64), String> {
    let usage = || t("应写成 attention=0.7 这样", "expected the like of attention=0.7").to_owned();
    let (name, level) = setting.split_once('=').ok_or_else(usage)?;
    let name = name
        .trim()
        .parse()
        .map_err(|error: liltloom::Error| error.in_locale(crate::locale::current()).to_string())?;
    Ok((name, level.trim().parse().map_err(|_| usage())?))
}
