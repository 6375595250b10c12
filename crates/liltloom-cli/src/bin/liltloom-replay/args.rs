//! The command line.

use std::path::PathBuf;

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime, NaiveTime};
use clap::{Args, Parser, Subcommand};
use liltloom::Time;
use liltloom::audit::Moment;
use liltloom_terminal::Surroundings;
use liltloom_terminal::locale::t;

#[derive(Parser)]
#[command(
    name = "liltloom-replay",
    version,
    about = t("只凭日志校验、回放和抢救语织的存储，从不改动它", "Verifies, replays and salvages a Liltloom store from its journals, and never changes it"),
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(crate) surroundings: Surroundings,
    #[arg(long, global = true, help = t("显示保存的原文", "Show stored prose"))]
    pub(crate) text: bool,
    #[command(subcommand)]
    pub(crate) command: Command,
}

impl AsRef<Surroundings> for Arguments {
    fn as_ref(&self) -> &Surroundings {
        &self.surroundings
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(about = t("校验每一个字节；有损坏时以状态 1 退出", "Check every byte, and exit 1 on damage"))]
    Verify,
    #[command(about = t("列出事件", "List events"))]
    Log(Log),
    #[command(about = t("一条规则、片段或来源的一生", "The life of one rule, excerpt or source"))]
    History {
        #[arg(help = t("编号，写开头几位即可；自述是 self", "Its id or a unique prefix; self for the description"))]
        id: String,
    },
    #[command(about = t("某一时刻的画像", "The profile as it was"))]
    State {
        #[arg(long, value_name = "SEQ|TIME", value_parser = moment, default_value = "now", help = moment_help())]
        at: Moment,
    },
    #[command(about = t("两个时刻之间的变化", "What changed between two moments"))]
    Diff {
        #[arg(value_name = "A", value_parser = moment, help = moment_help())]
        from: Moment,
        #[arg(value_name = "B", value_parser = moment, default_value = "now")]
        to: Moment,
    },
    #[command(about = t("把完好的记录写进新的存储，并列出救不回的", "Write the whole records to a new store, and list what is lost"))]
    Salvage {
        #[arg(value_name = "DIR", help = t("还不存在的或空的文件夹", "A folder that is absent or empty"))]
        destination: PathBuf,
    },
}

#[derive(Args)]
pub(crate) struct Log {
    #[arg(long, help = t("哪一层，如 style 或 memory", "A layer, such as style or memory"))]
    pub(crate) layer: Option<String>,
    #[arg(long, help = t("事件类型的开头，如 rule 或 exemplar-erased", "The start of a kind, such as rule or exemplar-erased"))]
    pub(crate) kind: Option<String>,
    #[arg(long, ignore_case = true, value_parser = ["user", "learning", "upkeep", "host", "import", "model"])]
    pub(crate) actor: Option<String>,
    #[arg(long, value_name = "ID", help = t("编号的开头", "The start of an id"))]
    pub(crate) subject: Option<String>,
    #[arg(long, value_name = "TIME", value_parser = start_of, help = t("从这个日期或时间起", "From this date or time"))]
    pub(crate) since: Option<Time>,
    #[arg(long, value_name = "TIME", value_parser = end_of, help = t("到这个日期或时间为止", "Up to this date or time"))]
    pub(crate) until: Option<Time>,
    #[arg(long, value_name = "N", help = t("只列最近的 N 条", "Only the newest N"))]
    pub(crate) limit: Option<usize>,
}

fn moment_help() -> &'static str {
    t(
        "风格日志的序号（即 profileRevision）、日期、时间，或 now",
        "A sequence number of the style journal (a profileRevision), a date, a time, or now",
    )
}

fn moment(text: &str) -> Result<Moment, &'static str> {
    match text.parse() {
        Ok(seq) => Ok(Moment::Seq(seq)),
        _ if text.eq_ignore_ascii_case("now") => Ok(Moment::Latest),
        _ => end_of(text).map(Moment::Time),
    }
}

fn start_of(text: &str) -> Result<Time, &'static str> {
    time(text, NaiveTime::MIN)
}

fn end_of(text: &str) -> Result<Time, &'static str> {
    time(text, NaiveTime::MIN - chrono::TimeDelta::milliseconds(1))
}

/// Local unless it names a zone. A bare date takes `hour`.
fn time(text: &str, hour: NaiveTime) -> Result<Time, &'static str> {
    let text = text.trim().replace('/', "-").replacen([' ', 't'], "T", 1);
    let local = || {
        let minute = NaiveDateTime::parse_from_str(&text, "%Y-%m-%dT%H:%M");
        let day = text.parse().map(|day: NaiveDate| day.and_time(hour));
        text.parse().or(minute).or(day).ok()?.and_local_timezone(Local).earliest()
    };
    text.parse::<DateTime<Local>>().ok().or_else(local).map(|time| time.to_utc()).ok_or(t(
        "应写成 2026-01-31、2026-01-31 08:00 或 2026-01-31T08:00:00Z 这样",
        "expected a time like 2026-01-31, 2026-01-31 08:00 or 2026-01-31T08:00:00Z",
    ))
}
