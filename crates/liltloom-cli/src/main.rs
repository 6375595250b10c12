//! The `liltloom` command: arguments and printing. Every rule lives in the library.

#[macro_use]
extern crate liltloom_terminal;

mod args;
mod commands;
mod files;
mod reading;
mod words;

use std::process::ExitCode;

use liltloom::Store;
use liltloom_terminal::{locale, table, terminal};

use args::{Arguments, Command};

fn main() -> ExitCode {
    liltloom_terminal::run(|Arguments { surroundings, command }, terminal| {
        let store = match command {
            Command::Try(_) => Store::in_memory(surroundings.options()?),
            _ => Store::open(surroundings.home()?, surroundings.options()?),
        };
        let status = commands::run(command, &store, terminal);
        terminal::report_trimmed(&store);
        status
    })
}
