//! `command/run`: a line that the user typed after `/liltloom` in a host, run as the same command
//! in a terminal would be.

use std::cell::RefCell;
use std::path::PathBuf;

use clap::Parser;
use liltloom::ImportMode;
use liltloom::ops::ReadSettings;
use liltloom::{Register, Result};
use liltloom_terminal::usage::worded;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Session;
use crate::args::route::Analysis;
use crate::args::{Arguments, Command, PacketWord, companion, context, judgment, memory};
use crate::locale::{self, t};
use crate::terminal::Terminal;

const VERBS: &str = "status portrait voices guide list why add edit lock unlock suppress restore delete preview use off \
    mode tool pause resume deep exemplars exemplar-lock exemplar-unlock exemplar-delete self self-use \
    self-clear export import import-replace clear memory judgment context companion route analysis private limit";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Typed {
    line: String,
    session_id: String,
    workspace: Option<PathBuf>,
}

impl Session<'_> {
    pub(super) fn said(self, typed: &Typed) -> Value {
        let captured = RefCell::default();
        let terminal = Terminal { json: false, captured: Some(&captured) };
        let ran = Session { terminal, ..self }.slash(typed);
        let mut text = captured.into_inner();
        if let Err(error) = ran.clone().map_err(|error| error.in_locale(locale::current())) {
            text.extend([error.message(), "\n", error.hint().unwrap_or_default()]);
        }
        json!({ "done": ran.is_ok(), "text": text.trim_end() })
    }

    fn slash(self, typed: &Typed) -> Result<()> {
        let (verb, rest) = first_word(&typed.line);
        let verb = if verb.is_empty() { "status".to_owned() } else { verb.to_lowercase() };
        let usage = format!("/liltloom {}", VERBS.replace(' ', " | "));
        let (consent, given) = (
            crate::args::Consent { yes: rest.ends_with(" --yes") },
            rest.trim_end_matches(" --yes"),
        );
        match verb.as_str() {
            "help" => return self.terminal.print_exactly(&usage),
            "import" if rest.starts_with('{') => {
                return self.import_json(given, ImportMode::Merge, &consent);
            }
            "import-replace" if rest.starts_with('{') => {
                return self.import_json(given, ImportMode::Replace, &consent);
            }
            verb if VERBS.split(' ').any(|known| known == verb) => {}
            _ => {
                return Err(
                    refusal!(InvalidRequest, "没有这个命令"  , "there is no such command"; "{usage}", "{usage}"),
                );
            }
        }
        let words = ["/liltloom", &verb].into_iter().chain(words(&verb, rest));
        let mut command = match Arguments::try_parse_from(words) {
            Ok(arguments) => arguments.command.unwrap_or(Command::Status),
            Err(help) if !help.use_stderr() => {
                return self.terminal.print_exactly(&worded(&help));
            }
            Err(error) => {
                let error = worded(&error);
                return Err(refusal!(InvalidRequest, "{error}", "{error}"));
            }
        };
        self.situate(&mut command, typed)?;
        super::run(Some(command), self).map(drop)
    }

    /// Gives a command the conversation and its folder, and keeps it off our own standard streams.
    fn situate(self, command: &mut Command, typed: &Typed) -> Result<()> {
        let workspace = || {
            let none = || {
                refusal!(InvalidRequest, "这个会话没有工作区", "this conversation has no workspace")
            };
            typed.workspace.as_deref().ok_or_else(none)
        };
        let place = |file: &mut PathBuf| -> Result<()> {
            if file.as_os_str() == "-" {
                return Err(needs_file());
            }
            *file = liltloom_hosts::expand_tilde(file, &std::env::home_dir().unwrap_or_default());
            if !file.is_absolute() {
                *file = workspace()?.join(&file);
            }
            Ok(())
        };
        match command {
            Command::Use { packet, session } => {
                (*session, packet.workspace) =
                    (Some(typed.session_id.clone()), typed.workspace.clone());
                // As in the TypeScript Liltloom.
                let is_deep = self.store.run(ReadSettings::new())?.deep_style_enabled;
                packet.words.extend(is_deep.then_some(PacketWord::Deep));
            }
            Command::Guide(guide) if guide.text.is_empty() || guide.text == ["-"] => {
                return Err(
                    refusal!(InvalidRequest, "把模型写的指南写在 guide 后面", "write the model's guide after guide";
                    "要交给模型的提示含有你的原文，请在终端里运行 `liltloom guide`", "The prompt holds your prose, so run `liltloom guide` in a terminal"),
                );
            }
            Command::Off { session } => *session = Some(typed.session_id.clone()),
            Command::Preview { packet, .. } => {
                if packet
                    .words
                    .iter()
                    .any(|word| matches!(word, PacketWord::Deep | PacketWord::WithSelf))
                {
                    return Err(
                        refusal!(InvalidRequest, "这里的输出会留在会话日志里，所以不显示你的原文", "what is said here stays in the session's log, so your prose is not shown";
                        "在终端里运行 `liltloom preview`", "Run `liltloom preview` in a terminal"),
                    );
                }
                packet.workspace.clone_from(&typed.workspace);
            }
            Command::Mode { mode: crate::args::Mode::Auto, workspace: folder, .. } => {
                *folder = workspace()?.join(&folder)
            }
            Command::Add { workspace: Some(folder), .. } => place(folder)?,
            Command::List(list) => list.workspace.as_mut().map_or(Ok(()), place)?,
            Command::Export { file, .. } => place(file.as_mut().ok_or_else(needs_file)?)?,
            Command::Import(import) | Command::ImportReplace(import) => place(&mut import.file)?,
            Command::Private(private) if private.workspace.is_none() => {
                _ = private.session.get_or_insert(typed.session_id.clone())
            }
            Command::Private(private) => private.workspace.as_mut().map_or(Ok(()), place)?,
            Command::Memory(memory::Verb::Search { project, .. }) if project.is_none() => {
                *project = Some(workspace()?.display().to_string())
            }
            Command::Memory(
                memory::Verb::Add { filing, .. } | memory::Verb::Edit { filing, .. },
            ) if filing.project.as_deref() == Some(".") => {
                filing.project = Some(workspace()?.display().to_string());
            }
            Command::Memory(memory::Verb::Import { file, .. })
            | Command::Judgment(judgment::Verb::Scan { file, .. })
            | Command::Context(context::Verb::Compress { file, .. }) => place(file)?,
            Command::Analysis(Analysis::Run { paths, .. })
            | Command::Companion(companion::Arguments {
                verb: companion::Verb::Feed { paths, .. },
                ..
            }) => paths.iter_mut().try_for_each(place)?,
            Command::Context(context::Verb::Status { session })
            | Command::Companion(companion::Arguments {
                verb: companion::Verb::Bind { session, .. },
                ..
            }) => _ = session.get_or_insert(typed.session_id.clone()),
            Command::Describe { text } if text == &["-"] => {
                return Err(refusal!(
                    InvalidRequest,
                    "把自述直接写在 self 后面",
                    "write the description after self"
                ));
            }
            _ => {}
        }
        Ok(())
    }
}

fn needs_file() -> liltloom::Error {
    let example = t("/liltloom export ~/语织备份.json", "/liltloom export ~/liltloom-backup.json");
    refusal!(InvalidRequest, "这里要写一个文件名", "a file's name is needed here"; "例如 {example}", "For example, {example}")
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(first, rest)| (first, rest.trim_start()))
}

/// There is no shell to quote for, so prose and paths are taken as they stand.
fn words<'a>(verb: &str, rest: &'a str) -> Vec<&'a str> {
    let (first, after) = first_word(rest);
    let register = first.trim_start_matches('[').trim_end_matches(']');
    match verb {
        _ if rest.is_empty() || rest == "--help" => rest.split_whitespace().collect(),
        // Only in brackets, or "technical terms stay English" would lose its first word.
        "add" if first.starts_with('[') && register.parse::<Register>().is_ok() => {
            vec!["--", register, after]
        }
        "add" | "guide" if first == "--as" => {
            let (name, text) = first_word(after);
            vec![first, name, "--", text]
        }
        "add" if liltloom_text::intent::is_party(register) && !first.is_ascii() => {
            vec!["--", register, after]
        }
        "edit" => vec!["--", first, after],
        "export" | "import" | "import-replace" if rest.ends_with(" --yes") => {
            vec!["--yes", "--", rest.trim_end_matches(" --yes")]
        }
        "add" | "guide" | "self" | "export" | "import" | "import-replace" => vec!["--", rest],
        _ => rest.split_whitespace().collect(),
    }
}
