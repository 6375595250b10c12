//! Replacing one file whole, with a backup.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Obstacle;

const MOST_BYTES: u64 = 64 << 20;
const MOST_LINKS: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Install,
    Uninstall,
}

/// `None` is no file.
#[derive(Debug)]
pub struct Change {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
    /// The whole file is ours, so it needs no backup.
    pub is_ours: bool,
    /// The opposite action gives the very bytes back, so it needs no backup either.
    pub is_reversible: bool,
}

impl Action {
    pub(super) fn backup_of(self, path: &Path) -> PathBuf {
        path.with_added_extension(match self {
            Self::Install => "before-liltloom-install",
            Self::Uninstall => "before-liltloom-uninstall",
        })
    }
}

impl Change {
    pub fn backup(&self, action: Action) -> Option<PathBuf> {
        // A file that is removed held nothing but our entries.
        let is_due = self.before.is_some() && self.after.is_some() && !self.is_ours;
        (is_due && !self.is_reversible).then(|| action.backup_of(&self.path))
    }

    pub fn apply(&self, action: Action) -> Result<(), Obstacle> {
        if read(&self.path)? != self.before {
            return Err(Obstacle::ChangedMeanwhile(self.path.clone()));
        }
        let change = || -> io::Result<()> {
            // Settings may hold keys, so a copy is as private as they are.
            let permissions = self.path.metadata().ok().map(|it| it.permissions());
            if permissions.as_ref().is_some_and(Permissions::readonly) {
                return Err(ErrorKind::PermissionDenied.into());
            }
            if let Some((backup, before)) = self.backup(action).zip(self.before.as_ref()) {
                replace(&backup, before, permissions.clone())?;
            }
            let Some(after) = &self.after else { return self.remove() };
            replace(&target_of(&self.path), after, permissions)
        };
        change().map_err(|error| Obstacle::Io(self.path.clone(), error))
    }

    fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.path)?;
        // Our own folder and the one that holds it, once they are empty.
        for folder in self.path.ancestors().skip(1).take(if self.is_ours { 2 } else { 0 }) {
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }
}

/// Where links lead, even to no file. A link into someone's dotfiles is to stay a link.
pub(super) fn target_of(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.with_file_name("").join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

pub(super) fn read(path: &Path) -> Result<Option<String>, Obstacle> {
    let text = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Ok(found) if found.len() > MOST_BYTES => Err(ErrorKind::FileTooLarge.into()),
        _ => fs::read_to_string(path),
    };
    text.map(Some).map_err(|error| match error.kind() {
        ErrorKind::InvalidData => Obstacle::Unparseable(path.to_owned(), "not UTF-8".to_owned()),
        _ => Obstacle::Io(path.to_owned(), error),
    })
}

fn replace(path: &Path, text: &str, permissions: Option<Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failed| failed.error)
}
