//! The `liltloom-replay` command: arguments and printing around the library's `audit`.

#[macro_use]
extern crate liltloom_terminal;

mod args;
mod health;
mod past;

use std::process::ExitCode;

use liltloom::Result;
use liltloom::audit::{Auditor, Filter};
use liltloom_terminal::terminal::Terminal;

use args::{Arguments, Command};

fn main() -> ExitCode {
    liltloom_terminal::run(run)
}

fn run(
    Arguments { surroundings, text, command }: Arguments,
    terminal: Terminal,
) -> Result<ExitCode> {
    let auditor = Auditor::open(surroundings.home()?, surroundings.options()?)?;
    match command {
        Command::Verify => return health::verify(&auditor, terminal),
        Command::Salvage { destination } => {
            terminal.show(&auditor.salvage(&destination)?, |it| health::salvaged(it, &destination))
        }
        Command::Log(log) => {
            let mut filter = Filter::new().text(text);
            (filter.layer, filter.kind, filter.actor) = (log.layer, log.kind, log.actor);
            (filter.since, filter.until) = (log.since, log.until);
            (filter.subject, filter.limit) = (log.subject, log.limit);
            terminal.show(&auditor.log(&filter)?, past::log)
        }
        Command::History { id } => terminal.show(&auditor.history(&id, text)?, past::log),
        Command::State { at } => terminal.show(&auditor.state(at, text)?, past::state),
        Command::Diff { from, to } => terminal.show(&auditor.diff(from, to, text)?, past::diff),
    }
    .map(|()| ExitCode::SUCCESS)
}
