use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Access, Disk, File, Lock, poll};

const LOCK: &str = "lock";
const CACHE: &str = "cache";
const SHORT_READ_BYTES: usize = 8 << 10;

/// A real folder, private to its owner.
#[derive(Debug, Clone)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    fn create_root(&self) -> io::Result<()> {
        create_private_dir(&self.root)?;
        // A folder that holds other things is the user's to protect; an empty one is ours.
        #[cfg(unix)]
        if fs::read_dir(&self.root)?.next().is_none() {
            fs::set_permissions(&self.root, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        }
        match sync_dir(&self.root.join("..")) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
            synced => synced,
        }
    }

    fn lock_file(&self, access: Access) -> io::Result<Option<fs::File>> {
        let path = self.root.join(LOCK);
        match (fs::File::open(&path), access) {
            (Err(error), Access::Read) if error.kind() == ErrorKind::NotFound => Ok(None),
            (Err(error), Access::Write) if error.kind() == ErrorKind::NotFound => {
                self.create_root()?;
                private().create(true).open(&path).map(Some)
            }
            (opened, _) => opened.map(Some),
        }
    }
}

impl Disk for Folder {
    fn read(&self, name: &str, offset: u64) -> io::Result<Vec<u8>> {
        let mut file = fs::File::open(self.root.join(name))?;
        if offset > 0 {
            file.seek(SeekFrom::Start(offset))?;
        }
        // Most reads are short, and asking for the size would double their system calls.
        let mut bytes = Vec::with_capacity(SHORT_READ_BYTES);
        if (&file).take(SHORT_READ_BYTES as u64).read_to_end(&mut bytes)? == SHORT_READ_BYTES {
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    fn length(&self, name: &str) -> io::Result<u64> {
        Ok(fs::metadata(self.root.join(name))?.len())
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn File>> {
        Ok(Box::new(private().open(self.root.join(name))?))
    }

    fn create(&self, name: &str) -> io::Result<Box<dyn File>> {
        if !self.root.exists() {
            self.create_root()?;
        }
        if Path::new(name).starts_with(CACHE) {
            create_private_dir(&self.root.join(CACHE))?;
        }
        Ok(Box::new(private().create(true).truncate(true).open(self.root.join(name))?))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let rename = || fs::rename(self.root.join(from), self.root.join(to));
        // On Windows a virus scanner may hold the target for a moment.
        if cfg!(windows) && poll(Duration::from_secs(2), || Ok(rename().is_ok()))? {
            return Ok(());
        }
        rename()
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.root.join(name))
    }

    fn list(&self) -> io::Result<Vec<String>> {
        let mut names = names_in(&self.root)?;
        if let Some(at) = names.iter().position(|name| name == CACHE) {
            names.swap_remove(at);
            let cached = names_in(&self.root.join(CACHE))?;
            names.extend(cached.iter().map(|name| format!("{CACHE}/{name}")));
        }
        Ok(names)
    }

    fn sync_names(&self) -> io::Result<()> {
        match sync_dir(&self.root.join(CACHE)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => sync_dir(&self.root),
        }
    }

    fn lock(&self, access: Access, wait: Duration) -> io::Result<Option<Lock>> {
        let Some(file) = self.lock_file(access)? else {
            return Ok(Some(Box::new(())));
        };
        let taken = poll(wait, || {
            // By full path, because std has methods of the same names.
            let attempt = match access {
                Access::Read => fs2::FileExt::try_lock_shared(&file),
                Access::Write => fs2::FileExt::try_lock_exclusive(&file),
            };
            match attempt {
                Err(error)
                    if error.raw_os_error() == fs2::lock_contended_error().raw_os_error() =>
                {
                    Ok(false)
                }
                other => other.map(|()| true),
            }
        })?;
        Ok(taken.then(|| Box::new(HeldLock(file)) as Lock))
    }
}

struct HeldLock(fs::File);

impl Drop for HeldLock {
    fn drop(&mut self) {
        // Closing alone would leave it held by a child that another thread is just forking.
        let _ = fs2::FileExt::unlock(&self.0);
    }
}

impl File for fs::File {
    #[cfg(unix)]
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        std::os::unix::fs::FileExt::write_all_at(self, bytes, offset)
    }

    #[cfg(not(unix))]
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.seek(SeekFrom::Start(offset))?;
        io::Write::write_all(self, bytes)
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

fn create_private_dir(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

fn sync_dir(path: &Path) -> io::Result<()> {
    // Windows cannot open a folder this way, and journals its names itself.
    if cfg!(windows) { Ok(()) } else { fs::File::open(path)?.sync_all() }
}

fn names_in(dir: &Path) -> io::Result<Vec<String>> {
    match fs::read_dir(dir) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        entries => {
            entries?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
        }
    }
}
