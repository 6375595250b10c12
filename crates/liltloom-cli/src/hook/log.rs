//! What hosts leave for `doctor`: when each last called, and its failures. A failure is a fixed name,
//! so nothing of the user's can get in.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use liltloom::{Code, Time};
use liltloom_hosts::Host;
use serde::{Deserialize, Serialize};

const FAILURES: &str = "hook-failures.log";
/// The log starts anew beyond this.
const MOST_BYTES: u64 = 16 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Failure {
    Arguments,
    Input,
    Busy,
    /// The turn was answered, but the store could not be told.
    Unrecorded,
    Store,
    Transcript,
    TranscriptFormat,
    /// The process for model work could not be started.
    Worker,
    Timeout,
    Panic,
    /// Our plugin met something in its host that it did not expect.
    Plugin,
}

impl From<liltloom::Error> for Failure {
    fn from(error: liltloom::Error) -> Self {
        match error.code() {
            Code::StoreBusy => Self::Busy,
            Code::InvalidRequest => Self::Input,
            _ => Self::Store,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) at: Time,
    pub(crate) host: Option<String>,
    pub(crate) failure: Failure,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Handshake {
    pub(crate) release: String,
    /// Whether the plugin was written for it.
    pub(crate) is_known: bool,
}

#[derive(Clone)]
pub(crate) struct Log {
    folder: Option<PathBuf>,
    host: Option<Host>,
}

impl Log {
    pub(crate) fn of(home: Option<&Path>, host: Option<Host>) -> Self {
        Self { folder: home.map(folder), host }
    }

    pub(crate) fn note_run(&self) {
        if let Some(host) = self.host {
            let _ =
                self.open(&run_file(host)).and_then(|file| file.set_modified(SystemTime::now()));
        }
    }

    /// A plugin has worked through a turn of this release of its host.
    pub(crate) fn note_handshake(&self, handshake: &Handshake) {
        let Some(host) = self.host else { return };
        let _ = self.open(&run_file(host)).and_then(|_| {
            let path = self.folder.clone().unwrap_or_default().join(run_file(host));
            fs::write(path, serde_json::to_vec(handshake)?)
        });
    }

    pub(crate) fn record(&self, failure: Failure) {
        let host = self.host.map(|host| host.name.to_owned());
        let entry = Entry { at: chrono::Utc::now(), host, failure };
        let _ = self.open(FAILURES).and_then(|mut file| {
            if file.metadata()?.len() > MOST_BYTES {
                file.set_len(0)?;
            }
            file.write_all((serde_json::to_string(&entry)? + "\n").as_bytes())
        });
    }

    fn open(&self, name: &str) -> io::Result<File> {
        let folder = self.folder.as_ref().ok_or(ErrorKind::NotFound)?;
        let (mut folders, mut options) = (DirBuilder::new(), OpenOptions::new());
        #[cfg(unix)]
        {
            std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        folders.recursive(true).create(folder)?;
        options.append(true).create(true).open(folder.join(name))
    }
}

pub(crate) fn last_run(home: &Path, host: Host) -> Option<Time> {
    Some(folder(home).join(run_file(host)).metadata().ok()?.modified().ok()?.into())
}

pub(crate) fn handshake(home: &Path, host: Host) -> Option<Handshake> {
    serde_json::from_slice(&fs::read(folder(home).join(run_file(host))).ok()?).ok()
}

pub(crate) fn failures(home: &Path) -> Vec<Entry> {
    let log = fs::read_to_string(folder(home).join(FAILURES)).unwrap_or_default();
    log.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

fn folder(home: &Path) -> PathBuf {
    home.join("cache")
}

fn run_file(host: Host) -> String {
    format!("hook-{}.ran", host.name)
}
