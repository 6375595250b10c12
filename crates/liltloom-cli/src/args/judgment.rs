//! `liltloom judgment`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use liltloom::{Feature, PersonaMode, Standing, Verdict};

use super::layers::{LayerSwitch, among};
use super::{Consent, Decoding, Id};
use crate::locale::t;

#[derive(Subcommand)]
pub(crate) enum Verb {
    #[command(flatten)]
    Switch(LayerSwitch),
    #[command(about = t("查看状态", "Show its state"))]
    Status,
    #[command(about = t("查看或写下你的身份、目标和约束", "Show or write your role, goals and constraints"))]
    Identity {
        #[arg(long, help = t("你做什么", "What you do"))]
        role: Option<String>,
        #[arg(long, help = t("目标，可重复；取代原有的", "A goal; repeatable, and in place of those before"))]
        goal: Vec<String>,
        #[arg(long, help = t("约束，可重复；取代原有的", "A constraint; repeatable, and in place of those before"))]
        constraint: Vec<String>,
    },
    #[command(about = t("记下一个判断", "Record a judgment"))]
    Add {
        #[arg(required = true, help = t("你的原话", "Your exact words"))]
        quote: Vec<String>,
        #[arg(long, help = t("依据", "What it rests on"))]
        basis: Option<String>,
        #[arg(long, help = t("预期", "What you expect"))]
        expect: Option<String>,
        #[command(flatten)]
        filing: Filing,
    },
    #[command(about = t("列出判断", "List judgments"))]
    List {
        #[arg(ignore_case = true, value_parser = among(Standing::ALL), help = t("只列这些", "Only these"))]
        standing: Option<Standing>,
        #[arg(long, default_value_t = 50, help = t("至多几条", "At most so many"))]
        limit: usize,
    },
    #[command(about = t("列出到期的判断", "List those that are due"))]
    Due,
    #[command(about = t("确认一个候选，或改它的类别和日期", "Confirm a candidate, or change its category or date"))]
    Confirm {
        #[command(flatten)]
        judgment: Id,
        #[command(flatten)]
        filing: Filing,
    },
    #[command(about = t("记下结果", "Record an outcome"))]
    Resolve {
        #[command(flatten)]
        judgment: Id,
        #[arg(ignore_case = true, value_parser = among(Verdict::ALL), help = t("对、错还是对了一半", "Right, wrong or partly right"))]
        verdict: Verdict,
        #[arg(required = true, help = t("实际发生了什么", "What happened"))]
        actual: Vec<String>,
        #[arg(long, help = t("为什么错了；miss 必填", "Why it was wrong; a miss needs it"))]
        why: Option<String>,
    },
    #[command(about = t("抹去一个判断", "Erase a judgment"))]
    Forget(Id),
    #[command(about = t("列出你说过的偏好和不满", "List the preferences and rejections that you have stated"))]
    Wishes,
    #[command(about = t("在记忆文件里找判断和偏好（聊天记录用 liltloom scan）", "Look for signals in a memory file (for histories, liltloom scan)"))]
    Scan {
        #[arg(help = t("如 MEMORY.md", "Such as MEMORY.md"))]
        file: PathBuf,
        #[command(flatten)]
        decoding: Decoding,
    },
    #[command(about = t("算出命中率、盲区和常见的失误原因", "Work out hit rates, blind spots and recurring reasons"))]
    Forge {
        #[arg(long, help = t("让通道改写失误原因", "Have the route word the reasons"))]
        reword: bool,
    },
    #[command(about = t("用留出的判断检验画像是否有用", "Test the portrait on the held-out judgments"))]
    Backtest,
    #[command(about = t("阅读说明，允许通道回测", "Read what a backtest sends, and allow it"))]
    Allow {
        #[arg(ignore_case = true, value_parser = among(&[Feature::Backtest]), help = t("哪一项", "Which"))]
        option: Feature,
        #[command(flatten)]
        consent: Consent,
    },
    #[command(about = t("不再允许回测", "Allow no more backtests"))]
    Deny {
        #[arg(ignore_case = true, value_parser = among(&[Feature::Backtest]), help = t("哪一项", "Which"))]
        option: Feature,
    },
    #[command(about = t("显示 PERSONA_CONTEXT.md", "Print PERSONA_CONTEXT.md"))]
    Persona {
        #[command(flatten)]
        form: Form,
        #[arg(long, help = t("同时复制到剪贴板", "Also copy it"))]
        copy: bool,
    },
    #[command(about = t("从一个 AI 工具的记忆文件里链接它", "Link it from an AI tool's memory file"))]
    Install {
        #[command(flatten)]
        link: Link,
        #[command(flatten)]
        form: Form,
    },
    #[command(about = t("去掉这个链接", "Remove that link"))]
    Uninstall(Link),
}

#[derive(Args)]
pub(crate) struct Filing {
    #[arg(long, help = t("类别", "Its category"))]
    pub(crate) category: Option<String>,
    #[arg(long, value_name = "DATE", help = t("何时能见分晓", "When its outcome will be known"))]
    pub(crate) due: Option<String>,
}

#[derive(Args)]
pub(crate) struct Form {
    #[arg(ignore_case = true, value_parser = among(PersonaMode::ALL), help = t("full 加上判断画像", "With full, add the judgment portrait"))]
    pub(crate) mode: Option<PersonaMode>,
    #[arg(long, help = t("围绕一个话题", "Keep to one subject"))]
    pub(crate) topic: Option<String>,
    #[arg(long, help = t("加上学到的风格卡", "Add the learned style card"))]
    pub(crate) style: bool,
}

#[derive(Args)]
pub(crate) struct Link {
    #[arg(value_name = "HOST|FILE", help = t("claude-code、codex、gemini、dsh，或一个 .md 文件", "claude-code, codex, gemini, dsh, or a .md file"))]
    pub(crate) target: String,
    #[arg(long, help = t("只显示改动", "Only show the change"))]
    pub(crate) dry_run: bool,
    #[command(flatten)]
    pub(crate) consent: Consent,
}
