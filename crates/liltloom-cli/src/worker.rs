//! Model work after a turn, in a short-lived process of its own, so that no prompt waits for it. The
//! messages reach it through a pipe or the host's transcript, and through no file of ours.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use liltloom::ops::{Message, ReadRoute, ReviewTurns};
use liltloom::{Result, Reviewed, Store};
use liltloom_hosts::read::{self, Typed, follow};
use liltloom_hosts::{Host, HostSpec};
use liltloom_model::Bridge;
use serde::{Deserialize, Serialize};

use crate::models::CLIENT;
use crate::{params, reading};

#[derive(Serialize, Deserialize)]
struct Job {
    review: ReviewTurns,
    /// Whose transcript holds the messages.
    host: Option<String>,
    bridge: Option<Bridge>,
}

pub(crate) fn start(
    home: &Path,
    review: ReviewTurns,
    host: Option<Host>,
    bridge: Option<Bridge>,
) -> io::Result<()> {
    let job = serde_json::to_vec(&Job { review, host: host.map(|it| it.name.to_owned()), bridge })?;
    let mut command = Command::new(std::env::current_exe()?);
    // A host waits for its hook's pipes to close, and may signal the hook's whole group.
    command
        .arg("--home")
        .arg(home)
        .arg("work")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    liltloom_terminal::pipes::keep_from_children();
    let mut child = command.spawn()?;
    let written = child.stdin.take().map_or(Ok(()), |mut pipe| pipe.write_all(&job));
    std::thread::spawn(move || child.wait());
    written
}

/// The `work` command.
pub(crate) fn run(store: &Store) -> Result<()> {
    let Job { mut review, host, bridge } =
        params::read(&io::read_to_string(io::stdin()).unwrap_or_default())?;
    CLIENT.set_bridge(bridge);
    let format =
        host.as_deref().and_then(HostSpec::named).and_then(|it| it.hooks.as_ref()?.transcript);
    if let Some((path, format)) = review.transcript.as_ref().zip(format) {
        review.messages = messages(
            follow(Path::new(path), format, None).map_err(|it| reading::refusal(&it))?.messages,
        );
    }
    store.run(review).map(drop)
}

/// Sends again what failed, from the hosts' own transcripts. It gives how many of those are gone.
pub(crate) fn retry(store: &Store) -> Result<(Vec<Reviewed>, usize)> {
    let mut failures = store.run(ReadRoute::new())?.failures;
    failures.sort_by(|a, b| a.session_id.cmp(&b.session_id));
    failures.dedup_by(|a, b| a.session_id == b.session_id);
    let (mut outcomes, mut gone) = (Vec::new(), 0);
    for failure in failures {
        let Some(session) = failure.session_id else { continue };
        let found = || {
            let mut files = reading::histories().into_iter().flat_map(|found| found.files);
            files.find(|(path, _)| path.to_string_lossy().contains(&session)).map(|(path, _)| path)
        };
        let (path, mut typed) =
            (failure.transcript.clone().map(PathBuf::from).or_else(found), Vec::new());
        if path.is_none_or(|path| {
            read::file(&path, &read::Options::default(), None, &mut typed).is_err()
        }) {
            gone += 1;
            continue;
        }
        let mut review = ReviewTurns::new(session, messages(typed)).retry(true);
        (review.workspace, review.transcript) = (failure.workspace, failure.transcript);
        outcomes.push(store.run(review)?);
    }
    Ok((outcomes, gone))
}

fn messages(typed: Vec<Typed>) -> Vec<Message> {
    typed.into_iter().map(|typed| reading::message(typed, None, None)).collect()
}
