//! Each command, as one or two operations and their printing.

mod data;
mod draft;
mod learn;
mod packet;
mod prose;
mod rpc;
mod rules;
mod scan;
mod settings;

use std::process::ExitCode;

use liltloom::ops::SetRuleState;
use liltloom::{ImportMode, Result, Status, Store};

use crate::args::Command;
use crate::terminal::Terminal;

/// What every command works with.
#[derive(Clone, Copy)]
struct Session<'a> {
    store: &'a Store,
    terminal: Terminal,
}

pub(crate) fn run(command: Command, store: &Store, terminal: Terminal) -> Result<ExitCode> {
    let session = Session { store, terminal };
    match command {
        Command::Try(arguments) => session.try_out(arguments),
        Command::Learn(arguments) => session.learn(arguments),
        Command::Scan(arguments) => session.scan(&arguments),
        Command::Check(arguments) => return session.check(&arguments),
        Command::Revise(arguments) => session.revise(&arguments),
        Command::Portrait { register, writing } => session.portrait(register, writing),
        Command::Sources => session.sources(),
        Command::Unlearn { source } => session.unlearn(&source),

        Command::Preview(arguments) => session.preview(&arguments),
        Command::Use { packet, session: id } => session.activate(&packet, id),
        Command::Off { session: id } => session.deactivate(id),

        Command::List(arguments) => session.list(arguments),
        Command::Why(rule) => session.why(rule.id),
        Command::Add { words, workspace } => session.add(&words, workspace.as_deref()),
        Command::Edit { rule, text } => session.edit(rule.id, &text),
        Command::Lock(rule) => session.set_state(SetRuleState::new(rule.id).locked(true)),
        Command::Unlock(rule) => session.set_state(SetRuleState::new(rule.id).locked(false)),
        Command::Suppress(rule) => {
            session.set_state(SetRuleState::new(rule.id).status(Status::Suppressed))
        }
        Command::Restore(rule) => session.restore(rule.id),
        Command::Delete(rule) => session.delete(rule.id),

        Command::Status => session.status(),
        Command::Mode { mode } => session.mode(mode),
        Command::Pause => session.set_learning(false),
        Command::Resume => session.set_learning(true),
        Command::Tool { switch } => session.tool(switch),
        Command::Deep(deep) => session.deep(deep),
        Command::SelfUse { switch, .. } => session.self_use(switch),

        Command::Exemplars { register } => session.exemplars(register),
        Command::ExemplarLock(exemplar) => session.lock_exemplar(exemplar.id, true),
        Command::ExemplarUnlock(exemplar) => session.lock_exemplar(exemplar.id, false),
        Command::ExemplarDelete(exemplar) => session.delete_exemplar(exemplar.id),
        Command::Describe { text } => session.describe(&text),
        Command::SelfClear => session.clear_description(),

        Command::Export { file, format_version } => session.export(file.as_deref(), format_version),
        Command::Import(import) => session.import(&import, ImportMode::Merge),
        Command::ImportReplace(import) => session.import(&import, ImportMode::Replace),
        Command::Clear { confirmation } => session.clear(confirmation.as_deref()),
        Command::Compact => session.compact(),
        Command::Rpc => session.rpc(),
    }
    .map(|()| ExitCode::SUCCESS)
}
