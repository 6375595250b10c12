//! Whole files that the user names, other than those learned from.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use liltloom::Result;
use liltloom_hosts::read;

use crate::args::Decoding;

pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[derive(Clone, Copy)]
pub(crate) enum Most {
    Bytes(usize),
    /// The library counts them. Here they only bound what is read.
    Characters(usize),
}

/// The text of a file, or of standard input for `-`.
pub(crate) fn read_text(path: &Path, decoding: Decoding, most: Most) -> Result<String> {
    decoded(path, &read_bytes(path, most)?, decoding)
}

/// A draft's text, and whether that is the file as it stands, and not taken out of another format.
pub(crate) fn read_draft(path: &Path, decoding: Decoding) -> Result<(String, bool)> {
    let is_text = !["docx", "html", "htm", "eml"]
        .iter()
        .any(|it| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)));
    let most = if is_text {
        Most::Characters(liltloom::MAX_DRAFT_CHARS)
    } else {
        Most::Bytes(read::MAX_IMPORT_BYTES as usize)
    };
    let (bytes, options) = (
        read_bytes(path, most)?,
        read::Options { encoding: decoding.encoding, ..Default::default() },
    );
    match read::draft(path, &bytes, &options).map_err(|it| crate::reading::refusal(&it))? {
        Some(text) => Ok((text, false)),
        None => Ok((decoded(path, &bytes, decoding)?, true)),
    }
}

fn name_of(path: &Path) -> String {
    match is_standard_stream(path) {
        true => say!("标准输入", "standard input"),
        false => path.display().to_string(),
    }
}

fn read_bytes(path: &Path, most: Most) -> Result<Vec<u8>> {
    let name = name_of(path);
    let (most_bytes, limit) = match most {
        Most::Bytes(bytes) => (bytes, format!("{} MiB", bytes >> 20)),
        // One more for a byte order mark.
        Most::Characters(count) => {
            ((count + 1) * size_of::<char>(), say!("{count} 字", "{count} characters"))
        }
    };
    let read = || -> io::Result<Option<Vec<u8>>> {
        let input: Box<dyn Read> = match is_standard_stream(path) {
            true => Box::new(io::stdin()),
            false if path.metadata()?.len() > most_bytes as u64 => return Ok(None),
            false => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        input.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes).filter(|bytes| bytes.len() <= most_bytes))
    };
    read()
        .map_err(|error| refusal!(InvalidInput, "无法读取 {name}：{error}", "cannot read {name}: {error}"; "检查路径和权限", "Check the path and its permissions"))?
        .ok_or_else(|| refusal!(ResourceLimitReached, "{name} 超过了 {limit} 的上限", "{name} is over the limit of {limit}"))
}

fn decoded(path: &Path, bytes: &[u8], decoding: Decoding) -> Result<String> {
    let name = name_of(path);
    let (text, encoding, is_malformed) = read::encoding_of(bytes, decoding.encoding).decode(bytes);
    if is_malformed {
        let (encoding, line) = (
            encoding.name(),
            text.split('\u{FFFD}').next().unwrap_or_default().matches('\n').count() + 1,
        );
        return Err(
            refusal!(InvalidInput, "{name} 第 {line} 行不是 {encoding} 编码", "{name} is not {encoding} at line {line}";
            "用 --encoding 指明编码，如 --encoding gb18030", "Name its encoding, such as --encoding gb18030"),
        );
    }
    Ok(text.into_owned())
}

/// Readable by its owner alone. A failed write leaves an earlier file of that name whole.
pub(crate) fn write_private(path: &Path, text: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return std::fs::write(path, text);
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(target).map(drop).map_err(|failed| failed.error)
    };
    let name = path.display();
    write().map_err(|error| {
        let cause = error.kind();
        refusal!(InvalidInput, "无法写入 {name}：{cause}", "cannot write {name}: {cause}"; "检查路径和权限", "Check the path and its permissions")
    })
}

/// Replaces a text file's text, and keeps its encoding, byte order mark and permissions.
pub(crate) fn rewrite(path: &Path, decoding: Decoding, text: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let (target, old) = (path.canonicalize()?, std::fs::read(path)?);
        let encoding = read::encoding_of(&old, decoding.encoding);
        let mark = encoding_rs::Encoding::for_bom(&old).map_or(0, |it| it.1);
        let (bytes, used, is_lossy) = encoding.encode(text);
        if is_lossy || used != encoding {
            return Err(io::Error::other(say!(
                "这种编码写不回去",
                "its encoding cannot be written"
            )));
        }
        let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        file.write_all(&[&old[..mark], &bytes].concat())?;
        file.as_file().set_permissions(target.metadata()?.permissions())?;
        file.as_file().sync_all()?;
        file.persist(target).map(drop).map_err(|failed| failed.error)
    };
    let name = path.display();
    write().map_err(|error| {
        refusal!(InvalidInput, "无法改写 {name}：{error}", "cannot change {name}: {error}";
            "去掉 --write，改好的文字会打印出来", "Leave out --write to have the text printed")
    })
}

/// A path as the library stores it.
pub(crate) fn absolute(path: &Path) -> Result<String> {
    let absolute = std::path::absolute(path).map_err(|error| {
        refusal!(InvalidRequest, "路径无效：{error}", "the path is not valid: {error}")
    })?;
    Ok(absolute.to_string_lossy().into_owned())
}
