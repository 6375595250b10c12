//! Choosing the files of a folder that are worth reading.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Problem;
use super::route::extension;
use super::shape::{self, HEAD_BYTES, JSON_EXTENSIONS, MARKDOWN_EXTENSIONS, Shape};

const FOREIGN_FOLDERS: [&str; 5] =
    ["node_modules", "__macosx", "__pycache__", "site-packages", "$recycle.bin"];
/// Text files that are seldom a person's own prose.
const FOREIGN_STEMS: [&str; 11] = [
    "license",
    "licence",
    "copying",
    "notice",
    "code_of_conduct",
    "requirements",
    "cmakelists",
    "robots",
    "claude",
    "agents",
    "gemini",
];

#[derive(Debug, Default)]
pub struct Listing {
    /// Each with its size.
    pub files: Vec<(PathBuf, u64)>,
    /// Files of other kinds, and folders that were not entered.
    pub passed_over: usize,
}

/// The file itself, or the readable kinds of file under a folder, sorted by path.
pub fn files(path: &Path) -> Result<Listing, Problem> {
    list(path).map_err(|error| Problem::from(error).in_file(path))
}

fn list(root: &Path) -> io::Result<Listing> {
    let metadata = fs::metadata(root)?;
    if !metadata.is_dir() {
        return Ok(Listing { files: vec![(root.to_owned(), metadata.len())], passed_over: 0 });
    }
    let mut listing = Listing::default();
    let mut seen = HashSet::from([fs::canonicalize(root)?]);
    let mut pending = children(root)?;
    while let Some(path) = pending.pop() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Word keeps a `~$` file beside an open document.
        let is_hidden = name.starts_with('.') || name.starts_with("~$");
        let is_new = !is_hidden && fs::canonicalize(&path).is_ok_and(|real| seen.insert(real));
        match fs::metadata(&path).ok().filter(|_| is_new) {
            Some(found) if found.is_dir() && !FOREIGN_FOLDERS.contains(&name.as_str()) => {
                match children(&path) {
                    Ok(children) => pending.extend(children),
                    Err(_) => listing.passed_over += 1,
                }
            }
            Some(found) if found.is_file() && is_readable(&path, &name) => {
                listing.files.push((path, found.len()));
            }
            _ => listing.passed_over += 1,
        }
    }
    Ok(listing)
}

/// The last first, to be popped in order.
fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort_unstable_by(|a, b| b.cmp(a));
    Ok(paths)
}

fn is_readable(path: &Path, name: &str) -> bool {
    match extension(path).as_str() {
        // Most JSON files are settings. One that cannot be opened is listed, to be reported.
        "json" => head(path).map_or(true, |head| {
            shape::of(&encoding_rs::UTF_8.decode(&head).0, "json") == Shape::Messages
        }),
        kind if JSON_EXTENSIONS.contains(&kind) => true,
        kind if MARKDOWN_EXTENSIONS.contains(&kind) || matches!(kind, "txt" | "text") => {
            !name.rsplit_once('.').is_some_and(|(stem, _)| FOREIGN_STEMS.contains(&stem))
        }
        _ => false,
    }
}

fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok(head)
}
