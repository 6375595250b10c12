//! Codex's `history.jsonl`: what was submitted in the terminal.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::split::{self, Extent};
use super::{Reader, codex, words};
use crate::read::input::Input;
use crate::read::json::Lazy;
use crate::read::output::Output;
use crate::read::{Skip, Typed, zstd};
use crate::scan;

/// A rollout is named `rollout-<time>-<session id>.jsonl`.
const BEFORE_SESSION_ID: usize = "rollout-2026-01-02T03-04-05-".len();

/// The file names no folders, so each comes from the session's rollout. Without that, a prompt
/// from a folder that the user excluded would be learned from here.
pub(super) struct Prompts {
    rollouts: HashMap<String, PathBuf>,
    workspaces: HashMap<String, Option<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Prompt<'a> {
    session_id: Lazy<'a>,
    ts: Lazy<'a>,
    text: Lazy<'a>,
}

impl Prompts {
    pub(super) fn beside(path: Option<&Path>) -> Self {
        let files = path
            .and_then(Path::parent)
            .map(|root| scan::histories(&crate::host::codex::HOST, root))
            .unwrap_or_default();
        let rollouts = files.into_iter().filter_map(|(path, _)| {
            let stem = path.file_name()?.to_str()?.split('.').next()?;
            Some((stem.get(BEFORE_SESSION_ID..)?.to_owned(), path))
        });
        Self { rollouts: rollouts.collect(), workspaces: HashMap::new() }
    }

    fn workspace(&mut self, session: &str) -> Option<String> {
        let rollout = self.rollouts.get(session)?;
        let read = || {
            let mut input = zstd::unpacked(Input::new(File::open(rollout).ok()?, None));
            let (Extent::Whole(length) | Extent::Cut(length)) = split::line(&mut input) else {
                return None;
            };
            codex::workspace(&input.window()[..length])
        };
        self.workspaces.entry(session.to_owned()).or_insert_with(read).clone()
    }
}

impl Reader for Prompts {
    type Record<'a> = Prompt<'a>;

    fn record(&mut self, prompt: Prompt, output: &mut Output) {
        let text =
            prompt.text.text().ok_or(Skip::Unknown).and_then(|line| words::prompt_line(&line));
        output.found(text.map(|text| Typed {
            session: prompt.session_id.string(),
            at: prompt.ts.date(),
            workspace: self.workspace(prompt.session_id.word()),
            ..Typed::live(text)
        }));
    }
}
