//! Each command, as one or two operations and their printing.

mod companion;
mod context;
mod data;
mod doctor;
mod draft;
mod first_run;
mod guide;
pub(crate) mod install;
mod judgment;
mod layers;
mod learn;
mod memory;
mod packet;
mod persona;
mod prose;
mod route;
mod rpc;
mod rules;
mod scan;
mod settings;
mod slash;
mod sync;
mod voices;

use std::path::Path;
use std::process::ExitCode;

use liltloom::ImportMode;
use liltloom::ops::{Operation, SetRuleState};
use liltloom::{Options, Result, Status, Store};
use liltloom_hosts::install::Action;

use crate::args::Command;
use crate::terminal::Terminal;

/// What every command works with.
#[derive(Clone, Copy)]
pub(crate) struct Session<'a> {
    pub(crate) store: &'a Store,
    /// The store's folder.
    pub(crate) home: &'a Path,
    pub(crate) options: &'a Options,
    pub(crate) terminal: Terminal<'a>,
}

impl Session<'_> {
    /// Runs an operation, and prints its reply.
    fn show<O: Operation>(
        self,
        operation: O,
        for_people: impl FnOnce(&O::Reply) -> String,
    ) -> Result<()> {
        self.terminal.show(&self.store.run(operation)?, for_people)
    }
}

pub(crate) fn run(command: Option<Command>, session: Session<'_>) -> Result<ExitCode> {
    let ran = match command {
        Some(command) => dispatch(command, session),
        None => session.first_run().map(|()| ExitCode::SUCCESS),
    };
    ran.map_err(|error| error.naming(crate::fields::name))
}

fn dispatch(command: Command, session: Session<'_>) -> Result<ExitCode> {
    match command {
        Command::Try(arguments) => session.try_out(arguments),
        Command::Learn(arguments) => session.learn(arguments),
        Command::Scan(arguments) => session.scan(&arguments),
        Command::Check(arguments) => return session.check(&arguments),
        Command::Revise(arguments) => session.revise(&arguments),
        Command::Portrait { register, writing, voice } => {
            session.portrait(register, writing, voice.as_voice)
        }
        Command::Guide(arguments) => session.guide(arguments),
        Command::Voices { verb } => session.voices(verb),
        Command::Me { forget } => session.owner_names(forget),
        Command::Sources => session.sources(),
        Command::Unlearn { source } => session.unlearn(&source),

        Command::Preview { packet, copy, short } => session.preview(&packet, copy, short),
        Command::Use { packet, session: id } => session.activate(&packet, id),
        Command::Off { session: id } => session.deactivate(id),

        Command::List(arguments) => session.list(arguments),
        Command::Why { rule, register } => session.why(rule.id, register),
        Command::Add { words, workspace, voice } => {
            session.add(&words, workspace.as_deref(), voice.as_voice)
        }
        Command::Edit { rule, text } => session.edit(rule.id, &text),
        Command::Lock(rule) => session.set_state(SetRuleState::new(rule.id).locked(true)),
        Command::Unlock(rule) => session.set_state(SetRuleState::new(rule.id).locked(false)),
        Command::Suppress(rule) => {
            session.set_state(SetRuleState::new(rule.id).status(Status::Suppressed))
        }
        Command::Restore(rule) => session.restore(rule.id),
        Command::Delete(rule) => session.delete(rule.id),

        Command::Status => session.status(),
        Command::Mode { mode, workspace, drop } => session.mode(mode, &workspace, drop),
        Command::Pause => session.set_learning(false),
        Command::Resume => session.set_learning(true),
        Command::Tool { switch } => session.tool(switch),
        Command::Deep(deep) => session.deep(deep, false),
        Command::SelfUse { switch, .. } => session.self_use(switch),

        Command::Exemplars { register } => session.exemplars(register),
        Command::ExemplarLock(exemplar) => session.lock_exemplar(exemplar.id, true),
        Command::ExemplarUnlock(exemplar) => session.lock_exemplar(exemplar.id, false),
        Command::ExemplarDelete(exemplar) => session.delete_exemplar(exemplar.id),
        Command::Describe { text } => session.describe(&text),
        Command::SelfClear => session.clear_description(),

        Command::Memory(verb) => session.memory(verb),
        Command::Judgment(verb) => session.judgment(verb),
        Command::Context(verb) => session.context(verb),
        Command::Companion(arguments) => session.companion(arguments),
        Command::Route { verb } => session.route(verb),
        Command::Analysis(verb) => session.analysis(verb),
        Command::Private(arguments) => session.privacy(arguments),
        Command::Limit(arguments) => session.limit(&arguments),
        Command::Work => crate::worker::run(session.store),

        Command::Export { file, format_version, consent } => {
            session.export(file.as_deref(), format_version, &consent)
        }
        Command::Sync { stop: true, .. } => session.stop_sync(),
        Command::Sync { folder, consent, .. } => session.sync(folder.as_deref(), &consent),
        Command::Import(import) => session.import(&import, ImportMode::Merge),
        Command::ImportReplace(import) => session.import(&import, ImportMode::Replace),
        Command::Clear { confirmation } => session.clear(confirmation.as_deref()),
        Command::Compact => session.compact(),

        Command::Install(arguments) => session.install(Action::Install, &arguments),
        Command::Uninstall(arguments) => session.install(Action::Uninstall, &arguments),
        Command::Doctor => return session.doctor(),
        Command::Ui { no_open, port } => session.ui(port, !no_open),
        Command::Completions { shell } => {
            session.terminal.print_exactly(&crate::args::completions(shell))
        }
        Command::Rpc => session.rpc(),
        Command::Mcp | Command::Hook { .. } => unreachable!("main starts these itself"),
    }
    .map(|()| ExitCode::SUCCESS)
}
