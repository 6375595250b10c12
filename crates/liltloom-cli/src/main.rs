//! The `liltloom` command: arguments and printing. Every rule lives in the library.

#[macro_use]
mod locale;

mod args;
mod commands;
mod files;
mod reading;
mod table;
mod terminal;
mod words;

use std::process::ExitCode;

use clap::Parser;
use liltloom::{Options, Result, Store, Time};

use args::Arguments;
use terminal::Terminal;

fn main() -> ExitCode {
    locale::choose(std::env::args_os());
    let arguments = Arguments::parse();
    let terminal = Terminal { json: arguments.json };
    match run(arguments, terminal) {
        Ok(status) => status,
        Err(error) => {
            terminal.refuse(&error.in_locale(locale::current()));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments, terminal: Terminal) -> Result<ExitCode> {
    let options = options()?;
    let store = match arguments.command {
        args::Command::Try(_) => Store::in_memory(options),
        _ => Store::open(home(arguments.home)?, options),
    };
    let status = commands::run(arguments.command, &store, terminal);
    terminal::report_trimmed(&store);
    status
}

fn home(given: Option<std::path::PathBuf>) -> Result<std::path::PathBuf> {
    let from_variable = || std::env::var_os("LILTLOOM_HOME").filter(|home| !home.is_empty()).map(Into::into);
    given.or_else(from_variable).or_else(|| Some(dirs::data_local_dir()?.join("liltloom"))).ok_or_else(|| {
        refusal!(StoreUnavailable, "找不到数据目录", "there is no data directory";
            "用 --home 或 LILTLOOM_HOME 指定一个", "Name one with --home or LILTLOOM_HOME")
    })
}

fn options() -> Result<Options> {
    let options = Options::default().locale(locale::current());
    // A fixed clock makes a run repeatable.
    let Some(now) = std::env::var("LILTLOOM_NOW").ok().filter(|now| !now.is_empty()) else { return Ok(options) };
    let now: Time = now.parse().map_err(|_| {
        refusal!(InvalidRequest, "LILTLOOM_NOW 应写成 2026-01-31T08:00:00Z 这样", "LILTLOOM_NOW must be like 2026-01-31T08:00:00Z")
    })?;
    Ok(options.clock(move || now))
}
