//! Choosing the files of a folder that are worth reading.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::input::Input;
use super::posts::x;
use super::route::{Job, extension};
use super::shape::{JSON_EXTENSIONS, MARKDOWN_EXTENSIONS, Shape};
use super::{Format, Options, Problem, archive, html, zstd};
use crate::scan;

const CORPUS_EXTENSIONS: [&str; 8] = ["srt", "vtt", "ass", "ssa", "xml", "csv", "tsv", "json"];
const FOREIGN_FOLDERS: [&str; 8] = [
    "node_modules",
    "__macosx",
    "__pycache__",
    "site-packages",
    "$recycle.bin",
    "subagents",
    "tool-results",
    "tool-outputs",
];
/// Beside `conversations.json`, any of these shows that the folder is an unpacked export.
const EXPORT_MARKS: [&str; 4] = ["user.json", "users.json", "chat.html", "export_manifest.json"];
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
    /// How many files and folders were left out, by why.
    pub passed_over: BTreeMap<PassedOver, usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum PassedOver {
    /// With its extension.
    OtherKind(String),
    /// Hidden, a dependency, or a link to what was listed already.
    Hidden,
    /// An upload or another file beside an export, or a page made from Markdown.
    SideFile,
    Unreadable,
}

impl PassedOver {
    /// Chinese, then English.
    pub fn label(&self) -> [String; 2] {
        match self {
            Self::OtherKind(extension) if !extension.is_empty() => {
                [format!(".{extension:.10}"), format!(".{extension:.10}")]
            }
            Self::OtherKind(_) => ["没有扩展名", "no extension"].map(str::to_owned),
            Self::Hidden => ["隐藏的或依赖", "hidden or dependencies"].map(str::to_owned),
            Self::SideFile => ["附带的文件", "side files"].map(str::to_owned),
            Self::Unreadable => ["打不开", "unreadable"].map(str::to_owned),
        }
    }
}

impl Listing {
    fn of(files: Vec<(PathBuf, u64)>) -> Self {
        Self { files, ..Self::default() }
    }

    fn pass_over(&mut self, why: PassedOver, count: usize) {
        if count > 0 {
            *self.passed_over.entry(why).or_default() += count;
        }
    }
}

/// The file itself, or the readable kinds of file under a folder, sorted by path.
pub fn files(path: &Path) -> Result<Listing, Problem> {
    list(path, &[]).map_err(|error| Problem::from(error).in_file(path))
}

/// The same, and those that may be subtitles, danmaku or comments.
pub fn corpus_files(path: &Path) -> Result<Listing, Problem> {
    list(path, &CORPUS_EXTENSIONS).map_err(|error| Problem::from(error).in_file(path))
}

fn list(root: &Path, also: &[&str]) -> io::Result<Listing> {
    let metadata = fs::metadata(root)?;
    if !metadata.is_dir() {
        return Ok(Listing::of(vec![(root.to_owned(), metadata.len())]));
    }
    if let Some(files) = scan::within(root) {
        return Ok(Listing::of(files));
    }
    let mut listing = Listing::default();
    let mut seen = HashSet::from([fs::canonicalize(root)?]);
    let mut pending = children(root, &mut listing)?;
    while let Some(path) = pending.pop() {
        let name = lower_name(&path);
        // Word keeps a `~$` file beside an open document.
        // A Maildir's folders begin with a dot.
        let is_hidden =
            name.starts_with('.') && !path.join("cur").is_dir() || name.starts_with("~$");
        let is_new = !is_hidden && fs::canonicalize(&path).is_ok_and(|real| seen.insert(real));
        match fs::metadata(&path).ok().filter(|_| is_new) {
            Some(found) if found.is_dir() && !FOREIGN_FOLDERS.contains(&name.as_str()) => {
                match children(&path, &mut listing) {
                    Ok(children) => pending.extend(children),
                    Err(_) => listing.pass_over(PassedOver::Unreadable, 1),
                }
            }
            Some(found)
                if found.is_file()
                    && (also.contains(&extension(&path).as_str()) || is_readable(&path, &name)) =>
            {
                listing.files.push((path, found.len()));
            }
            Some(found) if found.is_file() => {
                listing.pass_over(PassedOver::OtherKind(extension(&path)), 1)
            }
            _ => listing.pass_over(PassedOver::Hidden, 1),
        }
    }
    // Beside Markdown, pages are a site that was built from it.
    let count = listing.files.len();
    if listing.files.iter().any(|it| MARKDOWN_EXTENSIONS.contains(&extension(&it.0).as_str())) {
        listing.files.retain(|it| {
            !extension(&it.0).starts_with("htm")
                || fs::read_to_string(&it.0).is_ok_and(|it| html::is_flomo(&it))
        });
    }
    listing.pass_over(PassedOver::SideFile, count - listing.files.len());
    Ok(listing)
}

/// The last first, to be popped in order.
fn children(folder: &Path, listing: &mut Listing) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort_unstable_by(|a, b| b.cmp(a));
    let count = paths.len();
    drop_side_files(folder, &mut paths);
    listing.pass_over(PassedOver::SideFile, count - paths.len());
    Ok(paths)
}

/// Beside a history lie uploads, other people's files and a model's notes.
fn drop_side_files(folder: &Path, paths: &mut Vec<PathBuf>) {
    let names: Vec<String> = paths.iter().map(|path| lower_name(path)).collect();
    let has = |wanted: &str| names.iter().any(|name| name == wanted);
    if names.iter().any(|name| archive::is_conversations(name)) {
        let is_whole_export = EXPORT_MARKS.into_iter().any(has);
        paths.retain(|path| {
            let name = lower_name(path);
            let is_upload = name.starts_with("file-") || name.starts_with("file_");
            archive::is_conversations(&name) || !(is_whole_export || is_upload)
        });
    }
    if has("result.json")
        && matches!(shape(&folder.join("result.json")), Ok(Shape::History(Format::Telegram, _)))
    {
        paths.retain(|path| !matches!(lower_name(path).as_str(), "files" | "chats"));
    }
    if names.iter().any(|name| x::is_tweets(name)) {
        paths.retain(|path| x::is_tweets(&lower_name(path)));
    } else if has("your archive.html") {
        paths.retain(|path| lower_name(path) == "data");
    }
    // Claude Code names a project's folder after its path.
    if has("memory")
        && (lower_name(folder).starts_with('-')
            || names.iter().any(|name| name.ends_with(".jsonl")))
    {
        paths.retain(|path| lower_name(path) != "memory");
    }
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_readable(path: &Path, name: &str) -> bool {
    match extension(path).as_str() {
        // Most JSON files are settings. One that cannot be opened is listed, to be reported.
        "json" => {
            archive::is_conversations(name)
                || matches!(shape(path), Ok(Shape::Messages | Shape::History(..)) | Err(_))
        }
        "zip" => archive::holds_conversations(path),
        "docx" | "html" | "htm" | "eml" | "mbox" => true,
        "js" => x::is_tweets(name),
        "csv" | "tsv" => matches!(shape(path), Ok(Shape::Table(_))),
        kind if zstd::EXTENSIONS.contains(&kind) => !name.contains(".tar."),
        kind if JSON_EXTENSIONS.contains(&kind) => true,
        kind if MARKDOWN_EXTENSIONS.contains(&kind) || matches!(kind, "txt" | "text") => {
            !name.rsplit_once('.').is_some_and(|(stem, _)| FOREIGN_STEMS.contains(&stem))
        }
        // Mailboxes and a Maildir's messages have no extension of their own.
        kind => {
            (kind.is_empty()
                || path.parent().is_some_and(|it| it.ends_with("cur") || it.ends_with("new")))
                && matches!(shape(path), Ok(Shape::Mail))
        }
    }
}

fn shape(path: &Path) -> Result<Shape, Problem> {
    Job::new(path, &Options::default()).shape(&mut Input::new(File::open(path)?, None))
}
