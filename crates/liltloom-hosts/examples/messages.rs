//! Prints the typed messages of files, folders or standard input (`-`), one JSON object a line.

use std::ops::ControlFlow;
use std::process::ExitCode;
use std::{env, io};

use liltloom_hosts::read::{self, Options, Problem, Report, Sink, Typed};
use serde_json::json;

struct Printer;

impl Sink for Printer {
    fn message(
        &mut self,
        Typed { text, id, at, register, workspace, .. }: Typed,
    ) -> ControlFlow<()> {
        let register = register.map(|register| format!("{register:?}").to_lowercase());
        let line =
            json!({"text": text, "id": id, "at": at, "register": register, "workspace": workspace});
        println!("{line}");
        ControlFlow::Continue(())
    }

    fn advance(&mut self, _: u64) {}
}

fn main() -> ExitCode {
    let mut options = Options::default();
    let mut results = Vec::new();
    for argument in env::args().skip(1) {
        if let Some(label) = argument.strip_prefix("--encoding=") {
            options.encoding = Some(read::encoding(label).expect("a known encoding"));
        } else if let Some(id) = argument.strip_prefix("--me=") {
            options.me.push(id.to_owned());
        } else if argument == "-" {
            results.push(read::stream(io::stdin().lock(), &options, &mut Printer));
        } else {
            match read::files(argument.as_ref()) {
                Ok(listing) => results.extend(
                    listing
                        .files
                        .iter()
                        .map(|(path, _)| read::file(path, &options, None, &mut Printer)),
                ),
                Err(problem) => results.push(Err(problem)),
            }
        }
    }
    results.iter().for_each(summarise);
    if results.iter().all(Result::is_ok) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn summarise(result: &Result<Report, Problem>) {
    if let Ok(Report { format, messages, skipped, .. }) = result {
        eprintln!("{}: {messages} messages, skipped {skipped:?}", format.name());
    }
    if let Err(problem) | Ok(Report { warning: Some(problem), .. }) = result {
        eprintln!("{problem}; {}", problem.hint()[1]);
    }
}
