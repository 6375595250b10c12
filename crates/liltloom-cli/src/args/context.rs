//! `liltloom context`.

use std::path::PathBuf;

use clap::Subcommand;

use super::Id;
use super::layers::LayerSwitch;
use crate::locale::t;

#[derive(Subcommand)]
pub(crate) enum Verb {
    #[command(flatten)]
    Switch(LayerSwitch),
    #[command(about = t("查看窗口压力、存档和节省", "Show the pressure, the blocks and the savings"))]
    Status {
        #[arg(long, value_name = "ID", help = t("只看这个对话", "Only this conversation"))]
        session: Option<String>,
    },
    #[command(about = t("搜索摘要和原文", "Search summaries and originals"))]
    Search {
        #[arg(required = true, help = t("找什么", "What to look for"))]
        query: Vec<String>,
        #[arg(long, value_name = "ID", help = t("只找这个对话", "Only this conversation"))]
        session: Option<String>,
        #[arg(long, value_name = "N", help = t("至多几处（默认 8）", "At most so many (default: 8)"))]
        limit: Option<usize>,
    },
    #[command(about = t("把消息折叠成一块，最后 3 条除外", "Fold all but the last 3 messages into a block"))]
    Compress {
        #[arg(help = t("JSON 数组，每项有 role 和 text；- 表示标准输入", "A JSON array of role and text, or - for standard input"))]
        file: PathBuf,
        #[arg(long, help = t("摘要，至多原文的 85%", "The summary, of at most 85% of their size"))]
        summary: String,
        #[arg(long, value_name = "ID", default_value = "manual", help = t("哪个对话", "The conversation"))]
        session: String,
    },
    #[command(about = t("原样显示一块里的消息", "Print a block's messages"))]
    Decompress(Id),
    #[command(about = t("给新对话的交接：决定、约束和待办", "Decisions, constraints and open items, for a new conversation"))]
    Handoff {
        #[arg(long, value_name = "ID", help = t("哪个对话（默认：最近存档的）", "The conversation (default: the last archived)"))]
        session: Option<String>,
        #[arg(long, value_name = "N", help = t("token 预算（默认 800）", "The token budget (default: 800)"))]
        budget: Option<usize>,
        #[arg(long, help = t("同时复制到剪贴板", "Also copy it"))]
        copy: bool,
    },
    #[command(about = t("抹去一块", "Erase a block"))]
    Forget(Id),
}
