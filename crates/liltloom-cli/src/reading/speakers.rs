//! Files in which the user was not found, and asking them which speaker they are.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use liltloom_hosts::read::{Format, Problem, Report, Skip, Speaker};

use crate::terminal::inert;

#[derive(Default)]
pub(crate) struct Unowned {
    files: Vec<UnownedFile>,
    /// The formats in which the user was found.
    owned: BTreeSet<Format>,
}

#[derive(Clone)]
pub(super) struct UnownedFile {
    pub(super) source: String,
    pub(super) path: PathBuf,
    /// What was counted as skipped when it was read with no owner.
    pub(super) skipped: BTreeMap<Skip, u64>,
    format: Format,
    speakers: Vec<Speaker>,
}

impl Unowned {
    pub(super) fn add(&mut self, source: &str, path: PathBuf, report: &Report) {
        if !report.speakers.is_empty() {
            self.files.push(UnownedFile {
                source: source.to_owned(),
                path,
                skipped: report.skipped.clone(),
                format: report.format,
                speakers: report.speakers.clone(),
            });
        } else if report.messages > 0 {
            self.owned.insert(report.format);
        }
    }

    fn waiting(&self) -> impl Iterator<Item = &UnownedFile> {
        self.files.iter().filter(|it| !(it.format.is_fragment() && self.owned.contains(&it.format)))
    }

    pub(crate) fn speakers(&self) -> Vec<Speaker> {
        Speaker::busiest(self.waiting().flat_map(|it| it.speakers.clone()))
    }

    /// One for all the files.
    pub(super) fn problem(&self) -> Option<Problem> {
        let UnownedFile { source, path: first, .. } = self.waiting().next()?;
        let place = if self.waiting().count() > 1 { source.as_ref() } else { first.as_path() };
        Some(Problem::of_speakers(&self.speakers()).in_file(place))
    }

    /// On a terminal: who the user says they are, and the files to read again. `tried` are the names that were not found.
    pub(super) fn ask(&mut self, tried: &[String]) -> Option<(String, Vec<UnownedFile>)> {
        let speakers = self.speakers();
        let can_ask = io::stdin().is_terminal()
            && io::stderr().is_terminal()
            && self.waiting().all(|it| it.path.is_file());
        if speakers.is_empty() || !can_ask {
            return None;
        }
        let rows = speakers.iter().zip(1..).map(|(it, number)| {
            format!("  {number:>2}. {}  ({})\n", inert(&it.label()), it.messages)
        });
        let rows = String::from_iter(rows);
        let question = say!(
            "这里有几个人在说话：\n{rows}哪一位是你？输入序号或名字，回车跳过：",
            "Several people speak here:\n{rows}Which is you? Give a number or a name, or nothing to skip: "
        );
        if !tried.is_empty() {
            let tried = inert(&tried.join(" "));
            writeln!(
                io::stderr(),
                "{}",
                say!("这里没有人叫 {tried}。", "No one here is called {tried}.")
            )
            .ok()?;
        }
        write!(io::stderr(), "{question}").ok()?;
        let answer = io::stdin().lines().next()?.ok()?;
        let answer = Some(answer.trim()).filter(|it| !it.is_empty())?;
        let numbered = answer.parse::<usize>().ok().and_then(|it| speakers.get(it.checked_sub(1)?));
        let files = Vec::from_iter(self.waiting().cloned());
        self.files.clear();
        Some((numbered.map_or(answer, |it| &it.id).to_owned(), files))
    }
}
