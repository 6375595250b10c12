//! The `liltloom` command: arguments and printing. Every rule lives in the library.

#[macro_use]
extern crate liltloom_terminal;

mod args;
mod clipboard;
mod commands;
mod fields;
mod files;
mod hook;
mod mcp;
mod models;
mod page;
mod params;
mod reading;
mod words;
mod worker;

use std::path::PathBuf;
use std::process::ExitCode;

use liltloom::Store;
use liltloom_terminal::{locale, table, terminal};

use args::{Arguments, Command};
use commands::Session;

fn main() -> ExitCode {
    // Before anything can refuse or print: to a host, status 2 means "block the prompt".
    if hook::is_called() {
        hook::run();
        return ExitCode::SUCCESS;
    }
    liltloom_terminal::run(|Arguments { surroundings, command }, terminal| {
        let options = surroundings.options()?.models(models::CLIENT.clone());
        let (store, home) = match command {
            Some(Command::Try(_)) => (Store::in_memory(options.clone()), PathBuf::new()),
            _ => (Store::open(surroundings.home()?, options.clone()), surroundings.home()?),
        };
        if let Some(Command::Mcp) = command {
            return mcp::serve(store, &home).map(|()| ExitCode::SUCCESS);
        }
        let status = commands::run(
            command,
            Session { store: &store, home: &home, options: &options, terminal },
        );
        terminal::report_trimmed(&store);
        // All is written by now, and the system frees a large profile faster than we could.
        std::mem::forget(store);
        status
    })
}
