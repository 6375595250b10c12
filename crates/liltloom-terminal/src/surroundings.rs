//! The flags and variables that every command takes, and how a command ends.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use liltloom::{Options, Result, Time};

use crate::locale::{self, t};
use crate::terminal::{Terminal, inert};

#[derive(Args, Clone, Default)]
pub struct Surroundings {
    #[arg(long, global = true, value_name = "DIR", display_order = 900,
        help = t("存储目录（默认 LILTLOOM_HOME 或系统数据目录）", "The store (default: LILTLOOM_HOME, or the system's data directory)"))]
    home: Option<PathBuf>,
    #[arg(long, global = true, display_order = 901, help = t("输出一个 JSON 值", "Print one JSON value"))]
    json: bool,
    #[arg(long, global = true, value_parser = ["zh", "en"], ignore_case = true, display_order = 902,
        help = t("提示信息的语言", "The language of messages"))]
    lang: Option<String>,
}

/// Parses the command line, runs the command, and prints its refusal if it has one.
pub fn run<A: Parser + AsRef<Surroundings>>(
    command: impl FnOnce(A, Terminal) -> Result<ExitCode>,
) -> ExitCode {
    locale::choose(std::env::args_os());
    let arguments = match A::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => {
            let text = inert(&crate::usage::worded(&error));
            let _ = if error.use_stderr() {
                write!(io::stderr(), "{text}")
            } else {
                write!(io::stdout(), "{text}")
            };
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    let terminal = Terminal { json: arguments.as_ref().json, captured: None };
    command(arguments, terminal).unwrap_or_else(|error| {
        terminal.refuse(&error.in_locale(locale::current()));
        ExitCode::FAILURE
    })
}

impl Surroundings {
    pub fn home(&self) -> Result<PathBuf> {
        let from_variable =
            || std::env::var_os("LILTLOOM_HOME").filter(|home| !home.is_empty()).map(Into::into);
        let home = self.home.clone().or_else(from_variable);
        home.or_else(|| Some(dirs::data_local_dir()?.join("liltloom"))).ok_or_else(|| {
            refusal!(StoreUnavailable, "找不到数据目录", "there is no data directory";
                "用 --home 或 LILTLOOM_HOME 指定一个", "Name one with --home or LILTLOOM_HOME")
        })
    }

    pub fn options(&self) -> Result<Options> {
        let options = Options::default()
            .locale(locale::current())
            .time_zone(|time| time.with_timezone(&chrono::Local).offset().local_minus_utc());
        // A fixed clock makes a run repeatable.
        let Some(now) = std::env::var("LILTLOOM_NOW").ok().filter(|now| !now.is_empty()) else {
            return Ok(options);
        };
        let now: Time = now.parse().map_err(|_| {
            refusal!(
                InvalidRequest,
                "LILTLOOM_NOW 应写成 2026-01-31T08:00:00Z 这样",
                "LILTLOOM_NOW must be like 2026-01-31T08:00:00Z"
            )
        })?;
        Ok(options.clock(move || now))
    }
}
