//! `hook HOST`. Whatever happens, it exits 0, soon, with JSON or nothing on standard output and
//! nothing on standard error.

mod events;
pub(crate) mod log;

use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, Command, FromArgMatches, arg};
use liltloom::Store;
use liltloom_hosts::hook::{Call, MAX_INPUT_BYTES};
use liltloom_hosts::{Host, HostSpec};
use liltloom_model::Client;
use liltloom_terminal::Surroundings;

use events::Hook;
use log::{Failure, Log};

/// Below every time-out that `install` writes. Leaving in the middle of a write is safe.
const DEADLINE: Duration = Duration::from_millis(2500);
const LOCK_WAIT: Duration = Duration::from_millis(50);

/// Whether the command is `hook`, however wrong its flags, and not a call for its help.
pub(crate) fn is_called() -> bool {
    let words: Vec<_> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let is_flag = |at: usize| words[at].starts_with('-');
    let is_value = |at: usize| at > 0 && ["--home", "--lang"].contains(&words[at - 1].as_str());
    let may_be_value = |at: usize| at > 0 && is_flag(at - 1) && words[at - 1] != "--json";
    let Some(hook) = (0..words.len()).find(|&at| words[at] == "hook" && !is_value(at)) else {
        return false;
    };
    let asks_for_help = words.iter().any(|word| word == "--help" || word == "-h");
    !asks_for_help && (0..hook).all(|at| is_flag(at) || may_be_value(at))
}

pub(crate) fn run() {
    // A panic's message may quote the user.
    panic::set_hook(Box::new(|_| {}));
    let _ = panic::catch_unwind(|| {
        let (surroundings, host) = arguments();
        let log = Log::of(surroundings.home().ok().as_deref(), host);
        let watchdog = log.clone();
        let _ = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(DEADLINE);
            watchdog.record(Failure::Timeout);
            std::process::exit(0);
        });
        let answered = panic::catch_unwind(AssertUnwindSafe(|| answer(&surroundings, host, &log)));
        if let Err(failure) = answered.unwrap_or(Err(Failure::Panic)) {
            log.record(failure);
        }
    });
}

/// No host, if any argument is wrong: a mistyped `--home` must not teach another store.
fn arguments() -> (Surroundings, Option<Host>) {
    let hook = Command::new("hook").arg(arg!(<host>));
    let command = Surroundings::augment_args(Command::new("liltloom")).subcommand(hook);
    let strict = command.clone().try_get_matches().ok();
    let host =
        strict.as_ref().and_then(|it| it.subcommand_matches("hook")?.get_one::<String>("host"));
    let host = host.and_then(|name| HostSpec::named(name));
    let matches = strict.or_else(|| command.ignore_errors(true).try_get_matches().ok());
    let surroundings = matches.and_then(|matches| Surroundings::from_arg_matches(&matches).ok());
    (surroundings.unwrap_or_default(), host)
}

fn answer(surroundings: &Surroundings, host: Option<Host>, log: &Log) -> Result<(), Failure> {
    let (host, hooks) =
        host.zip(host.and_then(|it| it.hooks.as_ref())).ok_or(Failure::Arguments)?;
    let mut input = Vec::new();
    let read = io::stdin().take(MAX_INPUT_BYTES as u64).read_to_end(&mut input);
    read.map_err(|_| Failure::Input)?;
    let Some(wire) = hooks.read(&input).map_err(|_| Failure::Input)? else { return Ok(()) };
    let call = Call::parse(hooks, &wire).map_err(|_| Failure::Input)?;
    log.note_run();
    let Some(call) = call else { return Ok(()) };
    let options = surroundings.options()?.lock_wait(LOCK_WAIT).models(Arc::new(Client::default()));
    let home = surroundings.home()?;
    Hook { store: &Store::open(&home, options), home: &home, host, call: &call }.handle(
        &|context, notice| {
            let _ = call.reply(context, notice).map(|reply| writeln!(io::stdout(), "{reply}"));
        },
    )
}
